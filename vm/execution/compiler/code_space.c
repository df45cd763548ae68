#include "vm/execution/compiler/code_space.h"

#include <sys/mman.h>
#include <unistd.h>

#include "analysis/support/memory.h"

enum { SPACE_BYTES = 128 << 20, LARGE_UNIT_BYTES = 4 << 20, CODE_ALIGNMENT = 32 };

static size_t round_up(size_t bytes, size_t multiple)
{
    return (bytes + multiple - 1) / multiple * multiple;
}

bool code_space_open(struct code_space *space)
{
    void *start = mmap(NULL, SPACE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    *space = (struct code_space){.start = start == MAP_FAILED ? NULL : start};
    return space->start != NULL;
}

void code_space_close(struct code_space *space)
{
    if (space->start != NULL)
        munmap(space->start, SPACE_BYTES);
}

bool code_space_is_nearly_full(const struct code_space *space)
{
    return space->used_bytes > SPACE_BYTES - LARGE_UNIT_BYTES;
}

bool code_space_add(struct code_space *space, const uint8_t *bytes, size_t size_bytes)
{
    size_t page_bytes = (size_t)getpagesize(), first = space->used_bytes / page_bytes * page_bytes;
    size_t end = round_up(space->used_bytes + size_bytes, page_bytes);
    if (end > SPACE_BYTES || mprotect(space->start + first, end - first, PROT_READ | PROT_WRITE) != 0)
        return false;
    memcpy(space->start + space->used_bytes, bytes, size_bytes);
    if (mprotect(space->start + first, end - first, PROT_READ | PROT_EXEC) != 0) {
        /* Code on the first page has been in use, and could not run again. */
        if (first < space->used_bytes)
            memory_exhausted();
        return false;
    }
    space->used_bytes = round_up(space->used_bytes + size_bytes, CODE_ALIGNMENT);
    return true;
}

void code_space_keep(struct code_space *space)
{
    space->kept_bytes = space->used_bytes = round_up(space->used_bytes, (size_t)getpagesize());
}

void code_space_clear(struct code_space *space)
{
    madvise(space->start + space->kept_bytes, space->used_bytes - space->kept_bytes, MADV_DONTNEED);
    space->used_bytes = space->kept_bytes;
}
