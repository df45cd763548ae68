/* A lock is inflated while it is nested, contended or waited on, and goes back into the header as soon as it is free.
 *
 * A released monitor wakes one contender but stays up for grabs, which spares a switch at every exit. A contender that
 * finds it taken again is handed it at the next exit, so none starves.
 *
 * A virtual thread that has unmounted may have to wait for a carrier, and every carrier may be waiting for this
 * monitor. So such contenders have a queue of their own, and are woken but never waited for. */
#include "vm/execution/thread/monitor.h"

#include "vm/execution/thread/scheduler.h"
#include "vm/execution/thread/virtual_thread.h"

struct monitor {
    uint32_t index;
    uint32_t owner_bits; /* 0 when free */
    uint64_t depth;
    uint32_t blocked_count; /* threads that are entering or waiting */
    struct task_queue entering, entering_unmounted, waiting;
    const struct task *heir; /* a contender that has been woken and has not yet run */
    struct monitor *next_free;
};

static bool is_inflated(const struct object *object)
{
    return (object->state & STATE_INFLATED) != 0;
}

static struct monitor *monitor_of(const struct scheduler *scheduler, const struct object *object)
{
    return ((struct monitor **)scheduler->monitors.d)[object->state >> STATE_LOCK_SHIFT];
}

static struct monitor *inflate(struct scheduler *scheduler, struct object *object)
{
    if (is_inflated(object))
        return monitor_of(scheduler, object);
    struct monitor *monitor = scheduler->free_monitors;
    if (monitor != NULL) {
        scheduler->free_monitors = monitor->next_free;
    } else {
        if (utarray_len(&scheduler->monitors) > UINT32_MAX >> STATE_LOCK_SHIFT)
            memory_exhausted();
        monitor = memory_zeroed(1, sizeof *monitor);
        monitor->index = utarray_len(&scheduler->monitors);
        utarray_push_back(&scheduler->monitors, &monitor);
    }
    monitor->owner_bits = object->state & ~(uint32_t)STATE_NOT_LOCK;
    monitor->depth = 1;
    object->state = (object->state & STATE_NOT_LOCK) | STATE_INFLATED | monitor->index << STATE_LOCK_SHIFT;
    return monitor;
}

static void deflate(struct scheduler *scheduler, struct monitor *monitor, struct object *object)
{
    object->state &= STATE_NOT_LOCK;
    monitor->next_free = scheduler->free_monitors;
    scheduler->free_monitors = monitor;
}

static void release(struct monitor *monitor)
{
    struct task *contender = monitor->entering.first;
    monitor->owner_bits = 0;
    if (monitor->entering_unmounted.first != NULL)
        virtual_thread_unblock(monitor->entering_unmounted.first);
    if (contender == NULL || monitor->heir != NULL)
        return;
    if (contender->was_overtaken)
        monitor->owner_bits = contender->thread.lock_bits;
    monitor->heir = contender;
    task_wake_promptly(contender);
}

static void begin_blocking(struct task *task, struct monitor *monitor, struct handle object,
                           enum monitor_request request)
{
    monitor->blocked_count++;
    task->monitor = monitor;
    task->monitor_object = object;
    task->monitor_request = request;
    task->monitor_depth = request == ENTER_AFTER_WAIT ? monitor->depth : 1;
}

/* Blocks until the task owns its monitor. */
static void acquire(struct task *task)
{
    struct monitor *monitor = task->monitor;
    for (;;) {
        task->was_overtaken = monitor->heir == task;
        if (monitor->heir == task)
            monitor->heir = NULL;
        if (monitor->owner_bits == 0 || monitor->owner_bits == task->thread.lock_bits)
            break;
        if (task->monitor_request != ENTER_FOR_C && virtual_thread_prepare_to_unmount(task))
            virtual_thread_unmount(task, TASK_ENTERING, &monitor->entering_unmounted, NO_TIMEOUT);
        task_block(task, TASK_ENTERING, &monitor->entering, NO_TIMEOUT);
    }
    task->was_overtaken = false;
    task->monitor = NULL;
    monitor->owner_bits = task->thread.lock_bits;
    monitor->depth = task->monitor_depth;
    monitor->blocked_count--;
}

static void enter_slowly(struct thread *thread, struct handle object, enum monitor_request request)
{
    struct monitor *monitor = inflate(thread->vm->scheduler, handle_get(object));
    if (monitor->owner_bits == thread->lock_bits) {
        monitor->depth++;
        return;
    }
    begin_blocking(thread->task, monitor, object, request);
    acquire(thread->task);
}

void monitor_enter(struct thread *thread, struct object *object)
{
    HANDLE_SCOPE(thread);
    if (!monitor_enter_quickly(thread, object))
        enter_slowly(thread, handle_new(thread, object), ENTER_FOR_C);
}

void monitor_enter_for_instruction(struct thread *thread, struct handle operand)
{
    enter_slowly(thread, operand, ENTER_FOR_INSTRUCTION);
}

bool monitor_exit(struct thread *thread, struct object *object)
{
    if (!is_inflated(object))
        return monitor_exit_quickly(thread, object);
    struct monitor *monitor = monitor_of(thread->vm->scheduler, object);
    if (monitor->owner_bits != thread->lock_bits)
        return false;
    if (--monitor->depth > 0)
        return true;
    if (monitor->blocked_count == 0)
        deflate(thread->vm->scheduler, monitor, object);
    else
        release(monitor);
    return true;
}

bool monitor_enter_again(struct thread *thread, struct object *object)
{
    if (!monitor_is_held(thread, object))
        return false;
    inflate(thread->vm->scheduler, object)->depth++;
    return true;
}

bool monitor_exit_unwanted(struct thread *thread, struct object *object)
{
    const struct monitor *monitor = is_inflated(object) ? monitor_of(thread->vm->scheduler, object) : NULL;
    bool wakes_another = monitor != NULL && monitor->depth == 1 &&
                         (monitor->entering.first != NULL || monitor->entering_unmounted.first != NULL);
    return !wakes_another && monitor_exit(thread, object);
}

bool monitor_is_held(const struct thread *thread, const struct object *object)
{
    if (is_inflated(object))
        return monitor_of(thread->vm->scheduler, object)->owner_bits == thread->lock_bits;
    return (object->state & ~(uint32_t)STATE_NOT_LOCK) == thread->lock_bits;
}

void monitor_resume(struct task *task)
{
    acquire(task);
    if (task->monitor_request != ENTER_AFTER_WAIT)
        return;
    /* A thread that was notified returns normally even if it has since been interrupted, so the notice is not lost. */
    if (task->was_notified)
        thread_throw_if_stopped(&task->thread);
    else
        thread_throw_if_interrupted(&task->thread, NULL);
}

void monitor_wait(struct thread *thread, struct handle object, int64_t timeout_ns)
{
    if (thread_throw_if_interrupted(thread, NULL))
        return;
    struct task *task = thread->task;
    struct monitor *monitor = inflate(thread->vm->scheduler, handle_get(object));
    begin_blocking(task, monitor, object, ENTER_AFTER_WAIT);
    task->was_notified = false;
    release(monitor);
    if (virtual_thread_prepare_to_unmount(task))
        virtual_thread_unmount(task, TASK_WAITING, &monitor->waiting, timeout_ns);
    task_block(task, TASK_WAITING, &monitor->waiting, timeout_ns);
    monitor_resume(task);
}

static bool notify_first(const struct thread *thread, const struct object *object)
{
    struct monitor *monitor = is_inflated(object) ? monitor_of(thread->vm->scheduler, object) : NULL;
    struct task *waiter = monitor == NULL ? NULL : monitor->waiting.first;
    if (waiter == NULL)
        return false;
    waiter->was_notified = true;
    if (task_is_unmounted(waiter))
        virtual_thread_notify(waiter);
    task_requeue(waiter, TASK_ENTERING, task_is_unmounted(waiter) ? &monitor->entering_unmounted : &monitor->entering);
    return true;
}

void monitor_notify(struct thread *thread, const struct object *object)
{
    notify_first(thread, object);
}

void monitor_notify_all(struct thread *thread, const struct object *object)
{
    while (notify_first(thread, object))
        continue;
}

struct task *monitor_owner(const struct scheduler *scheduler, const struct monitor *monitor)
{
    return task_with_id(scheduler, monitor->owner_bits >> STATE_LOCK_SHIFT);
}

void monitors_destroy(struct scheduler *scheduler)
{
    UT_array *monitors = &scheduler->monitors;
    for (struct monitor **monitor = utarray_front(monitors); monitor != NULL; monitor = utarray_next(monitors, monitor))
        free(*monitor);
    utarray_done(monitors);
}
