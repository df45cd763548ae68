/* -verbose:gc and -Xlog:gc: a line per collection in HotSpot's unified logging format. */
#ifndef EXPERIMENTS_RUN_GC_LOG_H
#define EXPERIMENTS_RUN_GC_LOG_H

#include "escapade/vm.h"
#include "experiments/command/options.h"
#include "experiments/command/output.h"

struct gc_log {
    bool is_verbose;
    const char *configuration; /* what follows -Xlog:gc */
    struct output output;
};

void gc_log_declare(struct options *options, struct gc_log *log);

/* These do nothing unless a log was asked for. */
void gc_log_open(struct gc_log *log);
void gc_log_write(struct gc_log *log, const struct escapade_collection *collection);
void gc_log_close(struct gc_log *log);

#endif
