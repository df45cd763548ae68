#include "vm/execution/thread/usage.h"

#include <sys/resource.h>

#include "vm/execution/thread/scheduler.h"
#include "vm/memory/heap/census.h"

static int64_t ns_of(struct timeval time)
{
    return time.tv_sec * NS_PER_SECOND + time.tv_usec * 1000;
}

static struct thread_usage read_meters(const struct vm *vm, bool with_time)
{
    struct rusage process = {0};
    if (with_time)
        getrusage(RUSAGE_SELF, &process);
    return (struct thread_usage){ns_of(process.ru_utime) + ns_of(process.ru_stime), ns_of(process.ru_utime),
                                 (int64_t)heap_allocated_bytes(vm)};
}

struct thread_usage threads_usage(const struct vm *vm)
{
    return read_meters(vm, true);
}

void usage_charge_running(struct scheduler *scheduler)
{
    if (scheduler->running == NULL)
        return;
    struct thread_usage now = read_meters(scheduler->vm, scheduler->is_metered),
                        *usage = &task_carrier(scheduler->running)->usage;
    usage->cpu_ns += now.cpu_ns - scheduler->charged.cpu_ns;
    usage->user_ns += now.user_ns - scheduler->charged.user_ns;
    usage->allocated_bytes += now.allocated_bytes - scheduler->charged.allocated_bytes;
    scheduler->charged = now;
}

struct thread_usage thread_usage(const struct thread *thread)
{
    thread->vm->scheduler->is_metered = true;
    usage_charge_running(thread->vm->scheduler);
    return task_carrier(thread->task)->usage;
}

void usage_count_wait(struct task *task)
{
    task->waits.blocked += task->activity == TASK_ENTERING;
    task->waits.waited +=
        task->activity == TASK_WAITING || task->activity == TASK_SLEEPING || task->activity == TASK_PARKED;
}

struct thread_waits thread_waits(const struct thread *thread)
{
    return thread->task->waits;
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
