/* A run's collections, for plots. Past TIMELINE_CAPACITY it keeps every second one, then every fourth, and so on. */
#ifndef EXPERIMENTS_RUN_TIMELINE_H
#define EXPERIMENTS_RUN_TIMELINE_H

#include <jansson.h>

#include "escapade/vm.h"

enum { TIMELINE_CAPACITY = 4096 };

/* A zeroed struct is empty. */
struct timeline {
    struct escapade_collection *kept;
    size_t count;
    uint64_t seen;
    unsigned halvings;
};

void timeline_add(struct timeline *timeline, const struct escapade_collection *collection);
json_t *timeline_to_json(const struct timeline *timeline);

#endif
