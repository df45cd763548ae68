/* Finds the reasons that account for most of the bytes that a site's present contexts have seen. */
#include "vm/policy/decide/reasons.h"
#include "vm/execution/link/link.h"
#include "vm/policy/decide/proof.h"

static const char *describe_place(struct vm *vm, const struct escape_record *escape)
{
    struct escapade_location at = method_location(escape->method, escape->bci);
    if (at.source_file == NULL || at.line == 0)
        return pool_format(&vm->placer->pool, "%s.%s", at.class_name, at.method);
    return pool_format(&vm->placer->pool, "%s.%s (%s:%d)", at.class_name, at.method, at.source_file, at.line);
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
        return pool_format(&vm->placer->pool,
                           insn->opcode == OP_PUTSTATIC ? "static field %s.%s" : "field %s.%s of an object",
                           class_source_name(&vm->placer->pool, field.class_name), field.name);
    }
    if (escape->holder_class == NULL)
        return "a static field or a root of the machine";
    return pool_format(&vm->placer->pool, "a %s", class_source_name(&vm->placer->pool, escape->holder_class->name));
}

static struct reason plain(const char *kind, const char *text)
{
    return (struct reason){.kind = kind, .text = text};
}

static struct reason unproved(const char *kind, const char *text)
{
    return (struct reason){.kind = kind, .text = text, .is_unproved = true};
}

static struct reason of_verdict(const struct escapade_verdict *verdict)
{
    return (struct reason){verdict->reason_kind, verdict->reason, verdict->is_unproved, verdict->path,
                           .path_length = verdict->path_length};
}

/* Adds the path of what the run saw: from the site to the eviction. */
static struct reason as_seen(struct vm *vm, const struct context *context, struct reason reason)
{
    const struct escape_record *escape = &context->escape;
    struct escapade_step *path = POOL_NEW(&vm->placer->pool, struct escapade_step, 2);
    path[0] = (struct escapade_step){method_location(context->site->method, context->site->key.bci), "allocated here"};
    path[1] = (struct escapade_step){method_location(escape->method, escape->bci), reason.text};
    reason.path = path;
    reason.path_length = 2;
    return reason;
}

static struct reason seen_escaping(struct vm *vm, const struct context *context)
{
    const struct escape_record *escape = &context->escape;
    struct reason reason = plain("seen returned", "returned further than placement could follow");
    if (context->cause == CAUSE_THROWN_PAST_OWNER)
        reason = plain("seen thrown", "thrown further than placement could follow");
    else if (context->cause == CAUSE_STORED_IN_STATIC)
        reason = plain("seen stored in a static",
                       pool_format(&vm->placer->pool, "stored in %s", describe_target(vm, escape)));
    else if (context->cause == CAUSE_STORED_IN_HEAP)
        reason = plain("seen stored in the heap",
                       pool_format(&vm->placer->pool, "stored in %s that is on the heap", describe_target(vm, escape)));
    else if (context->cause == CAUSE_STORED_IN_OLDER)
        reason =
            plain("seen stored in an older frame",
                  pool_format(&vm->placer->pool, "stored in %s that an older frame owns", describe_target(vm, escape)));
    const char *carrier = escape->carrier_class == NULL
                              ? ""
                              : pool_format(&vm->placer->pool, "reachable from a %s that was ",
                                            class_source_name(&vm->placer->pool, escape->carrier_class->name));
    reason.text = pool_format(&vm->placer->pool, "%s%s", carrier, reason.text);
    reason = as_seen(vm, context, reason);
    reason.text =
        pool_format(&vm->placer->pool, "%s, as the run showed at %s", reason.text, describe_place(vm, escape));
    return reason;
}

static struct reason with_holder(struct vm *vm, const struct context *context, const char *kind, const char *fate)
{
    const struct class *holder = context->escape.holder_class;
    const char *text = pool_format(&vm->placer->pool, "stored in a %s that %s",
                                   class_source_name(&vm->placer->pool, holder->name), fate);
    return as_seen(vm, context, (struct reason){kind, text, .is_unproved = context->cause == CAUSE_HOLDER_AT_LIMIT});
}

/* A context that learning has made rests on the failed proof of the nearest one that has any. */
static const struct escapade_verdict *heap_verdict(struct vm *vm, struct context *context)
{
    while (context->proof == NULL && context->verdict == NULL && context->parent != NULL)
        context = context->parent;
    const struct escapade_verdict *verdict = proof_explain(vm, context);
    return verdict != NULL && verdict->placement == ESCAPADE_PLACE_HEAP ? verdict : NULL;
}

struct reason reasons_of_declining(struct vm *vm, struct context *context)
{
    const struct escapade_verdict *verdict;
    switch (context->cause) {
    case CAUSE_VERDICT:
        if (vm_has_user_policy(vm))
            return plain("policy", "the placement policy said so");
        if ((verdict = heap_verdict(vm, context)) != NULL)
            return of_verdict(verdict);
        return unproved("unreadable method", "reaches code that the analysis was not shown");
    case CAUSE_UNSEEN_CODE:
        return unproved("unreadable method", "reaches code that the analysis was not shown");
    case CAUSE_TOO_DEEP:
        return unproved("too deep", "outlives more frames, or has more calling contexts, than placement follows");
    case CAUSE_CALLED_FROM_NATIVE:
        return unproved("native caller", "outlives a method that was called by reflection or by the machine");
    case CAUSE_LATE_CLASS:
        /* The proof as it stands now may know where that led. */
        if (context->proof != NULL)
            proof_renew(vm, context->proof);
        if ((verdict = heap_verdict(vm, context)) != NULL)
            return of_verdict(verdict);
        return as_seen(vm, context,
                       plain("late class", "escaped through a class that came into use after it was placed"));
    case CAUSE_UNLOADED_CLASS:
        return as_seen(vm, context,
                       plain("unloaded class", "escaped through the work of a class that has been unloaded"));
    case CAUSE_HOLDER_WITHOUT_ROOM:
        return with_holder(vm, context, "region full", "did not fit in the region; see --region-size");
    case CAUSE_COLD_HOLDER:
        return with_holder(vm, context, "cold holder", "is on the heap only because --lazy had not decided its site");
    case CAUSE_HOLDER_AT_LIMIT:
        return with_holder(vm, context, "effort limit", "a limit of the analysis kept on the heap");
    case CAUSE_HOLDER_OUT_OF_BOUNDS:
        return with_holder(vm, context, "limited holder", "--max-distance or --max-object kept on the heap");
    case CAUSE_FRAME_CLEARED:
        if (context->escape.was_for_room)
            return plain("region full", "evicted with all of its frame's objects, too many of which were stored in one "
                                        "that did not fit in the region; see --region-size");
        return plain("frame cleared", "evicted with all of its frame's objects, too many of which escaped");
    case CAUSE_STORED_IN_HEAP:
        /* The run does not know why the holder is there, but a proof may. */
        if ((verdict = heap_verdict(vm, context)) != NULL && !verdict->is_unproved)
            return of_verdict(verdict);
        return seen_escaping(vm, context);
    default:
        return seen_escaping(vm, context);
    }
}

struct reason reasons_of_heap_bytes(struct vm *vm, struct site *site)
{
    if (vm->options.escape == ESCAPADE_ESCAPE_OFF)
        return plain("off", "stack allocation is off");
    if (!site->is_placeable)
        return plain("machine", "allocated by a native method or by the machine itself");
    if (class_needs_heap(vm, site->class))
        return plain("tracked class", "threads, references and objects with finalizers are always on the heap");
    struct context *worst = &site->root;
    for (struct context *context = worst; context != NULL; context = context->next_in_site)
        worst = context->heap_bytes > worst->heap_bytes ? context : worst;
    /* Once the root says heap, the site's bytes are not counted by context. */
    struct site_history history = site->history;
    uint64_t context_bytes = worst->heap_bytes;
    if (site->root.rule == RULE_HEAP) {
        worst = &site->root;
        context_bytes = site->heap.bytes;
    } else if (site->heap_until != 0) {
        history.cold_bytes = site->heap.bytes;
    }
    const struct refusal {
        uint64_t bytes;
        struct reason reason;
    } refusals[] = {
        {history.full_bytes, plain("region full", "did not fit in its frame's share of the region; see --region-size")},
        {history.cold_bytes, unproved("cold", "allocated before --lazy had decided the site")},
        {history.leftover_bytes, plain("alive at exit", "still in a frame when the program ended, so never freed")},
        {history.distant_bytes, plain("max distance", "its owner is more frames up than --max-distance allows")},
        {history.large_bytes, plain("max object", "larger than --max-object allows")},
    };
    const struct refusal *largest = refusals;
    for (size_t i = 1; i < COUNT_OF(refusals); i++)
        largest = refusals[i].bytes > largest->bytes ? &refusals[i] : largest;
    return largest->bytes > context_bytes ? largest->reason : reasons_of_declining(vm, worst);
}

static struct context *busiest_context(struct site *site)
{
    struct context *busiest = &site->root;
    for (struct context *context = busiest; context != NULL; context = context->next_in_site)
        busiest = context->placed_bytes > busiest->placed_bytes ? context : busiest;
    return busiest;
}

static const char *stack_text(struct vm *vm, struct context *context, bool is_own)
{
    if (vm_has_user_policy(vm))
        return "the placement policy said so";
    if (context->proof != NULL && escape_placement(context->proof) == ESCAPADE_PLACE_STACK)
        return proof_explain(vm, context)->reason;
    return is_own ? "dies with its frame, as the run showed" : "dies with a caller's frame, as the run showed";
}

struct reason reasons_of_placing(struct vm *vm, struct context *context)
{
    bool is_own = context->depth == 0 && context->rule != RULE_FOLLOW;
    return (struct reason){.kind = "on the stack", .text = stack_text(vm, context, is_own), .is_own = is_own};
}

struct reason reasons_of_stack_bytes(struct vm *vm, struct site *site)
{
    return reasons_of_placing(vm, busiest_context(site));
}
