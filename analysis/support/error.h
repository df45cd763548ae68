#ifndef ANALYSIS_SUPPORT_ERROR_H
#define ANALYSIS_SUPPORT_ERROR_H

#include <stdbool.h>

#include "escapade/error.h"

/* Fills *error and returns false, so that a failing function can end with `return error_set(...)`. */
__attribute__((format(printf, 3, 4))) bool error_set(struct escapade_error *error, enum escapade_error_kind kind,
                                                     const char *format, ...);

#endif
