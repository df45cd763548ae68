/* escapade analyze */
#include "analysis/escape/survey.h"
#include "analysis/verify/library.h"
#include "experiments/analyze/report.h"
#include "experiments/command/commands.h"
#include "experiments/command/inputs.h"
#include "experiments/command/message.h"
#include "experiments/command/method_filter.h"

struct analysis {
    struct method_filter filter;
    struct finding_filter finding_filter;
    struct survey_scope scope;
    bool is_dumped, skips_nested_jars;
    struct ranking ranking;
    const struct report_form *form;
    struct report report;
    struct verify_library *verifier;
    struct survey *survey;
    UT_array classes;  /* of const struct classfile * */
    UT_array findings; /* that wait to be printed: one method's, or to be ranked all */
    struct pool pool;  /* of their verdicts */
};

static const UT_icd finding_icd = {sizeof(struct finding), NULL, NULL, NULL};

static bool admit(void *context, const struct input_class *input)
{
    struct analysis *analysis = context;
    struct escapade_error error;
    if (!verify_library_check(analysis->verifier, input->file, &error)) {
        message_print("%s: %s", input->origin, error.message);
        return false;
    }
    if (!survey_has(analysis->survey, input->file)) {
        const struct classfile *copy = survey_add(analysis->survey, input->file);
        utarray_push_back(&analysis->classes, &copy);
    }
    return true;
}

static void dump(struct survey *survey, const struct classfile *file, const struct member_info *method, int bci)
{
    UT_string text;
    utstring_init(&text);
    survey_dump(survey, file, method, (uint32_t)bci, &text);
    char *rest = utstring_body(&text);
    for (const char *line; (line = strsep(&rest, "\n")) != NULL; putchar('\n'))
        report_print(line);
    utstring_done(&text);
}

/* The method is needed only for a dump. */
static void print_findings(struct analysis *analysis, const struct classfile *file, const struct member_info *method)
{
    for (const struct finding *finding = NULL; (finding = utarray_next(&analysis->findings, finding)) != NULL;) {
        analysis->form->add(&analysis->report, finding);
        if (analysis->is_dumped && finding->verdict.subject == ESCAPADE_SUBJECT_SITE)
            dump(analysis->survey, file, method, finding->verdict.at.bci);
    }
    utarray_clear(&analysis->findings);
    pool_free(&analysis->pool);
}

static void report_method(struct analysis *analysis, const struct classfile *file, const struct member_info *method)
{
    struct report *report = &analysis->report;
    UT_array *findings = &analysis->findings;
    struct survey_findings found = survey_method(analysis->survey, file, method, analysis->scope, &analysis->pool);
    report->unknown_calls += found.unknown_calls;
    if (report->missing_class == NULL && found.missing_class != NULL)
        report->missing_class = text_replace(found.missing_class, '/', '.');
    for (size_t i = 0, first = utarray_len(findings); i < found.count; i++) {
        const struct escapade_verdict *verdict = &found.verdicts[i];
        if (!findings_admit(&analysis->finding_filter, verdict))
            continue;
        struct tally *tally = &report->tallies[verdict->subject];
        tally->count++;
        tally->counts[verdict->placement]++;
        tally->unproved_count += verdict->is_unproved;
        bool is_ranked = report->ranking != NULL && !findings_is_outweighed(found.verdicts, found.count, i);
        struct finding finding = {*verdict, findings_ordinal(found.verdicts, i),
                                  is_ranked ? ranking_heap_bytes(report->ranking, verdict) : 0, utarray_len(findings)};
        if (!analysis->form->joins_calls ||
            !findings_join(utarray_eltptr(findings, first), finding.order - first, &finding, &analysis->pool))
            utarray_push_back(findings, &finding);
    }
    if (report->ranking == NULL)
        print_findings(analysis, file, method);
}

static void report_all(struct analysis *analysis)
{
    size_t matched = 0;
    if (analysis->form->begin != NULL)
        analysis->form->begin(&analysis->report);
    for (const struct classfile **file = NULL; (file = utarray_next(&analysis->classes, file)) != NULL;) {
        for (unsigned i = 0; i < (*file)->method_count; i++) {
            if (method_filter_matches(&analysis->filter, (*file)->name, (*file)->methods[i].name)) {
                report_method(analysis, *file, &(*file)->methods[i]);
                matched++;
            }
        }
    }
    if (utarray_len(&analysis->findings) > 1)
        utarray_sort(&analysis->findings, findings_compare);
    print_findings(analysis, NULL, NULL);
    analysis->form->end(&analysis->report);
    if (matched == 0 && analysis->filter.globs.count > 0)
        message_print("no method matches --method");
}

static struct text_list parse(struct analysis *analysis, struct search_paths *paths, int argc, char **argv)
{
    struct options options = {.usage = "analyze [OPTIONS] INPUT...",
                              .description = "Gives a verdict and its reason to each allocation site, and to each call "
                                             "that allocates in a library.\nINPUT is a .class or .java file, a jar or "
                                             "war, a folder, a class name or a JDK module. Nothing is run."};
    unsigned mode = ESCAPADE_ESCAPE_INTER;
    bool is_json = false, is_sarif = false, is_annotated = false, is_sites_only = false;
    const char *stats_path = NULL;
    OPTIONS_ADD(&options, "--escape", .choice = &mode, .choices = "off|intra|inter|optimistic",
                .help = "intra, or inter (the default)");
    OPTIONS_ADD(&options, "--json", .flag = &is_json, .help = "print JSON");
    OPTIONS_ADD(&options, "--sarif", .flag = &is_sarif, .help = "print SARIF 2.1.0, for code scanning tools");
    OPTIONS_ADD(&options, "--annotate", .flag = &is_annotated, .help = "print the source with the verdicts");
    OPTIONS_ADD(&options, "--dump", .flag = &analysis->is_dumped,
                .help = "print the bodies and summaries behind each verdict");
    OPTIONS_ADD(&options, "--parameters", .flag = &analysis->scope.has_parameters,
                .help = "also tell which parameters of each method leak");
    OPTIONS_ADD(&options, "--no-calls", .flag = &is_sites_only, .help = "leave out what calls allocate in libraries");
    OPTIONS_ADD(&options, "--own-classes", .flag = &analysis->skips_nested_jars,
                .help = "take the jars inside a Spring Boot jar or a war as libraries");
    OPTIONS_ADD(&options, "--stats", "FILE", "rank by the heap bytes in a file of run --callers --stats",
                .text = &stats_path);
    findings_declare_filter(&options, &analysis->finding_filter);
    method_filter_declare(&options, &analysis->filter);
    search_paths_declare(&options, paths);
    struct text_list operands = options_parse(&options, argc, argv);
    if (operands.count == 0)
        options_fail(&options, "no INPUT was given");
    if (is_json + is_sarif + is_annotated + analysis->is_dumped > 1)
        options_fail(&options, "--json, --sarif, --annotate and --dump exclude each other");
    if (mode != ESCAPADE_ESCAPE_INTRA && mode != ESCAPADE_ESCAPE_INTER)
        options_fail(&options, "only --escape=intra and --escape=inter give verdicts without a run");
    if (stats_path != NULL && analysis->is_dumped)
        options_fail(&options, "--stats and --dump exclude each other");
    findings_resolve_filter(&analysis->finding_filter);
    analysis->scope.has_calls = !is_sites_only;
    analysis->report = (struct report){.mode = mode, .paths = paths, .has_parameters = analysis->scope.has_parameters};
    if (stats_path != NULL) {
        analysis->ranking = ranking_read(stats_path);
        analysis->report.ranking = &analysis->ranking;
    }
    analysis->form = is_json ? &json_report : &text_report;
    if (is_sarif || is_annotated)
        analysis->form = is_sarif ? &sarif_report : &source_report;
    return operands;
}

int analyze_main(int argc, char **argv)
{
    struct analysis analysis = {0};
    struct search_paths paths = {0};
    struct inputs *inputs = inputs_open(&paths, parse(&analysis, &paths, argc, argv));
    analysis.verifier = verify_library_create(inputs_classpath(inputs));
    analysis.survey = survey_create(inputs_classpath(inputs), analysis.report.mode);
    utarray_init(&analysis.classes, &ut_ptr_icd);
    utarray_init(&analysis.findings, &finding_icd);
    if (analysis.skips_nested_jars)
        inputs_skip_nested_jars(inputs);

    analysis.report.are_all_valid = inputs_each(inputs, admit, &analysis);
    verify_library_free(analysis.verifier);
    report_all(&analysis);

    HASH_CLEAR(hh, analysis.report.sources);
    utarray_done(&analysis.classes);
    utarray_done(&analysis.findings);
    survey_free(analysis.survey);
    inputs_close(inputs);
    return analysis.report.are_all_valid ? STATUS_OK : STATUS_USAGE;
}
