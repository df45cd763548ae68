#include "analysis/support/memory.h"

#include <sanitizer/asan_interface.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "escapade/error.h"

enum { FIRST_BLOCK_BYTES = 2048, LARGEST_BLOCK_BYTES = 256 * 1024, POOL_ALIGNMENT = 8 };

/* Under AddressSanitizer, what a pool has not handed out is poisoned, and so is a gap after each allocation. */
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
enum { GAP_BYTES = 16 };
#else
enum { GAP_BYTES = 0 };
#endif

struct pool_block {
    struct pool_block *next;
    size_t size_bytes;
    char bytes[];
};

/* Running out of memory concerns the process, so this is the library's only state outside a context. */
static void (*out_of_memory_handler)(void);

void escapade_on_out_of_memory(void (*handler)(void))
{
    out_of_memory_handler = handler;
}

void memory_exhausted(void)
{
    if (out_of_memory_handler != NULL)
        out_of_memory_handler();
    abort();
}

static void *require(void *block)
{
    if (block == NULL)
        memory_exhausted();
    return block;
}

void *memory_zeroed(size_t count, size_t size)
{
    return require(calloc(count ? count : 1, size ? size : 1));
}

void *memory_resize(void *block, size_t count, size_t size)
{
    return require(reallocarray(block, count ? count : 1, size ? size : 1));
}

char *memory_string(const char *text)
{
    return require(strdup(text));
}

static char *format_arguments(const char *format, va_list arguments)
{
    char *text;
    if (vasprintf(&text, format, arguments) < 0)
        memory_exhausted();
    return text;
}

char *memory_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_arguments(format, arguments);
    va_end(arguments);
    return text;
}

static void pool_grow(struct pool *pool, size_t needed_bytes)
{
    size_t size_bytes = pool->blocks == NULL ? FIRST_BLOCK_BYTES : 2 * pool->blocks->size_bytes;
    if (size_bytes > LARGEST_BLOCK_BYTES)
        size_bytes = LARGEST_BLOCK_BYTES;
    if (size_bytes < needed_bytes)
        size_bytes = needed_bytes;
    struct pool_block *block = require(malloc(sizeof *block + size_bytes));
    block->next = pool->blocks;
    block->size_bytes = size_bytes;
    ASAN_POISON_MEMORY_REGION(block->bytes, size_bytes);
    *pool = (struct pool){block, block->bytes, block->bytes + size_bytes};
}

void *pool_zeroed(struct pool *pool, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX)
        memory_exhausted();
    size_t taken_bytes = (bytes + GAP_BYTES + POOL_ALIGNMENT - 1) & ~(size_t)(POOL_ALIGNMENT - 1);
    if (pool->blocks == NULL || taken_bytes > (size_t)(pool->limit - pool->top))
        pool_grow(pool, taken_bytes);
    char *block = pool->top;
    pool->top += taken_bytes;
    ASAN_UNPOISON_MEMORY_REGION(block, bytes);
    return memset(block, 0, bytes);
}

char *pool_string(struct pool *pool, const char *text, size_t length)
{
    return memcpy(pool_zeroed(pool, length + 1, 1), text, length);
}

char *pool_format(struct pool *pool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_arguments(format, arguments);
    va_end(arguments);
    char *copy = pool_string(pool, text, strlen(text));
    free(text);
    return copy;
}

void pool_free(struct pool *pool)
{
    for (struct pool_block *block = pool->blocks, *next; block != NULL; block = next) {
        next = block->next;
        free(block);
    }
    *pool = (struct pool){0};
}
