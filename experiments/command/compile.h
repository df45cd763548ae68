/* Compiles .java files with the JDK's javac, into a scratch folder. Annotation processors never run. */
#ifndef EXPERIMENTS_COMMAND_COMPILE_H
#define EXPERIMENTS_COMMAND_COMPILE_H

#include "experiments/command/search_paths.h"

/* Compiles the files and the sources that they refer to, and returns the folder of classes. Puts that folder on the
 * class path and the sources' roots on the source path. Fails, after javac's messages, if they do not compile. */
const char *compile_sources(struct search_paths *paths, struct text_list sources);

#endif
