/* What the files of vm/execution/thread share. Exactly one task runs. Each other one is in a queue of runnable ones or
 * blocked, and a blocked task is in at most one queue and may have a timer. */
#ifndef VM_EXECUTION_THREAD_SCHEDULER_H
#define VM_EXECUTION_THREAD_SCHEDULER_H

#include <poll.h>

#include "vm/execution/thread/clock.h"
#include "vm/execution/thread/fiber.h"
#include "vm/execution/thread/java_thread.h"
#include "vm/execution/thread/threads.h"
#include "vm/execution/thread/timers.h"
#include "vm/execution/thread/usage.h"
#include "vm/ground/vm.h"

enum activity {
    TASK_RUNNABLE,
    TASK_ENTERING, /* a monitor */
    TASK_WAITING,  /* in Object.wait */
    TASK_SLEEPING,
    TASK_PARKED,
    TASK_AWAITING, /* a condition of the machine's own */
    TASK_READING,  /* or writing */
    TASK_SUSPENDED,
};

/* First in, first out. */
struct task_queue {
    struct task *first;
};

struct task {
    struct fiber fiber;
    struct thread thread;
    struct thread *previous_live;
    void (*body)(struct thread *thread);

    enum activity activity;
    struct task_queue *queue;
    struct task *prev, *next; /* in the queue */
    struct timer timer;

    /* What it is blocked on. */
    struct monitor *monitor;
    struct handle monitor_object;
    const void *condition;
    const char *condition_description;
    const struct pollfd *files;
    nfds_t file_count;
    bool is_poll_interrupted;

    struct thread_usage usage;
    struct thread_waits waits;
    struct handle stop_request; /* what Thread.stop wants thrown */
    bool has_permit, is_daemon, is_suspended, has_ended;
    bool was_overtaken; /* at its monitor, which it is therefore handed next */

    /* For the search for cycles of locks. */
    const struct task *walked_from;
    bool is_reported;
};

struct thread_fields {
    uint32_t id, interrupted, name;
    uint32_t stillborn, holder, current;           /* 0 if this JDK has none */
    uint32_t status, priority, daemon, stack_size; /* in the holder, if there is one */
};

struct scheduler {
    struct vm *vm;
    struct fiber host;
    struct task *running;
    struct task *ended; /* freed by the next task, since it cannot free the stack that it stands on */
    struct task_queue ready, awaiting, reading;
    struct task_queue guests; /* runnable, and sharing what is left of the round */
    int64_t round_left_ns;
    struct thread *last_live;
    UT_array tasks;      /* of struct task *, by id less one */
    UT_array free_ids;   /* of uint32_t */
    uint32_t user_count; /* live threads that are no daemons */

    struct thread_census census;
    struct thread_usage charged; /* to some task or other, so far */
    bool is_metered;

    struct clock clock;
    struct timers timers;
    int64_t poll_due_in_ns; /* of work, so that the schedule repeats even when the clock follows real time */
    bool has_given_up_holding, has_warned_of_waiting;
    int64_t next_cycle_search_real_ns;

    UT_array monitors; /* of struct monitor *, by index */
    struct monitor *free_monitors;
    struct thread_fields fields; /* offsets in java.lang.Thread */
};

static inline uint32_t task_id(const struct task *task)
{
    return task->thread.lock_bits >> STATE_LOCK_SHIFT;
}

/* Returns NULL when its stacks cannot be had. The task is live, but not yet ready. */
struct task *task_create(struct vm *vm, uint64_t stack_bytes, void (*body)(struct thread *thread));
struct task *task_with_id(const struct scheduler *scheduler, uint32_t id);
void task_free_ended(struct scheduler *scheduler);

/* Blocks the running task, in a queue or in none, until task_wake or the timeout. */
void task_block(struct task *task, enum activity activity, struct task_queue *queue, int64_t timeout_ns);

/* Moves a blocked task to the end of another queue, and cancels its timer. */
void task_requeue(struct task *task, enum activity activity, struct task_queue *queue);
void task_wake(struct task *task);

/* For a wake that the running task causes, and may now spin on: the woken one runs soon, as a guest of this round. */
void task_wake_promptly(struct task *task);

/* The caller frees it. */
char *task_name(const struct task *task);

int32_t task_priority(const struct task *task);
/* How far its priority is above the normal one, and 0 if it is not. */
int task_urgency(const struct task *task);

/* Keeps Thread.getState in step with the task's activity. */
void task_publish_state(const struct task *task);

/* Takes the next runnable task off its queue, and waits until there is one. Ends the run if none can ever come. */
struct task *scheduler_choose(struct scheduler *scheduler);

/* Gives the task that has just been switched to a new time slice. */
void scheduler_begin_turn(struct task *task);

/* Adds what the running task has used of its slice to vm->bytecodes and to the clock. */
void scheduler_count_bytecodes(struct task *task);

/* The program is about to learn the real time. Brings the clock up to it, and ends the turn if a timer is due. */
void scheduler_show_real_time(struct scheduler *scheduler);

/* Wakes the tasks whose files are ready, after waiting for one for at most the timeout. */
void files_poll(struct scheduler *scheduler, int64_t timeout_ns);

/* Charges what has been used since the last call to the running task. */
void usage_charge_running(struct scheduler *scheduler);

/* The task has just begun its activity. */
void usage_count_wait(struct task *task);

/* No task can run or be woken. Ends the run, unless the program may be waiting for a signal. */
void deadlock_report(struct scheduler *scheduler);
void deadlock_warn_of_cycles(struct scheduler *scheduler);

/* NULL if the owner has ended, or there is none. */
struct task *monitor_owner(const struct scheduler *scheduler, const struct monitor *monitor);
void monitors_destroy(struct scheduler *scheduler);

#endif
