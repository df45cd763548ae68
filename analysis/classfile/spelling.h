/* What a class file holds, spelled as Java's own tools do. A result lasts at least as long as the pool. */
#ifndef ANALYSIS_CLASSFILE_SPELLING_H
#define ANALYSIS_CLASSFILE_SPELLING_H

#include <stdbool.h>

#include "analysis/classfile/opcodes.h"
#include "analysis/support/memory.h"

/* The fewest digits that read back as the value, with an exponent outside 0.001 to 10 million. */
const char *spelling_real(struct pool *pool, double value, bool is_float);

/* "iload", or "iload_w" after `wide`. */
const char *spelling_mnemonic(struct pool *pool, enum opcode opcode, bool is_wide);

/* A UTF-16 unit in modified UTF-8. */
const char *spelling_unit(struct pool *pool, uint16_t unit);

/* Reads one UTF-16 unit of modified UTF-8, or a whole character of standard UTF-8, as a file's path has them. */
uint32_t spelling_next_unit(const char **text);

/* Whether a glob matches Class.method, with or without the package. The class may be spelled with dots or slashes. */
bool spelling_matches_method(const char *glob, const char *class_name, const char *method);

#endif
