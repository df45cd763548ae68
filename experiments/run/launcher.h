/* A run that takes the place of `java`. The bin/java of a folder from `escapade jdk` gives the folder's options, then
 * LAUNCHER_OPTION with its own path, then its caller's words. */
#ifndef EXPERIMENTS_RUN_LAUNCHER_H
#define EXPERIMENTS_RUN_LAUNCHER_H

#include "experiments/run/launch.h"

#define LAUNCHER_OPTION "--launcher"

/* Makes the launcher's folder the JDK and java.home, and names the output files after this process. */
void launcher_adopt(struct launch *launch);

/* Process ids come round again, so each output file gets a name that is still free. */
void launcher_claim_outputs(struct launch *launch);

/* The options that a program passes to java.home/bin/java to get a machine like its own. NULL-terminated. */
const char *const *launcher_input_arguments(const struct launch *launch);

#endif
