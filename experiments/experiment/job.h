/* The settings of one process of an experiment. */
#ifndef EXPERIMENTS_EXPERIMENT_JOB_H
#define EXPERIMENTS_EXPERIMENT_JOB_H

#include "experiments/experiment/definition.h"

struct job {
    struct subject *subject;
    const struct mode *mode;
    const char *collector;
    uint64_t heap_bytes, region_bytes, stack_bytes; /* 0 for the default */
    uint64_t extra_heap_bytes;
    unsigned calls; /* up to the first that is measured; 0 without warm-up */
    unsigned repeat;
    unsigned swept[MAX_SWEEPS]; /* the index of each sweep's value */
};

struct job_list {
    struct job *items;
    size_t count;
};

void job_add(struct job_list *list, struct job job);

/* A word that names the job within its experiment, and the way back. job_parse fails for any other word. */
const char *job_word(const struct definition *definition, const struct job *job);
struct job job_parse(const struct definition *definition, const char *word);

/* The word without the program and the sweeps. */
const char *job_settings_word(const struct job *job);

/* How often the driver calls main, for a job with `calls`. */
unsigned job_main_calls(const struct definition *definition, const struct job *job);

/* All options of its `run` or `java`. */
struct text_list job_options(const struct definition *definition, const struct job *job);

/* For people. */
const char *job_describe(const struct definition *definition, const struct job *job);

#endif
