#include "vm/library/natives/network/address.h"

#include "vm/execution/interpreter/call.h"

enum { JAVA_FAMILY_IPV4 = 1, NO_SCOPE = -1, MAPPED_WORD = 3 };

int address_of_socket(int socket, enum socket_end end, union socket_address *address)
{
    memset(address, 0, sizeof *address);
    socklen_t length = sizeof *address;
    return end == SOCKET_LOCAL ? getsockname(socket, &address->any, &length)
                               : getpeername(socket, &address->any, &length);
}

union socket_address address_copy(const struct sockaddr *address)
{
    union socket_address copy = {.any.sa_family = address->sa_family};
    memcpy(&copy, address, address_length(&copy));
    return copy;
}

union socket_address address_of_bytes(const struct object *bytes)
{
    union socket_address address = {.v6.sin6_family = AF_INET6};
    if (array_length(bytes) == sizeof address.v4.sin_addr) {
        address.v4.sin_family = AF_INET;
        memcpy(&address.v4.sin_addr, ARRAY_ELEMENTS(const char, bytes), sizeof address.v4.sin_addr);
    } else {
        memcpy(&address.v6.sin6_addr, ARRAY_ELEMENTS(const char, bytes), sizeof address.v6.sin6_addr);
    }
    return address;
}

union socket_address address_of_object(const struct object *inet_address)
{
    const struct object *holder = named_get(inet_address, "holder");
    if (NAMED_FIELD(const int32_t, holder, "family") == JAVA_FAMILY_IPV4)
        return (union socket_address){
            .v4 = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(NAMED_FIELD(const uint32_t, holder, "address"))}};
    holder = named_get(inet_address, "holder6");
    union socket_address address = address_of_bytes(named_get(holder, "ipaddress"));
    address.v6.sin6_scope_id = NAMED_FIELD(const uint32_t, holder, "scope_id");
    return address;
}

/* The wildcard of IPv4 becomes that of both protocols. */
union socket_address address_as_ipv6(union socket_address address)
{
    if (address.any.sa_family == AF_INET6)
        return address;
    union socket_address mapped = {.v6 = {.sin6_family = AF_INET6, .sin6_port = address.v4.sin_port}};
    if (address.v4.sin_addr.s_addr != INADDR_ANY) {
        mapped.v6.sin6_addr.s6_addr32[MAPPED_WORD - 1] = htonl(UINT16_MAX);
        mapped.v6.sin6_addr.s6_addr32[MAPPED_WORD] = address.v4.sin_addr.s_addr;
    }
    return mapped;
}

socklen_t address_length(const union socket_address *address)
{
    if (address->any.sa_family == AF_UNIX)
        return sizeof address->local;
    return address->any.sa_family == AF_INET ? sizeof address->v4 : sizeof address->v6;
}

bool address_has_same_host(const union socket_address *first, const union socket_address *second)
{
    if (first->any.sa_family != second->any.sa_family)
        return false;
    return first->any.sa_family == AF_INET ? first->v4.sin_addr.s_addr == second->v4.sin_addr.s_addr
                                           : IN6_ARE_ADDR_EQUAL(&first->v6.sin6_addr, &second->v6.sin6_addr);
}

static struct object *new_ipv4(struct thread *thread, in_addr_t address, struct handle name)
{
    struct class *class = class_load_boot(thread, "java/net/Inet4Address");
    if (class == NULL)
        return NULL;
    return call_constructor(thread, class, "(Ljava/lang/String;I)V",
                            ARGUMENTS(value_object(handle_get(name)), value_int((int32_t)ntohl(address))));
}

static struct object *new_ipv6(struct thread *thread, const struct sockaddr_in6 *address, struct handle name)
{
    struct class *class = class_load_boot(thread, "java/net/Inet6Address");
    struct object *bytes =
        class == NULL ? NULL : system_new_bytes(thread, &address->sin6_addr, sizeof address->sin6_addr);
    if (bytes == NULL)
        return NULL;
    int32_t scope = address->sin6_scope_id == 0 ? NO_SCOPE : (int32_t)address->sin6_scope_id;
    return call_constructor(thread, class, "(Ljava/lang/String;[BI)V",
                            ARGUMENTS(value_object(handle_get(name)), value_object(bytes), value_int(scope)));
}

struct object *address_new_inet(struct thread *thread, const union socket_address *address, struct object *name)
{
    HANDLE_SCOPE(thread);
    struct handle held_name = handle_new(thread, name);
    if (address->any.sa_family == AF_INET)
        return new_ipv4(thread, address->v4.sin_addr.s_addr, held_name);
    if (IN6_IS_ADDR_V4MAPPED(&address->v6.sin6_addr))
        return new_ipv4(thread, address->v6.sin6_addr.s6_addr32[MAPPED_WORD], held_name);
    return new_ipv6(thread, &address->v6, held_name);
}

struct object *address_new_path(struct thread *thread, const union socket_address *address)
{
    const char *path = address->local.sun_path;
    return system_new_bytes(thread, path, strnlen(path, sizeof address->local.sun_path));
}

struct object *address_new_inet_array(struct thread *thread, size_t length)
{
    struct class *element = class_load_boot(thread, "java/net/InetAddress");
    return element == NULL ? NULL : array_new_refs(thread, element, (int32_t)length);
}

/* For datagrams the library lays addresses out itself. */
CONSTANT_NATIVE(layout_family_ipv4, AF_INET)
CONSTANT_NATIVE(layout_family_ipv6, AF_INET6)
CONSTANT_NATIVE(layout_family_size, sizeof(sa_family_t))
CONSTANT_NATIVE(layout_family_offset, offsetof(struct sockaddr, sa_family))
CONSTANT_NATIVE(layout_ipv4_size, sizeof(struct sockaddr_in))
CONSTANT_NATIVE(layout_ipv4_port, offsetof(struct sockaddr_in, sin_port))
CONSTANT_NATIVE(layout_ipv4_address, offsetof(struct sockaddr_in, sin_addr))
CONSTANT_NATIVE(layout_ipv6_size, sizeof(struct sockaddr_in6))
CONSTANT_NATIVE(layout_ipv6_port, offsetof(struct sockaddr_in6, sin6_port))
CONSTANT_NATIVE(layout_ipv6_address, offsetof(struct sockaddr_in6, sin6_addr))
CONSTANT_NATIVE(layout_ipv6_scope, offsetof(struct sockaddr_in6, sin6_scope_id))
CONSTANT_NATIVE(layout_ipv6_flow, offsetof(struct sockaddr_in6, sin6_flowinfo))
