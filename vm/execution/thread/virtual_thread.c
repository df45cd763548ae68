/* The machine's half of VirtualThread's protocol for monitors. It sets the state in which the thread leaves, and the
 * library's unblocker thread asks for those that can try again. */
#include "vm/execution/thread/virtual_thread.h"

#include "vm/execution/runtime/named.h"

/* The value of one of VirtualThread's constants. */
static int32_t state_named(const struct vm *vm, const struct object *java_thread, const char *name)
{
    return OBJECT_FIELD(const int32_t, vm->statics, class_field_offset(object_class(java_thread), name));
}

bool thread_is_virtual(const struct object *java_thread)
{
    return strcmp(object_class(java_thread)->name, "java/lang/VirtualThread") == 0;
}

bool virtual_thread_has_state(const struct vm *vm, const struct object *java_thread, const char *state)
{
    return NAMED_FIELD(const int32_t, java_thread, "state") == state_named(vm, java_thread, state);
}

bool virtual_thread_prepare_to_unmount(struct task *task)
{
    struct thread *thread = &task->thread;
    if (task->continuation == NULL || !task->continuation->is_virtual_thread || thread->vm->dialect.monitors_pin ||
        continuation_pin_reason(thread) != NOT_PINNED)
        return false;
    if (!virtual_thread_has_state(thread->vm, thread_current(thread), "RUNNING"))
        return false;
    bool is_prepared = continuation_prepare_to_leave(task);
    exception_take(thread);
    return is_prepared;
}

void virtual_thread_unmount(struct task *task, enum activity activity, struct task_queue *queue, int64_t timeout_ns)
{
    struct object *java_thread = thread_current(&task->thread);
    const char *state = activity == TASK_ENTERING ? "BLOCKING" : timeout_ns == NO_TIMEOUT ? "WAITING" : "TIMED_WAITING";
    NAMED_FIELD(int32_t, java_thread, "state") = state_named(task->thread.vm, java_thread, state);
    NAMED_FIELD(bool, java_thread, "notified") = false;
    NAMED_FIELD(int64_t, java_thread, "timeout") = timeout_ns / NS_PER_MS;
    continuation_leave(task, activity, queue);
}

void virtual_thread_notify(const struct task *task)
{
    const struct vm *vm = task->thread.vm;
    struct object *java_thread = object_at(vm->base, task->thread.object);
    int32_t *state = &NAMED_FIELD(int32_t, java_thread, "state");
    NAMED_FIELD(bool, java_thread, "notified") = true;
    if (*state == state_named(vm, java_thread, "WAIT") || *state == state_named(vm, java_thread, "TIMED_WAIT"))
        *state = state_named(vm, java_thread, "BLOCKED");
}

void virtual_thread_unblock(struct task *task)
{
    struct vm *vm = task->thread.vm;
    task_requeue(task, TASK_YIELDED, &vm->scheduler->unblocked);
    threads_wake(vm, &vm->scheduler->unblocked);
}

struct object *virtual_thread_await_unblocked(struct thread *thread)
{
    struct task_queue *unblocked = &thread->vm->scheduler->unblocked;
    while (unblocked->first == NULL)
        thread_await(thread, unblocked, "waiting for a virtual thread to unblock");
    struct object *java_thread = object_at(thread->vm->base, unblocked->first->thread.object);
    task_requeue(unblocked->first, TASK_YIELDED, NULL);
    NAMED_FIELD(bool, java_thread, "onWaitingList") = true;
    return java_thread;
}

bool virtual_thread_is_parked_without_timeout(const struct task *task)
{
    return task->activity == TASK_YIELDED && task->continuation->is_virtual_thread &&
           virtual_thread_has_state(task->thread.vm, thread_current(&task->thread), "PARKED");
}

struct thread *virtual_thread_mounted(const struct vm *vm, const struct object *java_thread)
{
    const struct object *carrier = thread_is_virtual(java_thread) ? named_get(java_thread, "carrierThread") : NULL;
    const struct thread *thread = carrier == NULL ? NULL : thread_of(vm, carrier);
    bool is_mounted = thread != NULL && thread->task->mounted != NULL && thread_current(thread) == java_thread;
    return is_mounted ? &thread->task->mounted->thread : NULL;
}

struct thread *virtual_thread_stack(const struct vm *vm, const struct object *java_thread)
{
    struct thread *mounted = virtual_thread_mounted(vm, java_thread);
    if (mounted != NULL || !thread_is_virtual(java_thread))
        return mounted;
    const struct field *own = class_find_field(object_class(java_thread), "cont", NULL); /* it hides Thread's */
    return continuation_thread(vm, object_get_ref(java_thread, own->offset));
}
