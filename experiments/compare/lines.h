/* What a comparison leads with: the table of the user's lines, and the annotated source. */
#ifndef EXPERIMENTS_COMPARE_LINES_H
#define EXPERIMENTS_COMPARE_LINES_H

#include "experiments/compare/comparison.h"
#include "experiments/report/report.h"

/* A sentence on what HotSpot allocates or why that is not known; "" without --hotspot. */
const char *lines_finding_of_hotspot(const struct comparison *comparison);

/* Prints the table, and adds it and the source to the report. */
void lines_show(struct report *report, const struct comparison *comparison);

#endif
