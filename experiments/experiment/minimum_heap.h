/* The smallest heap in which a program, without stack allocation, does what it does in the default one. */
#ifndef EXPERIMENTS_EXPERIMENT_MINIMUM_HEAP_H
#define EXPERIMENTS_EXPERIMENT_MINIMUM_HEAP_H

#include "experiments/experiment/plan.h"
#include "experiments/experiment/store.h"

/* The probe with the default heap, against which the others are judged. */
struct job minimum_heap_survey(const struct plan *plan, struct point point);

/* Fills plan->minimum_heaps as far as the stored probes tell, and returns the probes that must run next. */
struct job_list minimum_heap_advance(const struct store *store, struct plan *plan);

#endif
