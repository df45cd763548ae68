/* One row for each line of the user's source, with what every run of a comparison says of it. */
#ifndef EXPERIMENTS_COMPARE_LINE_ROWS_H
#define EXPERIMENTS_COMPARE_LINE_ROWS_H

#include "experiments/compare/comparison.h"

/* Rows are those of results/lines.h, by their keys. */
struct line_rows {
    const char *mode; /* the strongest that has lines, or NULL if none has */
    json_t *strongest, *oracle;
    json_t *by_mode; /* a list, in the order of the runs */
    /* HotSpot's have "at", "bytes", "variance", "avoidable", "escapade_bytes" and a list of "sites". NULL unless it was
     * measured. */
    json_t *hotspot;
    double resolution_bytes; /* a line with fewer may have no sample */
    struct text_list keys;   /* of the user's lines: those with avoidable bytes first, and then the largest */
};

struct line_rows line_rows_of(const struct comparison *comparison);

/* Of one count over all of HotSpot's lines. */
double line_rows_hotspot_sum(const struct comparison *comparison, const char *count);

const json_t *line_rows_location(const struct line_rows *rows, const char *key);

/* Why the row's objects are where they are under the strongest mode, and why C2 leaves them. NULL if nothing is known.
 */
const char *line_rows_reason(const struct line_rows *rows, const char *key);
const char *line_rows_obstacle(const struct line_rows *rows, const char *key);

/* A paragraph for each of the row's sites, the largest first. */
struct text_list line_rows_sites(const struct line_rows *rows, const char *key);

/* Whether HotSpot's samples would have shown a notable part of so many bytes. */
bool line_rows_resolve(const struct line_rows *rows, double bytes);

/* "1.2 MiB ±3%" */
const char *line_rows_estimate(double bytes, double error_bytes);

#endif
