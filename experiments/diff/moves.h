/* The sites whose bytes differ between two runs. */
#ifndef EXPERIMENTS_DIFF_MOVES_H
#define EXPERIMENTS_DIFF_MOVES_H

#include <jansson.h>

#include "experiments/report/table.h"

/* The largest change in bytes, on the heap or on the stack, comes first. */
struct table moves_table(const json_t *old_run, const json_t *new_run);

#endif
