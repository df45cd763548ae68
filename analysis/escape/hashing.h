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

#endif
