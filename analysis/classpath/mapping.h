/* Files mapped for reading. */
#ifndef ANALYSIS_CLASSPATH_MAPPING_H
#define ANALYSIS_CLASSPATH_MAPPING_H

#include "analysis/classfile/classfile.h"

/* An empty file is refused. On failure *mapping is untouched. */
bool mapping_open(struct bytes *mapping, const char *path, struct escapade_error *error);

/* Accepts a zeroed mapping. */
void mapping_close(struct bytes mapping);

#endif
