/* Places by proof: asks the analysis, or the user's policy, one frame at a time. */
#include "vm/placement/budget.h"
#include "vm/placement/proof.h"

enum { DEEPEST_PROOF = 12 };

static struct proof ask_policy(struct vm *vm, const struct site *site, struct position at, unsigned depth)
{
    struct escapade_location chain[DEEPEST_PROOF + 1];
    for (unsigned i = 0; i <= depth; i++, at = position_of_caller(at)) {
        const struct method *method = frame_method(vm, at.frame);
        chain[i] = method_location(method, code_bci_at(method->code, at.pc));
    }
    const struct escapade_policy *policy = vm->options.policy;
    return (struct proof){
        .placement = policy->place(policy->context, class_source_name(&vm->pool, site->class->name), chain, depth + 1),
        .reason = "the placement policy said so",
        .reason_kind = "policy",
    };
}

/* `token` is that of the answer for the frame above, and is not used for the allocating frame. */
static struct proof ask_analysis(struct vm *vm, const struct site *site, struct position at, unsigned depth,
                                 const struct proof_token *token)
{
    uint64_t start_ns = vm_now_ns();
    struct method *method = frame_method(vm, at.frame);
    uint32_t bci = code_bci_at(method->code, at.pc);
    struct proof proof =
        depth == 0 ? proof_at_site(vm, method, bci, site->class) : proof_in_caller(vm, token, method, bci);
    vm->placer->analysis_ns += vm_now_ns() - start_ns;
    return proof;
}

static void record(struct vm *vm, struct context *context, struct proof proof)
{
    context->token = proof.token;
    context->reason = proof.reason;
    context->reason_kind = proof.reason_kind;
    if (proof.placement == ESCAPADE_PLACE_CALLER &&
        (context->depth == DEEPEST_PROOF || !context_may_deepen(vm, context, 0))) {
        context_set_rule(context, RULE_HEAP);
        context->cause = CAUSE_TOO_DEEP;
    } else if (proof.placement == ESCAPADE_PLACE_HEAP) {
        context_set_rule(context, RULE_HEAP);
        context->cause = proof.is_unfinished ? CAUSE_PROOF_UNFINISHED : CAUSE_PROOF;
    } else {
        context_set_rule(context, proof.placement == ESCAPADE_PLACE_STACK ? RULE_OWN : RULE_DEEPER);
        if (!context->is_proved) {
            context->is_proved = true;
            context->next_proved = vm->placer->proved;
            vm->placer->proved = context;
        }
    }
}

/* Asks on behalf of a context whose frame is at `here`, with the steps that `weight` buys. */
static void ask(struct thread *thread, struct context *context, struct position at, struct position here,
                int64_t weight)
{
    struct vm *vm = thread->vm;
    if (vm->options.policy != NULL) {
        record(vm, context, ask_policy(vm, context->site, at, context->depth));
        return;
    }
    uint64_t steps = budget_steps(vm, budget_worth(thread, weight));
    if (steps == 0) {
        budget_wait(vm, context, weight);
        return;
    }
    proof_allow(vm, steps);
    struct proof proof =
        ask_analysis(vm, context->site, here, context->depth, context->depth == 0 ? NULL : context->parent->token);
    if (proof.is_open) {
        budget_wait(vm, context, weight);
        context->cause = CAUSE_PROOF_OPEN;
        context->escape.method = frame_method(vm, here.frame);
    } else {
        record(vm, context, proof);
    }
}

void decide_by_proof(struct thread *thread, struct site *site, struct position at, int64_t weight)
{
    struct vm *vm = thread->vm;
    struct context *context = &site->root;
    proof_trim(vm);
    for (struct position here = at;; here = position_of_caller(here), context = context_child(vm, context, here)) {
        if (context->rule == RULE_WAIT) {
            weight += context->stake - context->wait;
            ask(thread, context, at, here, weight);
        }
        if (context->rule != RULE_DEEPER)
            break;
    }
    if (site->root.rule == RULE_HEAP) {
        site->header = class_id(site->class) | (uint64_t)(site->root.cause == CAUSE_PROOF ? 0 : STATE_FELL_BACK) << 32;
        placer_bypass(vm, site, UINT64_MAX);
    }
}

void decide_drop_lost_proofs(struct vm *vm)
{
    for (struct context **link = &vm->placer->proved, *context; (context = *link) != NULL;) {
        if (context->rule == RULE_OWN && context->token != NULL && !proof_holds(context->token)) {
            *link = context->next_proved;
            context->is_proved = false;
            budget_wait(vm, context, 0);
        } else {
            link = &context->next_proved;
        }
    }
    regions_new_epoch(vm);
}

int proved_distance(struct vm *vm, const struct site *site, struct position at)
{
    struct proof proof = {0};
    proof_trim(vm);
    proof_allow(vm, budget_steps(vm, (int64_t)site->heap.bytes));
    for (unsigned depth = 0; depth <= DEEPEST_PROOF && !frame_is_entry(at.frame);
         depth++, at = position_of_caller(at)) {
        proof = ask_analysis(vm, site, at, depth, proof.token);
        if (proof.placement != ESCAPADE_PLACE_CALLER)
            return proof.placement == ESCAPADE_PLACE_STACK ? (int)depth : -1;
    }
    return -1;
}
