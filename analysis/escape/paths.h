/* Tells a method's usual instructions from its rare ones, by control flow alone. No proof depends on it: it chooses
 * what is worth reporting. */
#ifndef ANALYSIS_ESCAPE_PATHS_H
#define ANALYSIS_ESCAPE_PATHS_H

#include "analysis/escape/hierarchy.h"

struct path_point {
    enum escapade_occasion occasion;
    unsigned branches;  /* that can lead past the instruction, not counting those that end in a throw */
    bool is_first_use;  /* it runs only while a field of `this` is null, and serves to fill it */
    bool is_cached_box; /* it boxes a constant for which the JLS promises a shared object */
};

struct paths {
    const struct path_point *points; /* by bytecode offset; NULL for a model or bad code */
};

struct paths paths_of(const struct escape_method *method, struct pool *pool);

static inline struct path_point paths_at(struct paths paths, uint32_t bci)
{
    return paths.points != NULL ? paths.points[bci] : (struct path_point){0};
}

#endif
