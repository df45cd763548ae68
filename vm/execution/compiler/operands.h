/* What each instruction of translated code reads and writes. */
#ifndef VM_EXECUTION_COMPILER_OPERANDS_H
#define VM_EXECUTION_COMPILER_OPERANDS_H

#include "vm/execution/compiler/graph.h"

/* A value that an operation only moves is taken for an int or a long. */
struct operands {
    enum value_type result;  /* written to a */
    enum value_type a, b, c; /* read from those slots */
    unsigned argument_count; /* in slots; see call_argument */
    unsigned length_count;   /* the ints from b up */
};

struct operands operands_of(const struct insn_origin *origin);

static inline bool origin_is_call(const struct insn_origin *origin)
{
    return origin->opcode >= OP_INVOKEVIRTUAL && origin->opcode <= OP_INVOKEDYNAMIC &&
           (origin->operation == DO_RESOLVE ||
            (origin->operation >= DO_NEW_LAMBDA && origin->operation <= DO_CALL_CONSTANT));
}

static inline bool operation_is_branch(enum operation operation)
{
    return operation >= DO_IF_INT_EQ && operation <= DO_IF_DOUBLE_NOT_LE;
}

static inline bool operation_is_return(enum operation operation)
{
    return operation >= DO_RETURN_VOID && operation <= DO_RETURN_WIDE;
}

static inline enum value_type type_of_slots(unsigned count)
{
    return count == 0 ? VALUE_NONE : count == 1 ? VALUE_INT : VALUE_LONG;
}

static inline enum value_type type_of_java(enum java_type type)
{
    return type == TYPE_FLOAT ? VALUE_FLOAT : type == TYPE_DOUBLE ? VALUE_DOUBLE : type_of_slots(type_slots(type));
}

static inline const struct insn *insn_after(const struct code *code, const struct insn *insn)
{
    bool has_second_unit =
        insn + 1 < code->insns + code->unit_count && code_origin_at(code, insn + 1)->operation == OPERATION_COUNT;
    return insn + 1 + has_second_unit;
}

static inline const struct insn *insn_jumped_to(const struct insn *insn, int32_t jump)
{
    return (const struct insn *)((const char *)insn + (ptrdiff_t)jump * JUMP_SCALE);
}

#endif
