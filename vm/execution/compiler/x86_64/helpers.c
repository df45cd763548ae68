/* Calls of C, by the System V convention. */
#include "vm/execution/compiler/x86_64/emitter.h"

struct register_set backend_registers(bool is_floating)
{
    /* Short lifetimes choose first, and leave the registers that C keeps to the long ones. */
    static const uint8_t general[] = {RSI, RDI, R8, R9, R10, R11, RBX, R14, R12};
    static const uint8_t floating[] = {XMM2,     XMM2 + 1, XMM2 + 2, XMM2 + 3,  XMM2 + 4,  XMM2 + 5,  XMM2 + 6,
                                       XMM2 + 7, XMM2 + 8, XMM2 + 9, XMM2 + 10, XMM2 + 11, XMM2 + 12, XMM15};
    return is_floating ? (struct register_set){floating, COUNT_OF(floating)}
                       : (struct register_set){general, COUNT_OF(general)};
}

static bool is_changed_by_c(unsigned place)
{
    return (place >= RSI && place <= R11) || (place >= XMM0 && place <= XMM15);
}

void save_registers(const struct emitter *emitter, const struct node *node)
{
    for (unsigned place = RSI; place <= XMM15; place++)
        if (is_changed_by_c(place) && place_is_in_use(emitter->occupancy, place, node))
            store_register(emitter->code, VALUE_LONG, saved_place(place), place);
}

void restore_registers(const struct emitter *emitter, const struct node *node)
{
    for (unsigned place = RSI; place <= XMM15; place++)
        if (is_changed_by_c(place) && place_is_in_use(emitter->occupancy, place, node))
            move_operand(emitter->code, VALUE_LONG, place, saved_place(place));
}

void pass_value(const struct emitter *emitter, enum x86_register to, const struct node *value)
{
    if (value == NULL)
        x86_constant(emitter->code, to, 0);
    else if (is_in_register(value) && (value->place == RSI || value->place == RDI))
        move_operand(emitter->code, value->type, to, saved_place(value->place));
    else
        move_value(emitter, to, value);
}

void call_function(struct x86_code *code, void (*function)(void))
{
    x86_constant(code, RAX, (uintptr_t)function);
    x86_unary(code, X86_CALL, BITS_32, x86_direct(RAX));
}

void call_helper(const struct emitter *emitter, void (*function)(void))
{
    move_operand(emitter->code, VALUE_LONG, RDI, MACHINE(thread));
    call_function(emitter->code, function);
}

void rejoin_unless_refused(struct emitter *emitter, const struct detour *detour, x86_label failure)
{
    restore_registers(emitter, detour->node);
    if (failure != 0) {
        x86_binary(emitter->code, X86_TEST, BITS_8, RAX, x86_direct(RAX));
        x86_jump(emitter->code, CC_E, failure);
    }
    x86_jump(emitter->code, CC_ALWAYS, detour->back);
}
