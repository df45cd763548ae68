/* One program, run once in each mode with one total of memory. */
#ifndef EXPERIMENTS_COMPARE_COMPARISON_H
#define EXPERIMENTS_COMPARE_COMPARISON_H

#include <jansson.h>

#include "experiments/command/machine_options.h"
#include "experiments/command/program.h"
#include "experiments/results/folder.h"
#include "experiments/results/measurement.h"

enum { NEGLIGIBLE_PARTS = 1000 }; /* less than one such part of all bytes is small change */

struct comparison {
    const char *name; /* PROGRAM as typed */
    struct program program;
    struct machine_options machine;
    struct text_list modes; /* "off" first, the strongest last */
    const char *input_path;
    uint64_t time_limit_seconds;
    bool skips_oracle, ignores_output;
    bool keeps_heaps_equal; /* so that regions come on top */
    bool wants_hotspot;
    const char *hotspot_home; /* or NULL for the program's JDK */
    struct text_list hotspot_options;
    struct text_list typed_java_words; /* without a chosen heap */

    bool is_heap_chosen;
    json_t *runs;                    /* in the order of the modes */
    json_t *oracle;                  /* or NULL */
    json_t *hotspot;                 /* or NULL */
    bool is_loading_apart;           /* otherwise the two below are `runs` and `oracle` */
    json_t *own_runs, *own_oracle;   /* without what class loading and linking allocate */
    double negligible_loading_bytes; /* what they allocate, if that is too little to set apart; otherwise 0 */
};

/* Fills the runs and the oracle, and publishes what each mode printed. Fails if the program cannot start. */
void comparison_measure(struct comparison *comparison, struct folder *folder);
void comparison_add_output_names(struct text_list *names);

/* Then makes the run on HotSpot, which has "not_measured" if that cannot be done. */
void comparison_measure_hotspot(struct comparison *comparison);

/* With the comparison's standard input and time limit. */
struct measurement comparison_prepare_run(const struct comparison *comparison);

/* Replaces the last such text, on a terminal. */
void comparison_show_progress(const char *text);

/* The last of the runs that has counters, or NULL. */
json_t *comparison_strongest(const json_t *runs);
bool comparison_has_collections(const struct comparison *comparison);

/* Prints the tables and writes the plots and the report. False if a plot could not be drawn. */
bool comparison_present(const struct comparison *comparison, struct folder *folder, const json_t *results);

#endif
