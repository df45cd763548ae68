/* Where a value was allocated, in the cases that need no alias analysis. */
#ifndef ANALYSIS_ESCAPE_ORIGINS_H
#define ANALYSIS_ESCAPE_ORIGINS_H

#include "analysis/escape/class_set.h"
#include "analysis/escape/solver.h"

struct origin {
    struct escape_class *class; /* exact, or NULL if unknown */
    bool is_empty_array;
};

/* Known for a string constant, and for a static final field that its initializer sets to a new object. */
struct origin origins_of_foreign(struct escape *escape, struct escape_method *method, const struct operation *foreign);

/* Gives the exact class of an argument of a call in the summary's method: NULL if unknown, or the null class. Returns
 * false if that depends on a parameter for which the summary has no binding. The summary then wants it. */
bool origins_class(struct solver *solver, struct summary *summary, struct body_call *call, uint32_t argument,
                   struct escape_class **class);

/* Without a run, the exact class of a value of the method, the null class, or NULL if it is unknown. */
struct escape_class *origins_of_argument(struct escape *escape, struct escape_method *method,
                                         const struct binding *bindings, uint32_t value);

/* Without a run, these add to the set the classes that a value may have, and return false if they are not known. The
 * second looks at no field's stores, since it is what they are judged by. */
bool origins_of_receiver(struct escape *escape, struct summary_key key, uint32_t value, struct class_set *classes);
bool origins_of_stored(struct escape *escape, struct escape_method *method, uint32_t value, struct class_set *classes);

#endif
