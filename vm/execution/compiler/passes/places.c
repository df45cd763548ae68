/* Register allocation by priority (Chow and Hennessy, 1984), with no splitting: calls end all lifetimes, so most are
 * short. A phi first joins those of its inputs that do not overlap it, so that they need no move. */
#include <stdlib.h>

#include "vm/execution/compiler/passes/passes.h"

enum { MOST_JOINED_RANGES = 1024 }; /* joining reads them all */

struct allocator {
    const struct graph *graph;
    struct lifetime *lifetimes;
    struct occupancy *occupancy;
    uint32_t *leader;  /* by value: another of its group, which has the ranges if it is its own leader */
    uint32_t *partner; /* by leader: a value that it would like to share a place with, or itself */
    uint64_t *scratch;
    size_t set_words;
};

enum action { TEST, SET, CLEAR };

/* Returns whether a test found any position set. */
static inline bool apply(uint64_t *set, const struct range *range, enum action action)
{
    for (; range != NULL; range = range->next) {
        uint32_t last = (range->to - 1) / 64;
        uint64_t mask = UINT64_MAX << range->from % 64;
        for (uint32_t word = range->from / 64; word <= last; word++, mask = UINT64_MAX) {
            mask &= word == last ? UINT64_MAX >> (63 - (range->to - 1) % 64) : UINT64_MAX;
            if (action == TEST && (set[word] & mask) != 0)
                return true;
            if (action != TEST)
                set[word] = action == SET ? set[word] | mask : set[word] & ~mask;
        }
    }
    return false;
}

static uint32_t leader_of(const struct allocator *allocator, uint32_t number)
{
    while (allocator->leader[number] != number)
        number = allocator->leader[number] = allocator->leader[allocator->leader[number]];
    return number;
}

static void join_inputs(const struct allocator *allocator, const struct node *phi)
{
    uint32_t leader = leader_of(allocator, phi->number);
    struct lifetime *group = &allocator->lifetimes[leader];
    if (group->range_count > MOST_JOINED_RANGES)
        return;
    apply(allocator->scratch, group->ranges, SET);
    for (unsigned i = 0; i < phi->input_count; i++) {
        uint32_t other = node_has_place(phi->inputs[i]) ? leader_of(allocator, phi->inputs[i]->number) : leader;
        struct lifetime *joined = &allocator->lifetimes[other];
        if (other == leader || joined->range_count > MOST_JOINED_RANGES ||
            apply(allocator->scratch, joined->ranges, TEST))
            continue;
        apply(allocator->scratch, joined->ranges, SET);
        struct range **end = &joined->ranges;
        while (*end != NULL)
            end = &(*end)->next;
        *end = group->ranges;
        group->ranges = joined->ranges;
        group->range_count += joined->range_count;
        group->length += joined->length;
        group->weight += joined->weight;
        allocator->leader[other] = leader;
    }
    apply(allocator->scratch, group->ranges, CLEAR);
}

/* Most instructions overwrite their first operand. */
static void find_partners(const struct allocator *allocator)
{
    for (uint32_t number = 0; number < allocator->graph->node_count; number++) {
        const struct node *node = allocator->lifetimes[number].value;
        if (node == NULL || node->kind < NODE_ADD || node->kind > NODE_XOR || !node_has_place(node->inputs[0]))
            continue;
        uint32_t result = leader_of(allocator, number), operand = leader_of(allocator, node->inputs[0]->number);
        allocator->partner[result] = operand;
        if (allocator->partner[operand] == operand)
            allocator->partner[operand] = result;
    }
}

static bool try_place(const struct allocator *allocator, const struct lifetime *group, unsigned place)
{
    uint64_t **set = &allocator->occupancy->of[place];
    if (*set == NULL)
        *set = POOL_NEW(allocator->graph->pool, uint64_t, allocator->set_words);
    else if (apply(*set, group->ranges, TEST))
        return false;
    apply(*set, group->ranges, SET);
    group->value->place = (uint16_t)place;
    return true;
}

static bool find_place(const struct allocator *allocator, const struct lifetime *group)
{
    unsigned wanted = allocator->lifetimes[allocator->partner[group->value->number]].value->place;
    if (wanted < FIRST_SPILL_PLACE && try_place(allocator, group, wanted))
        return true;
    struct register_set registers = backend_registers(type_is_floating(group->value->type));
    for (unsigned i = 0; i < registers.count; i++)
        if (try_place(allocator, group, registers.places[i]))
            return true;
    for (unsigned place = FIRST_SPILL_PLACE; place < PLACE_COUNT; place++)
        if (try_place(allocator, group, place))
            return true;
    return false;
}

/* The bits of a positive float order as it does. Ties go by number. */
static uint64_t priority_of(const struct lifetime *group)
{
    enum { SHORT_LENGTH = 8 }; /* all lifetimes up to about this are as cheap */
    uint32_t density = (uint32_t)value_float(group->weight / (float)(group->length + SHORT_LENGTH)).i;
    return (uint64_t)~density << 32 | group->value->number;
}

static int compare_priorities(const void *left, const void *right)
{
    return (*(const uint64_t *)left > *(const uint64_t *)right) - (*(const uint64_t *)left < *(const uint64_t *)right);
}

bool assign_places(const struct graph *graph, struct lifetime *lifetimes, struct occupancy *occupancy)
{
    uint32_t count = graph->node_count, group_count = 0;
    size_t set_words = bits_words(2 * (size_t)count);
    struct allocator allocator = {graph,
                                  lifetimes,
                                  occupancy,
                                  POOL_NEW(graph->pool, uint32_t, count),
                                  POOL_NEW(graph->pool, uint32_t, count),
                                  POOL_NEW(graph->pool, uint64_t, set_words),
                                  set_words};
    for (uint32_t number = 0; number < count; number++)
        allocator.leader[number] = allocator.partner[number] = number;
    FOR_BLOCKS (block, graph)
        FOR_NODES (phi, block->phis)
            join_inputs(&allocator, phi);
    find_partners(&allocator);

    uint64_t *order = POOL_NEW(graph->pool, uint64_t, count);
    for (uint32_t number = 0; number < count; number++) {
        if (lifetimes[number].value == NULL || allocator.leader[number] != number)
            continue;
        lifetimes[number].value->place = NO_PLACE;
        order[group_count++] = priority_of(&lifetimes[number]);
    }
    qsort(order, group_count, sizeof *order, compare_priorities);
    for (uint32_t i = 0; i < group_count; i++)
        if (!find_place(&allocator, &lifetimes[(uint32_t)order[i]]))
            return false;
    for (uint32_t number = 0; number < count; number++)
        if (lifetimes[number].value != NULL)
            lifetimes[number].value->place = lifetimes[leader_of(&allocator, number)].value->place;
    return true;
}
