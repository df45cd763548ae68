/* Takes a fact into the methods that a call may run. */
#ifndef ANALYSIS_ESCAPE_CALLS_H
#define ANALYSIS_ESCAPE_CALLS_H

#include "analysis/escape/summary.h"

/* For a forward fact about an argument, or a backward fact about the result. */
void calls_follow(struct escape *escape, const struct step *step);

/* The one method that the call can run, as far as its instruction tells; or NULL. */
struct escape_method *calls_resolve(struct escape *escape, const struct escape_method *from, struct body_call *call);

#endif
