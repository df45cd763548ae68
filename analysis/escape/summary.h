/* Summaries: what one method, with all that it calls, does to one object.
 *
 * A summary starts from one fact and holds every fact that the rules derive from it in its method. Its exits are the
 * facts that its callers must take up. A summary that finds a way to the heap fails, and so do all that use it.
 * Facts are only ever added, and a method has finitely many, so solving ends even through recursion. */
#ifndef ANALYSIS_ESCAPE_SUMMARY_H
#define ANALYSIS_ESCAPE_SUMMARY_H

#include "analysis/escape/body.h"
#include "analysis/escape/shape.h"

enum direction {
    FORWARD,  /* the value may have the shape, and so may whatever it flows to */
    BACKWARD, /* its object was given the shape by a store, so the allocation that made it has to be found */
};

struct fact {
    uint32_t value;
    enum direction direction;
    const struct shape *shape;

    const struct fact *premise;        /* NULL where the summary starts */
    const struct operation *operation; /* that led here from the premise; NULL for a parameter or the result */
    struct fact *next, *next_in_bucket, *next_exit;
};

/* One operation applied to one fact. */
struct step {
    struct summary *summary;
    const struct fact *fact; /* NULL at the start of a proof */
    const struct operation *operation;
    const struct target *followed; /* the newest target of a virtual call that has been dealt with */
    const struct target *resumed;  /* the target at which such a call was postponed */
    struct step *next;
};

/* A call through which one summary takes up the exits of another. */
struct use {
    struct step step;
    struct summary *callee;
    struct use *next_of_callee, *next_of_user;
};

struct failure {
    enum escape_cause cause;
    const struct fact *fact;
    const struct operation *operation;
    const struct summary *callee; /* the one that failed first, if any */
};

/* Compared as bytes. A proof has a bci, and either a shape or the proof that it continues. */
struct summary_key {
    struct escape_method *method;
    const struct shape *shape;
    struct summary *continued;
    uint32_t value, bci;
};

struct summary {
    struct summary_key key;
    const struct body *body;
    struct fact **buckets;            /* of facts, by value */
    struct fact *last_fact, *pending; /* the facts from `pending` on have not been through the rules */
    struct fact *exits;               /* the newest first */
    struct step *woken;
    struct use *users, *callees;
    struct failure failure;

    bool is_settled;  /* neither it nor any that it uses has work left */
    bool is_promised; /* a proof that said "stack" */
    bool is_queued;
    uint32_t needed_in_pass, opened_in_pass;
    struct summary *next_queued, *next_needed, *next_marked, *next_shaken;
    UT_hash_handle hh;
};

static inline bool summary_has_failed(const struct summary *summary)
{
    return summary->failure.cause != CAUSE_NONE;
}

static inline bool summary_is_proof(const struct summary *summary)
{
    return summary->key.value == NO_VALUE;
}

/* Finds or makes a summary. A new one has no facts, and has failed if its method is unreadable. */
struct summary *summary_of(struct escape *escape, struct summary_key key, bool *is_new);

void summary_add(struct escape *escape, const struct step *step, uint32_t value, enum direction direction,
                 const struct shape *shape);
void summary_add_exit(struct escape *escape, struct summary *summary, struct fact *fact);
void summary_use(struct escape *escape, const struct step *step, struct summary *callee);
void summary_fail(const struct step *step, enum escape_cause cause);

/* The step is taken again once the waiters are woken. */
void summary_wait(struct escape *escape, const struct step *step, struct waiters *waiters);

/* Ends the pass, and leaves the step to the next one that needs its summary. */
void summary_postpone(struct escape *escape, const struct step *step);

/* The step needs a class that hierarchy_find does not know. It waits for it if it can, and otherwise fails. */
void summary_miss_class(struct escape *escape, const struct step *step, struct class_name *name);

void summary_wake(struct escape *escape, struct waiters *waiters);

/* Works until the proof is settled or has failed, or the allowance is spent. */
void summary_solve(struct escape *escape, struct summary *proof);

void summary_drop_all(struct escape *escape);

#endif
