#include <string.h>

#include "tests/unit/testing.h"
#include "vm/library/boot/boot.h"
#include "vm/library/boot/needs.h"

static struct jdk *jdk;

TEST(the_jdk_has_all_that_the_machine_needs)
{
    struct escapade_error error;
    if (!boot_supports(jdk, &error))
        fail_msg("%s", error.message);
}

TEST(all_that_is_missing_is_named)
{
    const struct needed_class needs[] = {
        {"java/lang/Integer", .members = MEMBERS("value", "worth", "intValue()I", "intValue()J")},
        {"java/lang/Absent", .members = MEMBERS("value")},
        {"absent/module/Class", .members = MEMBERS("value"), .is_optional = true},
        {0},
    };
    struct escapade_error error;
    assert_false(needs_check(jdk, (const struct needed_class *const[]){needs, NULL}, &error));
    assert_string_equal(
        strstr(error.message, "lacks"),
        "lacks field java/lang/Integer.worth, method java/lang/Integer.intValue()J, class java/lang/Absent");
}

int main(void)
{
    struct escapade_error error;
    if ((jdk = jdk_open(NULL, &error)) == NULL)
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_jdk_has_all_that_the_machine_needs),
        cmocka_unit_test(all_that_is_missing_is_named),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    jdk_close(jdk);
    return failures;
}
