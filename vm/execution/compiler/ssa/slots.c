/* A slot is loaded at its first use, and stored only when other code may read it. */
#include "vm/execution/compiler/ssa/builder.h"

static void fill(struct slot *slot, struct node *value, bool is_home)
{
    bool is_wide = type_is_wide(value->type);
    slot[0] = (struct slot){value, is_wide ? LOW_HALF : WHOLE, is_home, true};
    if (is_wide)
        slot[1] = (struct slot){value, HIGH_HALF, is_home, true};
}

static struct node *load(struct builder *builder, const struct scope *scope, unsigned index, enum value_type type)
{
    struct slot *slot = slot_at(builder->state, scope, index);
    struct node *value = add_node(builder, NODE(LOAD_SLOT, type, .constant = scope_slot_offset(scope, index)));
    if (type == VALUE_INT && slot->value != NULL && slot->value->type == VALUE_INT)
        value->identity = slot->value->identity;
    fill(slot, value, true);
    return value;
}

static struct node *half_of(struct builder *builder, struct node *wide, enum half half)
{
    wide = as_type(builder, wide, VALUE_LONG);
    return add_conversion(
        builder, half == LOW_HALF ? wide : add_binary(builder, NODE_USHR, wide, int_constant(builder, 32)), VALUE_INT);
}

static struct node *join_halves(struct builder *builder, const struct scope *scope, unsigned low, unsigned high)
{
    struct node *low_bits = add_conversion(builder, slot_read(builder, scope, low, VALUE_INT), VALUE_LONG);
    struct node *high_bits = add_conversion(builder, slot_read(builder, scope, high, VALUE_INT), VALUE_LONG);
    low_bits = add_binary(builder, NODE_AND, low_bits, constant_of(builder, VALUE_LONG, UINT32_MAX));
    return add_binary(builder, NODE_OR, low_bits, add_binary(builder, NODE_SHL, high_bits, int_constant(builder, 32)));
}

struct node *slot_read(struct builder *builder, const struct scope *scope, unsigned index, enum value_type type)
{
    const struct slot *slot = slot_at(builder->state, scope, index);
    if (!type_is_wide(type) && !slot->is_available)
        return load(builder, scope, index, type);
    if (!type_is_wide(type))
        return as_type(builder, slot->half == WHOLE ? slot->value : half_of(builder, slot->value, slot->half), type);
    if (slot_starts_pair(slot, 2))
        return as_type(builder, slot->value, type);
    if (slot[0].is_home && slot[1].is_home)
        return load(builder, scope, index, type);
    return as_type(builder, join_halves(builder, scope, index, index + 1), type);
}

void slot_write(struct builder *builder, const struct scope *scope, unsigned index, struct node *value)
{
    struct slot *slot = slot_at(builder->state, scope, index);
    if (slot->value != value || slot->half != WHOLE || !slot->is_available)
        fill(slot, value, false);
}

void add_frame_store(struct builder *builder, uint32_t offset, struct node *value)
{
    add_node(builder, NODE(STORE_SLOT, VALUE_NONE, .constant = offset, INPUTS(value)));
}

void slot_send_home(struct builder *builder, const struct scope *scope, unsigned index)
{
    struct slot *slot = slot_at(builder->state, scope, index);
    if (slot->is_home)
        return;
    bool is_pair = slot_starts_pair(slot, scope->method->code->frame_slots - index);
    struct node *value = is_pair || slot->half == WHOLE ? slot->value : half_of(builder, slot->value, slot->half);
    add_frame_store(builder, scope_slot_offset(scope, index), value);
    slot[0].is_home = slot[is_pair].is_home = true;
}

void slot_unload(struct slot *slot)
{
    if (slot->is_available && slot->value->kind != NODE_CONSTANT)
        *slot = (struct slot){.value = slot->half == WHOLE ? slot->value : NULL, .is_home = true};
}

struct node *read_slot(struct builder *builder, unsigned slot, enum value_type type)
{
    return slot_read(builder, builder->top->scope, slot, type);
}

void write_result(struct builder *builder, struct node *value)
{
    slot_write(builder, builder->top->scope, builder->top->pc->a, value);
}

struct node *read_argument(struct builder *builder, unsigned index, enum value_type type)
{
    const struct insn *call = builder->top->pc;
    unsigned count = code_origin_at(builder->top->code, call)->pops, slot = call_argument(call, count, index);
    if (!type_is_wide(type) || call_argument(call, count, index + 1) == slot + 1)
        return read_slot(builder, slot, type);
    return as_type(builder, join_halves(builder, builder->top->scope, slot, call_argument(call, count, index + 1)),
                   type);
}
