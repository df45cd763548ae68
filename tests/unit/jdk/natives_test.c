/* Sets the list of natives against the JDK's image. */
#include "analysis/classfile/descriptor.h"
#include "analysis/classpath/classpath.h"
#include "analysis/jdk/natives.h"
#include "tests/unit/testing.h"

static unsigned reference_parameters(const struct member_info *method)
{
    unsigned count = !(method->access & ACC_STATIC);
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_next(type))
        count += descriptor_type(type) == TYPE_REFERENCE;
    return count;
}

static void check_method(const struct classfile *file, const struct native_method *row)
{
    assert_ptr_equal(natives_find(file->name, row->name, row->descriptor).method, row);
    const struct member_info *method = classfile_find_method(file, row->name, row->descriptor);
    if (method == NULL) {
        if (!row->is_optional)
            fail_msg("the JDK has no %s.%s%s", file->name, row->name, row->descriptor);
        return;
    }
    if (!row->is_optional && ((method->access & ACC_NATIVE) == 0) != row->replaces_bytecode)
        fail_msg("%s.%s is %snative", file->name, row->name, row->replaces_bytecode ? "" : "not ");
    for (unsigned i = reference_parameters(method); i < MOST_DECLARED_USES; i++)
        if (row->uses[i] != UNDECLARED)
            fail_msg("%s.%s has more uses than references", file->name, row->name);
}

TEST(each_row_is_the_only_one_for_a_method_of_the_image)
{
    struct escapade_error error;
    struct jdk *jdk = jdk_open(NULL, &error);
    assert_non_null(jdk);
    struct classpath *path = classpath_create(jdk);
    for (const struct native_method *row = native_methods, *end = row + native_method_count; row < end;) {
        bool is_expected = jdk_range_has(row->jdks, jdk->feature_version);
        struct classfile *file = is_expected ? classpath_load(path, row->name, &error) : NULL;
        if (is_expected && file == NULL)
            fail_msg("the JDK has no %s", row->name);
        for (row++; row < end && row->descriptor != NULL; row++)
            if (file != NULL && jdk_range_has(row->jdks, jdk->feature_version))
                check_method(file, row);
        classfile_free(file);
    }
    classpath_free(path);
    jdk_close(jdk);
}

TEST(another_descriptor_or_class_matches_nothing)
{
    assert_int_equal(natives_find("java/lang/Object", "hashCode", "()I").method->uses[0], READS);
    assert_null(natives_find("java/lang/Object", "hashCode", "()J").method);
    assert_null(natives_find("java/lang/String", "hashCode", "()I").method);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_row_is_the_only_one_for_a_method_of_the_image),
        cmocka_unit_test(another_descriptor_or_class_matches_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
