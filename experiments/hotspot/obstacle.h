/* Why C2 did not remove an allocation, by the evidence of its log, the bytecode and the samples. */
#ifndef EXPERIMENTS_HOTSPOT_OBSTACLE_H
#define EXPERIMENTS_HOTSPOT_OBSTACLE_H

#include "experiments/hotspot/evidence.h"
#include "experiments/hotspot/replay.h"

struct obstacle {
    const char *kind; /* a short name, for totals; "unknown" if the evidence shows none */
    const char *text;
    const char *advice; /* what the user could change, or NULL */
};

/* `stack` is one of the samples'. */
struct obstacle obstacle_find(struct evidence *evidence, const json_t *stack);
void obstacle_forget(struct evidence *evidence);

#endif
