/* What the natives of sun.nio.ch return in place of a count, and how they take a buffer. */
#ifndef VM_LIBRARY_NATIVES_SYSTEM_IO_STATUS_H
#define VM_LIBRARY_NATIVES_SYSTEM_IO_STATUS_H

#include <sys/uio.h>

#include "vm/library/natives/system/support.h"

enum io_status { IO_END = -1, IO_UNAVAILABLE = -2, IO_INTERRUPTED = -3, IO_THROWN = -5, IO_UNSUPPORTED_CASE = -6 };

static inline int64_t status_of(struct thread *thread, int64_t result)
{
    if (result >= 0)
        return result;
    if (errno == EAGAIN)
        return IO_UNAVAILABLE;
    if (errno == EINTR)
        return IO_INTERRUPTED;
    system_throw_io(thread);
    return IO_THROWN;
}

static inline int64_t read_status_of(struct thread *thread, int64_t result)
{
    thread_charge(thread, work_of_transfer(result));
    return result == 0 ? IO_END : status_of(thread, result);
}

static inline struct iovec arg_buffer(struct arguments args)
{
    return (struct iovec){arg_address(args, 1), (size_t)arg_int(args, 2)};
}

#endif
