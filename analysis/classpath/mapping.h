/* Files mapped for reading. */
#ifndef ANALYSIS_CLASSPATH_MAPPING_H
#define ANALYSIS_CLASSPATH_MAPPING_H

#include "analysis/classfile/classfile.h"

/* An empty file is refused. On failure *mapping is untouched. */
bool mapping_open(struct bytes *mapping, const char *path, struct escapade_error *error);

/* Gives up the resident pages. They come back from the file when they are next read. */
void mapping_release(struct bytes mapping);

/* Accepts a zeroed mapping. */
void mapping_close(struct bytes mapping);

#endif
