/* Decides where each allocation goes. */
#ifndef VM_PLACEMENT_PLACEMENT_H
#define VM_PLACEMENT_PLACEMENT_H

#include "vm/vm.h"

/* Also sets up the regions, the barrier and the prover. Call it after heap_create. */
bool placement_create(struct vm *vm, struct escapade_error *error);
void placement_destroy(struct vm *vm);

#endif
