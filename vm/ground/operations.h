/* The operations of translated code, declared once. Operands a, b, c and d are frame slots unless a comment says
 * otherwise, and a is the result. References, floats and ints all move as 32 bits; WIDE is 64. */
#ifndef VM_GROUND_OPERATIONS_H
#define VM_GROUND_OPERATIONS_H

/* a = b op c. Each has a CONST form, which follows it and takes `value` for c. */
#define WITH_CONST(X, name) X(name) X(name##_CONST)
#define INTEGER_OPERATIONS(X, type) \
    WITH_CONST(X, type##_ADD)       \
    WITH_CONST(X, type##_SUB)       \
    WITH_CONST(X, type##_MUL)       \
    WITH_CONST(X, type##_DIV)       \
    WITH_CONST(X, type##_REM)       \
    WITH_CONST(X, type##_SHL)       \
    WITH_CONST(X, type##_SHR)       \
    WITH_CONST(X, type##_USHR)      \
    WITH_CONST(X, type##_AND)       \
    WITH_CONST(X, type##_OR)        \
    WITH_CONST(X, type##_XOR)

/* Jump if a compares so with b, in the order of the if<cond> instructions. */
#define ORDERED_BRANCHES(X, name) X(name##_EQ) X(name##_NE) X(name##_LT) X(name##_GE) X(name##_GT) X(name##_LE)
#define UNORDERED_BRANCHES(X, name) \
    X(name##_EQ) X(name##_NE) X(name##_LT) X(name##_NOT_LT) X(name##_LE) X(name##_NOT_LE)

/* In the order of enum access_width. */
#define LOADS(X, name) X(name##_BYTE) X(name##_CHAR) X(name##_SHORT) X(name##_WORD) X(name##_WIDE)
#define STORES(X, name) LOADS(X, name) X(name##_BOOLEAN) X(name##_REF)

/* By the number of argument slots that they copy; RANGE takes d of them from c up. */
#define CALLS(X, name) X(name##_1) X(name##_2) X(name##_3) X(name##_4) X(name##_6) X(name##_RANGE)

/* clang-format off */
#define OPERATIONS(X)                                                                                                  \
    X(MOVE) X(MOVE_WIDE) X(CONST) X(CONST_LONG) X(CONST_WIDE)                                                          \
    INTEGER_OPERATIONS(X, INT) INTEGER_OPERATIONS(X, LONG)                                                             \
    X(FLOAT_ADD) X(FLOAT_SUB) X(FLOAT_MUL) X(FLOAT_DIV) X(FLOAT_REM)                                                   \
    X(DOUBLE_ADD) X(DOUBLE_SUB) X(DOUBLE_MUL) X(DOUBLE_DIV) X(DOUBLE_REM)                                              \
    X(INT_NEG) X(LONG_NEG) X(FLOAT_NEG) X(DOUBLE_NEG)                                                                  \
    X(I2L) X(I2F) X(I2D) X(L2F) X(L2D) X(F2I) X(F2L) X(F2D) X(D2I) X(D2L) X(D2F) X(I2B) X(I2C) X(I2S)                  \
    X(LCMP) X(FCMPL) X(FCMPG) X(DCMPL) X(DCMPG)                                                                        \
    ORDERED_BRANCHES(X, IF_INT) ORDERED_BRANCHES(X, IF_CONST) ORDERED_BRANCHES(X, IF_LONG)                             \
    UNORDERED_BRANCHES(X, IF_FLOAT) UNORDERED_BRANCHES(X, IF_DOUBLE)                                                   \
    X(JUMP) X(JUMP_FAR) X(SWITCH_DENSE) X(SWITCH_SPARSE)                                                               \
    LOADS(X, GET_ELEMENT) STORES(X, PUT_ELEMENT) /* a and b[c] */                                                      \
    LOADS(X, GET_FIELD) STORES(X, PUT_FIELD)     /* a and the field of b at offset `id` */                             \
    LOADS(X, GET_STATIC) STORES(X, PUT_STATIC)   /* a and the field of vm->statics at offset `id` */                   \
    X(ARRAY_LENGTH) X(CHECK_CAST) X(INSTANCE_OF)                                                                       \
    X(NEW) X(NEW_ARRAY) X(NEW_DIMENSIONS) X(NEW_LAMBDA)                                                                \
    CALLS(X, CALL_STATIC) CALLS(X, CALL_SPECIAL) CALLS(X, CALL_VIRTUAL) CALLS(X, CALL_INTERFACE)                       \
    X(CALL_WITH_APPENDIX) X(CALL_CONSTANT)                                                                             \
    X(RETURN_VOID) X(RETURN_WORD) X(RETURN_BOOLEAN) X(RETURN_CONST) X(RETURN_WIDE) X(THROW)                            \
    X(INTRINSIC_VOID) X(INTRINSIC_WORD) X(INTRINSIC_WIDE) /* return at once if the function succeeds */                 \
    X(MONITOR_ENTER) X(MONITOR_EXIT)                                                                                   \
    X(RESOLVE) /* stands for an operation until its symbolic reference is resolved */                                  \
    X(PREPARE) X(NATIVE) X(LINK_TO) X(UNRUNNABLE) X(EXIT)                                                            \
    X(COUNT) X(COMPILED) /* a point of entry for compiled code, without and with that code; see struct insn */         \
    X(PROFILE)           /* only a handler: it goes before the instruction's own */                                    \
    X(OBSERVE_ENTRY) X(OBSERVE_STEP) X(OBSERVE_LOAD) X(OBSERVE_LOCK)
/* clang-format on */

#define AS_OPERATION(name) DO_##name,
enum operation { OPERATIONS(AS_OPERATION) OPERATION_COUNT };
#undef AS_OPERATION

enum access_width { WIDTH_BYTE, WIDTH_CHAR, WIDTH_SHORT, WIDTH_WORD, WIDTH_WIDE, WIDTH_BOOLEAN, WIDTH_REF };

#endif
