/* Allocation that cannot fail: when malloc does, the handler of escapade_on_out_of_memory ends the process.
 * Include this header instead of uthash's, so that its containers fail the same way. */
#ifndef ANALYSIS_SUPPORT_MEMORY_H
#define ANALYSIS_SUPPORT_MEMORY_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

_Noreturn void memory_exhausted(void);

/* Takes eight bytes at a time, where uthash's own function takes one. */
static inline unsigned memory_hash(const void *key, size_t length)
{
    const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15);
    const unsigned char *bytes = key;
    uint64_t hash = length, word;
    for (; length >= sizeof word; length -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = (hash ^ word) * odd;
        hash ^= hash >> 32;
    }
    for (word = 0; length > 0; length--)
        word = word << 8 | *bytes++; // NOLINT(clang-analyzer-core.UndefinedBinaryOperatorResult): keys are fully set
    return (unsigned)((hash ^ word) * odd >> 32);
}

#define HASH_FUNCTION(key, length, hash) ((hash) = memory_hash(key, length))
#define uthash_fatal(message) memory_exhausted()
#define utarray_oom() memory_exhausted()
#define utstring_oom() memory_exhausted()
#include <utarray.h>
#include <uthash.h>
#include <utstring.h>

/* Follows an addition to a table that is read often. Left to itself, uthash lets a chain grow to ten items, each a
 * cache miss. */
#define HASH_KEEP_SPARSE(head)                                             \
    do {                                                                   \
        if ((head)->hh.tbl->num_items > (head)->hh.tbl->num_buckets / 2)   \
            HASH_EXPAND_BUCKETS(hh, (head)->hh.tbl, unused_out_of_memory); \
    } while (0)

/* Empties a table whose items came from malloc, and frees them. */
#define HASH_FREE_ALL(head)                     \
    do {                                        \
        __typeof__(head) item_ = (head), next_; \
        HASH_CLEAR(hh, head);                   \
        for (; item_ != NULL; item_ = next_) {  \
            next_ = item_->hh.next;             \
            free(item_);                        \
        }                                       \
    } while (0)

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { CACHE_LINE_BYTES = 64 };

/* The caller frees these. */
__attribute__((returns_nonnull)) void *memory_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t count, size_t size);
__attribute__((returns_nonnull)) char *memory_string(const char *text);
__attribute__((returns_nonnull, format(printf, 1, 2))) char *memory_format(const char *format, ...);

/* Zeroed memory that is freed in one go. A zeroed struct is an empty pool. */
struct pool {
    struct pool_block *blocks;
    char *top, *limit;
};

__attribute__((returns_nonnull)) void *pool_zeroed(struct pool *pool, size_t count, size_t size);
__attribute__((returns_nonnull)) char *pool_string(struct pool *pool, const char *text, size_t length);
__attribute__((returns_nonnull, format(printf, 2, 3))) char *pool_format(struct pool *pool, const char *format, ...);
void pool_free(struct pool *pool);

#define POOL_NEW(pool, type, count) ((type *)pool_zeroed((pool), (count), sizeof(type)))

#endif
