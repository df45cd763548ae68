/* Turns the samples of a run on HotSpot into its "lines". */
#ifndef EXPERIMENTS_HOTSPOT_ATTRIBUTION_H
#define EXPERIMENTS_HOTSPOT_ATTRIBUTION_H

#include "experiments/hotspot/obstacle.h"

/* What Escapade knows of the same program, as rows of results/lines.h. */
struct expectation {
    json_t *warm_rows;   /* of a call like those that were sampled */
    json_t *rows_by_run; /* a list: of the modes, and of the oracle's run */
};

/* `run` has the driver's result. It gets "sampled_bytes", and "lines" or else "not_measured". What the driver
 * itself allocates is taken out of its total. */
void attribution_add_lines(json_t *run, const json_t *samples, struct evidence *evidence,
                           const struct expectation *expectation);

#endif
