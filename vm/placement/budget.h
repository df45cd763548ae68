#ifndef VM_PLACEMENT_BUDGET_H
#define VM_PLACEMENT_BUDGET_H

#include "vm/placement/placer.h"

/* What a weight is worth to the thread now. Loading and initializing a class happen once, so they are worth less. */
int64_t budget_worth(const struct thread *thread, int64_t weight);

/* The steps of analysis that a weight buys now; 0 if they are too few to start. */
uint64_t budget_steps(const struct vm *vm, int64_t weight);

/* The weight that a context puts on the heap before its first proof, and after a proof that was dropped. */
int64_t budget_first_wait(const struct vm *vm, const struct context *context);
int64_t budget_wait_to_prove_again(const struct vm *vm);

/* Makes a context wait for twice the weight, and at least until it can buy some steps. */
void budget_wait(const struct vm *vm, struct context *context, int64_t weight);

/* Many objects have gone to the heap after a walk through the site's contexts. If it placed few, it rests a while. */
void budget_review(const struct vm *vm, struct site *site, int64_t effort, int64_t kept_bytes);

/* A proved object was evicted, because its holder is on the heap. A context that loses many rests for a while. */
void budget_evicted(const struct vm *vm, struct context *context, size_t size_bytes);

#endif
