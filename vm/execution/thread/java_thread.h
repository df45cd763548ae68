/* What java.lang.Thread's methods do. A function that blocks lets other threads run, and so may collect. */
#ifndef VM_EXECUTION_THREAD_JAVA_THREAD_H
#define VM_EXECUTION_THREAD_JAVA_THREAD_H

#include "vm/ground/handle.h"

#define NO_TIMEOUT INT64_MAX

/* The bits of Thread.threadStatus, which are JVM TI's. */
enum thread_status {
    STATUS_ALIVE = 0x1,
    STATUS_TERMINATED = 0x2,
    STATUS_RUNNABLE = 0x4,
    STATUS_WITHOUT_TIMEOUT = 0x10,
    STATUS_WITH_TIMEOUT = 0x20,
    STATUS_SLEEPING = 0x40,
    STATUS_WAITING = 0x80,
    STATUS_IN_OBJECT_WAIT = 0x100,
    STATUS_PARKED = 0x200,
    STATUS_BLOCKED = 0x400,
};

/* NULL unless the Thread object is alive. */
struct thread *thread_of(const struct vm *vm, const struct object *java_thread);

/* The machine's list of threads has continuations too. A mounted one has its carrier's Thread object, and an unmounted
 * one its virtual thread's. */
bool thread_is_platform(const struct thread *thread);

/* What Thread.currentThread gives: a virtual thread that is mounted, or else the platform thread. Neither collects. */
struct object *thread_current(const struct thread *thread);
void thread_set_current(struct thread *thread, struct object *java_thread);

/* The Thread whose stack this is: a carrier's own, whatever it carries. */
struct object *thread_own_object(const struct thread *thread);

/* Its threadStatus; that of a mounted virtual thread is its carrier's. */
int32_t thread_status(const struct thread *thread);

/* Marks the Thread object of a thread of the machine's own, so that the threads which it starts are daemons too. */
void thread_show_as_daemon(const struct thread *thread);

/* An error that can strike anywhere may skip the code that unbinds a scoped value. After this the library looks for the
 * bindings on the stack. Does not collect. */
void thread_forget_scoped_values(struct thread *thread);

/* Throws OutOfMemoryError if the thread's stack cannot be had. */
void thread_start(struct thread *thread, struct object *java_thread);

/* Throws InterruptedException. */
void thread_sleep(struct thread *thread, int64_t duration_ns);
void thread_park(struct thread *thread, int64_t timeout_ns);
void thread_unpark(struct thread *target);

/* The library has already set the target's `interrupted` field. */
void thread_interrupt(struct thread *target);

/* If the thread has been interrupted or stopped, throws what that calls for and returns true. */
bool thread_throw_if_interrupted(struct thread *thread, const char *message);

void thread_suspend(struct thread *thread, struct thread *target);
void thread_resume(struct thread *target);

/* Has a thread throw when its time slice or its wait next ends. One that has not started never runs. */
void thread_stop(struct thread *thread, struct object *java_thread, struct object *throwable);

#endif
