/* What each native method does with its references. One that declares nothing publishes them all. */
#ifndef ANALYSIS_ESCAPE_EFFECTS_H
#define ANALYSIS_ESCAPE_EFFECTS_H

#include "analysis/escape/builder.h"

/* Adds the operations of the builder's method, which is native. */
void effects_build(struct builder *builder);

/* Whether the native makes the object that it returns, on behalf of its caller. */
bool effects_allocates(const struct escape_method *method);

#endif
