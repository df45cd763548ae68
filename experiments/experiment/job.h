/* The settings of one process of an experiment. */
#ifndef EXPERIMENTS_EXPERIMENT_JOB_H
#define EXPERIMENTS_EXPERIMENT_JOB_H

#include "experiments/experiment/definition.h"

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

void job_add(struct job_list *list, struct job job);

/* A word that names the job within its experiment, and the way back. job_parse fails for any other word. */
const char *job_word(const struct definition *definition, const struct job *job);
struct job job_parse(const struct definition *definition, const char *word);

/* The word without the program. */
const char *job_settings_word(const struct job *job);

/* The options of `run` that set its sizes. */
struct text_list job_size_options(const struct job *job);

/* For people. */
const char *job_describe(const struct job *job);

#endif
