/* Tables of where a run's bytes went, and why. */
#ifndef EXPERIMENTS_REPORT_SITES_H
#define EXPERIMENTS_REPORT_SITES_H

#include <jansson.h>

#include "experiments/command/search_paths.h"
#include "experiments/report/table.h"

struct site_view {
    json_t *run;
    json_t *oracle; /* a run of the same program with --oracle, or NULL */
    const struct search_paths *paths;
    const char *program; /* a first column, if not NULL */
};

/* Every site with its source, counts and reason, the most heap bytes first. */
struct table sites_detail_table(bool has_programs, bool has_oracle);
void sites_add_details(struct table *table, const struct site_view *view, size_t max_rows);

/* Explains the columns that such a table has. */
const char *sites_detail_note(const struct table *table);

/* The sites with heap bytes, narrow enough for a terminal. */
struct table sites_heap_table(const struct site_view *view);

/* The sites with stack bytes, each with the weakest mode that places more than half as much. `runs` has the view's run
 * after those of weaker modes, "off" first. */
struct table sites_stack_table(const struct site_view *view, const json_t *runs);

/* Heap bytes by kind of reason. */
struct table sites_reason_table(const struct site_view *view);

#endif
