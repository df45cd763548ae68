/* What the natives of sockets share. They wait as vm/library/natives/system/blocking.h describes. */
#ifndef VM_LIBRARY_NATIVES_NETWORK_SUPPORT_H
#define VM_LIBRARY_NATIVES_NETWORK_SUPPORT_H

#include "vm/library/natives/system/io_status.h"

#define SOCKET_EXCEPTION "java/net/SocketException"

/* The library asks for the system's constants and layouts through natives. */
#define CONSTANT_NATIVE(name, value) \
    NATIVE(name)                     \
    {                                \
        return value_int(value);     \
    }

/* The kind of SocketException that stands for an error number. */
const char *network_exception_for(int error);

/* Throws that exception if a system call's result is negative, and returns the result. */
int network_checked(struct thread *thread, int result);

/* Likewise, but a call that would wait or was interrupted gives its io_status. */
int network_status_of(struct thread *thread, int result);

/* Whether sockets are IPv6 ones, which serve IPv4 too. The first call decides, and runs Java. */
bool network_uses_ipv6(struct thread *thread);

int network_set_option(int socket, int level, int option, int value);
int network_get_option(int socket, int level, int option, int *value);

#endif
