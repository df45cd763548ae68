/* What a run put on the heap, by the places that `analyze` gives verdicts on. */
#ifndef EXPERIMENTS_ANALYZE_RANKING_H
#define EXPERIMENTS_ANALYZE_RANKING_H

#include <jansson.h>

#include "escapade/analysis.h"

struct ranking {
    json_t *bytes_by_place;
    double heap_bytes; /* of the whole run */
};

/* Fails unless the file is one of `run --stats`. */
struct ranking ranking_read(const char *path);

/* For a call, all the bytes of the verdict's type that its line put on the heap. */
double ranking_heap_bytes(const struct ranking *ranking, const struct escapade_verdict *verdict);

#endif
