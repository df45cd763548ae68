/* The verdict of --assert-no-heap. */
#ifndef EXPERIMENTS_RUN_ASSERTION_H
#define EXPERIMENTS_RUN_ASSERTION_H

#include "escapade/vm.h"
#include "experiments/command/search_paths.h"

/* Gives the answer on standard error, by line, so the run must have counted lines. An assertion that no call put to the
 * test does not hold. */
bool assertion_holds(const struct escapade_vm_options *options, const struct escapade_stats *stats,
                     const struct search_paths *paths);

/* Why no call of the measured or asserted method counted. */
const char *assertion_explain_no_call(const char *glob, const struct escapade_stats *stats);

#endif
