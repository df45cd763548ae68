#ifndef ANALYSIS_ESCAPE_SITES_H
#define ANALYSIS_ESCAPE_SITES_H

#include "analysis/escape/body.h"

/* The type that an allocation or a call makes, as in Java source, or NULL if it is no site. */
const char *sites_type(struct escape *escape, struct escape_method *method, const struct operation *operation,
                       struct pool *pool);

#endif
