/* Files.copy. Each native takes the target and the source first. */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "vm/execution/thread/work.h"
#include "vm/library/natives/system/support.h"
#include "vm/library/natives/system/unix_exception.h"

enum { COPY_BUFFER_BYTES = 64 * 1024 };

/* Returns the number of bytes copied, 0 at the end, or -1. */
static ssize_t copy_block(int target, int source, char *buffer)
{
    ssize_t length = TEMP_FAILURE_RETRY(read(source, buffer, COPY_BUFFER_BYTES));
    for (ssize_t done = 0; done < length;) {
        ssize_t count = TEMP_FAILURE_RETRY(write(target, buffer + done, (size_t)(length - done)));
        if (count < 0)
            return -1;
        done += count;
    }
    return length;
}

/* Another thread cancels the copy by setting *cancellation, if there is one. */
static union value copy(struct thread *thread, struct arguments args, const int32_t *cancellation)
{
    OWNED_TEXT buffer = memory_zeroed(COPY_BUFFER_BYTES, 1);
    ssize_t length;
    while ((length = copy_block(arg_int(args, 0), arg_int(args, 1), buffer)) > 0) {
        thread_charge(thread, 2 * work_of_transfer(length));
        thread_yield_if_due(thread);
        if (cancellation != NULL && *cancellation != 0) {
            errno = ECANCELED;
            return unix_checked(thread, -1);
        }
    }
    return unix_checked(thread, length);
}

NATIVE(unix_transfer)
{
    return copy(thread, args, arg_address(args, 2));
}

NATIVE(unix_transfer_by_buffer)
{
    return copy(thread, args, arg_address(args, 4));
}

NATIVE(unix_advise)
{
    return value_int(posix_fadvise(arg_int(args, 0), arg_long(args, 1), arg_long(args, 2), arg_int(args, 3)));
}
