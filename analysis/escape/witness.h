/* Finds the path behind a verdict. The shared solver stops at whichever failure it meets first, so an explanation is
 * solved afresh, in an order that depends only on the code. It first takes every step that needs no guess. An escape
 * that it finds so is real, unless it lies behind a branch in the JDK. Only then does it guess among the targets of a
 * call or the stores to a field. */
#ifndef ANALYSIS_ESCAPE_WITNESS_H
#define ANALYSIS_ESCAPE_WITNESS_H

#include "analysis/escape/solver.h"

struct witness {
    struct solver *solver;
    struct summary *proof; /* the last of the chain, as that solver has it */
    struct steps deferred;
    bool is_guessing;
};

/* Solves until the last proof fails or has an exit of the kind `cause`. For a very tangled one it may do neither. */
void witness_find(struct witness *witness, struct escape *escape, struct summary *const *proofs, size_t count,
                  enum escape_cause cause);
void witness_free(struct witness *witness);

/* If a failed proof's path ends in the JDK, behind a branch there, the method by which it entered; otherwise NULL. No
 * condition is evaluated, and the JDK has many that a given caller never meets, such as that a stream is parallel. */
const struct escape_method *witness_guessed_branch(const struct summary *proof);

/* The proof's first exit of that kind, or NULL. */
const struct effect *witness_exit(const struct summary *proof, enum escape_cause cause);

/* For a solver with a witness. Each returns false, and keeps the step for later, if it is not yet time for it. The last
 * three note in the step the guess that it makes. */
bool witness_allows_failure(struct solver *solver, const struct step *step, enum escape_cause cause);
bool witness_allows_target(struct solver *solver, struct step *step);
bool witness_allows_class(struct solver *solver, struct step *step, struct guess guess);
bool witness_allows_read(struct solver *solver, struct step *step);

#endif
