/* One process of an experiment. Its result is a file of its own, which appears whole or not at all, so any process on
 * any machine can run a job, and what has a file is never run again. */
#ifndef EXPERIMENTS_EXPERIMENT_JOB_H
#define EXPERIMENTS_EXPERIMENT_JOB_H

#include "experiments/experiment/definition.h"
#include "experiments/results/measurement.h"

/* Modes besides those of --escape. A probe tries a heap size under off. */
#define MODE_PROBE "probe"
#define MODE_ORACLE "oracle"
#define MODE_C2 "hotspot-c2"
#define MODE_C2_PLAIN "hotspot-c2-noea"

struct job {
    struct subject *subject;
    const char *mode, *collector;
    uint64_t heap_bytes, region_bytes, stack_bytes; /* 0 for the default */
    unsigned calls;                                 /* of main, through a driver; 0 runs the program itself */
    unsigned repeat;
};

struct job_list {
    struct job *items;
    size_t count;
};

struct job_store {
    const struct definition *definition;
    const char *folder;
    bool retries_failed;
};

void job_add(struct job_list *list, struct job job);

/* A word that names the job within its experiment, and the way back. job_parse fails for any other word. */
const char *job_word(const struct definition *definition, const struct job *job);
struct job job_parse(const struct definition *definition, const char *word);

/* For people. */
const char *job_describe(const struct job *job);

/* A kept document, or NULL if the job has not run. */
json_t *job_result(const struct job_store *store, const struct job *job);

/* False if it has a result, or if its first repeat failed. */
bool job_is_due(const struct job_store *store, const struct job *job);
struct job_list job_select_due(const struct job_store *store, struct job_list jobs);

struct measurement job_prepare(const struct job_store *store, const struct job *job);

/* Stores the result. Returns the failure, or NULL. */
const char *job_finish(const struct job_store *store, const struct job *job, const struct measurement *measurement,
                       struct process_result result);

#endif
