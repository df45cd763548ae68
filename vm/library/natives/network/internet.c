/* Opening, naming and connecting TCP and UDP sockets. */
#include "vm/execution/interpreter/call.h"
#include "vm/library/natives/network/connection.h"

/* Only Windows has it. */
CONSTANT_NATIVE(exclusive_bind_absent, -1)

/* A socket gets only the groups that it has joined itself, and its own multicasts go one hop. */
static void set_multicast_defaults(int socket, int family)
{
    network_set_option(socket, IPPROTO_IP, IP_MULTICAST_ALL, false);
    if (family == AF_INET6) {
        network_set_option(socket, IPPROTO_IPV6, IPV6_MULTICAST_ALL, false);
        network_set_option(socket, IPPROTO_IPV6, IPV6_MULTICAST_HOPS, 1);
    }
}

/* The library asks for IPv6, here and below, only if network_uses_ipv6. */
NATIVE(internet_open)
{
    int family = arg_bool(args, 0) ? AF_INET6 : AF_INET;
    bool is_stream = arg_bool(args, 1), reuses_address = arg_bool(args, 2);
    int socket = connection_open(thread, family, is_stream ? SOCK_STREAM : SOCK_DGRAM);
    if (socket < 0)
        return NO_VALUE;
    if (family == AF_INET6)
        network_set_option(socket, IPPROTO_IPV6, IPV6_V6ONLY, false);
    if (reuses_address)
        network_set_option(socket, SOL_SOCKET, SO_REUSEADDR, true);
    if (!is_stream)
        set_multicast_defaults(socket, family);
    return value_int(socket);
}

/* Takes the InetAddress at `index` and the port after it. Returns false with an exception pending. */
static bool arg_endpoint(struct thread *thread, struct arguments args, unsigned index, bool is_for_ipv6,
                         union socket_address *address)
{
    *address = address_of_object(arg_object(args, index));
    address_set_port(address, arg_int(args, index + 1));
    if (is_for_ipv6)
        *address = address_as_ipv6(*address);
    else if (address->any.sa_family == AF_INET6 && !network_uses_ipv6(thread))
        throw_new(thread, SOCKET_EXCEPTION, "Protocol family unavailable");
    return !exception_pending(thread);
}

NATIVE(internet_bind)
{
    union socket_address address;
    if (arg_endpoint(thread, args, 3, arg_bool(args, 1), &address))
        network_checked(thread, bind(arg_descriptor(args, 0), &address.any, address_length(&address)));
    return NO_VALUE;
}

NATIVE(internet_connect)
{
    union socket_address address;
    if (!arg_endpoint(thread, args, 2, arg_bool(args, 0), &address))
        return NO_VALUE;
    return value_int(connection_make(thread, arg_descriptor(args, 1), &address));
}

NATIVE(internet_accept)
{
    union socket_address peer;
    int status = connection_accept(thread, args, &peer);
    if (status != CONNECTED)
        return value_int(status);
    struct class *class = class_load_boot(thread, "java/net/InetSocketAddress");
    struct object *host = class == NULL ? NULL : address_new_inet(thread, &peer, NULL);
    if (host == NULL)
        return NO_VALUE;
    struct object *endpoint = call_constructor(thread, class, "(Ljava/net/InetAddress;I)V",
                                               ARGUMENTS(value_object(host), value_int(address_port(&peer))));
    array_set_ref(thread, arg_object(args, 2), 0, endpoint);
    return value_int(CONNECTED);
}

static union value port_at(struct thread *thread, struct arguments args, enum socket_end end)
{
    union socket_address address;
    network_checked(thread, address_of_socket(arg_descriptor(args, 0), end, &address));
    return value_int(address_port(&address));
}

static union value host_at(struct thread *thread, struct arguments args, enum socket_end end)
{
    union socket_address address;
    if (network_checked(thread, address_of_socket(arg_descriptor(args, 0), end, &address)) < 0)
        return NO_VALUE;
    return value_object(address_new_inet(thread, &address, NULL));
}

NATIVE(internet_local_port)
{
    return port_at(thread, args, SOCKET_LOCAL);
}

NATIVE(internet_peer_port)
{
    return port_at(thread, args, SOCKET_PEER);
}

NATIVE(internet_local_host)
{
    return host_at(thread, args, SOCKET_LOCAL);
}

NATIVE(internet_peer_host)
{
    return host_at(thread, args, SOCKET_PEER);
}
