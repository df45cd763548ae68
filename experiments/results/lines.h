/* A run's "lines", as --callers writes them. */
#ifndef EXPERIMENTS_RESULTS_LINES_H
#define EXPERIMENTS_RESULTS_LINES_H

#include <jansson.h>
#include <stdbool.h>

/* The keys of the two rows that are no line of the user's. */
#define ROW_OF_NO_LINE "no line"
#define ROW_OF_LOADING "loading"

#define LINES_NO_CLASS "<machine>" /* of the entry for what no line allocated */

/* Gives `run` the lines of a twin that had --callers and --loading. Where the two did not allocate the same, the lines
 * are scaled to the run's totals, and it gets "lines_are_scaled". */
void lines_adopt(json_t *run, const json_t *twin);

/* Names a line of source across runs and methods. */
const char *lines_row_key(const json_t *location);
bool lines_is_users_row(const char *key);

/* A kept object that maps keys to rows, which add up to the run. A row has its "key", a location "at", and its own
 * "bytes", "heap", "stack", "possible" and "in_main" as plain numbers of bytes. Its "parts" map the keys of sites to
 * the same numbers, with the "site" as it is for this line and the part's full "counts". */
json_t *lines_rows(const json_t *run);

#endif
