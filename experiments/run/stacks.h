/* What the call stacks of heap allocations tell. */
#ifndef EXPERIMENTS_RUN_STACKS_H
#define EXPERIMENTS_RUN_STACKS_H

#include <jansson.h>

#include "escapade/vm.h"

/* One line a stack: "outer;...;inner;type bytes". */
void stacks_write_collapsed(const char *path, const struct escapade_stats *stats);

/* Gives each library site of stats_to_json a list of "callers": the innermost user's lines that led to it. */
void stacks_add_callers(json_t *sites, const struct escapade_stats *stats);

#endif
