/* Keeps targets right when instructions are copied or dropped. */
#include "analysis/flow/passes.h"

/* Tables cost memory, so an entry counts as this many steps. */
enum { STEPS_PER_ENTRY = 32 };

static const struct flow_switch *retarget_cases(struct flow_draft *draft, const struct flow_switch *old,
                                                const uint32_t *new_index)
{
    uint32_t *targets = POOL_NEW(draft->pool, uint32_t, old->count);
    for (uint32_t i = 0; i < old->count; i++)
        targets[i] = new_index[old->targets[i]];
    struct flow_switch *cases = POOL_NEW(draft->pool, struct flow_switch, 1);
    *cases = (struct flow_switch){old->count, old->keys, targets};
    draft->steps += (uint64_t)old->count * STEPS_PER_ENTRY;
    return cases;
}

static const struct flow_handlers *retarget_handlers(struct flow_draft *draft, const struct flow_handlers *old,
                                                     const uint32_t *new_index)
{
    if (old == NULL)
        return NULL;
    struct flow_handlers *handlers = pool_zeroed(draft->pool, 1, sizeof *old + old->count * sizeof old->items[0]);
    handlers->count = old->count;
    for (uint32_t i = 0; i < old->count; i++)
        handlers->items[i] = (struct flow_handler){new_index[old->items[i].target], old->items[i].catch_type};
    draft->steps += (uint64_t)old->count * STEPS_PER_ENTRY;
    return handlers;
}

static bool jumps(const struct flow_insn *insn)
{
    return (flow_has_target(insn) || insn->opcode == OP_RET) && insn->target != NO_INSN;
}

bool flow_retarget(struct flow_draft *draft, struct flow_insn *insns, uint32_t count, const uint32_t *new_index)
{
    const struct flow_handlers *old_handlers = NULL;
    const struct flow_handlers *new_handlers = NULL;
    for (struct flow_insn *insn = insns; insn < insns + count; insn++) {
        if (jumps(insn))
            insn->target = new_index[insn->target];
        if (insn->cases != NULL)
            insn->cases = retarget_cases(draft, insn->cases, new_index);
        if (insn->handlers != old_handlers) {
            old_handlers = insn->handlers;
            new_handlers = retarget_handlers(draft, old_handlers, new_index);
        }
        insn->handlers = new_handlers;
        if (!flow_spend(draft, 1))
            return false;
    }
    return true;
}

void flow_mark_targets(struct flow_draft *draft)
{
    struct flow_insn *insns = draft->insns;
    for (uint32_t i = 0; i < draft->insn_count; i++)
        insns[i].is_target = false;
    for (const struct flow_insn *insn = insns; insn < insns + draft->insn_count; insn++) {
        if (jumps(insn))
            insns[insn->target].is_target = true;
        for (uint32_t i = 0; insn->cases != NULL && i < insn->cases->count; i++)
            insns[insn->cases->targets[i]].is_target = true;
        if (insn->handlers == NULL || (insn > insns && insn->handlers == insn[-1].handlers))
            continue;
        for (uint32_t i = 0; i < insn->handlers->count; i++)
            insns[insn->handlers->items[i].target].is_target = true;
    }
}
