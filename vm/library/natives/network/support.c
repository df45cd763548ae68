#include "vm/library/natives/network/support.h"

#include <fcntl.h>
#include <unistd.h>

#include "vm/execution/interpreter/call.h"
#include "vm/library/natives/network/address.h"

const char *network_exception_for(int error)
{
    switch (error) {
    case EPROTO:
        return "java/net/ProtocolException";
    case ECONNREFUSED:
    case ETIMEDOUT:
    case ENOTCONN:
        return "java/net/ConnectException";
    case EHOSTUNREACH:
        return "java/net/NoRouteToHostException";
    case EADDRINUSE:
    case EADDRNOTAVAIL:
    case EACCES:
        return "java/net/BindException";
    default:
        return SOCKET_EXCEPTION;
    }
}

int network_checked(struct thread *thread, int result)
{
    if (result < 0)
        throw_new(thread, network_exception_for(errno), "%s", strerror(errno));
    return result;
}

int network_status_of(struct thread *thread, int result)
{
    if (result < 0 && (errno == EAGAIN || errno == EINTR))
        return (int)status_of(thread, result);
    return network_checked(thread, result) < 0 ? IO_THROWN : result;
}

int network_set_option(int socket, int level, int option, int value)
{
    return setsockopt(socket, level, option, &value, sizeof value);
}

int network_get_option(int socket, int level, int option, int *value)
{
    return getsockopt(socket, level, option, value, &(socklen_t){sizeof *value});
}

static bool has_family(int family)
{
    int probe = socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    return probe >= 0 && close(probe) == 0;
}

static bool has_ipv6_address(void)
{
    int list = open("/proc/net/if_inet6", O_RDONLY | O_CLOEXEC);
    if (list < 0)
        return false;
    bool has_line = read(list, &(char){0}, 1) == 1;
    close(list);
    return has_line;
}

/* The library takes an inherited socket to be of the same family as its own. */
static bool has_inherited_ipv4_socket(void)
{
    union socket_address address;
    return address_of_socket(STDIN_FILENO, SOCKET_LOCAL, &address) == 0 && address.any.sa_family == AF_INET;
}

static bool prefers_ipv4(struct thread *thread)
{
    struct object *name = string_new(thread, "java.net.preferIPv4Stack");
    return name != NULL && call_static(thread, "java/lang/Boolean", "getBoolean", "(Ljava/lang/String;)Z",
                                       ARGUMENTS(value_object(name)))
                               .i;
}

bool network_uses_ipv6(struct thread *thread)
{
    struct system_natives *state = system_state(thread->vm);
    if (!state->has_chosen_protocols) {
        state->uses_ipv6 =
            !prefers_ipv4(thread) && has_family(AF_INET6) && has_ipv6_address() && !has_inherited_ipv4_socket();
        state->has_chosen_protocols = !exception_pending(thread);
    }
    return state->uses_ipv6;
}

NATIVE(ipv6_is_used)
{
    return value_int(network_uses_ipv6(thread));
}

NATIVE(ipv4_is_available)
{
    return value_int(has_family(AF_INET));
}
