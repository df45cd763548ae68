/* What work in C costs of a time slice and on the clock, where a bytecode costs a nanosecond.
 *
 * A cost follows from the program's values alone, never from where an object lies or how long the work took, so the
 * schedule is the same in every run and mode. The rates are those of a fast machine, since a clock that gains on real
 * time holds the program up at its next timer. */
#ifndef VM_EXECUTION_THREAD_WORK_H
#define VM_EXECUTION_THREAD_WORK_H

#include "vm/execution/thread/threads.h"

enum {
    WORK_DESCRIPTOR_CALL_NS = 200,
    WORK_PATH_CALL_NS = 1000,
    WORK_THREAD_START_NS = 10000,
    WORK_SYNC_NS = 20000,
    WORK_SPAWN_NS = 300000,
    WORK_PROCESS_LIST_NS = 300000,
    WORK_FOLDER_ENTRY_NS = 200,
    WORK_NATIVE_ARRAY_NS = 20,
    WORK_COLLECTION_NS = 1000000,
    WORK_BACKTRACE_FRAME_NS = 8,
    WORK_TRACE_ELEMENT_NS = 200,
    WORK_DEFLATER_RESET_NS = 2000,

    /* The bytecodes around shorter work than this stand for it, so the quick paths need not count it. */
    WORK_FREE_LENGTH = 128,

    WORK_CALLS_PER_CHECK = 32,

    /* A thread whose slice is used up yields at its next backward jump. Code without loops runs on for this many
     * bytecodes and then yields at any jump, so compiled code need not test the budget at each. */
    OVERDRAFT_BYTECODES = 20000,
};

/* Copying, filling, clearing, comparing or searching. */
static inline int64_t work_of_block(size_t size_bytes)
{
    return size_bytes <= WORK_FREE_LENGTH ? 0 : (int64_t)(size_bytes / 16);
}

/* A loop that takes an element at a time. */
static inline int64_t work_of_loop(size_t count)
{
    return count <= WORK_FREE_LENGTH ? 0 : (int64_t)(count / 2);
}

/* Moving bytes to or from the kernel. */
static inline int64_t work_of_transfer(int64_t size_bytes)
{
    return size_bytes < 0 ? 0 : size_bytes / 8;
}

static inline int64_t work_of_zlib(bool deflates, uint64_t read_bytes, uint64_t written_bytes)
{
    return (int64_t)(deflates ? 3 * read_bytes + 12 * written_bytes : 3 * read_bytes + written_bytes / 2);
}

/* Leaves the count of bytecodes as it is. It may end the thread's slice, but takes none of the overdraft. */
static inline void thread_charge(struct thread *thread, int64_t work_ns)
{
    int64_t left = thread->budget < 0 ? 0 : thread->budget + 1, taken = work_ns < left ? work_ns : left;
    thread->budget -= taken;
    thread->slice -= taken;
    thread->work_ns += work_ns;
}

/* A native may take far longer than it is charged, and a slice full of such calls would keep a timer waiting. */
static inline void thread_count_native_call(struct thread *thread)
{
    if (++thread->native_calls % WORK_CALLS_PER_CHECK == 0)
        thread_heed_real_time(thread);
}

/* For a native between the portions of a long job. May collect. */
static inline void thread_yield_if_due(struct thread *thread)
{
    thread_heed_real_time(thread);
    if (thread->budget < 0)
        thread_yield(thread);
}

#endif
