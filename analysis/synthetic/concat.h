/* A concatenation as a static method of the class being written, which must have the library's rights. */
#ifndef ANALYSIS_SYNTHETIC_CONCAT_H
#define ANALYSIS_SYNTHETIC_CONCAT_H

#include "analysis/synthetic/writer.h"

#define CONCAT_METHOD "concat"

const char *concat_descriptor(struct pool *pool, const struct concat_site *site);
void concat_method_write(struct writer *writer, const char *name, const struct concat_site *site);

#endif
