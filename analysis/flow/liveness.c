/* Which locals may still be read. Backward sweeps repeat while the set of a loop's head grows; sets never shrink, so
 * they end, and code without a backward edge takes one. */
#include <string.h>

#include "analysis/flow/passes.h"
#include "analysis/support/bits.h"

struct liveness {
    struct flow_draft *draft;
    uint64_t *sets;
    uint64_t *current;
    bool *is_loop_head; /* read by itself or by a later instruction */
    uint32_t set_words, local_words;
};

static inline void include(struct liveness *liveness, uint32_t reader, uint32_t successor)
{
    const uint64_t *set = liveness->sets + (size_t)successor * liveness->set_words;
    for (uint32_t word = 0; word < liveness->local_words; word++)
        liveness->current[word] |= set[word];
    liveness->draft->steps += liveness->local_words;
    if (successor <= reader)
        liveness->is_loop_head[successor] = true;
}

/* `current` comes in as the set of the next instruction, and leaves as that of this one. */
static void transfer(struct liveness *liveness, const struct flow_insn *insn, uint32_t index)
{
    uint64_t *current = liveness->current;
    if (!flow_falls_through(insn))
        memset(current, 0, liveness->local_words * sizeof *current);
    if (flow_has_target(insn) || insn->opcode == OP_RET)
        include(liveness, index, insn->target);
    for (uint32_t i = 0; insn->cases != NULL && i < insn->cases->count; i++)
        include(liveness, index, insn->cases->targets[i]);

    size_t slot = (size_t)insn->operand;
    if (insn->opcode >= OP_ISTORE && insn->opcode <= OP_ASTORE) {
        bits_clear(current, slot);
        bits_clear(current, slot + insn->pops - 1);
    } else if (insn->opcode >= OP_ILOAD && insn->opcode <= OP_ALOAD) {
        bits_set(current, slot);
        bits_set(current, slot + insn->pushes - 1);
    } else if (insn->opcode == OP_IINC || insn->opcode == OP_RET) {
        bits_set(current, slot);
    }
    for (uint32_t i = 0; insn->handlers != NULL && i < insn->handlers->count; i++)
        include(liveness, index, insn->handlers->items[i].target);
}

bool flow_infer_liveness(struct flow_draft *draft, struct flow *flow)
{
    struct liveness liveness = {
        .draft = draft,
        .sets = POOL_NEW(draft->pool, uint64_t, (size_t)flow->insn_count * flow->set_words),
        .current = POOL_NEW(draft->scratch, uint64_t, flow->set_words),
        .is_loop_head = POOL_NEW(draft->scratch, bool, flow->insn_count),
        .set_words = flow->set_words,
        .local_words = (uint32_t)bits_words(flow->method->code->max_locals),
    };
    flow->live = liveness.sets;
    for (bool again = liveness.local_words > 0; again;) {
        again = false;
        for (uint32_t index = flow->insn_count; index-- > 0;) {
            transfer(&liveness, &flow->insns[index], index);
            uint64_t *set = liveness.sets + (size_t)index * flow->set_words;
            for (uint32_t word = 0; word < liveness.local_words; word++) {
                again |= liveness.is_loop_head[index] && set[word] != liveness.current[word];
                set[word] = liveness.current[word];
            }
            if (!flow_spend(draft, liveness.local_words))
                return false;
        }
    }
    return true;
}
