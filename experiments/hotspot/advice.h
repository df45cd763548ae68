/* What a caller can do about obstacles that lie inside a library. */
#ifndef EXPERIMENTS_HOTSPOT_ADVICE_H
#define EXPERIMENTS_HOTSPOT_ADVICE_H

#include "experiments/hotspot/compile_log.h"

/* For objects that the library makes. `callee` is the method of it that the user's line calls. */
const char *advice_on_call(const struct log_method *callee);

/* For the user's objects, which meet an obstacle in the library's method `culprit`. */
const char *advice_on_argument(const struct log_method *culprit);

#endif
