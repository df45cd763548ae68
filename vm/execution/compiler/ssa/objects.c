/* Fields, elements, type tests and monitors. */
#include "vm/execution/compiler/ssa/builder.h"
#include "vm/execution/link/link.h"

static struct node *read_object(struct builder *builder, unsigned slot)
{
    struct node *object = read_slot(builder, slot, VALUE_INT);
    add_null_check(builder, object);
    return object;
}

/* As it lies in its slot, so that a floating value is not moved between registers. */
static struct node *read_stored(struct builder *builder, enum access_width width)
{
    unsigned index = builder->top->pc->a;
    const struct slot *slot = slot_at(builder->state, builder->top->scope, index);
    bool is_whole = width == WIDTH_WIDE ? slot_starts_pair(slot, 2) : slot->is_available && slot->half == WHOLE;
    return is_whole ? slot->value : read_slot(builder, index, width == WIDTH_WIDE ? VALUE_LONG : VALUE_INT);
}

static void store_to_field(struct builder *builder, struct address address)
{
    struct node *value = read_stored(builder, address.width);
    if (address.width == WIDTH_BOOLEAN)
        value = add_binary(builder, NODE_AND, value, int_constant(builder, 1));
    memory_store(builder, address, value);
}

static enum java_type field_type(const struct builder *builder, const struct insn_origin *origin)
{
    return descriptor_type(classfile_member_ref(builder->top->scope->method->class->file, origin->operand).descriptor);
}

void build_field_access(struct builder *builder, const struct insn_origin *origin)
{
    const struct insn *insn = builder->top->pc;
    bool is_store = origin->operation >= DO_PUT_FIELD_BYTE;
    struct address address = {read_object(builder, insn->b), NULL, insn->id,
                              origin->operation - (is_store ? DO_PUT_FIELD_BYTE : DO_GET_FIELD_BYTE)};
    if (is_store)
        store_to_field(builder, address);
    else
        write_result(builder, memory_load(builder, address, type_of_java(field_type(builder, origin))));
}

/* A program can change its own final statics through Unsafe, and System's through natives. */
static bool is_fixed(const struct builder *builder, const struct field *field)
{
    const struct class *class = field->class;
    return field->access & ACC_FINAL && class->state == CLASS_INITIALIZED && class_in_library(class) &&
           class->loader == builder->vm->known.object->loader && strcmp(class->name, "java/lang/System") != 0;
}

static struct node *load_fixed_static(struct builder *builder, struct address address, enum java_type type)
{
    union value value = value_load(builder->vm->statics, address.offset - SPACE_GLOBAL_REFS, type);
    if (type != TYPE_REFERENCE || value.object == NULL)
        return constant_of(builder, type_of_java(type), type_slots(type) == 2 ? value.j : value.i);
    struct node *reference = memory_load(builder, address, VALUE_INT);
    const struct class *class = object_class(value.object);
    bool is_array = class->kind == CLASS_ARRAY;
    if (!knowledge_of(builder, reference).is_exact)
        learn(builder, reference,
              (struct knowledge){class, true, true, is_array, is_array ? array_length(value.object) : 0});
    return reference;
}

void build_static_access(struct builder *builder, const struct insn_origin *origin)
{
    const struct insn *insn = builder->top->pc;
    struct class *from = builder->top->scope->method->class;
    bool is_store = origin->operation >= DO_PUT_STATIC_BYTE;
    struct address address = {NULL, NULL, (uint32_t)SPACE_GLOBAL_REFS + insn->id,
                              origin->operation - (is_store ? DO_PUT_STATIC_BYTE : DO_GET_STATIC_BYTE)};
    bool is_lock = builder->top->code->lock_slot != 0 && insn->a == builder->top->code->lock_slot;
    if (is_store) {
        store_to_field(builder, address);
    } else if (is_lock ||
               (origin->opcode == OP_LDC && !classfile_has_tag(from->file, origin->operand, CONSTANT_DYNAMIC))) {
        write_result(builder, load_fixed_static(builder, address, TYPE_REFERENCE));
    } else if (origin->opcode != OP_GETSTATIC) {
        write_result(builder, memory_load(builder, address, operands_of(origin).result));
    } else {
        const struct field *field = resolve_field(builder->thread, from, origin->operand);
        write_result(builder, is_fixed(builder, field) ? load_fixed_static(builder, address, field->type)
                                                       : memory_load(builder, address, type_of_java(field->type)));
    }
}

static void check_store(struct builder *builder, struct node *array, struct node *value)
{
    struct knowledge known = knowledge_of(builder, array);
    const struct class *component = known.is_exact ? known.class->component : NULL;
    if (node_is_constant(value, 0) || (component != NULL && is_known_instance(builder, value, component)))
        return;
    struct node *check = component != NULL ? NODE(CHECK_CAST, VALUE_NONE, .class = component, INPUTS(value))
                                           : NODE(CHECK_STORE, VALUE_NONE, INPUTS(array, value));
    check->snapshot = checkpoint(builder);
    check->is_planned = true;
    add_pure(builder, check);
}

/* bastore serves both byte[] and boolean[]. */
static struct node *mask_if_boolean(struct builder *builder, struct node *array, struct node *value)
{
    if (node_is_constant(value, 0) || node_is_constant(value, 1))
        return value;
    struct node *booleans = int_constant(builder, (int32_t)class_id(builder->vm->known.primitive_arrays[TYPE_BOOLEAN]));
    struct test test = {IF_EQ, load_class_id(builder, array), booleans};
    enum outcome outcome = test_outcome(builder, test);
    if (outcome == NEVER)
        return value;
    struct node *masked = add_binary(builder, NODE_AND, value, int_constant(builder, 1));
    return outcome == ALWAYS ? masked
                             : add_pure(builder, NODE(SELECT, VALUE_INT, INPUTS(test.left, booleans, masked, value)));
}

void build_element_access(struct builder *builder, enum operation operation)
{
    const struct insn *insn = builder->top->pc;
    struct node *array = read_object(builder, insn->b), *length = load_length(builder, array);
    if (operation == DO_ARRAY_LENGTH) {
        write_result(builder, length);
        return;
    }
    bool is_store = operation >= DO_PUT_ELEMENT_BYTE;
    struct address address = {array, read_slot(builder, insn->c, VALUE_INT), sizeof(struct array),
                              operation - (is_store ? DO_PUT_ELEMENT_BYTE : DO_GET_ELEMENT_BYTE)};
    add_guard(builder, (struct test){IF_BELOW, address.index, length}, true);
    if (!is_store) {
        enum opcode opcode = code_origin_at(builder->top->code, insn)->opcode;
        enum value_type type = opcode == OP_FALOAD   ? VALUE_FLOAT
                               : opcode == OP_DALOAD ? VALUE_DOUBLE
                               : opcode == OP_LALOAD ? VALUE_LONG
                                                     : VALUE_INT;
        write_result(builder, memory_load(builder, address, type));
        return;
    }
    struct node *value = read_stored(builder, address.width);
    if (address.width == WIDTH_REF)
        check_store(builder, array, value);
    if (address.width == WIDTH_BOOLEAN) {
        value = mask_if_boolean(builder, array, value);
        address.width = WIDTH_BYTE;
    }
    memory_store(builder, address, value);
}

static struct node *instance_test(struct builder *builder, struct node *value, const struct class *class)
{
    struct knowledge known = knowledge_of(builder, value);
    bool is_instance = is_known_instance(builder, value, class);
    if (node_is_constant(value, 0) || (known.is_exact && !is_instance))
        return int_constant(builder, 0);
    if (is_instance && known.is_non_null)
        return int_constant(builder, 1);
    return add_pure(builder,
                    NODE(INSTANCE_OF, VALUE_INT, .class = class, .is_non_null = known.is_non_null, INPUTS(value)));
}

void build_type_test(struct builder *builder, enum operation operation)
{
    const struct insn *insn = builder->top->pc;
    const struct class *class = (const struct class *)(builder->vm->base + insn->id);
    struct node *value = read_slot(builder, insn->b, VALUE_INT);
    if (operation == DO_INSTANCE_OF) {
        write_result(builder, instance_test(builder, value, class));
        return;
    }
    struct knowledge known = knowledge_of(builder, value);
    if (known.is_exact && known.is_non_null && !class_is_subtype(known.class, class)) {
        walk_exit(builder, true);
        return;
    }
    if (!is_known_instance(builder, value, class)) {
        add_node(builder, NODE(CHECK_CAST, VALUE_NONE, .class = class, .is_non_null = known.is_non_null,
                               .is_planned = true, .snapshot = checkpoint(builder), INPUTS(value)));
        learn(builder, value, (struct knowledge){.class = class});
    }
    write_result(builder, value);
}

void build_monitor(struct builder *builder, enum operation operation)
{
    struct node *object = read_object(builder, builder->top->pc->a);
    const struct virtual_object *replaced = as_virtual(object);
    bool enters = operation == DO_MONITOR_ENTER;
    if (replaced != NULL && enters) {
        virtual_change(builder, replaced)->lock_count++;
        add_node(builder, NODE(INCREMENT, VALUE_NONE, .constant = (intptr_t)&builder->vm->monitor_enters[true]));
    } else if (replaced != NULL && virtual_contents(builder->state, replaced)->lock_count > 0) {
        virtual_change(builder, replaced)->lock_count--;
    } else {
        add_node(builder, &(struct node){.kind = enters ? NODE_LOCK : NODE_UNLOCK,
                                         .is_planned = true,
                                         .snapshot = checkpoint(builder),
                                         INPUTS(object)});
    }
}
