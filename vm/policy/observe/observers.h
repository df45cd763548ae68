/* What the files of vm/policy/observe share. */
#ifndef VM_POLICY_OBSERVE_OBSERVERS_H
#define VM_POLICY_OBSERVE_OBSERVERS_H

#include "vm/policy/observe/observe.h"

/* One allocation, freed with the thread. */
struct watched_thread {
    uint64_t bytes_until_look;       /* see oracle/room.c */
    uint16_t number;                 /* in order of starting; it wraps */
    uint32_t depth;                  /* in frames that a stack trace shows */
    uint32_t main_depth;             /* 1 while `main` is the oldest of them, otherwise 0 */
    uint32_t asserted_linking_depth; /* the thread's, when the outermost asserted call began */
    uint32_t scope_count;
    uint32_t scope_depths[]; /* see loading.c */
};

struct distance_watch {
    uint64_t bytes, fitting_bytes;
};

/* The oracle's counts. */
struct lifetime_watch {
    uint64_t unowned_bytes, main_bytes, thrown_bytes, shared_bytes, traced_bytes, copied_bytes;
    struct distance_watch *by_distance;
    size_t distance_count;
};

struct fates {
    struct escapade_amount heap, stack, evicted;
};

/* Finds the context that decides most bytes, if any decides more than half, without a count for each. */
struct vote {
    struct context *leader;
    uint64_t lead_bytes;
};

/* What is known of a site's objects, by its number. With count_lines, a site has a watch for each instruction of the
 * user's that leads to it, and those are numbered as they come. */
struct site_watch {
    struct site *site;
    struct escapade_location line; /* with count_lines */
    struct escapade_amount forbidden;
    struct fates own, loading;       /* with count_lines or count_loading */
    struct vote for_heap, for_stack; /* of the own objects */
    struct lifetime_watch own_lifetimes, loading_lifetimes;
};

enum { WATCH_BITS = 20 };

/* Where an object is counted. */
struct origin {
    uint32_t number : 31; /* of a site_watch */
    uint32_t is_loading : 1;
};

enum { SIZE_CLASS_COUNT = 40 };

struct observers {
    struct tracer *tracer;
    UT_array sites; /* struct site_watch */
    struct oracle *oracle;
    uint16_t thread_count;
    struct recorded_stack *stacks;
    struct origins *origins; /* with count_lines or count_loading */
    uint64_t asserted_calls;
    struct escapade_size_class sizes[SIZE_CLASS_COUNT]; /* by the logarithm of max_bytes */
};

struct site_watch *site_watch(struct observers *observers, uint32_t number);

struct watched_thread *watched_thread_new(struct thread *thread);

static inline struct watched_thread *watched_thread_of(struct thread *thread)
{
    return thread->watched != NULL ? thread->watched : watched_thread_new(thread);
}

/* An object counts as heap until it is released. */
void sizes_allocation(struct observers *observers, const struct object *object);
void sizes_release(struct observers *observers, const struct object *object);
void sizes_report(struct observers *observers, struct escapade_stats *stats);

void stacks_record(struct thread *thread, struct site *site, size_t size_bytes, bool is_loading);
void stacks_report(struct vm *vm, struct escapade_stats *stats);
void stacks_free(struct observers *observers);

/* Pushing a scope moves thread->watched. */
bool loading_opens_scope(const struct method *method);
void loading_push_scope(struct thread *thread, const struct method *method);
void loading_pop_scope(struct thread *thread);
bool loading_is_under_way(const struct thread *thread);

void loading_add_watch(struct escapade_loading *total, const struct site_watch *watch);
void loading_report(struct observers *observers, struct escapade_stats *stats, struct escapade_site_stats *sites);

/* Each is told of measured objects only. */
struct origin origins_allocation(struct thread *thread, struct site *site, const struct object *object,
                                 bool is_loading);
struct origin origins_eviction(struct vm *vm, const struct site *site, const struct object *from,
                               const struct object *to);
void origins_release(struct observers *observers, const struct object *object);
void origins_create(struct vm *vm);
void origins_free(struct observers *observers);

void lines_report(struct vm *vm, struct escapade_stats *stats);

#endif
