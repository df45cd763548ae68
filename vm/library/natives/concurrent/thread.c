/* java.lang.Thread, and Unsafe's parking. */
#include "vm/execution/link/link.h"
#include "vm/execution/runtime/backtrace.h"
#include "vm/execution/runtime/reference.h"
#include "vm/execution/thread/clock.h"
#include "vm/execution/thread/continuation.h"
#include "vm/execution/thread/java_thread.h"
#include "vm/execution/thread/monitor.h"
#include "vm/execution/thread/threads.h"
#include "vm/library/natives/native.h"

NATIVE(current_thread)
{
    return value_object(thread_current(thread));
}

NATIVE(set_current_thread)
{
    thread_set_current(thread, arg_object(args, 1));
    return NO_VALUE;
}

/* The address of the counter from which the library draws ids. It has kept the lowest for the main thread. */
NATIVE(thread_id_counter)
{
    enum { FIRST_FREE_ID = 4 };
    int64_t *counter = POOL_NEW(&thread->vm->pool, int64_t, 1);
    *counter = FIRST_FREE_ID;
    return value_long((intptr_t)counter);
}

NATIVE(current_carrier)
{
    return value_object(object_or_null(thread->vm->base, thread->object));
}

NATIVE(yield)
{
    thread_yield(thread);
    thread_throw_if_stopped(thread);
    return NO_VALUE;
}

/* What a spinning thread waits for cannot happen during its own turn. */
NATIVE(on_spin_wait)
{
    thread_shorten_turn(thread);
    return NO_VALUE;
}

NATIVE(sleep_ms)
{
    if (arg_long(args, 0) < 0)
        throw_new(thread, "java/lang/IllegalArgumentException", "timeout value is negative");
    else
        thread_sleep(thread, clock_ns_of_ms(arg_long(args, 0)));
    return NO_VALUE;
}

NATIVE(sleep_ns)
{
    thread_sleep(thread, arg_long(args, 0) < LONGEST_TIMEOUT_NS ? arg_long(args, 0) : LONGEST_TIMEOUT_NS);
    return NO_VALUE;
}

NATIVE(start)
{
    thread_start(thread, arg_object(args, 0));
    return NO_VALUE;
}

NATIVE(is_alive)
{
    return value_int(thread_of(thread->vm, arg_object(args, 0)) != NULL);
}

NATIVE(holds_lock)
{
    return value_int(require_argument(thread, args, 0) && monitor_is_held(thread, arg_object(args, 0)));
}

static union value tell(struct thread *thread, const struct object *java_thread, void (*action)(struct thread *target))
{
    struct thread *target = java_thread == NULL ? NULL : thread_of(thread->vm, java_thread);
    if (target != NULL)
        action(target);
    return NO_VALUE;
}

NATIVE(interrupt)
{
    return tell(thread, arg_object(args, 0), thread_interrupt);
}

NATIVE(resume)
{
    return tell(thread, arg_object(args, 0), thread_resume);
}

NATIVE(unpark)
{
    return tell(thread, arg_object(args, 1), thread_unpark);
}

NATIVE(suspend)
{
    struct thread *target = thread_of(thread->vm, arg_object(args, 0));
    if (target != NULL)
        thread_suspend(thread, target);
    return NO_VALUE;
}

NATIVE(stop)
{
    /* Another thread is to hold the Throwable, so it must not be in this one's region. */
    global_new(thread, arg_object(args, 1));
    thread_stop(thread, arg_object(args, 0), arg_object(args, 1));
    return NO_VALUE;
}

/* An absolute time is in milliseconds of the epoch, and a relative one in nanoseconds with 0 for no limit. */
NATIVE(park)
{
    int64_t time = arg_long(args, 2);
    if (!arg_bool(args, 1))
        thread_park(thread, time == 0 || references_is_cleaner_idling(thread) ? NO_TIMEOUT : time);
    else
        thread_park(thread, clock_ns_until(time));
    return NO_VALUE;
}

static bool is_visible(const struct thread *thread)
{
    return thread->object != 0 && thread_of(thread->vm, object_at(thread->vm->base, thread->object)) == thread;
}

static int32_t count_visible(const struct vm *vm)
{
    int32_t count = 0;
    for (const struct thread *each = threads_first(vm); each != NULL; each = each->next)
        count += is_visible(each);
    return count;
}

NATIVE(get_threads)
{
    struct vm *vm = thread->vm;
    struct object *threads;
    do
        threads = array_new_refs(thread, vm->known.thread, count_visible(vm));
    while (threads != NULL && array_length(threads) != count_visible(vm));
    int32_t index = 0;
    for (const struct thread *each = threads_first(vm); threads != NULL && each != NULL; each = each->next)
        if (is_visible(each))
            array_set_ref(thread, threads, index++, object_at(vm->base, each->object));
    return value_object(threads);
}

NATIVE(get_stack_trace)
{
    const struct thread *target = thread_of(thread->vm, arg_object(args, 0));
    if (target == NULL)
        target = virtual_thread_mounted(thread->vm, arg_object(args, 0));
    return value_object(target == NULL ? NULL : backtrace_of_thread(thread, target));
}

NATIVE(dump_threads)
{
    struct class *element = class_initialize_boot(thread, "java/lang/StackTraceElement");
    struct class *trace = element != NULL ? class_array_of(thread, element) : NULL;
    if (trace == NULL)
        return NO_VALUE;
    int32_t count = array_length(arg_object(args, 0));
    struct handle traces = handle_new(thread, array_new_refs(thread, trace, count));
    for (int32_t i = 0; i < count && !exception_pending(thread); i++) {
        const struct thread *target = thread_of(thread->vm, array_get_ref(arg_object(args, 0), i));
        struct object *elements = target == NULL ? NULL : backtrace_of_thread(thread, target);
        array_set_ref(thread, handle_get(traces), i, elements);
    }
    return value_object(handle_get(traces));
}
