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
    TASK_CARRYING, /* a continuation, which runs in its place */
    TASK_YIELDED,  /* a continuation that is not mounted, and waits for no monitor */
};

/* C code keeps its place on the carrier's stack, so a virtual thread cannot unmount for it. */
enum monitor_request { ENTER_FOR_C, ENTER_FOR_INSTRUCTION, ENTER_AFTER_WAIT };

/* First in, first out. */
struct task_queue {
    struct task *first;
};

struct task {
    struct thread thread;
    uint32_t id;
    struct fiber *fiber;               /* a continuation borrows its carrier's, and has none while it is unmounted */
    struct continuation *continuation; /* NULL for a platform thread */
    struct task *parent, *mounted;     /* a mounted continuation and the task that it runs for name each other */
    struct thread *previous_live;
    void (*body)(struct thread *thread);

    enum activity activity;
    struct task_queue *queue;
    struct task *prev, *next; /* in the queue */
    struct timer timer;

    /* What it is blocked on. */
    struct monitor *monitor;
    struct handle monitor_object;
    uint64_t monitor_depth; /* that it is to hold the monitor with */
    enum monitor_request monitor_request;
    bool was_notified;
    const void *condition;
    const char *condition_description;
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
    struct task_queue guests;    /* runnable, and sharing what is left of the round */
    struct task_queue unblocked; /* virtual threads that the library is to schedule again */
    struct task *spare_continuations;
    uint32_t spare_count;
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
    struct watched_files *files; /* NULL until a thread waits for one */
    int64_t poll_due_in_ns;      /* of work, so that the schedule repeats even when the clock follows real time */
    bool has_given_up_holding, has_warned_of_waiting;
    int64_t next_cycle_search_real_ns;

    UT_array monitors; /* of struct monitor *, by index */
    struct monitor *free_monitors;
    struct thread_fields fields; /* offsets in java.lang.Thread */
};

/* The platform thread's task, for one that is not an unmounted continuation. */
static inline struct task *task_carrier(struct task *task)
{
    while (task->parent != NULL)
        task = task->parent;
    return task;
}

/* The task that runs, or blocks, in this one's place. */
static inline struct task *task_innermost(struct task *task)
{
    while (task->mounted != NULL)
        task = task->mounted;
    return task;
}

static inline bool task_is_unmounted(const struct task *task)
{
    return task->fiber == NULL;
}

static inline struct task *task_of_timer(struct timer *timer)
{
    return (struct task *)((char *)timer - offsetof(struct task, timer));
}

/* Returns NULL when its stacks cannot be had. The task is live, but not yet ready. */
struct task *task_create(struct vm *vm, uint64_t stack_bytes, void (*body)(struct thread *thread));
/* Gives a task its id and its place among the live threads, or takes them away. */
void task_add_live(struct scheduler *scheduler, struct task *task);
void task_remove_live(struct scheduler *scheduler, struct task *task);
struct task *task_with_id(const struct scheduler *scheduler, uint32_t id);
/* Gives back its region, and what observers keep for it. */
void task_forget_frames(struct task *task);
void task_free_ended(struct scheduler *scheduler);

/* Blocks the running task, in a queue or in none, until task_wake or the timeout. */
void task_block(struct task *task, enum activity activity, struct task_queue *queue, int64_t timeout_ns);

/* Moves a blocked task to the end of another queue, and cancels its timer. */
void task_requeue(struct task *task, enum activity activity, struct task_queue *queue);
void task_wake(struct task *task);

/* For a wake that the running task causes, and may now spin on: the woken one runs soon, as a guest of this round. */
void task_wake_promptly(struct task *task);

/* A virtual thread without a name gets its id, as "#21". The caller frees it. */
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
void files_destroy(struct scheduler *scheduler);

/* Charges what has been used since the last call to the running task. */
void usage_charge_running(struct scheduler *scheduler);

/* The task has just begun its activity. */
void usage_count_wait(struct task *task);

/* False if no timer is set but those after which idle carriers retire. */
bool deadlock_may_end_by_timer(const struct scheduler *scheduler);

/* A report lists only the first virtual threads, and then says how many others it has counted. */
enum { MOST_VIRTUAL_THREADS_SHOWN = 16 };
void report_unshown_threads(UT_string *report, unsigned virtual_count);

/* No task can run or be woken. Ends the run, unless the program may be waiting for a signal. */
void deadlock_report(struct scheduler *scheduler);
void deadlock_warn_of_cycles(struct scheduler *scheduler);

void continuations_destroy(struct scheduler *scheduler);

/* NULL if the owner has ended, or there is none. */
struct task *monitor_owner(const struct scheduler *scheduler, const struct monitor *monitor);
/* Goes on with the request for a monitor that the task was unmounted in. */
void monitor_resume(struct task *task);
void monitors_destroy(struct scheduler *scheduler);

#endif
