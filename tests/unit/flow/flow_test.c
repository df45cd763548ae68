#include "tests/unit/flow/assembly.h"
#include "tests/unit/testing.h"

TEST(short_and_wide_forms_are_folded)
{
    struct assembly method = {.descriptor = "(I)V",
                              .bytecode = BYTECODE(OP_ICONST_M1, OP_ISTORE_2, OP_WIDE, OP_IINC, 0, 2, 1, 0, OP_RETURN)};
    struct flow *flow = assembly_flow(&method);
    assert_int_equal(flow->insn_count, 4);
    assert_int_equal(flow->insns[0].opcode, OP_SIPUSH);
    assert_int_equal(flow->insns[0].operand, -1);
    assert_int_equal(flow->insns[1].opcode, OP_ISTORE);
    assert_int_equal(flow->insns[1].operand, 2);
    assert_int_equal(flow->insns[2].extra, 256);
    assert_int_equal(flow->insns[3].bci, 8);
    flow_free(flow);
}

TEST(depths_count_slots_and_references_include_the_stack)
{
    struct assembly method = {.descriptor = "(J[I)V", .bytecode = BYTECODE(OP_LLOAD_0, OP_ALOAD_2, OP_RETURN)};
    struct flow *flow = assembly_flow(&method);
    assert_int_equal(flow->insns[2].depth, 3);
    assert_int_equal(*flow_references(flow, 2), 1 << 2 | 1 << (ASSEMBLY_LOCALS + 2));
    flow_free(flow);
}

TEST(a_slot_of_two_kinds_is_unusable_after_the_merge)
{
    struct assembly method = {.descriptor = "(I[I[I)V",
                              .bytecode = BYTECODE(OP_ILOAD_0, OP_IFEQ, BY(5), OP_ICONST_0, OP_ISTORE_1, OP_RETURN)};
    struct flow *flow = assembly_flow(&method);
    enum slot_kind kinds[ASSEMBLY_LOCALS];
    const enum slot_kind expected[] = {SLOT_INT, SLOT_UNUSABLE, SLOT_REFERENCE, SLOT_UNUSABLE};
    flow_kinds(flow, 4, kinds);
    assert_memory_equal(kinds, expected, sizeof kinds);
    assert_int_equal(*flow_references(flow, 4), 1 << 2);
    flow_free(flow);
}

TEST(unreachable_code_is_dropped)
{
    struct assembly method = {.descriptor = "()V", .bytecode = BYTECODE(OP_GOTO, BY(4), OP_IADD, OP_RETURN)};
    struct flow *flow = assembly_flow(&method);
    assert_int_equal(flow->insn_count, 2);
    assert_int_equal(flow->insns[0].target, 1);
    assert_int_equal(flow->insns[1].bci, 4);
    flow_free(flow);
}

TEST(a_handler_covers_its_range_and_starts_with_the_exception)
{
    struct assembly method = {
        .descriptor = "()V", .bytecode = BYTECODE(OP_NOP, OP_NOP, OP_RETURN, OP_ATHROW), .handler = {1, 2, 3, 0}};
    struct flow *flow = assembly_flow(&method);
    assert_null(flow->insns[0].handlers);
    assert_int_equal(flow->insns[1].handlers->items[0].target, 3);
    assert_null(flow->insns[2].handlers);
    assert_int_equal(*flow_references(flow, 3), 1 << ASSEMBLY_LOCALS);
    flow_free(flow);
}

TEST(each_copy_of_a_subroutine_has_its_own_references)
{
    struct assembly method = {.descriptor = "([I)V",
                              .bytecode = BYTECODE(OP_JSR, BY(9), OP_ICONST_0, OP_ISTORE_0, OP_JSR, BY(4), OP_RETURN,
                                                   OP_ASTORE_1, OP_RET, 1)};
    struct flow *flow = assembly_flow(&method);
    unsigned copies = 0;
    for (uint32_t i = 0; i < flow->insn_count; i++) {
        if (flow->insns[i].opcode == OP_RET) {
            bool is_first_call = flow->insns[flow->insns[i].target].bci == 3;
            assert_int_equal(*flow_references(flow, i), is_first_call ? 1 : 0);
            copies++;
        }
    }
    assert_int_equal(copies, 2);
    flow_free(flow);
}

TEST(bad_code_is_refused_with_its_offset)
{
    const struct {
        struct bytes bytecode;
        const char *message;
    } cases[] = {
        {BYTECODE(OP_NOP, OP_POP, OP_RETURN), "T.m()V at offset 1: operand stack underflow"},
        {BYTECODE(OP_LCONST_0, OP_DUP2, OP_DUP2, OP_RETURN), "at offset 2: operand stack overflow"},
        {BYTECODE(OP_FCONST_0, OP_INEG, OP_RETURN), "at offset 1: an operand is of the wrong type"},
        {BYTECODE(OP_NOP), "at offset 0: control falls off the end"},
        {BYTECODE(OP_ICONST_0, OP_GOTO, BY(-1)), "at offset 0: paths with different operand stack depths"},
        {BYTECODE(OP_NOP, OP_GOTO, BY(1)), "at offset 1: "},
        {BYTECODE(OP_NOP, OP_SIPUSH, 0), "at offset 1: "},
        {BYTECODE(OP_NOP, 0xff), "at offset 1: "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct assembly method = {.descriptor = "()V", .bytecode = cases[i].bytecode};
        assert_null(assembly_flow(&method));
        assert_int_equal(method.error.kind, ESCAPADE_ERROR_VERIFY);
        assert_contains(method.error.message, cases[i].message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_and_wide_forms_are_folded),
        cmocka_unit_test(depths_count_slots_and_references_include_the_stack),
        cmocka_unit_test(a_slot_of_two_kinds_is_unusable_after_the_merge),
        cmocka_unit_test(unreachable_code_is_dropped),
        cmocka_unit_test(a_handler_covers_its_range_and_starts_with_the_exception),
        cmocka_unit_test(each_copy_of_a_subroutine_has_its_own_references),
        cmocka_unit_test(bad_code_is_refused_with_its_offset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
