/* jdk.internal.vm.Continuation and java.lang.VirtualThread. */
#include "vm/execution/thread/continuation.h"

#include "vm/library/natives/native.h"

NATIVE(enter_continuation)
{
    continuation_run(thread, arg_handle(args, 0), arg_bool(args, 2));
    return NO_VALUE;
}

NATIVE(yield_continuation)
{
    return value_int(continuation_yield(thread));
}

NATIVE(pin_reason)
{
    return value_int(continuation_pin_reason(thread));
}

NATIVE(pin)
{
    continuation_pin(thread);
    return NO_VALUE;
}

NATIVE(unpin)
{
    if (!continuation_unpin(thread))
        throw_new(thread, "java/lang/IllegalStateException", "Not pinned");
    return NO_VALUE;
}

NATIVE(take_unblocked)
{
    return value_object(virtual_thread_await_unblocked(thread));
}
