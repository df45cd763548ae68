/* The escape analysis, asked about the running program. A proof follows the real call stack outward from a site, one
 * frame a question, until it finds the frame that the object cannot outlive. Nothing here runs Java or collects. */
#ifndef VM_PLACEMENT_PROOF_H
#define VM_PLACEMENT_PROOF_H

#include "vm/link/class.h"
#include "vm/vm.h"

struct proof {
    /* STACK: the frame just asked about owns the object. CALLER: ask proof_in_caller with `token`. */
    enum escapade_placement placement;
    const struct proof_token *token;
    bool is_open;       /* HEAP for now: the allowance ran out, and asking again takes the proof further */
    bool is_unfinished; /* HEAP because the analysis gave up, so what such an object holds may still be proved local */
    /* Set unless the answer is CALLER or open. They last as long as the machine. The kind is a short name for the class
     * of reasons. */
    const char *reason, *reason_kind;
};

/* Uses vm->options.escape; optimistic asks what inter does. */
void proof_create(struct vm *vm);
void proof_destroy(struct vm *vm);

/* The steps of analysis that each of the next questions may take, and the number taken so far. */
void proof_allow(struct vm *vm, uint64_t steps);
uint64_t proof_effort_spent(const struct vm *vm);

/* Calls placement_forget, and starts afresh, if the analysis holds much memory. */
void proof_trim(struct vm *vm);

/* Whether an answer of STACK is still known to be right. */
bool proof_holds(const struct proof_token *token);

/* A question during which placement_forget is called is answered HEAP, so no dropped token is ever passed on.
 *
 * The instruction allocates, makes a capturing lambda, or calls the native Object.clone or Array.newArray. `class` is
 * what it makes; for multianewarray the answer covers all the arrays. */
struct proof proof_at_site(struct vm *vm, struct method *method, uint32_t bci, struct class *class);

/* The method last asked about was called by this instruction. */
struct proof proof_in_caller(struct vm *vm, const struct proof_token *token, struct method *caller, uint32_t bci);

/* The machine calls these before any code of the class or the call site runs. They may call the two below. */
void proof_class_defined(struct vm *vm, const struct class *class);
void proof_class_initializing(struct vm *vm, struct class *class);
void proof_call_site_linked(struct vm *vm, struct method *caller, uint32_t bci);

/* Drops the cached answers that said STACK or CALLER, with their tokens; they are asked for again when next needed.
 * Objects already in regions may then be evicted. Defined by the placer. */
void placement_forget(struct vm *vm);

/* Likewise, for only those answers of STACK that no longer hold. All tokens stay valid. */
void decide_drop_lost_proofs(struct vm *vm);

#endif
