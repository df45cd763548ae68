/* The main section of a jar's manifest. */
#ifndef ANALYSIS_CLASSPATH_MANIFEST_H
#define ANALYSIS_CLASSPATH_MANIFEST_H

#include "analysis/classfile/classfile.h"

struct manifest {
    /* Continuations are joined, each line ends in NUL, and an empty one ends the list. NULL when there is none. */
    const char *lines;
};

struct manifest manifest_parse(struct pool *pool, struct bytes text);

/* Names are compared without regard to case, and the last of several wins. NULL when there is none. */
const char *manifest_value(struct manifest manifest, const char *name);

/* The file that one of Class-Path's URLs names, for a jar in `folder`; NULL if it is not a local one. */
char *manifest_resolve_url(struct pool *pool, const char *folder, const char *url);

#endif
