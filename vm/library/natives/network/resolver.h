/* The C library's resolver, whose calls can take many seconds and cannot be polled for. Each runs in a thread of the
 * system of its own, which touches nothing of the machine. These may collect, and return 0 or an EAI_ code. */
#ifndef VM_LIBRARY_NATIVES_NETWORK_RESOLVER_H
#define VM_LIBRARY_NATIVES_NETWORK_RESOLVER_H

#include <netdb.h>

#include "vm/library/natives/network/address.h"

/* The caller gives the list to freeaddrinfo. */
int resolver_find_addresses(struct thread *thread, const char *name, int family, struct addrinfo **addresses);
int resolver_find_name(struct thread *thread, union socket_address address, char name[static NI_MAXHOST]);

#endif
