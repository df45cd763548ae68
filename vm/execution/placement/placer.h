/* What the files of the placer share with each other, the interpreter and the policies. */
#ifndef VM_EXECUTION_PLACEMENT_PLACER_H
#define VM_EXECUTION_PLACEMENT_PLACER_H

#include "vm/execution/placement/distances.h"
#include "vm/ground/site.h"
#include "vm/memory/region/evict.h"

enum { EDGE_BUCKETS = 1 << 16, RECENT_SITES = 256 };

struct placer {
    uint64_t quick_object_bytes; /* the quick path places nothing larger, */
    uint32_t quick_distance;     /* and nothing further */
    struct distances distances;
    struct site *quick_sites;
    struct scalar_tally *tallies, *spare_tallies; /* see scalars.h */
    struct escapade_amount scalar[2];             /* the part of the stack's count that they have given, by is_reused */
    const struct policy *policy;
    uint64_t analysis_ns;
    uint64_t allocations; /* under --gc-stress */
    struct escapade_excuses excuses;
    uint32_t void_count;
    /* For an observer of an allocation or an eviction: the context that decided, or NULL if it was none's decision. */
    struct context *decider;
    struct milestone *milestones;   /* see walk.c */
    struct pool pool;               /* of edges and of reasons in words; lasts until classes are freed */
    struct site *spare_sites;       /* chained by `heir` */
    struct context *spare_contexts; /* chained by next_in_site */
    uint32_t heir_count;
    struct site *sites, *recent_sites[RECENT_SITES];
    struct edge *buckets[EDGE_BUCKETS];
};

/* Allocation (placer.c) */

/* The caller gives it a policy before the run. */
void placer_create(struct vm *vm);
void placer_destroy(struct vm *vm);

/* Allocates and counts an object of the site, whose instruction is at `at`. An array's length is set. May collect;
 * returns NULL if the heap is full. */
struct object *placer_allocate(struct thread *thread, struct site *site, size_t size_bytes, int32_t length,
                               struct position at);

/* Likewise, where allocate_quickly has failed. */
struct object *placer_allocate_slowly(struct thread *thread, struct site *site, size_t size_bytes, int32_t length,
                                      struct position at);

/* Likewise, where the context that decides is known. With an `owner` it owns the object, and otherwise its rule is
 * RULE_HEAP. */
struct object *placer_allocate_by(struct thread *thread, struct context *context, size_t size_bytes, int32_t length,
                                  struct position owner, uint32_t distance);

/* Likewise, on the heap. */
struct object *placer_allocate_on_heap(struct thread *thread, struct site *site, size_t size_bytes, int32_t length);

/* Makes an object that the context has placed already, or returns NULL if there is no room for it. May collect. */
struct object *placer_place_again(struct thread *thread, struct context *context, size_t size_bytes, int32_t length,
                                  struct position owner, uint32_t distance);

/* The site of an instruction that the placer decides for. */
struct site *placer_site(struct vm *vm, struct position at, struct class *class);

/* The collector and the scheduler keep track of such objects. */
static inline bool class_needs_heap(const struct vm *vm, const struct class *class)
{
    return class->has_finalizer || class->strength != NOT_A_REFERENCE ||
           (vm->counting && class_is_subtype(class, vm->known.thread));
}

/* Sets a new site up, and every site again when boot ends. */
void placer_start_site(const struct vm *vm, struct site *site);

/* Takes back all that has been decided for it. */
void placer_restart_site(struct vm *vm, struct site *site);

/* The quick paths count all that they allocate. This sends every allocation down the slow one, which opens them again
 * while vm->measuring. */
void placer_close_quick_paths(struct vm *vm);

/* Sites (sites.c) */

/* Creates the site if need be. `method` may be NULL. */
struct site *site_at(struct vm *vm, struct method *method, uint32_t bci, struct class *class);

/* All sites in order of creation, chained by hh.next. */
struct site *sites_first(const struct vm *vm);

/* Moves the site's counts to its heir. */
void site_bequeath(struct site *site);

/* Does that too. The site must have no contexts. */
void site_free(struct vm *vm, struct site *site);

/* Freeing classes (forget.c) */

/* Spares the doomed groups that an object in a region still names. */
void placer_reprieve_groups(struct vm *vm);

/* Follows that, and a full collection. Frees the doomed sites, and restarts the others. */
void placer_forget_doomed(struct vm *vm);

/* Accounts (breach.c) */

/* Evicts the object, corrects the counts and tells the policy. Returns its new place. Does not collect. */
struct object *placer_evict(struct thread *thread, const struct breach *breach);

/* Objects that no pop or reuse has freed count as heap. */
void placer_count_leftovers(struct thread *thread);

/* The graph of contexts (context.c, walk.c) */

/* The one that placed a region object. */
static inline struct context *context_of(const struct object *object)
{
    return (struct context *)(space_base_of(object) + (size_t)prefix_of(object)->context_line * CACHE_LINE_BYTES);
}

/* Calls and classes both lie at least this far apart. */
static inline unsigned place_of_key(uintptr_t key)
{
    return key / (CALL_UNITS * sizeof(struct insn)) % RECENT_CHILDREN;
}

/* A recent child is in its key's place or in the one beside it. Returns NULL if it takes context_child. */
static inline struct context *context_recent_child(char *base, const struct context *parent, uintptr_t key)
{
    struct context *child = (struct context *)(base + parent->recent_children[place_of_key(key)]);
    if (LIKELY(child->key == key))
        return child;
    child = (struct context *)(base + parent->recent_children[place_of_key(key) ^ 1]);
    return child->key == key ? child : NULL;
}

/* Takes the edge that the parent's rule names from the frame at `at`, and moves `at` to its end. */
struct context *context_child(struct vm *vm, struct context *parent, struct position *at);

/* NULL if no object has taken that edge since the parent's last void. */
struct context *context_known_child(const struct vm *vm, const struct context *parent, uintptr_t key);

/* Takes the edge with this key, which ends in the frame at `end`. */
struct context *context_by_key(struct vm *vm, struct context *parent, uintptr_t key, struct position end);

/* Goes on to the context that has no edge to take, and its frame. The allocating one is at `origin`. */
struct context *context_walk(struct vm *vm, struct context *context, struct position *at, struct position origin);
void context_forget_walks(struct vm *vm);

/* The visible frames from `origin` down to, but not including, `owner`. */
uint32_t walk_distance(struct vm *vm, struct frame *origin, struct frame *owner);

void context_start_root(struct site *site);

/* Frees those that are not in use, and empties the others. Their edges must go too. */
void contexts_restart(struct vm *vm, struct site *site);

void context_set_proof(struct context *context, struct summary *proof);
void context_set_rule(struct context *context, enum rule rule);
void context_set_heap(struct context *context, enum cause cause, enum fallback fallback);

/* Whether the site may have more contexts. */
bool context_may_branch(const struct context *context);

/* Takes back the context's rule and edges. What it and those beyond it have placed may now be evicted. */
void context_void(struct vm *vm, struct context *context);

#endif
