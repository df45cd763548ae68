/* The order of a method's blocks, and its loops, as far as the profile has seen them. */
#include "vm/execution/compiler/ssa/builder.h"

const uint32_t *order_blocks(struct builder *builder, uint32_t start)
{
    struct visit {
        uint32_t block, next_successor;
    };
    const struct outline *outline = builder->top->outline;
    struct block_work *work = builder->top->work;
    struct visit *stack = POOL_NEW(builder->graph->pool, struct visit, outline->block_count);
    uint32_t *order = POOL_NEW(builder->graph->pool, uint32_t, outline->block_count), left = outline->block_count;
    stack[0].block = start;
    work[start].visit = builder->top->visit_count = 1;
    for (uint32_t depth = 1; depth > 0;) {
        struct visit *visit = &stack[depth - 1];
        const struct outline_block *block = &outline->blocks[visit->block];
        if (visit->next_successor == block->successor_count) {
            work[visit->block].rank = left;
            order[--left] = visit->block;
            depth--;
            continue;
        }
        uint32_t successor = block->successors[visit->next_successor++];
        if (work[successor].visit != 0) {
            work[successor].is_header |= work[successor].rank == 0;
        } else if (walk_frequency_at(builder, outline->blocks[successor].first) >= 0) {
            work[successor].visit = 1;
            stack[depth++] = (struct visit){successor, 0};
        }
    }
    return order + left;
}

/* The loop is what leads back to its header through blocks that come after that. */
struct loop_effects find_loop(struct builder *builder, uint32_t header)
{
    const struct outline *outline = builder->top->outline;
    struct block_work *work = builder->top->work;
    struct loop_effects effects = {.assigned = POOL_NEW(builder->graph->pool, uint64_t, outline->code->map_words)};
    uint32_t *stack = memory_resize(NULL, outline->block_count, sizeof *stack), depth = 0,
             mark = ++builder->top->visit_count;
    work[stack[depth++] = header].visit = mark;
    while (depth > 0) {
        uint32_t index = stack[--depth];
        const struct outline_block *block = &outline->blocks[index];
        effects.size += (uint32_t)(block->last - block->first) + 1;
        effects.last_rank = work[index].rank > effects.last_rank ? work[index].rank : effects.last_rank;
        effects.has_inner_loop |= work[index].is_header && index != header;
        for (uint32_t word = 0; word < outline->code->map_words; word++)
            effects.assigned[word] |= block->assigned[word];
        effects.may_allocate |= block->has_call || block->has_allocation;
        effects.calls_out =
            effects.calls_out || (block->has_call && likely_calls_out(builder, block->first, block->last));
        for (uint32_t i = 0; i < block->predecessor_count; i++) {
            struct block_work *predecessor = &work[block->predecessors[i]];
            if (predecessor->visit != mark && predecessor->rank > work[header].rank) {
                predecessor->visit = mark;
                stack[depth++] = block->predecessors[i];
            }
        }
    }
    free(stack);
    return effects;
}
