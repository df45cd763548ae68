/* A finished experiment, and how it is shown. */
#ifndef EXPERIMENTS_EXPERIMENT_OUTCOME_H
#define EXPERIMENTS_EXPERIMENT_OUTCOME_H

#include "experiments/experiment/plan.h"
#include "experiments/report/report.h"

struct outcome {
    const struct plan *plan;
    const json_t *results; /* from gather_results */
};

json_t *outcome_run(const struct outcome *outcome, struct point point);

/* NULL without an oracle, or if its run failed. */
json_t *outcome_oracle(const struct outcome *outcome, size_t program);

/* Where a program's shares are read: the first collector, the largest sizes and the strongest mode. */
struct point outcome_reference(const struct outcome *outcome, size_t program);

/* The percentages given for each program: the modes but off, then C2 and the oracle if they were measured. */
struct text_list outcome_share_names(const struct outcome *outcome);

/* NAN if a run failed. */
double outcome_share(const struct outcome *outcome, size_t program, const char *name);

/* The value of a dimension at a point, as in "1.5x heap". */
const char *outcome_label(const struct outcome *outcome, struct point point, enum dimension dimension);

/* The program, and the point's other values in the dimensions that vary, but for the mode and `left_out`. */
const char *outcome_setting(const struct outcome *outcome, struct point point, enum dimension left_out);

/* Prints the summary, and writes the plots and the report. Returns the command's exit status. */
int outcome_present(const struct outcome *outcome, struct folder *folder);

void outcome_add_plots(const struct outcome *outcome, struct report *report);
void outcome_add_plot_names(const struct plan *plan, struct text_list *names);

#endif
