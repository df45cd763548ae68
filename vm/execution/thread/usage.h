/* What java.lang.management asks about threads. Nothing here runs Java or collects. */
#ifndef VM_EXECUTION_THREAD_USAGE_H
#define VM_EXECUTION_THREAD_USAGE_H

#include "vm/ground/thread.h"

struct thread_usage {
    int64_t cpu_ns, user_ns;
    int64_t allocated_bytes; /* on the heap, evictions included, as HotSpot's leave out what C2 has removed */
};

/* How often a thread has become BLOCKED, and WAITING or TIMED_WAITING. */
struct thread_waits {
    int64_t blocked, waited;
};

struct thread_census {
    int32_t live, daemons, peak;
    int64_t started;
};

/* Metering time slows every switch of threads, so it starts with the first question. What was used before then is
 * charged to the thread that asks. */
struct thread_usage thread_usage(const struct thread *thread);
struct thread_usage threads_usage(const struct vm *vm);

struct thread_waits thread_waits(const struct thread *thread);
struct thread_census threads_census(const struct vm *vm);
void threads_reset_peak(struct vm *vm);

#endif
