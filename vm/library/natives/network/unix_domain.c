/* Sockets that are named by a path. */
#include "vm/library/natives/network/connection.h"

NATIVE(unix_socket_open)
{
    return value_int(connection_open(thread, AF_UNIX, SOCK_STREAM));
}

/* Returns false with an exception pending. The limit is HotSpot's, a byte less than would fit. */
static bool arg_path(struct thread *thread, struct arguments args, union socket_address *address)
{
    const struct object *path = arg_object(args, 1);
    *address = (union socket_address){.local.sun_family = AF_UNIX};
    if ((size_t)array_length(path) + 1 >= sizeof address->local.sun_path) {
        throw_new(thread, SOCKET_EXCEPTION, "Unix domain path too long");
        return false;
    }
    memcpy(address->local.sun_path, ARRAY_ELEMENTS(const char, path), (size_t)array_length(path));
    return true;
}

NATIVE(unix_socket_bind)
{
    union socket_address address;
    if (arg_path(thread, args, &address))
        network_checked(thread, bind(arg_descriptor(args, 0), &address.any, address_length(&address)));
    return NO_VALUE;
}

NATIVE(unix_socket_connect)
{
    union socket_address address;
    if (!arg_path(thread, args, &address))
        return NO_VALUE;
    return value_int(connection_make(thread, arg_descriptor(args, 0), &address));
}

NATIVE(unix_socket_accept)
{
    union socket_address peer;
    int status = connection_accept(thread, args, &peer);
    if (status == CONNECTED) {
        struct object *path = address_new_path(thread, &peer);
        array_set_ref(thread, arg_object(args, 2), 0, path);
    }
    return value_int(status);
}

NATIVE(unix_socket_path)
{
    union socket_address address;
    if (network_checked(thread, address_of_socket(arg_descriptor(args, 0), SOCKET_LOCAL, &address)) < 0)
        return NO_VALUE;
    return value_object(address_new_path(thread, &address));
}
