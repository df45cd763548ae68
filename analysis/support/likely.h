/* Tells the compiler which way to lay out a hot path. */
#ifndef ANALYSIS_SUPPORT_LIKELY_H
#define ANALYSIS_SUPPORT_LIKELY_H

#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define LIKELY(condition) __builtin_expect(!!(condition), 1)

#endif
