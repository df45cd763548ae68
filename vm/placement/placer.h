/* What the files of the placer share with each other, the interpreter and the counters. */
#ifndef VM_PLACEMENT_PLACER_H
#define VM_PLACEMENT_PLACER_H

#include "vm/counters/site.h"
#include "vm/region/evict.h"

enum { CONTEXT_BUCKETS = 1 << 14 };

struct placer {
    bool learns; /* from the run */
    uint64_t analysis_ns;
    uint64_t allocations; /* under --gc-stress */
    uint32_t context_count;
    int32_t effort_between_reviews;
    struct context *proved;
    struct context *buckets[CONTEXT_BUCKETS];
};

/* A frame and the instruction that it is at. */
struct position {
    struct frame *frame;
    const struct insn *pc;
};

static inline struct position position_of_caller(struct position position)
{
    return (struct position){position.frame->caller, position.frame->return_pc};
}

/* Allocates and counts an object of the site, whose instruction is at `at`. An array's length is set. May collect;
 * returns NULL with an exception pending. */
struct object *placer_allocate(struct thread *thread, struct site *site, size_t size_bytes, int32_t length,
                               struct position at);

/* Likewise, where allocate_quickly has failed. */
struct object *placer_allocate_slowly(struct thread *thread, struct site *site, size_t size_bytes, int32_t length,
                                      struct position at);

/* Likewise, on the heap. */
struct object *placer_allocate_on_heap(struct thread *thread, struct site *site, size_t size_bytes, int32_t length);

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

/* Sends the site's next bytes to the heap without a look at their context. */
void placer_bypass(const struct vm *vm, struct site *site, uint64_t bytes);

/* Objects that no pop or reuse has freed count as heap. */
void placer_count_leftovers(struct thread *thread);

/* Fills in the placement and the reason. */
void placer_explain(struct vm *vm, const struct site *site, struct escapade_site_stats *stats);

/* Why most of the site's bytes on the heap are there. */
const char *placer_explain_heap(struct vm *vm, const struct site *site);

static inline unsigned place_of_call(const struct insn *call)
{
    return (uintptr_t)call / (CALL_UNITS * sizeof *call) % RECENT_CHILDREN;
}

/* A recent child is in its call's place or in the one beside it. Returns NULL if it takes context_child. */
static inline struct context *context_recent_child(char *base, const struct context *parent, const struct insn *call)
{
    struct context *child = (struct context *)(base + parent->recent_children[place_of_call(call)]);
    if (LIKELY(child->call == call))
        return child;
    child = (struct context *)(base + parent->recent_children[place_of_call(call) ^ 1]);
    return child->call == call ? child : NULL;
}

/* The child for the frame at `caller`, which is created if need be. */
struct context *context_child(struct vm *vm, struct context *parent, struct position caller);
void context_set_rule(struct context *context, enum rule rule);

/* Lets that weight go to the heap before the rule is reconsidered. context_wait also sets RULE_WAIT. */
void context_allow(struct context *context, int64_t weight);
void context_wait(struct context *context, int64_t weight);

/* Like context_wait, but a root waits without the placer, which is quicker. Returns the bytes that will bypass it. */
uint64_t context_rest(const struct vm *vm, struct context *context, int64_t weight);

/* Sends all of a site's objects to the heap for a while, twice as long for each rest that it has behind it. */
void placer_rest_site(const struct vm *vm, struct site *site, uint64_t first_bytes, unsigned most_doublings);

bool context_may_deepen(const struct vm *vm, const struct context *context, unsigned steps_taken);

/* What an object takes off a context's wait. */
static inline int64_t allocation_weight(size_t size_bytes)
{
    enum { WEIGHT_OF_AN_OBJECT = 100 };
    return (int64_t)size_bytes + WEIGHT_OF_AN_OBJECT;
}

static inline uint64_t mean_size_bytes(const struct site *site)
{
    return site->heap.objects == 0 ? sizeof(struct array) : site->heap.bytes / site->heap.objects;
}

/* What it costs to walk to a context and then leave the object on the heap after all. */
static inline int32_t wasted_effort(const struct context *context)
{
    return 1 + context->depth;
}

/* Asks the analysis or the policy along the present stack, and records the answers in the site's contexts.
 * `weight` is that of the object at hand. */
void decide_by_proof(struct thread *thread, struct site *site, struct position at, int64_t weight);

/* How many frames below `at` the analysis puts the site's objects, or -1. Records nothing. */
int proved_distance(struct vm *vm, const struct site *site, struct position at);

/* Gives a context whose wait is over a rule to try. `at` is the site's position. */
void learn_by_trial(struct vm *vm, struct context *context, struct position at);
void learn_from_eviction(struct thread *thread, struct context *context, const struct breach *breach,
                         const struct object *from, size_t scanned_bytes);

/* Rests a whole site if its contexts cost more to walk than they save. */
void learn_from_effort(const struct vm *vm, struct site *site, int64_t effort, int64_t kept_bytes);

#endif
