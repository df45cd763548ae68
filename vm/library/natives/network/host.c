/* Hosts: their names and addresses, whether they answer, and the settings of this one. */
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "vm/library/natives/network/connection.h"
#include "vm/library/natives/network/resolver.h"

#define UNKNOWN_HOST "java/net/UnknownHostException"

enum { ECHO_PORT = 7, UNKNOWN_PORT = -1 };

/* The bits of InetAddressResolver.LookupPolicy. */
enum lookup_policy { WANTS_IPV4 = 1, WANTS_IPV6 = 2, IPV4_FIRST = 4, IPV6_FIRST = 8 };

static const char *own_name(char name[static HOST_NAME_MAX + 1])
{
    return gethostname(name, HOST_NAME_MAX + 1) == 0 ? name : "localhost";
}

NATIVE(host_own_name)
{
    char name[HOST_NAME_MAX + 1];
    return value_object(string_new(thread, own_name(name)));
}

NATIVE(host_own_domain)
{
    char name[HOST_NAME_MAX + 1];
    const char *dot = strchr(own_name(name), '.');
    return value_object(string_new(thread, dot == NULL ? NULL : dot + 1));
}

static bool is_repeated(const struct addrinfo *list, const struct addrinfo *entry)
{
    union socket_address address = address_copy(entry->ai_addr);
    for (; list != entry; list = list->ai_next) {
        union socket_address earlier = address_copy(list->ai_addr);
        if (address_has_same_host(&earlier, &address))
            return true;
    }
    return false;
}

/* The addresses of `first_family` come first. The order is otherwise the resolver's. */
static struct object *new_addresses(struct thread *thread, const struct addrinfo *list, int first_family,
                                    struct handle name)
{
    int32_t count = 0, first_count = 0;
    for (const struct addrinfo *entry = list; entry != NULL; entry = entry->ai_next) {
        bool is_new = !is_repeated(list, entry);
        count += is_new;
        first_count += is_new && entry->ai_family == first_family;
    }
    struct handle array = handle_new(thread, address_new_inet_array(thread, (size_t)count));
    int32_t next_first = 0, next_other = first_count;
    for (const struct addrinfo *entry = list; entry != NULL && !exception_pending(thread); entry = entry->ai_next) {
        if (is_repeated(list, entry))
            continue;
        union socket_address address = address_copy(entry->ai_addr);
        struct object *element = address_new_inet(thread, &address, handle_get(name));
        array_set_ref(thread, handle_get(array), entry->ai_family == first_family ? next_first++ : next_other++,
                      element);
    }
    return handle_get(array);
}

static union value look_up(struct thread *thread, struct arguments args, int policy)
{
    if (!require_argument(thread, args, 1))
        return NO_VALUE;
    OWNED_TEXT name = string_to_utf8(thread, arg_object(args, 1));
    int wanted = policy & (WANTS_IPV4 | WANTS_IPV6);
    int family = wanted == WANTS_IPV4 ? AF_INET : wanted == WANTS_IPV6 ? AF_INET6 : AF_UNSPEC;
    struct addrinfo *list;
    int failure = resolver_find_addresses(thread, name, family, &list);
    if (failure != 0) {
        throw_new(thread, UNKNOWN_HOST, "%s: %s", name, gai_strerror(failure));
        return NO_VALUE;
    }
    int first_family = policy & IPV4_FIRST ? AF_INET : policy & IPV6_FIRST ? AF_INET6 : AF_UNSPEC;
    struct object *addresses = new_addresses(thread, list, first_family, arg_handle(args, 1));
    freeaddrinfo(list);
    return value_object(addresses);
}

NATIVE(host_ipv4_addresses)
{
    return look_up(thread, args, WANTS_IPV4);
}

NATIVE(host_addresses_by_policy)
{
    return look_up(thread, args, arg_int(args, 2));
}

/* JDK 17 keeps the order in a static field. */
NATIVE(host_addresses)
{
    static const int orders[] = {IPV4_FIRST, IPV6_FIRST, 0};
    const struct class *class = class_load_boot(thread, "java/net/InetAddress");
    if (class == NULL)
        return NO_VALUE;
    int32_t preference = OBJECT_FIELD(int32_t, thread->vm->statics, class_field_offset(class, "preferIPv6Address"));
    return look_up(thread, args, WANTS_IPV4 | WANTS_IPV6 | orders[preference]);
}

NATIVE(host_name_of_address)
{
    char name[NI_MAXHOST];
    if (resolver_find_name(thread, address_of_bytes(arg_object(args, 1)), name) == 0)
        return value_object(string_new(thread, name));
    throw_new(thread, UNKNOWN_HOST, NULL);
    return NO_VALUE;
}

struct probe {
    union socket_address target;
    union socket_address source; /* of no family if any will do */
    int hops, timeout_ms;
};

/* A host that refuses the connection has answered too. */
static bool answers(struct thread *thread, int socket, const struct probe *probe)
{
    bool is_ipv6 = probe->target.any.sa_family == AF_INET6;
    if (probe->hops > 0)
        network_set_option(socket, is_ipv6 ? IPPROTO_IPV6 : IPPROTO_IP, is_ipv6 ? IPV6_UNICAST_HOPS : IP_TTL,
                           probe->hops);
    if (probe->source.any.sa_family != AF_UNSPEC &&
        network_checked(thread, bind(socket, &probe->source.any, address_length(&probe->source))) < 0)
        return false;
    int result = connect(socket, &probe->target.any, address_length(&probe->target));
    if (result < 0 && errno == EINPROGRESS) {
        if (thread_poll(thread, &(struct pollfd){.fd = socket, .events = POLLOUT}, 1, probe->timeout_ms) <= 0)
            return false;
        result = connection_outcome(socket);
    }
    return result == 0 || errno == ECONNREFUSED;
}

static union value reach(struct thread *thread, struct probe probe)
{
    address_set_port(&probe.target, ECHO_PORT);
    int socket = connection_open(thread, probe.target.any.sa_family, SOCK_STREAM | SOCK_NONBLOCK);
    if (socket < 0)
        return NO_VALUE;
    bool has_answered = answers(thread, socket, &probe);
    close(socket);
    return value_int(has_answered);
}

static union socket_address scoped_address(const struct object *bytes, int32_t scope)
{
    if (bytes == NULL)
        return (union socket_address){.any.sa_family = AF_UNSPEC};
    union socket_address address = address_of_bytes(bytes);
    if (address.any.sa_family == AF_INET6 && scope > 0)
        address.v6.sin6_scope_id = (uint32_t)scope;
    return address;
}

NATIVE(host_is_reachable_by_ipv4)
{
    struct probe probe = {.target = scoped_address(arg_object(args, 1), 0),
                          .timeout_ms = arg_int(args, 2),
                          .source = scoped_address(arg_object(args, 3), 0),
                          .hops = arg_int(args, 4)};
    return probe.target.any.sa_family == AF_INET ? reach(thread, probe) : value_int(false);
}

NATIVE(host_is_reachable)
{
    return reach(thread, (struct probe){.target = scoped_address(arg_object(args, 1), arg_int(args, 2)),
                                        .timeout_ms = arg_int(args, 3),
                                        .source = scoped_address(arg_object(args, 4), arg_int(args, 6)),
                                        .hops = arg_int(args, 5)});
}

/* The range from which the system picks a port for a socket that asks for none. */
static int32_t automatic_port(bool wants_highest)
{
    FILE *file = fopen("/proc/sys/net/ipv4/ip_local_port_range", "re");
    if (file == NULL)
        return UNKNOWN_PORT;
    char line[32], *rest;
    bool has_line = fgets(line, sizeof line, file) != NULL;
    fclose(file);
    if (!has_line)
        return UNKNOWN_PORT;
    long lowest = strtol(line, &rest, 10);
    return (int32_t)(wants_highest ? strtol(rest, NULL, 10) : lowest);
}

CONSTANT_NATIVE(host_lowest_port, automatic_port(false))
CONSTANT_NATIVE(host_highest_port, automatic_port(true))
