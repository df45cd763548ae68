/* Fixed-size bit sets stored as arrays of words. */
#ifndef ANALYSIS_SUPPORT_BITS_H
#define ANALYSIS_SUPPORT_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline size_t bits_words(size_t bit_count)
{
    return (bit_count + 63) / 64;
}

static inline bool bits_test(const uint64_t *bits, size_t index)
{
    return (bits[index / 64] >> (index % 64)) & 1;
}

static inline void bits_set(uint64_t *bits, size_t index)
{
    bits[index / 64] |= UINT64_C(1) << (index % 64);
}

static inline void bits_clear(uint64_t *bits, size_t index)
{
    bits[index / 64] &= ~(UINT64_C(1) << (index % 64));
}

#endif
