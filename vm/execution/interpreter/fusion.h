/* Pairs of operations that run with one dispatch: any leader, followed by any follower. The lists are the operations
 * that real programs run most. The follower keeps its own unit, so jumps, maps and exceptions do not see the pair. */
#ifndef VM_EXECUTION_INTERPRETER_FUSION_H
#define VM_EXECUTION_INTERPRETER_FUSION_H

#include "vm/ground/code.h"
#include "vm/ground/vm.h"

/* clang-format off */
#define LEADERS(X)                                                                                                     \
    X(MOVE) X(CONST) X(CONST_WIDE) X(INT_ADD) X(INT_ADD_CONST) X(INT_SUB_CONST) X(INT_AND_CONST) X(I2C) X(DOUBLE_MUL)  \
    X(GET_FIELD_BYTE) X(GET_FIELD_WORD) X(GET_FIELD_WIDE) X(PUT_FIELD_WORD) X(PUT_FIELD_REF)                           \
    X(GET_STATIC_BYTE) X(GET_STATIC_WORD) X(GET_ELEMENT_BYTE) X(GET_ELEMENT_CHAR) X(GET_ELEMENT_WORD) X(ARRAY_LENGTH)  \
    X(CHECK_CAST) X(INSTANCE_OF) X(COUNT)                                                                              \
    X(IF_CONST_EQ) X(IF_CONST_NE) X(IF_CONST_LT) X(IF_INT_EQ) X(IF_INT_NE) X(IF_INT_GE)

#define FOLLOWERS(X, leader)                                                                                           \
    X(leader, MOVE) X(leader, CONST) X(leader, INT_ADD) X(leader, INT_ADD_CONST) X(leader, INT_AND_CONST)              \
    X(leader, GET_FIELD_BYTE) X(leader, GET_FIELD_WORD) X(leader, GET_FIELD_WIDE) X(leader, PUT_FIELD_WORD)            \
    X(leader, PUT_FIELD_REF) X(leader, GET_STATIC_WORD) X(leader, GET_ELEMENT_BYTE) X(leader, GET_ELEMENT_WORD)        \
    X(leader, ARRAY_LENGTH) X(leader, CHECK_CAST) X(leader, DOUBLE_ADD) X(leader, JUMP)                                \
    X(leader, IF_CONST_EQ) X(leader, IF_CONST_NE) X(leader, IF_CONST_LE)                                               \
    X(leader, IF_INT_EQ) X(leader, IF_INT_NE) X(leader, IF_INT_LT) X(leader, IF_INT_GE)                                \
    X(leader, CALL_STATIC_1) X(leader, CALL_STATIC_2) X(leader, CALL_SPECIAL_1) X(leader, CALL_SPECIAL_2)              \
    X(leader, CALL_VIRTUAL_1) X(leader, CALL_VIRTUAL_2) X(leader, CALL_INTERFACE_1) X(leader, CALL_INTERFACE_2)        \
    X(leader, RETURN_VOID) X(leader, RETURN_WORD) X(leader, RETURN_BOOLEAN) X(leader, RETURN_CONST)
/* clang-format on */

/* Gives the instruction that begins at a unit the handler for its operation, and pairs it with its neighbours. */
void fuse_around(const struct vm *vm, const struct code *code, uint32_t unit);

/* Pairs all of a method's instructions. */
void fuse_all(const struct vm *vm, const struct code *code);

#endif
