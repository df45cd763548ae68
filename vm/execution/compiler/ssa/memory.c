/* Loads and stores. A load is not repeated until a store that may alias it, a call or a safepoint. Threads change only
 * at the last two, so a volatile field is like any other. */
#include "vm/execution/compiler/ssa/builder.h"

static enum access_width plain_width(enum access_width width)
{
    return width == WIDTH_REF ? WIDTH_WORD : width == WIDTH_BOOLEAN ? WIDTH_BYTE : width;
}

static uint8_t shift_of(struct address address)
{
    static const uint8_t shifts[] = {[WIDTH_CHAR] = 1, [WIDTH_SHORT] = 1, [WIDTH_WORD] = 2, [WIDTH_WIDE] = 3};
    return address.index != NULL ? shifts[plain_width(address.width)] : 0;
}

static struct known_load key_of(struct address address, struct node *value)
{
    return (struct known_load){address.object != NULL ? address.object->identity : NULL,
                               address.index != NULL ? address.index->identity : NULL, value, address.offset,
                               plain_width(address.width)};
}

static void remember(struct state *state, struct known_load load)
{
    if (state->load_count == MOST_KNOWN_LOADS)
        memmove(state->loads, state->loads + 1, --state->load_count * sizeof load);
    state->loads[state->load_count++] = load;
}

struct node *memory_load(struct builder *builder, struct address address, enum value_type type)
{
    struct node *value = as_virtual(address.object) != NULL ? virtual_load(builder, address) : NULL;
    if (value != NULL)
        return value;
    struct state *state = builder->state;
    struct known_load key = key_of(address, NULL);
    for (const struct known_load *load = state->loads; load < state->loads + state->load_count; load++)
        if (load->object == key.object && load->index == key.index && load->offset == key.offset &&
            load->width == key.width)
            return load->value;
    key.value = add_node(builder, NODE(LOAD, type, .width = key.width, .shift = shift_of(address),
                                       .constant = address.offset, INPUTS(address.object, address.index)));
    remember(state, key);
    return key.value;
}

static bool may_alias(const struct known_load *load, const struct known_load *store)
{
    return store->index != NULL ? load->index != NULL && load->width == store->width
                                : load->index == NULL && load->offset == store->offset;
}

void memory_store(struct builder *builder, struct address address, struct node *value)
{
    if (as_virtual(address.object) != NULL && virtual_store(builder, address, value))
        return;
    struct known_load key = key_of(address, value);
    struct node *store =
        NODE(STORE, VALUE_NONE, .width = key.width, .shift = shift_of(address), .constant = address.offset,
             .is_planned = true, INPUTS(address.object, address.index, value));
    if (address.width == WIDTH_REF &&
        (node_may_be_in_region(builder->graph, address.object) || !node_is_constant(value, 0))) {
        store->kind = NODE_STORE_REFERENCE;
        store->snapshot = node_may_be_in_region(builder->graph, value) ? checkpoint(builder) : NULL;
    }
    add_node(builder, store);

    struct state *state = builder->state;
    unsigned kept = 0;
    for (unsigned i = 0; i < state->load_count; i++)
        if (!may_alias(&state->loads[i], &key))
            state->loads[kept++] = state->loads[i];
    state->load_count = (uint16_t)kept;
    if (key.width >= WIDTH_WORD && value->kind != NODE_VIRTUAL)
        remember(state, key);
}

static struct node *load_fixed(struct builder *builder, struct node *object, struct node *id, size_t offset)
{
    return add_pure(builder,
                    NODE(LOAD, VALUE_INT, .width = WIDTH_WORD, .constant = (int64_t)offset, INPUTS(object, id)));
}

struct node *load_class_id(struct builder *builder, struct node *object)
{
    struct knowledge known = knowledge_of(builder, object);
    return known.is_exact ? int_constant(builder, (int32_t)class_id(known.class))
                          : load_fixed(builder, object, NULL, offsetof(struct object, class_id));
}

struct node *load_length(struct builder *builder, struct node *array)
{
    struct knowledge known = knowledge_of(builder, array);
    return known.has_length ? int_constant(builder, known.length)
                            : load_fixed(builder, array, NULL, offsetof(struct array, length));
}

struct node *load_metadata(struct builder *builder, struct node *id, size_t offset)
{
    return load_fixed(builder, NULL, id, offset);
}
