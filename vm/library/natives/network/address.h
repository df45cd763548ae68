/* Socket addresses, between the system's form and Java's. */
#ifndef VM_LIBRARY_NATIVES_NETWORK_ADDRESS_H
#define VM_LIBRARY_NATIVES_NETWORK_ADDRESS_H

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "vm/library/natives/network/support.h"

union socket_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
    struct sockaddr_un local;
};

enum socket_end { SOCKET_LOCAL, SOCKET_PEER };

/* Returns -1 with errno set if it fails. */
int address_of_socket(int socket, enum socket_end end, union socket_address *address);

/* An IPv4 or IPv6 address of the C library's. */
union socket_address address_copy(const struct sockaddr *address);

/* From a byte[] of 4 or 16, and from an InetAddress. The port is 0. */
union socket_address address_of_bytes(const struct object *bytes);
union socket_address address_of_object(const struct object *inet_address);

/* The form in which an IPv6 socket takes an address. */
union socket_address address_as_ipv6(union socket_address address);

socklen_t address_length(const union socket_address *address);
bool address_has_same_host(const union socket_address *first, const union socket_address *second);

/* IPv4 and IPv6 have it in the same place. */
static inline int address_port(const union socket_address *address)
{
    return ntohs(address->v4.sin_port);
}

static inline void address_set_port(union socket_address *address, int port)
{
    address->v4.sin_port = htons((uint16_t)port);
}

/* These may collect, and return NULL with an exception pending. */

/* An InetAddress. The name is a String or NULL. */
struct object *address_new_inet(struct thread *thread, const union socket_address *address, struct object *name);

/* The path of a Unix-domain address, as a byte[]. */
struct object *address_new_path(struct thread *thread, const union socket_address *address);

struct object *address_new_inet_array(struct thread *thread, size_t length);

#endif
