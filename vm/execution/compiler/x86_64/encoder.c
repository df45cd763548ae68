#include "vm/execution/compiler/x86_64/encoder.h"

#include <assert.h>

enum { LONGEST_INSTRUCTION = 16, UNBOUND = -1 };
enum { REX = 0x40, REX_B = 1, REX_X = 2, REX_R = 4, REX_W = 8, SIZE_PREFIX = 0x66, ESCAPE = 0x0f };
enum { MODE_INDIRECT = 0x00, MODE_BYTE = 0x40, MODE_WORD = 0x80, MODE_DIRECT = 0xc0 };

struct fixup {
    uint32_t end; /* of the four bytes */
    x86_label label;
};

void x86_start(struct x86_code *code, const uint8_t *origin)
{
    *code = (struct x86_code){.origin = origin};
    utarray_init(&code->positions, &ut_int_icd);
    utarray_init(&code->fixups, &(UT_icd){.sz = sizeof(struct fixup)});
    x86_new_label(code);
}

static int32_t *position_of(const struct x86_code *code, x86_label label)
{
    return _utarray_eltptr(&code->positions, label);
}

void x86_finish(struct x86_code *code)
{
    for (unsigned i = 0; i < utarray_len(&code->fixups); i++) {
        const struct fixup *fixup = _utarray_eltptr(&code->fixups, i);
        assert(*position_of(code, fixup->label) != UNBOUND);
        int32_t distance = *position_of(code, fixup->label) - (int32_t)fixup->end;
        memcpy(code->bytes + fixup->end - sizeof distance, &distance, sizeof distance);
    }
    utarray_done(&code->positions);
    utarray_done(&code->fixups);
}

static void make_room(struct x86_code *code)
{
    if (code->size_bytes + LONGEST_INSTRUCTION <= code->capacity)
        return;
    code->capacity = code->capacity == 0 ? 4096 : 2 * code->capacity;
    code->bytes = memory_resize(code->bytes, code->capacity, 1);
}

static void put(struct x86_code *code, unsigned byte)
{
    code->bytes[code->size_bytes++] = (uint8_t)byte;
}

static void put_number(struct x86_code *code, uint64_t value, unsigned size_bytes)
{
    for (unsigned i = 0; i < size_bytes; i++)
        put(code, (uint8_t)(value >> 8 * i));
}

static bool fits_byte(int64_t value)
{
    return value == (int8_t)value;
}

/* rsp as a base needs an index byte, and rbp a displacement. So do r12 and r13, which have the same low bits. */
static void put_operand(struct x86_code *code, unsigned field, struct x86_operand operand)
{
    unsigned base = operand.base & 7;
    if (!operand.is_memory) {
        put(code, MODE_DIRECT | field << 3 | base);
        return;
    }
    assert(operand.index != RSP);
    unsigned mode = operand.displacement == 0 && base != RBP ? MODE_INDIRECT
                    : fits_byte(operand.displacement)        ? MODE_BYTE
                                                             : MODE_WORD;
    bool has_index_byte = operand.index != NO_REGISTER || base == RSP;
    put(code, mode | field << 3 | (has_index_byte ? RSP : base));
    if (has_index_byte)
        put(code, (unsigned)operand.shift << 6 | (operand.index != NO_REGISTER ? operand.index & 7U : RSP) << 3 | base);
    put_number(code, (uint32_t)operand.displacement, mode == MODE_INDIRECT ? 0 : mode == MODE_BYTE ? 1 : 4);
}

/* `field` is a register or an opcode's extension. Only with a REX prefix are all the low bytes of registers named. */
static void encode(struct x86_code *code, unsigned opcode, enum x86_size size, unsigned field,
                   struct x86_operand operand, bool names_low_byte)
{
    make_room(code);
    unsigned rex = (size == BITS_64 ? REX_W : 0) | (field & 8 ? REX_R : 0) | (operand.index & 8 ? REX_X : 0) |
                   (operand.base & 8 ? REX_B : 0);
    if (size == BITS_16)
        put(code, SIZE_PREFIX);
    if (opcode >> 16 != 0)
        put(code, opcode >> 16);
    if (rex != 0 || names_low_byte)
        put(code, REX | rex);
    if ((opcode >> 8 & 0xff) != 0)
        put(code, ESCAPE);
    put(code, (opcode & 0xff) - (size == BITS_8));
    put_operand(code, field & 7, operand);
}

static bool has_hidden_low_byte(struct x86_operand operand)
{
    return !operand.is_memory && operand.base >= RSP;
}

void x86_binary(struct x86_code *code, enum x86_opcode opcode, enum x86_size size, enum x86_register name,
                struct x86_operand operand)
{
    bool reads_byte = size == BITS_8 || opcode == X86_MOVZX_BYTE || opcode == X86_MOVSX_BYTE;
    encode(code, opcode, size, name, operand,
           (size == BITS_8 && name >= RSP) || (reads_byte && has_hidden_low_byte(operand)));
}

void x86_unary(struct x86_code *code, enum x86_unary opcode, enum x86_size size, struct x86_operand operand)
{
    encode(code, opcode >> 4, size, opcode & 7, operand, false);
}

void x86_immediate(struct x86_code *code, enum x86_opcode opcode, enum x86_size size, struct x86_operand operand,
                   int32_t value)
{
    bool is_short = opcode != X86_STORE && size != BITS_8 && fits_byte(value);
    encode(code,
           opcode == X86_STORE ? 0xc7
           : is_short          ? 0x83
                               : 0x81,
           size, opcode == X86_STORE ? 0 : opcode >> 3, operand, size == BITS_8 && has_hidden_low_byte(operand));
    put_number(code, (uint32_t)value, is_short || size == BITS_8 ? 1 : size == BITS_16 ? 2 : 4);
}

void x86_shift(struct x86_code *code, enum x86_unary opcode, enum x86_size size, struct x86_operand operand,
               unsigned count)
{
    encode(code, 0xc1, size, opcode & 7, operand, false);
    put(code, count);
}

void x86_multiply(struct x86_code *code, enum x86_size size, enum x86_register name, struct x86_operand operand,
                  int32_t value)
{
    encode(code, fits_byte(value) ? 0x6b : 0x69, size, name, operand, false);
    put_number(code, (uint32_t)value, fits_byte(value) ? 1 : 4);
}

void x86_constant(struct x86_code *code, enum x86_register name, uint64_t bits)
{
    bool is_wide = bits > UINT32_MAX;
    if (is_wide && (int64_t)bits == (int32_t)bits) {
        x86_immediate(code, X86_STORE, BITS_64, x86_direct(name), (int32_t)bits);
        return;
    }
    make_room(code);
    if (is_wide || name & 8)
        put(code, REX | (is_wide ? REX_W : 0) | (name & 8 ? REX_B : 0));
    put(code, 0xb8 + (name & 7));
    put_number(code, bits, is_wide ? 8 : 4);
}

void x86_set(struct x86_code *code, enum x86_condition condition, enum x86_register name)
{
    encode(code, 0x0f90 + condition, BITS_32, 0, x86_direct(name), name >= RSP);
}

void x86_spread_sign(struct x86_code *code, enum x86_size size)
{
    make_room(code);
    if (size == BITS_64)
        put(code, REX | REX_W);
    put(code, 0x99);
}

void x86_return(struct x86_code *code)
{
    make_room(code);
    put(code, 0xc3);
}

x86_label x86_new_label(struct x86_code *code)
{
    utarray_push_back(&code->positions, &(int){UNBOUND});
    return utarray_len(&code->positions) - 1;
}

void x86_bind(struct x86_code *code, x86_label label)
{
    *position_of(code, label) = (int32_t)code->size_bytes;
}

void x86_distance_to(struct x86_code *code, x86_label label)
{
    make_room(code);
    put_number(code, 0, 4);
    utarray_push_back(&code->fixups, (&(struct fixup){(uint32_t)code->size_bytes, label}));
}

static void put_long_jump(struct x86_code *code, enum x86_condition condition)
{
    make_room(code);
    if (condition != CC_ALWAYS)
        put(code, ESCAPE);
    put(code, condition == CC_ALWAYS ? 0xe9 : 0x80 + condition);
}

void x86_jump(struct x86_code *code, enum x86_condition condition, x86_label label)
{
    int32_t target = *position_of(code, label), distance = target - (int32_t)(code->size_bytes + 2);
    if (target == UNBOUND || !fits_byte(distance)) {
        put_long_jump(code, condition);
        x86_distance_to(code, label);
        return;
    }
    make_room(code);
    put(code, condition == CC_ALWAYS ? 0xeb : 0x70 + condition);
    put(code, (uint8_t)distance);
}

void x86_address_of(struct x86_code *code, enum x86_register name, x86_label label)
{
    make_room(code);
    put(code, REX | REX_W | (name & 8 ? REX_R : 0));
    put(code, X86_LEA);
    put(code, MODE_INDIRECT | (name & 7U) << 3 | RBP);
    x86_distance_to(code, label);
}

static void put_distance(struct x86_code *code, const void *target)
{
    put_number(code, (uintptr_t)target - ((uintptr_t)code->origin + code->size_bytes + 4), 4);
}

void x86_jump_far(struct x86_code *code, enum x86_condition condition, const void *target)
{
    put_long_jump(code, condition);
    put_distance(code, target);
}

void x86_call_far(struct x86_code *code, const void *target)
{
    make_room(code);
    put(code, 0xe8);
    put_distance(code, target);
}
