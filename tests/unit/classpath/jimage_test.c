#include "analysis/classfile/reader.h"
#include "analysis/classpath/jdk.h"
#include "tests/unit/testing.h"

static struct jdk *jdk;

TEST(a_package_leads_to_the_module_that_has_its_classes)
{
    assert_string_equal(jimage_module_of(jdk->image, "java/util/List"), "java.base");
    assert_string_equal(jimage_module_of(jdk->image, "java/sql/Date"), "java.sql");
    assert_null(jimage_module_of(jdk->image, "java/Folder"));
    assert_null(jimage_module_of(jdk->image, "Unnamed"));
    assert_true(jimage_has_module(jdk->image, "java.sql"));
    assert_false(jimage_has_module(jdk->image, "java.lang"));
}

TEST(every_listed_class_is_found_by_its_name)
{
    struct pool pool = {0};
    unsigned count = 0;
    for (uint32_t i = 0; i < jimage_count(jdk->image); i++) {
        struct jimage_name name;
        assert_true(jimage_name_at(jdk->image, i, &name));
        if (strcmp(name.module, "java.base") != 0 || strcmp(name.extension, "class") != 0 || *name.parent == '\0')
            continue;
        struct bytes content;
        struct escapade_error error;
        const char *class_name = pool_format(&pool, "%s/%s", name.parent, name.base);
        assert_true(jimage_find_class(jdk->image, name.module, class_name, &content, &error));
        assert_int_equal(big_endian_u4(content.data), 0xcafebabe);
        count++;
    }
    assert_true(count > 6000);
    pool_free(&pool);
}

TEST(a_name_that_only_shares_a_hash_slot_is_not_found)
{
    struct pool pool = {0};
    for (int i = 0; i < 100; i++) {
        struct bytes content;
        struct escapade_error error;
        assert_false(jimage_find(jdk->image, pool_format(&pool, "/java.base/Absent%d.class", i), &content, &error));
        assert_int_equal(error.kind, ESCAPADE_ERROR_NOT_FOUND);
    }
    pool_free(&pool);
}

TEST(an_image_that_is_cut_short_is_refused)
{
    struct bytes whole = jimage_bytes(jdk->image);
    struct bytes object;
    struct escapade_error error;
    assert_null(jimage_read((struct bytes){whole.data, 20}, "modules", &error));
    assert_contains(error.message, "modules is not a JDK image");
    assert_null(jimage_read((struct bytes){whole.data, 1000}, "modules", &error));
    assert_contains(error.message, "its index is incomplete");

    assert_true(jimage_find_class(jdk->image, "java.base", "java/lang/Object", &object, &error));
    struct jimage *cut = jimage_read((struct bytes){whole.data, (size_t)(object.data - whole.data) + 1}, "", &error);
    assert_false(jimage_find_class(cut, "java.base", "java/lang/Object", &object, &error));
    assert_contains(error.message, "lies past its end");
    jimage_close(cut);
}

TEST(a_folder_that_is_no_jdk_is_named)
{
    struct escapade_error error;
    assert_null(jdk_open(TEST_CLASSES, &error));
    assert_contains(error.message, "classpath is not a JDK");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_package_leads_to_the_module_that_has_its_classes),
        cmocka_unit_test(every_listed_class_is_found_by_its_name),
        cmocka_unit_test(a_name_that_only_shares_a_hash_slot_is_not_found),
        cmocka_unit_test(an_image_that_is_cut_short_is_refused),
        cmocka_unit_test(a_folder_that_is_no_jdk_is_named),
    };
    struct escapade_error error;
    jdk = jdk_open(NULL, &error);
    assert_non_null(jdk);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    jdk_close(jdk);
    return failures;
}
