/* java.lang.Class: what a class is, and how to find one. */
#include "vm/execution/link/define.h"
#include "vm/library/natives/reflect/reflect.h"

enum { CLASS_FILE_FLAGS = 0x7fff };

NATIVE(for_name)
{
    if (arg_object(args, 0) == NULL) {
        throw_null_pointer(thread);
        return NO_VALUE;
    }
    OWNED_TEXT binary_name = string_to_modified_utf8(thread, arg_object(args, 0));
    OWNED_TEXT name = reflect_internal_name(thread, arg_object(args, 0));
    struct class *class = NULL;
    const char *end = class_name_end(name);
    if (strchr(binary_name, '/') == NULL && (*name == '[' || (end != NULL && *end == '\0')))
        class = class_look_up(thread, loader_of(thread, arg_object(args, 2)), name);
    if (class == NULL && !exception_pending(thread))
        throw_new(thread, "java/lang/ClassNotFoundException", "%s",
                  strchr(binary_name, '/') != NULL ? binary_name : name);
    if (class != NULL && arg_bool(args, 1))
        class_initialize(thread, class);
    return value_class(class);
}

NATIVE(get_primitive_class)
{
    OWNED_TEXT name = string_to_modified_utf8(thread, arg_object(args, 0));
    for (const char *letter = "ZBCSIFJDV"; *letter != '\0'; letter++)
        if (strcmp(type_keyword(descriptor_type(letter)), name) == 0)
            return value_class(class_primitive(thread->vm, descriptor_type(letter)));
    throw_new(thread, "java/lang/ClassNotFoundException", "%s", name);
    return NO_VALUE;
}

NATIVE(is_instance)
{
    return value_int(object_is_instance(arg_object(args, 1), arg_class(thread, args, 0)));
}

NATIVE(is_assignable_from)
{
    if (arg_object(args, 1) == NULL) {
        throw_null_pointer(thread);
        return NO_VALUE;
    }
    return value_int(class_is_subtype(arg_class(thread, args, 1), arg_class(thread, args, 0)));
}

NATIVE(is_interface)
{
    return value_int(class_is_interface(arg_class(thread, args, 0)));
}

NATIVE(is_array)
{
    return value_int(arg_class(thread, args, 0)->kind == CLASS_ARRAY);
}

NATIVE(is_primitive)
{
    return value_int(arg_class(thread, args, 0)->kind == CLASS_PRIMITIVE);
}

NATIVE(is_hidden)
{
    return value_int(arg_class(thread, args, 0)->is_hidden);
}

NATIVE(is_record)
{
    return value_int(reflect_is_record(arg_class(thread, args, 0)));
}

NATIVE(init_class_name)
{
    named_put(thread, arg_handle(args, 0), "name",
              string_intern_text(thread, class_java_name(arg_class(thread, args, 0))));
    return value_object(named_get(arg_object(args, 0), "name"));
}

NATIVE(get_superclass)
{
    const struct class *class = arg_class(thread, args, 0);
    return value_class(class_is_interface(class) ? NULL : class->super);
}

NATIVE(get_interfaces)
{
    const struct class *class = arg_class(thread, args, 0);
    return value_object(reflect_class_array(thread, class->interfaces, class->interface_count));
}

NATIVE(get_signers)
{
    const struct object *signers = named_get(arg_object(args, 0), "signers");
    if (signers == NULL)
        return NO_VALUE;
    struct object *copy = array_new(thread, object_class(signers), array_length(signers));
    signers = named_get(arg_object(args, 0), "signers");
    for (int32_t i = 0; copy != NULL && i < array_length(copy); i++)
        array_set_ref(thread, copy, i, array_get_ref(signers, i));
    return value_object(copy);
}

NATIVE(set_signers)
{
    if (arg_class(thread, args, 0)->kind == CLASS_INSTANCE)
        named_set(thread, arg_object(args, 0), "signers", arg_object(args, 1));
    return NO_VALUE;
}

NATIVE(get_protection_domain)
{
    return value_object(class_protection_domain(thread->vm, arg_class(thread, args, 0)));
}

NATIVE(get_generic_signature)
{
    const struct class *class = arg_class(thread, args, 0);
    return value_object(class->file == NULL ? NULL : reflect_signature(thread, class, class->file->attributes));
}

static union value attribute_bytes(struct thread *thread, const struct class *class, const char *name)
{
    return value_object(class->file == NULL ? NULL
                                            : reflect_attribute_bytes(thread, class, class->file->attributes, name));
}

NATIVE(get_raw_annotations)
{
    return attribute_bytes(thread, arg_class(thread, args, 0), "RuntimeVisibleAnnotations");
}

NATIVE(get_raw_type_annotations)
{
    return attribute_bytes(thread, arg_class(thread, args, 0), "RuntimeVisibleTypeAnnotations");
}

NATIVE(get_constant_pool)
{
    if (arg_class(thread, args, 0)->file == NULL)
        return NO_VALUE;
    struct handle pool = handle_new(thread, reflect_new(thread, "jdk/internal/reflect/ConstantPool"));
    named_put(thread, pool, "constantPoolOop", arg_object(args, 0));
    return value_object(handle_get(pool));
}

NATIVE(get_class_access_flags)
{
    const struct class *class = arg_class(thread, args, 0);
    return value_int(class->kind == CLASS_ARRAY ? 0 : class->access & CLASS_FILE_FLAGS);
}

NATIVE(get_raw_access_flags)
{
    return value_int(arg_class(thread, args, 0)->access & CLASS_FILE_FLAGS);
}

/* A primitive type has the library's version. */
NATIVE(get_class_file_version)
{
    const struct classfile *file = arg_class(thread, args, 0)->file;
    file = file != NULL ? file : thread->vm->known.object->file;
    return value_int((int32_t)((uint32_t)file->minor_version << 16 | file->major_version));
}

NATIVE(are_nest_mates)
{
    const struct class *host = class_nest_host(thread, arg_class(thread, args, 0));
    return value_int(host != NULL && host == class_nest_host(thread, arg_class(thread, args, 1)));
}

NATIVE(has_static_initializer)
{
    struct class *class = arg_class(thread, args, 0);
    const struct method *initializer = class_find_method(class, "<clinit>", "()V");
    return value_int(class_initialize(thread, class) && initializer != NULL && initializer->class == class);
}
