#ifndef VM_REGION_PREFIX_H
#define VM_REGION_PREFIX_H

#include <stdint.h>

/* What precedes each object in a region. */
struct prefix {
    uint32_t context_id; /* the decision that placed it */
    uint16_t arena;
    uint8_t edition : 7; /* of that decision */
    uint8_t is_lent : 1; /* an object of a younger frame has referred to it */
    uint8_t stores;      /* at least the number of references from its own frame's objects; sticks at its maximum */
};

enum { EDITIONS = 1 << 7 };

#endif
