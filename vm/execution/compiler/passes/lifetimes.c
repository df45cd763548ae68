/* Follows each use of a value backwards to its definition, so the work is that of the ranges found. */
#include <assert.h>

#include "vm/execution/compiler/passes/passes.h"

struct use {
    struct basic_block *block;
    uint32_t position;
    struct use *next;
};

struct search {
    struct pool *pool;
    struct lifetime *lifetimes;
    struct use **uses;       /* by value */
    struct range **range_in; /* by block; of the value in hand if the block's `visit` says so */
    struct basic_block **stack;
    uint32_t depth;
    uint32_t *calls_before; /* by node */
};

/* Uses come in the order of their positions within a block, so only the last of each counts. */
static void add_use(const struct search *search, const struct node *value, struct basic_block *block, uint32_t position,
                    float weight)
{
    if (value == NULL || !node_has_place(value))
        return;
    search->lifetimes[value->number].weight += weight;
    struct use **uses = &search->uses[value->number];
    if (*uses == NULL || (*uses)->block != block) {
        struct use *use = POOL_NEW(search->pool, struct use, 1);
        *use = (struct use){block, position, *uses};
        *uses = use;
    }
    if (position > (*uses)->position)
        (*uses)->position = position;
}

static void find_uses(const struct search *search, struct basic_block *block)
{
    FOR_NODES (phi, block->phis) {
        search->lifetimes[phi->number].value = phi;
        search->calls_before[phi->number + 1] = search->calls_before[phi->number];
        for (unsigned i = 0; i < phi->input_count; i++) {
            struct basic_block *predecessor = block->predecessors[i];
            add_use(search, phi->inputs[i], predecessor, 2 * predecessor->end_number - 1, predecessor->frequency);
        }
    }
    FOR_NODES (node, block->first) {
        search->lifetimes[node->number].value = node_has_place(node) ? node : NULL;
        search->calls_before[node->number + 1] = search->calls_before[node->number] + (node->kind == NODE_CALL);
        for (unsigned i = 0; i < node->input_count; i++)
            add_use(search, node->inputs[i], block, position_of_use(node), block->frequency);
        for (unsigned i = 0; node->snapshot != NULL && i < node->snapshot->value_count; i++)
            add_use(search, node->snapshot->values[i].value, block, position_of_use(node), 0);
    }
}

/* The value is live in the block up to and including a position. */
static void extend(struct search *search, struct lifetime *lifetime, struct basic_block *block, uint32_t position)
{
    const struct node *value = lifetime->value;
    struct range **range = &search->range_in[block->number];
    if (block->visit != value->number + 1) {
        bool is_defined_here = block == value->block && value->kind != NODE_PHI;
        uint32_t from = is_defined_here ? position_of_use(value) + 1 : 2 * block->first_number;
        block->visit = value->number + 1;
        *range = POOL_NEW(search->pool, struct range, 1);
        **range = (struct range){from, from + 1, lifetime->ranges};
        lifetime->ranges = *range;
        lifetime->range_count++;
        if (block != value->block)
            search->stack[search->depth++] = block;
    }
    if (position >= (*range)->to)
        (*range)->to = position + 1;
}

static void find_ranges(struct search *search, struct lifetime *lifetime)
{
    const struct node *value = lifetime->value;
    lifetime->weight += value->block->frequency;
    extend(search, lifetime, value->block, 0);
    for (const struct use *use = search->uses[value->number]; use != NULL; use = use->next)
        extend(search, lifetime, use->block, use->position);
    while (search->depth > 0) {
        const struct basic_block *block = search->stack[--search->depth];
        for (unsigned i = 0; i < block->predecessor_count; i++)
            extend(search, lifetime, block->predecessors[i], 2 * block->predecessors[i]->end_number - 1);
    }
    for (const struct range *range = lifetime->ranges; range != NULL; range = range->next) {
        lifetime->length += range->to - range->from;
        assert(search->calls_before[(range->from + 1) / 2] == search->calls_before[range->to / 2]);
    }
}

struct lifetime *find_lifetimes(const struct graph *graph)
{
    struct pool *pool = graph->pool;
    struct search search = {.pool = pool,
                            .lifetimes = POOL_NEW(pool, struct lifetime, graph->node_count),
                            .uses = POOL_NEW(pool, struct use *, graph->node_count),
                            .range_in = POOL_NEW(pool, struct range *, graph->block_count),
                            .stack = POOL_NEW(pool, struct basic_block *, graph->block_count),
                            .calls_before = POOL_NEW(pool, uint32_t, graph->node_count + 1)};
    FOR_BLOCKS (block, graph)
        find_uses(&search, block);
    for (uint32_t number = 0; number < graph->node_count; number++)
        if (search.lifetimes[number].value != NULL)
            find_ranges(&search, &search.lifetimes[number]);
    return search.lifetimes;
}
