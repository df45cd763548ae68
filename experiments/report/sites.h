/* Tables of where a run's bytes went, and why. */
#ifndef EXPERIMENTS_REPORT_SITES_H
#define EXPERIMENTS_REPORT_SITES_H

#include <jansson.h>

#include "experiments/command/search_paths.h"
#include "experiments/report/table.h"

#define SITES_NOTE                                                                                                   \
    "The sites that allocate most. Achieved is the share of a site's bytes that went on the stack. Possible is the " \
    "share that the oracle saw die with a frame, and \"in main\" the share that stayed in main's own frame, where "  \
    "only a loop's reuse frees memory. Where both are low, the escape is real."

struct site_view {
    json_t *run;
    json_t *oracle; /* a run of the same program with --oracle, or NULL */
    const struct search_paths *paths;
    const char *program; /* a first column, if not NULL */
};

/* Every site with its source, counts and reason, the most heap bytes first. */
struct table sites_detail_table(bool has_programs, bool has_oracle);
void sites_add_details(struct table *table, const struct site_view *view, size_t max_rows);

/* The sites with heap bytes, narrow enough for a terminal. */
struct table sites_heap_table(const struct site_view *view);

/* Heap bytes by kind of reason. */
struct table sites_reason_table(const struct site_view *view);

/* The library's heap bytes by the user's line that led to them. Empty unless the run had --callers. */
struct table sites_caller_table(const struct site_view *view);

#endif
