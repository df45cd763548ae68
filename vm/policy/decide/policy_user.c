/* Places by the policy that the library's user has given, of either kind. */
#include "vm/ground/group.h"
#include "vm/policy/decide/policies.h"

enum { LONGEST_PLAIN_CHAIN = 13 };

static struct escapade_location location_of(const struct vm *vm, struct position at)
{
    const struct method *method = frame_method(vm, at.frame);
    return method_location(method, code_bci_at(method->code, at.pc));
}

static void obey(struct context *context, enum escapade_placement placement, bool is_chain_full)
{
    if (placement == ESCAPADE_PLACE_STACK)
        context_set_rule(context, RULE_OWN);
    else if (placement == ESCAPADE_PLACE_HEAP)
        context_set_heap(context, CAUSE_VERDICT, context->has_guessed ? FALLBACK_MISPLACED : FALLBACK_NONE);
    else if (is_chain_full || !context_may_branch(context))
        context_set_heap(context, CAUSE_TOO_DEEP, FALLBACK_LIMIT);
    else
        context_set_rule(context, RULE_DEEPER);
}

static void decide_plainly(struct vm *vm, struct context *context, struct position here, struct position origin)
{
    (void)here;
    struct escapade_location chain[LONGEST_PLAIN_CHAIN];
    size_t length = context->depth + 1;
    for (size_t i = 0; i < length; i++, origin = position_of_caller(origin))
        chain[i] = location_of(vm, origin);
    const struct escapade_policy *policy = vm->options.policy;
    const char *type = class_source_name(&vm->pool, context->site->class->name);
    obey(context, policy->place(policy->context, type, chain, length), length == LONGEST_PLAIN_CHAIN);
}

const struct policy policy_user = {.decide = decide_plainly};

struct inquiry {
    struct escapade_question question;
    struct escapade_eviction last_eviction;
};

/* A question lasts as long as the machine, and a class may not. */
static struct escapade_location lasting_location_of(struct vm *vm, struct position at)
{
    struct escapade_location location = location_of(vm, at);
    return class_is_mortal(frame_method(vm, at.frame)->class) ? location_copy(&vm->pool, location) : location;
}

/* An array's size is the key of the edge from the root. */
static size_t size_in(const struct context *context)
{
    const struct site *site = context->site;
    if (site->class->kind != CLASS_ARRAY)
        return site->size_bytes;
    if (site->root.rule != RULE_BY_SIZE)
        return 0;
    while (context->parent != &site->root)
        context = context->parent;
    return context->key;
}

static struct inquiry *inquiry_new(struct vm *vm, const struct context *context, struct position at)
{
    struct escapade_location *chain = POOL_NEW(&vm->pool, struct escapade_location, context->depth + 1);
    size_t length = 0;
    for (size_t i = 0; i <= context->depth; i++, at = position_of_caller(at))
        if (frame_is_visible(vm, at.frame))
            chain[length++] = lasting_location_of(vm, at);
    struct inquiry *inquiry = POOL_NEW(&vm->pool, struct inquiry, 1);
    inquiry->question = (struct escapade_question){.type = class_source_name(&vm->pool, context->site->class->name),
                                                   .size_bytes = size_in(context),
                                                   .chain = chain,
                                                   .length = length};
    return inquiry;
}

static void decide(struct vm *vm, struct context *context, struct position here, struct position origin)
{
    (void)here;
    const struct escapade_extended_policy *policy = vm->options.extended_policy;
    if (context->parent == NULL && context->site->class->kind == CLASS_ARRAY && !policy->ignores_array_sizes) {
        context_set_rule(context, RULE_BY_SIZE);
        return;
    }
    if (!context->is_visible) {
        obey(context, ESCAPADE_PLACE_CALLER, false);
        return;
    }
    if (context->inquiry == NULL)
        context->inquiry = inquiry_new(vm, context, origin);
    struct escapade_question *question = &context->inquiry->question;
    enum escapade_placement placement = policy->place(policy->context, question);
    context->has_guessed |= question->is_guess;
    obey(context, placement, question->length == ESCAPADE_LONGEST_CHAIN);
}

static void evicted(struct thread *thread, struct context *context, const struct breach *breach,
                    const struct object *from, size_t scanned_bytes)
{
    static const enum escapade_eviction_cause causes[] = {[BREACH_STORE] = ESCAPADE_EVICTED_BY_STORE,
                                                          [BREACH_RETURN] = ESCAPADE_EVICTED_BY_RETURN,
                                                          [BREACH_THROW] = ESCAPADE_EVICTED_BY_THROW};
    (void)scanned_bytes;
    const struct escapade_extended_policy *policy = thread->vm->options.extended_policy;
    struct inquiry *inquiry = context->inquiry;
    struct escapade_eviction eviction = {
        .question = &inquiry->question,
        .size_bytes = object_size_bytes(from),
        .at = location_of(thread->vm, (struct position){thread->frame, thread->pc}),
        .cause = causes[breach->kind],
        .is_carried = from != breach->object,
        .fits_a_caller = breach->needed != NULL,
    };
    /* An object that an earlier answer placed does not unsettle the present one. */
    if (policy->evicted == NULL || !policy->evicted(policy->context, &eviction) ||
        prefix_of(from)->edition != context->edition)
        return;
    inquiry->last_eviction = eviction;
    inquiry->last_eviction.at = lasting_location_of(thread->vm, (struct position){thread->frame, thread->pc});
    inquiry->question.eviction = &inquiry->last_eviction;
    context_set_rule(context, RULE_WAIT);
}

const struct policy policy_extended = {.decide = decide, .evicted = evicted};
