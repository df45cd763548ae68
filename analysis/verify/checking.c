/* Verification by type checking (JVMS 4.10.1): one pass in the order of the code, in which every jump must arrive at a
 * stack map frame with types that fit it. */
#include "analysis/classfile/reader.h"
#include "analysis/verify/verifier.h"

struct checking {
    struct verifier *verifier;
    const struct type_frame *const *map;
    const struct flow_handlers *satisfied; /* by the locals as they are, unless those have changed */
};

static bool slots_fit(struct verifier *verifier, const char *what, const struct vtype *from, const struct vtype *to,
                      uint32_t count, uint16_t target_bci)
{
    for (uint32_t i = 0; i < count; i++)
        if (!vtype_equals(from[i], to[i]) && !hierarchy_is_assignable(verifier, from[i], to[i]))
            return verifier_mismatch(
                verifier, pool_format(verifier->draft.scratch, "on the way to offset %u, %s %u", target_bci, what, i),
                from[i], to[i]);
    return flow_spend(&verifier->draft, count + 1);
}

static bool arrive(const struct checking *checking, const struct type_frame *frame, uint32_t target)
{
    struct verifier *verifier = checking->verifier;
    const struct type_frame *declared = checking->map[target];
    uint16_t bci = verifier->draft.insns[target].bci;
    if (declared == NULL)
        return verifier_refuse(verifier, "the stack map has no frame for offset %u", bci);
    if (frame->depth != declared->depth)
        return verifier_refuse(verifier, "the operand stack has %u slots, but the stack map for offset %u has %u",
                               frame->depth, bci, declared->depth);
    if (frame->needs_super_call && !declared->needs_super_call)
        return verifier_refuse(verifier, "the stack map for offset %u forgets that this is uninitialized", bci);
    return slots_fit(verifier, "local", frame->locals, declared->locals, declared->local_count, bci) &&
           slots_fit(verifier, "stack slot", frame->stack, declared->stack, declared->depth, bci);
}

static bool arrive_at_handlers(struct checking *checking, bool needs_super_call)
{
    struct verifier *verifier = checking->verifier;
    const struct flow_handlers *handlers = verifier->insn->handlers;
    if (handlers == NULL || (handlers == checking->satisfied && !verifier->locals_changed))
        return true;
    for (uint32_t i = 0; i < handlers->count; i++) {
        struct vtype exception = verifier_caught_type(verifier, handlers->items[i].catch_type);
        struct type_frame frame = {verifier->frame.locals, &exception, verifier->frame.local_count, 1,
                                   needs_super_call};
        if (!arrive(checking, &frame, handlers->items[i].target))
            return false;
    }
    checking->satisfied = handlers;
    verifier->locals_changed = false;
    return true;
}

static void adopt(struct verifier *verifier, const struct type_frame *declared)
{
    struct type_frame *frame = &verifier->frame;
    for (uint32_t i = 0; i < frame->local_count; i++)
        frame->locals[i] = i < declared->local_count ? declared->locals[i] : vtype_of(VTYPE_TOP);
    for (uint32_t i = 0; i < declared->depth; i++)
        frame->stack[i] = declared->stack[i];
    frame->depth = declared->depth;
    frame->needs_super_call = declared->needs_super_call;
    verifier->locals_changed = true;
    verifier->draft.steps += frame->local_count + frame->depth;
}

static bool check_insn(struct checking *checking)
{
    struct verifier *verifier = checking->verifier;
    const struct flow_insn *insn = verifier->insn;
    bool needs_super_call = verifier->frame.needs_super_call;
    if (!members_check_operand(verifier) || !arrive_at_handlers(checking, needs_super_call) || !step_apply(verifier))
        return false;
    if (members_is_constructor_call(verifier) && !arrive_at_handlers(checking, needs_super_call))
        return false;
    for (uint32_t i = 0; insn->cases != NULL && i < insn->cases->count; i++)
        if (!arrive(checking, &verifier->frame, insn->cases->targets[i]))
            return false;
    return !flow_has_target(insn) || arrive(checking, &verifier->frame, insn->target);
}

static bool check_local_tables(const struct verifier *verifier)
{
    const struct flow_draft *draft = &verifier->draft;
    struct attributes attributes = draft->method->code->attributes;
    for (unsigned i = 0; i < attributes.count; i++) {
        if (strcmp(attributes.items[i].name, "LocalVariableTable") != 0)
            continue;
        struct reader table = reader_of(attributes.items[i].body);
        struct local_variable local;
        for (unsigned left = reader_u2(&table); left > 0 && classfile_read_local(draft->file, &table, &local); left--) {
            uint32_t end = (uint32_t)local.start_bci + local.length;
            if (end > draft->method->code->bytecode.length || draft->index_at[local.start_bci] == NO_INSN ||
                draft->index_at[end] == NO_INSN)
                return flow_fail(draft, ESCAPADE_ERROR_FORMAT, local.start_bci,
                                 "the range of the local variable %s cuts an instruction", local.name);
        }
    }
    return true;
}

bool checking_run(struct verifier *verifier, uint32_t parameter_slots)
{
    const struct flow_draft *draft = &verifier->draft;
    if (!check_local_tables(verifier))
        return false;
    struct type_frame entry = verifier->frame;
    entry.local_count = parameter_slots;
    struct checking checking = {.verifier = verifier, .map = stack_map_read(verifier, entry)};
    if (checking.map == NULL)
        return false;
    bool is_reached = true;
    for (uint32_t index = 0; index < draft->insn_count; index++) {
        verifier->insn = &draft->insns[index];
        if (checking.map[index] != NULL) {
            if (is_reached && !arrive(&checking, &verifier->frame, index))
                return false;
            adopt(verifier, checking.map[index]);
        } else if (!is_reached) {
            return verifier_refuse(verifier, "the stack map has no frame for it, and nothing falls through to it");
        }
        if (!check_insn(&checking))
            return false;
        is_reached = flow_falls_through(verifier->insn);
    }
    return !is_reached || verifier_refuse(verifier, "control falls off the end of the code");
}
