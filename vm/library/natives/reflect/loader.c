/* java.lang.ClassLoader, and the library's view of the boot loader. */
#include "vm/execution/link/define.h"
#include "vm/execution/link/module.h"
#include "vm/execution/link/unload.h"
#include "vm/library/natives/reflect/reflect.h"

/* The flags of ClassLoader.defineClass0. */
enum { DEFINE_NESTMATE = 1, DEFINE_HIDDEN = 2, DEFINE_STRONG = 4 };

/* Arguments `first` to `first + 2` are an array, an offset and a length. */
static bool array_bytes(struct thread *thread, struct arguments args, unsigned first, struct bytes *bytes)
{
    struct object *array = arg_object(args, first);
    int32_t offset = arg_int(args, first + 1);
    int32_t length = arg_int(args, first + 2);
    if (array == NULL)
        throw_null_pointer(thread);
    else if (length < 0)
        throw_new(thread, "java/lang/ArrayIndexOutOfBoundsException", NULL);
    else if (offset < 0 || offset > array_length(array) - length)
        throw_new(thread, "java/lang/ArrayIndexOutOfBoundsException",
                  "Array region %d..%lld out of bounds for length %d", offset, (long long)offset + length,
                  array_length(array));
    else
        *bytes = (struct bytes){ARRAY_ELEMENTS(uint8_t, array) + offset, (size_t)length};
    return !exception_pending(thread);
}

/* For defineClass1 and defineClass2, whose other arguments agree. */
static struct definition plain_definition(struct thread *thread, struct arguments args, const char *name)
{
    return (struct definition){
        .loader = loader_of(thread, arg_object(args, 0)), .name = name, .protection_domain = arg_handle(args, 5)};
}

static union value define_plain(struct thread *thread, struct arguments args, struct definition *definition)
{
    OWNED_TEXT source = string_to_utf8(thread, arg_object(args, 6));
    definition->source = source;
    definition_prefer_image(thread->vm, definition);
    return value_class(class_define(thread, definition));
}

NATIVE(define_from_array)
{
    OWNED_TEXT name = reflect_internal_name(thread, arg_object(args, 1));
    struct definition definition = plain_definition(thread, args, name);
    return array_bytes(thread, args, 2, &definition.bytes) ? define_plain(thread, args, &definition) : NO_VALUE;
}

/* The buffer is direct, and the library has checked the range. */
NATIVE(define_from_buffer)
{
    OWNED_TEXT name = reflect_internal_name(thread, arg_object(args, 1));
    struct definition definition = plain_definition(thread, args, name);
    const struct object *buffer = arg_object(args, 2);
    const uint8_t *start = NAMED_FIELD(const uint8_t *, buffer, "address");
    definition.bytes = (struct bytes){start + arg_int(args, 3), (size_t)arg_int(args, 4)};
    return define_plain(thread, args, &definition);
}

NATIVE(define_for_lookup)
{
    OWNED_TEXT name = reflect_internal_name(thread, arg_object(args, 2));
    struct class *lookup = arg_class(thread, args, 1);
    int32_t flags = arg_int(args, 8);
    struct definition definition = {.loader = lookup->loader,
                                    .name = name,
                                    .protection_domain = arg_handle(args, 6),
                                    .class_data = arg_handle(args, 9),
                                    .lookup = lookup,
                                    .is_hidden = (flags & DEFINE_HIDDEN) != 0,
                                    .is_nestmate = (flags & DEFINE_NESTMATE) != 0,
                                    .is_strong = (flags & DEFINE_STRONG) != 0};
    struct class *class = array_bytes(thread, args, 3, &definition.bytes) ? class_define(thread, &definition) : NULL;
    if (class == NULL)
        return NO_VALUE;
    handle_new(thread, class_mirror(class));
    if (class_link(thread, class) && arg_bool(args, 7))
        class_initialize(thread, class);
    return value_class(class);
}

NATIVE(find_bootstrap_class)
{
    OWNED_TEXT name = reflect_internal_name(thread, arg_object(args, 0));
    return value_class(name == NULL ? NULL : class_look_up(thread, loader_of(thread, NULL), name));
}

NATIVE(find_loaded_class)
{
    unload_if_due(thread);
    OWNED_TEXT name = reflect_internal_name(thread, arg_object(args, 1));
    return value_class(name == NULL ? NULL
                                    : class_find_loaded(thread->vm, loader_of(thread, arg_object(args, 0)), name));
}

NATIVE(get_system_package_names)
{
    size_t count;
    const char **names = module_boot_packages(thread->vm, &count);
    struct object *array = string_new_array(thread, names, count);
    free(names);
    return value_object(array);
}

NATIVE(get_system_package_location)
{
    OWNED_TEXT name = reflect_internal_name(thread, arg_object(args, 0));
    OWNED_TEXT location = module_boot_package_location(thread->vm, name);
    return value_object(string_new(thread, location));
}

NATIVE(set_unnamed_module)
{
    module_set_boot_unnamed(thread, arg_object(args, 0));
    return NO_VALUE;
}
