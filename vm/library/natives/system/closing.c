#include "vm/library/natives/system/closing.h"

#include <fcntl.h>
#include <linux/sockios.h>
#include <netinet/in.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>
#include <utlist.h>

#include "vm/execution/thread/clock.h"
#include "vm/library/natives/system/support.h"

enum { LINGER_CHECK_MS = 2 };

/* Closing first makes room for /dev/null when descriptors have run out. */
static int replace_with_null(int descriptor)
{
    close(descriptor);
    int null = open("/dev/null", O_RDWR);
    if (null < 0 || null == descriptor)
        return null;
    dup2(null, descriptor);
    return close(null);
}

/* No other file may take the number of a standard descriptor, and the host still reports on standard error. */
static int close_now(int descriptor)
{
    if (descriptor < 0 || descriptor == STDERR_FILENO)
        return 0;
    return descriptor < STDERR_FILENO ? replace_with_null(descriptor) : close(descriptor);
}

int closing_close(struct vm *vm, int descriptor)
{
    struct descriptor_use *use;
    LL_SEARCH_SCALAR(system_state(vm)->descriptor_uses, use, descriptor, descriptor);
    if (use == NULL)
        return close_now(descriptor);
    use->owes_close = true;
    return 0;
}

void closing_keep_open(struct vm *vm, struct descriptor_use *use)
{
    if (use->vm == NULL)
        LL_PREPEND(system_state(vm)->descriptor_uses, use);
    use->vm = vm;
}

void closing_end_use(struct descriptor_use *use)
{
    if (use->vm == NULL)
        return;
    LL_DELETE(system_state(use->vm)->descriptor_uses, use);
    if (use->owes_close)
        closing_close(use->vm, use->descriptor);
}

bool closing_prepare(struct vm *vm)
{
    struct system_natives *state = system_state(vm);
    int ends[2];
    if (state->dead_end == 0 && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0) {
        close(ends[0]);
        state->dead_end = ends[1];
    }
    return state->dead_end != 0;
}

int closing_begin(struct thread *thread, int descriptor)
{
    closing_linger(thread, descriptor);
    return closing_prepare(thread->vm) ? dup2(system_state(thread->vm)->dead_end, descriptor) : -1;
}

/* Only TCP lingers, and with unread input it resets the connection instead. */
static bool would_linger(int socket)
{
    int protocol = 0, unread = 0, unsent = 0;
    getsockopt(socket, SOL_SOCKET, SO_PROTOCOL, &protocol, &(socklen_t){sizeof protocol});
    ioctl(socket, SIOCINQ, &unread);
    ioctl(socket, SIOCOUTQ, &unsent);
    return protocol == IPPROTO_TCP && unread == 0 && unsent > 0;
}

void closing_linger(struct thread *thread, int descriptor)
{
    struct linger linger = {0};
    getsockopt(descriptor, SOL_SOCKET, SO_LINGER, &linger, &(socklen_t){sizeof linger});
    if (!linger.l_onoff || linger.l_linger == 0)
        return;
    uint64_t end_ns = vm_now_ns() + (uint64_t)(linger.l_linger * NS_PER_SECOND);
    struct pollfd hang_up = {.fd = descriptor};
    while (would_linger(descriptor) && vm_now_ns() < end_ns && thread_poll(thread, &hang_up, 1, LINGER_CHECK_MS) <= 0)
        continue;
    setsockopt(descriptor, SOL_SOCKET, SO_LINGER, &(struct linger){0}, sizeof linger);
}
