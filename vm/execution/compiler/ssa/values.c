/* Adds nodes, with constants folded and equal values shared. */
#include "vm/execution/compiler/ssa/builder.h"

struct node *add_node(struct builder *builder, const struct node *model)
{
    struct node *node = node_new(builder->graph, model);
    for (unsigned i = 0; i < node->input_count; i++)
        virtual_let_out(builder, node->inputs[i]);
    node->epoch = builder->state->epoch;
    block_append(builder->state->block, node);
    if (node_traits[node->kind] & HAS_EFFECT)
        builder->state->checkpoint = NULL;
    return node;
}

bool values_are_same(const struct node *left, const struct node *right)
{
    return left == right || (left->kind == NODE_CONSTANT && node_is_constant(right, left->constant) &&
                             type_is_wide(left->type) == type_is_wide(right->type));
}

static const struct node *identity_of(const struct node *node)
{
    return node != NULL ? node->identity : NULL;
}

/* Which nodes collide must not depend on addresses, or runs would not repeat. Each node has a number of its own. */
static struct node **numbered_place(struct builder *builder, const struct node *model)
{
    uint64_t hash = (uint64_t)model->constant * 4099 + model->kind * 61U + model->type * 7U + model->condition;
    for (unsigned i = 0; i < model->input_count; i++)
        hash = hash * 8191 + (model->inline_inputs[i] != NULL ? model->inline_inputs[i]->identity->number : 0);
    return &builder->numbered[hash * UINT64_C(0x9e3779b97f4a7c15) >> 32 & (NUMBERED_VALUES - 1)];
}

static bool is_alike(const struct node *node, const struct node *model)
{
    if (node == NULL || node->kind != model->kind || node->type != model->type || node->constant != model->constant ||
        node->condition != model->condition || node->width != model->width || node->shift != model->shift ||
        node->class != model->class)
        return false;
    for (unsigned i = 0; i < model->input_count; i++)
        if (identity_of(node->inputs[i]) != identity_of(model->inline_inputs[i]))
            return false;
    return true;
}

struct node *add_pure(struct builder *builder, const struct node *model)
{
    struct node **place = numbered_place(builder, model), *earlier = *place;
    if (!is_alike(earlier, model) || !block_dominates(earlier->block, builder->state->block))
        return *place = add_node(builder, model);
    if (earlier->type == VALUE_NONE || earlier->epoch == builder->state->epoch)
        return earlier;
    *place = add_node(builder, model);
    (*place)->identity = earlier->identity;
    return *place;
}

struct node *constant_of(struct builder *builder, enum value_type type, int64_t bits)
{
    const struct node *model = NODE(CONSTANT, type, .constant = type_is_wide(type) ? bits : (int32_t)bits);
    struct node **place = numbered_place(builder, model);
    return is_alike(*place, model) ? *place : (*place = node_new(builder->graph, model));
}

struct node *int_constant(struct builder *builder, int32_t value)
{
    return constant_of(builder, VALUE_INT, value);
}

struct node *as_type(struct builder *builder, struct node *value, enum value_type type)
{
    if (value->type == type)
        return value;
    if (value->kind == NODE_CONSTANT)
        return constant_of(builder, type, value->constant);
    return value->kind == NODE_BITCAST ? value->inputs[0] : add_pure(builder, NODE(BITCAST, type, INPUTS(value)));
}

static int64_t fold(enum node_kind kind, bool is_wide, int64_t left, int64_t right)
{
    uint64_t a = (uint64_t)left, b = (uint64_t)right;
    unsigned count = b & (is_wide ? 63 : 31);
    switch (kind) {
    case NODE_ADD:
        return (int64_t)(a + b);
    case NODE_SUB:
        return (int64_t)(a - b);
    case NODE_MUL:
        return (int64_t)(a * b);
    case NODE_DIV:
        return right == -1 ? (int64_t)-a : left / right;
    case NODE_REM:
        return right == -1 ? 0 : left % right;
    case NODE_SHL:
        return (int64_t)(a << count);
    case NODE_SHR:
        return left >> count;
    case NODE_USHR:
        return (int64_t)((is_wide ? a : (uint32_t)a) >> count);
    case NODE_AND:
        return left & right;
    case NODE_OR:
        return left | right;
    default:
        return left ^ right;
    }
}

static struct node *with_constant(struct builder *builder, enum node_kind kind, struct node *left, int64_t right)
{
    bool is_shift = kind >= NODE_SHL && kind <= NODE_USHR;
    return add_binary(builder, kind, left, constant_of(builder, is_shift ? VALUE_INT : left->type, right));
}

/* A negative dividend is first raised by the divisor less one, so that the shift rounds towards zero. */
static struct node *divide_by_power_of_two(struct builder *builder, struct node *value, unsigned exponent)
{
    unsigned bits = type_is_wide(value->type) ? 64 : 32;
    struct node *sign = with_constant(builder, NODE_SHR, value, bits - 1);
    struct node *raised =
        add_binary(builder, NODE_ADD, value, with_constant(builder, NODE_USHR, sign, bits - exponent));
    return with_constant(builder, NODE_SHR, raised, exponent);
}

/* Multiplies by the reciprocal, rounded up, with 31 bits more than the divisor has (Granlund and Montgomery, 1994). */
static struct node *divide_int(struct builder *builder, struct node *value, int64_t divisor)
{
    unsigned shift = 31 + 64 - (unsigned)__builtin_clzll((uint64_t)divisor);
    int64_t reciprocal = (int64_t)((UINT64_C(1) << shift) / (uint64_t)divisor + 1);
    struct node *product = with_constant(builder, NODE_MUL, add_conversion(builder, value, VALUE_LONG), reciprocal);
    struct node *floor = add_conversion(builder, with_constant(builder, NODE_SHR, product, shift), VALUE_INT);
    return add_binary(builder, NODE_ADD, floor, with_constant(builder, NODE_USHR, value, 31));
}

static bool is_power_of_two(int64_t value)
{
    return value > 0 && (value & (value - 1)) == 0;
}

/* NULL if nothing is simpler. */
static struct node *simplify(struct builder *builder, enum node_kind kind, struct node *left, int64_t right)
{
    bool divides_cheaply = is_power_of_two(right) || (right > 0 && left->type == VALUE_INT);
    switch (kind) {
    case NODE_SUB:
        return with_constant(builder, NODE_ADD, left, (int64_t) - (uint64_t)right);
    case NODE_MUL:
        return is_power_of_two(right) ? with_constant(builder, NODE_SHL, left, __builtin_ctzll((uint64_t)right)) : NULL;
    case NODE_DIV:
        if (right == 1 || !divides_cheaply)
            return right == 1 ? left : NULL;
        return is_power_of_two(right)
                   ? divide_by_power_of_two(builder, left, (unsigned)__builtin_ctzll((uint64_t)right))
                   : divide_int(builder, left, right);
    case NODE_REM:
        if (!divides_cheaply)
            return NULL;
        return add_binary(builder, NODE_SUB, left,
                          with_constant(builder, NODE_MUL, with_constant(builder, NODE_DIV, left, right), right));
    case NODE_AND:
        return right == -1 || (right == 1 && left->kind == NODE_INSTANCE_OF) ? left : NULL;
    default:
        return right == 0 ? left : NULL;
    }
}

struct node *add_binary(struct builder *builder, enum node_kind kind, struct node *left, struct node *right)
{
    if (type_is_floating(left->type))
        return add_pure(builder, &(struct node){.kind = kind, .type = left->type, INPUTS(left, right)});
    bool commutes = kind == NODE_ADD || kind == NODE_MUL || kind >= NODE_AND;
    bool divides_by_zero = (kind == NODE_DIV || kind == NODE_REM) && node_is_constant(right, 0);
    if (divides_by_zero) /* after a guard that always fails */
        return left;
    if (left->kind == NODE_CONSTANT && right->kind == NODE_CONSTANT)
        return constant_of(builder, left->type, fold(kind, type_is_wide(left->type), left->constant, right->constant));
    if (left->kind == NODE_CONSTANT && commutes)
        return add_binary(builder, kind, right, left);
    struct node *simpler = right->kind == NODE_CONSTANT ? simplify(builder, kind, left, right->constant) : NULL;
    return simpler != NULL ? simpler
                           : add_pure(builder, &(struct node){.kind = kind, .type = left->type, INPUTS(left, right)});
}

struct node *add_conversion(struct builder *builder, struct node *value, enum value_type type)
{
    if (value->kind == NODE_CONSTANT && !type_is_floating(value->type) && !type_is_floating(type))
        return constant_of(builder, type, value->constant);
    return add_pure(builder, NODE(CONVERT, type, INPUTS(value)));
}

struct node *add_narrowing(struct builder *builder, struct node *value, enum access_width width)
{
    int64_t bits = value->constant;
    if (value->kind == NODE_CONSTANT)
        return int_constant(builder, width == WIDTH_BYTE   ? (int8_t)bits
                                     : width == WIDTH_CHAR ? (uint16_t)bits
                                                           : (int16_t)bits);
    if ((value->kind == NODE_LOAD || value->kind == NODE_NARROW) && value->width == width)
        return value;
    return add_pure(builder, NODE(NARROW, VALUE_INT, .width = width, INPUTS(value)));
}
