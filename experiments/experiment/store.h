/* The stored runs of an experiment. Each result is a file of its own, which appears whole or not at all, so any process
 * on any machine can run a job, and what has a file is never run again. */
#ifndef EXPERIMENTS_EXPERIMENT_STORE_H
#define EXPERIMENTS_EXPERIMENT_STORE_H

#include "experiments/experiment/job.h"
#include "experiments/results/measurement.h"

struct store {
    const struct definition *definition;
    const char *folder;
    bool retries_failed;
};

void store_write(const struct store *store, const struct job *job, const json_t *result);

/* A kept document, or NULL if the job has not run. */
json_t *store_read(const struct store *store, const struct job *job);

/* False if it has a result, or if its first repeat failed. */
bool store_is_due(const struct store *store, const struct job *job);
struct job_list store_select_due(const struct store *store, struct job_list jobs);

#endif
