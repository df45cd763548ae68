/* Copies each subroutine once for every jsr that calls it.
 *
 * A copy owns the instructions that its entry reaches, stepping over nested calls, except those that a copy further out
 * owns: a branch or an exception that arrives there has left the subroutine. The method's body is the outermost copy.
 * The target given to a `ret` here is a guess from the local that it reads; type inference then refuses the method
 * unless that local holds exactly this address. */
#include <string.h>

#include "analysis/classfile/limits.h"
#include "analysis/flow/passes.h"

struct copy {
    const struct copy *caller;
    uint32_t entry, call; /* as decoded: its first instruction, and the jsr in the caller */
    unsigned depth;
    uint32_t *new_index; /* for each decoded instruction that it or a caller owns; else NO_INSN */
};

struct copier {
    struct flow_draft *draft;
    UT_array output;
    bool *is_entry, *is_owned;
    uint32_t *pending, pending_count;
};

static struct flow_insn *output_at(struct copier *copier, uint32_t index)
{
    return (struct flow_insn *)copier->output.d + index;
}

static void claim(struct copier *copier, const struct copy *copy, uint32_t index)
{
    if (index == copier->draft->insn_count || copier->is_owned[index] || copy->new_index[index] != NO_INSN)
        return;
    copier->is_owned[index] = true;
    copier->pending[copier->pending_count++] = index;
}

static bool find_owned(struct copier *copier, const struct copy *copy)
{
    memset(copier->is_owned, 0, copier->draft->insn_count + 1);
    claim(copier, copy, copy->entry);
    while (copier->pending_count > 0) {
        uint32_t index = copier->pending[--copier->pending_count];
        const struct flow_insn *insn = &copier->draft->insns[index];
        /* A call that is directly followed by a subroutine cannot be meant to return. */
        if (insn->opcode == OP_JSR ? !copier->is_entry[index + 1] : flow_falls_through(insn))
            claim(copier, copy, index + 1);
        if (insn->opcode != OP_JSR && flow_has_target(insn))
            claim(copier, copy, insn->target);
        for (uint32_t i = 0; insn->cases != NULL && i < insn->cases->count; i++)
            claim(copier, copy, insn->cases->targets[i]);
        for (uint32_t i = 0; insn->handlers != NULL && i < insn->handlers->count; i++)
            claim(copier, copy, insn->handlers->items[i].target);
        if (!flow_spend(copier->draft, insn->handlers != NULL ? insn->handlers->count : 0))
            return false;
    }
    return true;
}

/* The instruction, as decoded, to which a `ret` through this local returns. */
static uint32_t return_point(const struct copier *copier, const struct copy *copy, int32_t slot)
{
    for (const struct copy *outer = copy; outer->caller != NULL; outer = outer->caller) {
        const struct flow_insn *first = &copier->draft->insns[outer->entry];
        if (first->opcode == OP_ASTORE && first->operand == slot)
            return outer->call + 1;
    }
    return copy->caller != NULL ? copy->call + 1 : NO_INSN;
}

static bool emit_owned(struct copier *copier, struct copy *copy)
{
    struct flow_draft *draft = copier->draft;
    uint32_t first = utarray_len(&copier->output);
    for (uint32_t index = 0; index < draft->insn_count; index++) {
        if (!copier->is_owned[index])
            continue;
        struct flow_insn insn = draft->insns[index];
        if (insn.opcode == OP_RET)
            insn.target = return_point(copier, copy, insn.operand);
        copy->new_index[index] = utarray_len(&copier->output);
        utarray_push_back(&copier->output, &insn);
        if (flow_falls_through(&insn) && !copier->is_owned[index + 1]) {
            uint16_t bci = index + 1 < draft->insn_count ? draft->insns[index + 1].bci : insn.bci;
            struct flow_insn glue = {.opcode = OP_GOTO, .bci = bci, .is_glue = true, .target = index + 1};
            utarray_push_back(&copier->output, &glue);
        }
    }
    uint32_t end = utarray_len(&copier->output);
    if (end > LIMIT_FLOW_INSNS)
        return flow_too_complex(draft, "instructions in copies of subroutines");
    return flow_retarget(draft, output_at(copier, first), end - first, copy->new_index);
}

/* Emits a copy and, recursively, those of the subroutines that it calls. */
static bool emit_copy(struct copier *copier, struct copy *copy)
{
    struct flow_draft *draft = copier->draft;
    if (copy->depth > LIMIT_SUBROUTINE_DEPTH)
        return flow_too_complex(draft, "nested subroutines");
    uint32_t first = utarray_len(&copier->output);
    if (!flow_spend(draft, draft->insn_count) || !find_owned(copier, copy) || !emit_owned(copier, copy))
        return false;
    struct copy callee = {.caller = copy, .depth = copy->depth + 1};
    for (uint32_t index = first, end = utarray_len(&copier->output); index < end; index++) {
        if (output_at(copier, index)->opcode != OP_JSR)
            continue;
        callee.call = draft->index_at[output_at(copier, index)->bci];
        callee.entry = draft->insns[callee.call].target;
        callee.new_index = copy->new_index + draft->insn_count + 1;
        memcpy(callee.new_index, copy->new_index, (draft->insn_count + 1) * sizeof *callee.new_index);
        if (!emit_copy(copier, &callee))
            return false;
        output_at(copier, index)->target = callee.new_index[callee.entry];
    }
    return true;
}

bool flow_copy_subroutines(struct flow_draft *draft)
{
    static const UT_icd insn_items = {sizeof(struct flow_insn), NULL, NULL, NULL};
    size_t row = draft->insn_count + 1;
    struct copier copier = {.draft = draft,
                            .is_entry = POOL_NEW(draft->scratch, bool, row),
                            .is_owned = POOL_NEW(draft->scratch, bool, row),
                            .pending = POOL_NEW(draft->scratch, uint32_t, row)};
    for (uint32_t i = 0; i < draft->insn_count; i++)
        if (draft->insns[i].opcode == OP_JSR)
            copier.is_entry[draft->insns[i].target] = true;

    /* One row of indexes for each level of nesting, and one for the level that is refused. */
    struct copy body = {.new_index = memory_resize(NULL, row * (LIMIT_SUBROUTINE_DEPTH + 2), sizeof(uint32_t))};
    memset(body.new_index, 0xff, row * sizeof *body.new_index);
    utarray_init(&copier.output, &insn_items);
    bool copied = emit_copy(&copier, &body);
    if (copied) {
        draft->insn_count = utarray_len(&copier.output);
        draft->insns = POOL_NEW(draft->pool, struct flow_insn, draft->insn_count);
        for (uint32_t i = 0; i < draft->insn_count; i++)
            draft->insns[i] = *output_at(&copier, i);
        flow_mark_targets(draft);
    }
    utarray_done(&copier.output);
    free(body.new_index);
    return copied;
}
