/* The user's source files: single lines for tables, and whole files with notes in the margin. */
#ifndef EXPERIMENTS_REPORT_SOURCE_H
#define EXPERIMENTS_REPORT_SOURCE_H

#include <jansson.h>

#include "experiments/command/search_paths.h"
#include "experiments/report/report.h"

/* Reads each class's file once. */
struct sources {
    const struct search_paths *paths;
    json_t *by_class;
};

struct sources sources_open(const struct search_paths *paths);

/* Without its indentation; "" if the source is not found. */
const char *sources_line(struct sources *sources, const json_t *location);

/* What stands beside one line. */
struct annotation {
    const json_t *at;
    const char *anchor;
    struct text_list figures; /* one for each heading */
    const char *remark;       /* goes under the line; or NULL */
    double weight;            /* from 0 to 1 */
};

/* Shows the files that the annotations are in, in the order of their first ones. */
void sources_add_to_report(struct report *report, struct sources *sources, struct text_list headings,
                           const struct annotation *annotations, size_t count);

#endif
