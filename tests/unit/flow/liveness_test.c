#include "tests/unit/flow/assembly.h"
#include "tests/unit/testing.h"

/* `expected` has a hexadecimal digit for each instruction: the set of its live locals. */
static void assert_live(struct assembly method, const char *expected)
{
    struct flow *flow = assembly_flow(&method);
    assert_non_null(flow);
    char found[16] = "";
    for (uint32_t i = 0; i < flow->insn_count; i++)
        found[i] = "0123456789abcdef"[*flow_live(flow, i)];
    assert_string_equal(found, expected);
    flow_free(flow);
}

TEST(a_local_lives_from_its_store_to_its_last_load)
{
    assert_live((struct assembly){.descriptor = "([I[I)V",
                                  .bytecode = BYTECODE(OP_ALOAD_0, OP_ASTORE_1, OP_ALOAD_1, OP_POP, OP_RETURN)},
                "10200");
}

TEST(a_long_keeps_both_its_slots)
{
    assert_live((struct assembly){.descriptor = "(IJ)J", .bytecode = BYTECODE(OP_LLOAD_1, OP_LRETURN)}, "60");
}

TEST(a_loop_keeps_what_its_next_turn_reads)
{
    assert_live((struct assembly){.descriptor = "([II)V",
                                  .bytecode = BYTECODE(OP_ALOAD_0, OP_POP, OP_ILOAD_1, OP_IFNE, BY(-3), OP_RETURN)},
                "33330");
}

TEST(a_handler_keeps_what_it_reads_even_across_a_store)
{
    assert_live((struct assembly){.descriptor = "([I)V",
                                  .bytecode = BYTECODE(OP_ACONST_NULL, OP_ASTORE_0, OP_RETURN, OP_ALOAD_0, OP_RETURN),
                                  .handler = {1, 2, 3, 0}},
                "11010");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_local_lives_from_its_store_to_its_last_load),
        cmocka_unit_test(a_long_keeps_both_its_slots),
        cmocka_unit_test(a_loop_keeps_what_its_next_turn_reads),
        cmocka_unit_test(a_handler_keeps_what_it_reads_even_across_a_store),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
