/* The top level of a Java source file, found without parsing it. Of a faulty file it is whatever comes out: javac
 * reports the fault. */
#ifndef EXPERIMENTS_COMMAND_SOURCE_OUTLINE_H
#define EXPERIMENTS_COMMAND_SOURCE_OUTLINE_H

#include <stdbool.h>

#include "analysis/support/memory.h"

struct source_type {
    const char *name;
    bool is_public;
    size_t start, end; /* in the text, with the comments before it and any semicolons after it */
    struct source_type *next;
};

struct source_outline {
    const char *package;       /* as the start of an internal name: "a/b/", or "" */
    struct source_type *types; /* none in a compact source file */
};

struct source_outline source_outline_read(struct pool *pool, const char *text);

#endif
