#include "vm/placement/budget.h"

enum {
    DEEPEST_CONTEXT = 24,
    MOST_CONTEXTS_OF_A_SITE = 1 << 14,
    MOST_CONTEXTS = 1 << 17,
};

void context_set_rule(struct context *context, enum rule rule)
{
    context->rule = rule;
    context->edition = (context->edition + 1) % EDITIONS;
}

void context_allow(struct context *context, int64_t weight)
{
    context->wait = context->stake = weight < INT32_MAX ? (int32_t)weight : INT32_MAX;
}

void context_wait(struct context *context, int64_t weight)
{
    context_set_rule(context, RULE_WAIT);
    context_allow(context, weight);
}

uint64_t context_rest(const struct vm *vm, struct context *context, int64_t weight)
{
    context_wait(context, weight);
    if (context->depth != 0 || context->wait == 0)
        return 0;
    struct site *site = context->site;
    uint64_t size_bytes = mean_size_bytes(site);
    uint64_t bytes = (uint64_t)(context->wait / allocation_weight(size_bytes)) * size_bytes;
    if (site->heap.bytes + bytes > site->heap_until)
        placer_bypass(vm, site, bytes);
    context->wait = 0;
    return bytes;
}

bool context_may_deepen(const struct vm *vm, const struct context *context, unsigned steps_taken)
{
    return context->depth + steps_taken < DEEPEST_CONTEXT &&
           context->site->history.context_count < MOST_CONTEXTS_OF_A_SITE && vm->placer->context_count < MOST_CONTEXTS;
}

/* The root stands in for the children: it has no call, so it is never taken for one. */
static void context_start(const struct vm *vm, struct context *context)
{
    /* A trial starts at once: objects that refer to each other would evict each other if their trials began apart. */
    context_wait(context, vm->placer->learns ? 0 : budget_first_wait(vm, context));
    for (unsigned i = 0; i < RECENT_CHILDREN; i++)
        context->recent_children[i] = space_offset_of(&context->site->root);
}

static struct context *context_new(struct vm *vm, struct context *parent, struct position caller)
{
    struct context *context = vm_new_aligned_metadata(vm, sizeof *context);
    struct site *site = parent->site;
    *context = (struct context){.depth = parent->depth + 1,
                                .call = caller.pc,
                                .site = site,
                                .parent = parent,
                                .next_in_site = site->root.next_in_site};
    context_start(vm, context);
    site->root.next_in_site = context;
    site->history.context_count++;
    vm->placer->context_count++;
    if (frame_is_entry(caller.frame)) {
        context->rule = RULE_HEAP;
        context->cause = CAUSE_CALLED_FROM_NATIVE;
    }
    return context;
}

/* Takes a free one of the call's two places, or else each in turn. */
static void remember(struct context *parent, const struct context *child)
{
    uint32_t *recent = parent->recent_children, none = space_offset_of(&parent->site->root);
    unsigned place = place_of_call(child->call);
    if (recent[place] != none && (recent[place ^ 1] == none || parent->misses++ % 2 == 1))
        place ^= 1;
    recent[place] = space_offset_of(child);
}

struct context *context_child(struct vm *vm, struct context *parent, struct position caller)
{
    /* Only the chains' order depends on addresses. */
    uint64_t hash = ((uintptr_t)caller.pc + space_offset_of(parent)) * UINT64_C(0x9e3779b97f4a7c15);
    struct context **bucket = &vm->placer->buckets[hash >> 32 & (CONTEXT_BUCKETS - 1)], *child = *bucket;
    while (child != NULL && (child->parent != parent || child->call != caller.pc))
        child = child->next_in_bucket;
    if (child == NULL) {
        child = context_new(vm, parent, caller);
        child->next_in_bucket = *bucket;
        *bucket = child;
    }
    remember(parent, child);
    return child;
}

void placer_bypass(const struct vm *vm, struct site *site, uint64_t bytes)
{
    site->heap_until = bytes > UINT64_MAX - site->heap.bytes ? UINT64_MAX : site->heap.bytes + bytes;
    bool is_watched = vm->counting && (vm->observers != NULL || vm->options.gc_stress != 0);
    site->plain_until = is_watched ? 0 : site->heap_until;
}

void placer_rest_site(const struct vm *vm, struct site *site, uint64_t first_bytes, unsigned most_doublings)
{
    struct site_history *history = &site->history;
    placer_bypass(vm, site, first_bytes << history->rests);
    history->rests += history->rests < most_doublings;
    history->has_rested = true;
}

void placer_start_site(const struct vm *vm, struct site *site)
{
    site->header = class_id(site->class) | (uint64_t)STATE_FELL_BACK << 32;
    site->root.site = site;
    site->effort_left = vm->placer->effort_between_reviews;
    context_start(vm, &site->root);
    bool places = vm->counting && vm->options.escape != ESCAPADE_ESCAPE_OFF && !class_needs_heap(vm, site->class);
    placer_bypass(vm, site, places ? 0 : UINT64_MAX);
}

struct site *placer_site(struct vm *vm, struct position at, struct class *class)
{
    struct method *method = frame_method(vm, at.frame);
    struct site *site = site_at(vm, method, code_bci_at(method->code, at.pc), class);
    site->is_placeable = true;
    return site;
}

void placement_forget(struct vm *vm)
{
    for (struct context *context = vm->placer->proved; context != NULL; context = context->next_proved) {
        context->is_proved = false;
        context_wait(context, budget_wait_to_prove_again(vm));
    }
    vm->placer->proved = NULL;
    regions_new_epoch(vm);
}
