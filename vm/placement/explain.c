/* Gives a site the placement and the reason that account for most of its bytes. */
#include "vm/placement/placer.h"

struct reason {
    const char *kind, *text;
};

static const char *describe_place(struct vm *vm, const struct escape_record *escape)
{
    struct escapade_location at = method_location(escape->method, escape->bci);
    if (at.source_file == NULL || at.line == 0)
        return pool_format(&vm->pool, "%s.%s", at.class_name, at.method);
    return pool_format(&vm->pool, "%s.%s (%s:%d)", at.class_name, at.method, at.source_file, at.line);
}

/* What was stored into, as in "static field a.B.c", "field a.B.c of an object" or "a java.lang.Object[]". */
static const char *describe_target(struct vm *vm, const struct escape_record *escape)
{
    const struct flow *flow = code_flow(escape->method);
    for (uint32_t i = 0; flow != NULL && i < flow->insn_count; i++) {
        const struct flow_insn *insn = &flow->insns[i];
        if (insn->bci != escape->bci || (insn->opcode != OP_PUTSTATIC && insn->opcode != OP_PUTFIELD))
            continue;
        struct member_ref field = classfile_member_ref(flow->file, (uint16_t)insn->operand);
        return pool_format(&vm->pool, insn->opcode == OP_PUTSTATIC ? "static field %s.%s" : "field %s.%s of an object",
                           class_source_name(&vm->pool, field.class_name), field.name);
    }
    if (escape->holder_class == NULL)
        return "a static field or a root of the machine";
    return pool_format(&vm->pool, "a %s", class_source_name(&vm->pool, escape->holder_class->name));
}

static struct reason seen_escaping(struct vm *vm, const struct context *context)
{
    const struct escape_record *escape = &context->escape;
    struct reason reason = {"seen returned", "returned further than placement could follow"};
    if (context->cause == CAUSE_THROWN)
        reason = (struct reason){"seen thrown", "thrown further than placement could follow"};
    else if (context->cause == CAUSE_STORED_IN_STATIC)
        reason = (struct reason){"seen stored in a static",
                                 pool_format(&vm->pool, "stored in %s", describe_target(vm, escape))};
    else if (context->cause == CAUSE_STORED_IN_HEAP)
        reason = (struct reason){"seen stored in the heap", pool_format(&vm->pool, "stored in %s that is on the heap",
                                                                        describe_target(vm, escape))};
    else if (context->cause == CAUSE_STORED_IN_OLDER)
        reason = (struct reason){
            "seen stored in an older frame",
            pool_format(&vm->pool, "stored in %s that an older frame owns", describe_target(vm, escape))};
    const char *carrier = escape->carrier_class == NULL
                              ? ""
                              : pool_format(&vm->pool, "reachable from a %s that was ",
                                            class_source_name(&vm->pool, escape->carrier_class->name));
    reason.text =
        pool_format(&vm->pool, "%s%s, as the run showed at %s", carrier, reason.text, describe_place(vm, escape));
    return reason;
}

static struct reason left_open(struct vm *vm, const struct context *context)
{
    const struct method *method = context->escape.method;
    return (struct reason){"effort limit",
                           pool_format(&vm->pool,
                                       "following it through %s.%s takes more effort than its bytes have "
                                       "been worth; --eager spends more",
                                       class_source_name(&vm->pool, method->class->name), method->name)};
}

static struct reason context_reason(struct vm *vm, const struct context *context)
{
    switch (context->cause) {
    case CAUSE_COLD:
        if (context->rule == RULE_FOLLOW)
            return (struct reason){"follows the heap", "seems to be stored in `this`, which was on the heap"};
        return (struct reason){"cold", "allocated too little to be worth analysing; --eager analyses every site"};
    case CAUSE_PROOF_OPEN:
        return left_open(vm, context);
    case CAUSE_PROOF:
    case CAUSE_PROOF_UNFINISHED:
        return (struct reason){context->reason_kind, context->reason};
    case CAUSE_TOO_DEEP:
        return (struct reason){"too deep",
                               "outlives more frames, or has more calling contexts, than placement follows"};
    case CAUSE_FRAME_CLEARED:
        return (struct reason){"frame cleared", "evicted with all of its frame's objects, too many of which escaped"};
    case CAUSE_CALLED_FROM_NATIVE:
        return (struct reason){"native caller", "outlives a method that was called by reflection or by the machine"};
    default:
        return seen_escaping(vm, context);
    }
}

static struct reason heap_reason(struct vm *vm, const struct site *site)
{
    if (vm->options.escape == ESCAPADE_ESCAPE_OFF)
        return (struct reason){"off", "stack allocation is off"};
    if (!site->is_placeable)
        return (struct reason){"machine", "allocated by a native method or by the machine itself"};
    if (class_needs_heap(vm, site->class))
        return (struct reason){"tracked class",
                               "threads, references and objects with finalizers are always on the heap"};
    const struct context *worst = &site->root;
    for (const struct context *context = worst; context != NULL; context = context->next_in_site)
        worst = context->heap_bytes > worst->heap_bytes ? context : worst;
    if (site->history.leftover_bytes > worst->heap_bytes && site->history.leftover_bytes > site->history.full_bytes)
        return (struct reason){"alive at exit", "still in a frame when the program ended, so never freed"};
    if (site->history.full_bytes > worst->heap_bytes)
        return (struct reason){"region full", "did not fit in its frame's share of the region; see --region-size"};
    if (site->root.rule == RULE_HEAP)
        return context_reason(vm, &site->root);
    struct reason reason = context_reason(vm, worst);
    if (site->history.has_rested && site->stack.bytes > 0)
        reason.text = pool_format(&vm->pool,
                                  "%s; and the whole site rested at times, because telling its callers apart cost "
                                  "more than it saved (--eager never rests a site)",
                                  reason.text);
    return reason;
}

const char *placer_explain_heap(struct vm *vm, const struct site *site)
{
    return heap_reason(vm, site).text;
}

static const struct context *busiest_context(const struct site *site)
{
    const struct context *busiest = &site->root;
    for (const struct context *context = busiest; context != NULL; context = context->next_in_site)
        busiest = context->placed_bytes > busiest->placed_bytes ? context : busiest;
    return busiest;
}

void placer_explain(struct vm *vm, const struct site *site, struct escapade_site_stats *stats)
{
    struct reason reason = heap_reason(vm, site);
    stats->placement = ESCAPADE_PLACE_HEAP;
    if (site->stack.bytes > site->heap.bytes) {
        const struct context *context = busiest_context(site);
        bool is_own = context->depth == 0 && context->rule != RULE_FOLLOW;
        stats->placement = is_own ? ESCAPADE_PLACE_STACK : ESCAPADE_PLACE_CALLER;
        const char *text = context->reason;
        if (text == NULL)
            text = is_own ? "dies with its frame, as the run showed" : "dies with a caller's frame, as the run showed";
        if (site->heap.bytes == 0)
            reason = (struct reason){"on the stack", text};
        else
            reason.text = pool_format(&vm->pool, "%s; the part on the heap: %s", text, reason.text);
    }
    stats->reason = reason.text;
    stats->reason_kind = reason.kind;
}
