/* The passes after the builder, in their order. */
#ifndef VM_EXECUTION_COMPILER_PASSES_PASSES_H
#define VM_EXECUTION_COMPILER_PASSES_PASSES_H

#include "analysis/support/bits.h"
#include "vm/execution/compiler/backend.h"

/* Drops the phis that have one value, and the nodes that nothing uses. Numbers the rest. */
void prune(struct graph *graph);

/* Returns what is wrong with the graph, or NULL. */
const char *verify(const struct graph *graph);

/* A node reads its inputs and its snapshot at the first of its two positions, and writes its result at the second. */
static inline uint32_t position_of_use(const struct node *node)
{
    return 2 * node->number;
}

struct range {
    uint32_t from, to; /* positions; the second is not included */
    struct range *next;
};

/* Where a value is live. */
struct lifetime {
    struct node *value;   /* NULL if it needs no place */
    struct range *ranges; /* in no order */
    uint32_t range_count, length;
    float weight; /* how often it is read and written */
};

/* By the nodes' numbers. */
struct lifetime *find_lifetimes(const struct graph *graph);

/* The positions at which each place holds a value. */
struct occupancy {
    uint64_t *of[PLACE_COUNT]; /* NULL for a place that none has */
};

static inline bool place_is_in_use(const struct occupancy *occupancy, unsigned place, const struct node *at)
{
    return occupancy->of[place] != NULL && bits_test(occupancy->of[place], position_of_use(at));
}

/* Gives each value one place for its whole life. Returns false if there are too few. */
bool assign_places(const struct graph *graph, struct lifetime *lifetimes, struct occupancy *occupancy);

/* Orders the blocks so that hot paths fall through, and drops those that only jump. */
void lay_out_blocks(struct graph *graph);

/* The caller frees the text. */
char *print_graph(const struct graph *graph, const char *title, bool has_places);

#endif
