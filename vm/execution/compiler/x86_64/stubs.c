/* The code between C and the units. A stub that calls C never returns into a unit that may have gone meanwhile. */
#include "vm/execution/compiler/x86_64/emitter.h"

static const enum x86_register kept_by_c[] = {RBX, RBP, R12, R13, R14, R15};

/* With those and the return address, this keeps the stack aligned to 16 bytes. */
enum { STATE_BYTES = (sizeof(struct machine_state) + 15) / 16 * 16 + 8 };

static const uint8_t *here(const struct x86_code *code)
{
    return code->origin + code->size_bytes;
}

/* The thread is in rdi. */
static const void *emit_entry(struct x86_code *code, const struct vm *vm)
{
    const void *start = here(code);
    for (size_t i = 0; i < COUNT_OF(kept_by_c); i++)
        x86_unary(code, X86_PUSH, BITS_32, x86_direct(kept_by_c[i]));
    x86_immediate(code, X86_SUB, BITS_64, x86_direct(RSP), STATE_BYTES);
    store_register(code, VALUE_LONG, MACHINE(thread), RDI);
    move_operand(code, VALUE_LONG, RAX, x86_at(RDI, offsetof(struct thread, stack_limit)));
    store_register(code, VALUE_LONG, MACHINE(stack_limit), RAX);
    move_operand(code, VALUE_LONG, FRAME, x86_at(RDI, offsetof(struct thread, frame)));
    move_operand(code, VALUE_LONG, BUDGET, x86_at(RDI, offsetof(struct thread, budget)));
    x86_constant(code, BASE, (uintptr_t)vm->base);
    return start;
}

static void emit_leave(struct x86_code *code)
{
    x86_immediate(code, X86_ADD, BITS_64, x86_direct(RSP), STATE_BYTES);
    for (size_t i = COUNT_OF(kept_by_c); i-- > 0;)
        x86_unary(code, X86_POP, BITS_32, x86_direct(kept_by_c[i]));
    x86_return(code);
}

static void call_with_state(struct x86_code *code, void (*function)(void))
{
    store_register(code, VALUE_LONG, MACHINE(frame), FRAME);
    store_register(code, VALUE_LONG, MACHINE(budget), BUDGET);
    move_operand(code, VALUE_LONG, RDI, x86_direct(RSP));
    call_function(code, function);
}

static void transfer_places(struct x86_code *code, bool saves)
{
    for (unsigned is_floating = 0; is_floating <= 1; is_floating++) {
        struct register_set registers = backend_registers(is_floating);
        for (const uint8_t *place = registers.places; place < registers.places + registers.count; place++) {
            if (saves)
                store_register(code, VALUE_LONG, saved_place(*place), *place);
            else
                move_operand(code, VALUE_LONG, *place, saved_place(*place));
        }
    }
}

static void take_state_back(struct x86_code *code)
{
    move_operand(code, VALUE_LONG, BUDGET, MACHINE(budget));
    move_operand(code, VALUE_LONG, RAX, MACHINE(result));
}

/* The exit is in rax, as it is at a safepoint. */
static const void *emit_exit(struct x86_code *code, bool is_planned, x86_label leave)
{
    const void *start = here(code);
    transfer_places(code, true);
    move_operand(code, VALUE_LONG, RSI, x86_direct(RAX));
    x86_constant(code, RDX, is_planned);
    call_with_state(code, C_FUNCTION(runtime_exit));
    x86_jump(code, CC_ALWAYS, leave);
    return start;
}

/* The return address waits in the place of rax, which no value has. */
static const void *emit_safepoint_stub(struct x86_code *code, x86_label leave)
{
    const void *start = here(code);
    x86_unary(code, X86_POP, BITS_32, x86_direct(RCX));
    store_register(code, VALUE_LONG, saved_place(RAX), RCX);
    transfer_places(code, true);
    move_operand(code, VALUE_LONG, RSI, x86_direct(RAX));
    call_with_state(code, C_FUNCTION(runtime_safepoint));
    x86_binary(code, X86_TEST, BITS_8, RAX, x86_direct(RAX));
    x86_jump(code, CC_E, leave);
    transfer_places(code, false);
    take_state_back(code);
    x86_unary(code, X86_PUSH, BITS_32, saved_place(RAX));
    x86_return(code);
    return start;
}

static const void *emit_call_uncompiled(struct x86_code *code, x86_label leave)
{
    const void *start = here(code);
    x86_unary(code, X86_POP, BITS_32, RESUME);
    call_with_state(code, C_FUNCTION(runtime_call));
    move_operand(code, VALUE_LONG, RCX, x86_direct(RAX));
    x86_binary(code, X86_TEST, BITS_64, RCX, x86_direct(RCX));
    x86_jump(code, CC_E, leave);
    take_state_back(code);
    x86_unary(code, X86_PUSH, BITS_32, RESUME);
    x86_unary(code, X86_JMP, BITS_32, x86_direct(RCX));
    return start;
}

struct machine_code backend_emit_stubs(const struct vm *vm, const uint8_t *origin, struct stubs *stubs)
{
    struct x86_code code;
    x86_start(&code, origin);
    x86_label leave = x86_new_label(&code);

    /* These come first, since a sanitizer reads the bytes before a function that C calls. */
    stubs->return_to_caller = here(&code);
    x86_return(&code);

    stubs->exits[false] = emit_exit(&code, false, leave);
    stubs->exits[true] = emit_exit(&code, true, leave);
    stubs->safepoint = emit_safepoint_stub(&code, leave);
    stubs->call_uncompiled = emit_call_uncompiled(&code, leave);

    stubs->call = (stub_entry *)emit_entry(&code, vm);
    x86_unary(&code, X86_CALL, BITS_32, x86_direct(RSI));
    stubs->return_to_interpreter = here(&code);
    store_register(&code, VALUE_LONG, MACHINE(result), RAX);
    call_with_state(&code, C_FUNCTION(runtime_return_to_interpreter));
    x86_bind(&code, leave);
    emit_leave(&code);

    stubs->jump = (stub_entry *)emit_entry(&code, vm);
    x86_unary(&code, X86_PUSH, BITS_32, RESUME);
    x86_unary(&code, X86_JMP, BITS_32, x86_direct(RSI));

    stubs->resume = (stub_return *)emit_entry(&code, vm);
    move_operand(&code, VALUE_LONG, RAX, x86_direct(RSI));
    x86_unary(&code, X86_JMP, BITS_32, RESUME);
    x86_finish(&code);
    return (struct machine_code){code.bytes, code.size_bytes};
}
