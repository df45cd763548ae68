#include "vm/execution/compiler/x86_64/emitter.h"

void move_operand(struct x86_code *code, enum value_type type, enum x86_register to, struct x86_operand from)
{
    bool is_floating = to >= XMM0;
    if (from.is_memory)
        x86_binary(code, is_floating ? for_precision(X86_MOVS, type) : X86_LOAD,
                   is_floating ? BITS_32 : size_of_type(type), to, from);
    else if (is_floating != (from.base >= XMM0))
        x86_binary(code, is_floating ? X86_MOVD : X86_MOVD_FROM, size_of_type(type), is_floating ? to : from.base,
                   is_floating ? from : x86_direct(to));
    else if (to != from.base)
        x86_binary(code, is_floating ? X86_MOVAPS : X86_LOAD, is_floating ? BITS_32 : size_of_type(type), to, from);
}

void store_register(struct x86_code *code, enum value_type type, struct x86_operand to, enum x86_register from)
{
    if (!to.is_memory)
        move_operand(code, type, to.base, x86_direct(from));
    else if (from >= XMM0)
        x86_binary(code, for_precision(X86_MOVS_STORE, type), BITS_32, from, to);
    else
        x86_binary(code, X86_STORE, size_of_type(type), from, to);
}

void move_value(const struct emitter *emitter, enum x86_register to, const struct node *value)
{
    struct x86_code *code = emitter->code;
    if (value->kind == NODE_FRAME) {
        x86_binary(code, X86_LEA, BITS_64, to, x86_at(FRAME, value->constant));
    } else if (value->kind != NODE_CONSTANT) {
        move_operand(code, value->type, to, operand_of_place(value->place));
    } else if (to >= XMM0 && value->constant == 0) {
        x86_binary(code, X86_XORPS, BITS_32, to, x86_direct(to));
    } else {
        x86_constant(code, to >= XMM0 ? RAX : to,
                     type_is_wide(value->type) ? (uint64_t)value->constant : (uint32_t)value->constant);
        if (to >= XMM0)
            move_operand(code, value->type, to, x86_direct(RAX));
    }
}

enum x86_register value_in_register(const struct emitter *emitter, const struct node *value, enum x86_register scratch)
{
    if (is_in_register(value))
        return value->place;
    if (value->kind == NODE_FRAME && value->constant == 0)
        return FRAME;
    move_value(emitter, scratch, value);
    return scratch;
}

struct x86_operand value_as_operand(const struct emitter *emitter, const struct node *value, enum x86_register scratch)
{
    return node_is_immediate(value) ? x86_direct(value_in_register(emitter, value, scratch))
                                    : operand_of_place(value->place);
}

void store_value(const struct emitter *emitter, struct x86_operand to, enum x86_size size, const struct node *value)
{
    if (is_small_constant(value))
        x86_immediate(emitter->code, X86_STORE, size, to, (int32_t)value->constant);
    else if (size < BITS_32)
        x86_binary(emitter->code, X86_STORE, size, value_in_register(emitter, value, RDX), to);
    else
        store_register(emitter->code, value->type, to, value_in_register(emitter, value, RDX));
}

enum x86_register result_register(const struct node *node)
{
    return is_in_register(node) ? node->place : type_is_floating(node->type) ? XMM0 : RAX;
}

void give_result(const struct emitter *emitter, const struct node *node, enum x86_register from)
{
    store_register(emitter->code, node->type, operand_of_place(node->place), from);
}

struct move {
    unsigned to, from;
    enum value_type type;
};

static void emit_move(struct x86_code *code, struct move move)
{
    if (move.from >= FIRST_SPILL_PLACE && move.to >= FIRST_SPILL_PLACE) {
        move_operand(code, move.type, RDX, saved_place(move.from));
        move.from = RDX;
    }
    if (move.to < FIRST_SPILL_PLACE)
        move_operand(code, move.type, move.to, operand_of_place(move.from));
    else
        store_register(code, move.type, saved_place(move.to), move.from);
}

/* The moves happen at once, so a place is written only when none is left that reads it. If all that are left wait for
 * each other they form cycles, and one source goes to rcx. */
static void emit_moves(struct x86_code *code, struct move *moves, unsigned count)
{
    uint8_t readers[PLACE_COUNT] = {0};
    for (unsigned i = 0; i < count; i++)
        readers[moves[i].from]++;
    while (count > 0) {
        unsigned kept = 0;
        for (unsigned i = 0; i < count; i++) {
            if (readers[moves[i].to] != 0) {
                moves[kept++] = moves[i];
                continue;
            }
            emit_move(code, moves[i]);
            readers[moves[i].from]--;
        }
        if (kept == count) {
            emit_move(code, (struct move){RCX, moves[0].from, moves[0].type});
            readers[moves[0].from]--;
            readers[moves[0].from = RCX]++;
        }
        count = kept;
    }
}

bool needs_moves_to_phis(const struct basic_block *from, const struct basic_block *to)
{
    unsigned index = to->phis != NULL ? block_index_of_predecessor(to, from) : 0;
    FOR_NODES (phi, to->phis)
        if (node_is_immediate(phi->inputs[index]) || phi->inputs[index]->place != phi->place)
            return true;
    return false;
}

void move_to_phis(const struct emitter *emitter, const struct basic_block *from, const struct basic_block *to)
{
    if (to->phis == NULL)
        return;
    unsigned index = block_index_of_predecessor(to, from), count = 0;
    struct move moves[PLACE_COUNT];
    FOR_NODES (phi, to->phis)
        if (!node_is_immediate(phi->inputs[index]) && phi->inputs[index]->place != phi->place)
            moves[count++] = (struct move){phi->place, phi->inputs[index]->place, phi->type};
    emit_moves(emitter->code, moves, count);
    FOR_NODES (phi, to->phis) {
        if (node_is_immediate(phi->inputs[index]) && is_in_register(phi))
            move_value(emitter, phi->place, phi->inputs[index]);
        else if (node_is_immediate(phi->inputs[index]))
            store_value(emitter, saved_place(phi->place), size_of_type(phi->type), phi->inputs[index]);
    }
}
