/* The basic blocks of a method's translated code, and which slots are live. Exceptions have no edges, since only the
 * interpreter runs a handler. */
#ifndef VM_EXECUTION_COMPILER_OUTLINE_H
#define VM_EXECUTION_COMPILER_OUTLINE_H

#include "vm/ground/class.h"
#include "vm/ground/code.h"

struct outline_block {
    const struct insn *first, *last;
    uint32_t successor_count, predecessor_count;
    uint32_t *successors, *predecessors; /* may repeat a block */
    /* Sets of slots. The last two say how those that are live at its start are next read, as far as that shows. */
    uint64_t *assigned, *wide, *floating;
    bool has_call, has_allocation;
    bool is_in_loop; /* it lies between a backward jump and its target */
};

struct outline {
    const struct code *code;
    const uint64_t *block_starts; /* a bit for each unit */
    /* The rest waits for outline_complete. */
    uint32_t block_count;
    struct outline_block *blocks;
    uint32_t *block_of; /* by unit */
    uint64_t *live;     /* by unit, as the maps are */
};

void outline_start(struct outline *outline, struct pool *pool, const struct method *method);

/* Does nothing the second time. */
void outline_complete(struct outline *outline, struct pool *pool, const struct method *method);

/* What may still be read before the instruction, by the method, its handlers, the collector or the placer. A call's
 * second unit has the set for while it runs. */
static inline const uint64_t *outline_live_at(const struct outline *outline, const struct insn *pc)
{
    return outline->live + (size_t)(pc - outline->code->insns) * outline->code->map_words;
}

static inline uint32_t outline_block_at(const struct outline *outline, const struct insn *pc)
{
    return outline->block_of[pc - outline->code->insns];
}

#endif
