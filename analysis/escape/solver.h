/* A table of summaries, and the worklist that takes them to their fixed point.
 *
 * In the shared solver each summary has its own access graph and knows nothing of its callers', so it serves every
 * question. That works until a callee reads the field of a holder that it was passed. A proof that comes to such a
 * call is solved again *alone*, by a solver of its own in which all summaries have one graph. */
#ifndef ANALYSIS_ESCAPE_SOLVER_H
#define ANALYSIS_ESCAPE_SOLVER_H

#include "analysis/escape/summary.h"

struct solver {
    struct escape *escape;
    bool is_alone;
    struct summary *proof;   /* that it solves alone */
    struct witness *witness; /* NULL unless it solves alone for an explanation */
    struct graph graph;      /* if it is alone */
    struct waiter *waiters;  /* not yet enlisted: see invalidate_catch_up */
    struct pool pool;
    struct summary *summaries;
    struct interned *interned;
    struct summary *queue, *queue_end;
    struct step *spare_steps;
    uint64_t steps, most_steps;
};

struct solver *solver_create(struct escape *escape, bool is_alone);
void solver_destroy(struct solver *solver);

/* Works until no summary that a proof needs has work left, or `most_steps` is reached. */
void solver_run(struct solver *solver);

/* Finds or makes a summary. A new one has no facts, and has failed if its method is unreadable. */
struct summary *solver_summary(struct solver *solver, struct summary_key key, bool *is_new);

/* A place for one pointer, the same whenever these bytes are given, and NULL at first. */
void **solver_intern(struct solver *solver, const void *bytes, size_t size);

/* These do nothing to a summary that has stopped. */
void solver_add_fact(struct solver *solver, const struct step *step, uint32_t value, const struct shape *shape);
void solver_add_effect(struct solver *solver, struct summary *summary, struct effect effect);
void solver_add_step(struct solver *solver, const struct step *step);
void solver_add_use(struct solver *solver, const struct step *step, struct summary *callee);
void solver_fail(struct solver *solver, const struct step *step, enum escape_cause cause);
void solver_want(struct solver *solver, struct summary *summary, uint32_t parameter);

static inline struct graph *solver_graph(struct solver *solver, struct summary *summary)
{
    return solver->is_alone ? &solver->graph : &summary->graph;
}

/* The summary that the limits are held against. A witness has only its own limit. */
static inline struct summary *solver_limited(const struct solver *solver, struct summary *summary)
{
    return solver->witness != NULL ? NULL : solver->is_alone ? solver->proof : summary;
}

/* Appends a copy. */
struct step *steps_append(struct solver *solver, struct steps *steps, const struct step *step);

#endif
