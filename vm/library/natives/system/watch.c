/* WatchService, on inotify. */
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include "vm/library/natives/system/unix_exception.h"

NATIVE(watch_event_size)
{
    return value_int(sizeof(struct inotify_event));
}

NATIVE(watch_event_offsets)
{
    static const int32_t offsets[] = {
        offsetof(struct inotify_event, wd),     offsetof(struct inotify_event, mask),
        offsetof(struct inotify_event, cookie), offsetof(struct inotify_event, len),
        offsetof(struct inotify_event, name),
    };
    struct object *array = array_new_primitive(thread, TYPE_INT, COUNT_OF(offsets));
    if (array != NULL)
        memcpy(ARRAY_ELEMENTS(int32_t, array), offsets, sizeof offsets);
    return value_object(array);
}

NATIVE(watch_open)
{
    return unix_checked(thread, inotify_init());
}

NATIVE(watch_add)
{
    return unix_checked(thread, inotify_add_watch(arg_int(args, 0), arg_address(args, 1), (uint32_t)arg_int(args, 2)));
}

NATIVE(watch_remove)
{
    return unix_checked(thread, inotify_rm_watch(arg_int(args, 0), arg_int(args, 1)));
}

NATIVE(watch_configure_blocking)
{
    return unix_checked(thread, ioctl(arg_int(args, 0), FIONBIO, &(int){!arg_bool(args, 1)}));
}

NATIVE(watch_wakeup_pair)
{
    return unix_checked(thread, socketpair(AF_UNIX, SOCK_STREAM, 0, ARRAY_ELEMENTS(int, arg_object(args, 0))));
}

NATIVE(watch_poll)
{
    struct pollfd requests[] = {{.fd = arg_int(args, 0), .events = POLLIN}, {.fd = arg_int(args, 1), .events = POLLIN}};
    return unix_checked(thread, thread_poll(thread, requests, COUNT_OF(requests), -1));
}
