/* Applies a callee's summaries at a call.
 *
 * A callee is told only the first field of its argument's shape, so one summary serves every holder with that field,
 * whatever is nested in it. If the callee needs the class of a parameter, the caller finds it and uses a summary with
 * that binding. So summaries differ only in what their method depends on. */
#ifndef ANALYSIS_ESCAPE_INSTANTIATE_H
#define ANALYSIS_ESCAPE_INSTANTIATE_H

#include "analysis/escape/solver.h"

/* Takes the step's fact into a method that its call may run. */
void instantiate_call(struct solver *solver, const struct step *step, struct escape_method *method);

/* Likewise, for a receiver of exactly this class. */
void instantiate_call_on(struct solver *solver, const struct step *step, struct escape_method *method,
                         struct escape_class *receiver);

/* Takes up what is new in the callee. */
void instantiate_effects(struct solver *solver, struct use *use);

const struct binding *instantiate_binding(struct solver *solver, const struct binding *others, uint32_t parameter,
                                          struct escape_class *class);

#endif
