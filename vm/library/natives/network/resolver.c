#include "vm/library/natives/network/resolver.h"

#include <pthread.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    /* An answer from /etc/hosts comes well within this, and so does not change the order of threads. */
    LONGEST_HOLD_MS = 100,
    STACK_BYTES = 1 << 20,
};

/* Not on the asker's stack, which goes if the run ends before the answer comes. */
struct query {
    int (*ask)(struct query *query);
    int answered; /* an eventfd */
    int result;
    union socket_address address; /* of which a search by name uses only the family */
    struct addrinfo *addresses;
    char name[]; /* to search for, or room for the one found */
};

static void *answer(void *argument)
{
    struct query *query = argument;
    query->result = query->ask(query);
    eventfd_write(query->answered, 1);
    return NULL;
}

/* Signals must reach the machine's own thread, whose waits they end. */
static bool start(pthread_t *worker, struct query *query)
{
    sigset_t all;
    sigfillset(&all);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setsigmask_np(&attributes, &all);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool has_started = pthread_create(worker, &attributes, answer, query) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

static int run(struct thread *thread, struct query *query)
{
    query->answered = eventfd(0, EFD_CLOEXEC);
    if (query->answered < 0)
        return EAI_SYSTEM;
    pthread_t worker;
    query->result = EAI_MEMORY;
    if (start(&worker, query)) {
        if (!threads_hold_for_file(thread->vm, (struct pollfd){.fd = query->answered, .events = POLLIN},
                                   LONGEST_HOLD_MS)) {
            threads_follow_real_time(thread->vm);
            thread_await_file(thread, query->answered, POLLIN);
        }
        pthread_join(worker, NULL);
    }
    close(query->answered);
    return query->result;
}

static int ask_for_addresses(struct query *query)
{
    struct addrinfo hints = {.ai_family = query->address.any.sa_family, .ai_socktype = SOCK_STREAM};
    return getaddrinfo(query->name, NULL, &hints, &query->addresses);
}

int resolver_find_addresses(struct thread *thread, const char *name, int family, struct addrinfo **addresses)
{
    size_t name_bytes = strlen(name) + 1;
    struct query *query = memory_zeroed(1, sizeof *query + name_bytes);
    query->ask = ask_for_addresses;
    query->address.any.sa_family = (sa_family_t)family;
    memcpy(query->name, name, name_bytes);
    int result = run(thread, query);
    *addresses = query->addresses;
    free(query);
    return result;
}

static int ask_for_name(struct query *query)
{
    return getnameinfo(&query->address.any, address_length(&query->address), query->name, NI_MAXHOST, NULL, 0,
                       NI_NAMEREQD);
}

int resolver_find_name(struct thread *thread, union socket_address address, char name[static NI_MAXHOST])
{
    struct query *query = memory_zeroed(1, sizeof *query + NI_MAXHOST);
    query->ask = ask_for_name;
    query->address = address;
    int result = run(thread, query);
    memcpy(name, query->name, NI_MAXHOST);
    free(query);
    return result;
}
