/* The files that a program's arguments name. One that a run leaves as it was is an input, and a stored result counts
 * only while its inputs stay the same. One that it writes is not, or no experiment with an output file could resume. */
#ifndef EXPERIMENTS_EXPERIMENT_ARGUMENT_FILES_H
#define EXPERIMENTS_EXPERIMENT_ARGUMENT_FILES_H

#include <jansson.h>
#include <time.h>

#include "experiments/command/text.h"

struct argument_file {
    const char *argument, *path, *checksum;
    struct timespec modified;
};

struct argument_files {
    struct argument_file *items;
    size_t count;
};

struct argument_files argument_files_find(const char *folder, struct text_list arguments);

/* Adds "inputs" to a finished run. */
void argument_files_record(struct argument_files files, json_t *run);

bool argument_files_have_changed(struct argument_files files, const json_t *run);

#endif
