/* Keeps placement by proof from costing more than it is worth. All of it counts bytes and steps, never time, and none
 * of it applies under --eager. It only ever delays a proof or sends objects to the heap.
 *
 * A context buys steps of analysis with the weight that it has put on the heap while waiting. The price of a step rises
 * with the steps already taken, so analysis grows with the square root of allocation, and goes where the bytes are. */
#include "vm/placement/budget.h"

#include "vm/placement/proof.h"

#define T(n,d) ({static long v=-1; if(v<0) v=getenv(n)?atol(getenv(n)):d; v;})
#define FIRST_PRICE T("FP",16)
#define STEPS_FOR_A_RISE T("SR",16)
#define FEWEST_STEPS T("FS",32)
#define STEPS_BEFORE_RESTS T("SB",12000)
#define EFFORT_REPAID_BY_AN_OBJECT T("ER",6)
#define MOST_SITE_RESTS T("MR",5)
enum {
    DECLINES_BETWEEN_REVIEWS = 512,
    COST_OF_AN_EVICTION = 4, /* times the object's weight, against its size for one that stays */
    MOST_DEBT = 1 << 14,
    MOST_CONTEXT_RESTS = 12,
};

static bool is_unlimited(const struct vm *vm)
{
    return vm->options.eager || vm->options.policy != NULL;
}

static int64_t price_of_a_step(const struct vm *vm)
{
    return FIRST_PRICE + (int64_t)proof_effort_spent(vm) / STEPS_FOR_A_RISE;
}

uint64_t budget_steps(const struct vm *vm, int64_t weight)
{
    if (is_unlimited(vm))
        return UINT64_MAX;
    int64_t steps = weight / price_of_a_step(vm);
    return steps < FEWEST_STEPS ? 0 : (uint64_t)steps;
}

static uint64_t mean_size_bytes(const struct site *site)
{
    return site->heap.objects == 0 ? sizeof(struct array) : site->heap.bytes / site->heap.objects;
}

void budget_wait(const struct vm *vm, struct context *context, int64_t weight)
{
    int64_t least = FEWEST_STEPS * price_of_a_step(vm);
    context_wait(context, is_unlimited(vm) ? 0 : 2 * (weight > least ? weight : least));
    if (context->depth != 0 || context->wait == 0)
        return;
    /* A site that waits as a whole can do so without the placer. */
    uint64_t size_bytes = mean_size_bytes(context->site);
    placer_bypass(vm, context->site, (uint64_t)(context->wait / allocation_weight(size_bytes)) * size_bytes);
    context->wait = 0;
}

void budget_declined(const struct vm *vm, struct site *site)
{
    struct site_history *history = &site->history;
    if (++history->effort < DECLINES_BETWEEN_REVIEWS)
        return;
    int64_t kept_objects = (int64_t)(site->stack.objects - history->reviewed_objects);
    if (kept_objects * EFFORT_REPAID_BY_AN_OBJECT >= history->effort) {
        history->rests = 0;
    } else if (!is_unlimited(vm) && proof_effort_spent(vm) >= STEPS_BEFORE_RESTS) {
        placer_bypass(vm, site, history->effort * mean_size_bytes(site) << history->rests);
        history->rests += history->rests < MOST_SITE_RESTS;
    }
    history->reviewed_objects = site->stack.objects;
    history->effort = 0;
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
