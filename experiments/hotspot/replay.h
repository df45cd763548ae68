/* Follows references through the code that C2 compiled in one unit: the bytecode of the method and of what the log says
 * was inlined into it, less the branches that C2 cut off. */
#ifndef EXPERIMENTS_HOTSPOT_REPLAY_H
#define EXPERIMENTS_HOTSPOT_REPLAY_H

#include "experiments/hotspot/allocations.h"
#include "experiments/hotspot/bytecode.h"

/* The log does not say whether a branch that never ran was compiled or folded away. */
enum replay_paths { PATHS_THAT_RAN, PATHS_NOT_CUT, PATHS_COUNT };

/* The result is in `pool`. */
const struct allocations *replay_unit(struct pool *pool, struct bytecode *bytecode, const struct log_unit *unit,
                                      enum replay_paths paths);

#endif
