/* Socket options. The library has the system's numbers for the standard ones, and a native for each of jdk.net's. */
#include <netinet/ip.h>
#include <netinet/tcp.h>

#include "vm/library/natives/network/address.h"

enum { ARG_SOCKET, ARG_CONVERTS, ARG_LEVEL, ARG_OPTION, ARG_VALUE };
enum { LINGER_OFF = -1, LEAST_RECEIVE_BUFFER_BYTES = 1024 };

static bool names(struct arguments args, int level, int option)
{
    return arg_int(args, ARG_LEVEL) == level && arg_int(args, ARG_OPTION) == option;
}

static void check_standard(struct thread *thread, int result)
{
    if (result < 0)
        throw_new(thread, SOCKET_EXCEPTION, "%s", strerror(errno));
}

NATIVE(option_get)
{
    int socket = arg_descriptor(args, ARG_SOCKET), value = 0;
    if (names(args, SOL_SOCKET, SO_LINGER)) {
        struct linger linger = {0};
        check_standard(thread, getsockopt(socket, SOL_SOCKET, SO_LINGER, &linger, &(socklen_t){sizeof linger}));
        return value_int(linger.l_onoff ? linger.l_linger : LINGER_OFF);
    }
    check_standard(thread, network_get_option(socket, arg_int(args, ARG_LEVEL), arg_int(args, ARG_OPTION), &value));
    /* Linux doubles the size that it is given, for its own bookkeeping. */
    bool is_buffer_size = names(args, SOL_SOCKET, SO_SNDBUF) || names(args, SOL_SOCKET, SO_RCVBUF);
    return value_int(is_buffer_size && arg_bool(args, ARG_CONVERTS) ? value / 2 : value);
}

static int converted(struct arguments args, int value)
{
    if (names(args, IPPROTO_IP, IP_TOS))
        return value & (IPTOS_TOS_MASK | IPTOS_PREC_MASK);
    return names(args, SOL_SOCKET, SO_RCVBUF) && value < LEAST_RECEIVE_BUFFER_BYTES ? LEAST_RECEIVE_BUFFER_BYTES
                                                                                    : value;
}

NATIVE(option_set)
{
    int socket = arg_descriptor(args, ARG_SOCKET), value = arg_int(args, ARG_VALUE);
    if (names(args, SOL_SOCKET, SO_LINGER)) {
        struct linger linger = {.l_onoff = value >= 0, .l_linger = value >= 0 ? value : 0};
        check_standard(thread, setsockopt(socket, SOL_SOCKET, SO_LINGER, &linger, sizeof linger));
    } else {
        check_standard(thread, network_set_option(socket, arg_int(args, ARG_LEVEL), arg_int(args, ARG_OPTION),
                                                  arg_bool(args, ARG_CONVERTS) ? converted(args, value) : value));
    }
    return NO_VALUE;
}

static union value check_extended(struct thread *thread, int result)
{
    if (result < 0 && errno == ENOPROTOOPT)
        throw_new(thread, "java/lang/UnsupportedOperationException", "unsupported socket option");
    else
        check_standard(thread, result);
    return NO_VALUE;
}

static int get_extended(struct thread *thread, struct arguments args, int level, int option)
{
    int value = 0;
    check_extended(thread, network_get_option(arg_int(args, 0), level, option, &value));
    return value;
}

#define TCP_OPTION_NATIVES(name, option)                                                                            \
    NATIVE(option_##name)                                                                                           \
    {                                                                                                               \
        return value_int(get_extended(thread, args, IPPROTO_TCP, option));                                          \
    }                                                                                                               \
    NATIVE(option_set_##name)                                                                                       \
    {                                                                                                               \
        return check_extended(thread, network_set_option(arg_int(args, 0), IPPROTO_TCP, option, arg_int(args, 1))); \
    }

TCP_OPTION_NATIVES(quick_ack, TCP_QUICKACK)
TCP_OPTION_NATIVES(keep_alive_probes, TCP_KEEPCNT)
TCP_OPTION_NATIVES(keep_alive_idle, TCP_KEEPIDLE)
TCP_OPTION_NATIVES(keep_alive_interval, TCP_KEEPINTVL)

NATIVE(option_receive_queue)
{
    return value_int(get_extended(thread, args, SOL_SOCKET, SO_INCOMING_NAPI_ID));
}

NATIVE(option_dont_fragment)
{
    int discovery = arg_bool(args, 1) ? get_extended(thread, args, IPPROTO_IPV6, IPV6_MTU_DISCOVER)
                                      : get_extended(thread, args, IPPROTO_IP, IP_MTU_DISCOVER);
    return value_int(discovery == IP_PMTUDISC_DO);
}

/* An IPv6 socket sends IPv4 too. */
NATIVE(option_set_dont_fragment)
{
    int socket = arg_int(args, 0), discovery = arg_bool(args, 1) ? IP_PMTUDISC_DO : IP_PMTUDISC_DONT;
    if (arg_bool(args, 2) && network_set_option(socket, IPPROTO_IPV6, IPV6_MTU_DISCOVER, discovery) < 0)
        return check_extended(thread, -1);
    return check_extended(thread, network_set_option(socket, IPPROTO_IP, IP_MTU_DISCOVER, discovery));
}

/* The user is in the high half, and the group in the low. */
NATIVE(option_peer_credentials)
{
    struct ucred peer = {0};
    int result = getsockopt(arg_int(args, 0), SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer});
    if (result == 0 && peer.uid == (uid_t)-1) {
        errno = ENOTCONN;
        result = -1;
    }
    check_extended(thread, result);
    return value_long((int64_t)((uint64_t)peer.uid << 32 | peer.gid));
}
