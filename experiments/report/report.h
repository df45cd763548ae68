/* report.html: one page that needs no other file. Every string given here is written as text, never as markup. */
#ifndef EXPERIMENTS_REPORT_REPORT_H
#define EXPERIMENTS_REPORT_REPORT_H

#include "experiments/report/plot.h"
#include "experiments/report/table.h"

#define REPORT_FILE "report.html"

struct report {
    struct folder *folder;
    struct output output;
    struct text_list plot_names;
    const char *plot_problem;
};

struct report report_begin(struct folder *folder, const char *title, const char *finding);
void report_add_warning(struct report *report, const char *text);

/* `note` may be NULL. An empty table is left out. */
void report_add_table(struct report *report, const char *heading, const char *note, const struct table *table);

/* Draws the plot into the folder and shows it. */
void report_add_plot(struct report *report, struct plot *plot);

/* Adds the command and provenance from the results, publishes the page, closes the folder and prints where things
 * are. Returns false, after a message, if a plot could not be drawn. */
bool report_end(struct report *report, const json_t *results);

#endif
