/* Keeps placement by proof from costing more than it is worth. All of it counts bytes and steps, never time, and none
 * of it applies under --eager. It only ever delays a proof or sends objects to the heap.
 *
 * A context buys steps of analysis with the weight that it has put on the heap while waiting. The price of a step rises
 * with the steps already taken, so analysis grows with the square root of allocation, and goes where the bytes are. */
#include "vm/placement/budget.h"

#include <math.h>

#include "vm/placement/proof.h"

enum {
    FIRST_PRICE = 16, /* of a step, in the units of allocation_weight */
    STEPS_FOR_A_RISE = 7,
    FEWEST_STEPS = 16,
    STEPS_BEFORE_THRIFT = 2000, /* a small program gets every proof, however long, and no site of it rests */
    STEPS_OF_A_LIKELY_PROOF = 32,
    DISCOUNT_OF_A_LONG_PROOF = 16,
    DISCOUNT_WHILE_LINKING = 128,

    CONTEXTS_OF_A_LARGE_RUN = 128,
    WAIT_FOR_FIRST_PROOF = 16384, /* in the units of allocation_weight, like the next three */
    WAIT_FOR_NEXT_PROOF = 8192,
    WAIT_FOR_FIRST_PROOF_IN_A_LARGE_RUN = 65536,
    WAIT_FOR_NEXT_PROOF_IN_A_LARGE_RUN = 16384,

    BYTES_THAT_REPAY_EFFORT = 2,
    MOST_SITE_RESTS = 7,

    COST_OF_AN_EVICTION = 4, /* times the object's weight, against its size for one that stays */
    MOST_DEBT = 1 << 14,
    MOST_CONTEXT_RESTS = 12,
};

static bool is_unlimited(const struct vm *vm)
{
    return vm->options.eager || vm->options.policy != NULL;
}

static bool is_thrifty(const struct vm *vm)
{
    return !is_unlimited(vm) && proof_effort_spent(vm) >= STEPS_BEFORE_THRIFT;
}

static int64_t price_of_a_step(const struct vm *vm)
{
    return FIRST_PRICE + (int64_t)proof_effort_spent(vm) / STEPS_FOR_A_RISE;
}

int64_t budget_worth(const struct thread *thread, int64_t weight)
{
    return thread->linking_depth > 0 ? weight / DISCOUNT_WHILE_LINKING : weight;
}

uint64_t budget_steps(const struct vm *vm, int64_t weight)
{
    if (is_unlimited(vm))
        return UINT64_MAX;
    int64_t steps = weight / price_of_a_step(vm);
    /* The longer a proof has taken, the less likely it is to end well. */
    if (is_thrifty(vm) && steps > STEPS_OF_A_LIKELY_PROOF)
        steps = (int64_t)sqrt((double)steps * STEPS_OF_A_LIKELY_PROOF) + steps / DISCOUNT_OF_A_LONG_PROOF;
    return steps < FEWEST_STEPS ? 0 : (uint64_t)steps;
}

int64_t budget_first_wait(const struct vm *vm, const struct context *context)
{
    if (is_unlimited(vm))
        return 0;
    if (vm->placer->context_count < CONTEXTS_OF_A_LARGE_RUN)
        return context->depth == 0 ? WAIT_FOR_FIRST_PROOF : WAIT_FOR_NEXT_PROOF;
    /* Most contexts of a large run stay too cold to repay a proof. */
    return context->depth == 0 ? WAIT_FOR_FIRST_PROOF_IN_A_LARGE_RUN : WAIT_FOR_NEXT_PROOF_IN_A_LARGE_RUN;
}

int64_t budget_wait_to_prove_again(const struct vm *vm)
{
    return vm->options.eager ? 0 : WAIT_FOR_NEXT_PROOF;
}

void budget_wait(const struct vm *vm, struct context *context, int64_t weight)
{
    int64_t least = FEWEST_STEPS * price_of_a_step(vm);
    context_rest(vm, context, is_unlimited(vm) ? 0 : 2 * (weight > least ? weight : least));
    /* While a site rests, its contexts see only a sample of its objects. */
    context->wait >>= context->site->history.rests;
}

void budget_review(const struct vm *vm, struct site *site, int64_t effort, int64_t kept_bytes)
{
    struct site_history *history = &site->history;
    if (kept_bytes >= effort * BYTES_THAT_REPAY_EFFORT) {
        history->rests = 0;
    } else if (is_thrifty(vm)) {
        placer_rest_site(vm, site, (uint64_t)effort * mean_size_bytes(site), MOST_SITE_RESTS);
    }
}

void budget_evicted(const struct vm *vm, struct context *context, size_t size_bytes)
{
    if (is_unlimited(vm) || context->rule != RULE_OWN)
        return;
    int64_t credit = context->credit + (int64_t)(context->placed_bytes - context->credited_bytes);
    credit = (credit < MOST_DEBT ? credit : MOST_DEBT) - COST_OF_AN_EVICTION * allocation_weight(size_bytes);
    context->credited_bytes = context->placed_bytes;
    context->credit = credit < -MOST_DEBT ? 0 : (int32_t)credit;
    if (credit < -MOST_DEBT) {
        budget_wait(vm, context, (int64_t)MOST_DEBT << context->rests);
        context->rests += context->rests < MOST_CONTEXT_RESTS;
    }
}
