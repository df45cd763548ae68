/* Keeps the summaries true as the program's classes come into use. A step that rests on a class's absence waits for
 * that class, and is then taken again. The solver carries whatever follows to the proofs, and those that change are
 * void. Nothing is ever taken back, since another class can only add flows. */
#ifndef ANALYSIS_ESCAPE_INVALIDATE_H
#define ANALYSIS_ESCAPE_INVALIDATE_H

#include "analysis/escape/solver.h"

void invalidate_when_woken(struct solver *solver, const struct step *step, struct waiters *waiters);

/* The step needs a class that is not found, or a member of one. It waits if the class may yet come, or else fails. */
void invalidate_when_found(struct solver *solver, const struct step *step, struct class_name *name);

/* Queues the steps again. */
void invalidate_wake(struct escape *escape, struct waiters *waiters);

/* The summary has changed, which voids it if it is a proof that has been answered. */
void invalidate_proof(struct escape *escape, struct summary *proof);

/* Runs the shared solver, and lets classes wake those of its steps that have waited since the last call. */
void invalidate_catch_up(struct escape *escape);

/* For a solver that is alone, and about to go: whatever would wake one of its steps makes the proof stale. */
void invalidate_enlist_whole(struct solver *solver, struct summary *proof);

#endif
