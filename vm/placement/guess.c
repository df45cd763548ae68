#include "vm/placement/guess.h"

#include <string.h>

#include "analysis/support/bits.h"

enum { INSNS_LOOKED_AT = 48, SLOTS_TRACKED = 64 };

/* The operand stack slots and the locals that hold the object, or an object that it was given to at construction. */
struct aliases {
    uint64_t stack, locals;
};

static uint64_t slot_bit(int64_t slot)
{
    return slot >= 0 && slot < SLOTS_TRACKED ? UINT64_C(1) << slot : 0;
}

static bool is_constructor_call(const struct flow *flow, const struct flow_insn *insn)
{
    return insn->opcode == OP_INVOKESPECIAL &&
           strcmp(classfile_member_ref(flow->file, (uint16_t)insn->operand).name, "<init>") == 0;
}

static void step(const struct flow *flow, const struct flow_insn *insn, struct aliases *aliases)
{
    int kept_slots = insn->depth - insn->pops;
    uint64_t pushed = slot_bit(kept_slots), kept = pushed - 1;
    bool is_consumed = (aliases->stack & ~kept) != 0;
    aliases->stack &= kept;
    switch (insn->opcode) {
    case OP_ALOAD:
        aliases->stack |= aliases->locals & slot_bit(insn->operand) ? pushed : 0;
        break;
    case OP_ASTORE:
        aliases->locals = (aliases->locals & ~slot_bit(insn->operand)) | (is_consumed ? slot_bit(insn->operand) : 0);
        break;
    case OP_CHECKCAST:
        aliases->stack |= is_consumed ? pushed : 0;
        break;
    case OP_DUP:
        aliases->stack |= is_consumed ? pushed | pushed << 1 : 0;
        break;
    default:
        aliases->stack |= is_consumed && is_constructor_call(flow, insn) ? pushed >> 1 : 0;
    }
}

/* Whether the lower of the instruction's two operands is `this`. */
static bool works_on_receiver(const struct flow *flow, const struct flow_insn *insn)
{
    const struct flow_insn *source = insn;
    while (source > flow->insns && insn - source < INSNS_LOOKED_AT && source->depth > insn->depth - 2)
        source--;
    return source->opcode == OP_ALOAD && source->operand == 0 && !(flow->method->access & ACC_STATIC);
}

static bool may_pass_on(const struct flow_insn *insn)
{
    return insn->opcode == OP_ARETURN ||
           ((insn->opcode == OP_PUTFIELD || insn->opcode == OP_DUP_X1) && insn->pops == 2);
}

/* The instructions before `end` are read in their order, whatever branches there are. */
static enum guess guess_destination(const struct flow *flow, const struct flow_insn *insn, const struct flow_insn *end)
{
    struct aliases aliases = {.stack = slot_bit(insn->depth - insn->pops)};
    for (insn++; insn < end && (aliases.stack | aliases.locals) != 0; step(flow, insn++, &aliases)) {
        if (!may_pass_on(insn) || !(aliases.stack & slot_bit(insn->depth - 1)))
            continue;
        if (insn->opcode == OP_ARETURN)
            return GUESS_RETURNED;
        if (works_on_receiver(flow, insn))
            return GUESS_STORED_IN_RECEIVER;
    }
    return GUESS_STAYS;
}

static bool may_give_new_object(const struct flow *flow, uint32_t index)
{
    const struct flow_insn *insn = &flow->insns[index];
    bool allocates_or_calls =
        (insn->opcode >= OP_INVOKEVIRTUAL && insn->opcode <= OP_ANEWARRAY) || insn->opcode == OP_MULTIANEWARRAY;
    return allocates_or_calls && insn->pushes == 1 &&
           bits_test(flow_references(flow, index + 1), flow->method->code->max_locals + insn->depth - insn->pops);
}

void guess_destinations(const struct code *code, const struct flow *flow)
{
    uint32_t end = flow->insn_count;
    while (end > 0 && !may_pass_on(&flow->insns[end - 1]))
        end--;
    for (struct insn_origin *origin = code->origins; origin < code->origins + code->unit_count; origin++) {
        uint32_t index = origin->index;
        if (index >= end)
            break;
        if (origin->operation == DO_RESOLVE && may_give_new_object(flow, index))
            origin->guess = guess_destination(
                flow, &flow->insns[index], &flow->insns[end - index < INSNS_LOOKED_AT ? end : index + INSNS_LOOKED_AT]);
    }
}
