/* A trace's events as text, at most 100 columns wide. */
#ifndef EXPERIMENTS_TRACE_PRINTER_H
#define EXPERIMENTS_TRACE_PRINTER_H

#include <jansson.h>

#include "experiments/trace/columns.h"

struct printer {
    struct columns columns;
    bool shares_stream;   /* with the program's standard output */
    bool is_line_open;    /* the program has printed part of a line */
    json_int_t thread_id; /* of the last event */
    json_int_t line;      /* the source line last shown, or -1 after a change of frame */
};

void printer_start(struct printer *printer, FILE *stream, bool shares_stream);
void printer_print(struct printer *printer, const json_t *event);
void printer_finish(struct printer *printer);

#endif
