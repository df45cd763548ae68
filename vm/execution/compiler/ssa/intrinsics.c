/* An intrinsic is tried in place, with no frame. The simplest are written out as nodes. */
#include "vm/execution/compiler/ssa/builder.h"

enum { LATIN1 = 0 };

#define RARE_SHARE 0.05F

static struct node *load_field(struct builder *builder, struct node *object, uint32_t offset, enum access_width width)
{
    return memory_load(builder, (struct address){object, NULL, offset, width}, VALUE_INT);
}

static struct node *load_coder(struct builder *builder, struct node *string)
{
    return load_field(builder, string, builder->vm->known.string_coder, WIDTH_BYTE);
}

static struct node *load_bytes(struct builder *builder, struct node *string)
{
    struct node *bytes = load_field(builder, string, builder->vm->known.string_value, WIDTH_WORD);
    add_null_check(builder, bytes);
    return bytes;
}

static struct node *string_length(struct builder *builder, struct node *string)
{
    struct node *byte_count = load_length(builder, load_bytes(builder, string));
    return add_binary(builder, NODE_SHR, byte_count, load_coder(builder, string));
}

static void end_with_character(struct builder *builder, struct node *bytes, struct node *index, bool is_latin1)
{
    struct node *length = add_binary(builder, NODE_SHR, load_length(builder, bytes), int_constant(builder, !is_latin1));
    add_guard(builder, (struct test){IF_BELOW, index, length}, true);
    struct node *loaded =
        add_node(builder, NODE(LOAD, VALUE_INT, .width = is_latin1 ? WIDTH_BYTE : WIDTH_CHAR, .shift = !is_latin1,
                               .constant = sizeof(struct array), INPUTS(bytes, index)));
    call_end(builder, is_latin1 ? add_binary(builder, NODE_AND, loaded, int_constant(builder, UINT8_MAX)) : loaded);
}

/* Goes on where the test holds, which it seldom does not. Returns the other state. */
static struct state *expect(struct builder *builder, struct test test)
{
    float frequency = builder->state->frequency;
    return add_branch(builder, test, frequency * (1 - RARE_SHARE), frequency * RARE_SHARE);
}

static void build_char_at(struct builder *builder, struct node *string, struct node *index)
{
    struct node *bytes = load_bytes(builder, string);
    checkpoint(builder);
    struct state *wide =
        expect(builder, (struct test){IF_EQ, load_coder(builder, string), int_constant(builder, LATIN1)});
    end_with_character(builder, bytes, index, true);
    builder->state = wide;
    end_with_character(builder, bytes, index, false);
}

static struct node *square_root(struct builder *builder, struct node *value)
{
    struct node *root = add_pure(builder, NODE(SQUARE_ROOT, VALUE_DOUBLE, INPUTS(value)));
    add_guard(builder, (struct test){IF_EQ, root, root}, true);
    return root;
}

static struct node *class_of(struct builder *builder, struct node *object)
{
    struct node *global = load_metadata(builder, load_class_id(builder, object), offsetof(struct class, mirror));
    struct node *mirror = add_node(builder, NODE(LOAD, VALUE_INT, .width = WIDTH_WORD, INPUTS(NULL, global)));
    learn(builder, mirror, (struct knowledge){.class = builder->vm->known.class, .is_non_null = true});
    return mirror;
}

static void write_out(struct builder *builder, const struct method *method, struct node *const *arguments)
{
    struct node *first = arguments[0];
    switch (method->code->implementation.meaning) {
    case MEANS_NOTHING:
        break;
    case MEANS_SAME_BITS:
        call_end(builder, as_type(builder, first, type_of_java(method->result)));
        break;
    case MEANS_SQUARE_ROOT:
        call_end(builder, square_root(builder, first));
        break;
    case MEANS_STRING_LENGTH:
        call_end(builder, string_length(builder, first));
        break;
    case MEANS_STRING_CODER:
        call_end(builder, load_coder(builder, first));
        break;
    case MEANS_STRING_IS_LATIN1:
        call_end(builder, add_binary(builder, NODE_XOR, load_coder(builder, first), int_constant(builder, 1)));
        break;
    case MEANS_STRING_CHAR_AT:
        build_char_at(builder, first, arguments[1]);
        break;
    case MEANS_STRING_HASH: {
        struct node *hash = load_field(builder, first, builder->vm->known.string_hash, WIDTH_WORD);
        struct state *unhashed = expect(builder, (struct test){IF_NE, hash, int_constant(builder, 0)});
        call_end(builder, hash);
        builder->state = unhashed;
        break;
    }
    case MEANS_OBJECTS_CLASS:
        call_end(builder, class_of(builder, first));
        break;
    }
}

void build_intrinsic(struct builder *builder, const struct method *method, struct node *const *arguments,
                     unsigned count)
{
    const struct code *code = method->code;
    pass_arguments(builder, NULL, 0);
    write_out(builder, method, arguments);
    if (builder->state == NULL)
        return;
    uint32_t slots = pass_arguments(builder, arguments, count) + (uint32_t)sizeof(struct frame);
    state_apply_charge(builder, 0);
    struct snapshot *before = code->has_declined ? NULL : checkpoint(builder);
    struct node *declined =
        add_node(builder, NODE(INTRINSIC, VALUE_INT, .constant = slots, .intrinsic = code->implementation.intrinsic));
    struct test is_done = {IF_EQ, declined, int_constant(builder, 0)};
    builder->state->load_count = 0;
    struct state *other = code->has_declined ? expect(builder, is_done) : NULL;
    if (other == NULL)
        add_node(builder, NODE(GUARD, VALUE_NONE, .snapshot = before, INPUTS(is_done.left, is_done.right)));
    enum value_type type = type_of_java(method->result);
    call_end(builder, type != VALUE_NONE ? add_node(builder, NODE(LOAD_SLOT, type, .constant = slots)) : NULL);
    builder->state = other;
}
