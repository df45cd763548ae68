#include "vm/thread/usage.h"

#include <sys/resource.h>

#include "vm/counters/site.h"
#include "vm/link/link.h"
#include "vm/thread/scheduler.h"

static int64_t ns_of(struct timeval time)
{
    return time.tv_sec * NS_PER_SECOND + time.tv_usec * 1000;
}

struct thread_usage threads_usage(struct vm *vm)
{
    struct rusage process = {0};
    getrusage(RUSAGE_SELF, &process);
    struct thread_usage total = {ns_of(process.ru_utime) + ns_of(process.ru_stime), ns_of(process.ru_utime), 0};
    for (const struct site *site = sites_first(vm); site != NULL; site = site->hh.next)
        total.allocated_bytes += (int64_t)(site->heap.bytes + site->stack.bytes);
    return total;
}

void usage_charge_running(struct scheduler *scheduler)
{
    struct thread_usage now = threads_usage(scheduler->vm), *usage = &scheduler->running->usage;
    usage->cpu_ns += now.cpu_ns - scheduler->charged.cpu_ns;
    usage->user_ns += now.user_ns - scheduler->charged.user_ns;
    usage->allocated_bytes += now.allocated_bytes - scheduler->charged.allocated_bytes;
    scheduler->charged = now;
}

struct thread_usage thread_usage(const struct thread *thread)
{
    thread->vm->scheduler->is_metered = true;
    usage_charge_running(thread->vm->scheduler);
    return thread->task->usage;
}

struct thread_census threads_census(const struct vm *vm)
{
    struct thread_census census = vm->scheduler->census;
    census.daemons = census.live - (int32_t)vm->scheduler->user_count;
    return census;
}

void threads_reset_peak(struct vm *vm)
{
    vm->scheduler->census.peak = vm->scheduler->census.live;
}

static const struct thread *synchronizer_owner(const struct vm *vm, const struct object *synchronizer)
{
    for (const struct class *class = object_class(synchronizer); class != NULL; class = class->super) {
        if (strcmp(class->name, "java/util/concurrent/locks/AbstractOwnableSynchronizer") == 0) {
            const struct object *owner =
                object_get_ref(synchronizer, class_field_offset(class, "exclusiveOwnerThread"));
            return owner == NULL ? NULL : thread_of(vm, owner);
        }
    }
    return NULL;
}

struct blocker thread_blocker(const struct thread *thread)
{
    const struct vm *vm = thread->vm;
    const struct task *task = thread->task;
    if (task->activity == TASK_ENTERING || task->activity == TASK_WAITING) {
        const struct task *owner = monitor_owner(vm->scheduler, task->monitor);
        return (struct blocker){handle_get(task->monitor_object), owner == NULL ? NULL : &owner->thread, true};
    }
    if (task->activity != TASK_PARKED)
        return (struct blocker){0};
    struct object *synchronizer =
        object_get_ref(object_at(vm->base, thread->object), class_field_offset(vm->known.thread, "parkBlocker"));
    return (struct blocker){synchronizer, synchronizer == NULL ? NULL : synchronizer_owner(vm, synchronizer), false};
}

bool thread_is_deadlocked(const struct thread *thread, bool monitors_only)
{
    const struct thread *at = thread;
    for (int32_t steps = thread->vm->scheduler->census.live; steps > 0; steps--) {
        struct blocker blocker = thread_blocker(at);
        if (blocker.owner == NULL || at->task->activity == TASK_WAITING || (monitors_only && !blocker.is_monitor))
            return false;
        at = blocker.owner;
        if (at == thread)
            return true;
    }
    return false;
}
