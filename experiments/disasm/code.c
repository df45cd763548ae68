/* Instructions as they are encoded, and the exception table. */
#include "analysis/classfile/descriptor.h"
#include "analysis/classfile/opcodes.h"
#include "analysis/classfile/spelling.h"
#include "experiments/disasm/listing.h"

static void put_switch(struct listing *listing, struct reader *code, uint32_t bci, bool is_table)
{
    reader_bytes(code, 3 - bci % 4);
    uint32_t otherwise = bci + reader_u4(code);
    int64_t first = (int32_t)reader_u4(code);
    int64_t count = is_table ? (int32_t)reader_u4(code) - first + 1 : first;
    listing_put(listing, "{ // %d", (int32_t)first);
    if (is_table)
        listing_put(listing, " to %d", (int32_t)(first + count - 1));
    listing_end_line(listing);
    for (int64_t i = 0; i < count && reader_has(code, 4); i++) {
        int32_t key = is_table ? (int32_t)(first + i) : (int32_t)reader_u4(code);
        listing_line(listing, "%18d: %d", key, (int32_t)(bci + reader_u4(code)));
    }
    listing_line(listing, "%18s: %d", "default", (int32_t)otherwise);
    listing_put(listing, "%7s", "}");
}

static void put_constant(struct listing *listing, struct reader *code, enum opcode opcode)
{
    uint16_t index = opcode == OP_LDC ? reader_u1(code) : reader_u2(code);
    listing_put(listing, "#%u", index);
    if (opcode_table[opcode].length > 3)
        listing_put(listing, ",  %u", reader_u1(code));
    if (opcode_table[opcode].length > 4)
        reader_u1(code);
    listing_comment(listing);
    listing_operand(listing, index);
}

/* Returns whether it opened a comment. */
static bool put_operands(struct listing *listing, struct reader *code, uint32_t bci, enum opcode opcode, bool is_wide)
{
    switch (opcode) {
    case OP_BIPUSH:
    case OP_SIPUSH:
        listing_put(listing, "%d", opcode == OP_BIPUSH ? (int8_t)reader_u1(code) : (int16_t)reader_u2(code));
        return false;
    case OP_ILOAD ... OP_ALOAD:
    case OP_ISTORE ... OP_ASTORE:
    case OP_RET:
    case OP_IINC:
        listing_put(listing, "%u", is_wide ? reader_u2(code) : reader_u1(code));
        if (opcode == OP_IINC)
            listing_put(listing, ", %d", is_wide ? (int16_t)reader_u2(code) : (int8_t)reader_u1(code));
        return false;
    case OP_TABLESWITCH:
    case OP_LOOKUPSWITCH:
        put_switch(listing, code, bci, opcode == OP_TABLESWITCH);
        return false;
    case OP_NEWARRAY:
        listing_put(listing, " %s", type_keyword(type_of_newarray(reader_u1(code))));
        return false;
    default:
        break;
    }
    const struct opcode_info *info = &opcode_table[opcode];
    if (info->flags & OPCODE_BRANCHES) {
        uint32_t offset = info->length == 3 ? (uint32_t)(int16_t)reader_u2(code) : reader_u4(code);
        listing_put(listing, "%d", (int32_t)(bci + offset));
        return false;
    }
    if (info->length > 1)
        put_constant(listing, code, opcode);
    return info->length > 1;
}

static void put_verdict(struct listing *listing, uint32_t bci, bool is_in_comment)
{
    const struct escapade_verdict *verdict =
        listing->verdict_at != NULL ? listing->verdict_at(listing->context, listing->file, listing->method, bci) : NULL;
    if (verdict == NULL)
        return;
    if (is_in_comment)
        listing_put(listing, "  ");
    else
        listing_comment(listing);
    listing_put(listing, "=> %s: %s", escapade_placement_name(verdict->placement), verdict->reason);
}

static void print_instruction(struct listing *listing, struct reader *code, uint32_t bci)
{
    unsigned opcode = reader_u1(code);
    bool is_wide = opcode == OP_WIDE;
    if (is_wide)
        opcode = reader_u1(code);
    if (opcode >= OPCODE_COUNT) {
        listing_line(listing, "%4u: bytecode %u", bci, opcode);
        return;
    }
    listing_put(listing, "%4u: %-13s ", bci, spelling_mnemonic(&listing->pool, opcode, is_wide));
    put_verdict(listing, bci, put_operands(listing, code, bci, opcode, is_wide));
    listing_end_line(listing);
}

static void print_handlers(struct listing *listing, const struct code_attribute *code)
{
    listing_line(listing, "Exception table:");
    listing_line(listing, "   from    to  target type");
    for (const struct exception_entry *entry = code->handlers; entry < code->handlers + code->handler_count; entry++) {
        listing_put(listing, "   %5u %5u %5u   %s", entry->start_bci, entry->end_bci, entry->handler_bci,
                    entry->catch_type != 0 ? "Class " : "any");
        if (entry->catch_type != 0)
            listing_constant(listing, entry->catch_type);
        listing_end_line(listing);
    }
}

/* javap's args_size counts values, not slots. */
static unsigned argument_count(const struct member_info *method)
{
    return !(method->access & ACC_STATIC) + descriptor_parameter_count(method->descriptor);
}

void listing_code(struct listing *listing, struct reader *body)
{
    listing_end_line(listing);
    const struct member_info *method = listing->method;
    /* Only a method's own Code attribute was parsed. */
    if (method == NULL || method->code == NULL || body->next != attributes_find(method->attributes, "Code")->body.data)
        return;
    const struct code_attribute *code = method->code;
    listing_line(listing, "stack=%u, locals=%u, args_size=%u", code->max_stack, code->max_locals,
                 argument_count(method));
    for (struct reader reader = reader_of(code->bytecode); reader_left(&reader) > 0;)
        print_instruction(listing, &reader, (uint32_t)(reader.next - code->bytecode.data));
    if (code->handler_count > 0)
        print_handlers(listing, code);
    listing_attributes(listing, code->attributes);
}
