/* A policy claims that cells and holders stay in their frames. `check` must catch each way in which that is false. */
#include "escapade/vm.h"
#include "tests/unit/testing.h"

enum { VALUE_OF_A_CELL = 42 };

static const struct {
    const char *method, *report;
} wrong_claims[] = {
    {"published", "at Claims.published (line 9, bci 0) is stored in a static field"},
    {"stored", "at Claims.stored (line 10, bci 1) is stored in a Claims$Holder of an older frame"},
    {"storedInArray", "at Claims.storedInArray (line 11, bci 2) is stored in a Claims$Cell[] on the heap"},
    {"returned", "at Claims.returned (line 12, bci 0) is returned past the frame that owns it"},
    {"thrown", "at Claims.thrown (line 13, bci 0) is thrown past the frame that owns it"},
};

static enum escapade_placement claim(void *context, const char *type, const struct escapade_location *chain,
                                     size_t length)
{
    (void)context, (void)chain, (void)length;
    bool is_claimed = strcmp(type, "Claims$Cell") == 0 || strcmp(type, "Claims$Holder") == 0;
    return is_claimed ? ESCAPADE_PLACE_STACK : ESCAPADE_PLACE_HEAP;
}

/* The caller destroys the machine. */
static struct escapade_vm *run(const char *method, bool check, enum escapade_outcome expected)
{
    static const struct escapade_policy policy = {.place = claim};
    struct escapade_vm_options options = escapade_vm_default_options();
    options.class_path = TEST_CLASSES;
    options.main = "Claims";
    options.arguments = (const char *const[]){method, NULL};
    options.policy = &policy;
    options.check = check;
    struct escapade_error error;
    struct escapade_vm *vm = escapade_vm_create(&options, &error);
    assert_non_null(vm);
    int status = 0;
    assert_int_equal(escapade_vm_run(vm, &status), expected);
    if (expected == ESCAPADE_EXITED)
        assert_int_equal(status, VALUE_OF_A_CELL);
    return vm;
}

TEST(a_right_verdict_passes_the_check)
{
    struct escapade_vm *vm = run("kept", true, ESCAPADE_EXITED);
    assert_int_equal(escapade_vm_stats(vm)->stack.objects, 1);
    escapade_vm_destroy(vm);
}

TEST(the_check_catches_each_wrong_verdict)
{
    for (size_t i = 0; i < sizeof wrong_claims / sizeof *wrong_claims; i++) {
        struct escapade_vm *vm = run(wrong_claims[i].method, true, ESCAPADE_VIOLATION);
        assert_contains(escapade_vm_report(vm), wrong_claims[i].report);
        escapade_vm_destroy(vm);
    }
}

TEST(without_the_check_the_object_is_evicted)
{
    for (size_t i = 0; i < sizeof wrong_claims / sizeof *wrong_claims; i++) {
        struct escapade_vm *vm = run(wrong_claims[i].method, false, ESCAPADE_EXITED);
        assert_int_equal(escapade_vm_stats(vm)->evicted.objects, 1);
        escapade_vm_destroy(vm);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_right_verdict_passes_the_check),
        cmocka_unit_test(the_check_catches_each_wrong_verdict),
        cmocka_unit_test(without_the_check_the_object_is_evicted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
