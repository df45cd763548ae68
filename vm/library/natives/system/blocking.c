#include "vm/library/natives/system/blocking.h"

#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include "vm/library/natives/system/support.h"

enum { LONGEST_OUTPUT_HOLD_MS = 2000 };

/* Only these make a writer wait. Some other devices, like /dev/random, take any write but never report room. */
static bool has_flow_control(int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 &&
           (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode) || (S_ISCHR(status.st_mode) && isatty(descriptor)));
}

/* Not if the call would return or fail at once. */
static bool can_block(int descriptor, short events)
{
    int flags = fcntl(descriptor, F_GETFL);
    if (flags & O_NONBLOCK)
        return false;
    if (events == POLLIN)
        return (flags & O_ACCMODE) != O_WRONLY;
    return (flags & O_ACCMODE) != O_RDONLY && has_flow_control(descriptor);
}

static bool is_ready(int descriptor, short events)
{
    struct pollfd request = {.fd = descriptor, .events = events};
    return TEMP_FAILURE_RETRY(poll(&request, 1, 0)) != 0;
}

bool blocking_would_wait(struct vm *vm, int descriptor, short events)
{
    if (descriptor < 0 || is_ready(descriptor, events) || !can_block(descriptor, events))
        return false;
    return (descriptor != STDOUT_FILENO && descriptor != STDERR_FILENO) ||
           !threads_hold_for_file(vm, (struct pollfd){.fd = descriptor, .events = events}, LONGEST_OUTPUT_HOLD_MS);
}

size_t blocking_write_limit(int descriptor, size_t length)
{
    return length > PIPE_BUF && can_block(descriptor, POLLOUT) ? PIPE_BUF : length;
}

/* Unlike read, tee takes nothing out of the pipe. For an empty one it gives 0 only when there is no writer. */
static bool lacks_writer(int descriptor)
{
    int scratch[2];
    if (is_ready(descriptor, POLLIN) || pipe2(scratch, O_CLOEXEC) < 0)
        return false;
    bool lacks = tee(descriptor, scratch[1], 1, SPLICE_F_NONBLOCK) == 0;
    close(scratch[0]);
    close(scratch[1]);
    return lacks;
}

int blocking_open(struct thread *thread, int folder, const char *path, int flags, mode_t mode)
{
    struct stat status;
    if (fstatat(folder, path, &status, 0) < 0 || !S_ISFIFO(status.st_mode))
        return (int)TEMP_FAILURE_RETRY(openat(folder, path, flags, mode));
    /* Nothing can be polled for the arrival of the other end. */
    int descriptor;
    while ((descriptor = openat(folder, path, flags | O_NONBLOCK, mode)) < 0 && errno == ENXIO)
        thread_nap(thread);
    if (descriptor < 0)
        return -1;
    while ((flags & O_ACCMODE) == O_RDONLY && lacks_writer(descriptor))
        thread_nap(thread);
    fcntl(descriptor, F_SETFL, flags);
    return descriptor;
}

int blocking_sync(struct thread *thread, int descriptor, bool with_metadata)
{
    thread_charge(thread, WORK_SYNC_NS);
    uint64_t start_ns = vm_now_ns();
    int result = with_metadata ? fsync(descriptor) : fdatasync(descriptor);
    threads_note_hold(thread->vm, start_ns);
    return result;
}

bool blocking_await_interruptibly(struct thread *thread, int descriptor, short events)
{
    return !blocking_would_wait(thread->vm, descriptor, events) ||
           thread_poll(thread, &(struct pollfd){.fd = descriptor, .events = events}, 1, -1) >= 0;
}

ssize_t blocking_read(struct thread *thread, int descriptor, const struct iovec *buffers, int count)
{
    return blocking_await_interruptibly(thread, descriptor, POLLIN) ? readv(descriptor, buffers, count) : -1;
}

ssize_t blocking_send_message(struct thread *thread, int socket, const struct msghdr *message, int flags)
{
    ssize_t sent;
    while ((sent = sendmsg(socket, message, flags | MSG_DONTWAIT | MSG_NOSIGNAL)) < 0 && errno == EAGAIN)
        if ((fcntl(socket, F_GETFL) & O_NONBLOCK) ||
            thread_poll(thread, &(struct pollfd){.fd = socket, .events = POLLOUT}, 1, -1) < 0)
            break;
    thread_charge(thread, work_of_transfer(sent));
    return sent;
}

ssize_t blocking_send(struct thread *thread, int socket, const struct iovec *buffers, size_t count)
{
    ssize_t total = 0;
    for (size_t done = 0; count > 0;) { /* of the first buffer */
        struct iovec rest = {(char *)buffers->iov_base + done, buffers->iov_len - done};
        struct msghdr message = {.msg_iov = done > 0 ? &rest : (struct iovec *)buffers,
                                 .msg_iovlen = done > 0 ? 1 : count};
        ssize_t sent = blocking_send_message(thread, socket, &message, 0);
        if (sent < 0)
            return total > 0 ? total : sent;
        total += sent;
        for (done += (size_t)sent; count > 0 && done >= buffers->iov_len; buffers++, count--)
            done -= buffers->iov_len;
    }
    return total;
}
