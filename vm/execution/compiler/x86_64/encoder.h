/* Encodes the x86-64 instructions that the back end uses. All are in the first processors of that kind. */
#ifndef VM_EXECUTION_COMPILER_X86_64_ENCODER_H
#define VM_EXECUTION_COMPILER_X86_64_ENCODER_H

#include <stdbool.h>

#include "analysis/support/memory.h"

/* Numbered as places are. */
enum x86_register {
    RAX,
    RCX,
    RDX,
    RBX,
    RSP,
    RBP,
    RSI,
    RDI,
    R8,
    R9,
    R10,
    R11,
    R12,
    R13,
    R14,
    R15,
    XMM0,
    XMM1,
    XMM2,
    XMM15 = XMM0 + 15,
    NO_REGISTER,
};

/* A register, or the memory at base + (index << shift) + displacement. */
struct x86_operand {
    bool is_memory;
    enum x86_register base : 8, index : 8;
    uint8_t shift;
    int32_t displacement;
};

static inline struct x86_operand x86_direct(enum x86_register name)
{
    return (struct x86_operand){.base = name, .index = NO_REGISTER};
}

static inline struct x86_operand x86_indexed(enum x86_register base, enum x86_register index, unsigned shift,
                                             int64_t displacement)
{
    return (struct x86_operand){true, base, index, (uint8_t)shift, (int32_t)displacement};
}

static inline struct x86_operand x86_at(enum x86_register base, int64_t displacement)
{
    return x86_indexed(base, NO_REGISTER, 0, displacement);
}

enum x86_size { BITS_8, BITS_16, BITS_32, BITS_64 };

/* Those that take a register and an operand: a prefix, an escape and an opcode, a byte each. The register is the
 * destination unless the name says STORE or FROM. A floating one takes BITS_64 only for a 64-bit integer operand. */
enum x86_opcode {
    X86_ADD = 0x03,
    X86_OR = 0x0b,
    X86_AND = 0x23,
    X86_SUB = 0x2b,
    X86_XOR = 0x33,
    X86_CMP = 0x3b,
    X86_ADD_STORE = 0x01,

    X86_TEST = 0x85,
    X86_STORE = 0x89,
    X86_LOAD = 0x8b,
    X86_LEA = 0x8d,
    X86_MOVSXD = 0x63,
    X86_IMUL = 0x0faf,
    X86_MOVZX_BYTE = 0x0fb6,
    X86_MOVZX_WORD = 0x0fb7,
    X86_MOVSX_BYTE = 0x0fbe,
    X86_MOVSX_WORD = 0x0fbf,
    X86_CMOV = 0x0f40, /* plus a condition */
    X86_MOVAPS = 0x0f28,
    X86_XORPS = 0x0f57,
    X86_MOVD = 0x660f6e,
    X86_MOVD_FROM = 0x660f7e,
    X86_UCOMISS = 0x0f2e,
    X86_UCOMISD = 0x660f2e,
    /* These need SINGLE or DOUBLE added. */
    X86_MOVS = 0x0f10,
    X86_MOVS_STORE = 0x0f11,
    X86_CVTSI2S = 0x0f2a,
    X86_CVTTS2SI = 0x0f2c,
    X86_SQRTS = 0x0f51,
    X86_ADDS = 0x0f58,
    X86_MULS = 0x0f59,
    X86_CVTS2S = 0x0f5a,
    X86_SUBS = 0x0f5c,
    X86_DIVS = 0x0f5e,
    X86_SINGLE = 0xf30000,
    X86_DOUBLE = 0xf20000,
};

/* Those that take one operand: an opcode, and then its extension in a nibble. Shifts are by cl. */
enum x86_unary {
    X86_SHL = 0xd34,
    X86_SHR = 0xd35,
    X86_SAR = 0xd37,
    X86_NEG = 0xf73,
    X86_IDIV = 0xf77,
    X86_INC = 0xff0,
    X86_CALL = 0xff2,
    X86_JMP = 0xff4,
    X86_PUSH = 0xff6,
    X86_POP = 0x8f0, /* the last four as BITS_32 */
};

/* Each follows or precedes its opposite. */
enum x86_condition {
    CC_O,
    CC_NO,
    CC_B,
    CC_AE,
    CC_E,
    CC_NE,
    CC_BE,
    CC_A,
    CC_S,
    CC_NS,
    CC_P,
    CC_NP,
    CC_L,
    CC_GE,
    CC_LE,
    CC_G,
    CC_ALWAYS,
};

/* 0 is no label. */
typedef uint32_t x86_label;

struct x86_code {
    uint8_t *bytes;
    size_t size_bytes, capacity;
    const uint8_t *origin; /* where it will run */
    UT_array positions;    /* by label */
    UT_array fixups;
};

void x86_start(struct x86_code *code, const uint8_t *origin);

/* Fills in the jumps. The bytes are then the caller's. */
void x86_finish(struct x86_code *code);

void x86_binary(struct x86_code *code, enum x86_opcode opcode, enum x86_size size, enum x86_register name,
                struct x86_operand operand);
void x86_unary(struct x86_code *code, enum x86_unary opcode, enum x86_size size, struct x86_operand operand);

/* For the opcodes from X86_ADD to X86_CMP, and X86_STORE. The operand is the destination. */
void x86_immediate(struct x86_code *code, enum x86_opcode opcode, enum x86_size size, struct x86_operand operand,
                   int32_t value);
void x86_shift(struct x86_code *code, enum x86_unary opcode, enum x86_size size, struct x86_operand operand,
               unsigned count);
void x86_multiply(struct x86_code *code, enum x86_size size, enum x86_register name, struct x86_operand operand,
                  int32_t value);

/* Leaves the flags as they are. */
void x86_constant(struct x86_code *code, enum x86_register name, uint64_t bits);

/* Sets the low byte. */
void x86_set(struct x86_code *code, enum x86_condition condition, enum x86_register name);

/* cdq or cqo */
void x86_spread_sign(struct x86_code *code, enum x86_size size);
void x86_return(struct x86_code *code);

x86_label x86_new_label(struct x86_code *code);
void x86_bind(struct x86_code *code, x86_label label);
void x86_jump(struct x86_code *code, enum x86_condition condition, x86_label label);
void x86_address_of(struct x86_code *code, enum x86_register name, x86_label label);

/* Four bytes that hold the distance from their end to the label. */
void x86_distance_to(struct x86_code *code, x86_label label);

/* To code within 2 GiB of the origin. */
void x86_jump_far(struct x86_code *code, enum x86_condition condition, const void *target);
void x86_call_far(struct x86_code *code, const void *target);

#endif
