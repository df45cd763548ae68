/* Membership of multicast groups. The natives take (whether to add, socket, group, interface, source). */
#include "vm/library/natives/network/address.h"

enum { ARG_ADDS, ARG_SOCKET, ARG_GROUP, ARG_INTERFACE, ARG_SOURCE };

/* The options that add and remove one kind of membership. */
struct option_pair {
    int level, add, remove;
};

static union value change(struct thread *thread, struct arguments args, struct option_pair options, const void *request,
                          socklen_t length)
{
    bool adds = arg_bool(args, ARG_ADDS);
    int option = adds ? options.add : options.remove;
    if (setsockopt(arg_descriptor(args, ARG_SOCKET), options.level, option, request, length) == 0)
        return value_int(0);
    if (adds && (errno == ENOPROTOOPT || errno == EOPNOTSUPP))
        return value_int(IO_UNAVAILABLE);
    throw_new(thread, network_exception_for(errno), "%s (setsockopt failed)", strerror(errno));
    return NO_VALUE;
}

static struct in_addr arg_ipv4(struct arguments args, unsigned index)
{
    return (struct in_addr){htonl((uint32_t)arg_int(args, index))};
}

static union value change_ipv4_source(struct thread *thread, struct arguments args, int add, int remove)
{
    struct ip_mreq_source request = {.imr_multiaddr = arg_ipv4(args, ARG_GROUP),
                                     .imr_interface = arg_ipv4(args, ARG_INTERFACE),
                                     .imr_sourceaddr = arg_ipv4(args, ARG_SOURCE)};
    return change(thread, args, (struct option_pair){IPPROTO_IP, add, remove}, &request, sizeof request);
}

NATIVE(multicast_join_ipv4)
{
    if (arg_int(args, ARG_SOURCE) != 0)
        return change_ipv4_source(thread, args, IP_ADD_SOURCE_MEMBERSHIP, IP_DROP_SOURCE_MEMBERSHIP);
    struct ip_mreq request = {arg_ipv4(args, ARG_GROUP), arg_ipv4(args, ARG_INTERFACE)};
    return change(thread, args, (struct option_pair){IPPROTO_IP, IP_ADD_MEMBERSHIP, IP_DROP_MEMBERSHIP}, &request,
                  sizeof request);
}

NATIVE(multicast_block_ipv4)
{
    return change_ipv4_source(thread, args, IP_BLOCK_SOURCE, IP_UNBLOCK_SOURCE);
}

static union value change_ipv6_source(struct thread *thread, struct arguments args, int add, int remove)
{
    union socket_address group = address_of_bytes(arg_object(args, ARG_GROUP));
    union socket_address source = address_of_bytes(arg_object(args, ARG_SOURCE));
    struct group_source_req request = {.gsr_interface = (uint32_t)arg_int(args, ARG_INTERFACE)};
    memcpy(&request.gsr_group, &group.v6, sizeof group.v6);
    memcpy(&request.gsr_source, &source.v6, sizeof source.v6);
    return change(thread, args, (struct option_pair){IPPROTO_IPV6, add, remove}, &request, sizeof request);
}

NATIVE(multicast_join_ipv6)
{
    if (arg_object(args, ARG_SOURCE) != NULL)
        return change_ipv6_source(thread, args, MCAST_JOIN_SOURCE_GROUP, MCAST_LEAVE_SOURCE_GROUP);
    struct ipv6_mreq request = {address_of_bytes(arg_object(args, ARG_GROUP)).v6.sin6_addr,
                                (unsigned)arg_int(args, ARG_INTERFACE)};
    return change(thread, args, (struct option_pair){IPPROTO_IPV6, IPV6_JOIN_GROUP, IPV6_LEAVE_GROUP}, &request,
                  sizeof request);
}

NATIVE(multicast_block_ipv6)
{
    return change_ipv6_source(thread, args, MCAST_BLOCK_SOURCE, MCAST_UNBLOCK_SOURCE);
}

/* The interface for sending is given by an address in IPv4, and by its index in IPv6. */
NATIVE(multicast_set_ipv4_interface)
{
    int address = (int)arg_ipv4(args, 1).s_addr;
    network_checked(thread, network_set_option(arg_descriptor(args, 0), IPPROTO_IP, IP_MULTICAST_IF, address));
    return NO_VALUE;
}

NATIVE(multicast_ipv4_interface)
{
    int address = 0;
    network_checked(thread, network_get_option(arg_descriptor(args, 0), IPPROTO_IP, IP_MULTICAST_IF, &address));
    return value_int((int32_t)ntohl((uint32_t)address));
}

NATIVE(multicast_set_ipv6_interface)
{
    int index = arg_int(args, 1);
    network_checked(thread, network_set_option(arg_descriptor(args, 0), IPPROTO_IPV6, IPV6_MULTICAST_IF, index));
    return NO_VALUE;
}

NATIVE(multicast_ipv6_interface)
{
    int index = 0;
    network_checked(thread, network_get_option(arg_descriptor(args, 0), IPPROTO_IPV6, IPV6_MULTICAST_IF, &index));
    return value_int(index);
}
