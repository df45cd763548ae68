#include "analysis/classpath/classpath.h"
#include "analysis/classpath/manifest.h"
#include "tests/unit/testing.h"

static struct jdk *jdk;

static void assert_loads(struct classpath *path, const char *name, enum classfile_origin origin)
{
    struct escapade_error error;
    struct classfile *file = classpath_load(path, name, &error);
    assert_non_null(file);
    assert_string_equal(file->name, name);
    assert_int_equal(file->origin, origin);
    classfile_free(file);
}

static void assert_absent(struct classpath *path, const char *name, const char *cause)
{
    struct escapade_error error;
    assert_null(classpath_load(path, name, &error));
    assert_int_equal(error.kind, ESCAPADE_ERROR_NOT_FOUND);
    assert_contains(error.message, cause);
}

TEST(missing_and_damaged_entries_are_skipped)
{
    struct classpath *path = classpath_create(jdk);
    classpath_append(path, "absent.jar:Item.java:" TEST_CLASSES);
    assert_loads(path, "java/util/List", CLASSFILE_JDK);
    assert_loads(path, "shop/Item", CLASSFILE_UNTRUSTED);
    assert_absent(path, "shop/Absent", "class shop.Absent not found: Item.java is damaged or is not a jar");
    classpath_free(path);
}

TEST(a_class_in_the_wrong_folder_is_pointed_out)
{
    struct classpath *path = classpath_create(jdk);
    classpath_append(path, TEST_CLASSES "/shop");
    assert_absent(path, "Item", "declares the class shop.Item");
    assert_absent(path, "../shop/Item", "not found");
    classpath_free(path);
}

TEST(an_input_is_listed_and_its_classes_are_found_by_their_declared_names)
{
    struct escapade_error error;
    struct class_list list;
    struct classpath *path = classpath_create(jdk);
    assert_true(classpath_entry_list(classpath_add_input(path, TEST_CLASSES "/shop", &error), &list, &error));
    assert_int_equal(list.count, 2);
    assert_string_equal(list.files[0], "Item$Tag.class");
    assert_loads(path, "shop/Item", CLASSFILE_UNTRUSTED);
    classpath_free(path);
}

TEST(a_class_file_brings_its_package_tree)
{
    struct escapade_error error;
    struct classpath *path = classpath_create(jdk);
    assert_non_null(classpath_add_input(path, TEST_CLASSES "/shop/Item.class", &error));
    assert_loads(path, "shop/Item$Tag", CLASSFILE_UNTRUSTED);
    classpath_free(path);
}

TEST(only_the_main_section_of_a_manifest_counts)
{
    static const char text[] = "Main-Class: a.\r\n B\rclass-path: x.jar\n\nName: a/\nSealed: true\n";
    struct pool pool = {0};
    struct manifest manifest = manifest_parse(&pool, (struct bytes){(const uint8_t *)text, strlen(text)});
    assert_string_equal(manifest_value(manifest, "Main-Class"), "a.B");
    assert_string_equal(manifest_value(manifest, "Class-Path"), "x.jar");
    assert_null(manifest_value(manifest, "Main"));
    assert_null(manifest_value(manifest, "Sealed"));
    pool_free(&pool);
}

TEST(a_manifest_names_local_files_by_url)
{
    struct pool pool = {0};
    assert_string_equal(manifest_resolve_url(&pool, "/app", "my%20lib/a.jar"), "/app/my lib/a.jar");
    assert_string_equal(manifest_resolve_url(&pool, "/app", "file:/lib/a.jar"), "/lib/a.jar");
    assert_null(manifest_resolve_url(&pool, "/app", "jrt:/java.base"));
    pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(missing_and_damaged_entries_are_skipped),
        cmocka_unit_test(a_class_in_the_wrong_folder_is_pointed_out),
        cmocka_unit_test(an_input_is_listed_and_its_classes_are_found_by_their_declared_names),
        cmocka_unit_test(a_class_file_brings_its_package_tree),
        cmocka_unit_test(only_the_main_section_of_a_manifest_counts),
        cmocka_unit_test(a_manifest_names_local_files_by_url),
    };
    struct escapade_error error;
    jdk = jdk_open(NULL, &error);
    assert_non_null(jdk);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    jdk_close(jdk);
    return failures;
}
