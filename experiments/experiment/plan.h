/* The grid of an experiment's settings, and the jobs that fill it. */
#ifndef EXPERIMENTS_EXPERIMENT_PLAN_H
#define EXPERIMENTS_EXPERIMENT_PLAN_H

#include "experiments/experiment/job.h"

/* Each swept option has a dimension, from BY_OPTION on. */
enum dimension {
    BY_PROGRAM,
    BY_COLLECTOR,
    BY_STACK,
    BY_REGION,
    BY_OPTION,
    BY_HEAP = BY_OPTION + MAX_SWEEPS,
    BY_MODE,
    DIMENSIONS
};

/* An index in each dimension. */
struct point {
    size_t at[DIMENSIONS];
};

struct plan {
    const struct definition *definition;
    struct point size;
    size_t point_count;
    uint64_t *minimum_heaps; /* by program, then collector; 0 where the program fails in any heap */
    uint64_t *extra_heaps;   /* by the point's number: what equal memory adds */
};

struct plan plan_create(const struct definition *definition);

/* Points are numbered with the last dimension changing fastest. */
struct point plan_point(const struct plan *plan, size_t number);
size_t plan_number(const struct plan *plan, struct point point);

/* The points of one program and collector, whose numbers follow each other. */
size_t plan_group_size(const struct plan *plan);

/* Where a program's shares are read: the first collector, and the last value in every other dimension. */
struct point plan_reference(const struct plan *plan, size_t program);

/* NULL for a dimension that is no swept option. */
const struct sweep *plan_sweep(const struct plan *plan, enum dimension dimension);

uint64_t *plan_minimum_heap(const struct plan *plan, struct point point);

/* False if the heap is a multiple of a minimum that the program does not have. */
bool plan_can_run(const struct plan *plan, struct point point);

/* The first repeat of the measured run at a point. */
struct job plan_job(const struct plan *plan, struct point point);

/* A run that a program has once, with default sizes and the last value of each swept option. */
struct job plan_single_job(const struct plan *plan, size_t program, const struct mode *mode);

/* HotSpot's total is that of one warm call. Unless the other runs count just that, it needs its own to check it
 * against. */
bool plan_has_total_job(const struct plan *plan);

/* Every job but the probes. Repeats are interleaved, so that a slow spell of the machine touches all points alike. */
struct job_list plan_jobs(const struct plan *plan);

#endif
