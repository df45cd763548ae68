#include "experiments/run/huge_pages.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { ADVISED_BYTES = 64 << 20, MAPPED_BLOCK_BYTES = 1 << 20, USUAL_PAD_BYTES = 128 << 10 };

void huge_pages_for_malloc(void)
{
    /* Taking a block makes the arena grow by the pad, whose pages stay untouched until they are needed. */
    mallopt(M_MMAP_THRESHOLD, MAPPED_BLOCK_BYTES);
    mallopt(M_TRIM_THRESHOLD, 2 * ADVISED_BYTES);
    mallopt(M_TOP_PAD, ADVISED_BYTES);
    char *block = malloc(MAPPED_BLOCK_BYTES / 2);
    mallopt(M_TOP_PAD, USUAL_PAD_BYTES);
    if (block == NULL)
        return;
    size_t lead_bytes = -(uintptr_t)block & ((size_t)sysconf(_SC_PAGESIZE) - 1);
    madvise(block + lead_bytes, ADVISED_BYTES, MADV_HUGEPAGE);
    free(block);
}
