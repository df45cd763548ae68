/* What --callers adds to the statistics. */
#ifndef EXPERIMENTS_RUN_LINES_H
#define EXPERIMENTS_RUN_LINES_H

#include <jansson.h>

#include "escapade/vm.h"

/* Gives a document of stats_to_json its "lines", and each of its library sites the "callers" behind its heap bytes. */
void lines_add_to_stats(json_t *document, const struct escapade_vm_options *options,
                        const struct escapade_stats *stats);

#endif
