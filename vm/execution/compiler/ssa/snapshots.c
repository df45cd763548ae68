/* Records the builder's state for the exits and safepoints. */
#include "vm/execution/compiler/ssa/builder.h"

static enum saved_role role_of(const struct code *code, const struct insn *pc, unsigned slot)
{
    if (bits_test(code_map_at(code, pc), slot))
        return SAVED_ROOT;
    return slot < 8 && code->stable_parameters >> slot & 1 ? SAVED_DEAD_PARAMETER : SAVED_PRIMITIVE;
}

static void save_frame(struct builder *builder, struct snapshot *snapshot, const struct scope *scope,
                       const struct insn *pc)
{
    const struct code *code = scope->method->code;
    for (unsigned index = 0; index < code->frame_slots; index++) {
        const struct slot *slot = slot_at(builder->state, scope, index);
        if (slot->is_home)
            continue;
        bool is_pair = slot_starts_pair(slot, code->frame_slots - index);
        struct node *value = is_pair || slot->half == WHOLE ? slot->value : slot_read(builder, scope, index, VALUE_INT);
        snapshot->values[snapshot->value_count++] = (struct saved_value){.value = value,
                                                                         .offset = scope_slot_offset(scope, index),
                                                                         .role = role_of(code, pc, index),
                                                                         .size_bytes = is_pair ? 8 : 4};
        index += is_pair;
    }
}

static void save_object(struct snapshot *snapshot, const struct contents *contents)
{
    const struct virtual_object *object = contents->object;
    snapshot->objects[snapshot->object_count++] = (struct saved_object){&object->node, contents->lock_count};
    for (unsigned i = 0; i < object->field_count; i++) {
        const struct virtual_field *field = &object->fields[i];
        if (!node_is_constant(contents->fields[i], 0))
            snapshot->values[snapshot->value_count++] =
                (struct saved_value){.value = contents->fields[i],
                                     .offset = field->offset,
                                     .holder = (uint8_t)snapshot->object_count,
                                     .role = field->type == TYPE_REFERENCE ? SAVED_ROOT : SAVED_PRIMITIVE,
                                     .size_bytes = (uint8_t)type_size_bytes(field->type)};
    }
}

static struct snapshot *take_snapshot(struct builder *builder)
{
    const struct insn *pc = builder->top->pc;
    const struct state *state = builder->state;
    state_prune(builder, builder->top, pc);
    unsigned most_values = 0;
    for (unsigned i = 0; i < state->slot_count; i++)
        most_values += !state->slots[i].is_home;
    for (unsigned i = 0; i < state->object_count; i++)
        most_values += state->objects[i]->object->field_count;

    struct pool *pool = builder->graph->pool;
    struct snapshot *snapshot = POOL_NEW(pool, struct snapshot, 1);
    *snapshot = (struct snapshot){.scope = builder->top->scope,
                                  .pc = pc,
                                  .pending_charge = state->pending_charge,
                                  .owning_depth = state->owning_depth,
                                  .values = POOL_NEW(pool, struct saved_value, most_values),
                                  .objects = POOL_NEW(pool, struct saved_object, state->object_count)};
    for (const struct scope *scope = snapshot->scope; scope != NULL; scope = scope->caller) {
        save_frame(builder, snapshot, scope, pc);
        pc = scope->caller != NULL ? scope->call + 1 : NULL;
    }
    for (unsigned i = 0; i < state->object_count; i++)
        save_object(snapshot, state->objects[i]);
    return snapshot;
}

struct snapshot *checkpoint(struct builder *builder)
{
    if (builder->state->checkpoint == NULL)
        builder->state->checkpoint = take_snapshot(builder);
    return builder->state->checkpoint;
}

/* The snapshot leaves out the references that are at home, so those are loaded again. */
struct node *add_safepoint(struct builder *builder, struct node *model)
{
    model->snapshot = take_snapshot(builder);
    struct node *node = add_node(builder, model);
    const struct insn *pc = builder->top->pc;
    FOR_SCOPES (scope, builder) {
        const struct code *code = scope->method->code;
        for (unsigned index = 0; index < code->frame_slots; index++) {
            struct slot *slot = slot_at(builder->state, scope, index);
            if (slot->is_home && slot->is_available && role_of(code, pc, index) != SAVED_PRIMITIVE)
                slot_unload(slot);
        }
        pc = scope->caller != NULL ? scope->call + 1 : NULL;
    }
    builder->state->load_count = 0;
    return node;
}
