/* Sending and receiving on UDP sockets. */
#include "vm/library/natives/network/address.h"
#include "vm/library/natives/system/blocking.h"

/* A call fails so if an earlier datagram found nobody at its port. */
static bool is_refusal(ssize_t result)
{
    return result < 0 && errno == ECONNREFUSED;
}

static int throw_unreachable(struct thread *thread)
{
    throw_new(thread, "java/net/PortUnreachableException", NULL);
    return IO_THROWN;
}

NATIVE(datagram_receive)
{
    int socket = arg_descriptor(args, 0);
    struct iovec buffer = arg_buffer(args);
    struct sockaddr *sender = arg_address(args, 3);
    bool is_connected = arg_bool(args, 4);
    ssize_t count;
    do
        count = blocking_await_interruptibly(thread, socket, POLLIN)
                    ? recvfrom(socket, buffer.iov_base, buffer.iov_len, MSG_DONTWAIT, sender,
                               &(socklen_t){sizeof(struct sockaddr_in6)})
                    : -1;
    while (is_refusal(count) && !is_connected);
    thread_charge(thread, work_of_transfer(count));
    return value_int(is_refusal(count) ? throw_unreachable(thread) : network_status_of(thread, (int)count));
}

NATIVE(datagram_send)
{
    struct iovec buffer = arg_buffer(args);
    struct msghdr message = {.msg_name = arg_address(args, 3),
                             .msg_namelen = (socklen_t)arg_int(args, 4),
                             .msg_iov = &buffer,
                             .msg_iovlen = 1};
    ssize_t count = blocking_send_message(thread, arg_descriptor(args, 0), &message, 0);
    return value_int(is_refusal(count) ? throw_unreachable(thread) : network_status_of(thread, (int)count));
}

static int64_t read_connected(struct thread *thread, int socket, const struct iovec *buffers, int count)
{
    ssize_t result = blocking_read(thread, socket, buffers, count);
    return is_refusal(result) ? throw_unreachable(thread) : read_status_of(thread, result);
}

static int64_t write_connected(struct thread *thread, int socket, const struct iovec *buffers, int count)
{
    ssize_t result = blocking_send(thread, socket, buffers, (size_t)count);
    return is_refusal(result) ? throw_unreachable(thread) : status_of(thread, result);
}

NATIVE(datagram_read)
{
    struct iovec buffer = arg_buffer(args);
    return value_int((int32_t)read_connected(thread, arg_descriptor(args, 0), &buffer, 1));
}

NATIVE(datagram_scatter)
{
    return value_long(read_connected(thread, arg_descriptor(args, 0), arg_address(args, 1), arg_int(args, 2)));
}

NATIVE(datagram_write)
{
    struct iovec buffer = arg_buffer(args);
    return value_int((int32_t)write_connected(thread, arg_descriptor(args, 0), &buffer, 1));
}

NATIVE(datagram_gather)
{
    return value_long(write_connected(thread, arg_descriptor(args, 0), arg_address(args, 1), arg_int(args, 2)));
}

NATIVE(datagram_disconnect)
{
    struct sockaddr nobody = {.sa_family = AF_UNSPEC};
    network_checked(thread, connect(arg_descriptor(args, 0), &nobody, sizeof nobody));
    return NO_VALUE;
}
