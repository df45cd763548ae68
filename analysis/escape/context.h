/* The state of one analysis. Classes, bodies and shapes last as long as it does; summaries can be dropped. */
#ifndef ANALYSIS_ESCAPE_CONTEXT_H
#define ANALYSIS_ESCAPE_CONTEXT_H

#include "analysis/escape/escape.h"

struct escape {
    struct escape_world world;
    enum escapade_escape_mode mode;
    struct pool pool;

    struct class_name *names;
    struct dispatch *dispatches;   /* all of them */
    bool has_opaque_class;         /* a live class has unknown supertypes, so any call may reach it */
    struct escape_class *foreseen; /* receivers that the last pass met before they were live */
    struct field_key *fields;
    uint32_t field_count;
    struct shape *shapes;

    struct pool summary_pool;
    struct summary *summaries;
    size_t summary_bytes;
    uint32_t generation; /* of the summaries; waiters from an earlier one are gone */

    uint32_t pass; /* counts the calls of summary_solve */
    /* Effort is counted in steps. A step applies one rule, or is other work that takes about as long. */
    uint64_t effort, effort_limit;
    uint64_t allowance;                      /* for each call of summary_solve */
    struct summary *queue_head, *queue_tail; /* those that the pass needs and that have work left */
    struct summary *needed;                  /* all that the pass needs */
    struct summary *shaken;                  /* proofs that said "stack" and have been woken since */
};

#endif
