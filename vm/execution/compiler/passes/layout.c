#include "vm/execution/compiler/passes/passes.h"

enum mark { UNPLACED, PLACED };
enum { COLD_RATIO = 16 };

static bool only_jumps(const struct basic_block *block)
{
    if (block->first->kind != NODE_JUMP || block->phis != NULL)
        return false;
    const struct basic_block *target = block->successors[0];
    unsigned index = block_index_of_predecessor(target, block);
    FOR_NODES (phi, target->phis)
        if (!node_has_place(phi->inputs[index]) || phi->inputs[index]->place != phi->place)
            return false;
    return true;
}

/* A block that jumps keeps its successor, whose phis it must feed. */
static void bypass_empty_blocks(const struct basic_block *block)
{
    for (unsigned i = 0; block->last->kind != NODE_JUMP && i < block->successor_count; i++) {
        struct basic_block *successor = block->successors[i];
        if (only_jumps(successor)) {
            successor->visit = PLACED;
            block->successors[i] = successor->successors[0];
        }
    }
}

static bool has_hotter_way_in(const struct basic_block *block, float frequency)
{
    for (unsigned i = 0; i < block->predecessor_count; i++) {
        const struct basic_block *predecessor = block->predecessors[i];
        if (predecessor->visit == UNPLACED && predecessor->number < block->number &&
            predecessor->frequency * COLD_RATIO > frequency)
            return true;
    }
    return false;
}

static struct basic_block *best_successor(const struct basic_block *block)
{
    struct basic_block *best = NULL;
    for (unsigned i = 0; i < block->successor_count; i++) {
        struct basic_block *successor = block->successors[i];
        if (successor->visit == UNPLACED && (best == NULL || successor->frequency > best->frequency) &&
            !has_hotter_way_in(successor, block->frequency))
            best = successor;
    }
    return best;
}

static bool is_cold(const struct basic_block *block)
{
    return block->dominator != NULL &&
           (block->dominator->visit == UNPLACED || block->frequency * COLD_RATIO < block->dominator->frequency);
}

void lay_out_blocks(struct graph *graph)
{
    struct basic_block **blocks = POOL_NEW(graph->pool, struct basic_block *, graph->block_count),
                       **link = &graph->first;
    FOR_BLOCKS (block, graph) {
        blocks[block->number] = block;
        block->visit = UNPLACED;
    }
    FOR_BLOCKS (block, graph)
        bypass_empty_blocks(block);
    for (unsigned takes_cold = 0; takes_cold <= 1; takes_cold++) {
        for (uint32_t number = 0; number < graph->block_count; number++) {
            struct basic_block *block = blocks[number];
            if (block->visit == PLACED || (!takes_cold && is_cold(block)))
                continue;
            for (; block != NULL; block = best_successor(block)) {
                block->visit = PLACED;
                *link = graph->last = block;
                link = &block->next;
            }
        }
    }
    *link = NULL;
}
