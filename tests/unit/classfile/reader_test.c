#include "analysis/classfile/reader.h"
#include "tests/unit/testing.h"

static const uint8_t data[] = {0xca, 0xfe, 0xba, 0xbe, 0x80, 0x01, 0x07};

TEST(numbers_are_big_endian)
{
    struct reader reader = reader_of((struct bytes){data, sizeof data});
    assert_int_equal(reader_u4(&reader), 0xcafebabe);
    assert_int_equal(reader_u2(&reader), 0x8001);
    assert_false(reader_finished(&reader));
    assert_int_equal(reader_u1(&reader), 7);
    assert_true(reader_finished(&reader));
}

TEST(after_an_overrun_every_read_gives_zero)
{
    struct reader reader = reader_of((struct bytes){data, 3});
    assert_int_equal(reader_u4(&reader), 0);
    assert_int_equal(reader_u1(&reader), 0);
    assert_true(reader.overrun);
    assert_false(reader_finished(&reader));
}

TEST(a_huge_length_does_not_wrap_around)
{
    struct reader reader = reader_of((struct bytes){data, sizeof data});
    assert_int_equal(reader_bytes(&reader, SIZE_MAX).length, 0);
    assert_true(reader.overrun);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_big_endian),
        cmocka_unit_test(after_an_overrun_every_read_gives_zero),
        cmocka_unit_test(a_huge_length_does_not_wrap_around),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
