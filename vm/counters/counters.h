/* What a run counts, by allocation site. */
#ifndef VM_COUNTERS_COUNTERS_H
#define VM_COUNTERS_COUNTERS_H

#include "vm/vm.h"

void counters_create(struct vm *vm);
void counters_destroy(struct vm *vm);

/* Ends boot, just before the main class is loaded: zeroes every count, the heap's too, and starts placing objects. */
void counters_begin(struct thread *thread);

/* Call it once, when the run has ended and before its threads are destroyed. */
const struct escapade_stats *counters_finish(struct vm *vm);

#endif
