/* Linkage by the library: the machine resolves a site's constants and hands them to MethodHandleNatives. */
#include "vm/execution/invoke/invoker.h"

#include "vm/execution/interpreter/call.h"
#include "vm/execution/invoke/member_name.h"
#include "vm/execution/link/access.h"
#include "vm/execution/link/link.h"
#include "vm/execution/placement/store.h"
#include "vm/execution/runtime/allocate.h"
#include "vm/execution/runtime/box.h"
#include "vm/execution/runtime/exception.h"
#include "vm/execution/runtime/string.h"

#define OBJECT "Ljava/lang/Object;"
#define CLASS "Ljava/lang/Class;"
#define MEMBER_PARAMETERS CLASS "I" CLASS "Ljava/lang/String;" OBJECT
#define APPENDIX_TO_MEMBER "[" OBJECT ")Ljava/lang/invoke/MemberName;"

static union value held(struct handle handle)
{
    return value_object(handle_get(handle));
}

static union value mirror(const struct class *class)
{
    return value_object(class_mirror(class));
}

/* Roots the result of a step, and says whether the step succeeded. */
static bool hold(struct thread *thread, struct handle *handle, const struct object *result)
{
    *handle = handle_new(thread, exception_pending(thread) ? NULL : result);
    return !exception_pending(thread);
}

static struct object *type_mirror(struct thread *thread, struct loader *loader, struct class *from, const char *type)
{
    struct class *class = class_load_type(thread, loader, type);
    if (class == NULL || (from != NULL && !access_class(thread, from, class)))
        return NULL;
    return class_mirror(class);
}

struct object *upcall_method_type(struct thread *thread, struct loader *loader, struct class *from,
                                  const char *descriptor)
{
    HANDLE_SCOPE(thread);
    int32_t count = (int32_t)descriptor_parameter_count(descriptor);
    struct handle parameters, result;
    if (!hold(thread, &parameters, array_new(thread, thread->vm->known.class_array, count)))
        return NULL;
    const char *type = descriptor + 1;
    for (int32_t i = 0; i < count; i++, type = descriptor_next(type)) {
        struct object *parameter = type_mirror(thread, loader, from, type);
        if (parameter == NULL)
            return NULL;
        array_set_ref(thread, handle_get(parameters), i, parameter);
    }
    if (!hold(thread, &result, type_mirror(thread, loader, from, type + 1)))
        return NULL;
    union value made =
        call_static(thread, INVOKE_NATIVES, "findMethodHandleType",
                    "(" CLASS "[" CLASS ")Ljava/lang/invoke/MethodType;", ARGUMENTS(held(result), held(parameters)));
    return exception_pending(thread) ? NULL : made.object;
}

/* A MethodType or a Class. */
static struct object *resolve_descriptor(struct thread *thread, struct class *from, const char *descriptor)
{
    if (*descriptor == '(')
        return upcall_method_type(thread, from->loader, from, descriptor);
    return type_mirror(thread, from->loader, from, descriptor);
}

static enum java_type type_of_constant(const struct classfile *file, uint16_t index)
{
    switch (file->constants[index].tag) {
    case CONSTANT_INTEGER:
        return TYPE_INT;
    case CONSTANT_FLOAT:
        return TYPE_FLOAT;
    case CONSTANT_LONG:
        return TYPE_LONG;
    case CONSTANT_DOUBLE:
        return TYPE_DOUBLE;
    case CONSTANT_DYNAMIC:
        return descriptor_type(classfile_member_ref(file, index).descriptor);
    default:
        return TYPE_REFERENCE;
    }
}

static struct object *boxed_constant(struct thread *thread, struct class *from, uint16_t index)
{
    union value value;
    if (!resolve_constant(thread, from, index, &value))
        return NULL;
    return box_new(thread, type_of_constant(from->file, index), value);
}

static struct object *static_arguments(struct thread *thread, struct class *from,
                                       const struct bootstrap_method *bootstrap)
{
    HANDLE_SCOPE(thread);
    struct handle all;
    if (bootstrap->argument_count == 0 ||
        !hold(thread, &all, array_new(thread, thread->vm->known.object_array, bootstrap->argument_count)))
        return NULL;
    for (int32_t i = 0; i < bootstrap->argument_count; i++) {
        struct object *argument = boxed_constant(thread, from, bootstrap->arguments[i]);
        if (exception_pending(thread))
            return NULL;
        array_set_ref(thread, handle_get(all), i, argument);
    }
    return handle_get(all);
}

struct bootstrap_call {
    struct handle method, name, type, arguments;
};

/* In the order of JVMS 5.4.3.6. The handles belong to the caller's scope. */
static bool prepare_bootstrap(struct thread *thread, struct class *from, uint16_t index, struct bootstrap_call *call)
{
    /* A dynamic constant may be among its own arguments. */
    enum { HANDLES_TO_SPARE = 64 };
    if ((const char *)__builtin_frame_address(0) < thread->native_stack_end ||
        thread->handle_limit - thread->handle_top < HANDLES_TO_SPARE) {
        throw_stack_overflow(thread);
        return false;
    }
    const struct bootstrap_method *bootstrap = &from->file->bootstraps[from->file->constants[index].first];
    struct member_ref site = classfile_member_ref(from->file, index);
    return hold(thread, &call->method, boxed_constant(thread, from, bootstrap->method_handle)) &&
           hold(thread, &call->type, resolve_descriptor(thread, from, site.descriptor)) &&
           hold(thread, &call->name, string_intern_text(thread, site.name)) &&
           hold(thread, &call->arguments, static_arguments(thread, from, bootstrap));
}

/* `ending` is the descriptor from the parameter that takes `last`, if there is one. */
static union value call_bootstrap(struct thread *thread, const char *name, const char *ending, struct class *from,
                                  uint16_t index, const struct bootstrap_call *call, union value last)
{
    bool takes_index = thread->vm->dialect.bootstraps_take_index;
    OWNED_TEXT descriptor =
        memory_format("(" OBJECT "%s" OBJECT OBJECT OBJECT OBJECT "%s", takes_index ? "I" : "", ending);
    union value arguments[] = {mirror(from),
                               takes_index ? value_int(index) : mirror(from),
                               held(call->method),
                               held(call->name),
                               held(call->type),
                               held(call->arguments),
                               last};
    return call_static(thread, INVOKE_NATIVES, name, descriptor, arguments + !takes_index);
}

static bool hold_appendix_box(struct thread *thread, struct handle *box)
{
    return hold(thread, box, array_new(thread, thread->vm->known.object_array, 1));
}

static bool accept_invoker(struct thread *thread, const struct class *from, union value member,
                           struct handle appendix_box, struct linkage *linkage)
{
    if (exception_pending(thread))
        return false;
    *linkage = (struct linkage){.kind = LINKAGE_CALL, .method = member_name_method(thread->vm, member.object)};
    struct object *appendix = array_get_ref(handle_get(appendix_box), 0);
    if (appendix != NULL)
        linkage->appendix = global_new_in(thread, from->group, appendix);
    group_need(from->group, linkage->method->class->group);
    return class_initialize(thread, linkage->method->class);
}

bool upcall_link_call_site(struct thread *thread, struct class *from, uint16_t call_site, struct linkage *linkage)
{
    HANDLE_SCOPE(thread);
    struct bootstrap_call call;
    struct handle box;
    if (!prepare_bootstrap(thread, from, call_site, &call) || !hold_appendix_box(thread, &box))
        return false;
    union value member = call_bootstrap(thread, "linkCallSite", APPENDIX_TO_MEMBER, from, call_site, &call, held(box));
    return accept_invoker(thread, from, member, box, linkage);
}

bool upcall_link_method(struct thread *thread, struct class *from, const struct method *polymorphic,
                        const char *descriptor, struct linkage *linkage)
{
    HANDLE_SCOPE(thread);
    struct handle type, name, box;
    if (!hold(thread, &type, resolve_descriptor(thread, from, descriptor)) ||
        !hold(thread, &name, string_intern_text(thread, polymorphic->name)) || !hold_appendix_box(thread, &box))
        return false;
    union value member = call_static(thread, INVOKE_NATIVES, "linkMethod", "(" MEMBER_PARAMETERS APPENDIX_TO_MEMBER,
                                     ARGUMENTS(mirror(from), value_int(REF_INVOKE_VIRTUAL), mirror(polymorphic->class),
                                               held(name), held(type), held(box)));
    return accept_invoker(thread, from, member, box, linkage);
}

static union value method_handle_constant(struct thread *thread, struct class *from, uint16_t index)
{
    HANDLE_SCOPE(thread);
    struct constant handle = from->file->constants[index];
    struct member_ref target = classfile_member_ref(from->file, handle.second);
    struct class *owner = resolve_class(thread, from, from->file->constants[handle.second].first);
    if (owner == NULL)
        return NO_VALUE;
    enum constant_tag tag = from->file->constants[handle.second].tag;
    if (tag != CONSTANT_FIELDREF && class_is_interface(owner) != (tag == CONSTANT_INTERFACE_METHODREF)) {
        throw_new(thread, "java/lang/IncompatibleClassChangeError",
                  "Inconsistent constant pool data in classfile for class %s", class_java_name(from));
        return NO_VALUE;
    }
    struct handle type, name;
    if (!hold(thread, &type, resolve_descriptor(thread, from, target.descriptor)) ||
        !hold(thread, &name, string_intern_text(thread, target.name)))
        return NO_VALUE;
    return call_static(thread, INVOKE_NATIVES, "linkMethodHandleConstant",
                       "(" MEMBER_PARAMETERS ")Ljava/lang/invoke/MethodHandle;",
                       ARGUMENTS(mirror(from), value_int(handle.first), mirror(owner), held(name), held(type)));
}

static union value dynamic_constant(struct thread *thread, struct class *from, uint16_t index)
{
    HANDLE_SCOPE(thread);
    struct bootstrap_call call;
    if (!prepare_bootstrap(thread, from, index, &call))
        return NO_VALUE;
    union value value = call_bootstrap(thread, "linkDynamicConstant", ")" OBJECT, from, index, &call, NO_VALUE);
    if (!exception_pending(thread) && type_of_constant(from->file, index) != TYPE_REFERENCE)
        box_open(value.object, &value);
    return value;
}

bool invoke_constant(struct thread *thread, struct class *from, uint16_t index, union value *value)
{
    enum constant_tag tag = from->file->constants[index].tag;
    thread->linking_depth++;
    if (tag == CONSTANT_METHOD_TYPE)
        *value = value_object(resolve_descriptor(thread, from, classfile_text(from->file, index)));
    else if (tag == CONSTANT_METHOD_HANDLE)
        *value = method_handle_constant(thread, from, index);
    else
        *value = dynamic_constant(thread, from, index);
    thread->linking_depth--;
    return !exception_pending(thread);
}
