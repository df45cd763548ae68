/* A site in a calling context. The contexts of a site form a graph. The root stands for the allocating frame. An edge
 * leads to the frame below, stopped at one particular call, or to the same frame with the class of one parameter known.
 * Ways that end in the same proof share a context, so recursion makes a cycle. */
#ifndef VM_GROUND_CONTEXT_H
#define VM_GROUND_CONTEXT_H

#include <stdbool.h>
#include <stdint.h>

#include "analysis/support/memory.h"

enum rule {
    RULE_DEEPER,   /* the caller decides */
    RULE_BY_CLASS, /* the class of a parameter decides */
    RULE_RESTART,  /* other contexts decide, again from the allocating frame */
    RULE_OWN,      /* this frame owns the objects */
    RULE_FOLLOW,   /* they go wherever a parameter is */
    RULE_BY_SIZE,  /* the array's size decides; only the slow path takes such an edge */
    RULE_WAIT,     /* the heap, for `wait` objects; then the policy is asked */
    RULE_HEAP,     /* the heap, for good */
};

/* Why objects are on the heap. */
enum cause {
    CAUSE_VERDICT, /* of the proof, or of the user's policy */
    CAUSE_UNSEEN_CODE,
    CAUSE_TOO_DEEP,
    CAUSE_CALLED_FROM_NATIVE,
    CAUSE_LATE_CLASS,
    CAUSE_UNLOADED_CLASS,
    CAUSE_HOLDER_WITHOUT_ROOM,
    CAUSE_COLD_HOLDER,
    CAUSE_HOLDER_AT_LIMIT,
    CAUSE_HOLDER_OUT_OF_BOUNDS,
    CAUSE_FRAME_CLEARED,
    CAUSE_STORED_IN_STATIC,
    CAUSE_STORED_IN_HEAP,
    CAUSE_STORED_IN_OLDER,
    CAUSE_RETURNED_PAST_OWNER,
    CAUSE_THROWN_PAST_OWNER,
};

/* The instruction at which an object was last evicted. */
struct escape_record {
    const struct method *method;
    const struct class *holder_class;
    const struct class *carrier_class; /* of the object that reached it, if it did not escape by itself */
    uint32_t bci;
    bool was_for_room; /* its frame was cleared, at a store into a holder that had not fitted */
};

/* What learning keeps for a context. */
struct trial {
    uint64_t forgiven_bytes; /* of placed_bytes, those that have made up for evictions */
    /* Of a rest that ends early with a frame: that frame's first arena and its serial, and what is left of the rest. */
    const struct arena *awaited;
    uint32_t serial, objects_left;
    enum rule rule_before : 8;
    uint8_t pardons, early_ends, rests;
    bool has_begun;
    bool has_followed; /* and been wrong */
};

enum plain_key { KEY_OF_A_ROOT = 1, KEY_OF_A_RESTART };

enum { RECENT_CHILDREN = 8 };

/* What an allocation reads is in the first cache line. */
struct context {
    _Alignas(CACHE_LINE_BYTES) uint32_t recent_children[RECENT_CHILDREN]; /* ids, by a hash of their keys */
    uintptr_t key;         /* of the edges that lead here: a call's address, a class's id, a size or a plain_key */
    uint64_t placed_bytes; /* in regions, evicted or not */
    uint64_t heap_bytes;   /* measured ones, evicted or not */
    uint32_t wait;
    enum rule rule : 8;
    union {
        uint8_t parameter; /* the slot that the rule names */
        uint8_t step;      /* under RULE_DEEPER, what leaving the frame adds to an object's distance */
    };
    uint8_t edition;  /* changes when the rule does, or a proof that it rests on */
    uint8_t fallback; /* the state of its objects on the heap: see enum fallback */

    struct site *site;
    struct context *parent; /* on the first way that led here */
    struct edge *edges;
    struct summary *proof;
    const struct escapade_verdict *verdict; /* the proof in words, once they are needed */
    struct scalar_tally *tallies;           /* see vm/execution/placement/scalars.h */
    struct inquiry *inquiry;                /* what an extended policy was asked */
    struct context *next_in_site, *next_of_proof;
    uint32_t depth; /* in frames, on that first way */
    uint32_t visit; /* the last void that reached it */
    enum cause cause : 8;
    uint8_t misses; /* of recent_children */
    bool has_reused_editions;
    bool has_guessed; /* a rule of the user's policy has been no claim */
    bool is_visible;  /* its frame is; see code.h */
    bool is_in_use;   /* by an object in a region; set only while classes are freed */
    struct trial trial;
    struct escape_record escape;
};

/* What the placer keeps for a site as a whole, since its contexts began. Bytes are those of measured objects. */
struct site_history {
    uint64_t cold_bytes;                              /* allocated before it was decided */
    uint64_t full_bytes;                              /* refused by a full region */
    uint64_t distant_bytes;                           /* refused by max_distance */
    uint64_t large_bytes;                             /* refused by max_object_bytes */
    uint64_t leftover_bytes;                          /* still in a region when the run ended */
    uint64_t earlier_heap_bytes, earlier_stack_bytes; /* the site's, when they began */
    uint32_t context_count;
};

#endif
