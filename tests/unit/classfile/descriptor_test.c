#include "analysis/classfile/descriptor.h"
#include "tests/unit/testing.h"

TEST(field_descriptors)
{
    static const char *const good[] = {"I", "[[D", "La/B$1;", "L\xc3\xa9 x;"};
    static const char *const bad[] = {"", "V", "[V", "II", "[", "L;", "La", "La.B;", "La//B;", "La/;", "L[I;", "()V"};
    for (size_t i = 0; i < COUNT_OF(good); i++)
        assert_true(descriptor_is_field(good[i]));
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(descriptor_is_field(bad[i]));
}

TEST(method_descriptors)
{
    static const char *const bad[] = {"", "I", "(", "()", "(V)V", "(I", "()VV", "()[V", "(La)V"};
    assert_true(descriptor_is_method("()V"));
    assert_true(descriptor_is_method("(I[JLa/B;)[La/B;"));
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(descriptor_is_method(bad[i]));
}

TEST(an_array_has_at_most_255_dimensions)
{
    char text[258] = {[256] = 'I'};
    memset(text, '[', 256);
    assert_false(descriptor_is_field(text));
    assert_true(descriptor_is_field(text + 1));
}

TEST(long_and_double_take_two_slots_but_their_arrays_one)
{
    assert_int_equal(descriptor_parameter_slots("()J"), 0);
    assert_int_equal(descriptor_parameter_slots("(JD[JLJD;Z)V"), 7);
}

TEST(a_parenthesis_in_a_class_name_does_not_end_the_parameters)
{
    assert_true(descriptor_is_method("(La)V;)J"));
    assert_string_equal(descriptor_result("(La)V;)J"), "J");
}

TEST(names_as_in_source)
{
    struct pool pool = {0};
    assert_string_equal(descriptor_source_name(&pool, "[[La/B;I"), "a.B[][]");
    assert_string_equal(class_source_name(&pool, "[Z"), "boolean[]");
    assert_string_equal(class_source_name(&pool, "I"), "I");
    pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(field_descriptors),
        cmocka_unit_test(method_descriptors),
        cmocka_unit_test(an_array_has_at_most_255_dimensions),
        cmocka_unit_test(long_and_double_take_two_slots_but_their_arrays_one),
        cmocka_unit_test(a_parenthesis_in_a_class_name_does_not_end_the_parameters),
        cmocka_unit_test(names_as_in_source),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
