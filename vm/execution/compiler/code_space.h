/* Memory for machine code, which is never writable and executable at once. */
#ifndef VM_EXECUTION_COMPILER_CODE_SPACE_H
#define VM_EXECUTION_COMPILER_CODE_SPACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct code_space {
    uint8_t *start;
    size_t used_bytes; /* the next code goes here */
    size_t kept_bytes; /* by code_space_clear */
};

/* Returns false if the addresses cannot be had. */
bool code_space_open(struct code_space *space);
void code_space_close(struct code_space *space);

static inline const uint8_t *code_space_next(const struct code_space *space)
{
    return space->start + space->used_bytes;
}

bool code_space_is_nearly_full(const struct code_space *space);

/* Returns false, and leaves the rest as it was, if there is no room or the system refuses executable memory. */
bool code_space_add(struct code_space *space, const uint8_t *bytes, size_t size_bytes);

/* What has been added so far outlasts code_space_clear. */
void code_space_keep(struct code_space *space);
void code_space_clear(struct code_space *space);

#endif
