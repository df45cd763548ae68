/* The code of the methods that HotSpot names: from the JDK, the class path and the sampler's hidden classes. */
#ifndef EXPERIMENTS_HOTSPOT_BYTECODE_H
#define EXPERIMENTS_HOTSPOT_BYTECODE_H

#include "analysis/flow/flow.h"
#include "experiments/command/search_paths.h"
#include "experiments/hotspot/compile_log.h"

struct bytecode {
    struct classpath *path;
    const char *hidden_folder;
    struct known_class *classes;
};

struct bytecode bytecode_open(const struct jdk *jdk, const struct search_paths *paths, const char *hidden_folder);
void bytecode_close(struct bytecode *bytecode);

/* Both return NULL for what cannot be read. The results last until bytecode_close. */
const struct classfile *bytecode_class(struct bytecode *bytecode, const char *dotted_name);
const struct flow *bytecode_flow(struct bytecode *bytecode, const struct log_method *method);

/* Whether the class is the JDK's, or one that the JDK wrote. */
bool bytecode_is_library(struct bytecode *bytecode, const char *dotted_name);

#endif
