/* Snapshots of a thread's stack. A backtrace leaves out hidden frames and keeps the innermost 1024 of the rest. It
 * lives in Java arrays of HotSpot's sizes, 680 bytes for each 32 frames, since those are part of its byte counts. */
#ifndef VM_EXECUTION_RUNTIME_BACKTRACE_H
#define VM_EXECUTION_RUNTIME_BACKTRACE_H

#include "vm/ground/handle.h"

/* The stack of `target`, which may be `thread` itself, as a StackTraceElement[]. Runs no Java once that class is
 * initialized, and reads the stack before anything else. May collect; returns NULL with an exception pending. */
struct object *backtrace_of_thread(struct thread *thread, const struct thread *target);

/* One "\tat a.B.m(B.java:7)\n" line a frame. Does not collect. The caller frees it. */
char *backtrace_text(const struct thread *target);

/* Likewise for the stack that a Throwable recorded. */
char *backtrace_recorded_text(const struct thread *thread, const struct object *throwable);

/* Records the current stack in a Throwable, without the frames that are constructing it. May collect. When the heap
 * has no room the Throwable is left without a trace; nothing is thrown. */
void backtrace_fill(struct thread *thread, struct handle throwable);

/* Gives a Throwable the room for a full backtrace, which backtrace_refill then uses without allocating. */
bool backtrace_reserve(struct thread *thread, struct handle throwable);
void backtrace_refill(struct thread *thread, struct object *throwable);

struct backtrace_frame {
    struct method *method;
    uint32_t bci;
};

/* The instruction that made the Throwable. False if it has no trace, or was made in a hidden frame. */
bool backtrace_origin(struct thread *thread, const struct object *throwable, struct backtrace_frame *origin);

/* These fill existing StackTraceElements. They may collect, and return false with an exception pending. */
bool backtrace_describe(struct thread *thread, struct handle backtrace, uint32_t depth, struct handle elements);
bool backtrace_describe_frame(struct thread *thread, struct backtrace_frame frame, struct handle element);

#endif
