#include "analysis/classfile/classfile.h"
#include "analysis/classpath/mapping.h"
#include "tests/unit/testing.h"

static struct bytes sample;

static struct classfile *parse_sample(void)
{
    struct escapade_error error;
    struct classfile *file = classfile_parse(sample, CLASSFILE_UNTRUSTED, &error);
    assert_non_null(file);
    return file;
}

/* Parses the sample with some bytes overwritten, and expects a refusal. */
static void assert_refused(size_t offset, const char *patch, enum escapade_error_kind kind, const char *cause)
{
    uint8_t *data = memcpy(memory_zeroed(sample.length, 1), sample.data, sample.length);
    for (; *patch != '\0'; patch++)
        data[offset++] = (uint8_t)*patch;
    struct escapade_error error;
    assert_null(classfile_parse((struct bytes){data, sample.length}, CLASSFILE_UNTRUSTED, &error));
    assert_int_equal(error.kind, kind);
    assert_contains(error.message, cause);
    free(data);
}

static size_t offset_of(const char *text)
{
    return (size_t)((const uint8_t *)memmem(sample.data, sample.length, text, strlen(text)) - sample.data);
}

TEST(declarations)
{
    struct classfile *file = parse_sample();
    assert_string_equal(file->name, "Sample");
    assert_string_equal(file->super_name, "java/lang/Object");
    assert_string_equal(file->source_file, "Sample.java");
    assert_int_equal(file->interface_count, 1);
    assert_string_equal(file->interface_names[0], "java/lang/Runnable");
    assert_int_equal(file->bootstrap_count, 1);
    assert_int_equal(file->constants[classfile_find_field(file, "BIG", "J")->constant_value].bits64, 1ULL << 40);
    assert_null(classfile_find_method(file, "run", "()I"));
    classfile_free(file);
}

TEST(handlers_lines_and_locals)
{
    struct classfile *file = parse_sample();
    const struct code_attribute *code = classfile_find_method(file, "run", "()V")->code;
    assert_int_equal(code->handler_count, 1);
    assert_string_equal(classfile_text(file, code->handlers[0].catch_type), "java/lang/IllegalStateException");
    assert_int_equal(code_line_at(code, 0), 6);
    assert_int_equal(code_line_at(code, code->handlers[0].start_bci + 1U), 8);
    struct local_variable local;
    assert_false(code_local_at(file, code, 0, 1, &local));
    assert_true(code_local_at(file, code, code->handlers[0].start_bci, 1, &local));
    assert_string_equal(local.name, "task");
    classfile_free(file);
}

/* Each prefix gets a block of its own size, so that AddressSanitizer sees a read past it. */
TEST(every_truncation_is_refused)
{
    for (size_t length = 0; length < sample.length; length++) {
        uint8_t *data = memcpy(memory_zeroed(length, 1), sample.data, length);
        for (enum classfile_origin origin = CLASSFILE_UNTRUSTED; origin <= CLASSFILE_JDK; origin++) {
            struct escapade_error error;
            assert_null(classfile_parse((struct bytes){data, length}, origin, &error));
            assert_int_equal(error.kind, ESCAPADE_ERROR_FORMAT);
            assert_contains(error.message, "truncated");
        }
        free(data);
    }
}

TEST(damage_is_named)
{
    assert_refused(0, "PK", ESCAPADE_ERROR_FORMAT, "not a class file");
    assert_refused(7, "\x2c", ESCAPADE_ERROR_VERSION, "version 44.0");
    assert_refused(7, "\x46", ESCAPADE_ERROR_VERSION, "version 70.0");
    assert_refused(7, "\x32", ESCAPADE_ERROR_FORMAT, "unknown in class file version 50");
    assert_refused(11, "\xff\xff", ESCAPADE_ERROR_FORMAT, "constant #1 refers to a missing constant");
    assert_refused(offset_of("BIG"), "\xff", ESCAPADE_ERROR_FORMAT, "not modified UTF-8");
    assert_refused(offset_of("BIG"), "B;", ESCAPADE_ERROR_FORMAT, "illegal field name");
    assert_refused(offset_of("Code"), "Coda", ESCAPADE_ERROR_FORMAT, "neither abstract nor native");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(declarations),
        cmocka_unit_test(handlers_lines_and_locals),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(damage_is_named),
    };
    struct escapade_error error;
    assert_true(mapping_open(&sample, TEST_CLASSES "/Sample.class", &error));
    return cmocka_run_group_tests(tests, NULL, NULL);
}
