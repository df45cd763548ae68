/* All Java threads share one thread of the system, so a call that blocks stops them all. Natives wait here first, and
 * then make a call that cannot block. A descriptor that is ready causes no switch of threads, which keeps runs
 * repeatable. The waits may collect. */
#ifndef VM_LIBRARY_NATIVES_SYSTEM_BLOCKING_H
#define VM_LIBRARY_NATIVES_SYSTEM_BLOCKING_H

#include <poll.h>
#include <sys/socket.h>
#include <sys/types.h>

#include "vm/ground/thread.h"

/* Whether a read (POLLIN) or write (POLLOUT) would have to wait. For standard output and error this may do the waiting
 * itself: see threads_hold_for_file. */
bool blocking_would_wait(struct vm *vm, int descriptor, short events);

/* How much of `length` a writable descriptor takes without waiting. */
size_t blocking_write_limit(int descriptor, size_t length);

/* openat. For a named pipe it waits for the other end. */
int blocking_open(struct thread *thread, int folder, const char *path, int flags, mode_t mode);

/* fsync or fdatasync, which holds up all threads. */
int blocking_sync(struct thread *thread, int descriptor, bool with_metadata);

/* These fail with errno set, which is EINTR after thread_interrupt_poll. None waits on a non-blocking descriptor. */

/* Waits for the events, unless they are there already. */
bool blocking_await_interruptibly(struct thread *thread, int descriptor, short events);

/* As readv. */
ssize_t blocking_read(struct thread *thread, int descriptor, const struct iovec *buffers, int count);

/* One sendmsg, once there is room for it. */
ssize_t blocking_send_message(struct thread *thread, int socket, const struct msghdr *message, int flags);

/* As writev on a socket: sends everything, unless it cannot wait or an error comes first. */
ssize_t blocking_send(struct thread *thread, int socket, const struct iovec *buffers, size_t count);

#endif
