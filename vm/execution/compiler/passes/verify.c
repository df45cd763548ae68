/* Checks what graph.h promises, and what the back end relies on. */
#include "vm/execution/compiler/passes/passes.h"

static bool is_terminator(const struct node *node)
{
    return node->kind >= NODE_JUMP;
}

static bool is_defined_before(const struct node *value, const struct basic_block *block, uint32_t number)
{
    if (value == NULL || node_is_immediate(value))
        return true;
    return value->block != NULL && value->is_used && value->type != VALUE_NONE &&
           (value->block == block ? value->number < number : block_dominates(value->block, block));
}

static bool has_object(const struct snapshot *snapshot, const struct node *object)
{
    for (unsigned i = 0; i < snapshot->object_count; i++)
        if (snapshot->objects[i].node == object)
            return true;
    return false;
}

static const char *verify_snapshot(const struct node *node)
{
    const struct snapshot *snapshot = node->snapshot;
    for (const struct saved_value *saved = snapshot->values; saved < snapshot->values + snapshot->value_count;
         saved++) {
        const struct node *value = saved->value;
        if (value->kind == NODE_VIRTUAL ? !has_object(snapshot, value)
                                        : !is_defined_before(value, node->block, node->number))
            return "a snapshot has a value that is not defined";
        if (type_is_wide(value->type) != (saved->size_bytes == 8))
            return "a snapshot has a value of the wrong size";
    }
    return NULL;
}

static bool has_matching_types(const struct node *node)
{
    bool is_shift = node->kind >= NODE_SHL && node->kind <= NODE_USHR;
    if (node->kind >= NODE_ADD && node->kind <= NODE_XOR)
        return node->inputs[0]->type == node->type && node->inputs[1]->type == (is_shift ? VALUE_INT : node->type);
    if (node->kind == NODE_GUARD || node->kind == NODE_BRANCH || node->kind == NODE_COMPARE ||
        node->kind == NODE_SELECT)
        return node->inputs[0]->type == node->inputs[1]->type;
    if (node->kind == NODE_STORE)
        return type_is_wide(node->inputs[2]->type) == (node->width == WIDTH_WIDE);
    return node->kind != NODE_BITCAST || type_is_wide(node->type) == type_is_wide(node->inputs[0]->type);
}

static const char *verify_node(const struct node *node)
{
    if (is_terminator(node) != (node->next == NULL))
        return "a block does not end with its one terminator";
    for (unsigned i = 0; i < node->input_count; i++)
        if (!is_defined_before(node->inputs[i], node->block, node->number))
            return "a node has an input that is not defined";
    if (!has_matching_types(node))
        return "a node has inputs of the wrong type";
    return node->snapshot != NULL ? verify_snapshot(node) : NULL;
}

static const char *verify_phi(const struct node *phi)
{
    if (phi->input_count != phi->block->predecessor_count)
        return "a phi does not have an input for each predecessor";
    for (unsigned i = 0; i < phi->input_count; i++) {
        const struct basic_block *predecessor = phi->block->predecessors[i];
        if (predecessor->successor_count != 1 || phi->inputs[i]->type != phi->type ||
            !is_defined_before(phi->inputs[i], predecessor, predecessor->end_number))
            return "a phi has a wrong input";
    }
    return NULL;
}

const char *verify(const struct graph *graph)
{
    const char *fault = NULL;
    FOR_BLOCKS (block, graph) {
        if (block->first == NULL)
            return "a block is empty";
        FOR_NODES (phi, block->phis)
            fault = fault != NULL ? fault : verify_phi(phi);
        FOR_NODES (node, block->first)
            fault = fault != NULL ? fault : verify_node(node);
    }
    return fault;
}
