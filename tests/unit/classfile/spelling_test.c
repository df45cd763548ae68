#include "analysis/classfile/spelling.h"

#include <math.h>

#include "tests/unit/testing.h"

TEST(reals_read_as_in_java)
{
    static const struct {
        double value;
        const char *text;
    } doubles[] = {{100, "100.0"},   {-0.0, "-0.0"},         {0.001, "0.001"},         {0.0005, "5.0E-4"},
                   {1e10, "1.0E10"}, {9999999, "9999999.0"}, {-INFINITY, "-Infinity"}, {0.1F, "0.10000000149011612"}};
    struct pool pool = {0};
    for (size_t i = 0; i < COUNT_OF(doubles); i++)
        assert_string_equal(spelling_real(&pool, doubles[i].value, false), doubles[i].text);
    assert_string_equal(spelling_real(&pool, 0.1F, true), "0.1");
    pool_free(&pool);
}

TEST(every_unit_reads_back)
{
    struct pool pool = {0};
    assert_string_equal(spelling_unit(&pool, 0), "\xc0\x80");
    for (uint32_t unit = 0; unit <= UINT16_MAX; unit++) {
        const char *text = spelling_unit(&pool, (uint16_t)unit);
        assert_int_equal(spelling_next_unit(&text), unit);
        assert_int_equal(*text, '\0');
    }
    pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reals_read_as_in_java),
        cmocka_unit_test(every_unit_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
