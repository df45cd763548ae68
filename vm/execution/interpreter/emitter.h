/* Builds the code of one method, and tracks where each value of the operand stack really is.
 *
 * A stack position is settled when its value is in its own slot. Otherwise the value is a constant, a local, or a lower
 * position that is settled. All positions are settled wherever control flow joins. */
#ifndef VM_EXECUTION_INTERPRETER_EMITTER_H
#define VM_EXECUTION_INTERPRETER_EMITTER_H

#include "vm/execution/interpreter/interpreter.h"
#include "vm/ground/group.h"

struct operand {
    bool is_constant;
    bool starts_wide; /* known only while unsettled */
    uint16_t slot;
    int32_t value;
};

struct emitter {
    struct vm *vm;
    struct pool *pool; /* that lasts as long as the method */
    struct code *code;
    const struct flow *flow; /* NULL without bytecode */
    uint32_t index;          /* of the flow instruction in hand */
    uint16_t stack_base;
    unsigned depth;
    struct operand *stack;
    uint64_t *lasting_roots; /* slots that are in every map from now on */
    uint32_t count, capacity;
    struct insn *insns;
    struct insn_origin *origins;
    uint64_t *maps;
};

/* The frame_slots of the method's code must be set. */
void emitter_start(struct emitter *emitter, struct vm *vm, const struct method *method, const struct flow *flow,
                   uint16_t stack_base);

/* Copies the result into the code. emitter_free is still needed. */
void emitter_finish(const struct emitter *emitter);
void emitter_free(struct emitter *emitter);

/* Appends a unit, whose map is that of the operand stack as it stands. The pointer lasts until the next is added. */
struct insn *emit(struct emitter *emitter, enum operation operation, uint16_t a, uint16_t b);
struct insn *emit_second_unit(struct emitter *emitter);

/* Shows the reference in a slot to the oracle, if there is one. */
void emit_for_oracle(struct emitter *emitter, enum operation operation, uint16_t slot);

/* Copies the value at a position, `width` slots wide, to a slot. */
void emit_copy(struct emitter *emitter, uint16_t slot, unsigned position, unsigned width);

static inline uint16_t stack_slot(const struct emitter *emitter, unsigned position)
{
    return (uint16_t)(emitter->stack_base + position);
}

void stack_push_slot(struct emitter *emitter, uint16_t slot, unsigned width);
void stack_push_constant(struct emitter *emitter, int64_t bits, unsigned width);

/* The slot that holds the value at a position. A constant is settled first. */
uint16_t stack_source(struct emitter *emitter, unsigned position);

/* Whether the value at a position is a constant that fits 32 bits. */
bool stack_small_constant(const struct emitter *emitter, unsigned position, unsigned width, int32_t *value);

void stack_settle(struct emitter *emitter, unsigned from, unsigned to);

/* Settles the positions below `to` that would change if these locals did. */
void stack_settle_readers(struct emitter *emitter, unsigned to, uint16_t local, unsigned width);

/* The dup instructions: copies the top `count` slots to below the `skipped` ones under them. */
void stack_duplicate(struct emitter *emitter, unsigned count, unsigned skipped);

#endif
