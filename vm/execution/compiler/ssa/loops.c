/* A loop's header gets a phi for all that may differ, and a later pass drops those that do not. */
#include "vm/execution/compiler/ssa/builder.h"

struct opening {
    struct builder *builder;
    const struct outline_block *header;
    const struct loop_effects *effects;
    struct state *before, *inside;
};

static void carry_in_phi(const struct opening *opening, const struct scope *scope, unsigned index, enum value_type type,
                         bool is_assigned)
{
    struct builder *builder = opening->builder;
    struct node *phi = new_phi(builder, opening->inside->block, type);
    add_phi_input(builder, phi, slot_read(builder, scope, index, type));
    if (!is_assigned && phi->inputs[0]->kind != NODE_CONSTANT)
        phi->identity = phi->inputs[0]->identity;
    builder->state = opening->inside;
    slot_write(builder, scope, index, phi);
    builder->state = opening->before;
}

/* Returns the number of slots that it has dealt with. What the loop does not assign is loaded anew in each round if it
 * is at home, and it is sent there if the loop calls out. */
static unsigned carry_slot(const struct opening *opening, const struct scope *scope, unsigned index)
{
    struct builder *builder = opening->builder;
    const struct slot *slot = slot_at(opening->before, scope, index);
    const uint64_t *live = outline_live_at(builder->top->outline, opening->header->first);
    bool is_top = scope == builder->top->scope;
    if (is_top ? !bits_test(live, index) : slot->value == NULL)
        return 1;
    bool is_wide = slot_starts_pair(slot, scope->method->code->frame_slots - index) ||
                   (is_top && bits_test(opening->header->wide, index));
    bool is_floating = (slot->is_available && type_is_floating(slot->value->type)) ||
                       (is_top && bits_test(opening->header->floating, index));
    bool is_assigned = is_top && (bits_test(opening->effects->assigned, index) ||
                                  bits_test(opening->effects->assigned, index + is_wide));
    bool is_virtual = as_virtual(slot->value) != NULL;
    if (!is_assigned && !is_virtual && opening->effects->calls_out)
        slot_send_home(builder, scope, index);
    if (is_assigned || (!slot->is_home && !is_virtual && slot->value->kind != NODE_CONSTANT)) {
        carry_in_phi(opening, scope, index, type_with(is_wide, is_floating), is_assigned);
        return 1U + is_wide;
    }
    struct slot *inside = slot_at(opening->inside, scope, index);
    *inside = *slot;
    if (inside->is_home)
        slot_unload(inside);
    return 1;
}

static void carry_object(const struct opening *opening, const struct contents *contents)
{
    struct builder *builder = opening->builder;
    const struct virtual_object *object = contents->object;
    builder->state = opening->inside;
    struct contents *inside = virtual_change(builder, object);
    builder->state = opening->before;
    for (unsigned i = 0; i < object->field_count; i++) {
        struct node *value = contents->fields[i];
        if (as_virtual(value) != NULL || (object->fields[i].is_final && value->kind == NODE_CONSTANT))
            continue;
        inside->fields[i] = new_phi(builder, opening->inside->block, type_of_java(object->fields[i].type));
        add_phi_input(builder, inside->fields[i], value);
        if (object->fields[i].is_final)
            inside->fields[i]->identity = inside->fields[i]->inputs[0]->identity;
    }
}

struct loop loop_open(struct builder *builder, const struct outline_block *header, const struct loop_effects *effects)
{
    const struct scope *top = builder->top->scope;
    builder->is_merging = true;
    state_prune(builder, builder->top, header->first);
    state_apply_charge(builder, 0);
    if (effects->may_allocate && !builder->is_first_attempt)
        state_allow_owning(builder, top, top->depth + 1U);
    if (effects->calls_out)
        state_write_headers(builder);

    struct state *before = builder->state, *inside = state_copy(builder, before, before->slot_count);
    inside->frequency = walk_frequency_at(builder, header->first);
    inside->block = block_new(builder->graph, before->block, inside->frequency);
    inside->checkpoint = NULL;
    inside->epoch = ++builder->epoch_count;
    inside->load_count = 0;
    struct opening opening = {builder, header, effects, before, inside};
    FOR_SCOPES (scope, builder)
        for (unsigned index = 0; index < scope->method->code->frame_slots;)
            index += carry_slot(&opening, scope, index);
    for (unsigned i = 0; i < before->object_count; i++)
        carry_object(&opening, before->objects[i]);
    add_jump(builder, inside->block);
    builder->state = inside;
    builder->is_merging = false;
    return (struct loop){inside->block, state_copy(builder, inside, inside->slot_count)};
}

static bool is_phi_of(const struct node *value, const struct loop *loop)
{
    return value->kind == NODE_PHI && value->block == loop->header;
}

static void close_object(struct builder *builder, const struct loop *loop, const struct contents *expected)
{
    struct virtual_object *object = expected->object;
    const struct contents *contents = virtual_contents(builder->state, object);
    if (contents == NULL || contents->lock_count != expected->lock_count)
        virtual_let_out(builder, &object->node);
    for (unsigned i = 0; contents != NULL && i < object->field_count && !object->is_out; i++) {
        struct node *carried = expected->fields[i], *value = contents->fields[i];
        bool is_phi = is_phi_of(carried, loop);
        if (is_phi)
            add_phi_input(builder, carried, value);
        if (is_phi ? !object->fields[i].is_final || value->identity == carried->identity
                   : values_are_same(value, carried))
            continue;
        virtual_let_out(builder, as_virtual(carried) != NULL ? carried : &object->node);
    }
}

void loop_close(struct builder *builder, const struct loop *loop)
{
    builder->is_merging = true;
    builder->must_retry |= builder->is_first_attempt && builder->state->owning_depth > loop->state->owning_depth;
    FOR_SCOPES (scope, builder) {
        for (unsigned index = 0; index < scope->method->code->frame_slots; index++) {
            const struct slot *carried = slot_at(loop->state, scope, index);
            if (!carried->is_home && carried->half != HIGH_HALF && is_phi_of(carried->value, loop))
                add_phi_input(builder, carried->value, slot_read(builder, scope, index, carried->value->type));
        }
    }
    for (unsigned i = 0; i < loop->state->object_count; i++)
        close_object(builder, loop, loop->state->objects[i]);
    state_apply_charge(builder, 0);
    add_jump(builder, loop->header);
    builder->state = NULL;
    builder->is_merging = false;
}
