#include <sys/mman.h>

#include "analysis/support/bits.h"
#include "vm/execution/interpreter/call.h"
#include "vm/execution/runtime/allocate.h"
#include "vm/execution/runtime/named.h"
#include "vm/execution/thread/monitor.h"
#include "vm/execution/thread/virtual_thread.h"
#include "vm/memory/region/region.h"

/* Stacks are kept for later continuations, since holes between them would each take one of the process's mappings.
 * Beyond this many their memory is given back. */
enum { MOST_RESIDENT_SPARES = 64 };

/* Returns NULL when a stack or an id cannot be had. */
static struct task *create(struct vm *vm, bool is_virtual_thread)
{
    struct scheduler *scheduler = vm->scheduler;
    if (utarray_len(&scheduler->tasks) - utarray_len(&scheduler->free_ids) >= UINT32_MAX >> (STATE_LOCK_SHIFT + 1))
        return NULL;
    struct task *task = scheduler->spare_continuations;
    if (task != NULL) {
        scheduler->spare_continuations = task->next;
        scheduler->spare_count--;
    } else {
        task = memory_zeroed(1, sizeof *task + sizeof(struct continuation));
        if (!frames_create(&task->thread, vm->options.stack_bytes)) {
            free(task);
            return NULL;
        }
    }
    struct thread thread = {
        .vm = vm, .task = task, .stack_base = task->thread.stack_base, .stack_limit = task->thread.stack_limit};
    *task = (struct task){.thread = thread, .continuation = (struct continuation *)(task + 1), .is_daemon = true};
    *task->continuation = (struct continuation){.is_virtual_thread = is_virtual_thread};
    task_add_live(scheduler, task);
    return task;
}

static void retire(struct scheduler *scheduler, struct task *task)
{
    task_forget_frames(task);
    task_remove_live(scheduler, task);
    if (++scheduler->spare_count > MOST_RESIDENT_SPARES)
        madvise(task->thread.stack_base, (size_t)(task->thread.stack_limit - task->thread.stack_base), MADV_DONTNEED);
    task->next = scheduler->spare_continuations;
    scheduler->spare_continuations = task;
}

void continuations_destroy(struct scheduler *scheduler)
{
    for (struct thread *thread = scheduler->vm->first_thread, *next; thread != NULL; thread = next) {
        next = thread->next;
        if (thread->task->continuation != NULL)
            retire(scheduler, thread->task);
    }
    for (struct task *task; (task = scheduler->spare_continuations) != NULL;) {
        scheduler->spare_continuations = task->next;
        frames_destroy(&task->thread);
        free(task);
    }
}

/* The turn goes on in another task. */
static void pass_turn(struct task *from, struct task *to)
{
    scheduler_count_bytecodes(from);
    to->thread.slice = to->thread.budget = from->thread.budget;
    to->thread.vm->scheduler->running = to;
    regions_begin_turn(&to->thread);
}

static void mount(struct task *task, struct task *parent)
{
    struct thread *thread = &task->thread;
    task->parent = parent;
    task->fiber = parent->fiber;
    task->stop_request = parent->stop_request;
    parent->mounted = task;
    parent->activity = TASK_CARRYING;
    thread->object = parent->thread.object;
    thread->handle_base = thread->handle_top = parent->thread.handle_top;
    thread->handle_limit = parent->thread.handle_limit;
    thread->native_stack_end = parent->thread.native_stack_end;
    if (!task->continuation->is_virtual_thread)
        thread->lock_bits = parent->thread.lock_bits;
    task_requeue(task, TASK_RUNNABLE, NULL);
    pass_turn(parent, task);
}

static void unmount(struct task *task)
{
    struct thread *thread = &task->thread;
    struct task *parent = task->parent;
    pass_turn(task, parent);
    thread->object = task->continuation->is_virtual_thread ? object_ref(thread_current(thread)) : 0;
    thread->handle_base = thread->handle_top = thread->handle_limit = NULL;
    task->parent = parent->mounted = NULL;
    task->fiber = NULL;
    task_requeue(parent, TASK_RUNNABLE, NULL);
}

/* The library knows a continuation's stack as a chunk. Here its size is the task's id, and it is empty, with `sp` at
 * `bottom`, while the continuation runs. */
static void mark_chunk(const struct object *continuation, bool is_empty)
{
    struct object *chunk = named_get(continuation, "tail");
    if (chunk != NULL)
        NAMED_FIELD(int32_t, chunk, "sp") = !is_empty;
}

struct thread *continuation_thread(const struct vm *vm, const struct object *continuation)
{
    const struct object *chunk = named_get(continuation, "tail");
    return chunk == NULL || NAMED_FIELD(const bool, continuation, "done")
               ? NULL
               : &task_with_id(vm->scheduler, NAMED_FIELD(const uint32_t, chunk, "size"))->thread;
}

/* Returns whether it has ended. */
static bool run_mounted(struct task *task, struct method *entry, struct object *continuation)
{
    jmp_buf exit;
    task->continuation->exit = &exit;
    if (_setjmp(exit) != 0)
        return false;
    if (task->thread.frame == NULL) {
        call_method(&task->thread, entry, ARGUMENTS(value_object(continuation), value_int(false)));
        return true;
    }
    if (task->monitor != NULL)
        monitor_resume(task);
    call_resume(&task->thread);
    return true;
}

void continuation_run(struct thread *thread, struct handle continuation, bool is_virtual_thread)
{
    struct vm *vm = thread->vm;
    struct thread *started = continuation_thread(vm, handle_get(continuation));
    struct task *task = started != NULL ? started->task : create(vm, is_virtual_thread);
    if (task == NULL) {
        throw_out_of_memory(thread, "unable to create a stack for a virtual thread");
        return;
    }
    struct method *entry = started != NULL ? NULL : class_find_method(frames_top(thread).method->class, "enter", NULL);
    mark_chunk(handle_get(continuation), true);
    mount(task, thread->task);
    bool has_ended = run_mounted(task, entry, handle_get(continuation));
    unmount(task);
    if (has_ended) {
        thread->exception = task->thread.exception;
        retire(vm->scheduler, task);
    } else {
        mark_chunk(handle_get(continuation), false);
    }
}

static struct object *running_continuation(const struct thread *thread)
{
    return named_get(object_at(thread->vm->base, thread->object), "cont");
}

bool continuation_prepare_to_leave(struct task *task)
{
    struct thread *thread = &task->thread;
    if (named_get(running_continuation(thread), "tail") != NULL)
        return true;
    struct object *chunk = object_new(thread, class_load_boot(thread, "jdk/internal/vm/StackChunk"));
    if (chunk == NULL)
        return false;
    NAMED_FIELD(uint32_t, chunk, "size") = task->id;
    named_set(thread, running_continuation(thread), "tail", chunk);
    return true;
}

void continuation_leave(struct task *task, enum activity activity, struct task_queue *queue)
{
    task_requeue(task, activity, queue);
    _longjmp(*task->continuation->exit, 1);
}

/* Code keeps what it has locked in a slot, to unlock it. */
static bool frame_holds_monitor(const struct thread *thread, struct position at, const struct frame *callee)
{
    const uint64_t *map = frame_map(thread->vm, at.frame, at.pc, callee);
    for (unsigned slot = 0; slot < frame_method(thread->vm, at.frame)->code->frame_slots; slot++)
        if (bits_test(map, slot) && at.frame->slots[slot] >= FIRST_HEAP_REF &&
            monitor_is_held(thread, object_at(thread->vm->base, at.frame->slots[slot])))
            return true;
    return false;
}

enum pin continuation_pin_reason(const struct thread *thread)
{
    const struct continuation *continuation = thread->task->continuation;
    if (continuation == NULL || continuation->pins > 0)
        return continuation == NULL ? NOT_PINNED : PINNED_BY_REQUEST;
    bool monitors_pin = thread->vm->dialect.monitors_pin || !continuation->is_virtual_thread;
    const struct frame *callee = NULL;
    for (struct position at = {thread->frame, thread->pc}; at.frame->caller != NULL;
         callee = at.frame, at = position_of_caller(at)) {
        if (frame_is_entry(at.frame))
            return PINNED_BY_NATIVE;
        if (monitors_pin && frame_holds_monitor(thread, at, callee))
            return PINNED_BY_MONITOR;
    }
    return NOT_PINNED;
}

enum pin continuation_yield(struct thread *thread)
{
    enum pin reason = continuation_pin_reason(thread);
    if (reason != NOT_PINNED || !continuation_prepare_to_leave(thread->task))
        return reason;
    thread->frame->slots[thread->pc->a] = NOT_PINNED;
    continuation_leave(thread->task, TASK_YIELDED, NULL);
}

void continuation_pin(struct thread *thread)
{
    if (thread->task->continuation != NULL)
        thread->task->continuation->pins++;
}

bool continuation_unpin(struct thread *thread)
{
    struct continuation *continuation = thread->task->continuation;
    if (continuation == NULL || continuation->pins == 0)
        return continuation == NULL;
    continuation->pins--;
    return true;
}
