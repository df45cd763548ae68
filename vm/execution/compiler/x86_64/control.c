/* Branches, guards, exits, polls, calls and returns. */
#include "vm/execution/compiler/x86_64/emitter.h"
#include "vm/execution/thread/work.h"

enum { LEAST_TABLE_CASES = 4, MOST_KEYS_FOR_A_CASE = 8 };

struct detour *add_detour(struct emitter *emitter, const struct node *node, detour_function *emit)
{
    struct detour *detour = POOL_NEW(emitter->graph->pool, struct detour, 1);
    *detour =
        (struct detour){.emit = emit, .node = node, .start = x86_new_label(emitter->code), .next = emitter->detours};
    detour->back = x86_new_label(emitter->code);
    return emitter->detours = detour;
}

static void emit_exit(const struct emitter *emitter, const struct node *node)
{
    x86_constant(emitter->code, RAX, (uintptr_t)node->snapshot->exit);
    x86_jump_far(emitter->code, CC_ALWAYS, emitter->stubs->exits[node->is_planned]);
}

static void emit_shared_exit(struct emitter *emitter, const struct detour *detour)
{
    emit_exit(emitter, detour->node);
}

x86_label exit_label(struct emitter *emitter, const struct node *node)
{
    if (node->snapshot == NULL)
        return 0;
    x86_label *label = &node->snapshot->labels[node->is_planned];
    if (*label == 0)
        *label = add_detour(emitter, node, emit_shared_exit)->start;
    return *label;
}

void emit_safepoint(struct emitter *emitter, const struct detour *detour)
{
    x86_constant(emitter->code, RAX, (uintptr_t)detour->node->snapshot->exit);
    x86_call_far(emitter->code, emitter->stubs->safepoint);
    x86_jump(emitter->code, CC_ALWAYS, detour->back);
}

enum x86_condition emit_comparison(const struct emitter *emitter, const struct node *node)
{
    static const enum x86_condition conditions[] = {CC_E, CC_NE, CC_L, CC_GE, CC_G, CC_LE, CC_B, CC_AE, CC_A, CC_BE};
    static const enum x86_condition mirrored[] = {CC_E, CC_NE, CC_G, CC_LE, CC_L, CC_GE, CC_A, CC_BE, CC_B, CC_AE};
    bool is_swapped = node->inputs[0]->kind == NODE_CONSTANT;
    const struct node *left = node->inputs[is_swapped], *right = node->inputs[!is_swapped];
    enum x86_size size = size_of_type(left->type);
    if (node_is_constant(right, 0) && is_in_register(left))
        x86_binary(emitter->code, X86_TEST, size, left->place, x86_direct(left->place));
    else if (is_small_constant(right))
        x86_immediate(emitter->code, X86_CMP, size, value_as_operand(emitter, left, RAX), (int32_t)right->constant);
    else
        x86_binary(emitter->code, X86_CMP, size, value_in_register(emitter, left, RAX),
                   value_as_operand(emitter, right, RCX));
    return (is_swapped ? mirrored : conditions)[node->condition];
}

/* The operands are swapped, since "above" is the order that is false for NaN. */
static void jump_on_floating(const struct emitter *emitter, const struct node *node, enum condition condition,
                             x86_label label)
{
    static const enum x86_condition conditions[] = {CC_E, CC_NE, CC_A, CC_BE, CC_B, CC_AE};
    struct x86_code *code = emitter->code;
    enum x86_register right = value_in_register(emitter, node->inputs[1], XMM0);
    x86_binary(code, node->inputs[0]->type == VALUE_FLOAT ? X86_UCOMISS : X86_UCOMISD, BITS_32, right,
               value_as_operand(emitter, node->inputs[0], XMM1));
    x86_label passed = x86_new_label(code);
    if (condition <= IF_NE)
        x86_jump(code, CC_P, condition == IF_NE ? label : passed);
    x86_jump(code, conditions[condition], label);
    x86_bind(code, passed);
}

static void jump_on(const struct emitter *emitter, const struct node *node, bool outcome, x86_label label)
{
    if (type_is_floating(node->inputs[0]->type))
        jump_on_floating(emitter, node, outcome ? node->condition : condition_opposite(node->condition), label);
    else
        x86_jump(emitter->code, emit_comparison(emitter, node) ^ !outcome, label);
}

static void go_to(const struct emitter *emitter, const struct basic_block *from, const struct basic_block *to)
{
    if (to != from->next)
        x86_jump(emitter->code, CC_ALWAYS, to->label);
}

static void emit_branch(const struct emitter *emitter, const struct node *node)
{
    struct basic_block *const *successors = node->block->successors;
    bool falls_if_true = successors[0] == node->block->next ||
                         (successors[1] != node->block->next && successors[1]->frequency > successors[0]->frequency);
    jump_on(emitter, node, !falls_if_true, successors[falls_if_true]->label);
    go_to(emitter, node->block, successors[!falls_if_true]);
}

static void emit_table(const struct emitter *emitter, const struct basic_block *block,
                       const struct switch_target *cases, uint32_t count)
{
    struct x86_code *code = emitter->code;
    x86_label table = x86_new_label(code), otherwise = block->successors[0]->label;
    x86_immediate(code, X86_SUB, BITS_32, x86_direct(RAX), cases[0].key);
    x86_immediate(code, X86_CMP, BITS_32, x86_direct(RAX), cases[count - 1].key - cases[0].key);
    x86_jump(code, CC_A, otherwise);
    x86_address_of(code, RCX, table);
    x86_binary(code, X86_LEA, BITS_64, RCX, x86_indexed(RCX, RAX, 2, sizeof(int32_t)));
    x86_binary(code, X86_MOVSXD, BITS_64, RAX, x86_at(RCX, -(int64_t)sizeof(int32_t)));
    x86_binary(code, X86_ADD, BITS_64, RAX, x86_direct(RCX));
    x86_unary(code, X86_JMP, BITS_32, x86_direct(RAX));
    x86_bind(code, table);
    const struct switch_target *next = cases;
    for (int64_t key = cases[0].key; next < cases + count; key++)
        x86_distance_to(code, key == next->key ? block->successors[next++->successor]->label : otherwise);
}

/* The key is in rax. */
static void emit_cases(const struct emitter *emitter, const struct basic_block *block,
                       const struct switch_target *cases, uint32_t count)
{
    struct x86_code *code = emitter->code;
    if (count < LEAST_TABLE_CASES) {
        for (uint32_t i = 0; i < count; i++) {
            x86_immediate(code, X86_CMP, BITS_32, x86_direct(RAX), cases[i].key);
            x86_jump(code, CC_E, block->successors[cases[i].successor]->label);
        }
        x86_jump(code, CC_ALWAYS, block->successors[0]->label);
    } else if ((int64_t)cases[count - 1].key - cases[0].key < (int64_t)count * MOST_KEYS_FOR_A_CASE) {
        emit_table(emitter, block, cases, count);
    } else {
        x86_label upper = x86_new_label(code);
        x86_immediate(code, X86_CMP, BITS_32, x86_direct(RAX), cases[count / 2].key);
        x86_jump(code, CC_GE, upper);
        emit_cases(emitter, block, cases, count / 2);
        x86_bind(code, upper);
        emit_cases(emitter, block, cases + count / 2, count - count / 2);
    }
}

/* Less means that a jump in the unit might have to yield. */
static void test_overdraft(const struct emitter *emitter)
{
    x86_immediate(emitter->code, X86_CMP, BITS_64, x86_direct(BUDGET),
                  (int32_t)emitter->graph->most_charge - OVERDRAFT_BYTECODES);
}

static void emit_entry(struct emitter *emitter, const struct node *node)
{
    struct x86_code *code = emitter->code;
    x86_unary(code, X86_POP, BITS_32, RESUME);
    if (emitter->graph->extent_bytes != 0) {
        x86_binary(code, X86_LEA, BITS_64, RAX, x86_at(FRAME, emitter->graph->extent_bytes));
        x86_binary(code, X86_CMP, BITS_64, RAX, MACHINE(stack_limit));
        x86_jump(code, CC_A, exit_label(emitter, node));
    }
    test_overdraft(emitter);
    x86_jump(code, CC_L, exit_label(emitter, node));
}

static void emit_call(const struct emitter *emitter, const struct node *node)
{
    struct x86_code *code = emitter->code;
    const struct node *method = node->inputs[0];
    const size_t offset = offsetof(struct method, machine_entry);
    x86_immediate(code, X86_ADD, BITS_64, x86_direct(FRAME), (int32_t)node->constant);
    x86_unary(code, X86_CALL, BITS_32,
              method->kind == NODE_CONSTANT ? x86_at(BASE, method->constant + (int64_t)offset)
                                            : in_metadata(value_in_register(emitter, method, RAX), offset));
    test_overdraft(emitter);
    x86_jump_far(code, CC_L, emitter->stubs->return_to_interpreter);
    x86_immediate(code, X86_SUB, BITS_64, x86_direct(FRAME), (int32_t)node->constant);
    if (node->type != VALUE_NONE)
        give_result(emitter, node, RAX);
}

/* The intrinsic has declined, or has given the cost of its work. */
static void settle_intrinsic(struct emitter *emitter, const struct detour *detour)
{
    struct x86_code *code = emitter->code;
    x86_jump(code, CC_S, detour->back);
    move_operand(code, VALUE_LONG, RSI, x86_direct(RAX));
    move_operand(code, VALUE_LONG, RDX, x86_direct(BUDGET));
    call_helper(emitter, C_FUNCTION(runtime_charge));
    move_operand(code, VALUE_LONG, BUDGET, x86_direct(RAX));
    x86_constant(code, RAX, 0);
    x86_jump(code, CC_ALWAYS, detour->back);
}

static void emit_intrinsic(struct emitter *emitter, const struct node *node)
{
    struct x86_code *code = emitter->code;
    const struct detour *detour = add_detour(emitter, node, settle_intrinsic);
    save_registers(emitter, node);
    x86_constant(code, RDI, (uintptr_t)emitter->graph->vm);
    x86_binary(code, X86_LEA, BITS_64, RSI, x86_at(FRAME, node->constant));
    call_function(code, C_FUNCTION(node->intrinsic));
    x86_binary(code, X86_TEST, BITS_64, RAX, x86_direct(RAX));
    x86_jump(code, CC_NE, detour->start);
    x86_bind(code, detour->back);
    restore_registers(emitter, node);
    give_result(emitter, node, RAX);
}

static void emit_charge(struct emitter *emitter, const struct node *node)
{
    x86_immediate(emitter->code, X86_SUB, BITS_64, x86_direct(BUDGET), (int32_t)node->constant);
    if (node->kind != NODE_POLL)
        return;
    const struct detour *detour = add_detour(emitter, node, emit_safepoint);
    const struct basic_block *header = node->next->kind == NODE_JUMP ? node->block->successors[0] : NULL;
    bool closes_loop = header != NULL && header != node->block->next && !needs_moves_to_phis(node->block, header);
    if (closes_loop) /* with one branch a round */
        x86_jump(emitter->code, CC_GE, header->label);
    x86_jump(emitter->code, closes_loop ? CC_ALWAYS : CC_L, detour->start);
    x86_bind(emitter->code, detour->back);
}

static void exit_now_and_then(struct emitter *emitter, const struct detour *detour)
{
    save_registers(emitter, detour->node);
    call_helper(emitter, C_FUNCTION(runtime_stays));
    rejoin_unless_refused(emitter, detour, exit_label(emitter, detour->node));
}

void emit_control(struct emitter *emitter, const struct node *node)
{
    struct x86_code *code = emitter->code;
    switch (node->kind) {
    case NODE_ENTER:
        emit_entry(emitter, node);
        break;
    case NODE_GUARD:
        jump_on(emitter, node, false, exit_label(emitter, node));
        break;
    case NODE_STRESS: {
        const struct detour *detour = add_detour(emitter, node, exit_now_and_then);
        x86_jump(code, CC_ALWAYS, detour->start);
        x86_bind(code, detour->back);
        break;
    }
    case NODE_CHARGE:
    case NODE_POLL:
        emit_charge(emitter, node);
        break;
    case NODE_INTRINSIC:
        emit_intrinsic(emitter, node);
        break;
    case NODE_CALL:
        emit_call(emitter, node);
        break;
    case NODE_JUMP:
        move_to_phis(emitter, node->block, node->block->successors[0]);
        go_to(emitter, node->block, node->block->successors[0]);
        break;
    case NODE_BRANCH:
        emit_branch(emitter, node);
        break;
    case NODE_SWITCH:
        move_value(emitter, RAX, node->inputs[0]);
        emit_cases(emitter, node->block, node->targets->cases, node->targets->count);
        break;
    case NODE_RETURN:
        if (node->inputs[0] != NULL)
            move_value(emitter, RAX, node->inputs[0]);
        x86_unary(code, X86_PUSH, BITS_32, RESUME);
        x86_return(code);
        break;
    default:
        emit_exit(emitter, node);
    }
}
