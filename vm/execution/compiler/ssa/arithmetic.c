/* Moves, constants, arithmetic and conversions. */
#include <math.h>

#include "vm/execution/compiler/ssa/builder.h"

static int64_t float_remainder(int64_t left, int64_t right)
{
    return value_float(fmodf(value_long(left).f, value_long(right).f)).i;
}

static int64_t double_remainder(int64_t left, int64_t right)
{
    return value_double(fmod(value_long(left).d, value_long(right).d)).j;
}

static struct node *floating_remainder(struct builder *builder, struct node *left, struct node *right)
{
    bool is_wide = type_is_wide(left->type);
    enum value_type bits = is_wide ? VALUE_LONG : VALUE_INT;
    struct node *dividend = as_type(builder, left, bits), *divisor = as_type(builder, right, bits);
    return add_node(builder, NODE(PURE_CALL, bits, .function = is_wide ? double_remainder : float_remainder,
                                  INPUTS(dividend, divisor)));
}

/* `index` counts from the type's ADD. */
static struct node *integer_operation(struct builder *builder, unsigned index, struct node *left, struct node *right)
{
    enum node_kind kind = NODE_ADD + index / 2;
    bool is_shift = kind >= NODE_SHL && kind <= NODE_USHR;
    if (right == NULL)
        right = constant_of(builder, is_shift ? VALUE_INT : left->type, builder->top->pc->value);
    if (kind == NODE_DIV || kind == NODE_REM)
        add_guard(builder, (struct test){IF_NE, right, constant_of(builder, right->type, 0)}, true);
    return add_binary(builder, kind, left, right);
}

static struct node *negation(struct builder *builder, struct node *value)
{
    if (!type_is_floating(value->type))
        return add_binary(builder, NODE_SUB, constant_of(builder, value->type, 0), value);
    bool is_wide = type_is_wide(value->type);
    struct node *bits = as_type(builder, value, is_wide ? VALUE_LONG : VALUE_INT);
    bits = add_binary(builder, NODE_XOR, bits, constant_of(builder, bits->type, is_wide ? INT64_MIN : INT32_MIN));
    return as_type(builder, bits, value->type);
}

/* A long may be moved in halves, and l2i moves the low one. */
static void build_move(struct builder *builder, const struct insn *insn, enum value_type type)
{
    const struct scope *scope = builder->top->scope;
    struct slot source = *slot_at(builder->state, scope, insn->b);
    bool is_pair = type == VALUE_LONG && slot_starts_pair(slot_at(builder->state, scope, insn->b), 2);
    if (type == VALUE_INT && source.is_available && source.half != WHOLE) {
        source.is_home = false;
        *slot_at(builder->state, scope, insn->a) = source;
    } else {
        write_result(builder, is_pair || (type == VALUE_INT && source.is_available)
                                  ? source.value
                                  : read_slot(builder, insn->b, type));
    }
}

static struct node *compute(struct builder *builder, enum operation operation, struct operands operands)
{
    const struct insn *insn = builder->top->pc;
    struct node *left = operands.b != VALUE_NONE ? read_slot(builder, insn->b, operands.b) : NULL;
    struct node *right = operands.c != VALUE_NONE ? read_slot(builder, insn->c, operands.c) : NULL;
    if (left == NULL)
        return constant_of(builder, operands.result, operation == DO_CONST_WIDE ? insn[1].wide : insn->value);
    switch (operation) {
    case DO_INT_ADD ... DO_INT_XOR_CONST:
        return integer_operation(builder, operation - DO_INT_ADD, left, right);
    case DO_LONG_ADD ... DO_LONG_XOR_CONST:
        return integer_operation(builder, operation - DO_LONG_ADD, left, right);
    case DO_FLOAT_ADD ... DO_FLOAT_DIV:
        return add_binary(builder, NODE_ADD + (operation - DO_FLOAT_ADD), left, right);
    case DO_DOUBLE_ADD ... DO_DOUBLE_DIV:
        return add_binary(builder, NODE_ADD + (operation - DO_DOUBLE_ADD), left, right);
    case DO_FLOAT_REM:
    case DO_DOUBLE_REM:
        return floating_remainder(builder, left, right);
    case DO_INT_NEG ... DO_DOUBLE_NEG:
        return negation(builder, left);
    case DO_I2L ... DO_D2F:
        return add_conversion(builder, left, operands.result);
    case DO_I2B ... DO_I2S:
        return add_narrowing(builder, left, (enum access_width)(operation - DO_I2B));
    default:
        return add_pure(builder, NODE(COMPARE, VALUE_INT, INPUTS(left, right),
                                      .constant = operation == DO_FCMPG || operation == DO_DCMPG ? 1 : -1));
    }
}

void build_arithmetic(struct builder *builder, const struct insn_origin *origin)
{
    struct operands operands = operands_of(origin);
    if (origin->operation == DO_MOVE || origin->operation == DO_MOVE_WIDE)
        build_move(builder, builder->top->pc, operands.result);
    else
        write_result(builder, compute(builder, origin->operation, operands));
}
