/* Objects that are replaced by scalars. Such an object's fields are values in the builder's state, and its lock is a
 * count there. It must be one that a context gives to a frame of the unit, and it must end before that frame does. */
#include "vm/execution/compiler/ssa/builder.h"

enum { MOST_INDEXED_ELEMENTS = 4 }; /* of an array that is read at an index which is not constant */

static bool is_among(const uint64_t *places, unsigned count, uint64_t place)
{
    for (unsigned i = 0; i < count; i++)
        if (places[i] == place)
            return true;
    return false;
}

static void add_verdict(struct builder *builder, uint64_t *places, unsigned *count, uint64_t place)
{
    builder->must_retry = true;
    if (*count == MOST_VERDICTS)
        builder->verdicts->forbids_scalars = true;
    else if (!is_among(places, *count, place))
        places[(*count)++] = place;
}

static bool add_field(struct virtual_object *object, struct virtual_field field)
{
    if (object->field_count == MOST_FIELDS)
        return false;
    object->fields[object->field_count++] = field;
    return true;
}

static bool lay_out(struct virtual_object *object, const struct class *class, int32_t length)
{
    for (int32_t i = 0; i < length; i++) {
        uint32_t offset = sizeof(struct array) + ((uint32_t)i << class->element_shift);
        if (!add_field(object, (struct virtual_field){offset, class->element_type, false}))
            return false;
    }
    for (; class != NULL; class = class->super) {
        for (uint32_t i = 0; i < class->field_count; i++) {
            const struct field *field = &class->fields[i];
            if (!(field->access & ACC_STATIC) &&
                !add_field(object, (struct virtual_field){field->offset, field->type, field->access & ACC_FINAL}))
                return false;
        }
    }
    return true;
}

static struct contents *new_contents(const struct builder *builder, const struct virtual_object *object)
{
    return pool_zeroed(builder->graph->pool, 1, sizeof(struct contents) + object->field_count * sizeof(struct node *));
}

struct virtual_object *virtual_new(struct builder *builder, const struct allocation *allocation,
                                   const struct scope *owner)
{
    const struct verdicts *verdicts = builder->verdicts;
    struct state *state = builder->state;
    if (verdicts->forbids_scalars || is_among(verdicts->real, verdicts->real_count, builder_place(builder)))
        return NULL;
    state_prune(builder, builder->top, builder->top->pc);
    struct virtual_object *object = POOL_NEW(builder->graph->pool, struct virtual_object, 1);
    if (state->object_count == MOST_LIVE_OBJECTS ||
        !lay_out(object, allocation->object.site->class, allocation->object.length))
        return NULL;
    object->node = *node_new(builder->graph, NODE(VIRTUAL, VALUE_INT, .allocation = allocation));
    object->node.identity = &object->node;
    object->place = builder_place(builder);
    object->frequency = state->frequency;
    object->owner = owner;
    struct contents *contents = new_contents(builder, object);
    contents->object = object;
    for (unsigned i = 0; i < object->field_count; i++)
        contents->fields[i] = constant_of(builder, type_of_java(object->fields[i].type), 0);
    state->objects[state->object_count++] = contents;
    return object;
}

const struct contents *virtual_contents(const struct state *state, const struct virtual_object *object)
{
    for (unsigned i = 0; i < state->object_count; i++)
        if (state->objects[i]->object == object)
            return state->objects[i];
    return NULL;
}

struct contents *virtual_change(struct builder *builder, const struct virtual_object *object)
{
    const struct contents **place = builder->state->objects;
    while ((*place)->object != object)
        place++;
    struct contents *copy = new_contents(builder, object);
    *place = memcpy(copy, *place, sizeof *copy + object->field_count * sizeof(struct node *));
    return copy;
}

static void make_real(struct builder *builder, struct virtual_object *object)
{
    if (object == NULL)
        return;
    object->is_out = true;
    add_verdict(builder, builder->verdicts->real, &builder->verdicts->real_count, object->place);
    const struct contents *contents = virtual_contents(builder->state, object);
    for (unsigned i = 0; contents != NULL && i < object->field_count; i++)
        make_real(builder, as_virtual(contents->fields[i]));
}

void virtual_let_out(struct builder *builder, struct node *value)
{
    struct virtual_object *object = as_virtual(value);
    if (object == NULL || builder->state->is_abandoned)
        return;
    bool may_exit =
        !builder->is_merging && builder->trusts_profile && !builder->unit->method->code->record->avoids_rare_exits;
    if (!may_exit || builder->state->frequency * OBJECTS_OF_A_RARE_EXIT > object->frequency) {
        make_real(builder, object);
        return;
    }
    add_verdict(builder, builder->verdicts->exits, &builder->verdicts->exit_count, builder_place(builder));
    builder->state->is_abandoned = true;
}

bool virtual_exits_here(const struct builder *builder)
{
    return builder->state->object_count > 0 &&
           is_among(builder->verdicts->exits, builder->verdicts->exit_count, builder_place(builder));
}

/* MOST_FIELDS if the address is of no one field. */
static unsigned field_at(const struct virtual_object *object, struct address address)
{
    if (address.index != NULL) {
        bool is_element =
            address.index->kind == NODE_CONSTANT && (uint64_t)address.index->constant < object->field_count;
        return is_element ? (unsigned)address.index->constant : MOST_FIELDS;
    }
    for (unsigned i = 0; i < object->field_count; i++)
        if (object->fields[i].offset == address.offset)
            return i;
    return MOST_FIELDS;
}

struct node *virtual_load(struct builder *builder, struct address address)
{
    struct virtual_object *object = as_virtual(address.object);
    const struct contents *contents = virtual_contents(builder->state, object);
    unsigned field = field_at(object, address), count = object->field_count;
    if (field < MOST_FIELDS)
        return contents->fields[field];
    if (address.index == NULL || count == 0 || count > MOST_INDEXED_ELEMENTS ||
        object->fields[0].type == TYPE_REFERENCE) {
        virtual_let_out(builder, address.object);
        return NULL;
    }
    enum value_type type = type_of_slots(type_slots(object->fields[0].type));
    struct node *value = as_type(builder, contents->fields[0], type);
    for (unsigned i = 1; i < count; i++) {
        struct node *element = as_type(builder, contents->fields[i], type);
        value = add_pure(builder, NODE(SELECT, type, .condition = IF_EQ,
                                       INPUTS(address.index, int_constant(builder, (int32_t)i), element, value)));
    }
    return value;
}

bool virtual_store(struct builder *builder, struct address address, struct node *value)
{
    struct virtual_object *object = as_virtual(address.object);
    const struct virtual_object *held = as_virtual(value);
    unsigned field = field_at(object, address);
    /* In a region, the second would be an eviction. */
    if (field == MOST_FIELDS || (held != NULL && held->owner->depth > object->owner->depth)) {
        virtual_let_out(builder, address.object);
        return false;
    }
    if (address.width < WIDTH_WORD)
        value = add_narrowing(builder, value, address.width);
    value = as_type(builder, value, type_of_java(object->fields[field].type));
    virtual_change(builder, object)->fields[field] = value;
    return true;
}

static void mark(const struct state *state, const struct node *value, bool *is_reached)
{
    const struct virtual_object *object = as_virtual(value);
    for (unsigned i = 0; object != NULL && i < state->object_count; i++) {
        if (state->objects[i]->object != object || is_reached[i])
            continue;
        is_reached[i] = true;
        for (unsigned field = 0; field < object->field_count; field++)
            mark(state, state->objects[i]->fields[field], is_reached);
    }
}

void virtual_prune(struct state *state)
{
    if (state->object_count == 0)
        return;
    bool is_reached[MOST_LIVE_OBJECTS] = {false};
    for (unsigned i = 0; i < state->slot_count; i++)
        mark(state, state->slots[i].value, is_reached);
    unsigned kept = 0;
    for (unsigned i = 0; i < state->object_count; i++)
        if (is_reached[i])
            state->objects[kept++] = state->objects[i];
    state->object_count = (uint16_t)kept;
}

int32_t virtual_longest_array(const struct state *state)
{
    int32_t longest = -1;
    for (unsigned i = 0; i < state->object_count; i++) {
        const struct scalar_object *object = &state->objects[i]->object->node.allocation->object;
        if (object->site->class->kind == CLASS_ARRAY && object->length > longest)
            longest = object->length;
    }
    return longest;
}
