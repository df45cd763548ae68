/* What each operation does to a fact. */
#ifndef ANALYSIS_ESCAPE_RULES_H
#define ANALYSIS_ESCAPE_RULES_H

#include "analysis/escape/summary.h"

/* Takes every step that a new fact allows. */
void rules_apply_all(struct escape *escape, struct summary *summary, struct fact *fact);

void rules_apply(struct escape *escape, const struct step *step);

/* The step has found an allocation of `class`, which may be NULL, whose object has the shape. */
void rules_allocated(struct escape *escape, const struct step *step, struct escape_class *class,
                     const struct shape *shape);

#endif
