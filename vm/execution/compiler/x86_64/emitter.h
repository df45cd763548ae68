/* What the files of the back end share.
 *
 * rsp points at the machine state throughout: a unit's first instruction pops its return address into its frame.
 * rax, rcx, rdx, xmm0 and xmm1 hold no value between nodes. An int in a register has its upper half clear. A node
 * writes its result last, since that may share a place with an input. Results are returned in rax. */
#ifndef VM_EXECUTION_COMPILER_X86_64_EMITTER_H
#define VM_EXECUTION_COMPILER_X86_64_EMITTER_H

#include "vm/execution/compiler/passes/passes.h"
#include "vm/execution/compiler/runtime/runtime.h"
#include "vm/execution/compiler/x86_64/encoder.h"

#define BASE R15
#define FRAME RBP
#define BUDGET R13

#define MACHINE(member) x86_at(RSP, offsetof(struct machine_state, member))
#define RESUME x86_at(FRAME, offsetof(struct frame, resume))

struct emitter;
struct detour;

typedef void detour_function(struct emitter *emitter, const struct detour *detour);

/* A rare part of a node, which is emitted after all the blocks. */
struct detour {
    detour_function *emit;
    const struct node *node;
    x86_label start, back, other;
    struct detour *next;
};

struct emitter {
    struct x86_code *code;
    const struct graph *graph;
    const struct occupancy *occupancy;
    const struct stubs *stubs;
    struct detour *detours;
};

static inline enum x86_size size_of_type(enum value_type type)
{
    return type_is_wide(type) ? BITS_64 : BITS_32;
}

static inline enum x86_opcode for_precision(enum x86_opcode opcode, enum value_type type)
{
    return opcode + (type_is_wide(type) ? X86_DOUBLE : X86_SINGLE);
}

static inline bool is_small_constant(const struct node *value)
{
    return value->kind == NODE_CONSTANT && value->constant == (int32_t)value->constant;
}

static inline bool is_in_register(const struct node *value)
{
    return !node_is_immediate(value) && value->place < FIRST_SPILL_PLACE;
}

/* Where the machine state keeps a place. */
static inline struct x86_operand saved_place(unsigned place)
{
    return x86_at(RSP, (int64_t)(offsetof(struct machine_state, places) + place * sizeof(uint64_t)));
}

static inline struct x86_operand operand_of_place(unsigned place)
{
    return place < FIRST_SPILL_PLACE ? x86_direct(place) : saved_place(place);
}

/* Moves (moves.c). None changes the flags. */

void move_operand(struct x86_code *code, enum value_type type, enum x86_register to, struct x86_operand from);
void store_register(struct x86_code *code, enum value_type type, struct x86_operand to, enum x86_register from);

/* A floating constant goes through rax. */
void move_value(const struct emitter *emitter, enum x86_register to, const struct node *value);

/* These use `scratch` if they must. */
enum x86_register value_in_register(const struct emitter *emitter, const struct node *value, enum x86_register scratch);
struct x86_operand value_as_operand(const struct emitter *emitter, const struct node *value, enum x86_register scratch);

/* Uses rdx. */
void store_value(const struct emitter *emitter, struct x86_operand to, enum x86_size size, const struct node *value);

/* The node's own register, or else rax or xmm0. */
enum x86_register result_register(const struct node *node);
void give_result(const struct emitter *emitter, const struct node *node, enum x86_register from);

bool needs_moves_to_phis(const struct basic_block *from, const struct basic_block *to);
void move_to_phis(const struct emitter *emitter, const struct basic_block *from, const struct basic_block *to);

/* Calls of C (helpers.c) */

/* Between these, the registers that C may change are saved, and arguments are read from there. */
void save_registers(const struct emitter *emitter, const struct node *node);
void restore_registers(const struct emitter *emitter, const struct node *node);

/* NULL gives 0. */
void pass_value(const struct emitter *emitter, enum x86_register to, const struct node *value);
void call_function(struct x86_code *code, void (*function)(void));

/* Passes the thread first. */
void call_helper(const struct emitter *emitter, void (*function)(void));

#define C_FUNCTION(name) ((void (*)(void))(name))

/* Ends a detour whose helper has returned a bool: back if that is true, and otherwise to `failure`. */
void rejoin_unless_refused(struct emitter *emitter, const struct detour *detour, x86_label failure);

/* Control (control.c) */

/* The caller binds its `back`. */
struct detour *add_detour(struct emitter *emitter, const struct node *node, detour_function *emit);

/* 0 if the node has no snapshot. */
x86_label exit_label(struct emitter *emitter, const struct node *node);

void emit_safepoint(struct emitter *emitter, const struct detour *detour);

/* Compares the node's first two inputs, which are integers. Uses rax and rcx. */
enum x86_condition emit_comparison(const struct emitter *emitter, const struct node *node);

/* Nodes (control.c, arithmetic.c, memory.c, types.c, allocation.c) */

void emit_control(struct emitter *emitter, const struct node *node);
void emit_arithmetic(struct emitter *emitter, const struct node *node);
void emit_memory_access(struct emitter *emitter, const struct node *node);
void emit_frame_check(struct emitter *emitter, const struct node *node);
void emit_monitor(struct emitter *emitter, const struct node *node);
void emit_type_node(struct emitter *emitter, const struct node *node);
void emit_allocation(struct emitter *emitter, const struct node *node);

static inline struct x86_operand in_object(enum x86_register reference, size_t offset)
{
    return x86_indexed(BASE, reference, REF_SHIFT, (int64_t)offset);
}

static inline struct x86_operand in_metadata(enum x86_register id, size_t offset)
{
    return x86_indexed(BASE, id, 0, (int64_t)offset);
}

#endif
