/* Verification by type inference (JVMS 4.10.2), for classes without stack maps. It runs on the method's flow, which
 * has copied the subroutines and checked depths and return addresses. A merge only moves a slot towards top, by a
 * superclass or a dimension at a time, so the iteration ends. */
#include "analysis/support/bits.h"
#include "analysis/verify/verifier.h"

struct inference {
    struct verifier *verifier;
    struct type_frame **kept; /* by instruction: for the entry and for targets */
    uint64_t *pending;
    size_t cells;
};

static void copy_frame(struct type_frame *to, const struct type_frame *from)
{
    memcpy(to->locals, from->locals, from->local_count * sizeof *to->locals);
    memcpy(to->stack, from->stack, from->depth * sizeof *to->stack);
    to->local_count = from->local_count;
    to->depth = from->depth;
    to->needs_super_call = from->needs_super_call;
}

static bool keep(struct inference *inference, const struct type_frame *frame, uint32_t target)
{
    struct flow_draft *draft = &inference->verifier->draft;
    inference->cells += 2 * ((size_t)frame->local_count + frame->depth);
    if (inference->cells > LIMIT_FLOW_CELLS)
        return flow_too_complex(draft, "branch targets times slots");
    struct type_frame *kept = inference->kept[target] = POOL_NEW(draft->scratch, struct type_frame, 1);
    kept->locals = POOL_NEW(draft->scratch, struct vtype, frame->local_count);
    kept->stack = POOL_NEW(draft->scratch, struct vtype, frame->depth);
    copy_frame(kept, frame);
    bits_set(inference->pending, target);
    return true;
}

/* Returns whether the kept slot changed. A second half lasts only as long as its first. */
static bool widen(struct verifier *verifier, struct vtype *kept, struct vtype arriving)
{
    struct vtype old = *kept;
    *kept = hierarchy_merge(verifier, arriving, old);
    if (kept->kind == VTYPE_SECOND_HALF && !vtype_is_wide(kept[-1]))
        *kept = vtype_of(VTYPE_TOP);
    return !vtype_equals(old, *kept);
}

static bool merge(struct inference *inference, const struct type_frame *frame, uint32_t target)
{
    struct verifier *verifier = inference->verifier;
    struct type_frame *kept = inference->kept[target];
    if (!flow_spend(&verifier->draft, 2 * (frame->local_count + frame->depth) + 1))
        return false;
    if (kept == NULL)
        return keep(inference, frame, target);
    bool changed = frame->needs_super_call && !kept->needs_super_call;
    kept->needs_super_call |= frame->needs_super_call;
    for (uint32_t i = 0; i < frame->depth; i++) {
        struct vtype old = kept->stack[i];
        changed |= widen(verifier, &kept->stack[i], frame->stack[i]);
        if (kept->stack[i].kind == VTYPE_TOP)
            return verifier_refuse(verifier, "%s and %s meet on the operand stack at offset %u",
                                   vtype_spell(&verifier->names, old), vtype_spell(&verifier->names, frame->stack[i]),
                                   verifier->draft.insns[target].bci);
    }
    for (uint32_t i = 0; i < frame->local_count; i++)
        changed |= widen(verifier, &kept->locals[i], frame->locals[i]);
    if (changed)
        bits_set(inference->pending, target);
    return !verifier->has_failed;
}

static bool merge_handlers(struct inference *inference)
{
    struct verifier *verifier = inference->verifier;
    const struct flow_handlers *handlers = verifier->insn->handlers;
    verifier->locals_changed = false;
    for (uint32_t i = 0; handlers != NULL && i < handlers->count; i++) {
        struct vtype exception = verifier_caught_type(verifier, handlers->items[i].catch_type);
        struct type_frame frame = verifier->frame;
        frame.stack = &exception;
        frame.depth = 1;
        if (!merge(inference, &frame, handlers->items[i].target))
            return false;
    }
    return true;
}

/* The copies of a subroutine share their offsets, so a new object must not be carried into or out of one. */
static void spoil_new_objects(struct vtype *slots, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (slots[i].kind == VTYPE_UNINITIALIZED)
            slots[i] = vtype_of(VTYPE_TOP);
}

static bool merge_targets(struct inference *inference, const struct flow_insn *insn)
{
    struct type_frame *frame = &inference->verifier->frame;
    if (insn->opcode == OP_JSR || insn->opcode == OP_RET) {
        spoil_new_objects(frame->locals, frame->local_count);
        spoil_new_objects(frame->stack, frame->depth);
    }
    for (uint32_t i = 0; insn->cases != NULL && i < insn->cases->count; i++)
        if (!merge(inference, frame, insn->cases->targets[i]))
            return false;
    return merge(inference, frame, insn->target);
}

/* Runs from a kept frame to the end of the path or the next target. */
static bool run_from(struct inference *inference, uint32_t index)
{
    struct verifier *verifier = inference->verifier;
    copy_frame(&verifier->frame, inference->kept[index]);
    verifier->draft.steps += verifier->frame.local_count;
    verifier->locals_changed = true;
    for (const struct flow_insn *insn = &verifier->draft.insns[index];; insn++) {
        verifier->insn = insn;
        if ((verifier->locals_changed || insn->handlers != insn[-1].handlers) && !merge_handlers(inference))
            return false;
        if (!step_apply(verifier) || (members_is_constructor_call(verifier) && !merge_handlers(inference)))
            return false;
        if ((flow_has_target(insn) || insn->opcode == OP_RET) && !merge_targets(inference, insn))
            return false;
        if (!flow_falls_through(insn))
            return true;
        if (insn[1].is_target)
            return merge(inference, &verifier->frame, (uint32_t)(insn + 1 - verifier->draft.insns));
    }
}

static bool solve(struct inference *inference)
{
    struct flow_draft *draft = &inference->verifier->draft;
    for (bool again = true; again;) {
        again = false;
        for (uint32_t index = 0; index < draft->insn_count; index++) {
            if (!bits_test(inference->pending, index))
                continue;
            bits_clear(inference->pending, index);
            again = true;
            if (!run_from(inference, index))
                return false;
        }
        if (!flow_spend(draft, draft->insn_count))
            return false;
    }
    return true;
}

bool inference_run(struct verifier *verifier)
{
    struct flow_draft *draft = &verifier->draft;
    for (uint32_t index = 0; index < draft->insn_count; index++) {
        verifier->insn = &draft->insns[index];
        if (!members_check_operand(verifier))
            return false;
    }
    struct flow flow = {.file = draft->file, .method = draft->method};
    if ((draft->has_subroutines && !flow_copy_subroutines(draft)) || !flow_infer_types(draft, &flow) ||
        (draft->has_subroutines && !subroutines_check(verifier)))
        return false;
    struct inference inference = {.verifier = verifier,
                                  .kept = POOL_NEW(draft->scratch, struct type_frame *, draft->insn_count),
                                  .pending = POOL_NEW(draft->scratch, uint64_t, bits_words(draft->insn_count))};
    return keep(&inference, &verifier->frame, 0) && solve(&inference);
}
