/* What Unsafe tells about classes and their layout, and does to them. */
#include "vm/execution/interpreter/call.h"
#include "vm/execution/link/link.h"
#include "vm/library/natives/concurrent/static_field.h"
#include "vm/library/natives/native.h"

static struct class *class_argument(struct thread *thread, struct arguments args)
{
    return class_of_mirror(thread, arg_object(args, 1));
}

/* Throws IllegalArgumentException, and returns NULL, for a field of the other kind. */
static const struct field *field_argument(struct thread *thread, struct arguments args, bool is_static)
{
    const struct field *field = field_of_reflected(thread, arg_object(args, 1));
    if (((field->access & ACC_STATIC) != 0) == is_static)
        return field;
    throw_new(thread, "java/lang/IllegalArgumentException", NULL);
    return NULL;
}

NATIVE(instance_field_offset)
{
    const struct field *field = field_argument(thread, args, false);
    return field == NULL ? NO_VALUE : value_long(unsafe_field_offset(thread->vm, field));
}

NATIVE(static_field_offset)
{
    const struct field *field = field_argument(thread, args, true);
    return field == NULL ? NO_VALUE : value_long(unsafe_field_offset(thread->vm, field));
}

NATIVE(static_field_base)
{
    const struct field *field = field_argument(thread, args, true);
    return field == NULL ? NO_VALUE : value_object(class_mirror(field->class));
}

NATIVE(named_field_offset)
{
    const struct class *class = class_argument(thread, args);
    char *name = string_to_modified_utf8(thread, arg_object(args, 2));
    const struct field *field = class_find_field(class, name, NULL);
    if (field == NULL || field->class != class)
        throw_new(thread, "java/lang/InternalError", "%s", name);
    free(name);
    return field == NULL ? NO_VALUE : value_long(unsafe_field_offset(thread->vm, field));
}

NATIVE(should_be_initialized)
{
    const struct class *class = class_argument(thread, args);
    return value_int(class->kind == CLASS_INSTANCE && class->state != CLASS_INITIALIZED);
}

NATIVE(ensure_initialized)
{
    struct class *class = class_argument(thread, args);
    if (class->kind == CLASS_INSTANCE)
        class_initialize(thread, class);
    return NO_VALUE;
}

static const struct class *array_class_argument(struct thread *thread, struct arguments args)
{
    const struct class *class = class_argument(thread, args);
    if (class->kind == CLASS_ARRAY)
        return class;
    throw_new(thread, "java/lang/IllegalArgumentException", "not an array class");
    return NULL;
}

NATIVE(array_base_offset)
{
    return array_class_argument(thread, args) == NULL ? NO_VALUE : value_int(offsetof(struct array, data));
}

NATIVE(array_index_scale)
{
    const struct class *class = array_class_argument(thread, args);
    return class == NULL ? NO_VALUE : value_int(1 << class->element_shift);
}

NATIVE(allocate_instance)
{
    if (!require_argument(thread, args, 1))
        return NO_VALUE;
    struct class *class = class_argument(thread, args);
    if (class->kind != CLASS_INSTANCE || (class->access & (ACC_ABSTRACT | ACC_INTERFACE)) != 0)
        throw_new(thread, "java/lang/InstantiationException", class->kind == CLASS_PRIMITIVE ? NULL : "%s",
                  class_java_name(class));
    else if (class == thread->vm->known.class)
        throw_new(thread, "java/lang/IllegalAccessException", "%s", class_java_name(class));
    else if (class_initialize(thread, class))
        return value_object(object_new(thread, class));
    return NO_VALUE;
}

NATIVE(throw_exception)
{
    if (require_argument(thread, args, 1))
        throw_object(thread, arg_object(args, 1));
    return NO_VALUE;
}

NATIVE(define_class)
{
    return call_static(thread, "java/lang/ClassLoader", "defineClass1",
                       "(Ljava/lang/ClassLoader;Ljava/lang/String;[BIILjava/security/ProtectionDomain;"
                       "Ljava/lang/String;)Ljava/lang/Class;",
                       ARGUMENTS(value_object(arg_object(args, 5)), value_object(arg_object(args, 1)),
                                 value_object(arg_object(args, 2)), value_int(arg_int(args, 3)),
                                 value_int(arg_int(args, 4)), value_object(arg_object(args, 6)), value_object(NULL)));
}
