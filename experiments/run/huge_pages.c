#include "experiments/run/huge_pages.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* No more is advised than every boot fills, so no run takes more memory for it. */
enum { ADVISED_BYTES = 12 << 20, MAPPED_BLOCK_BYTES = 1 << 20 };

void huge_pages_for_malloc(void)
{
    /* Taking a block and giving it back leaves its addresses at the top of the arena, untouched. */
    mallopt(M_MMAP_THRESHOLD, ADVISED_BYTES + ADVISED_BYTES / 4);
    mallopt(M_TRIM_THRESHOLD, 2 * ADVISED_BYTES);
    char *block = malloc(ADVISED_BYTES);
    if (block == NULL)
        return;
    size_t lead_bytes = -(uintptr_t)block & ((size_t)sysconf(_SC_PAGESIZE) - 1);
    madvise(block + lead_bytes, ADVISED_BYTES - lead_bytes, MADV_HUGEPAGE);
    free(block);
    mallopt(M_MMAP_THRESHOLD, MAPPED_BLOCK_BYTES);
}
