/* The forms in which `analyze` prints its verdicts. All write to standard output. */
#ifndef EXPERIMENTS_ANALYZE_REPORT_H
#define EXPERIMENTS_ANALYZE_REPORT_H

#include <stdio.h>

#include "experiments/analyze/findings.h"
#include "experiments/analyze/ranking.h"
#include "experiments/command/search_paths.h"

enum { SUBJECT_COUNT = ESCAPADE_SUBJECT_PARAMETER + 1 };

struct tally {
    size_t count, unproved_count;
    size_t counts[ESCAPADE_PLACE_CALLER + 1]; /* by placement */
};

/* A JSON array, written an item a line. */
struct report_list {
    FILE *stream;
    size_t count;
};

struct report {
    enum escapade_escape_mode mode;
    const struct search_paths *paths;
    const struct ranking *ranking; /* or NULL */
    bool has_parameters, are_all_valid;
    struct tally tallies[SUBJECT_COUNT]; /* of the verdicts so far */
    size_t unknown_calls;
    const char *missing_class; /* the first that such a call names, or NULL */
    struct source_file *sources;
    struct report_list lists[SUBJECT_COUNT];
};

struct report_form {
    void (*begin)(struct report *report); /* or NULL */
    void (*add)(struct report *report, const struct finding *finding);
    void (*end)(struct report *report);
    bool joins_calls; /* see findings_join */
};

extern const struct report_form text_report, source_report, json_report, sarif_report;

/* One source file, which may hold several classes. */
struct source_file {
    const char *key;
    const char *path; /* where it was found, or else where its package would put it */
    bool is_found;
    UT_array *notes; /* the source report's */
    UT_hash_handle hh;
};

struct source_file *report_source(struct report *report, const struct escapade_location *at);

/* "heap: a.B in a.C.m: stored in static field a.C.cache". The caller frees it. */
char *report_message(const struct finding *finding);

/* The steps of the path that say more than the message does: those from this index on. */
size_t report_first_note(const struct escapade_verdict *verdict);

/* Prints names from a class file as UTF-8, with control characters as '?', so that a line stays one line. */
void report_print(const char *text);

/* Takes over the reference. */
void report_list_add(struct report_list *list, json_t *item);

/* The totals, on standard error. */
void report_totals(struct report *report);

#endif
