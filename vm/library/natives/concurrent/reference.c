/* java.lang.ref. */
#include "vm/execution/runtime/reference.h"
#include "vm/library/natives/native.h"
#include "vm/memory/heap/heap.h"

NATIVE(get_referent)
{
    return value_object(object_get_ref(arg_object(args, 0), thread->vm->known.reference_referent));
}

NATIVE(refers_to)
{
    return value_int(object_get_ref(arg_object(args, 0), thread->vm->known.reference_referent) == arg_object(args, 1));
}

NATIVE(clear)
{
    object_set_ref(thread, arg_object(args, 0), thread->vm->known.reference_referent, NULL);
    return NO_VALUE;
}

NATIVE(has_pending)
{
    return value_int(heap_has_pending_references(thread->vm));
}

NATIVE(await_pending)
{
    references_await_pending(thread);
    return NO_VALUE;
}

NATIVE(take_pending)
{
    return value_object(heap_take_pending_references(thread->vm));
}

NATIVE(is_finalization_enabled)
{
    return value_int(!thread->vm->options.no_finalization);
}
