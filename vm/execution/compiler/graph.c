#include "vm/execution/compiler/graph.h"

#define AS_TRAITS(name, traits) traits,
const uint8_t node_traits[NODE_KIND_COUNT] = {NODE_KINDS(AS_TRAITS)};

struct node *node_new(struct graph *graph, const struct node *model)
{
    struct node *node = POOL_NEW(graph->pool, struct node, 1);
    *node = *model;
    node->inputs = node->inline_inputs;
    node->identity = node;
    node->number = ++graph->node_count;
    return node;
}

/* By the region invariant, what is loaded from a static or from the heap is on the heap. */
bool node_may_be_in_region(const struct graph *graph, const struct node *reference)
{
    enum { LONGEST_CHAIN = 8 };
    for (unsigned i = 0; i < LONGEST_CHAIN && reference != NULL && reference->identity->kind == NODE_LOAD; i++)
        reference = reference->identity->inputs[0];
    if (reference == NULL || graph->vm->options.escape == ESCAPADE_ESCAPE_OFF)
        return false;
    const struct node *origin = reference->identity;
    if (origin->kind == NODE_ALLOCATE)
        return origin->allocation->form != ALLOCATE_PLAINLY && origin->allocation->form != ALLOCATE_DECLINED;
    return origin->kind != NODE_CONSTANT;
}

/* A list's capacity is the next power of two from 2 up. */
static void *with_room(struct graph *graph, void *list, uint32_t count)
{
    if (list != NULL && (count < 2 || (count & (count - 1)) != 0))
        return list;
    void **larger = POOL_NEW(graph->pool, void *, count < 2 ? 2 : 2 * count);
    return list == NULL ? larger : memcpy(larger, list, count * sizeof(void *));
}

void node_add_input(struct graph *graph, struct node *node, struct node *input)
{
    node->inputs = with_room(graph, node->inputs, node->input_count);
    node->inputs[node->input_count++] = input;
}

/* The far dominators make a skew-binary list, in which any ancestor is a logarithmic number of steps away. */
struct basic_block *block_new(struct graph *graph, struct basic_block *dominator, float frequency)
{
    struct basic_block *block = POOL_NEW(graph->pool, struct basic_block, 1);
    *block = (struct basic_block){
        .number = graph->block_count++, .dominator = dominator, .far_dominator = block, .frequency = frequency};
    if (dominator != NULL) {
        struct basic_block *far = dominator->far_dominator;
        bool spans_match = dominator->depth - far->depth == far->depth - far->far_dominator->depth;
        block->depth = dominator->depth + 1;
        block->far_dominator = spans_match ? far->far_dominator : dominator;
    }
    *(graph->last != NULL ? &graph->last->next : &graph->first) = block;
    return graph->last = block;
}

void block_append(struct basic_block *block, struct node *node)
{
    node->block = block;
    if (node->kind == NODE_PHI) {
        node->next = block->phis;
        block->phis = node;
        return;
    }
    *(block->last != NULL ? &block->last->next : &block->first) = node;
    block->last = node;
}

void block_link(struct graph *graph, struct basic_block *from, struct basic_block *to)
{
    from->successors = with_room(graph, from->successors, from->successor_count);
    from->successors[from->successor_count++] = to;
    to->predecessors = with_room(graph, to->predecessors, to->predecessor_count);
    to->predecessors[to->predecessor_count++] = from;
}

unsigned block_index_of_predecessor(const struct basic_block *block, const struct basic_block *predecessor)
{
    unsigned index = 0;
    while (block->predecessors[index] != predecessor)
        index++;
    return index;
}

bool block_dominates(const struct basic_block *block, const struct basic_block *other)
{
    while (other->depth > block->depth)
        other = other->far_dominator->depth >= block->depth ? other->far_dominator : other->dominator;
    return other == block;
}

struct basic_block *block_common_dominator(struct basic_block *block, const struct basic_block *other)
{
    while (!block_dominates(block, other))
        block = block_dominates(block->far_dominator, other) ? block->dominator : block->far_dominator;
    return block;
}

void graph_number(struct graph *graph)
{
    uint32_t number = 0;
    FOR_BLOCKS (block, graph) {
        block->first_number = number;
        FOR_NODES (phi, block->phis)
            phi->number = number++;
        FOR_NODES (node, block->first)
            node->number = number++;
        block->end_number = number;
    }
    graph->node_count = number;
}
