/* Turns bytecode into instructions. Targets hold offsets until every instruction's start is known. */
#include <string.h>

#include "analysis/classfile/limits.h"
#include "analysis/classfile/reader.h"
#include "analysis/flow/passes.h"

enum { MOST_DIMENSIONS = 255, MOST_ARGUMENT_SLOTS = 255 };

#define REFUSE(draft, insn, ...) flow_fail(draft, ESCAPADE_ERROR_VERIFY, (insn)->bci, __VA_ARGS__)

static bool wrong_constant(const struct flow_draft *draft, const struct flow_insn *insn)
{
    return REFUSE(draft, insn, "the operand #%d is a missing constant or one of the wrong kind", insn->operand);
}

static bool use_local(const struct flow_draft *draft, struct flow_insn *insn, unsigned slot)
{
    insn->operand = (int32_t)slot;
    unsigned slots = insn->pops == 2 || insn->pushes == 2 ? 2 : 1;
    return slot + slots <= draft->method->code->max_locals ||
           REFUSE(draft, insn, "local %u is outside the method's %u locals", slot, draft->method->code->max_locals);
}

static void set_opcode(struct flow_insn *insn, enum opcode opcode)
{
    insn->opcode = opcode;
    insn->pops = (uint16_t)opcode_table[opcode].pops;
    insn->pushes = (uint16_t)opcode_table[opcode].pushes;
}

static bool decode_wide(struct flow_draft *draft, struct reader *reader, struct flow_insn *insn)
{
    unsigned opcode = reader_u1(reader);
    if (!(opcode >= OP_ILOAD && opcode <= OP_ALOAD) && !(opcode >= OP_ISTORE && opcode <= OP_ASTORE) &&
        opcode != OP_IINC && opcode != OP_RET)
        return REFUSE(draft, insn, "wide cannot modify the opcode %u", opcode);
    set_opcode(insn, opcode);
    draft->has_subroutines |= opcode == OP_RET;
    uint16_t slot = reader_u2(reader);
    if (opcode == OP_IINC)
        insn->extra = (int16_t)reader_u2(reader);
    return use_local(draft, insn, slot);
}

static bool decode_constant(const struct flow_draft *draft, struct flow_insn *insn, uint16_t index)
{
    insn->operand = index;
    const char *descriptor = flow_constant_descriptor(draft->file, index);
    return (descriptor != NULL && type_slots(descriptor_type(descriptor)) == insn->pushes) ||
           wrong_constant(draft, insn);
}

static bool decode_switch(struct flow_draft *draft, struct reader *reader, struct flow_insn *insn)
{
    for (unsigned offset = insn->bci + 1U; offset % 4 != 0; offset++)
        if (reader_u1(reader) != 0 && draft->file->major_version < 51)
            return REFUSE(draft, insn, "a switch's padding is not zero");
    insn->target = insn->bci + reader_u4(reader);
    bool is_table = insn->opcode == OP_TABLESWITCH;
    int64_t first = (int32_t)reader_u4(reader);
    int64_t count = is_table ? (int32_t)reader_u4(reader) - first + 1 : first;
    if (count < is_table || !reader_has(reader, (size_t)count * (is_table ? 4 : 8)))
        return REFUSE(draft, insn, "a switch has an impossible number of cases");
    int32_t *keys = POOL_NEW(draft->pool, int32_t, (size_t)count);
    uint32_t *targets = POOL_NEW(draft->pool, uint32_t, (size_t)count);
    for (int64_t i = 0; i < count; i++) {
        keys[i] = is_table ? (int32_t)(first + i) : (int32_t)reader_u4(reader);
        targets[i] = insn->bci + reader_u4(reader);
        if (i > 0 && keys[i] <= keys[i - 1])
            return REFUSE(draft, insn, "a switch's keys are not in ascending order");
    }
    struct flow_switch *cases = POOL_NEW(draft->pool, struct flow_switch, 1);
    *cases = (struct flow_switch){(uint32_t)count, keys, targets};
    insn->cases = cases;
    return true;
}

static bool decode_field(const struct flow_draft *draft, struct flow_insn *insn, uint16_t index)
{
    insn->operand = index;
    if (!classfile_has_tag(draft->file, index, CONSTANT_FIELDREF))
        return wrong_constant(draft, insn);
    uint16_t slots = (uint16_t)type_slots(descriptor_type(classfile_member_ref(draft->file, index).descriptor));
    if (insn->opcode == OP_GETSTATIC || insn->opcode == OP_GETFIELD)
        insn->pushes = slots;
    else
        insn->pops = slots + (insn->opcode == OP_PUTFIELD);
    return true;
}

static bool is_callable(const struct classfile *file, enum opcode opcode, uint16_t index)
{
    if (opcode == OP_INVOKEDYNAMIC)
        return classfile_has_tag(file, index, CONSTANT_INVOKE_DYNAMIC);
    if (classfile_has_tag(file, index, CONSTANT_METHODREF))
        return opcode != OP_INVOKEINTERFACE;
    return classfile_has_tag(file, index, CONSTANT_INTERFACE_METHODREF) &&
           (opcode == OP_INVOKEINTERFACE || (opcode != OP_INVOKEVIRTUAL && file->major_version >= 52));
}

static bool decode_call(const struct flow_draft *draft, struct reader *reader, struct flow_insn *insn)
{
    uint16_t index = reader_u2(reader);
    insn->operand = index;
    if (!is_callable(draft->file, insn->opcode, index))
        return wrong_constant(draft, insn);
    struct member_ref callee = classfile_member_ref(draft->file, index);
    if (callee.name[0] == '<' && (insn->opcode != OP_INVOKESPECIAL || strcmp(callee.name, "<init>") != 0))
        return REFUSE(draft, insn, "this instruction cannot call %s", callee.name);
    unsigned slots = insn->opcode != OP_INVOKESTATIC && insn->opcode != OP_INVOKEDYNAMIC;
    const char *type = callee.descriptor + 1;
    for (; *type != ')'; type = descriptor_next(type))
        slots += type_slots(descriptor_type(type));
    if (slots > MOST_ARGUMENT_SLOTS)
        return REFUSE(draft, insn, "the arguments take %u slots, more than %d", slots, MOST_ARGUMENT_SLOTS);
    insn->pops = (uint16_t)slots;
    insn->pushes = (uint16_t)type_slots(descriptor_type(type + 1));
    if (insn->opcode != OP_INVOKEINTERFACE && insn->opcode != OP_INVOKEDYNAMIC)
        return true;
    insn->extra = reader_u1(reader);
    bool count_is_right = insn->extra == (insn->opcode == OP_INVOKEINTERFACE ? insn->pops : 0);
    return (reader_u1(reader) == 0 && count_is_right) || REFUSE(draft, insn, "the call's last two bytes are wrong");
}

static bool decode_class(const struct flow_draft *draft, struct reader *reader, struct flow_insn *insn)
{
    uint16_t index = reader_u2(reader);
    insn->operand = index;
    if (!classfile_has_tag(draft->file, index, CONSTANT_CLASS))
        return wrong_constant(draft, insn);
    const char *name = classfile_text(draft->file, index);
    int dimensions = 0;
    while (name[dimensions] == '[')
        dimensions++;
    bool fits =
        !(insn->opcode == OP_NEW && dimensions > 0) && !(insn->opcode == OP_ANEWARRAY && dimensions >= MOST_DIMENSIONS);
    if (insn->opcode == OP_MULTIANEWARRAY) {
        insn->pops = reader_u1(reader);
        insn->extra = insn->pops;
        fits = insn->extra > 0 && insn->extra <= dimensions;
    }
    return fits || REFUSE(draft, insn, "%s has the wrong number of dimensions for this allocation", name);
}

static void decode_branch(struct flow_draft *draft, struct flow_insn *insn, int32_t offset, unsigned length)
{
    insn->target = insn->bci + (uint32_t)offset;
    if (insn->opcode == OP_JSR) {
        insn->operand = (int32_t)(insn->bci + length);
        draft->has_subroutines = true;
    }
}

static bool decode_insn(struct flow_draft *draft, struct reader *reader, struct flow_insn *insn)
{
    unsigned opcode = reader_u1(reader);
    if (opcode >= OPCODE_COUNT)
        return REFUSE(draft, insn, "unknown opcode %u", opcode);
    set_opcode(insn, opcode);
    switch (opcode) {
    case OP_ICONST_M1 ... OP_ICONST_5:
        insn->opcode = OP_SIPUSH;
        insn->operand = (int32_t)opcode - OP_ICONST_0;
        return true;
    case OP_BIPUSH:
    case OP_SIPUSH:
        insn->opcode = OP_SIPUSH;
        insn->operand = opcode == OP_BIPUSH ? (int8_t)reader_u1(reader) : (int16_t)reader_u2(reader);
        return true;
    case OP_LDC:
        return decode_constant(draft, insn, reader_u1(reader));
    case OP_LDC_W:
        insn->opcode = OP_LDC;
        return decode_constant(draft, insn, reader_u2(reader));
    case OP_LDC2_W:
        return decode_constant(draft, insn, reader_u2(reader));
    case OP_RET:
        draft->has_subroutines = true;
        return use_local(draft, insn, reader_u1(reader));
    case OP_ILOAD ... OP_ALOAD:
    case OP_ISTORE ... OP_ASTORE:
        return use_local(draft, insn, reader_u1(reader));
    case OP_ILOAD_0 ... OP_ALOAD_3:
        insn->opcode = OP_ILOAD + (opcode - OP_ILOAD_0) / 4;
        return use_local(draft, insn, (opcode - OP_ILOAD_0) % 4);
    case OP_ISTORE_0 ... OP_ASTORE_3:
        insn->opcode = OP_ISTORE + (opcode - OP_ISTORE_0) / 4;
        return use_local(draft, insn, (opcode - OP_ISTORE_0) % 4);
    case OP_IINC: {
        uint8_t slot = reader_u1(reader);
        insn->extra = (int32_t)(int8_t)reader_u1(reader);
        return use_local(draft, insn, slot);
    }
    case OP_WIDE:
        return decode_wide(draft, reader, insn);
    case OP_IFEQ ... OP_JSR:
    case OP_IFNULL:
    case OP_IFNONNULL:
        decode_branch(draft, insn, (int16_t)reader_u2(reader), 3);
        return true;
    case OP_GOTO_W:
    case OP_JSR_W:
        insn->opcode = opcode == OP_GOTO_W ? OP_GOTO : OP_JSR;
        decode_branch(draft, insn, (int32_t)reader_u4(reader), 5);
        return true;
    case OP_TABLESWITCH:
    case OP_LOOKUPSWITCH:
        return decode_switch(draft, reader, insn);
    case OP_GETSTATIC ... OP_PUTFIELD:
        return decode_field(draft, insn, reader_u2(reader));
    case OP_INVOKEVIRTUAL ... OP_INVOKEDYNAMIC:
        return decode_call(draft, reader, insn);
    case OP_NEW:
    case OP_ANEWARRAY:
    case OP_CHECKCAST:
    case OP_INSTANCEOF:
    case OP_MULTIANEWARRAY:
        return decode_class(draft, reader, insn);
    case OP_NEWARRAY:
        insn->operand = reader_u1(reader);
        return type_of_newarray((unsigned)insn->operand) != TYPE_VOID ||
               REFUSE(draft, insn, "unknown array type %d", insn->operand);
    default:
        return true;
    }
}

static bool resolve_target(struct flow_draft *draft, const struct flow_insn *insn, uint32_t *target)
{
    if (*target >= draft->method->code->bytecode.length || draft->index_at[*target] == NO_INSN)
        return REFUSE(draft, insn, "the branch target %d is not the start of an instruction", (int32_t)*target);
    *target = draft->index_at[*target];
    draft->insns[*target].is_target = true;
    return true;
}

static bool resolve_targets(struct flow_draft *draft)
{
    for (struct flow_insn *insn = draft->insns; insn < draft->insns + draft->insn_count; insn++) {
        if (!flow_has_target(insn))
            continue;
        if (!resolve_target(draft, insn, &insn->target))
            return false;
        for (uint32_t i = 0; insn->cases != NULL && i < insn->cases->count; i++)
            if (!resolve_target(draft, insn, (uint32_t *)&insn->cases->targets[i]))
                return false;
    }
    return true;
}

static const struct flow_handlers *handlers_at(struct flow_draft *draft, uint16_t bci)
{
    const struct code_attribute *code = draft->method->code;
    const struct exception_entry *end = code->handlers + code->handler_count;
    size_t count = 0;
    for (const struct exception_entry *entry = code->handlers; entry < end; entry++)
        count += entry->start_bci <= bci && bci < entry->end_bci;
    if (count == 0)
        return NULL;
    struct flow_handlers *handlers = pool_zeroed(draft->pool, 1, sizeof *handlers + count * sizeof handlers->items[0]);
    for (const struct exception_entry *entry = code->handlers; entry < end; entry++)
        if (entry->start_bci <= bci && bci < entry->end_bci)
            handlers->items[handlers->count++] =
                (struct flow_handler){draft->index_at[entry->handler_bci], entry->catch_type};
    return handlers;
}

/* The instructions between two ends of ranges share one list. */
static bool attach_handlers(struct flow_draft *draft)
{
    const struct code_attribute *code = draft->method->code;
    bool *is_boundary = POOL_NEW(draft->scratch, bool, draft->insn_count + 1);
    for (const struct exception_entry *entry = code->handlers; entry < code->handlers + code->handler_count; entry++) {
        uint32_t start = draft->index_at[entry->start_bci];
        uint32_t end = draft->index_at[entry->end_bci];
        uint32_t handler = draft->index_at[entry->handler_bci];
        if (start == NO_INSN || end == NO_INSN || handler == NO_INSN)
            return flow_fail(draft, ESCAPADE_ERROR_FORMAT, entry->start_bci,
                             "an exception table entry points into the middle of an instruction");
        is_boundary[start] = is_boundary[end] = draft->insns[handler].is_target = true;
    }
    const struct flow_handlers *handlers = NULL;
    size_t cells = 0;
    for (uint32_t i = 0; i < draft->insn_count; i++) {
        if (is_boundary[i]) {
            handlers = handlers_at(draft, draft->insns[i].bci);
            cells += handlers != NULL ? 2 * handlers->count : 0;
            if (cells > LIMIT_FLOW_CELLS)
                return flow_too_complex(draft, "overlapping exception handlers");
            if (!flow_spend(draft, code->handler_count))
                return false;
        }
        draft->insns[i].handlers = handlers;
    }
    return true;
}

/* Exact for code without switches and `wide`; with them, enough. */
static uint32_t bound_insn_count(struct bytes bytecode)
{
    uint32_t count = 0;
    for (size_t bci = 0; bci < bytecode.length; count++) {
        int length = bytecode.data[bci] < OPCODE_COUNT ? opcode_table[bytecode.data[bci]].length : 1;
        if (length == VARIES)
            return count + (uint32_t)(bytecode.length - bci);
        bci += (size_t)length;
    }
    return count;
}

bool flow_decode(struct flow_draft *draft)
{
    const struct code_attribute *code = draft->method->code;
    struct bytes bytecode = code->bytecode;
    draft->insns = POOL_NEW(draft->pool, struct flow_insn, bound_insn_count(bytecode));
    draft->index_at = POOL_NEW(draft->scratch, uint32_t, bytecode.length + 1);
    memset(draft->index_at, 0xff, bytecode.length * sizeof *draft->index_at);
    for (struct reader reader = reader_of(bytecode); reader_left(&reader) > 0;) {
        struct flow_insn *insn = &draft->insns[draft->insn_count];
        insn->bci = (uint16_t)(reader.next - bytecode.data);
        draft->index_at[insn->bci] = draft->insn_count++;
        bool decoded = decode_insn(draft, &reader, insn);
        if (reader.overrun)
            return REFUSE(draft, insn, "the code ends inside an instruction");
        if (!decoded)
            return false;
    }
    draft->index_at[bytecode.length] = draft->insn_count;
    return resolve_targets(draft) && (code->handler_count == 0 || attach_handlers(draft));
}
