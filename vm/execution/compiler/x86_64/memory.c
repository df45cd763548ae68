/* Loads, stores, the barrier, the ends of frames that own objects, and monitors. */
#include "vm/execution/compiler/x86_64/emitter.h"
#include "vm/execution/thread/monitor.h"

/* Uses rax and rcx. */
static struct x86_operand address_of(const struct emitter *emitter, const struct node *node)
{
    if (node->kind == NODE_LOAD_SLOT || node->kind == NODE_STORE_SLOT)
        return x86_at(FRAME, node->constant);
    const struct node *object = node->inputs[0], *index = node->inputs[1];
    int64_t offset = node->constant;
    if (index != NULL && index->kind == NODE_CONSTANT && (uint64_t)index->constant << node->shift < INT32_MAX / 2) {
        offset += index->constant << node->shift;
        index = NULL;
    }
    enum x86_register base = BASE;
    if (object != NULL && index == NULL)
        return in_object(value_in_register(emitter, object, RAX), (size_t)offset);
    if (object != NULL)
        x86_binary(emitter->code, X86_LEA, BITS_64, base = RAX, in_object(value_in_register(emitter, object, RAX), 0));
    return index != NULL ? x86_indexed(base, value_in_register(emitter, index, RCX), node->shift, offset)
                         : x86_at(base, offset);
}

static void emit_load(const struct emitter *emitter, const struct node *node)
{
    static const enum x86_opcode extensions[] = {X86_MOVSX_BYTE, X86_MOVZX_WORD, X86_MOVSX_WORD};
    enum x86_register result = result_register(node);
    struct x86_operand address = address_of(emitter, node);
    if (node->kind == NODE_LOAD && node->width < WIDTH_WORD)
        x86_binary(emitter->code, extensions[node->width], BITS_32, result, address);
    else
        move_operand(emitter->code, node->type, result, address);
    give_result(emitter, node, result);
}

static void store_through_barrier(struct emitter *emitter, const struct detour *detour)
{
    const struct node *node = detour->node;
    x86_binary(emitter->code, X86_LEA, BITS_64, RCX, address_of(emitter, node));
    save_registers(emitter, node);
    pass_value(emitter, RDX, node->inputs[2]);
    if (node->inputs[0] != NULL)
        pass_value(emitter, RSI, node->inputs[0]);
    else
        x86_constant(emitter->code, RSI, SPACE_GLOBAL_REFS >> REF_SHIFT);
    call_helper(emitter, C_FUNCTION(runtime_store));
    rejoin_unless_refused(emitter, detour, exit_label(emitter, node));
}

static void jump_if_at_least(const struct emitter *emitter, struct x86_operand reference, jref floor, x86_label label)
{
    x86_immediate(emitter->code, X86_CMP, BITS_32, reference, (int32_t)floor);
    x86_jump(emitter->code, CC_AE, label);
}

/* As barrier_is_needed. The floors do not change while a machine runs. */
static void emit_reference_store(struct emitter *emitter, const struct node *node)
{
    const struct vm *vm = emitter->graph->vm;
    const struct node *holder = node->inputs[0], *value = node->inputs[2];
    const struct detour *detour = add_detour(emitter, node, store_through_barrier);
    bool is_null = value->kind == NODE_CONSTANT;
    x86_label store = x86_new_label(emitter->code);
    if (!is_null && node_may_be_in_region(emitter->graph, value))
        jump_if_at_least(emitter, operand_of_place(value->place), FIRST_REGION_REF, detour->start);
    if (!is_null && vm->barrier_floor != FIRST_REGION_REF) {
        if (holder != NULL)
            jump_if_at_least(emitter, value_as_operand(emitter, holder, RAX), vm->barrier_floor, store);
        jump_if_at_least(emitter, operand_of_place(value->place), vm->barrier_floor, detour->start);
    }
    x86_bind(emitter->code, store);
    struct x86_operand address = address_of(emitter, node);
    if (node_may_be_in_region(emitter->graph, holder))
        jump_if_at_least(emitter, address, FIRST_REGION_REF, detour->start);
    store_value(emitter, address, BITS_32, value);
    x86_bind(emitter->code, detour->back);
}

static void emit_increment(const struct emitter *emitter, const struct node *node)
{
    uint64_t offset = (uint64_t)node->constant - (uintptr_t)emitter->graph->vm->base;
    if (offset > INT32_MAX)
        x86_constant(emitter->code, RAX, (uint64_t)node->constant);
    x86_immediate(emitter->code, X86_ADD, BITS_64, offset > INT32_MAX ? x86_at(RAX, 0) : x86_at(BASE, (int64_t)offset),
                  1);
}

void emit_memory_access(struct emitter *emitter, const struct node *node)
{
    static const enum x86_size sizes[] = {BITS_8, BITS_16, BITS_16, BITS_32, BITS_64};
    if (node->kind == NODE_STORE_SLOT)
        store_value(emitter, address_of(emitter, node), size_of_type(node->inputs[0]->type), node->inputs[0]);
    else if (node->kind == NODE_STORE)
        store_value(emitter, address_of(emitter, node), sizes[node->width], node->inputs[2]);
    else if (node->kind == NODE_STORE_REFERENCE)
        emit_reference_store(emitter, node);
    else if (node->kind == NODE_INCREMENT)
        emit_increment(emitter, node);
    else
        emit_load(emitter, node);
}

static void check_frame(struct emitter *emitter, const struct detour *detour)
{
    const struct node *node = detour->node;
    save_registers(emitter, node);
    pass_value(emitter, RSI, node->inputs[0]);
    x86_binary(emitter->code, X86_LEA, BITS_64, RDX, x86_at(FRAME, node->constant));
    call_helper(emitter, node->kind == NODE_POP ? C_FUNCTION(runtime_pop) : C_FUNCTION(runtime_outlives));
    rejoin_unless_refused(emitter, detour, exit_label(emitter, node));
}

void emit_frame_check(struct emitter *emitter, const struct node *node)
{
    const struct detour *detour = add_detour(emitter, node, check_frame);
    x86_immediate(emitter->code, X86_CMP, BITS_16,
                  x86_at(FRAME, node->constant + (int64_t)offsetof(struct frame, arena)), 0);
    x86_jump(emitter->code, CC_NE, detour->start);
    x86_bind(emitter->code, detour->back);
}

static void change_inflated_lock(struct emitter *emitter, const struct detour *detour)
{
    const struct node *node = detour->node;
    save_registers(emitter, node);
    pass_value(emitter, RSI, node->inputs[0]);
    call_helper(emitter, node->kind == NODE_LOCK ? C_FUNCTION(runtime_lock) : C_FUNCTION(runtime_unlock));
    rejoin_unless_refused(emitter, detour, exit_label(emitter, node));
}

static void count_lock(const struct emitter *emitter, const struct node *object)
{
    struct x86_code *code = emitter->code;
    x86_constant(code, RCX, 0);
    x86_immediate(code, X86_CMP, BITS_32, value_as_operand(emitter, object, RAX), (int32_t)FIRST_REGION_REF);
    x86_set(code, CC_AE, RCX);
    x86_constant(code, RAX, (uintptr_t)emitter->graph->vm->monitor_enters);
    x86_unary(code, X86_INC, BITS_64, x86_indexed(RAX, RCX, 3, 0));
}

/* As monitor_enter_quickly and monitor_exit_quickly: both flip the thread's bits in the header. */
void emit_monitor(struct emitter *emitter, const struct node *node)
{
    struct x86_code *code = emitter->code;
    const struct detour *detour = add_detour(emitter, node, change_inflated_lock);
    struct x86_operand state =
        in_object(value_in_register(emitter, node->inputs[0], RAX), offsetof(struct object, state));
    move_operand(code, VALUE_LONG, RCX, MACHINE(thread));
    move_operand(code, VALUE_INT, RCX, x86_at(RCX, offsetof(struct thread, lock_bits)));
    x86_binary(code, X86_XOR, BITS_32, RCX, state);
    jump_if_at_least(emitter, node->kind == NODE_LOCK ? state : x86_direct(RCX), STATE_NOT_LOCK + 1, detour->start);
    store_register(code, VALUE_INT, state, RCX);
    x86_bind(code, detour->back);
    if (node->kind == NODE_LOCK)
        count_lock(emitter, node->inputs[0]);
}
