/* Output files that appear whole or not at all. Every function here ends the command with a message on failure. */
#ifndef EXPERIMENTS_COMMAND_OUTPUT_H
#define EXPERIMENTS_COMMAND_OUTPUT_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

struct output {
    FILE *stream;
    const char *path;
    const char *temporary; /* NULL for a device or pipe, which is written in place */
};

/* With the process id for %p, and the time for %t. */
const char *output_expand_name(const char *name);

/* For a file that many processes are told to write: the name with %p, before its extension if it had none. */
const char *output_name_for_process(const char *name);

/* Makes an empty file at the path, or with -2, -3 and so on in its name if that is taken, and returns its path. */
const char *output_claim(const char *path);

/* Whether the path is there and is written in place, as a device or a pipe is. */
bool output_is_stream(const char *path);

/* Write to .stream without checking; output_close checks, and moves the file into place. */
struct output output_open(const char *path);
void output_close(struct output *output);

void output_write_json(const char *path, const json_t *document);

/* Fails now if `path` could not be written later. */
void output_require_writable(const char *path);

/* Makes a folder and its parents. */
void output_make_folder(const char *path);

/* Fails if something printed to standard output was lost. main calls it. */
void output_flush_standard(void);

/* A JSON string for a name from a class file or the command line. Modified UTF-8 becomes UTF-8, and bytes that are
 * neither become U+FFFD. NULL gives JSON's null. */
json_t *output_json_string(const char *text);

#endif
