/* What tables and plots need of a run. It is all that is held of one once the run is written to results.json. */
#ifndef EXPERIMENTS_EXPERIMENT_FIGURES_H
#define EXPERIMENTS_EXPERIMENT_FIGURES_H

#include <jansson.h>
#include <stdbool.h>

enum figure {
    FIGURE_ALLOCATED,
    FIGURE_SHARE,
    FIGURE_OBJECT_SHARE,
    FIGURE_OWN_FRAME_SHARE,
    FIGURE_NEAR_SHARE,
    FIGURE_REUSED_SHARE,
    FIGURE_SCALAR_SHARE,
    FIGURE_PEAK,
    FIGURE_HEAP_SIZE,
    FIGURE_MEMORY,
    FIGURE_COLLECTIONS,
    FIGURE_TRACED,
    FIGURE_COPIED,
    FIGURE_PAUSE,
    FIGURE_CPU,
    FIGURE_COLLECTOR_SHARE, /* of the measured time, as are the next two */
    FIGURE_COMPILER_SHARE,
    FIGURE_ANALYSIS_SHARE,
    FIGURE_METRIC,
    FIGURE_COUNT,
};

struct figures {
    const char *failure;         /* NULL if it finished */
    const char *output_checksum; /* likewise if it did not */
    double values[FIGURE_COUNT]; /* NAN if it failed */
    double pause_interval, cpu_interval, collector_share_interval;
    const double *measured_cpu_samples; /* by repeat; NULL if there is only one, or if any failed */
    bool counts_vary;
};

struct figures figures_of(const json_t *run);

/* Half the 95% interval; 0 for a count, or without repeats. */
double figures_interval(const struct figures *figures, enum figure figure);

#endif
