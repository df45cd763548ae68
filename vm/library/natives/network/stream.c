/* What stream sockets of every family do. Writing and closing are as for files: see system/channel.c. */
#include <sys/ioctl.h>

#include "vm/library/natives/network/support.h"
#include "vm/library/natives/system/blocking.h"

NATIVE(socket_listen)
{
    network_checked(thread, listen(arg_descriptor(args, 0), arg_int(args, 1)));
    return NO_VALUE;
}

/* The library numbers the directions as Linux does. */
NATIVE(socket_shut_down)
{
    if (shutdown(arg_descriptor(args, 0), arg_int(args, 1)) < 0 && errno != ENOTCONN)
        network_checked(thread, -1);
    return NO_VALUE;
}

NATIVE(socket_available)
{
    int count = 0;
    network_checked(thread, ioctl(arg_descriptor(args, 0), FIONREAD, &count));
    return value_int(count);
}

/* Some JDKs read their pipes through this too. */
static int64_t receive(struct thread *thread, int socket, const struct iovec *buffers, int count)
{
    ssize_t result = blocking_read(thread, socket, buffers, count);
    if (result >= 0 || errno != ECONNRESET)
        return read_status_of(thread, result);
    throw_new(thread, "sun/net/ConnectionResetException", "Connection reset");
    return IO_THROWN;
}

NATIVE(socket_read)
{
    struct iovec buffer = arg_buffer(args);
    return value_int((int32_t)receive(thread, arg_descriptor(args, 0), &buffer, 1));
}

NATIVE(socket_scatter)
{
    return value_long(receive(thread, arg_descriptor(args, 0), arg_address(args, 1), arg_int(args, 2)));
}

NATIVE(socket_send_urgent)
{
    struct msghdr message = {.msg_iov = &(struct iovec){&(char){(char)arg_int(args, 1)}, 1}, .msg_iovlen = 1};
    ssize_t sent = blocking_send_message(thread, arg_descriptor(args, 0), &message, MSG_OOB);
    return value_int((int32_t)status_of(thread, sent));
}
