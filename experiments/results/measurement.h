/* One run of a program in a process of its own, and the record of how it went. */
#ifndef EXPERIMENTS_RESULTS_MEASUREMENT_H
#define EXPERIMENTS_RESULTS_MEASUREMENT_H

#include <jansson.h>

#include "experiments/command/process.h"

struct measurement {
    struct process_request request; /* the caller adds the command */
    const char *stats_path;         /* the command is to write a JSON object here */
    const char *scratch;            /* holds the files above */
};

/* Standard input is empty, and the output streams go to scratch files. */
struct measurement measurement_prepare(void);

/* Adds "escapade run --stats=..." to the command. */
void measurement_add_own_command(struct measurement *measurement);

/* A kept document: the stats that the run wrote, if any, with "status" ("ok" or "failed"), "failure", "exit_status",
 * "output_checksum", "cpu_ns" and "peak_resident_bytes". */
json_t *measurement_record(const struct measurement *measurement, struct process_result result);

void measurement_mark_failed(json_t *run, const char *failure);
bool measurement_is_ok(const json_t *run);

/* Of a file's bytes, as hexadecimal digits; NULL if it cannot be read. */
const char *measurement_checksum(const char *path);
const char *measurement_checksum_of_text(const char *text);

#endif
