/* Which method a call runs (JVMS 5.4.6), and the errors when there is none. */
#include "vm/execution/link/describe.h"
#include "vm/execution/link/linker.h"
#include "vm/ground/frame.h"

#define ABSTRACT_METHOD "java/lang/AbstractMethodError"

/* The nearest instance method with the same name and descriptor whose access has none of the `excluded` flags. */
static struct method *in_superclasses(const struct class *class, const struct method *resolved, uint16_t excluded)
{
    for (; class != NULL; class = class->super) {
        struct method *method =
            member_declared_method(class, resolved->name_hash, resolved->name, resolved->descriptor);
        if (method != NULL && !(method->access & (ACC_STATIC | excluded)))
            return method;
    }
    return NULL;
}

static struct method *sole_default(const struct class *class, const struct method *resolved)
{
    struct inherited inherited = member_inherited(class, resolved->name, resolved->descriptor);
    return inherited.rival == NULL ? inherited.concrete : NULL;
}

static bool is_interface_call(const struct method *resolved)
{
    return class_is_interface(resolved->class) && !(resolved->access & (ACC_PRIVATE | ACC_STATIC));
}

/* The method that stands where the selected one should, whether or not it can be run. */
static struct method *candidate(const struct class *receiver, struct method *resolved)
{
    if (!class_is_subtype(receiver, resolved->class))
        return NULL;
    if (resolved->vtable_index != NO_VTABLE_INDEX)
        return receiver->vtable[resolved->vtable_index];
    if (!is_interface_call(resolved))
        return resolved;
    struct method *method = in_superclasses(receiver, resolved, ACC_PRIVATE);
    return method != NULL ? method : sole_default(receiver, resolved);
}

struct method *select_method_quietly(const struct class *receiver, struct method *resolved)
{
    struct method *method = candidate(receiver, resolved);
    if (method == NULL || (method->access & ACC_ABSTRACT))
        return NULL;
    return is_interface_call(resolved) && !(method->access & ACC_PUBLIC) ? NULL : method;
}

static bool throw_if_conflicting(struct thread *thread, const struct class *class, const struct method *resolved)
{
    struct inherited inherited = member_inherited(class, resolved->name, resolved->descriptor);
    if (inherited.rival == NULL || in_superclasses(class, resolved, ACC_PRIVATE) != NULL)
        return false;
    throw_new(thread, INCOMPATIBLE_CHANGE, "Conflicting default methods: %s.%s %s.%s", inherited.concrete->class->name,
              resolved->name, inherited.rival->class->name, resolved->name);
    return true;
}

static bool inherits_defaults(const struct class *class)
{
    for (uint32_t i = 0; i < class->all_interface_count; i++)
        if (class->all_interfaces[i]->details->has_default_methods)
            return true;
    return false;
}

/* The top frame's instruction if it is an invokevirtual, or NULL. */
static const uint8_t *virtual_call(const struct thread *thread)
{
    struct frame_cursor caller = frames_top(thread);
    if (caller.method == NULL || caller.method->info->code == NULL)
        return NULL;
    const uint8_t *call = caller.method->info->code->bytecode.data + frames_bci(&caller);
    return *call == OP_INVOKEVIRTUAL ? call : NULL;
}

/* In a class with default methods, HotSpot makes a stub with a message of its own for each interface method that has no
 * implementation. */
static bool reaches_error_stub(const struct thread *thread, const struct class *receiver, const struct method *resolved)
{
    return (thread->vm->dialect.selects_error_stubs || virtual_call(thread) != NULL) && inherits_defaults(receiver) &&
           in_superclasses(receiver, resolved, ACC_PRIVATE) == NULL;
}

/* `selected` may be NULL. */
static void throw_unimplemented(struct thread *thread, const struct class *receiver, const struct method *resolved,
                                const struct method *selected)
{
    if (reaches_error_stub(thread, receiver, resolved)) {
        throw_new(thread, ABSTRACT_METHOD, "Method %s.%s%s is abstract", receiver->name, resolved->name,
                  resolved->descriptor);
        return;
    }
    SCRATCH_POOL(scratch);
    const char *detail = "";
    if (selected != NULL && selected != resolved)
        detail = pool_format(&scratch, " Selected method is 'abstract %s'.", method_describe(&scratch, selected));
    throw_new(
        thread, ABSTRACT_METHOD,
        "Receiver class %s does not define or inherit an implementation of the resolved method '%s%s' of %s %s.%s",
        class_java_name(receiver), resolved->access & ACC_ABSTRACT ? "abstract " : "",
        member_describe(&scratch, NULL, resolved->name, resolved->descriptor), class_kind_word(resolved->class),
        class_java_name(resolved->class), detail);
}

/* The method that the top frame's invokevirtual named when it reached `selected`. Any other caller names that itself.
 */
static const struct method *named_by_caller(struct thread *thread, const struct method *selected)
{
    struct frame_cursor caller = frames_top(thread);
    const uint8_t *call = virtual_call(thread);
    if (call == NULL || !resolve_is_done(caller.method->class, big_endian_u2(call + 1)))
        return selected;
    const struct method *named = resolve_method(thread, caller.method->class, big_endian_u2(call + 1));
    bool is_alike = strcmp(named->name, selected->name) == 0 && strcmp(named->descriptor, selected->descriptor) == 0;
    return is_alike ? named : selected;
}

void throw_abstract_method(struct thread *thread, const struct class *receiver, struct method *method)
{
    if (!throw_if_conflicting(thread, receiver, method))
        throw_unimplemented(thread, receiver, named_by_caller(thread, method), method);
}

struct method *select_method(struct thread *thread, const struct class *receiver, struct method *resolved)
{
    struct method *selected = select_method_quietly(receiver, resolved);
    if (selected != NULL)
        return selected;
    selected = candidate(receiver, resolved);
    SCRATCH_POOL(scratch);
    if (!class_is_subtype(receiver, resolved->class))
        throw_new(thread, INCOMPATIBLE_CHANGE, "Class %s does not implement the requested interface %s",
                  class_java_name(receiver), class_java_name(resolved->class));
    else if (selected != NULL && is_interface_call(resolved) && !(selected->access & ACC_PUBLIC))
        throw_new(thread, ILLEGAL_ACCESS, "'%s'",
                  member_describe(&scratch, receiver, selected->name, selected->descriptor));
    else if (!throw_if_conflicting(thread, receiver, resolved))
        throw_unimplemented(thread, receiver, resolved, selected);
    return NULL;
}

struct method *select_special(struct thread *thread, struct class *from, struct class *named, struct method *resolved)
{
    if (*resolved->name == '<')
        return resolved;
    /* A call of a superclass's method starts at the direct superclass, whichever one it names. */
    const struct class *caller = from == NULL ? NULL : from->details->privileged;
    const struct class *start = named;
    if (caller != NULL && caller != named && !class_is_interface(named) && class_is_subtype(caller, named))
        start = caller->super;
    struct method *method = in_superclasses(start, resolved, 0);
    if (method != NULL && class_is_interface(start) && method->class != start && !(method->access & ACC_PUBLIC))
        method = NULL;
    if (method == NULL)
        method = sole_default(start, resolved);
    if (method != NULL && !(method->access & ACC_ABSTRACT))
        return method;
    if (!throw_if_conflicting(thread, start, resolved)) {
        SCRATCH_POOL(scratch);
        throw_new(thread, ABSTRACT_METHOD, "'%s'",
                  member_describe(&scratch, named, resolved->name, resolved->descriptor));
    }
    return NULL;
}
