/* What a run on HotSpot left behind, and whose code each part of it is. */
#ifndef EXPERIMENTS_HOTSPOT_EVIDENCE_H
#define EXPERIMENTS_HOTSPOT_EVIDENCE_H

#include <jansson.h>

#include "experiments/hotspot/bytecode.h"

struct evidence {
    struct bytecode *bytecode;
    const struct compile_log *log;
    const json_t *places;      /* of the samples */
    struct text_list lines_of; /* the globs of --lines-of */
    struct replayed *replays;
};

/* Whether it is code that the user can change. A lambda's class goes with the class that holds the lambda. */
bool evidence_is_users(const struct evidence *evidence, const char *class_name, const char *method_name);

/* Whether a place of the samples only passes on a call or an allocation, so that no source would show it. */
bool evidence_is_plumbing(const json_t *place);

#endif
