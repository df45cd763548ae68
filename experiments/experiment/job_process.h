/* The process that does a job: its command, and the record of how it went. */
#ifndef EXPERIMENTS_EXPERIMENT_JOB_PROCESS_H
#define EXPERIMENTS_EXPERIMENT_JOB_PROCESS_H

#include "experiments/experiment/store.h"

struct measurement job_process_prepare(const struct definition *definition, const struct job *job);

/* Stores the result. Returns the failure, or NULL. */
const char *job_process_finish(const struct store *store, const struct job *job, const struct measurement *measurement,
                               struct process_result result);

#endif
