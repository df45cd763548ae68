/* The grid of an experiment's settings, and the jobs that fill it. */
#ifndef EXPERIMENTS_EXPERIMENT_PLAN_H
#define EXPERIMENTS_EXPERIMENT_PLAN_H

#include "experiments/experiment/job.h"

enum dimension { BY_PROGRAM, BY_COLLECTOR, BY_STACK, BY_REGION, BY_HEAP, BY_MODE, DIMENSIONS };

/* An index in each dimension. */
struct point {
    size_t at[DIMENSIONS];
};

struct plan {
    const struct definition *definition;
    struct point size;
    size_t point_count;
    uint64_t *minimum_heaps; /* by program, then collector; 0 where the program fails in any heap */
};

struct plan plan_create(const struct definition *definition);

/* Points are numbered with the last dimension changing fastest. */
struct point plan_point(const struct plan *plan, size_t number);
size_t plan_number(const struct plan *plan, struct point point);

uint64_t *plan_minimum_heap(const struct plan *plan, struct point point);

/* The first repeat of the measured run at a point. */
struct job plan_job(const struct plan *plan, struct point point);

/* A run that a program has once, with default sizes: MODE_ORACLE, MODE_C2 or MODE_C2_PLAIN. */
struct job plan_single_job(const struct plan *plan, size_t program, const char *mode);

/* Every job but the probes. Repeats are interleaved, so that a slow spell of the machine touches all points alike. */
struct job_list plan_jobs(const struct plan *plan);

#endif
