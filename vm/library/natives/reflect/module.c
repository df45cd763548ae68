/* java.lang.Module. The library has validated every argument. */
#include "vm/execution/link/module.h"

#include "vm/library/natives/reflect/reflect.h"

static struct module *arg_module(struct thread *thread, struct arguments args, unsigned index)
{
    return module_of(thread, arg_object(args, index));
}

NATIVE(define_module)
{
    OWNED_TEXT version = string_to_modified_utf8(thread, arg_object(args, 2));
    struct module *module = module_define(thread, arg_object(args, 0), arg_bool(args, 1), version);
    int32_t count = arg_object(args, 4) == NULL ? 0 : array_length(arg_object(args, 4));
    for (int32_t i = 0; i < count; i++) {
        OWNED_TEXT package = reflect_internal_name(thread, array_get_ref(arg_object(args, 4), i));
        if (!module_add_package(thread, module, package))
            break;
    }
    return NO_VALUE;
}

NATIVE(add_reads)
{
    module_add_reads(arg_module(thread, args, 0), arg_module(thread, args, 1));
    return NO_VALUE;
}

NATIVE(add_exports)
{
    OWNED_TEXT package = reflect_internal_name(thread, arg_object(args, 1));
    module_export(arg_module(thread, args, 0), package, arg_module(thread, args, 2));
    return NO_VALUE;
}

NATIVE(add_exports_to_all)
{
    OWNED_TEXT package = reflect_internal_name(thread, arg_object(args, 1));
    module_export_to_all(arg_module(thread, args, 0), package);
    return NO_VALUE;
}

NATIVE(add_exports_to_all_unnamed)
{
    OWNED_TEXT package = reflect_internal_name(thread, arg_object(args, 1));
    module_export(arg_module(thread, args, 0), package, NULL);
    return NO_VALUE;
}
