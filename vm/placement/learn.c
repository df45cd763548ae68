/* Places by what the run shows. A context earns credit for the bytes that it keeps off the heap and pays for each
 * eviction. When it is in debt it takes the rule that would have avoided the last eviction, or rests if there is none.
 * Everything here counts bytes and objects, never time. */
#include "analysis/support/bits.h"
#include "vm/placement/guess.h"
#include "vm/placement/placer.h"

enum {
    COST_OF_AN_EVICTION = 128, /* in bytes of credit, beside what it copies and reads */
    COST_OF_A_COPIED_BYTE = 3,
    MOST_CREDIT = 1 << 15,
    FIRST_REST = 512, /* in the units of allocation_weight; each further rest is four times as long */
    MOST_RESTS = 12,
    BYTES_WORTH_A_PROOF = 1 << 24,
    EFFORT_OF_AN_EVICTION = 32, /* in the units of wasted_effort */
    MOST_PRICE_OF_EFFORT = 32,  /* in bytes kept off the heap */
    FIRST_SITE_REST_BYTES = 1 << 14,
};

static int64_t next_rest(struct context *context)
{
    int64_t weight = (int64_t)FIRST_REST << 2 * context->rests;
    context->rests += context->rests < MOST_RESTS;
    return weight;
}

static void try_rule(struct context *context, enum rule rule)
{
    context_set_rule(context, rule);
    context->credit = 0;
    context->credited_bytes = context->placed_bytes;
}

static void try_following(struct context *context, int parameter)
{
    try_rule(context, RULE_FOLLOW);
    context->parameter = (uint8_t)parameter;
    context_allow(context, next_rest(context));
}

/* Hands the decision from the context at `at` to the one whose frame is `owner`. */
static void deepen(struct vm *vm, struct context *context, struct position at, const struct frame *owner)
{
    while (at.frame != owner) {
        context_set_rule(context, RULE_DEEPER);
        at = position_of_caller(at);
        context = context_child(vm, context, at);
    }
}

/* Whether contexts can reach from the one at `frame` down to `owner`. */
static bool can_deepen(const struct vm *vm, const struct context *context, const struct frame *frame,
                       const struct frame *owner)
{
    for (unsigned steps = 0; frame != owner; frame = frame->caller, steps++)
        if (frame_is_entry(frame->caller) || !context_may_deepen(vm, context, steps))
            return false;
    return true;
}

static void try_guess(struct vm *vm, struct context *context, struct position here)
{
    const struct code *code = frame_method(vm, here.frame)->code;
    enum guess guess = code->has_bytecode ? code_origin_at(code, here.pc)->guess : GUESS_RETURNED;
    if (guess == GUESS_RETURNED && can_deepen(vm, context, here.frame, here.frame->caller))
        deepen(vm, context, here, here.frame->caller);
    else if (guess == GUESS_STORED_IN_RECEIVER && code->stable_parameters & 1)
        try_following(context, 0);
}

void learn_by_trial(struct vm *vm, struct context *context, struct position at)
{
    bool wants_proof =
        !context->is_proved && (vm->options.eager ? context->rests == 0 : context->heap_bytes >= BYTES_WORTH_A_PROOF);
    int distance = wants_proof ? proved_distance(vm, context->site, at) : -1;
    context->is_proved |= wants_proof;
    try_rule(context, RULE_OWN);
    for (int i = 0; i < context->depth; i++)
        at = position_of_caller(at);
    const struct frame *owner = at.frame;
    for (int i = context->depth; i < distance; i++)
        owner = owner->caller;
    if (distance < 0 && context->rests == 0)
        try_guess(vm, context, at);
    else if (can_deepen(vm, context, at.frame, owner))
        deepen(vm, context, at, owner);
}

static const struct frame *owner_of(const struct thread *thread, jref ref)
{
    return ref_in_region(ref) ? arena_of(thread->region, object_at(thread->vm->base, ref))->frame : NULL;
}

static struct position position_of(const struct thread *thread, const struct frame *frame, const struct frame **callee)
{
    struct position at = {thread->frame, thread->pc};
    for (*callee = NULL; at.frame != frame; at = position_of_caller(at))
        *callee = at.frame;
    return at;
}

/* The slot of the parameter that the holder is, or else of the first that lives where the holder does; or -1. */
static int parameter_to_follow(const struct thread *thread, const struct frame *frame, const struct breach *breach)
{
    const struct frame *callee;
    struct position at = position_of(thread, frame, &callee);
    const uint64_t *roots = frame_map(thread->vm, frame, at.pc, callee);
    int found = -1;
    for (unsigned bits = frame_method(thread->vm, frame)->code->stable_parameters; bits != 0; bits &= bits - 1) {
        int slot = __builtin_ctz(bits);
        jref parameter = frame->slots[slot];
        /* The collector does not update a dead parameter. */
        if (parameter == object_ref(breach->holder) && (breach->needed != NULL || bits_test(roots, (size_t)slot)))
            return slot;
        if (found < 0 && parameter != 0 && owner_of(thread, parameter) == breach->needed)
            found = slot;
    }
    return found;
}

static void improve(struct thread *thread, struct context *context, const struct breach *breach,
                    const struct frame *owner)
{
    struct vm *vm = thread->vm;
    if (context->rule == RULE_FOLLOW) {
        context->has_followed = true;
        try_rule(context, RULE_OWN);
        return;
    }
    bool may_follow = breach->kind == BREACH_STORE && breach->holder != vm->statics && !context->has_followed;
    int parameter = may_follow ? parameter_to_follow(thread, owner, breach) : -1;
    if (parameter >= 0) {
        try_following(context, parameter);
    } else if (breach->needed != NULL && can_deepen(vm, context, owner, breach->needed)) {
        deepen(vm, context, (struct position){(struct frame *)owner, NULL}, breach->needed);
    } else {
        context->has_followed = false;
        context->heap_bytes += context_rest(vm, context, next_rest(context));
    }
}

void learn_from_eviction(struct thread *thread, struct context *context, const struct breach *breach,
                         const struct object *from, size_t scanned_bytes)
{
    if (context->site->effort_left > INT32_MIN / 2)
        context->site->effort_left -= EFFORT_OF_AN_EVICTION;
    const struct frame *owner = arena_of(thread->region, from)->frame;
    /* An object is not to blame if it would have lived long enough, or only went where its parameter was. */
    if (prefix_of(from)->edition != context->edition || (breach->needed != NULL && owner <= breach->needed) ||
        (context->rule == RULE_FOLLOW && from != breach->object))
        return;
    int64_t credit = context->credit + (int64_t)(context->placed_bytes - context->credited_bytes);
    credit = credit < MOST_CREDIT ? credit : MOST_CREDIT;
    credit -=
        COST_OF_AN_EVICTION + (int64_t)(object_size_bytes(from) * (1 + COST_OF_A_COPIED_BYTE) + scanned_bytes / 2);
    context->credited_bytes = context->placed_bytes;
    context->credit = credit < 0 ? 0 : (int32_t)credit;
    if (credit < 0)
        improve(thread, context, breach, owner);
}

/* A walk among few contexts is cheap: the processor predicts it, and has them in its cache. */
static int64_t price_of_effort(const struct site_history *history)
{
    int64_t price = 1 + history->context_count;
    return price < MOST_PRICE_OF_EFFORT ? price : MOST_PRICE_OF_EFFORT;
}

void learn_from_effort(const struct vm *vm, struct site *site, int64_t effort, int64_t kept_bytes)
{
    struct site_history *history = &site->history;
    if (kept_bytes < effort * price_of_effort(history) && !vm->options.eager)
        placer_rest_site(vm, site, FIRST_SITE_REST_BYTES, 2 * MOST_RESTS);
    else
        history->rests /= 2;
}
