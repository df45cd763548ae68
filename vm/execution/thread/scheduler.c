/* Round-robin scheduling. The first ready task begins a round, which lasts one time slice. Tasks that are woken during
 * a round are its guests: they and their waker share the rest of it in short turns, and then go to the back. So a
 * woken task need not wait for a spinning one, and tasks that wake each other cannot starve the rest.
 *
 * Real time enters the order only through files, badly overdue timers, and a program that reads it. */
#include "vm/execution/thread/scheduler.h"

#include <utlist.h>

#include "vm/memory/heap/awaited.h"
#include "vm/memory/region/region.h"

enum {
    SLICE_BYTECODES = 100000,
    SHORT_TURN_BYTECODES = 2000,
    SLICES_PER_PRIORITY = 3, /* which lets the threads that finalize and clean outrun one that feeds them */
    TURN_NS = 500,           /* what a switch adds to the clock */
    OVERDUE_FACTOR = 4,
};

#define OVERDUE_GRACE_NS (2 * NS_PER_SECOND)

/* A signal that comes just before an idle wait is noticed after at most this. */
#define LONGEST_IDLE_NS (100 * NS_PER_MS)

#define CYCLE_SEARCH_EVERY_NS NS_PER_SECOND

static void enqueue(struct task *task, struct task_queue *queue)
{
    task->queue = queue;
    if (queue == NULL)
        return;
    if (task->was_overtaken && task->activity == TASK_ENTERING)
        DL_PREPEND(queue->first, task);
    else
        DL_APPEND(queue->first, task);
}

static void dequeue(struct task *task)
{
    if (task->queue != NULL)
        DL_DELETE(task->queue->first, task);
    task->queue = NULL;
}

void task_requeue(struct task *task, enum activity activity, struct task_queue *queue)
{
    if (timer_is_set(&task->timer))
        timers_remove(&task->thread.vm->scheduler->timers, &task->timer);
    dequeue(task);
    task->activity = activity;
    usage_count_wait(task);
    enqueue(task, queue);
    task_publish_state(task);
}

void task_wake(struct task *task)
{
    task_requeue(task, TASK_RUNNABLE, &task->thread.vm->scheduler->ready);
}

void task_wake_promptly(struct task *task)
{
    struct scheduler *scheduler = task->thread.vm->scheduler;
    task_requeue(task, TASK_RUNNABLE, &scheduler->guests);
    thread_shorten_turn(&scheduler->running->thread);
}

static int64_t weight_of(const struct task *task)
{
    return 1 + SLICES_PER_PRIORITY * task_urgency(task);
}

static void limit_turn(struct thread *thread, int64_t budget)
{
    if (thread->budget > budget) {
        thread->slice -= thread->budget - budget;
        thread->budget = budget;
    }
}

void thread_shorten_turn(struct thread *thread)
{
    limit_turn(thread, SHORT_TURN_BYTECODES * weight_of(thread->task));
}

static void count_time(struct scheduler *scheduler, int64_t work_ns)
{
    scheduler->round_left_ns -= work_ns;
    scheduler->poll_due_in_ns -= work_ns;
    clock_count_work(&scheduler->clock, work_ns);
}

void scheduler_count_bytecodes(struct task *task)
{
    struct thread *thread = &task->thread;
    /* A forward jump is charged in advance of what it skips, so this can be negative. */
    int64_t used = thread->slice - thread->budget;
    thread->vm->bytecodes += (uint64_t)used;
    count_time(thread->vm->scheduler, (used > 0 ? used : 0) + thread->work_ns);
    thread->slice = thread->budget;
    thread->work_ns = 0;
}

void scheduler_begin_turn(struct task *task)
{
    struct scheduler *scheduler = task->thread.vm->scheduler;
    usage_charge_running(scheduler);
    scheduler->running = task;
    task_free_ended(scheduler);
    regions_begin_turn(&task->thread);
    if (scheduler->round_left_ns <= 0)
        scheduler->round_left_ns = SLICE_BYTECODES * weight_of(task);
    task->thread.slice = task->thread.budget = scheduler->round_left_ns;
    if (scheduler->guests.first != NULL)
        thread_shorten_turn(&task->thread);
}

static void set_timer(struct scheduler *scheduler, struct timer *timer, int64_t timeout_ns)
{
    if (timeout_ns > LONGEST_TIMEOUT_NS)
        timeout_ns = LONGEST_TIMEOUT_NS;
    timer->deadline_ns = clock_read(&scheduler->clock) + timeout_ns;
    timer->least_real_ns = timer->check_real_ns = (int64_t)vm_now_ns() + timeout_ns;
    timer->patience_ns = OVERDUE_GRACE_NS + OVERDUE_FACTOR * timeout_ns;
    timer->late_busy_ns = 0;
    timers_add(&scheduler->timers, timer);
}

static void wake_timed_out(struct scheduler *scheduler)
{
    struct timer *timer;
    while ((timer = timers_first(&scheduler->timers)) != NULL && timer->deadline_ns <= scheduler->clock.now_ns) {
        clock_read(&scheduler->clock);
        clock_await_real(timer->deadline_ns + scheduler->clock.lag_ns);
        clock_await_real(timer->least_real_ns);
        task_wake(task_of_timer(timer));
    }
}

/* Goes by busy time, so that the load of the host cannot change the schedule. */
static bool is_overdue(struct timer *timer, const struct clock *clock)
{
    int64_t real_ns = (int64_t)vm_now_ns();
    if (real_ns < timer->check_real_ns)
        return false;
    int64_t busy_ns = clock_busy_ns(clock);
    if (timer->late_busy_ns == 0)
        timer->late_busy_ns = busy_ns;
    timer->check_real_ns = real_ns + timer->patience_ns - (busy_ns - timer->late_busy_ns);
    return timer->check_real_ns <= real_ns;
}

/* Work that has no fixed cost, such as collecting, hardly moves the clock, and must not keep a sleeper for ever. */
static void catch_up_if_overdue(struct scheduler *scheduler)
{
    struct timer *timer = timers_first(&scheduler->timers);
    struct clock *clock = &scheduler->clock;
    if (timer != NULL && timer->deadline_ns > clock->now_ns && is_overdue(timer, clock)) {
        clock->lag_ns -= timer->deadline_ns - clock->now_ns;
        clock->now_ns = timer->deadline_ns;
    }
}

void scheduler_show_real_time(struct scheduler *scheduler)
{
    scheduler_count_bytecodes(scheduler->running);
    clock_follow_real_time(&scheduler->clock);
    const struct timer *timer = timers_first(&scheduler->timers);
    if (timer != NULL && timer->deadline_ns <= scheduler->clock.now_ns)
        limit_turn(&scheduler->running->thread, -1);
}

void thread_heed_real_time(struct thread *thread)
{
    struct scheduler *scheduler = thread->vm->scheduler;
    struct timer *timer = timers_first(&scheduler->timers);
    struct clock *clock = &scheduler->clock;
    if (timer != NULL &&
        (clock->follows_real_time ? timer->deadline_ns <= clock_read(clock) : is_overdue(timer, clock)))
        limit_turn(thread, -1);
}

void threads_note_hold(struct vm *vm, uint64_t since_ns)
{
    vm->scheduler->clock.held_ns += (int64_t)(vm_now_ns() - since_ns);
    if (vm->scheduler->clock.follows_real_time)
        scheduler_show_real_time(vm->scheduler);
}

static void search_for_cycles_if_due(struct scheduler *scheduler)
{
    int64_t real_ns = (int64_t)vm_now_ns();
    if (real_ns < scheduler->next_cycle_search_real_ns)
        return;
    scheduler->next_cycle_search_real_ns = real_ns + CYCLE_SEARCH_EVERY_NS;
    deadlock_warn_of_cycles(scheduler);
}

/* Waits for a file or the first timer, or for a while. */
static void idle(struct scheduler *scheduler)
{
    const struct timer *timer = timers_first(&scheduler->timers);
    if (scheduler->reading.first == NULL && !deadlock_may_end_by_timer(scheduler))
        deadlock_report(scheduler);
    search_for_cycles_if_due(scheduler);
    if (timer == NULL) {
        files_poll(scheduler, LONGEST_IDLE_NS);
        return;
    }
    struct clock *clock = &scheduler->clock;
    int64_t wait_ns = clock_real_wait_ns(clock, timer->deadline_ns);
    files_poll(scheduler, wait_ns < 0 ? 0 : wait_ns < LONGEST_IDLE_NS ? wait_ns : LONGEST_IDLE_NS);
    wait_ns = clock_real_wait_ns(clock, timer->deadline_ns);
    if (wait_ns <= 0)
        clock->now_ns = timer->deadline_ns;
    else if (scheduler->ready.first != NULL && timer->deadline_ns - wait_ns > clock->now_ns)
        clock->now_ns = timer->deadline_ns - wait_ns;
}

static void end_round(struct scheduler *scheduler)
{
    scheduler->round_left_ns = 0;
    for (struct task *guest; (guest = scheduler->guests.first) != NULL;) {
        dequeue(guest);
        enqueue(guest, &scheduler->ready);
    }
}

static struct task *first_runnable(struct scheduler *scheduler)
{
    if (scheduler->round_left_ns > 0 && scheduler->guests.first != NULL)
        return scheduler->guests.first;
    end_round(scheduler);
    return scheduler->ready.first;
}

static void end_turn(struct scheduler *scheduler)
{
    count_time(scheduler, TURN_NS);
    if (scheduler->clock.follows_real_time)
        clock_read(&scheduler->clock);
    if (scheduler->reading.first != NULL && scheduler->poll_due_in_ns <= 0)
        files_poll(scheduler, 0);
    catch_up_if_overdue(scheduler);
    wake_timed_out(scheduler);
}

static struct task *take_runnable(struct scheduler *scheduler)
{
    for (;;) {
        if (scheduler->vm->interrupted)
            scheduler->vm->events.interrupted(&scheduler->running->thread);
        struct task *task = first_runnable(scheduler);
        if (task == NULL) {
            idle(scheduler);
            if (scheduler->clock.follows_real_time)
                clock_follow_real_time(&scheduler->clock);
            wake_timed_out(scheduler);
        } else if (task->is_suspended) {
            task_requeue(task, TASK_SUSPENDED, NULL);
        } else {
            dequeue(task);
            return task;
        }
    }
}

struct task *scheduler_choose(struct scheduler *scheduler)
{
    end_turn(scheduler);
    return take_runnable(scheduler);
}

static void hand_over(struct task *task, struct task *next)
{
    if (next != task)
        fiber_switch(task->fiber, next->fiber);
    scheduler_begin_turn(task);
    awaited_collect_if_due(&task->thread);
}

void task_block(struct task *task, enum activity activity, struct task_queue *queue, int64_t timeout_ns)
{
    scheduler_count_bytecodes(task);
    task->activity = activity;
    usage_count_wait(task);
    enqueue(task, queue);
    if (timeout_ns != NO_TIMEOUT)
        set_timer(task->thread.vm->scheduler, &task->timer, timeout_ns);
    task_publish_state(task);
    hand_over(task, scheduler_choose(task->thread.vm->scheduler));
}

void thread_yield(struct thread *thread)
{
    struct scheduler *scheduler = thread->vm->scheduler;
    bool gives_way_to_guests = thread->budget < 0 && scheduler->guests.first != NULL;
    scheduler_count_bytecodes(thread->task);
    search_for_cycles_if_due(scheduler);
    end_turn(scheduler);
    enqueue(thread->task, gives_way_to_guests ? &scheduler->guests : &scheduler->ready);
    hand_over(thread->task, take_runnable(scheduler));
}

void thread_await(struct thread *thread, const void *condition, const char *description)
{
    thread->task->condition = condition;
    thread->task->condition_description = description;
    task_block(thread->task, TASK_AWAITING, &thread->vm->scheduler->awaiting, NO_TIMEOUT);
}

void threads_wake(struct vm *vm, const void *condition)
{
    for (struct task *task = vm->scheduler->awaiting.first, *next; task != NULL; task = next) {
        next = task->next;
        if (task->condition == condition)
            task_wake_promptly(task);
    }
}
