/* How much faster each mode runs than the first, in the measured window.
 *
 * A repeat runs the modes of a setting one after another, so each time is set against the first mode's of the same
 * repeat, and a drift of the machine's speed mostly cancels. A repeat yields one geometric mean, and the interval is
 * Student's over the logarithms of those. A setting counts only if every mode finished every repeat. */
#ifndef EXPERIMENTS_EXPERIMENT_SPEED_UP_H
#define EXPERIMENTS_EXPERIMENT_SPEED_UP_H

#include "experiments/experiment/outcome.h"

struct speed_up {
    double mean;   /* NAN if no setting counts */
    double factor; /* the 95% interval is from mean / factor to mean * factor */
};

/* The settings with one index in a dimension. Each program weighs the same in a mean over them, and one that allocates
 * too little is only in its own. */
struct speed_scope {
    enum dimension dimension;
    size_t index;
};
#define SPEED_ALL ((struct speed_scope){DIMENSIONS, 0})

struct speed_up speed_up_of(const struct outcome *outcome, size_t mode, struct speed_scope scope);
struct speed_up speed_up_at(const struct outcome *outcome, struct point point);

/* The arithmetic mean of a figure over the same settings. */
double speed_up_mean_figure(const struct outcome *outcome, size_t mode, struct speed_scope scope, enum figure figure);

/* Whether the whole interval is on that side of 1. */
bool speed_up_is_gain(struct speed_up speed_up);
bool speed_up_is_loss(struct speed_up speed_up);

/* "1.50x (1.40 to 1.61)" */
const char *speed_up_text(struct speed_up speed_up);

#endif
