/* For the tables of shapes and summaries, where looking up is most of the analysis's time. */
#ifndef ANALYSIS_ESCAPE_HASHING_H
#define ANALYSIS_ESCAPE_HASHING_H

#include <stdint.h>

#include "analysis/support/memory.h"

/* Addresses may go into a hash: these tables are never walked, so no verdict depends on their order. */
static inline unsigned hash_words(uint64_t first, uint64_t second, uint64_t third)
{
    const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15);
    return (unsigned)(((((first * odd) ^ second) * odd ^ third) * odd) >> 32);
}

/* Adds an item by its `key`. Left to itself, uthash lets a chain grow to ten items, each a cache miss. */
#define HASH_ADD_SPARSELY(head, hash, item)                                 \
    do {                                                                    \
        HASH_ADD_BYHASHVALUE(hh, head, key, sizeof(item)->key, hash, item); \
        if ((head)->hh.tbl->num_items > (head)->hh.tbl->num_buckets)        \
            HASH_EXPAND_BUCKETS(hh, (head)->hh.tbl, unused_out_of_memory);  \
    } while (0)

#endif
