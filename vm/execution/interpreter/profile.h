/* Counts blocks and receivers in a warm method, for the compiler. */
#ifndef VM_EXECUTION_INTERPRETER_PROFILE_H
#define VM_EXECUTION_INTERPRETER_PROFILE_H

#include "vm/ground/code.h"
#include "vm/ground/object.h"
#include "vm/ground/vm.h"

/* `block_starts` has a bit for each unit. */
void profile_start(const struct vm *vm, const struct method *method, const uint64_t *block_starts);

/* Frees the profile, if there is one. */
void profile_end(const struct vm *vm, struct code *code);

/* The interpreter takes over at `pc`. Compiled code counts none of the blocks beside that one, so it would come to seem
 * more frequent than it is. */
void profile_overlook(const struct code *code, const struct insn *pc);

void profile_note_receiver(struct insn_profile *profile, const struct code *code, const struct insn *call,
                           const struct object *receiver);

#endif
