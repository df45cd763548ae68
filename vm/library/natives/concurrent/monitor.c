/* Object.wait, notify and notifyAll. */
#include "vm/execution/thread/monitor.h"

#include "vm/execution/runtime/reference.h"
#include "vm/execution/thread/clock.h"
#include "vm/execution/thread/java_thread.h"
#include "vm/ground/frame.h"
#include "vm/library/natives/native.h"

static bool require_ownership(struct thread *thread, const struct object *object)
{
    if (monitor_is_held(thread, object))
        return true;
    throw_new(thread, "java/lang/IllegalMonitorStateException", "current thread is not owner");
    return false;
}

NATIVE(wait_ms)
{
    int64_t timeout_ms = arg_long(args, 1);
    if (timeout_ms < 0)
        throw_new(thread, "java/lang/IllegalArgumentException", "timeout value is negative");
    else if (require_ownership(thread, arg_object(args, 0)))
        monitor_wait(thread, arg_handle(args, 0),
                     timeout_ms == 0 || references_is_cleaner_idling(thread) ? NO_TIMEOUT : clock_ns_of_ms(timeout_ms));
    return NO_VALUE;
}

NATIVE(notify)
{
    if (require_ownership(thread, arg_object(args, 0)))
        monitor_notify(thread, arg_object(args, 0));
    return NO_VALUE;
}

NATIVE(notify_all)
{
    if (require_ownership(thread, arg_object(args, 0)))
        monitor_notify_all(thread, arg_object(args, 0));
    return NO_VALUE;
}
