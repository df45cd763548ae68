/* The analysis as libescapade offers it. */
#include "analysis/escape/survey.h"
#include "analysis/support/error.h"
#include "analysis/verify/library.h"
#include "escapade/analysis.h"

struct escapade_analysis_options escapade_analysis_default_options(void)
{
    return (struct escapade_analysis_options){.escape = ESCAPADE_ESCAPE_INTER};
}

/* Appends the survey's copies to `classes`. */
static bool add_classes(struct survey *survey, struct classpath *path, struct classpath_entry *entry, UT_array *classes,
                        struct escapade_error *error)
{
    struct class_list list;
    bool is_valid = classpath_entry_list(entry, &list, error);
    struct verify_library *verifier = verify_library_create(path);
    for (size_t i = 0; is_valid && i < list.count; i++) {
        struct classfile *file = classpath_entry_load(entry, list.files[i], error);
        is_valid = file != NULL && verify_library_check(verifier, file, error);
        if (is_valid && !survey_has(survey, file)) {
            const struct classfile *copy = survey_add(survey, file);
            utarray_push_back(classes, &copy);
        }
        classfile_free(file);
    }
    verify_library_free(verifier);
    return is_valid;
}

static bool add_nested_jars(struct classpath *path, struct classpath_entry *outer, UT_array *entries,
                            struct escapade_error *error)
{
    struct class_list list;
    if (!classpath_entry_list(outer, &list, error))
        return false;
    for (size_t i = 0; i < list.archive_count; i++) {
        if (!classpath_is_nested_library(list.archives[i]))
            continue;
        struct classpath_entry *entry = classpath_add_nested(path, outer, list.archives[i], error);
        if (entry == NULL)
            return false;
        utarray_push_back(entries, &entry);
    }
    return true;
}

static void report_class(struct survey *survey, const struct classfile *file,
                         const struct escapade_analysis_options *options)
{
    for (unsigned method = 0; method < file->method_count; method++) {
        struct pool pool = {0};
        struct survey_scope scope = {options->reports_calls, options->reports_parameters};
        struct survey_findings findings = survey_method(survey, file, &file->methods[method], scope, &pool);
        for (size_t i = 0; i < findings.count; i++)
            options->on_verdict(options->context, &findings.verdicts[i]);
        pool_free(&pool);
    }
}

static bool analyze_on(struct classpath *path, const char *input, const struct escapade_analysis_options *options,
                       struct escapade_error *error)
{
    struct classpath_entry *entry = classpath_module(path, input);
    if (entry == NULL && (entry = classpath_add_input(path, input, error)) == NULL)
        return false;
    if (options->class_path != NULL)
        classpath_append(path, options->class_path);
    struct survey *survey = survey_create(path, options->escape);
    UT_array entries, classes;
    utarray_init(&entries, &ut_ptr_icd);
    utarray_init(&classes, &ut_ptr_icd);
    utarray_push_back(&entries, &entry);
    bool is_valid = add_nested_jars(path, entry, &entries, error);
    for (struct classpath_entry **each = NULL; is_valid && (each = utarray_next(&entries, each)) != NULL;)
        is_valid = add_classes(survey, path, *each, &classes, error);
    for (const struct classfile **file = NULL; is_valid && (file = utarray_next(&classes, file)) != NULL;)
        report_class(survey, *file, options);
    utarray_done(&entries);
    utarray_done(&classes);
    survey_free(survey);
    return is_valid;
}

bool escapade_analyze(const char *input, const struct escapade_analysis_options *options, struct escapade_error *error)
{
    if (options->escape != ESCAPADE_ESCAPE_INTRA && options->escape != ESCAPADE_ESCAPE_INTER)
        return error_set(error, ESCAPADE_ERROR_OPTION, "only intra and inter give verdicts without a run");
    if (options->on_verdict == NULL)
        return error_set(error, ESCAPADE_ERROR_OPTION, "on_verdict is not set");
    struct jdk *jdk = jdk_open(options->jdk_home, error);
    if (jdk == NULL)
        return false;
    struct classpath *path = classpath_create(jdk);
    bool is_valid = analyze_on(path, input, options, error);
    classpath_free(path);
    jdk_close(jdk);
    return is_valid;
}
