/* What the call stacks of heap allocations tell. */
#ifndef EXPERIMENTS_RUN_STACKS_H
#define EXPERIMENTS_RUN_STACKS_H

#include "escapade/vm.h"

/* One line a stack: "outer;...;inner;type bytes". Stacks that read the same are added up. */
void stacks_write_collapsed(const char *path, const struct escapade_stats *stats, bool has_line_numbers);

#endif
