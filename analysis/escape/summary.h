/* A summary: what one method, with all that it calls, does to one value of one shape.
 *
 * Its facts say which of the method's values have which shapes. Its access graph says what the shapes' fields lead to.
 * Its effects are all that a caller needs to know. A summary that finds a way to the heap fails, and so do all that use
 * it. All of these only grow, so the result is a least fixed point, whatever the order of the work. */
#ifndef ANALYSIS_ESCAPE_SUMMARY_H
#define ANALYSIS_ESCAPE_SUMMARY_H

#include "analysis/escape/body.h"
#include "analysis/escape/shape.h"

/* A choice that the analysis cannot make, so that it follows every alternative. Kept only for explanations. */
struct guess {
    const struct dispatch *dispatch; /* among the targets of this call; or else among the stores to the field */
    const struct escape_field *field;
    unsigned target_count;
};

struct fact {
    uint32_t value;
    const struct shape *shape;
    const struct fact *premise;        /* NULL where the summary starts */
    const struct operation *operation; /* that led here from the premise */
    const struct guess *guess;         /* the first one on the way here */
    struct fact *next, *next_in_bucket;
};

/* One operation applied to one fact. A load, or a store into a sought field, *reads* the fact's field, and is taken
 * again for each shape that the field leads to. */
struct step {
    struct summary *summary;
    const struct fact *fact; /* NULL at the start of a proof */
    const struct operation *operation;
    const struct guess *guess;
    const struct shape *held; /* what a read finds, or NULL */
    uint32_t targets_entered; /* of a virtual call */
    bool is_allowed;          /* see witness_allows */
    struct step *next;
};

struct steps {
    struct step *first, *last;
};

struct edge {
    const struct shape *held;
    const struct guess *guess;
    struct edge *next;
};

/* A field in the access graph. */
struct node {
    const struct shape *shape;
    struct edge *edges;
    struct steps readers;
    bool is_exported; /* an exit leads to it, so its edges are effects */
    struct node *next;
};

struct graph {
    struct node *nodes;
    uint32_t field_count, edge_count; /* against the limits */
};

enum effect_kind {
    EFFECT_EXIT, /* the result has the forward `shape`, or a parameter the backward one */
    EFFECT_EDGE, /* `node` leads to `shape` */
};

struct effect {
    enum effect_kind kind;
    uint32_t value;
    const struct shape *node, *shape;
    const struct fact *fact; /* of an exit */
    const struct guess *guess;
    struct effect *next;
};

/* A call through which one summary takes up the effects of another. */
struct use {
    struct summary *user, *callee;
    const struct fact *fact; /* that is passed; NULL at the start of a proof */
    const struct operation *operation;
    const struct guess *guess;
    struct effect *const *unseen; /* the link to the first effect that is not taken up */
    bool is_pending;
    struct use *next_of_callee, *next_pending;
};

/* The exact class of a parameter, or NULL if it is not known. Interned, with the rest of its list. */
struct binding {
    struct escape_class *class;
    const struct binding *next;
    uintptr_t parameter;
};

/* Compared as bytes. There are two kinds:
 * - `value`, a parameter or the result, has `shape`;
 * - a proof: the instruction at `bci` makes an object of `shape`, or calls a frame that has the effects of `outcome`;
 *   or else `parameter` is an object of `shape`.
 */
struct summary_key {
    struct escape_method *method;
    const struct shape *shape;
    const struct binding *bindings;
    struct summary *outcome;
    uint16_t value, bci, parameter;
    uint16_t has_caller; /* without a run: the exits will be taken up by a caller's proof */
};

struct failure {
    enum escape_cause cause;
    const struct fact *fact;
    const struct operation *operation;
    const struct guess *guess;
    const struct summary *callee; /* the one that failed first, if any */
};

/* How the answer stands of a proof that the shared solver could not finish. A later class can make it stale, unless the
 * proof has stopped. */
enum retry { RETRY_NONE, RETRY_CURRENT, RETRY_STALE, RETRY_FINAL };

struct summary {
    struct summary_key key;
    const struct body *body;
    struct fact **buckets; /* of facts, by value; NULL while they are few */
    uint32_t bucket_mask, fact_count;
    uint32_t size, effect_count; /* against the limits */
    struct fact *facts, *last_fact;
    struct graph graph;
    struct effect *effects, **effects_end;
    struct failure failure;

    /* The parameter whose class it has to be told, or NO_VALUE. Then it stops, and its users go on to a summary that
     * has the binding. */
    uint32_t wanted;
    struct use *users;

    struct fact *pending_facts; /* those from here on have not been through the rules */
    struct use *pending_uses;
    struct steps pending_steps;
    bool is_queued;
    struct summary *next_queued, *next_marked;

    /* Of a proof. */
    bool is_answered;
    enum retry retry;
    const struct summary *answer; /* if solving it alone has given one */
    struct summary *outcome;      /* its effects, as its callers' proofs take them up */
    struct summary *next_voided;
    void *client;
    UT_hash_handle hh;
};

static inline bool summary_has_failed(const struct summary *summary)
{
    return summary->failure.cause != CAUSE_NONE;
}

static inline bool summary_has_stopped(const struct summary *summary)
{
    return summary_has_failed(summary) || summary->wanted != NO_VALUE;
}

static inline bool summary_is_proof(const struct summary *summary)
{
    return summary->key.value == NO_VALUE;
}

#endif
