/* The escape analysis, asked about the running program. A proof follows the real call stack outward from a site, one
 * frame a question, until it finds the frame that the object cannot outlive. Nothing here runs Java or collects. */
#ifndef VM_POLICY_DECIDE_PROOF_H
#define VM_POLICY_DECIDE_PROOF_H

#include "analysis/escape/escape.h"
#include "vm/execution/placement/placer.h"
#include "vm/ground/class.h"

/* Uses vm->options.escape; optimistic asks what inter does. A class or a call site that comes later voids the contexts
 * whose proofs no longer hold. */
void proof_create(struct vm *vm);
void proof_destroy(struct vm *vm);

/* Each question returns NULL if it is about code that the analysis does not have.
 *
 * The site's instruction allocates, makes a capturing lambda, or calls the native Object.clone or Array.newArray. For
 * multianewarray the proof covers all the arrays. */
struct summary *proof_at_site(struct vm *vm, const struct site *site);
struct summary *proof_in_caller(struct vm *vm, struct summary *callee, struct position call);
struct summary *proof_given_class(struct vm *vm, const struct summary *proof, struct class *class);

/* Brings a proof that may have been voided up to date. */
void proof_renew(struct vm *vm, struct summary *proof);

struct escape_hint proof_hint(struct vm *vm, struct position at);

/* The context's proof in words, or NULL if it has had none. They last until classes are freed. */
const struct escapade_verdict *proof_explain(struct vm *vm, struct context *context);

#endif
