/* Deadlocks. A run in which no thread can ever run again ends with a report, unless it has work to do at a signal. A
 * cycle of locks in a run that could still go on is reported once, and left alone. */
#include "vm/execution/thread/deadlock.h"

#include "vm/execution/link/link.h"
#include "vm/execution/runtime/backtrace.h"
#include "vm/execution/runtime/named.h"
#include "vm/execution/thread/scheduler.h"
#include "vm/execution/thread/virtual_thread.h"
#include "vm/ground/frame.h"

static void append_name(UT_string *report, const struct task *task)
{
    char *name = task_name(task);
    utstring_printf(report, "\"%s\"", name);
    free(name);
}

static const char *class_name_of(const struct object *object)
{
    return class_java_name(object_class(object));
}

static const struct thread *synchronizer_owner(const struct vm *vm, const struct object *synchronizer)
{
    for (const struct class *class = object_class(synchronizer); class != NULL; class = class->super) {
        if (strcmp(class->name, "java/util/concurrent/locks/AbstractOwnableSynchronizer") == 0) {
            const struct object *owner =
                object_get_ref(synchronizer, class_field_offset(class, "exclusiveOwnerThread"));
            const struct thread *platform = owner == NULL ? NULL : thread_of(vm, owner);
            return owner == NULL || platform != NULL ? platform : virtual_thread_stack(vm, owner);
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
    if ((task->activity != TASK_PARKED && task->activity != TASK_YIELDED) || thread->object == 0)
        return (struct blocker){0};
    struct object *synchronizer =
        object_get_ref(thread_current(thread), class_field_offset(vm->known.thread, "parkBlocker"));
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

/* The holder of the lock that the task waits for without a timeout, or NULL. */
static struct task *lock_holder(const struct task *task)
{
    if (task->activity != TASK_ENTERING && (task->activity != TASK_PARKED || timer_is_set(&task->timer)) &&
        !virtual_thread_is_parked_without_timeout(task))
        return NULL;
    const struct thread *owner = thread_blocker(&task->thread).owner;
    return owner == NULL ? NULL : owner->task;
}

static void append_cause(UT_string *report, const struct task *task)
{
    const struct object *blocker = thread_blocker(&task->thread).object;
    if (task->activity == TASK_ENTERING && blocker != NULL)
        utstring_printf(report, "waiting to lock a %s", class_name_of(blocker));
    else if (task->activity == TASK_WAITING && blocker != NULL)
        utstring_printf(report, "waiting on a %s", class_name_of(blocker));
    else if (task->activity == TASK_AWAITING)
        utstring_printf(report, "%s", task->condition_description);
    else if (blocker != NULL)
        utstring_printf(report, "parked on a %s", class_name_of(blocker));
    else if (task->activity != TASK_SUSPENDED)
        utstring_printf(report, "parked");
    else
        utstring_printf(report, "suspended");
    if (lock_holder(task) != NULL) {
        utstring_printf(report, " held by ");
        append_name(report, lock_holder(task));
    }
}

static const char *thread_class_name(const struct task *task)
{
    return object_class(object_at(task->thread.vm->base, task->thread.object))->name;
}

static bool is_idle_carrier(const struct task *task)
{
    return task->activity == TASK_PARKED && task->continuation == NULL && task->thread.object != 0 &&
           strcmp(thread_class_name(task), "jdk/internal/misc/CarrierThread") == 0;
}

bool deadlock_may_end_by_timer(const struct scheduler *scheduler)
{
    for (unsigned i = 0; i < utarray_len(&scheduler->timers.heap); i++)
        if (!is_idle_carrier(task_of_timer(*(struct timer **)utarray_eltptr(&scheduler->timers.heap, i))))
            return true;
    return false;
}

/* The library's own threads that wait for the collector, or for a virtual thread, have no part in a deadlock. */
static bool is_idle_service(const struct task *task)
{
    if (!task->is_daemon ||
        (task->activity != TASK_WAITING && task->activity != TASK_PARKED && task->activity != TASK_AWAITING))
        return false;
    for (struct frame_cursor at = frames_top(&task->thread); at.method != NULL; frames_next(&at))
        if (!class_in_library(at.method->class))
            return false;
    const char *name = thread_class_name(task);
    return is_idle_carrier(task) || strcmp(name, "java/util/concurrent/DelayScheduler") == 0 ||
           strncmp(name, "java/lang/ref/", strlen("java/lang/ref/")) == 0 ||
           strcmp(name, "jdk/internal/misc/InnocuousThread") == 0;
}

static void append_task(UT_string *report, const struct task *task)
{
    utstring_printf(report, "\n");
    append_name(report, task);
    utstring_printf(report, "%s ", task->continuation != NULL ? " (virtual)" : task->is_daemon ? " (daemon)" : "");
    append_cause(report, task);
    char *stack = backtrace_text(&task->thread);
    utstring_printf(report, "\n%s", stack);
    free(stack);
}

/* Frees the report, and returns its text without the last newline. */
static const char *finish_report(struct vm *vm, UT_string *report)
{
    const char *text = pool_string(&vm->pool, utstring_body(report), utstring_len(report) - 1);
    utstring_done(report);
    return text;
}

void report_unshown_threads(UT_string *report, unsigned virtual_count)
{
    if (virtual_count > MOST_VIRTUAL_THREADS_SHOWN)
        utstring_printf(report, "\nand %u more virtual threads\n", virtual_count - MOST_VIRTUAL_THREADS_SHOWN);
}

static const char *describe_all(const struct scheduler *scheduler, const char *headline)
{
    UT_string report;
    utstring_init(&report);
    utstring_printf(&report, "%s\n", headline);
    unsigned virtual_count = 0;
    for (const struct thread *thread = scheduler->vm->first_thread; thread != NULL; thread = thread->next)
        if (frames_top(thread).method != NULL && thread->task->mounted == NULL && !is_idle_service(thread->task) &&
            (thread->task->continuation == NULL || ++virtual_count <= MOST_VIRTUAL_THREADS_SHOWN))
            append_task(&report, thread->task);
    report_unshown_threads(&report, virtual_count);
    return finish_report(scheduler->vm, &report);
}

/* False again once they have begun to run. */
static bool has_shutdown_hooks(const struct vm *vm)
{
    for (const struct class *class = classes_first(vm); class != NULL; class = class->next_loaded) {
        if (strcmp(class->name, "java/lang/ApplicationShutdownHooks") == 0) {
            const struct object *hooks = object_get_ref(vm->statics, class_field_offset(class, "hooks"));
            return hooks != NULL && NAMED_FIELD(const int32_t, hooks, "size") > 0;
        }
    }
    return false;
}

static bool has_cycle(const struct scheduler *scheduler)
{
    for (const struct thread *thread = scheduler->vm->first_thread; thread != NULL; thread = thread->next)
        if (thread_is_deadlocked(thread, false))
            return true;
    return false;
}

void deadlock_report(struct scheduler *scheduler)
{
    const struct vm *vm = scheduler->vm;
    if (vm->handles_signals)
        return;
    if (!has_shutdown_hooks(vm) || has_cycle(scheduler))
        vm_stop(&scheduler->running->thread, ESCAPADE_DEADLOCKED, "%s",
                describe_all(scheduler, "deadlock: no thread can ever run again"));
    if (!scheduler->has_warned_of_waiting && vm->options.on_warning != NULL)
        vm->options.on_warning(
            vm->options.context,
            describe_all(scheduler, "no thread can run; waiting for a signal to start the shutdown hooks"));
    scheduler->has_warned_of_waiting = true;
}

static void warn_of_cycle(struct vm *vm, struct task *member)
{
    UT_string report;
    utstring_init(&report);
    utstring_printf(&report, "deadlock: these threads wait for each other's locks; the rest of the program runs on\n");
    for (; !member->is_reported; member = lock_holder(member)) {
        member->is_reported = true;
        append_task(&report, member);
    }
    vm->options.on_warning(vm->options.context, finish_report(vm, &report));
}

/* A task waits for one lock at most, so each walk ends in its own cycle, in an earlier walk, or nowhere. */
void deadlock_warn_of_cycles(struct scheduler *scheduler)
{
    if (scheduler->vm->options.on_warning == NULL)
        return;
    for (const struct thread *thread = scheduler->vm->first_thread; thread != NULL; thread = thread->next)
        thread->task->walked_from = NULL;
    for (const struct thread *thread = scheduler->vm->first_thread; thread != NULL; thread = thread->next) {
        struct task *task = thread->task;
        for (; task != NULL && task->walked_from == NULL; task = lock_holder(task))
            task->walked_from = thread->task;
        if (task != NULL && task->walked_from == thread->task && !task->is_reported)
            warn_of_cycle(scheduler->vm, task);
    }
}
