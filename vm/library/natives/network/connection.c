#include "vm/library/natives/network/connection.h"

#include <fcntl.h>

#include "vm/library/natives/system/blocking.h"
#include "vm/library/natives/system/closing.h"

enum { BACKLOG_RETRY_MS = 2 };

void connection_prepare(struct vm *vm)
{
    threads_follow_real_time(vm);
    closing_prepare(vm);
}

int connection_open(struct thread *thread, int family, int type)
{
    connection_prepare(thread->vm);
    return network_checked(thread, socket(family, type | SOCK_CLOEXEC, 0));
}

int connection_outcome(int socket)
{
    int error;
    if (network_get_option(socket, SOL_SOCKET, SO_ERROR, &error) < 0)
        return -1;
    errno = error;
    return error == 0 ? 0 : -1;
}

static int connect_at_once(int socket, const union socket_address *peer)
{
    int flags = fcntl(socket, F_GETFL);
    fcntl(socket, F_SETFL, flags | O_NONBLOCK);
    int result = connect(socket, &peer->any, address_length(peer));
    fcntl(socket, F_SETFL, flags);
    return result;
}

static int connect_and_wait(struct thread *thread, int socket, const union socket_address *peer)
{
    int result;
    /* Nothing can be polled for room in the backlog of a Unix-domain listener. */
    while ((result = connect_at_once(socket, peer)) < 0 && errno == EAGAIN && peer->any.sa_family == AF_UNIX)
        if (thread_poll(thread, NULL, 0, BACKLOG_RETRY_MS) < 0)
            return -1;
    if (result == 0 || errno != EINPROGRESS)
        return result;
    return blocking_await_interruptibly(thread, socket, POLLOUT) ? connection_outcome(socket) : -1;
}

int connection_make(struct thread *thread, int socket, const union socket_address *peer)
{
    int result = fcntl(socket, F_GETFL) & O_NONBLOCK ? connect(socket, &peer->any, address_length(peer))
                                                     : connect_and_wait(thread, socket, peer);
    if (result == 0)
        return CONNECTED;
    if (errno == EINPROGRESS || errno == EINTR)
        return errno == EINTR ? IO_INTERRUPTED : IO_UNAVAILABLE;
    network_checked(thread, result);
    return IO_THROWN;
}

int connection_accept(struct thread *thread, struct arguments args, union socket_address *peer)
{
    int listener = arg_descriptor(args, 0), accepted;
    memset(peer, 0, sizeof *peer);
    do
        accepted = blocking_await_interruptibly(thread, listener, POLLIN)
                       ? accept4(listener, &peer->any, &(socklen_t){sizeof *peer}, SOCK_CLOEXEC)
                       : -1;
    while (accepted < 0 && errno == ECONNABORTED);
    if (accepted < 0)
        return (int)status_of(thread, accepted);
    NAMED_FIELD(int32_t, arg_object(args, 1), "fd") = accepted;
    return CONNECTED;
}

NATIVE(connection_check)
{
    network_checked(thread, connection_outcome(arg_int(args, 0)));
    return NO_VALUE;
}

NATIVE(connection_poll)
{
    struct pollfd request = {.fd = arg_descriptor(args, 0), .events = POLLOUT};
    if (thread_poll(thread, &request, 1, arg_long(args, 1)) <= 0)
        return value_int(false);
    int result = connection_outcome(request.fd);
    if (result == 0 && (request.revents & POLLHUP)) {
        errno = ENOTCONN;
        result = -1;
    }
    return value_int(network_checked(thread, result) == 0);
}
