/* The tables of an experiment with "speed_up". One that does not apply has no rows. */
#ifndef EXPERIMENTS_EXPERIMENT_SPEED_TABLES_H
#define EXPERIMENTS_EXPERIMENT_SPEED_TABLES_H

#include "experiments/experiment/outcome.h"

struct table speed_tables_by_program(const struct outcome *outcome);
struct table speed_tables_by_heap(const struct outcome *outcome);

/* For each program and mode, the shares of its time and of its bytes. */
struct table speed_tables_shares(const struct outcome *outcome);

#endif
