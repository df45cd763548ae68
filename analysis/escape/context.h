/* The state of one analysis. Classes, bodies and shapes last as long as it does; summaries can be dropped. */
#ifndef ANALYSIS_ESCAPE_CONTEXT_H
#define ANALYSIS_ESCAPE_CONTEXT_H

#include "analysis/escape/escape.h"

struct escape {
    struct escape_world world;
    enum escapade_escape_mode mode;
    struct pool pool;

    struct class_name *names;
    struct dispatch *dispatches; /* all of them */
    bool has_opaque_class;       /* a live class has unknown supertypes, so any call may reach it */
    struct escape_class *null_class;
    struct escape_field *element;
    struct shape *shapes;

    struct solver *solver;  /* of the summaries that all questions share */
    uint32_t generation;    /* of that solver; waiters from an earlier one are gone */
    struct summary *voided; /* the proofs that have changed since they were answered */
};

#endif
