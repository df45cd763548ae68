/* Where paths meet, each of which has been walked. */
#include "vm/execution/compiler/ssa/builder.h"

#define FOR_STATES(name, list) for (struct state *name = (list); name != NULL; name = name->next)

struct meeting {
    struct builder *builder;
    struct state *states, *hottest, *merged;
};

struct node *new_phi(struct builder *builder, struct basic_block *block, enum value_type type)
{
    struct node *phi = node_new(builder->graph, NODE(PHI, type));
    block_append(block, phi);
    return phi;
}

void add_phi_input(struct builder *builder, struct node *phi, struct node *value)
{
    virtual_let_out(builder, value);
    node_add_input(builder->graph, phi, as_type(builder, value, phi->type));
}

void add_jump(struct builder *builder, struct basic_block *target)
{
    add_node(builder, NODE(JUMP, VALUE_NONE));
    block_link(builder->graph, builder->state->block, target);
}

/* The phi gets its inputs' identity if they have one, and otherwise what is known of them all. */
static void describe_phi(const struct meeting *meeting, struct node *phi)
{
    struct builder *builder = meeting->builder;
    struct knowledge common = {0};
    bool is_one_value = phi->inputs[0]->kind != NODE_CONSTANT;
    unsigned index = 0;
    FOR_STATES (state, meeting->states) {
        builder->state = state;
        const struct node *input = phi->inputs[index];
        struct knowledge known = knowledge_of(builder, input);
        common.class = index == 0 || known.class == common.class ? known.class : NULL;
        common.is_exact = common.class != NULL && known.is_exact && (index == 0 || common.is_exact);
        common.is_non_null = known.is_non_null && (index == 0 || common.is_non_null);
        is_one_value &= input->identity == phi->inputs[0]->identity;
        index++;
    }
    builder->state = meeting->merged;
    if (is_one_value)
        phi->identity = phi->inputs[0]->identity;
    if (common.class != NULL || common.is_non_null)
        learn(builder, phi, common);
}

static void merge_by_phi(const struct meeting *meeting, const struct scope *scope, unsigned index, enum value_type type)
{
    struct builder *builder = meeting->builder;
    struct node *phi = new_phi(builder, meeting->merged->block, type);
    FOR_STATES (state, meeting->states) {
        builder->state = state;
        add_phi_input(builder, phi, slot_read(builder, scope, index, type));
    }
    describe_phi(meeting, phi);
    slot_write(builder, scope, index, phi);
}

static void merge_at_home(const struct meeting *meeting, const struct scope *scope, unsigned index)
{
    struct slot *merged = slot_at(meeting->merged, scope, index);
    *merged = *slot_at(meeting->hottest, scope, index);
    struct node *value = merged->half == WHOLE ? merged->value : NULL;
    FOR_STATES (state, meeting->states) {
        meeting->builder->state = state;
        slot_send_home(meeting->builder, scope, index);
        const struct slot *slot = slot_at(state, scope, index);
        if (value != NULL && (slot->value == NULL || slot->half != WHOLE || slot->value->identity != value->identity))
            value = NULL;
    }
    *merged = (struct slot){.value = value != NULL && value->kind != NODE_CONSTANT ? value : NULL, .is_home = true};
}

/* Returns the number of slots that it has dealt with. The colder paths adapt to the hottest. */
static unsigned merge_slot(const struct meeting *meeting, const struct scope *scope, unsigned index)
{
    const struct slot *hottest = slot_at(meeting->hottest, scope, index);
    unsigned slots_left = scope->method->code->frame_slots - index;
    bool is_same = true, is_home = true, is_wide = false, is_floating = false, is_dead = true;
    FOR_STATES (state, meeting->states) {
        const struct slot *slot = slot_at(state, scope, index);
        is_dead &= slot->value == NULL;
        is_same &= slot->is_available && hottest->is_available && slot->half == hottest->half &&
                   (slot->half == WHOLE ? values_are_same(slot->value, hottest->value) : slot->value == hottest->value);
        is_home &= slot->is_home;
        is_wide |= slot_starts_pair(slot, slots_left);
        is_floating |= slot->is_available && type_is_floating(slot->value->type);
    }
    if (is_dead)
        return 1;
    if (is_same) {
        bool may_be_virtual = hottest->value->kind == NODE_VIRTUAL;
        for (struct state *state = meeting->states; hottest->is_home && !may_be_virtual && state; state = state->next) {
            meeting->builder->state = state;
            slot_send_home(meeting->builder, scope, index);
        }
        *slot_at(meeting->merged, scope, index) = *hottest;
        return 1;
    }
    if (is_home || (hottest->is_home && !hottest->is_available)) {
        merge_at_home(meeting, scope, index);
        return 1;
    }
    merge_by_phi(meeting, scope, index, type_with(is_wide, is_floating));
    return 1U + is_wide;
}

static void merge_object(const struct meeting *meeting, struct virtual_object *object)
{
    struct builder *builder = meeting->builder;
    const struct contents *first = virtual_contents(meeting->merged, object);
    builder->state = meeting->merged;
    FOR_STATES (state, meeting->states) {
        const struct contents *contents = virtual_contents(state, object);
        if (contents == NULL || contents->lock_count != first->lock_count)
            virtual_let_out(builder, &object->node);
    }
    for (unsigned field = 0; field < object->field_count && !object->is_out; field++) {
        bool is_same = true;
        FOR_STATES (state, meeting->states)
            is_same &= values_are_same(virtual_contents(state, object)->fields[field], first->fields[field]);
        if (is_same)
            continue;
        struct node *phi = new_phi(builder, meeting->merged->block, type_of_java(object->fields[field].type));
        FOR_STATES (state, meeting->states) {
            builder->state = state;
            add_phi_input(builder, phi, virtual_contents(state, object)->fields[field]);
        }
        describe_phi(meeting, phi);
        virtual_change(builder, object)->fields[field] = phi;
    }
}

static bool has_load(const struct state *state, const struct known_load *wanted)
{
    for (const struct known_load *load = state->loads; load < state->loads + state->load_count; load++)
        if (load->value == wanted->value && load->object == wanted->object && load->index == wanted->index &&
            load->offset == wanted->offset && load->width == wanted->width)
            return true;
    return false;
}

static void keep_common_loads(struct state *merged, const struct state *state)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < merged->load_count; i++)
        if (has_load(state, &merged->loads[i]))
            merged->loads[kept++] = merged->loads[i];
    merged->load_count = (uint16_t)kept;
}

static struct meeting start_meeting(struct builder *builder, struct state *states, const struct insn *pc)
{
    struct meeting meeting = {builder, states, states, NULL};
    struct basic_block *dominator = states->block;
    float frequency = 0;
    FOR_STATES (state, states) {
        builder->state = state;
        state_prune(builder, builder->top, pc);
        meeting.hottest = state->frequency > meeting.hottest->frequency ? state : meeting.hottest;
        dominator = block_common_dominator(dominator, state->block);
        frequency += state->frequency;
    }
    struct state *merged = meeting.merged = state_copy(builder, meeting.hottest, meeting.hottest->slot_count);
    merged->block = block_new(builder->graph, dominator, frequency);
    merged->frequency = frequency;
    merged->checkpoint = NULL;
    FOR_STATES (state, states) {
        merged->owning_depth = state->owning_depth > merged->owning_depth ? state->owning_depth : merged->owning_depth;
        merged->header_depth = state->header_depth < merged->header_depth ? state->header_depth : merged->header_depth;
        if (state->epoch != meeting.hottest->epoch)
            merged->epoch = ++builder->epoch_count;
        keep_common_loads(merged, state);
    }
    return meeting;
}

void merge_states(struct builder *builder, struct state *states, const struct insn *pc)
{
    builder->state = states;
    if (states == NULL || states->next == NULL)
        return;
    builder->is_merging = true;
    struct meeting meeting = start_meeting(builder, states, pc);
    FOR_SCOPES (scope, builder)
        for (unsigned index = 0; index < scope->method->code->frame_slots;)
            index += merge_slot(&meeting, scope, index);
    for (unsigned i = 0; i < meeting.merged->object_count; i++)
        merge_object(&meeting, meeting.merged->objects[i]->object);
    FOR_STATES (state, states) {
        builder->state = state;
        state_allow_owning(builder, builder->top->scope, meeting.merged->owning_depth);
        state_apply_charge(builder, meeting.merged->pending_charge);
        add_jump(builder, meeting.merged->block);
    }
    builder->state = meeting.merged;
    builder->is_merging = false;
}
