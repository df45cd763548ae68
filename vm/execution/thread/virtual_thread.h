/* How a virtual thread gives up its carrier at a monitor, and what that needs of its continuation. */
#ifndef VM_EXECUTION_THREAD_VIRTUAL_THREAD_H
#define VM_EXECUTION_THREAD_VIRTUAL_THREAD_H

#include <setjmp.h>

#include "vm/execution/thread/continuation.h"
#include "vm/execution/thread/scheduler.h"

struct continuation {
    jmp_buf *exit; /* in continuation_run, while it is mounted */
    uint32_t pins;
    bool is_virtual_thread;
};

/* Returns false with an exception pending. May collect. */
bool continuation_prepare_to_leave(struct task *task);
/* Drops the C frames since the task was mounted, and lets the one that it runs for go on. */
_Noreturn void continuation_leave(struct task *task, enum activity activity, struct task_queue *queue);

/* Returns false, and the task must then block its carrier, unless it is a virtual thread that can unmount. May collect.
 */
bool virtual_thread_prepare_to_unmount(struct task *task);
/* `activity` is TASK_ENTERING or TASK_WAITING. The library keeps the time, and schedules the thread again. */
_Noreturn void virtual_thread_unmount(struct task *task, enum activity activity, struct task_queue *queue,
                                      int64_t timeout_ns);

/* For an unmounted one. Neither collects. */
void virtual_thread_notify(const struct task *task);
void virtual_thread_unblock(struct task *task);

/* The library keeps the timeouts of unmounted threads, so such a task never has a timer. */
bool virtual_thread_is_parked_without_timeout(const struct task *task);

#endif
