/* Tests of classes, as class_is_subtype makes them, and the selection of methods. */
#include "vm/execution/compiler/x86_64/emitter.h"
#include "vm/execution/interpreter/interpreter.h"

#define CLASS_MEMBER(id, member) in_metadata((id), offsetof(struct class, member))

/* The class's id is in rax, and the supertype's in rdx. */
static void search_supertypes(struct emitter *emitter, const struct detour *detour)
{
    struct x86_code *code = emitter->code;
    for (unsigned i = 0; i < COUNT_OF(((struct class *)NULL)->recent_supertypes); i++) {
        x86_binary(code, X86_CMP, BITS_32, RDX,
                   in_metadata(RAX, offsetof(struct class, recent_supertypes) + i * sizeof(uint32_t)));
        x86_jump(code, CC_E, detour->back);
    }
    save_registers(emitter, detour->node);
    move_operand(code, VALUE_INT, RSI, x86_direct(RAX));
    call_helper(emitter, C_FUNCTION(runtime_is_subtype));
    rejoin_unless_refused(emitter, detour, detour->other);
}

/* Leaves the id of its class in rax. */
static void load_class_unless_null(const struct emitter *emitter, const struct node *value, x86_label if_null)
{
    enum x86_register reference = value_in_register(emitter, value, RAX);
    if (if_null != 0) {
        x86_binary(emitter->code, X86_TEST, BITS_32, reference, x86_direct(reference));
        x86_jump(emitter->code, CC_E, if_null);
    }
    move_operand(emitter->code, VALUE_INT, RAX, in_object(reference, offsetof(struct object, class_id)));
}

/* Falls through for an instance of the node's class. */
static void test_class(struct emitter *emitter, const struct node *node, x86_label if_null, x86_label if_not)
{
    struct x86_code *code = emitter->code;
    const struct class *class = node->class;
    bool is_only_itself =
        class->kind == CLASS_INSTANCE ? class->access & ACC_FINAL : class->element_type != TYPE_REFERENCE;
    load_class_unless_null(emitter, node->inputs[0], node->is_non_null ? 0 : if_null);
    if (is_only_itself || class->display_index != CLASS_DISPLAY_SIZE) {
        size_t offset = offsetof(struct class, display) + class->display_index * sizeof(uint32_t);
        x86_immediate(code, X86_CMP, BITS_32, is_only_itself ? x86_direct(RAX) : in_metadata(RAX, offset),
                      (int32_t)class_id(class));
        x86_jump(code, CC_NE, if_not);
        return;
    }
    struct detour *detour = add_detour(emitter, node, search_supertypes);
    detour->other = if_not;
    x86_constant(code, RDX, class_id(class));
    x86_binary(code, X86_CMP, BITS_32, RDX,
               class_is_interface(class) ? CLASS_MEMBER(RAX, recent_supertypes) : x86_direct(RAX));
    x86_jump(code, CC_NE, detour->start);
    x86_bind(code, detour->back);
}

static void emit_instance_of(struct emitter *emitter, const struct node *node)
{
    struct x86_code *code = emitter->code;
    x86_label if_not = x86_new_label(code), done = x86_new_label(code);
    test_class(emitter, node, if_not, if_not);
    x86_constant(code, result_register(node), 1);
    x86_jump(code, CC_ALWAYS, done);
    x86_bind(code, if_not);
    x86_constant(code, result_register(node), 0);
    x86_bind(code, done);
    give_result(emitter, node, result_register(node));
}

static void emit_store_check(struct emitter *emitter, const struct node *node)
{
    struct x86_code *code = emitter->code;
    struct detour *detour = add_detour(emitter, node, search_supertypes);
    detour->other = exit_label(emitter, node);
    load_class_unless_null(emitter, node->inputs[0], 0);
    move_operand(code, VALUE_INT, RDX, CLASS_MEMBER(RAX, component));
    x86_immediate(code, X86_CMP, BITS_32, x86_direct(RDX), (int32_t)class_id(emitter->graph->vm->known.object));
    x86_jump(code, CC_E, detour->back);
    load_class_unless_null(emitter, node->inputs[1], detour->back);
    move_operand(code, VALUE_INT, RCX, CLASS_MEMBER(RDX, display_index));
    x86_binary(code, X86_LEA, BITS_32, RCX, x86_indexed(RAX, RCX, 2, 0));
    x86_binary(code, X86_CMP, BITS_32, RDX, CLASS_MEMBER(RCX, display));
    x86_jump(code, CC_NE, detour->start);
    x86_bind(code, detour->back);
}

static void recall_method(struct emitter *emitter, const struct detour *detour)
{
    save_registers(emitter, detour->node);
    pass_value(emitter, RSI, detour->node->inputs[0]);
    x86_constant(emitter->code, RDX, space_offset_of(detour->node->method));
    call_helper(emitter, C_FUNCTION(runtime_select));
    move_operand(emitter->code, VALUE_INT, RCX, x86_direct(RAX));
    rejoin_unless_refused(emitter, detour, 0);
}

/* As selection_for. Ids are multiples of 8, and a selection takes twice that. */
static void emit_selection(struct emitter *emitter, const struct node *node)
{
    _Static_assert(sizeof(struct selection) == 2 << REF_SHIFT, "the index is scaled by two");
    struct x86_code *code = emitter->code;
    const struct detour *detour = add_detour(emitter, node, recall_method);
    int32_t resolved_id = (int32_t)space_offset_of(node->method);
    move_value(emitter, RAX, node->inputs[0]);
    x86_immediate(code, X86_XOR, BITS_32, x86_direct(RAX), resolved_id);
    x86_immediate(code, X86_AND, BITS_32, x86_direct(RAX), (SELECTION_CACHE_SIZE - 1) << REF_SHIFT);
    x86_constant(code, RDX, (uintptr_t)emitter->graph->vm->interpreter->selections);
    x86_binary(code, X86_CMP, BITS_32, value_in_register(emitter, node->inputs[0], RCX),
               x86_indexed(RDX, RAX, 1, offsetof(struct selection, class_id)));
    x86_jump(code, CC_NE, detour->start);
    x86_immediate(code, X86_CMP, BITS_32, x86_indexed(RDX, RAX, 1, offsetof(struct selection, resolved_id)),
                  resolved_id);
    x86_jump(code, CC_NE, detour->start);
    move_operand(code, VALUE_INT, RCX, x86_indexed(RDX, RAX, 1, offsetof(struct selection, method)));
    x86_bind(code, detour->back);
    give_result(emitter, node, RCX);
}

void emit_type_node(struct emitter *emitter, const struct node *node)
{
    if (node->kind == NODE_INSTANCE_OF) {
        emit_instance_of(emitter, node);
    } else if (node->kind == NODE_CHECK_STORE) {
        emit_store_check(emitter, node);
    } else if (node->kind == NODE_SELECT_METHOD) {
        emit_selection(emitter, node);
    } else {
        x86_label done = x86_new_label(emitter->code);
        test_class(emitter, node, done, exit_label(emitter, node));
        x86_bind(emitter->code, done);
    }
}
