/* Turns the stored results of an experiment's jobs into the runs of results.json. */
#ifndef EXPERIMENTS_EXPERIMENT_GATHER_H
#define EXPERIMENTS_EXPERIMENT_GATHER_H

#include "experiments/experiment/plan.h"
#include "experiments/experiment/store.h"

/* No job may be due. "runs" gets a run for each point of the plan, in order, and then two HotSpot runs for each
 * program. "oracle_runs" gets one for each program. */
void gather_results(const struct store *store, const struct plan *plan, json_t *results);

#endif
