/* A site in a calling context. The contexts of a site form a tree: the root stands for the allocating frame, and a
 * child for the frame below its parent's, stopped at one particular call. */
#ifndef VM_PLACEMENT_CONTEXT_H
#define VM_PLACEMENT_CONTEXT_H

#include <stdbool.h>
#include <stdint.h>

#include "analysis/support/memory.h"

enum rule {
    RULE_WAIT,   /* the heap, until `wait` runs out */
    RULE_HEAP,   /* the heap, for good */
    RULE_DEEPER, /* the caller decides */
    RULE_OWN,    /* this frame owns the objects */
    RULE_FOLLOW, /* they go wherever one of this frame's parameters is */
};

/* Why objects are on the heap. */
enum cause {
    CAUSE_COLD,
    CAUSE_PROOF,
    CAUSE_PROOF_OPEN,
    CAUSE_PROOF_UNFINISHED,
    CAUSE_TOO_DEEP,
    CAUSE_CALLED_FROM_NATIVE,
    CAUSE_STORED_IN_STATIC,
    CAUSE_STORED_IN_HEAP,
    CAUSE_STORED_IN_OLDER,
    CAUSE_RETURNED,
    CAUSE_THROWN,
    CAUSE_FRAME_CLEARED,
};

/* The instruction at which an object was last evicted. Of an open proof, only the method that it has reached. */
struct escape_record {
    const struct method *method;
    const struct class *holder_class;
    const struct class *carrier_class; /* of the object that reached it, if it did not escape by itself */
    uint32_t bci;
};

enum { RECENT_CHILDREN = 8 };

/* What an allocation reads is in the first cache line. */
struct context {
    _Alignas(CACHE_LINE_BYTES) uint32_t recent_children[RECENT_CHILDREN]; /* ids, by a hash of the call */
    const struct insn *call;
    uint64_t placed_bytes; /* in regions, evicted or not */
    uint64_t heap_bytes;   /* evicted ones included */
    int32_t wait;          /* the weight that may go to the heap before the rule is reconsidered */
    enum rule rule : 8;
    uint8_t parameter; /* the slot to follow */
    uint8_t edition;   /* changes with the rule */
    uint8_t depth;

    struct site *site;
    struct context *parent, *next_in_bucket;
    enum cause cause : 8;
    bool is_proved;
    bool has_followed; /* and been wrong */
    uint8_t rests;
    uint8_t misses; /* of recent_children */
    int32_t credit;
    uint64_t credited_bytes;
    int32_t stake; /* what `wait` started from */
    struct escape_record escape;
    const struct proof_token *token;
    const char *reason, *reason_kind; /* the analysis's */
    struct context *next_in_site, *next_proved;
};

/* What the placer keeps for a site as a whole. */
struct site_history {
    uint64_t full_bytes;     /* refused by a full region */
    uint64_t leftover_bytes; /* still in a region when the run ended */
    uint64_t reviewed_bytes; /* of those on the stack, when the site was last reviewed */
    uint32_t context_count;
    uint8_t rests;
    bool has_rested; /* as a whole, with the contexts that were doing well */
};

#endif
