/* Allocation sites: one for each instruction and class. They live in the metadata space. */
#ifndef VM_GROUND_SITE_H
#define VM_GROUND_SITE_H

#include "vm/ground/context.h"
#include "vm/ground/object.h"
#include "vm/ground/vm.h"

struct site_key {
    uint32_t method_id, bci, class_id; /* method_id is 0 when no Java method was running */
};

/* What an allocation reads is in the first cache line, and in its contexts. */
struct site {
    uint64_t header;      /* the first word of a new heap object: its class and state */
    uint64_t plain_until; /* heap_until, or 0 if something must see each allocation */
    /* Of the measured objects. One counts as stack when it is placed, and as heap if no pop or reuse frees it. */
    struct escapade_amount heap, stack;
    union {
        uint32_t size_bytes;    /* of an instance */
        uint32_t element_shift; /* of an array */
    };
    uint64_t heap_until; /* the placer is not asked while heap.bytes stays within this */
    struct context root;
    struct site_history history;

    struct escapade_amount evicted;
    struct method *method;
    struct class *class;
    bool is_placeable; /* false if only the machine or a native has allocated here */
    bool is_quick;     /* it is in the placer's list of those whose plain_until may not be 0 */
    struct site *next_quick;
    struct site *heir; /* where its method or class is mortal, the site of their stand-ins; otherwise itself */
    struct kept_reasons *kept_reasons; /* private to vm/policy/decide */
    uint32_t number;                   /* of its heir, in order of creation */
    size_t index; /* in the statistics, where sites may share a row; SIZE_MAX until the run has ended */
    struct site_key key;
    UT_hash_handle hh;
};

static inline void amount_add(struct escapade_amount *amount, size_t size_bytes)
{
    amount->objects++;
    amount->bytes += size_bytes;
}

static inline void amount_merge(struct escapade_amount *total, struct escapade_amount part)
{
    total->objects += part.objects;
    total->bytes += part.bytes;
}

static inline void amount_remove(struct escapade_amount *amount, size_t size_bytes)
{
    amount->objects--;
    amount->bytes -= size_bytes;
}

#endif
