/* What the class of an object rules out. */
#ifndef ANALYSIS_ESCAPE_LAYOUT_H
#define ANALYSIS_ESCAPE_LAYOUT_H

#include "analysis/escape/summary.h"

/* Why every instance is on the heap, or CAUSE_NONE. */
enum escape_cause layout_pinning(struct escape *escape, struct escape_class *class);

/* False only if an instance lacks the field that the shape starts with. A NULL class is an array of unknown type. */
bool layout_may_have(struct escape *escape, struct escape_class *class, const struct shape *shape);

/* False only if a value of the shape cannot be of the type. */
bool layout_may_cast(const struct shape *shape, const struct class_name *type);

/* Whether a live class that can be cloned has a finalizer. The step is taken again if that may change. */
bool layout_copy_may_finalize(struct escape *escape, const struct step *step);

#endif
