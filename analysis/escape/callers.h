/* What a private method of the program is passed. This holds only without a run, where no method is taken to be called
 * by reflection. */
#ifndef ANALYSIS_ESCAPE_CALLERS_H
#define ANALYSIS_ESCAPE_CALLERS_H

#include "analysis/escape/body.h"

/* A call, or the making of a lambda. */
struct caller {
    struct escape_method *method;
    const uint32_t *arguments; /* values of that method */
    uint32_t argument_count;   /* a lambda gives only the first, which it captures */
    bool makes_lambda;
    const struct caller *next;
};

/* All of them. NULL if there is none, or if they are not known. */
const struct caller *callers_of(struct escape *escape, struct escape_method *method);

/* Whether static initializers alone call the method, directly or through other such methods. */
bool callers_are_initializers(struct escape *escape, struct escape_method *method);

#endif
