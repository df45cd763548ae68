/* Ties tasks to their java.lang.Thread objects. While a thread is alive, its object's `eetop` holds the task's id. */
#include "vm/execution/thread/java_thread.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "vm/execution/interpreter/call.h"
#include "vm/execution/link/link.h"
#include "vm/execution/runtime/exception.h"
#include "vm/execution/runtime/named.h"
#include "vm/execution/runtime/string.h"
#include "vm/execution/thread/monitor.h"
#include "vm/execution/thread/scheduler.h"
#include "vm/execution/thread/work.h"

enum { NORMAL_PRIORITY = 5, MIN_STACK_BYTES = 128 * 1024 };

#define THREAD_FIELD(type, vm, java_thread, name) OBJECT_FIELD(type, java_thread, (vm)->scheduler->fields.name)

/* The object that has a thread's status, priority, daemon and stack size. NULL until the Thread is constructed. */
static struct object *holder_of(const struct vm *vm, const struct object *java_thread)
{
    uint32_t offset = vm->scheduler->fields.holder;
    return offset == 0 ? (struct object *)java_thread : object_get_ref(java_thread, offset);
}

#define HELD_FIELD(type, vm, java_thread, name) THREAD_FIELD(type, vm, holder_of(vm, java_thread), name)

static struct object *object_of(const struct thread *thread)
{
    return object_at(thread->vm->base, thread->object);
}

static int32_t status_of(const struct task *task)
{
    int32_t waiting = STATUS_WAITING | (timer_is_set(&task->timer) ? STATUS_WITH_TIMEOUT : STATUS_WITHOUT_TIMEOUT);
    switch (task->activity) {
    case TASK_ENTERING:
        return STATUS_BLOCKED;
    case TASK_WAITING:
        return waiting | STATUS_IN_OBJECT_WAIT;
    case TASK_SLEEPING:
        return STATUS_WAITING | STATUS_WITH_TIMEOUT | STATUS_SLEEPING;
    case TASK_PARKED:
        return waiting | STATUS_PARKED;
    default:
        return STATUS_RUNNABLE;
    }
}

void task_publish_state(const struct task *task)
{
    const struct thread *thread = &task->thread;
    if (thread->object != 0 && holder_of(thread->vm, object_of(thread)) != NULL)
        HELD_FIELD(int32_t, thread->vm, object_of(thread), status) =
            task->has_ended ? STATUS_TERMINATED : STATUS_ALIVE | status_of(task);
}

void thread_publish_state(const struct thread *thread)
{
    task_publish_state(thread->task);
}

int32_t thread_status(const struct thread *thread)
{
    return HELD_FIELD(int32_t, thread->vm, object_of(thread), status);
}

void thread_show_as_daemon(const struct thread *thread)
{
    HELD_FIELD(bool, thread->vm, object_of(thread), daemon) = true;
}

static void bind(struct thread *thread, struct object *java_thread)
{
    thread->object = object_ref(java_thread);
    THREAD_FIELD(int64_t, thread->vm, java_thread, id) = thread->task->id;
    task_publish_state(thread->task);
}

bool threads_find_fields(struct thread *thread)
{
    const struct class *class = thread->vm->known.thread, *holder = class;
    if (class_optional_offset(class, "holder") != 0 &&
        (holder = class_load_boot(thread, "java/lang/Thread$FieldHolder")) == NULL)
        return false;
    thread->vm->scheduler->fields = (struct thread_fields){
        .id = class_field_offset(class, "eetop"),
        .interrupted = class_field_offset(class, "interrupted"),
        .name = class_field_offset(class, "name"),
        .stillborn = class_optional_offset(class, "stillborn"),
        .holder = class_optional_offset(class, "holder"),
        .current = class_optional_offset(class, "vmcurrent"),
        .status = class_field_offset(holder, "threadStatus"),
        .priority = class_field_offset(holder, "priority"),
        .daemon = class_field_offset(holder, "daemon"),
        .stack_size = class_field_offset(holder, "stackSize"),
    };
    return true;
}

void thread_attach(struct thread *thread, struct object *java_thread)
{
    bind(thread, java_thread);
    if (holder_of(thread->vm, java_thread) != NULL)
        HELD_FIELD(int32_t, thread->vm, java_thread, priority) = NORMAL_PRIORITY;
}

struct object *thread_current(const struct thread *thread)
{
    uint32_t offset = thread->vm->scheduler->fields.current;
    struct object *carrier = object_or_null(thread->vm->base, thread->object);
    struct object *current = offset == 0 || carrier == NULL ? NULL : object_get_ref(carrier, offset);
    return current != NULL ? current : carrier;
}

void thread_set_current(struct thread *thread, struct object *java_thread)
{
    object_set_ref(thread, object_of(thread), thread->vm->scheduler->fields.current, java_thread);
}

void thread_forget_scoped_values(struct thread *thread)
{
    if (thread->vm->scheduler->fields.current == 0 || thread->object == 0)
        return;
    named_set(thread, object_of(thread), "vmscopedValueCache", NULL);
    named_set(thread, thread_current(thread), "scopedValueBindings", NULL);
}

struct thread *thread_of(const struct vm *vm, const struct object *java_thread)
{
    struct task *task = task_with_id(vm->scheduler, (uint32_t)THREAD_FIELD(const int64_t, vm, java_thread, id));
    return task == NULL ? NULL : &task->thread;
}

bool thread_is_platform(const struct thread *thread)
{
    return thread->task->continuation == NULL;
}

struct object *thread_own_object(const struct thread *thread)
{
    return thread_is_platform(thread) ? object_or_null(thread->vm->base, thread->object) : thread_current(thread);
}

char *task_name(const struct task *task)
{
    const struct thread *thread = &task->thread;
    const struct object *java_thread = thread_own_object(thread);
    const struct object *name =
        java_thread == NULL ? NULL : object_get_ref(java_thread, thread->vm->scheduler->fields.name);
    if (name != NULL && !thread_is_platform(thread) && string_length(thread, name) == 0)
        return memory_format("#%" PRId64, NAMED_FIELD(const int64_t, java_thread, "tid"));
    return name == NULL ? memory_string("main") : string_to_utf8(thread, name);
}

int32_t task_priority(const struct task *task)
{
    const struct thread *thread = &task->thread;
    const struct object *holder = thread->object == 0 ? NULL : holder_of(thread->vm, object_of(thread));
    return holder == NULL ? NORMAL_PRIORITY : THREAD_FIELD(const int32_t, thread->vm, holder, priority);
}

int task_urgency(const struct task *task)
{
    return task_priority(task) > NORMAL_PRIORITY ? task_priority(task) - NORMAL_PRIORITY : 0;
}

static void dispatch_uncaught(struct thread *thread)
{
    struct object *throwable = exception_take(thread);
    call_method(thread, class_find_method(thread->vm->known.thread, "dispatchUncaughtException", NULL),
                ARGUMENTS(value_object(object_of(thread)), value_object(throwable)));
    throwable = exception_take(thread);
    if (throwable == NULL)
        return;
    /* This is the program's output, as the stack trace would have been. */
    char *name = task_name(thread->task);
    dprintf(STDERR_FILENO, "\nException: %s thrown from the UncaughtExceptionHandler in thread \"%s\"\n",
            class_java_name(object_class(throwable)), name);
    free(name);
}

static void end_thread(struct thread *thread)
{
    struct vm *vm = thread->vm;
    if (exception_pending(thread))
        dispatch_uncaught(thread);
    call_method(thread, class_find_method(vm->known.thread, "exit", "()V"), ARGUMENTS(value_object(object_of(thread))));
    exception_take(thread);

    monitor_enter(thread, object_of(thread));
    thread->task->has_ended = true;
    task_publish_state(thread->task);
    THREAD_FIELD(int64_t, vm, object_of(thread), id) = 0;
    handle_set(thread->task->stop_request, NULL);
    monitor_notify_all(thread, object_of(thread));
    monitor_exit(thread, object_of(thread));

    if (!thread->task->is_daemon && --vm->scheduler->user_count == 0)
        threads_wake(vm, &vm->scheduler->user_count);
}

void thread_finish_main(struct thread *thread)
{
    end_thread(thread);
    const uint32_t *user_count = &thread->vm->scheduler->user_count;
    while (*user_count > 0)
        thread_await(thread, user_count, "waiting for the other threads to end");
}

static void run_thread(struct thread *thread)
{
    bool is_stillborn =
        thread->vm->scheduler->fields.stillborn != 0 && THREAD_FIELD(bool, thread->vm, object_of(thread), stillborn);
    if (!is_stillborn && !thread_throw_if_stopped(thread))
        call_virtual(thread, "run", "()V", ARGUMENTS(value_object(object_of(thread))));
    end_thread(thread);
}

void thread_start(struct thread *thread, struct object *java_thread)
{
    struct vm *vm = thread->vm;
    int64_t asked_bytes = HELD_FIELD(int64_t, vm, java_thread, stack_size);
    uint64_t stack_bytes = asked_bytes <= 0                ? vm->options.stack_bytes
                           : asked_bytes < MIN_STACK_BYTES ? MIN_STACK_BYTES
                                                           : (uint64_t)asked_bytes;
    struct task *task = task_create(vm, stack_bytes, run_thread);
    if (task == NULL) {
        throw_new(thread, "java/lang/OutOfMemoryError",
                  "unable to create native thread: possibly out of memory or process/resource limits reached");
        return;
    }
    thread_charge(thread, WORK_THREAD_START_NS);
    task->is_daemon = HELD_FIELD(bool, vm, java_thread, daemon);
    if (!task->is_daemon)
        vm->scheduler->user_count++;
    bind(&task->thread, java_thread);
    task_wake(task);
}

bool thread_start_bare(struct vm *vm, void (*body)(struct thread *thread))
{
    struct task *task = task_create(vm, vm->options.stack_bytes, body);
    if (task != NULL)
        task_wake(task);
    return task != NULL;
}

bool thread_throw_if_stopped(struct thread *thread)
{
    const struct object *throwable = handle_get(thread->task->stop_request);
    if (throwable == NULL)
        return false;
    handle_set(thread->task->stop_request, NULL);
    throw_object(thread, throwable);
    return true;
}

bool thread_throw_if_interrupted(struct thread *thread, const char *message)
{
    if (thread_throw_if_stopped(thread))
        return true;
    bool *interrupted = &THREAD_FIELD(bool, thread->vm, object_of(thread), interrupted);
    if (!*interrupted)
        return false;
    *interrupted = false;
    throw_new(thread, "java/lang/InterruptedException", message == NULL ? NULL : "%s", message);
    return true;
}

void thread_sleep(struct thread *thread, int64_t duration_ns)
{
    static const char message[] = "sleep interrupted";
    if (thread_throw_if_interrupted(thread, message))
        return;
    task_block(thread->task, TASK_SLEEPING, NULL, duration_ns);
    thread_throw_if_interrupted(thread, message);
}

void thread_park(struct thread *thread, int64_t timeout_ns)
{
    struct task *task = thread->task;
    if (thread_throw_if_stopped(thread))
        return;
    bool *has_permit = &task_carrier(task)->has_permit;
    if (!*has_permit && timeout_ns > 0 && !THREAD_FIELD(bool, thread->vm, object_of(thread), interrupted))
        task_block(task, TASK_PARKED, NULL, timeout_ns);
    *has_permit = false;
    thread_throw_if_stopped(thread);
}

void thread_unpark(struct thread *target)
{
    target->task->has_permit = true;
    struct task *task = task_innermost(target->task);
    if (task->activity == TASK_PARKED)
        task_wake_promptly(task);
}

static void end_wait(struct thread *target)
{
    thread_unpark(target);
    struct task *task = task_innermost(target->task);
    if (task->activity == TASK_SLEEPING || task->activity == TASK_WAITING)
        task_wake_promptly(task);
}

void thread_interrupt(struct thread *target)
{
    /* The target may have had a turn since the field was set, and have taken the interrupt already. */
    if (THREAD_FIELD(bool, target->vm, object_of(target), interrupted))
        end_wait(target);
}

void thread_suspend(struct thread *thread, struct thread *target)
{
    target->task->is_suspended = true;
    if (target == thread)
        thread_yield(thread);
}

void thread_resume(struct thread *target)
{
    target->task->is_suspended = false;
    if (target->task->activity == TASK_SUSPENDED)
        task_wake(target->task);
}

void thread_stop(struct thread *thread, struct object *java_thread, struct object *throwable)
{
    struct thread *target = thread_of(thread->vm, java_thread);
    if (target == NULL) {
        THREAD_FIELD(bool, thread->vm, java_thread, stillborn) = true;
    } else if (target == thread) {
        throw_object(thread, throwable);
    } else {
        handle_set(target->task->stop_request, throwable);
        end_wait(target);
    }
}
