/* Where a value was allocated, in the cases that need no alias analysis. */
#ifndef ANALYSIS_ESCAPE_ORIGINS_H
#define ANALYSIS_ESCAPE_ORIGINS_H

#include "analysis/escape/body.h"

struct origin {
    struct escape_class *class; /* exact, or NULL if unknown */
    bool is_empty_array;
};

/* Known for a string constant, and for a static final field that its initializer sets to a new object. */
struct origin origins_of_foreign(struct escape *escape, struct escape_method *method, const struct operation *foreign);

/* The exact class of a value that is not null, or NULL if unknown. */
struct escape_class *origins_class(struct escape *escape, struct escape_method *method, uint32_t value);

#endif
