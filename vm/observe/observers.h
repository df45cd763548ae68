/* What the files of vm/observe share. */
#ifndef VM_OBSERVE_OBSERVERS_H
#define VM_OBSERVE_OBSERVERS_H

#include "vm/observe/observe.h"

/* One allocation, freed with the thread. */
struct watched_thread {
    uint32_t depth;                  /* in frames that a stack trace shows */
    uint32_t main_depth;             /* 1 while `main` is the oldest of them, otherwise 0 */
    uint32_t asserted_calls;         /* in progress */
    uint32_t asserted_linking_depth; /* the thread's, when the outermost of those began */
};

/* What is known of a site, by its number. */
struct site_watch {
    struct site *site;
    struct escapade_amount forbidden;
    uint64_t unowned_bytes, main_bytes;
    uint64_t *bytes_by_distance;
    size_t distance_count;
};

struct observers {
    struct tracer *tracer;
    UT_array sites;    /* struct site_watch */
    UT_array worklist; /* the oracle's */
    struct recorded_stack *stacks;
    uint64_t asserted_calls;
};

struct site_watch *site_watch(struct observers *observers, uint32_t number);

void oracle_allocation(struct thread *thread, const struct site *site, const struct object *object);
void oracle_store(struct thread *thread, const struct object *holder, struct object *value);

/* The object is the result or the exception of the top frame. */
void oracle_leave_frame(struct thread *thread, struct object *object);
void oracle_report(struct vm *vm, struct escapade_stats *stats, struct escapade_site_stats *sites);

void stacks_record(struct thread *thread, struct site *site, size_t size_bytes);
void stacks_report(struct vm *vm, struct escapade_stats *stats);
void stacks_free(struct observers *observers);

#endif
