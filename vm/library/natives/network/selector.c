/* Waiting for readiness: one socket, epoll and poll, and the descriptors that wake a selector. */
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "vm/library/natives/network/support.h"
#include "vm/library/natives/system/blocking.h"

CONSTANT_NATIVE(poll_in, POLLIN)
CONSTANT_NATIVE(poll_out, POLLOUT)
CONSTANT_NATIVE(poll_error, POLLERR)
CONSTANT_NATIVE(poll_hang_up, POLLHUP)
CONSTANT_NATIVE(poll_invalid, POLLNVAL)
CONSTANT_NATIVE(selector_event_size, sizeof(struct epoll_event))
CONSTANT_NATIVE(selector_events_offset, offsetof(struct epoll_event, events))
CONSTANT_NATIVE(selector_data_offset, offsetof(struct epoll_event, data))

NATIVE(poll_one)
{
    struct pollfd request = {.fd = arg_descriptor(args, 0), .events = (short)arg_int(args, 1)};
    network_status_of(thread, thread_poll(thread, &request, 1, arg_long(args, 2)));
    return value_int(request.revents);
}

NATIVE(poll_many)
{
    int ready = thread_poll(thread, arg_address(args, 0), (nfds_t)arg_int(args, 1), arg_int(args, 2));
    return value_int((int32_t)status_of(thread, ready));
}

NATIVE(selector_open)
{
    return value_int((int32_t)system_checked(thread, epoll_create1(EPOLL_CLOEXEC)));
}

/* Returns an error number, or 0. */
NATIVE(selector_change)
{
    struct epoll_event event = {.events = (uint32_t)arg_int(args, 3), .data.fd = arg_int(args, 2)};
    return value_int(epoll_ctl(arg_int(args, 0), arg_int(args, 1), event.data.fd, &event) == 0 ? 0 : errno);
}

NATIVE(selector_wait)
{
    struct pollfd set = {.fd = arg_int(args, 0), .events = POLLIN};
    int timeout_ms = arg_int(args, 3);
    int ready = timeout_ms == 0 ? 1 : thread_poll(thread, &set, 1, timeout_ms);
    if (ready <= 0)
        return value_int((int32_t)status_of(thread, ready));
    int count = epoll_wait(set.fd, arg_address(args, 1), arg_int(args, 2), 0);
    /* If the events have gone again, the library waits for the rest of the time. */
    return value_int(count == 0 && timeout_ms != 0 ? IO_INTERRUPTED : (int32_t)status_of(thread, count));
}

NATIVE(wakeup_open)
{
    return value_int((int32_t)system_checked(thread, eventfd(0, EFD_CLOEXEC)));
}

NATIVE(wakeup_set)
{
    return value_int((int32_t)status_of(thread, write(arg_int(args, 0), &(eventfd_t){1}, sizeof(eventfd_t))));
}

NATIVE(wakeup_write_byte)
{
    int pipe = arg_int(args, 0);
    char byte = (char)arg_int(args, 1);
    bool has_room = blocking_await_interruptibly(thread, pipe, POLLOUT);
    return value_int((int32_t)status_of(thread, has_room ? write(pipe, &byte, 1) : -1));
}

NATIVE(wakeup_take_byte)
{
    ssize_t count = blocking_read(thread, arg_int(args, 0), &(struct iovec){&(char){0}, 1}, 1);
    return value_int(count < 0 && errno == EAGAIN ? 0 : (int32_t)status_of(thread, count));
}

/* The descriptor is non-blocking. Returns whether it held anything. */
NATIVE(wakeup_take_all)
{
    char bytes[2 * sizeof(eventfd_t)];
    bool has_taken = false;
    ssize_t count;
    do {
        count = read(arg_int(args, 0), bytes, sizeof bytes);
        has_taken |= count > 0;
    } while (count == sizeof bytes);
    status_of(thread, count);
    return value_int(has_taken);
}
