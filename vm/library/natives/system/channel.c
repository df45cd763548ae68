/* File channels and pipes. Their buffers lie outside the heap, so they stay in place during a wait. */
#include <fcntl.h>
#include <limits.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/uio.h>
#include <unistd.h>

#include "vm/execution/interpreter/call.h"
#include "vm/library/natives/system/blocking.h"
#include "vm/library/natives/system/closing.h"
#include "vm/library/natives/system/io_status.h"

enum lock_result { LOCK_REFUSED = -1, LOCK_TAKEN = 0, LOCK_TRY_AGAIN = 2 };
enum { LOCK_RETRY_MS = 10, MAX_TRANSFER_BYTES = 0x7ffff000 };

static int64_t read_buffers(struct thread *thread, int descriptor, const struct iovec *buffers, int count)
{
    return read_status_of(thread, blocking_read(thread, descriptor, buffers, count));
}

/* Writes everything, as a blocking write does, unless the descriptor is non-blocking or an error comes first. */
static int64_t write_buffers(struct thread *thread, int descriptor, const struct iovec *buffers, int count)
{
    int64_t total = blocking_send(thread, descriptor, buffers, (size_t)count);
    if (total >= 0 || errno != ENOTSOCK)
        return status_of(thread, total);
    total = 0;
    for (const struct iovec *buffer = buffers; buffer < buffers + count; buffer++) {
        thread_charge(thread, work_of_transfer((int64_t)buffer->iov_len));
        for (size_t done = 0; done < buffer->iov_len;) {
            size_t part = blocking_write_limit(descriptor, buffer->iov_len - done);
            bool ready = blocking_await_interruptibly(thread, descriptor, POLLOUT);
            ssize_t written = ready ? write(descriptor, (const char *)buffer->iov_base + done, part) : -1;
            if (written < 0)
                return total > 0 ? total : status_of(thread, written);
            done += (size_t)written;
            total += written;
        }
    }
    return total;
}

NATIVE(channel_read)
{
    struct iovec buffer = arg_buffer(args);
    return value_int((int32_t)read_buffers(thread, arg_descriptor(args, 0), &buffer, 1));
}

NATIVE(channel_scatter)
{
    return value_long(read_buffers(thread, arg_descriptor(args, 0), arg_address(args, 1), arg_int(args, 2)));
}

NATIVE(channel_write)
{
    struct iovec buffer = arg_buffer(args);
    return value_int((int32_t)write_buffers(thread, arg_descriptor(args, 0), &buffer, 1));
}

NATIVE(channel_gather)
{
    return value_long(write_buffers(thread, arg_descriptor(args, 0), arg_address(args, 1), arg_int(args, 2)));
}

NATIVE(channel_read_at)
{
    struct iovec buffer = arg_buffer(args);
    return value_int((int32_t)read_status_of(thread, preadv(arg_descriptor(args, 0), &buffer, 1, arg_long(args, 3))));
}

NATIVE(channel_write_at)
{
    struct iovec buffer = arg_buffer(args);
    thread_charge(thread, work_of_transfer((int64_t)buffer.iov_len));
    return value_int((int32_t)status_of(thread, pwritev(arg_descriptor(args, 0), &buffer, 1, arg_long(args, 3))));
}

NATIVE(channel_force)
{
    return value_int((int32_t)status_of(thread, blocking_sync(thread, arg_descriptor(args, 0), arg_bool(args, 1))));
}

/* A negative offset asks for the position. */
NATIVE(channel_seek)
{
    int descriptor = arg_descriptor(args, 0);
    int64_t offset = arg_long(args, 1);
    return value_long(
        status_of(thread, offset < 0 ? lseek(descriptor, 0, SEEK_CUR) : lseek(descriptor, offset, SEEK_SET)));
}

NATIVE(channel_truncate)
{
    return value_int((int32_t)status_of(thread, ftruncate(arg_descriptor(args, 0), arg_long(args, 1))));
}

NATIVE(channel_size)
{
    struct stat status;
    return value_long(status_of(thread, fstat(arg_descriptor(args, 0), &status) < 0 ? -1 : status.st_size));
}

static int set_lock(int descriptor, short type, int64_t start, int64_t length)
{
    struct flock lock = {
        .l_type = type, .l_whence = SEEK_SET, .l_start = start, .l_len = length == INT64_MAX ? 0 : length};
    return fcntl(descriptor, F_SETLK, &lock);
}

/* A lock cannot be polled for, so a blocking request sleeps, and the library then repeats it. */
NATIVE(channel_lock)
{
    short type = arg_bool(args, 4) ? F_RDLCK : F_WRLCK;
    if (set_lock(arg_descriptor(args, 0), type, arg_long(args, 2), arg_long(args, 3)) == 0)
        return value_int(LOCK_TAKEN);
    if (errno != EAGAIN && errno != EACCES)
        return value_int((int32_t)system_checked(thread, -1));
    if (!arg_bool(args, 1))
        return value_int(LOCK_REFUSED);
    call_static(thread, "java/util/concurrent/locks/LockSupport", "parkNanos", "(J)V",
                ARGUMENTS(value_long(LOCK_RETRY_MS * INT64_C(1000000))));
    return value_int(LOCK_TRY_AGAIN);
}

NATIVE(channel_unlock)
{
    system_checked(thread, set_lock(arg_descriptor(args, 0), F_UNLCK, arg_long(args, 1), arg_long(args, 2)));
    return NO_VALUE;
}

static union value close_descriptor(struct thread *thread, int descriptor)
{
    closing_linger(thread, descriptor);
    if (descriptor >= 0)
        system_checked(thread, close(descriptor));
    return NO_VALUE;
}

NATIVE(channel_close)
{
    return close_descriptor(thread, arg_descriptor(args, 0));
}

NATIVE(channel_close_number)
{
    return close_descriptor(thread, arg_int(args, 0));
}

NATIVE(channel_begin_close)
{
    system_checked(thread, closing_begin(thread, arg_descriptor(args, 0)));
    return NO_VALUE;
}

NATIVE(channel_duplicate)
{
    system_checked(thread, dup2(arg_descriptor(args, 0), arg_descriptor(args, 1)));
    return NO_VALUE;
}

/* Returns the block size. */
NATIVE(channel_set_direct)
{
    int descriptor = arg_descriptor(args, 0);
    struct statvfs status;
    if (fcntl(descriptor, F_SETFL, fcntl(descriptor, F_GETFL) | O_DIRECT) < 0 || fstatvfs(descriptor, &status) < 0)
        return value_int((int32_t)system_checked(thread, -1));
    return value_int((int32_t)status.f_frsize);
}

/* Arguments from `first` are the source, a position in it, a count and the target. For anything but a regular file
 * the library falls back on plain writes, which can wait. */
static union value send_file(struct thread *thread, struct arguments args, unsigned first)
{
    int target = arg_descriptor(args, first + 3);
    if (!system_is_regular(target))
        return value_long(IO_UNSUPPORTED_CASE);
    off_t position = arg_long(args, first + 1);
    ssize_t count = sendfile(target, arg_descriptor(args, first), &position, (size_t)arg_long(args, first + 2));
    thread_charge(thread, work_of_transfer(count));
    return value_long(count < 0 && errno == EINVAL ? IO_UNSUPPORTED_CASE : status_of(thread, count));
}

NATIVE(channel_transfer)
{
    return send_file(thread, args, 1);
}

NATIVE(channel_transfer_to)
{
    return send_file(thread, args, 0);
}

/* The library maps or reads what the kernel will not copy. */
NATIVE(channel_transfer_from)
{
    off_t position = arg_long(args, 2);
    ssize_t count = arg_bool(args, 4) ? -1
                                      : copy_file_range(arg_descriptor(args, 0), NULL, arg_descriptor(args, 1),
                                                        &position, (size_t)arg_long(args, 3), 0);
    thread_charge(thread, work_of_transfer(count));
    return value_long(count < 0 ? IO_UNSUPPORTED_CASE : count);
}

NATIVE(channel_available)
{
    return value_int(system_available(thread, arg_descriptor(args, 0)));
}

NATIVE(channel_is_special)
{
    struct stat status;
    return value_int(system_checked(thread, fstat(arg_descriptor(args, 0), &status)) == 0 && !S_ISREG(status.st_mode) &&
                     !S_ISDIR(status.st_mode) && !S_ISLNK(status.st_mode));
}

NATIVE(channel_max_transfer)
{
    return value_int(MAX_TRANSFER_BYTES);
}

NATIVE(key_fill)
{
    struct stat status;
    if (system_checked(thread, fstat(arg_descriptor(args, 1), &status)) < 0)
        return NO_VALUE;
    NAMED_FIELD(uint64_t, arg_object(args, 0), "st_dev") = status.st_dev;
    NAMED_FIELD(uint64_t, arg_object(args, 0), "st_ino") = status.st_ino;
    return NO_VALUE;
}

NATIVE(key_fill_array)
{
    struct stat status;
    if (system_checked(thread, fstat(arg_descriptor(args, 0), &status)) < 0)
        return NO_VALUE;
    uint64_t *key = ARRAY_ELEMENTS(uint64_t, arg_object(args, 1));
    key[0] = status.st_dev;
    key[1] = status.st_ino;
    return NO_VALUE;
}

/* The reading end is in the high half. */
NATIVE(io_make_pipe)
{
    int ends[2];
    if (system_checked(thread, pipe2(ends, arg_bool(args, 0) ? 0 : O_NONBLOCK)) < 0)
        return NO_VALUE;
    return value_long((int64_t)ends[0] << 32 | ends[1]);
}

NATIVE(io_configure_blocking)
{
    system_checked(thread, ioctl(arg_descriptor(args, 0), FIONBIO, &(int){!arg_bool(args, 1)}));
    return NO_VALUE;
}

NATIVE(io_descriptor)
{
    return value_int(arg_descriptor(args, 0));
}

NATIVE(io_set_descriptor)
{
    NAMED_FIELD(int32_t, arg_object(args, 0), "fd") = arg_int(args, 1);
    return NO_VALUE;
}

NATIVE(io_descriptor_limit)
{
    struct rlimit limit;
    if (system_checked(thread, getrlimit(RLIMIT_NOFILE, &limit)) < 0)
        return NO_VALUE;
    return value_int(limit.rlim_max > INT32_MAX ? INT32_MAX : (int32_t)limit.rlim_max);
}

NATIVE(io_vector_limit)
{
    return value_int(IOV_MAX);
}

NATIVE(io_gather_limit)
{
    return value_long(INT32_MAX);
}

NATIVE(waiter_current)
{
    return value_address(thread);
}

NATIVE(waiter_signal)
{
    thread_interrupt_poll(arg_address(args, 0));
    return NO_VALUE;
}
