#include "vm/execution/compiler/passes/passes.h"

static struct node *resolved(struct node *node)
{
    struct node *last = node;
    while (last != NULL && last->replacement != NULL)
        last = last->replacement;
    for (struct node *next; node != last; node = next) {
        next = node->replacement;
        node->replacement = last;
    }
    return last;
}

/* NULL if the phi has more than one besides itself. */
static struct node *sole_input(struct node *phi)
{
    struct node *sole = NULL;
    for (unsigned i = 0; i < phi->input_count; i++) {
        struct node *input = resolved(phi->inputs[i]);
        if (input == phi || input == sole ||
            (sole != NULL && sole->kind == NODE_CONSTANT && node_is_constant(input, sole->constant)))
            continue;
        if (sole != NULL)
            return NULL;
        sole = input;
    }
    return sole;
}

static void replace_phis(const struct graph *graph)
{
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        FOR_BLOCKS (block, graph)
            FOR_NODES (phi, block->phis)
                if (phi->replacement == NULL)
                    has_changed |= (phi->replacement = sole_input(phi)) != NULL;
    }
}

struct worklist {
    struct node **nodes;
    size_t count;
};

static void mark(struct worklist *worklist, struct node **use)
{
    struct node *node = *use = resolved(*use);
    if (node == NULL || node->is_used)
        return;
    node->is_used = true;
    worklist->nodes[worklist->count++] = node;
}

static void mark_used(const struct graph *graph)
{
    struct worklist worklist = {POOL_NEW(graph->pool, struct node *, graph->node_count), 0};
    FOR_BLOCKS (block, graph)
        FOR_NODES (node, block->first)
            if (!(node_traits[node->kind] & IS_REMOVABLE))
                mark(&worklist, &node);
    while (worklist.count > 0) {
        const struct node *node = worklist.nodes[--worklist.count];
        for (unsigned i = 0; i < node->input_count; i++)
            mark(&worklist, &node->inputs[i]);
        for (unsigned i = 0; node->snapshot != NULL && i < node->snapshot->value_count; i++)
            mark(&worklist, &node->snapshot->values[i].value);
    }
}

static void drop_unused(struct node **link)
{
    while (*link != NULL) {
        if ((*link)->is_used)
            link = &(*link)->next;
        else
            *link = (*link)->next;
    }
}

void prune(struct graph *graph)
{
    replace_phis(graph);
    mark_used(graph);
    FOR_BLOCKS (block, graph) {
        drop_unused(&block->phis);
        drop_unused(&block->first);
    }
    graph_number(graph);
}
