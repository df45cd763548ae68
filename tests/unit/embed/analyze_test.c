#include <stdio.h>

#include "escapade/analysis.h"
#include "tests/unit/testing.h"

enum { TEXT_BYTES = 256 };

static void append_verdict(void *context, const struct escapade_verdict *verdict)
{
    char *text = context;
    snprintf(text + strlen(text), TEXT_BYTES - strlen(text), "%s:%d %s %s;", verdict->at.method, verdict->at.line,
             verdict->type, escapade_placement_name(verdict->placement));
}

static bool analyze(const char *input, enum escapade_escape_mode mode, char *text, struct escapade_error *error)
{
    struct escapade_analysis_options options = escapade_analysis_default_options();
    options.escape = mode;
    options.on_verdict = append_verdict;
    options.context = text;
    text[0] = '\0';
    return escapade_analyze(input, &options, error);
}

TEST(each_site_is_reported_in_order)
{
    char text[TEXT_BYTES];
    struct escapade_error error;
    assert_true(analyze(TEST_CLASSES, ESCAPADE_ESCAPE_INTER, text, &error));
    assert_string_equal(text, "run:9 byte[] heap;run:10 int[] stack;run:11 long[] stack;");
    assert_true(analyze(TEST_CLASSES "/Sites.class", ESCAPADE_ESCAPE_INTRA, text, &error));
    assert_string_equal(text, "run:9 byte[] heap;run:10 int[] stack;run:11 long[] heap;");
}

TEST(calls_and_parameters_are_reported_if_asked_for)
{
    char text[TEXT_BYTES] = "";
    struct escapade_error error;
    struct escapade_analysis_options options = escapade_analysis_default_options();
    options.on_verdict = append_verdict;
    options.context = text;
    options.reports_calls = options.reports_parameters = true;
    assert_true(escapade_analyze(TEST_CLASSES, &options, &error));
    assert_contains(text, "first:5 long[] stack;");
    assert_contains(text, "box:15 java.lang.Long caller;");
}

TEST(bad_input_is_an_error)
{
    char text[TEXT_BYTES];
    struct escapade_error error;
    assert_false(analyze("absent.jar", ESCAPADE_ESCAPE_INTER, text, &error));
    assert_contains(error.message, "absent.jar");
    assert_false(analyze(TEST_CLASSES, ESCAPADE_ESCAPE_OPTIMISTIC, text, &error));
    assert_int_equal(error.kind, ESCAPADE_ERROR_OPTION);
    assert_string_equal(text, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_site_is_reported_in_order),
        cmocka_unit_test(calls_and_parameters_are_reported_if_asked_for),
        cmocka_unit_test(bad_input_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
