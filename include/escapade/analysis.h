/* Gives every allocation site of a set of classes a verdict and its reason. It runs nothing. */
#ifndef ESCAPADE_ANALYSIS_H
#define ESCAPADE_ANALYSIS_H

#include <stdbool.h>
#include <stddef.h>

#include "escapade/error.h"
#include "escapade/placement.h"

struct escapade_step {
    struct escapade_location at;
    const char *text;
};

struct escapade_verdict {
    struct escapade_location at;
    const char *type; /* as in Java source, with a dotted package */
    enum escapade_placement placement;
    const char *reason;
    const char *reason_kind; /* a short name for the class of reasons, for totals */
    bool is_unproved;        /* on the heap for something that the analysis could not see, not for an escape it found */
    const struct escapade_step *path; /* from the site to where the object leaves; empty for the stack */
    size_t path_length;
};

#endif
