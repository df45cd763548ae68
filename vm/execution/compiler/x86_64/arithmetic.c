#include "vm/execution/interpreter/arithmetic.h"
#include "vm/execution/compiler/x86_64/emitter.h"

static bool is_in(const struct node *value, enum x86_register name)
{
    return is_in_register(value) && value->place == name;
}

static void emit_floating(const struct emitter *emitter, const struct node *node)
{
    static const enum x86_opcode opcodes[] = {X86_ADDS, X86_SUBS, X86_MULS, X86_DIVS};
    enum x86_register result = result_register(node);
    struct x86_operand right = value_as_operand(emitter, node->inputs[1], XMM1);
    result = is_in(node->inputs[1], result) && !is_in(node->inputs[0], result) ? XMM0 : result;
    move_value(emitter, result, node->inputs[0]);
    x86_binary(emitter->code, for_precision(opcodes[node->kind - NODE_ADD], node->type), BITS_32, result, right);
    give_result(emitter, node, result);
}

static void emit_integer(const struct emitter *emitter, const struct node *node, enum x86_opcode opcode)
{
    struct x86_code *code = emitter->code;
    enum x86_size size = size_of_type(node->type);
    enum x86_register result = result_register(node);
    bool is_swapped = node->kind != NODE_SUB && is_in(node->inputs[1], result);
    const struct node *left = node->inputs[is_swapped], *right = node->inputs[!is_swapped];
    if (node->kind == NODE_ADD && is_in_register(left) && left->place != result &&
        (is_small_constant(right) || is_in_register(right))) {
        x86_binary(code, X86_LEA, size, result,
                   is_in_register(right) ? x86_indexed(left->place, right->place, 0, 0)
                                         : x86_at(left->place, right->constant));
    } else if (node->kind == NODE_MUL && is_small_constant(right)) {
        x86_multiply(code, size, result, value_as_operand(emitter, left, RAX), (int32_t)right->constant);
    } else {
        result = is_in(right, result) && !is_in(left, result) ? RAX : result;
        move_value(emitter, result, left);
        if (is_small_constant(right))
            x86_immediate(code, opcode, size, x86_direct(result), (int32_t)right->constant);
        else
            x86_binary(code, opcode, size, result, value_as_operand(emitter, right, RCX));
    }
    give_result(emitter, node, result);
}

/* The processor masks the count as Java does. */
static void emit_shift(const struct emitter *emitter, const struct node *node, enum x86_unary opcode)
{
    enum x86_size size = size_of_type(node->type);
    enum x86_register result = result_register(node);
    const struct node *count = node->inputs[1];
    if (count->kind != NODE_CONSTANT)
        move_value(emitter, RCX, count);
    move_value(emitter, result, node->inputs[0]);
    if (count->kind == NODE_CONSTANT)
        x86_shift(emitter->code, opcode, size, x86_direct(result), count->constant & (size == BITS_64 ? 63 : 31));
    else
        x86_unary(emitter->code, opcode, size, x86_direct(result));
    give_result(emitter, node, result);
}

/* idiv would trap on the least dividend. */
static void divide_by_minus_one(struct emitter *emitter, const struct detour *detour)
{
    x86_unary(emitter->code, X86_NEG, size_of_type(detour->node->type), x86_direct(RAX));
    x86_constant(emitter->code, RDX, 0);
    x86_jump(emitter->code, CC_ALWAYS, detour->back);
}

static void emit_division(struct emitter *emitter, const struct node *node)
{
    struct x86_code *code = emitter->code;
    enum x86_size size = size_of_type(node->type);
    const struct detour *detour = add_detour(emitter, node, divide_by_minus_one);
    struct x86_operand divisor = value_as_operand(emitter, node->inputs[1], RCX);
    move_value(emitter, RAX, node->inputs[0]);
    x86_immediate(code, X86_CMP, size, divisor, -1);
    x86_jump(code, CC_E, detour->start);
    x86_spread_sign(code, size);
    x86_unary(code, X86_IDIV, size, divisor);
    x86_bind(code, detour->back);
    give_result(emitter, node, node->kind == NODE_DIV ? RAX : RDX);
}

static int64_t saturate_to_int(double value)
{
    return (uint32_t)double_to_int(value);
}

static void saturate(struct emitter *emitter, const struct detour *detour)
{
    const struct node *node = detour->node;
    save_registers(emitter, node);
    move_value(emitter, XMM0, node->inputs[0]);
    if (node->inputs[0]->type == VALUE_FLOAT)
        x86_binary(emitter->code, X86_CVTS2S + X86_SINGLE, BITS_32, XMM0, x86_direct(XMM0));
    call_function(emitter->code, node->type == VALUE_LONG ? C_FUNCTION(double_to_long) : C_FUNCTION(saturate_to_int));
    rejoin_unless_refused(emitter, detour, 0);
}

/* What does not fit comes out as the least integer, which alone overflows when 1 is taken from it. */
static void emit_truncation(struct emitter *emitter, const struct node *node)
{
    struct x86_code *code = emitter->code;
    const struct node *value = node->inputs[0];
    const struct detour *detour = add_detour(emitter, node, saturate);
    x86_binary(code, for_precision(X86_CVTTS2SI, value->type), size_of_type(node->type), RAX,
               value_as_operand(emitter, value, XMM0));
    x86_immediate(code, X86_CMP, size_of_type(node->type), x86_direct(RAX), 1);
    x86_jump(code, CC_O, detour->start);
    x86_bind(code, detour->back);
    give_result(emitter, node, RAX);
}

static void emit_conversion(struct emitter *emitter, const struct node *node)
{
    struct x86_code *code = emitter->code;
    const struct node *value = node->inputs[0];
    enum x86_register result = result_register(node);
    if (type_is_floating(value->type) && !type_is_floating(node->type)) {
        emit_truncation(emitter, node);
        return;
    }
    struct x86_operand source = value_as_operand(emitter, value, type_is_floating(value->type) ? XMM1 : RAX);
    /* The floating conversions would wait for the old contents of their result. */
    if (type_is_floating(node->type) && !is_in(value, result))
        x86_binary(code, X86_XORPS, BITS_32, result, x86_direct(result));
    if (type_is_floating(value->type))
        x86_binary(code, for_precision(X86_CVTS2S, value->type), BITS_32, result, source);
    else if (type_is_floating(node->type))
        x86_binary(code, for_precision(X86_CVTSI2S, node->type), size_of_type(value->type), result, source);
    else
        x86_binary(code, node->type == VALUE_LONG ? X86_MOVSXD : X86_LOAD, size_of_type(node->type), result, source);
    give_result(emitter, node, result);
}

/* An unordered comparison sets the flags as "below" does. */
static void emit_three_way(const struct emitter *emitter, const struct node *node)
{
    struct x86_code *code = emitter->code;
    enum value_type type = node->inputs[0]->type;
    bool is_swapped = node->constant > 0, is_floating = type_is_floating(type);
    enum x86_register left = value_in_register(emitter, node->inputs[is_swapped], is_floating ? XMM0 : RAX);
    struct x86_operand right = value_as_operand(emitter, node->inputs[!is_swapped], is_floating ? XMM1 : RCX);
    x86_binary(code,
               !is_floating          ? X86_CMP
               : type == VALUE_FLOAT ? X86_UCOMISS
                                     : X86_UCOMISD,
               is_floating ? BITS_32 : BITS_64, left, right);
    x86_set(code, is_floating ? CC_A : CC_G, is_swapped ? RCX : RAX);
    x86_set(code, is_floating ? CC_B : CC_L, is_swapped ? RAX : RCX);
    x86_binary(code, X86_SUB, BITS_8, RAX, x86_direct(RCX));
    x86_binary(code, X86_MOVSX_BYTE, BITS_32, RAX, x86_direct(RAX));
    give_result(emitter, node, RAX);
}

static void emit_select(const struct emitter *emitter, const struct node *node)
{
    enum x86_condition condition = emit_comparison(emitter, node);
    enum x86_register result = is_in(node->inputs[2], result_register(node)) ? RAX : result_register(node);
    move_value(emitter, result, node->inputs[3]);
    x86_binary(emitter->code, X86_CMOV + (unsigned)condition, size_of_type(node->type), result,
               value_as_operand(emitter, node->inputs[2], RCX));
    give_result(emitter, node, result);
}

static void emit_unary(const struct emitter *emitter, const struct node *node)
{
    static const enum x86_opcode extensions[] = {X86_MOVSX_BYTE, X86_MOVZX_WORD, X86_MOVSX_WORD};
    enum x86_register result = result_register(node);
    if (node->kind == NODE_NARROW)
        x86_binary(emitter->code, extensions[node->width], BITS_32, result,
                   value_as_operand(emitter, node->inputs[0], RAX));
    else
        move_value(emitter, result, node->inputs[0]);
    if (node->kind == NODE_SQUARE_ROOT)
        x86_binary(emitter->code, for_precision(X86_SQRTS, node->type), BITS_32, result, x86_direct(result));
    give_result(emitter, node, result);
}

static void emit_pure_call(const struct emitter *emitter, const struct node *node)
{
    save_registers(emitter, node);
    pass_value(emitter, RDI, node->inputs[0]);
    pass_value(emitter, RSI, node->inputs[1]);
    call_function(emitter->code, C_FUNCTION(node->function));
    restore_registers(emitter, node);
    give_result(emitter, node, RAX);
}

void emit_arithmetic(struct emitter *emitter, const struct node *node)
{
    static const enum x86_opcode opcodes[] = {[NODE_ADD] = X86_ADD, [NODE_SUB] = X86_SUB, [NODE_MUL] = X86_IMUL,
                                              [NODE_AND] = X86_AND, [NODE_OR] = X86_OR,   [NODE_XOR] = X86_XOR};
    if (node->kind <= NODE_DIV && type_is_floating(node->type)) {
        emit_floating(emitter, node);
        return;
    }
    switch (node->kind) {
    case NODE_DIV ... NODE_REM:
        emit_division(emitter, node);
        break;
    case NODE_SHL ... NODE_USHR:
        emit_shift(emitter, node, node->kind == NODE_SHL ? X86_SHL : node->kind == NODE_SHR ? X86_SAR : X86_SHR);
        break;
    case NODE_NARROW:
    case NODE_BITCAST:
    case NODE_SQUARE_ROOT:
        emit_unary(emitter, node);
        break;
    case NODE_CONVERT:
        emit_conversion(emitter, node);
        break;
    case NODE_COMPARE:
        emit_three_way(emitter, node);
        break;
    case NODE_SELECT:
        emit_select(emitter, node);
        break;
    case NODE_PURE_CALL:
        emit_pure_call(emitter, node);
        break;
    default:
        emit_integer(emitter, node, opcodes[node->kind]);
    }
}
