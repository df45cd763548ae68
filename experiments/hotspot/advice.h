/* What a caller can do about objects that a library makes and keeps to itself. */
#ifndef EXPERIMENTS_HOTSPOT_ADVICE_H
#define EXPERIMENTS_HOTSPOT_ADVICE_H

#include "experiments/hotspot/compile_log.h"

/* `callee` is the library's method that the user's line calls. */
const char *advice_on_call(const struct log_method *callee);

#endif
