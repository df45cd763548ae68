/* The first pass: from translated code to a graph. It inlines, folds, drops repeated checks and loads, and replaces
 * objects by scalars as it goes, since each of those gives the others more to do. */
#ifndef VM_EXECUTION_COMPILER_SSA_BUILD_H
#define VM_EXECUTION_COMPILER_SSA_BUILD_H

#include "vm/execution/compiler/unit.h"

/* A method past either limit stays interpreted. */
enum { MOST_INSTRUCTIONS = 16000, MOST_ROOT_SLOTS = 1024 };

bool build_is_possible(const struct code *code);

/* What the graph names and the code needs goes in the unit's pool. The rest goes in `pool`. */
struct graph *build_graph(struct thread *thread, struct unit *unit, struct pool *pool);

#endif
