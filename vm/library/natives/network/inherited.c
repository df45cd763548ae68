/* A socket as standard input, as inetd and systemd give one. The library looks at a copy of the descriptor. */
#include <fcntl.h>
#include <unistd.h>

#include "vm/library/natives/network/connection.h"

enum java_socket_type { TYPE_UNKNOWN = -1, TYPE_STREAM = 1, TYPE_DATAGRAM };
enum java_family { FAMILY_UNKNOWN = -1, FAMILY_IPV4 = 1, FAMILY_IPV6, FAMILY_UNIX };

/* Only ever asked for /dev/null, to put in the place of the standard streams when the channel closes. */
NATIVE(inherited_open)
{
    OWNED_TEXT path = string_to_utf8(thread, arg_object(args, 0));
    return value_int((int32_t)system_checked(thread, open(path, O_RDWR)));
}

NATIVE(inherited_duplicate)
{
    return value_int((int32_t)system_checked(thread, dup(arg_int(args, 0))));
}

NATIVE(inherited_replace)
{
    system_checked(thread, dup2(arg_int(args, 0), arg_int(args, 1)));
    return NO_VALUE;
}

NATIVE(inherited_socket_type)
{
    int type;
    if (network_get_option(arg_int(args, 0), SOL_SOCKET, SO_TYPE, &type) < 0)
        return value_int(TYPE_UNKNOWN);
    connection_prepare(thread->vm);
    return value_int(type == SOCK_STREAM ? TYPE_STREAM : type == SOCK_DGRAM ? TYPE_DATAGRAM : TYPE_UNKNOWN);
}

NATIVE(inherited_family)
{
    int family = AF_UNSPEC;
    network_get_option(arg_int(args, 0), SOL_SOCKET, SO_DOMAIN, &family);
    return value_int(family == AF_INET    ? FAMILY_IPV4
                     : family == AF_INET6 ? FAMILY_IPV6
                     : family == AF_UNIX  ? FAMILY_UNIX
                                          : FAMILY_UNKNOWN);
}

static bool find_peer(struct arguments args, union socket_address *peer)
{
    return address_of_socket(arg_int(args, 0), SOCKET_PEER, peer) == 0;
}

NATIVE(inherited_is_connected)
{
    union socket_address peer;
    return value_int(find_peer(args, &peer));
}

NATIVE(inherited_peer_host)
{
    union socket_address peer;
    return value_object(find_peer(args, &peer) ? address_new_inet(thread, &peer, NULL) : NULL);
}

NATIVE(inherited_peer_port)
{
    union socket_address peer;
    return value_int(find_peer(args, &peer) ? address_port(&peer) : -1);
}

NATIVE(inherited_peer_path)
{
    union socket_address peer;
    return value_object(find_peer(args, &peer) ? address_new_path(thread, &peer) : NULL);
}
