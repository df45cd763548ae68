/* Java threads run one at a time, each on its own C stack, and switch by instruction count. */
#ifndef VM_EXECUTION_THREAD_THREADS_H
#define VM_EXECUTION_THREAD_THREADS_H

#include <poll.h>

#include "vm/ground/thread.h"

/* Runs `main` on a new thread, and the threads that it starts, until scheduler_halt. Leaves them for
 * scheduler_destroy. Returns false if the first thread cannot be had. */
bool scheduler_run(struct vm *vm, void (*main)(struct thread *thread), struct escapade_error *error);
_Noreturn void scheduler_halt(struct thread *thread);
void scheduler_destroy(struct vm *vm);

struct thread *threads_running(const struct vm *vm);

/* Leaves the running thread only a little of its time slice. */
void thread_shorten_turn(struct thread *thread);

/* Ends the running thread's time slice if a timer must go off by real time. */
void thread_heed_real_time(struct thread *thread);

/* Records that a native has held up all threads, while it waited for the outside, since this time of vm_now_ns. */
void threads_note_hold(struct vm *vm, uint64_t since_ns);

/* Holds up all threads until the descriptor is ready, so that its speed does not decide their order. Returns false
 * after `longest_ms`, or once a run has shown that it may be waiting for them instead. The caller must then let them
 * run. */
bool threads_hold_for_file(struct vm *vm, struct pollfd request, int longest_ms);

/* For a program that deals with other processes, whose answers its timeouts must not outrun. */
void threads_follow_real_time(struct vm *vm);

/* Ends the target's thread_poll, if it is in one. */
void thread_interrupt_poll(struct thread *target);

/* The time for the running native's caller: the machine's clock for the library's timeouts, and otherwise real time. */
int64_t thread_read_monotonic_ns(struct thread *thread);
int64_t thread_read_wall_ns(struct thread *thread);

/* Starts a thread that has no Thread object yet. It does not keep the run going. Returns false if its stack cannot be
 * had. */
bool thread_start_bare(struct vm *vm, void (*body)(struct thread *thread));

/* The functions below let other threads run, and so may collect. */

/* Adds the slice's bytecodes to vm->bytecodes and begins a new one. Ends the run if vm->interrupted. */
void thread_yield(struct thread *thread);

/* Throws what Thread.stop has asked this thread to throw, if anything. Call it after thread_yield. Does not collect. */
bool thread_throw_if_stopped(struct thread *thread);

/* Waits until poll() reports one of the events, or an error, on the descriptor. */
void thread_await_file(struct thread *thread, int descriptor, short events);

/* As poll(), with no limit for a negative timeout. Fails with EINTR only after thread_interrupt_poll. */
int thread_poll(struct thread *thread, struct pollfd *requests, nfds_t count, int64_t timeout_ms);

/* Waits a moment, between tries of something that cannot be polled for. The thread counts as runnable. */
void thread_nap(struct thread *thread);

/* Comes before any thread is attached. Fails with an exception pending. */
bool threads_find_fields(struct thread *thread);

/* Makes a Thread object, not yet constructed, the current thread: alive, runnable and of normal priority. */
void thread_attach(struct thread *thread, struct object *java_thread);
/* Call it once that object is constructed. */
void thread_publish_state(const struct thread *thread);

/* Ends the main thread as any other ends: dispatches a pending exception, calls Thread.exit and wakes joiners. Then
 * waits for the last thread that is no daemon. The caller can still run Java afterwards, as DestroyJavaVM does. */
void thread_finish_main(struct thread *thread);

/* Waits for and wakes at a condition of the machine's own, named by any address. Wakes may be spurious. */
void thread_await(struct thread *thread, const void *condition, const char *description);
void threads_wake(struct vm *vm, const void *condition);

#endif
