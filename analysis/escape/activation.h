/* A method with what is known of its arguments' classes, and what it then allocates and calls when all goes well.
 * Activations belong to the shared solver, and go with its summaries. */
#ifndef ANALYSIS_ESCAPE_ACTIVATION_H
#define ANALYSIS_ESCAPE_ACTIVATION_H

#include "analysis/escape/class_set.h"
#include "analysis/escape/paths.h"
#include "analysis/escape/solver.h"

/* An allocation, or a call of code outside the input. */
struct action {
    const struct operation *operation;
    struct path_point point;
    const char *type;          /* that is allocated, or NULL */
    bool is_unseen;            /* the type is made by a call whose target is not known */
    struct activation *callee; /* or NULL */
    const struct action *next;
};

struct activation {
    struct escape_method *method;
    const struct binding *bindings;
    bool has_actions;
    const struct action *actions; /* see activation_actions */
    const struct find *finds;     /* see descent.h */
    bool has_finds;
};

struct call_targets {
    struct activation *callees[MOST_CLASSES_OF_A_VALUE]; /* those with bytecode outside the input, and models */
    unsigned count;
    bool is_unknown;         /* the call names a method outside the input, and what it runs cannot be told */
    const char *unseen_type; /* if so, the type of its result where any such method makes a new one; or NULL */
};

struct call_targets activation_targets(struct escape *escape, const struct activation *caller, struct body_call *call);

/* In bytecode order, without those on the way to a throw, in a handler or in one-time set-up. */
const struct action *activation_actions(struct escape *escape, struct activation *activation);

#endif
