/* Making sockets and connections, in any family. */
#ifndef VM_LIBRARY_NATIVES_NETWORK_CONNECTION_H
#define VM_LIBRARY_NATIVES_NETWORK_CONNECTION_H

#include "vm/library/natives/network/address.h"

/* What the library expects of a connect or an accept that has succeeded. */
enum { CONNECTED = 1 };

/* Returns the descriptor, or -1 with an exception pending. */
int connection_open(struct thread *thread, int family, int type);

/* Readies the machine for a socket, whether it opens it or inherits it. */
void connection_prepare(struct vm *vm);

/* How a connect that was in progress has ended: 0, or -1 with errno set. */
int connection_outcome(int socket);

/* These wait unless the socket is non-blocking, and so may collect. They return CONNECTED or an io_status. */
int connection_make(struct thread *thread, int socket, const union socket_address *peer);

/* The arguments are the FileDescriptors of the listener and of the new socket. */
int connection_accept(struct thread *thread, struct arguments args, union socket_address *peer);

#endif
