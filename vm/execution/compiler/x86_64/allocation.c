/* The quick paths of allocation. Each leaves the reference in rax, or goes to its safepoint having changed nothing. */
#include "vm/execution/compiler/x86_64/emitter.h"
#include "vm/execution/thread/work.h"

#define MEMBER_OF(metadata, member) x86_at(BASE, space_offset_of(&(metadata)->member))
#define WINDOW(member) x86_at(RDX, offsetof(struct allocation_window, member))

/* Leaves it in rcx. */
static void compute_array_size(const struct emitter *emitter, const struct node *node, x86_label if_long)
{
    struct x86_code *code = emitter->code;
    move_value(emitter, RCX, node->inputs[0]);
    x86_immediate(code, X86_CMP, BITS_32, x86_direct(RCX), WORK_FREE_LENGTH);
    x86_jump(code, CC_A, if_long);
    x86_shift(code, X86_SHL, BITS_32, x86_direct(RCX), node->allocation->object.site->element_shift);
    x86_immediate(code, X86_ADD, BITS_32, x86_direct(RCX), sizeof(struct array) + OBJECT_ALIGNMENT - 1);
    x86_immediate(code, X86_AND, BITS_32, x86_direct(RCX), -OBJECT_ALIGNMENT);
}

/* As place_in_window. The site's plain_until is either 0 or out of reach. */
static void allocate_plainly(const struct emitter *emitter, const struct node *node, x86_label slowly)
{
    struct x86_code *code = emitter->code;
    const struct site *site = node->allocation->object.site;
    int32_t size_bytes = (int32_t)node->allocation->object.kind.size_bytes;
    x86_immediate(code, X86_CMP, BITS_64, MEMBER_OF(site, plain_until), 0);
    x86_jump(code, CC_E, slowly);
    if (size_bytes == 0)
        compute_array_size(emitter, node, slowly);
    x86_constant(code, RDX, (uintptr_t)&emitter->graph->vm->window);
    move_operand(code, VALUE_LONG, RAX, WINDOW(top));
    x86_binary(code, X86_LEA, BITS_64, RCX, size_bytes != 0 ? x86_at(RAX, size_bytes) : x86_indexed(RAX, RCX, 0, 0));
    x86_binary(code, X86_CMP, BITS_64, RCX, WINDOW(limit));
    x86_jump(code, CC_A, slowly);
    store_register(code, VALUE_LONG, WINDOW(top), RCX);
    x86_immediate(code, X86_ADD, BITS_64, MEMBER_OF(site, heap.objects), 1);
    if (size_bytes != 0) {
        x86_immediate(code, X86_ADD, BITS_64, MEMBER_OF(site, heap.bytes), size_bytes);
    } else {
        x86_binary(code, X86_SUB, BITS_64, RCX, x86_direct(RAX));
        x86_binary(code, X86_ADD_STORE, BITS_64, RCX, MEMBER_OF(site, heap.bytes));
    }
    move_operand(code, VALUE_LONG, RCX, MEMBER_OF(site, header));
    store_register(code, VALUE_LONG, x86_at(RAX, 0), RCX);
    if (node->inputs[0] != NULL)
        store_value(emitter, x86_at(RAX, offsetof(struct array, length)), BITS_32, node->inputs[0]);
    x86_shift(code, X86_SHR, BITS_64, x86_direct(RAX), REF_SHIFT);
}

static void allocate_by_helper(const struct emitter *emitter, const struct node *node, x86_label slowly)
{
    static allocation_helper *const helpers[] = {[ALLOCATE_DECLINED] = runtime_allocate_declined,
                                                 [ALLOCATE_OWNED] = runtime_allocate_owned,
                                                 [ALLOCATE_BY_WALK] = runtime_allocate_by_walk};
    struct x86_code *code = emitter->code;
    save_registers(emitter, node);
    pass_value(emitter, RSI, node->inputs[0]);
    x86_constant(code, RDX, (uintptr_t)node->allocation);
    x86_binary(code, X86_LEA, BITS_64, RCX, x86_at(FRAME, node->allocation->frame_offset));
    call_helper(emitter, C_FUNCTION(helpers[node->allocation->form]));
    restore_registers(emitter, node);
    x86_binary(code, X86_TEST, BITS_32, RAX, x86_direct(RAX));
    x86_jump(code, CC_E, slowly);
}

void emit_allocation(struct emitter *emitter, const struct node *node)
{
    const struct detour *detour = add_detour(emitter, node, emit_safepoint);
    if (node->allocation->form == ALLOCATE_PLAINLY)
        allocate_plainly(emitter, node, detour->start);
    else if (node->allocation->form == ALLOCATE_AT_LEISURE)
        x86_jump(emitter->code, CC_ALWAYS, detour->start);
    else
        allocate_by_helper(emitter, node, detour->start);
    x86_bind(emitter->code, detour->back);
    give_result(emitter, node, RAX);
}
