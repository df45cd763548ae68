/* Starts proofs, in the shared solver or in one made for an explanation or a dump. */
#ifndef ANALYSIS_ESCAPE_PROOF_H
#define ANALYSIS_ESCAPE_PROOF_H

#include "analysis/escape/solver.h"

/* Finds the proof, or makes it and gives it its first facts. */
struct summary *proof_start(struct solver *solver, struct summary_key key);

/* Finds or makes the proof in the shared solver, and gives it its answer. */
struct summary *proof_solve(struct escape *escape, struct summary_key key);

/* The effects of a proof that says "caller", for the key of the next frame's. Equal effects give the same pointer. */
struct summary *proof_outcome(struct escape *escape, struct summary *proof);

/* The summary that has the answer of a proof of the shared solver. */
static inline const struct summary *proof_answer(const struct summary *proof)
{
    return proof->answer != NULL ? proof->answer : proof;
}

#endif
