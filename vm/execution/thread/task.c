/* The life of a task, and of the scheduler around them all. */
#include <inttypes.h>
#include <sys/mman.h>

#include "analysis/support/error.h"
#include "vm/execution/thread/scheduler.h"
#include "vm/ground/frame.h"
#include "vm/memory/region/region.h"

/* A task's C stack follows its Java stack's size, between these, since reflection and class loading recurse on both. */
#define MIN_NATIVE_STACK_BYTES (2 * MIB)
#define MAX_NATIVE_STACK_BYTES (256 * MIB)
#define MAX_STACK_BYTES (4 * GIB)

enum {
    MAX_THREADS = 20000, /* Linux allows a process 65530 mappings, and a thread takes up to three */
    NATIVE_STACK_MARGIN_BYTES = 512 * 1024,
    ROOMY_THREADS = 64, /* further ones get small C stacks, so that many fit a limit on address space */
    STACK_BYTES_PER_HANDLE = 32,
};

struct task *task_with_id(const struct scheduler *scheduler, uint32_t id)
{
    struct task **entry = utarray_eltptr(&scheduler->tasks, id - 1);
    return entry == NULL ? NULL : *entry;
}

static void set_task_with_id(struct scheduler *scheduler, uint32_t id, struct task *task)
{
    ((struct task **)scheduler->tasks.d)[id - 1] = task;
}

void task_add_live(struct scheduler *scheduler, struct task *task)
{
    const uint32_t *free_id = utarray_back(&scheduler->free_ids);
    uint32_t id = free_id != NULL ? *free_id : utarray_len(&scheduler->tasks) + 1;
    if (free_id != NULL)
        utarray_pop_back(&scheduler->free_ids);
    else
        utarray_extend_back(&scheduler->tasks);
    set_task_with_id(scheduler, id, task);
    task->id = id;
    task->thread.next = NULL;
    task->thread.lock_bits = id << STATE_LOCK_SHIFT;

    task->previous_live = scheduler->last_live;
    *(scheduler->last_live != NULL ? &scheduler->last_live->next : &scheduler->vm->first_thread) = &task->thread;
    scheduler->last_live = &task->thread;
}

void task_remove_live(struct scheduler *scheduler, struct task *task)
{
    uint32_t id = task->id;
    set_task_with_id(scheduler, id, NULL);
    utarray_push_back(&scheduler->free_ids, &id);

    struct thread *previous = task->previous_live, *next = task->thread.next;
    *(previous != NULL ? &previous->next : &scheduler->vm->first_thread) = next;
    *(next != NULL ? &next->task->previous_live : &scheduler->last_live) = previous;
}

static size_t handle_bytes(const struct task *task)
{
    return task->fiber->stack_bytes / STACK_BYTES_PER_HANDLE * sizeof(jref);
}

static bool create_handles(struct task *task)
{
    jref *slots =
        mmap(NULL, handle_bytes(task), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (slots == MAP_FAILED)
        return false;
    task->thread.handle_base = task->thread.handle_top = slots;
    task->thread.handle_limit = slots + handle_bytes(task) / sizeof(jref);
    task->stop_request = handle_new(&task->thread, NULL);
    return true;
}

void task_forget_frames(struct task *task)
{
    region_detach(&task->thread);
    free(task->thread.watched);
    task->thread.watched = NULL;
}

static void release_stack(struct thread *thread)
{
    task_forget_frames(thread->task);
    frames_destroy(thread);
}

static void free_task(struct task *task)
{
    if (task->thread.handle_base != NULL)
        munmap(task->thread.handle_base, handle_bytes(task));
    if (task->fiber->stack != NULL)
        fiber_destroy(task->fiber);
    free(task->fiber);
    free(task);
}

void task_free_ended(struct scheduler *scheduler)
{
    if (scheduler->ended != NULL)
        free_task(scheduler->ended);
    scheduler->ended = NULL;
}

static void run_task(void *argument)
{
    struct task *task = argument;
    struct scheduler *scheduler = task->thread.vm->scheduler;
    scheduler_begin_turn(task);
    task->body(&task->thread);
    scheduler_count_bytecodes(task);
    struct task *next = scheduler_choose(scheduler);
    release_stack(&task->thread);
    task_remove_live(scheduler, task);
    scheduler->census.live--;
    scheduler->ended = task;
    fiber_leave(task->fiber, next->fiber);
}

static size_t native_stack_bytes(const struct scheduler *scheduler, uint64_t stack_bytes)
{
    if (stack_bytes > MAX_NATIVE_STACK_BYTES / 2)
        return MAX_NATIVE_STACK_BYTES;
    if (scheduler->census.live >= ROOMY_THREADS)
        return NATIVE_STACK_MARGIN_BYTES + bytes_round_up(stack_bytes, MIB) / 2;
    return MIN_NATIVE_STACK_BYTES + 2 * stack_bytes / MIB * MIB;
}

struct task *task_create(struct vm *vm, uint64_t stack_bytes, void (*body)(struct thread *thread))
{
    struct scheduler *scheduler = vm->scheduler;
    if (stack_bytes > MAX_STACK_BYTES || scheduler->census.live >= MAX_THREADS)
        return NULL;
    struct task *task = memory_zeroed(1, sizeof *task);
    task->thread.vm = vm;
    task->thread.task = task;
    task->body = body;
    task->fiber = memory_zeroed(1, sizeof *task->fiber);
    if (!fiber_create(task->fiber, native_stack_bytes(scheduler, stack_bytes), run_task, task) ||
        !create_handles(task) || !frames_create(&task->thread, stack_bytes)) {
        free_task(task);
        return NULL;
    }
    task->thread.native_stack_end = task->fiber->stack + NATIVE_STACK_MARGIN_BYTES;
    task_add_live(scheduler, task);
    scheduler->census.started++;
    if (++scheduler->census.live > scheduler->census.peak)
        scheduler->census.peak = scheduler->census.live;
    return task;
}

struct thread *threads_running(const struct vm *vm)
{
    return &vm->scheduler->running->thread;
}

bool scheduler_run(struct vm *vm, void (*main)(struct thread *thread), struct escapade_error *error)
{
    struct scheduler *scheduler = vm->scheduler = memory_zeroed(1, sizeof *scheduler);
    scheduler->vm = vm;
    scheduler->user_count = 1;
    utarray_init(&scheduler->tasks, &ut_ptr_icd);
    utarray_init(&scheduler->monitors, &ut_ptr_icd);
    utarray_init(&scheduler->free_ids, &(UT_icd){.sz = sizeof(uint32_t)});
    timers_create(&scheduler->timers);
    scheduler->clock.lag_ns = (int64_t)vm_now_ns();
    struct task *task = task_create(vm, vm->options.stack_bytes, main);
    if (task == NULL)
        return error_set(error, ESCAPADE_ERROR_OPTION, "no memory for a stack of %" PRIu64 " bytes (-Xss)",
                         vm->options.stack_bytes);
    fiber_switch(&scheduler->host, task->fiber);
    return true;
}

void scheduler_halt(struct thread *thread)
{
    struct scheduler *scheduler = thread->vm->scheduler;
    scheduler_count_bytecodes(scheduler->running);
    fiber_leave(scheduler->running->fiber, &scheduler->host);
}

void scheduler_destroy(struct vm *vm)
{
    struct scheduler *scheduler = vm->scheduler;
    if (scheduler == NULL)
        return;
    task_free_ended(scheduler);
    continuations_destroy(scheduler);
    for (struct thread *thread = scheduler->vm->first_thread, *next; thread != NULL; thread = next) {
        next = thread->next;
        release_stack(thread);
        free_task(thread->task);
    }
    monitors_destroy(scheduler);
    files_destroy(scheduler);
    timers_destroy(&scheduler->timers);
    utarray_done(&scheduler->tasks);
    utarray_done(&scheduler->free_ids);
    free(scheduler);
    vm->scheduler = NULL;
    vm->first_thread = NULL;
}
