/* Brings memory up to date with the builder's state: slots, the headers of inlined frames, and the budget. */
#include "vm/execution/compiler/ssa/builder.h"

#define DEAD_SLOT ((struct slot){.is_home = true})

struct state *state_copy(const struct builder *builder, const struct state *state, unsigned slot_count)
{
    struct state *copy = pool_zeroed(builder->graph->pool, 1, sizeof *copy + slot_count * sizeof(struct slot));
    *copy = *state;
    copy->slots = (struct slot *)(copy + 1);
    copy->slot_count = (uint16_t)slot_count;
    copy->next = NULL;
    for (unsigned i = 0; i < slot_count; i++)
        copy->slots[i] = i < state->slot_count ? state->slots[i] : DEAD_SLOT;
    return copy;
}

void state_prune(struct builder *builder, const struct activation *activation, const struct insn *pc)
{
    const uint64_t *live = outline_live_at(activation->outline, pc);
    struct slot *slots = slot_at(builder->state, activation->scope, 0);
    for (unsigned slot = 0; slot < activation->code->frame_slots; slot++)
        if (!bits_test(live, slot))
            slots[slot] = DEAD_SLOT;
    virtual_prune(builder->state);
}

void state_apply_charge(struct builder *builder, int32_t left_pending)
{
    int32_t charge = builder->state->pending_charge - left_pending;
    if (charge != 0)
        add_node(builder, NODE(CHARGE, VALUE_NONE, .constant = charge));
    builder->state->pending_charge = left_pending;
}

void state_send_all_home(struct builder *builder)
{
    FOR_SCOPES (scope, builder)
        for (unsigned slot = 0; slot < scope->method->code->frame_slots; slot++)
            if (!slot_at(builder->state, scope, slot)->is_home)
                slot_send_home(builder, scope, slot);
}

static void write_method_and_state(struct builder *builder, const struct scope *scope)
{
    add_frame_store(builder, scope->offset + offsetof(struct frame, method_id_and_state),
                    constant_of(builder, VALUE_LONG, space_offset_of(scope->method)));
}

void state_allow_owning(struct builder *builder, const struct scope *scope, unsigned depth)
{
    struct state *state = builder->state;
    if (!builder->has_regions || depth <= state->owning_depth)
        return;
    for (; scope->caller != NULL && scope->depth >= state->owning_depth; scope = scope->caller)
        if (scope->depth < depth)
            write_method_and_state(builder, scope);
    state->owning_depth = (uint16_t)depth;
}

void state_link_frame(struct builder *builder, const struct scope *caller, const struct insn *call, uint32_t offset)
{
    add_frame_store(builder, offset + offsetof(struct frame, return_pc),
                    constant_of(builder, VALUE_LONG, (intptr_t)call));
    add_frame_store(builder, offset + offsetof(struct frame, caller),
                    node_new(builder->graph, NODE(FRAME, VALUE_LONG, .constant = caller->offset)));
}

void state_write_headers(struct builder *builder)
{
    const struct scope *top = builder->top->scope;
    state_allow_owning(builder, top, top->depth + 1U);
    for (const struct scope *scope = top; scope->depth >= builder->state->header_depth; scope = scope->caller) {
        state_link_frame(builder, scope->caller, scope->call, scope->offset);
        if (!builder->has_regions)
            write_method_and_state(builder, scope);
    }
    builder->state->header_depth = top->depth + 1;
}

void state_after_call(struct builder *builder)
{
    struct state *state = builder->state;
    for (unsigned i = 0; i < state->slot_count; i++)
        slot_unload(&state->slots[i]);
    state->epoch = ++builder->epoch_count;
    state->load_count = 0;
}
