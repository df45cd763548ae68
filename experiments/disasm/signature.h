/* Spells generic signatures (JVMS 4.7.9.1) as Java source. A descriptor is a signature too. */
#ifndef EXPERIMENTS_DISASM_SIGNATURE_H
#define EXPERIMENTS_DISASM_SIGNATURE_H

#include <stdbool.h>

#include "analysis/support/memory.h"

/* Lists are joined by ", ", and an absent part is empty. */
struct signature {
    const char *type_parameters; /* with their angle brackets */
    const char *parameters;
    const char *type; /* of a field, a method's result, or the superclass */
    const char *rest; /* thrown types, or interfaces */
};

/* Fails for a malformed signature, or one nested past LIMIT_NESTING. */
bool signature_spell(struct pool *pool, const char *text, struct signature *signature);

#endif
