/* Constant pool resolution (JVMS 5.4.3). A class keeps a word for each constant: 0 until it is resolved, then the
 * offset of its class, field, method, global or value. With FAILED set, the global holds the error. The first outcome
 * stands, even if another thread was resolving the same constant. */
#include <string.h>

#include "vm/execution/interpreter/call.h"
#include "vm/execution/invoke/invoke.h"
#include "vm/execution/link/describe.h"
#include "vm/execution/link/linker.h"
#include "vm/execution/runtime/string.h"

enum { FAILED = 1 };

static uint32_t *resolution_of(const struct class *class, uint16_t index)
{
    struct class_details *details = class->details;
    if (details->resolutions == NULL)
        details->resolutions =
            group_new_metadata(class->group, class->file->constant_count * sizeof *details->resolutions);
    return &details->resolutions[index];
}

bool resolve_is_done(const struct class *from, uint16_t index)
{
    const uint32_t *resolutions = from->details->resolutions;
    return resolutions != NULL && resolutions[index] != 0 && !(resolutions[index] & FAILED);
}

/* Throws a new error of the same class, with the same message and cause. */
static void throw_again(struct thread *thread, struct global first)
{
    const struct class *throwable = thread->vm->known.throwable;
    uint32_t cause_offset = class_field_offset(throwable, "cause");
    struct object *message = object_get_ref(global_get(first), class_field_offset(throwable, "detailMessage"));
    struct object *error = call_constructor(thread, object_class(global_get(first)), "(Ljava/lang/String;)V",
                                            ARGUMENTS(value_object(message)));
    if (error == NULL)
        return;
    throw_object(thread, error);
    struct object *cause = object_get_ref(global_get(first), cause_offset);
    if (cause != global_get(first))
        object_set_ref(thread, error, cause_offset, cause);
}

static void *outcome_of(struct thread *thread, uint32_t resolution)
{
    void *outcome = thread->vm->base + (resolution & ~(uint32_t)FAILED);
    if (!(resolution & FAILED))
        return outcome;
    throw_again(thread, (struct global){outcome});
    return NULL;
}

/* Records what was found, or for NULL a pending LinkageError. Other errors may not happen again. */
static void *settle(struct thread *thread, const struct class *from, uint32_t *resolution, void *found)
{
    if (found == NULL && !exception_is(thread, LINKAGE_ERROR))
        return NULL;
    if (*resolution != 0) {
        exception_take(thread);
        return outcome_of(thread, *resolution);
    }
    if (found != NULL)
        *resolution = space_offset_of(found);
    else
        *resolution =
            space_offset_of(global_new_in(thread, from->group, object_at(thread->vm->base, thread->exception)).slot) |
            FAILED;
    return found;
}

struct class *resolve_class(struct thread *thread, struct class *from, uint16_t index)
{
    uint32_t *resolution = resolution_of(from, index);
    if (*resolution != 0)
        return outcome_of(thread, *resolution);
    LINKING_SCOPE(thread);
    const char *name = classfile_text(from->file, index);
    struct class *class = strcmp(name, from->file->name) == 0 ? from : class_load(thread, from->loader, name);
    return settle(thread, from, resolution, class != NULL && access_class(thread, from, class) ? class : NULL);
}

static void throw_no_such_field(struct thread *thread, const struct class *class, const char *name,
                                const char *descriptor)
{
    SCRATCH_POOL(scratch);
    if (thread->vm->dialect.describes_missing_fields)
        name = pool_format(&scratch, "Class %s does not have member field '%s %s'", class_java_name(class),
                           descriptor_source_name(&scratch, descriptor), name);
    throw_new(thread, "java/lang/NoSuchFieldError", "%s", name);
}

struct field *resolve_field_named(struct thread *thread, struct class *from, struct class *class, const char *name,
                                  const char *descriptor)
{
    LINKING_SCOPE(thread);
    struct field *field = class_find_field(class, name, descriptor);
    if (field == NULL || field->info == NULL) {
        throw_no_such_field(thread, class, name, descriptor);
        return NULL;
    }
    if (from != NULL && !(access_field(thread, from, class, field) && constraint_field(thread, from, field)))
        return NULL;
    return field;
}

static struct method *find_polymorphic(const struct class *class, const char *name)
{
    if (class->loader->kind != LOADER_BOOT)
        return NULL;
    struct method *method = class_find_method(class, name, NULL);
    return method != NULL && invoke_is_polymorphic(method) ? method : NULL;
}

struct method *resolve_method_named(struct thread *thread, struct class *from, struct class *class, const char *name,
                                    const char *descriptor)
{
    LINKING_SCOPE(thread);
    struct method *method = class_find_method(class, name, descriptor);
    if (method == NULL)
        method = find_polymorphic(class, name);
    if (method == NULL) {
        SCRATCH_POOL(scratch);
        throw_new(thread, "java/lang/NoSuchMethodError", "'%s'", member_describe(&scratch, class, name, descriptor));
        return NULL;
    }
    if (*name == '<' && method->class != class) {
        SCRATCH_POOL(scratch);
        throw_new(thread, "java/lang/NoSuchMethodError", "%s: method '%s' not found", class_java_name(class),
                  member_describe(&scratch, NULL, name, descriptor));
        return NULL;
    }
    if (from != NULL && !(access_method(thread, from, class, method) && constraint_method(thread, from, method)))
        return NULL;
    return method;
}

/* A member's errors follow from classes that are already fixed, so they need not be recorded to happen again. */
struct field *resolve_field(struct thread *thread, struct class *from, uint16_t index)
{
    uint32_t *resolution = resolution_of(from, index);
    if (*resolution != 0)
        return outcome_of(thread, *resolution);
    struct class *class = resolve_class(thread, from, from->file->constants[index].first);
    if (class == NULL)
        return NULL;
    struct member_ref ref = classfile_member_ref(from->file, index);
    struct field *field = resolve_field_named(thread, from, class, ref.name, ref.descriptor);
    return field == NULL ? NULL : settle(thread, from, resolution, field);
}

static bool names_right_kind(const struct constant *reference, const struct class *class)
{
    return class_is_interface(class) == (reference->tag == CONSTANT_INTERFACE_METHODREF);
}

struct method *resolve_method(struct thread *thread, struct class *from, uint16_t index)
{
    uint32_t *resolution = resolution_of(from, index);
    if (*resolution != 0)
        return outcome_of(thread, *resolution);
    const struct constant *constant = &from->file->constants[index];
    struct class *class = resolve_class(thread, from, constant->first);
    if (class == NULL)
        return NULL;
    if (!names_right_kind(constant, class)) {
        throw_new(thread, INCOMPATIBLE_CHANGE, "Found %s %s, but %s was expected",
                  class_is_interface(class) ? "interface" : "class", class_java_name(class),
                  class_is_interface(class) ? "class" : "interface");
        return NULL;
    }
    struct member_ref ref = classfile_member_ref(from->file, index);
    struct method *method = resolve_method_named(thread, from, class, ref.name, ref.descriptor);
    return method == NULL ? NULL : settle(thread, from, resolution, method);
}

static void throw_wrongly_static(struct thread *thread, const struct method *method, enum opcode opcode)
{
    const char *complaint = "Expecting non-static";
    if (opcode == OP_INVOKESTATIC)
        complaint = "Expected static";
    else if (opcode == OP_INVOKEINTERFACE)
        complaint = "Expected instance not static";
    SCRATCH_POOL(scratch);
    throw_new(thread, INCOMPATIBLE_CHANGE, "%s method '%s'", complaint, method_describe(&scratch, method));
}

struct method *resolve_call(struct thread *thread, struct class *from, uint16_t index, enum opcode opcode)
{
    const struct constant *constant = &from->file->constants[index];
    const struct class *class = resolve_class(thread, from, constant->first);
    if (class == NULL)
        return NULL;
    if ((opcode == OP_INVOKESTATIC || opcode == OP_INVOKESPECIAL) && !names_right_kind(constant, class)) {
        SCRATCH_POOL(scratch);
        struct member_ref ref = classfile_member_ref(from->file, index);
        throw_new(thread, INCOMPATIBLE_CHANGE, "Method '%s' must be %sMethodref constant",
                  member_describe(&scratch, class, ref.name, ref.descriptor),
                  class_is_interface(class) ? "Interface" : "");
        return NULL;
    }
    struct method *method = resolve_method(thread, from, index);
    if (method == NULL || (opcode == OP_INVOKESTATIC) == ((method->access & ACC_STATIC) != 0))
        return method;
    throw_wrongly_static(thread, method, opcode);
    return NULL;
}

static bool is_reference_constant(const struct classfile *file, uint16_t index)
{
    return file->constants[index].tag != CONSTANT_DYNAMIC ||
           descriptor_type(classfile_member_ref(file, index).descriptor) == TYPE_REFERENCE;
}

/* Returns the slot of a new global for a reference, and otherwise a lasting copy of the value. */
static void *compute_constant(struct thread *thread, struct class *from, uint16_t index)
{
    LINKING_SCOPE(thread);
    union value value = NO_VALUE;
    if (from->file->constants[index].tag == CONSTANT_STRING)
        value.object = string_intern_text(thread, classfile_text(from->file, index));
    else if (link_has_stack(thread))
        invoke_constant(thread, from, index, &value);
    if (exception_pending(thread))
        return NULL;
    if (is_reference_constant(from->file, index))
        return global_new_in(thread, from->group, value.object).slot;
    union value *kept = group_new_metadata(from->group, sizeof *kept);
    *kept = value;
    return kept;
}

static bool resolve_computed(struct thread *thread, struct class *from, uint16_t index, union value *value)
{
    uint32_t *resolution = resolution_of(from, index);
    void *kept = *resolution != 0 ? outcome_of(thread, *resolution)
                                  : settle(thread, from, resolution, compute_constant(thread, from, index));
    if (kept == NULL)
        return false;
    *value = is_reference_constant(from->file, index) ? value_object(global_get((struct global){kept}))
                                                      : *(union value *)kept;
    return true;
}

bool resolve_constant(struct thread *thread, struct class *from, uint16_t index, union value *value)
{
    const struct constant *constant = &from->file->constants[index];
    switch (constant->tag) {
    case CONSTANT_INTEGER:
    case CONSTANT_FLOAT:
        *value = value_int((int32_t)constant->bits32);
        return true;
    case CONSTANT_LONG:
    case CONSTANT_DOUBLE:
        *value = value_long((int64_t)constant->bits64);
        return true;
    case CONSTANT_CLASS: {
        const struct class *class = resolve_class(thread, from, index);
        *value = value_object(class == NULL ? NULL : class_mirror(class));
        return class != NULL;
    }
    default:
        return resolve_computed(thread, from, index, value);
    }
}
