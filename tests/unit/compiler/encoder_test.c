/* Encodes each form with every kind of register and operand, and has objdump say what the bytes mean. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/unit/testing.h"
#include "vm/execution/compiler/backend.h"
#include "vm/execution/compiler/x86_64/encoder.h"

struct listing {
    struct x86_code code;
    struct pool pool;
    UT_array expected;
};

static const char *const conditions[] = {"o",  "no", "b",  "ae", "e",  "ne", "be", "a", "s",
                                         "ns", "p",  "np", "l",  "ge", "le", "g",  "mp"};

#define EXPECT(listing, ...) \
    utarray_push_back(&(listing)->expected, &(char *){pool_format(&(listing)->pool, __VA_ARGS__)})

static const char *name_of(struct listing *listing, enum x86_register name, enum x86_size size)
{
    static const char *const words[] = {"ax", "cx", "dx", "bx", "sp", "bp", "si", "di"};
    static const char *const bytes[] = {"al", "cl", "dl", "bl", "spl", "bpl", "sil", "dil"};
    static const char *const prefixes[] = {"", "", "e", "r"}, *const suffixes[] = {"b", "w", "d", ""};
    if (name >= XMM0)
        return pool_format(&listing->pool, "xmm%d", name - XMM0);
    if (name >= R8)
        return pool_format(&listing->pool, "r%d%s", name, suffixes[size]);
    return size == BITS_8 ? bytes[name] : pool_format(&listing->pool, "%s%s", prefixes[size], words[name]);
}

static const char *address_of(struct listing *listing, struct x86_operand operand)
{
    struct pool *pool = &listing->pool;
    int64_t displacement = operand.displacement;
    const char *index = operand.index == NO_REGISTER
                            ? ""
                            : pool_format(pool, "+%s*%d", name_of(listing, operand.index, BITS_64), 1 << operand.shift);
    bool shows_displacement = displacement != 0 || operand.base == RBP || operand.base == R13;
    return pool_format(pool, "[%s%s%s]", name_of(listing, operand.base, BITS_64), index,
                       shows_displacement
                           ? pool_format(pool, "%c0x%" PRIx64, displacement < 0 ? '-' : '+', imaxabs(displacement))
                           : "");
}

static const char *text_of(struct listing *listing, struct x86_operand operand, enum x86_size size)
{
    static const char *const sizes[] = {"BYTE", "WORD", "DWORD", "QWORD"};
    return operand.is_memory ? pool_format(&listing->pool, "%s PTR %s", sizes[size], address_of(listing, operand))
                             : name_of(listing, operand.base, size);
}

/* The sixteen registers from `first`, and then memory. */
enum { OPERAND_COUNT = 48 };

static struct x86_operand nth_operand(unsigned index, enum x86_register first)
{
    static const int32_t displacements[] = {0, 127, -128, 128, -129, INT32_MAX, INT32_MIN};
    enum x86_register base = index % 16, scaled = (index * 7 + 3) % 16;
    if (index < 16)
        return x86_direct(first + index);
    return x86_indexed(base, index < 32 || scaled == RSP ? NO_REGISTER : scaled,
                       index < 32 || scaled == RSP ? 0 : index % 4,
                       index < 32 ? 0 : displacements[index % COUNT_OF(displacements)]);
}

#define FOR_OPERANDS(name) for (unsigned name = 0; name < OPERAND_COUNT; name++)

static uint64_t masked(int64_t value, enum x86_size size)
{
    return (uint64_t)value & UINT64_MAX >> (64 - (8 << size));
}

static void squeeze(char *text)
{
    char *to = text;
    for (const char *from = text; *from != '\0' && *from != '\n' && *from != '#'; from++)
        if (*from != ' ' || (from[1] != ' ' && from[1] != '\n' && from[1] != '#'))
            *to++ = *from;
    *to = '\0';
}

static void disassemble_and_compare(struct listing *listing)
{
    char path[] = "/tmp/escapade-code-XXXXXX", line[256];
    int file = mkstemp(path);
    x86_finish(&listing->code);
    assert_int_equal(write(file, listing->code.bytes, listing->code.size_bytes), listing->code.size_bytes);
    close(file);
    FILE *output = popen(
        pool_format(&listing->pool, "objdump -D -z -b binary -m i386:x86-64 -M intel --no-show-raw-insn %s", path),
        "r");
    unsigned count = 0;
    while (fgets(line, sizeof line, output) != NULL) {
        char *instruction = strstr(line, ":\t");
        if (instruction == NULL)
            continue;
        squeeze(instruction + 2);
        assert_true(count < utarray_len(&listing->expected));
        assert_string_equal(instruction + 2, ((char **)listing->expected.d)[count++]);
    }
    unlink(path);
    assert_int_equal(pclose(output), 0);
    assert_int_equal(count, utarray_len(&listing->expected));
}

static void check(void (*write_code)(struct listing *listing))
{
    if (!backend_is_for_this_processor())
        skip();
    struct listing listing = {0};
    x86_start(&listing.code, NULL);
    utarray_init(&listing.expected, &ut_ptr_icd);
    write_code(&listing);
    disassemble_and_compare(&listing);
    free(listing.code.bytes);
    utarray_done(&listing.expected);
    pool_free(&listing.pool);
}

enum { SAME = -1, IS_STORE = 1, HAS_XMM = 2, TAKES_XMM = 4, ONLY_MEMORY = 8, ONLY_REGISTER = 16 };

static const struct form {
    const char *name;
    unsigned opcode;
    enum x86_size least, most;
    int operand_size;
    unsigned flags;
} forms[] = {
    {"add", X86_ADD, BITS_8, BITS_64, SAME, 0},
    {"or", X86_OR, BITS_32, BITS_64, SAME, 0},
    {"and", X86_AND, BITS_32, BITS_64, SAME, 0},
    {"sub", X86_SUB, BITS_8, BITS_64, SAME, 0},
    {"xor", X86_XOR, BITS_32, BITS_64, SAME, 0},
    {"cmp", X86_CMP, BITS_32, BITS_64, SAME, 0},
    {"add", X86_ADD_STORE, BITS_32, BITS_64, SAME, IS_STORE},
    {"test", X86_TEST, BITS_8, BITS_64, SAME, IS_STORE},
    {"mov", X86_STORE, BITS_8, BITS_64, SAME, IS_STORE},
    {"mov", X86_LOAD, BITS_32, BITS_64, SAME, 0},
    {"lea", X86_LEA, BITS_32, BITS_64, SAME, ONLY_MEMORY},
    {"movsxd", X86_MOVSXD, BITS_64, BITS_64, BITS_32, 0},
    {"imul", X86_IMUL, BITS_32, BITS_64, SAME, 0},
    {"movzx", X86_MOVZX_BYTE, BITS_32, BITS_32, BITS_8, 0},
    {"movzx", X86_MOVZX_WORD, BITS_32, BITS_32, BITS_16, 0},
    {"movsx", X86_MOVSX_BYTE, BITS_32, BITS_32, BITS_8, 0},
    {"movsx", X86_MOVSX_WORD, BITS_32, BITS_32, BITS_16, 0},
    {"cmovle", X86_CMOV + (unsigned)CC_LE, BITS_32, BITS_64, SAME, 0},
    {"movaps", X86_MOVAPS, BITS_32, BITS_32, SAME, HAS_XMM | TAKES_XMM | ONLY_REGISTER},
    {"xorps", X86_XORPS, BITS_32, BITS_32, SAME, HAS_XMM | TAKES_XMM | ONLY_REGISTER},
    {"movd", X86_MOVD, BITS_32, BITS_32, SAME, HAS_XMM},
    {"movq", X86_MOVD, BITS_64, BITS_64, SAME, HAS_XMM},
    {"movd", X86_MOVD_FROM, BITS_32, BITS_32, SAME, HAS_XMM | IS_STORE},
    {"movq", X86_MOVD_FROM, BITS_64, BITS_64, SAME, HAS_XMM | IS_STORE},
    {"ucomiss", X86_UCOMISS, BITS_32, BITS_32, BITS_32, HAS_XMM | TAKES_XMM},
    {"ucomisd", X86_UCOMISD, BITS_32, BITS_32, BITS_64, HAS_XMM | TAKES_XMM},
    {"movss", X86_MOVS + X86_SINGLE, BITS_32, BITS_32, BITS_32, HAS_XMM | TAKES_XMM},
    {"movsd", X86_MOVS_STORE + X86_DOUBLE, BITS_32, BITS_32, BITS_64, HAS_XMM | TAKES_XMM | IS_STORE},
    {"cvtsi2sd", X86_CVTSI2S + X86_DOUBLE, BITS_32, BITS_64, SAME, HAS_XMM},
    {"cvttss2si", X86_CVTTS2SI + X86_SINGLE, BITS_32, BITS_64, BITS_32, TAKES_XMM},
    {"sqrtsd", X86_SQRTS + X86_DOUBLE, BITS_32, BITS_32, BITS_64, HAS_XMM | TAKES_XMM},
    {"addss", X86_ADDS + X86_SINGLE, BITS_32, BITS_32, BITS_32, HAS_XMM | TAKES_XMM},
    {"mulsd", X86_MULS + X86_DOUBLE, BITS_32, BITS_32, BITS_64, HAS_XMM | TAKES_XMM},
    {"cvtss2sd", X86_CVTS2S + X86_SINGLE, BITS_32, BITS_32, BITS_32, HAS_XMM | TAKES_XMM},
    {"subsd", X86_SUBS + X86_DOUBLE, BITS_32, BITS_32, BITS_64, HAS_XMM | TAKES_XMM},
    {"divss", X86_DIVS + X86_SINGLE, BITS_32, BITS_32, BITS_32, HAS_XMM | TAKES_XMM},
};

static void write_binary(struct listing *listing, const struct form *form, enum x86_size size, enum x86_register name,
                         struct x86_operand operand)
{
    if (form->flags & (operand.is_memory ? ONLY_REGISTER : ONLY_MEMORY))
        return;
    x86_binary(&listing->code, form->opcode, size, name, operand);
    const char *first = name_of(listing, name, size);
    const char *second =
        form->flags & ONLY_MEMORY
            ? address_of(listing, operand)
            : text_of(listing, operand, form->operand_size == SAME ? size : (enum x86_size)form->operand_size);
    EXPECT(listing, "%s %s,%s", form->name, form->flags & IS_STORE ? second : first,
           form->flags & IS_STORE ? first : second);
}

static void write_binaries(struct listing *listing)
{
    for (const struct form *form = forms; form < forms + COUNT_OF(forms); form++)
        for (enum x86_size size = form->least; size <= form->most; size++)
            for (unsigned name = 0; name < 16; name++)
                FOR_OPERANDS (i)
                    write_binary(listing, form, size, name + (form->flags & HAS_XMM ? XMM0 : RAX),
                                 nth_operand(i, form->flags & TAKES_XMM ? XMM0 : RAX));
}

static void write_unaries_of(struct listing *listing, struct x86_operand operand, enum x86_size size)
{
    static const struct {
        const char *name;
        enum x86_unary opcode;
    } shifts[] = {{"shl", X86_SHL}, {"shr", X86_SHR}, {"sar", X86_SAR}},
      sized[] = {{"neg", X86_NEG}, {"idiv", X86_IDIV}, {"inc", X86_INC}},
      wide[] = {{"call", X86_CALL}, {"jmp", X86_JMP}, {"push", X86_PUSH}, {"pop", X86_POP}};
    const char *text = text_of(listing, operand, size);
    for (size_t i = 0; i < COUNT_OF(shifts); i++) {
        x86_unary(&listing->code, shifts[i].opcode, size, operand);
        EXPECT(listing, "%s %s,cl", shifts[i].name, text);
        x86_shift(&listing->code, shifts[i].opcode, size, operand, 31);
        EXPECT(listing, "%s %s,0x1f", shifts[i].name, text);
        x86_unary(&listing->code, sized[i].opcode, size, operand);
        EXPECT(listing, "%s %s", sized[i].name, text);
    }
    for (size_t i = 0; i < COUNT_OF(wide); i++) {
        x86_unary(&listing->code, wide[i].opcode, BITS_32, operand);
        EXPECT(listing, "%s %s", wide[i].name, text_of(listing, operand, BITS_64));
    }
}

static void write_unaries(struct listing *listing)
{
    FOR_OPERANDS (i)
        for (enum x86_size size = BITS_32; size <= BITS_64; size++)
            write_unaries_of(listing, nth_operand(i, RAX), size);
    x86_spread_sign(&listing->code, BITS_32);
    EXPECT(listing, "cdq");
    x86_spread_sign(&listing->code, BITS_64);
    EXPECT(listing, "cqo");
    x86_return(&listing->code);
    EXPECT(listing, "ret");
}

static void write_immediates_of(struct listing *listing, struct x86_operand operand, enum x86_size size, int32_t value)
{
    static const struct {
        const char *name;
        enum x86_opcode opcode;
    } opcodes[] = {{"add", X86_ADD}, {"or", X86_OR},   {"and", X86_AND},  {"sub", X86_SUB},
                   {"xor", X86_XOR}, {"cmp", X86_CMP}, {"mov", X86_STORE}};
    for (size_t i = 0; i < COUNT_OF(opcodes); i++) {
        x86_immediate(&listing->code, opcodes[i].opcode, size, operand, value);
        EXPECT(listing, "%s %s,0x%" PRIx64, opcodes[i].name, text_of(listing, operand, size), masked(value, size));
    }
    if (size < BITS_32)
        return;
    x86_multiply(&listing->code, size, R9, operand, value);
    EXPECT(listing, "imul %s,%s,0x%" PRIx64, name_of(listing, R9, size), text_of(listing, operand, size),
           masked(value, size));
}

static void write_immediates(struct listing *listing)
{
    static const int32_t values[] = {0, 127, 128, -128, -129, INT32_MAX, INT32_MIN};
    static const uint64_t constants[] = {0,          UINT32_MAX,          UINT64_C(1) << 32,
                                         UINT64_MAX, (uint64_t)INT32_MIN, (uint64_t)INT32_MIN - 1};
    FOR_OPERANDS (i)
        for (enum x86_size size = BITS_8; size <= BITS_64; size++)
            for (size_t k = 0; k < COUNT_OF(values); k++)
                write_immediates_of(listing, nth_operand(i, RAX), size, values[k]);
    for (enum x86_register name = RAX; name <= R15; name++) {
        for (const uint64_t *bits = constants; bits < constants + COUNT_OF(constants); bits++) {
            bool is_short = *bits <= UINT32_MAX || *bits >= (uint64_t)INT32_MIN;
            x86_constant(&listing->code, name, *bits);
            EXPECT(listing, "%s %s,0x%" PRIx64, is_short ? "mov" : "movabs",
                   name_of(listing, name, *bits <= UINT32_MAX ? BITS_32 : BITS_64), *bits);
        }
        x86_set(&listing->code, (enum x86_condition)name, name);
        EXPECT(listing, "set%s %s", conditions[name], name_of(listing, name, BITS_8));
    }
}

/* The jumps back to the start are short at first, and then long. */
static void write_jumps(struct listing *listing)
{
    struct x86_code *code = &listing->code;
    x86_label start = x86_new_label(code);
    x86_bind(code, start);
    for (enum x86_condition condition = CC_O; condition <= CC_ALWAYS; condition++) {
        x86_label next = x86_new_label(code);
        x86_jump(code, condition, start);
        EXPECT(listing, "j%s 0x0", conditions[condition]);
        x86_jump(code, condition, next);
        x86_bind(code, next);
        EXPECT(listing, "j%s 0x%zx", conditions[condition], code->size_bytes);
        x86_jump_far(code, condition, (const void *)0x12345);
        EXPECT(listing, "j%s 0x12345", conditions[condition]);
    }
    x86_call_far(code, (const void *)0x10);
    EXPECT(listing, "call 0x10");
    x86_address_of(code, R10, start);
    EXPECT(listing, "lea r10,[rip+0x%zx]", -code->size_bytes);
}

TEST(a_register_and_an_operand)
{
    check(write_binaries);
}

TEST(one_operand_or_none)
{
    check(write_unaries);
}

TEST(immediates)
{
    check(write_immediates);
}

TEST(jumps)
{
    check(write_jumps);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_register_and_an_operand),
                                       cmocka_unit_test(one_operand_or_none), cmocka_unit_test(immediates),
                                       cmocka_unit_test(jumps)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
