/* java.lang.invoke. */
#include "vm/execution/invoke/invoke.h"
#include "vm/execution/invoke/member_name.h"
#include "vm/execution/link/link.h"
#include "vm/execution/runtime/box.h"
#include "vm/library/natives/concurrent/static_field.h"
#include "vm/library/natives/native.h"

/* A polymorphic method is left unresolved, which the library takes as its cue to make an invoker. */
NATIVE(init_member)
{
    struct object *member = arg_object(args, 0), *reflected = arg_object(args, 1);
    if (strcmp(object_class(reflected)->name, "java/lang/reflect/Field") == 0) {
        member_name_set_field(thread, member, field_of_reflected(thread, reflected));
        return NO_VALUE;
    }
    struct method *method = method_of_reflected(thread, reflected);
    if (!invoke_is_polymorphic(method))
        member_name_set_method(thread, member, method);
    return NO_VALUE;
}

NATIVE(expand_member)
{
    member_name_expand(thread, arg_handle(args, 0));
    return NO_VALUE;
}

NATIVE(resolve_member)
{
    const struct object *caller = arg_object(args, 1);
    bool is_speculative = arg_bool(args, 3);
    if (member_name_resolve(thread, arg_handle(args, 0), caller == NULL ? NULL : class_of_mirror(thread, caller)))
        return value_object(arg_object(args, 0));
    if (is_speculative && exception_is(thread, "java/lang/LinkageError"))
        exception_take(thread);
    return NO_VALUE;
}

NATIVE(field_offset)
{
    return value_long(unsafe_field_offset(thread->vm, member_name_field(thread->vm, arg_object(args, 0))));
}

NATIVE(member_field_base)
{
    return value_object(class_mirror(member_name_field(thread->vm, arg_object(args, 0))->class));
}

/* For the library's assertions: an index, which is negative for a method that is not dispatched, and a target. */
NATIVE(member_info)
{
    struct handle member = arg_handle(args, 0);
    enum reference_kind kind = member_name_kind(thread->vm, handle_get(member));
    struct handle target = member;
    int64_t index = -1;
    if (kind <= REF_PUT_STATIC) {
        const struct field *field = member_name_field(thread->vm, handle_get(member));
        index = unsafe_field_offset(thread->vm, field);
        target = handle_new(thread, class_mirror(field->class));
    } else if (kind == REF_INVOKE_VIRTUAL || kind == REF_INVOKE_INTERFACE) {
        const struct method *method = member_name_method(thread->vm, handle_get(member));
        index = method - method->class->methods;
    }
    struct handle box = handle_new(thread, box_new(thread, TYPE_LONG, value_long(index)));
    if (exception_pending(thread))
        return NO_VALUE;
    struct object *pair = array_new(thread, thread->vm->known.object_array, 2);
    if (pair != NULL) {
        array_set_ref(thread, pair, 0, handle_get(box));
        array_set_ref(thread, pair, 1, handle_get(target));
    }
    return value_object(pair);
}

NATIVE(set_call_site_target)
{
    named_set(thread, arg_object(args, 0), "target", arg_object(args, 1));
    return NO_VALUE;
}

/* Only reflection reaches the declarations of polymorphic methods. */
NATIVE(refuse_reflection)
{
    throw_new(thread, "java/lang/UnsupportedOperationException", "cannot reflectively invoke MethodHandle");
    return NO_VALUE;
}
