#include "vm/policy/decide/policies.h"

#include "vm/policy/decide/explain.h"
#include "vm/policy/decide/proof.h"

static const struct policy *policy_of(const struct escapade_vm_options *options)
{
    if (options->policy != NULL)
        return &policy_user;
    if (options->extended_policy != NULL)
        return &policy_extended;
    return options->escape == ESCAPADE_ESCAPE_OPTIMISTIC ? &policy_learning : &policy_proof;
}

void policy_create(struct vm *vm)
{
    vm->placer->policy = policy_of(&vm->options);
    proof_create(vm);
    struct class_subscriber *subscriber = POOL_NEW(&vm->pool, struct class_subscriber, 1);
    *subscriber = (struct class_subscriber){.freeing = explain_before_freeing, .next = vm->class_subscribers};
    vm->class_subscribers = subscriber;
}

void policy_destroy(struct vm *vm)
{
    proof_destroy(vm);
}
