/* The runs behind --hotspot. Escapade first calls main twice, which shows whether it can be repeated, and what a warm
 * call allocates when nothing is removed. */
#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <math.h>
#include <unistd.h>

#include "experiments/command/data.h"
#include "experiments/command/output.h"
#include "experiments/command/scratch.h"
#include "experiments/compare/comparison.h"
#include "experiments/hotspot/attribution.h"
#include "experiments/hotspot/driver.h"
#include "experiments/hotspot/samples.h"
#include "experiments/report/format.h"
#include "experiments/results/document.h"
#include "experiments/results/lines.h"
#include "experiments/results/results.h"

enum {
    DEFAULT_LIMIT_SECONDS = 600,
    LEAST_REPEATED_PERCENT = 10, /* of the first call's bytes, for a second call to be the same work */
};

static const char *home_of(const struct comparison *comparison)
{
    return comparison->hotspot_home != NULL ? comparison->hotspot_home : comparison->program.paths.jdk_home;
}

static const char *impossibility(const struct comparison *comparison)
{
    const char *const tools[] = {text_format("%s/bin/java", home_of(comparison)),
                                 text_format("%s/bin/javac", comparison->program.paths.jdk_home)};
    for (size_t i = 0; i < COUNT_OF(tools); i++)
        if (access(tools[i], X_OK) != 0)
            return text_format("cannot run %s: %s", tools[i], strerror(errno));
    if (comparison->machine.vm.measure != NULL)
        return "only whole calls of main are measured there, and not those of --measure";
    if (comparison->program.is_module)
        return "its main class is in a module, and only one on the class path can be called again";
    const json_t *baseline = json_array_get(comparison->runs, 0);
    return json_object_get(baseline, "lines") == NULL ? driver_doubt(baseline, "Escapade's run under off") : NULL;
}

static json_t *run_driver(const struct comparison *comparison, struct measurement *measurement, const char *driver,
                          const char *argument, struct process_result *result)
{
    struct process_request *request = &measurement->request;
    const struct program *program = &comparison->program;
    text_add_all(&request->command, driver_words(program, driver_classes(program->paths.jdk_home), driver, argument));
    text_add_all(&request->command, program->arguments);
    *result = process_run(request);
    comparison_show_progress("");
    return measurement_record(measurement, *result);
}

static json_t *run_second_call(const struct comparison *comparison)
{
    struct measurement measurement = comparison_prepare_run(comparison);
    struct text_list *command = &measurement.request.command;
    measurement_add_own_command(&measurement, comparison->program.paths.jdk_home);
    text_add_all(command, comparison->typed_java_words);
    for (size_t i = 0; i < comparison->machine.lines_of.count; i++)
        text_add(command, text_format("--lines-of=%s", comparison->machine.lines_of.items[i]));
    text_add_all(command,
                 TEXT_LIST("--escape=off", "--callers", "--loading", "--measure=escapade.Repeat.call", "--warm-up=1"));
    comparison_show_progress("Calling main twice");
    json_t *run = run_driver(comparison, &measurement, "escapade.Repeat", "2", &(struct process_result){0});
    scratch_remove(measurement.scratch);
    return run;
}

/* Static initializers run once in any program. */
static double bytes_of_work(json_t *rows)
{
    double bytes = 0;
    const char *key;
    json_t *row;
    json_object_foreach (rows, key, row)
        if (lines_is_users_row(key) && !document_says(row, "at.method", "<clinit>") &&
            !driver_has_class(document_text(row, "at.class")))
            bytes += document_number(row, "bytes");
    return bytes;
}

/* Why main cannot be repeated, or NULL. */
static const char *objection_to_repeating(const json_t *first, json_t *first_rows, const json_t *second,
                                          json_t *second_rows)
{
    if (!measurement_is_ok(first))
        return text_format("it ends with %s", document_text(first, "failure"));
    if (strstr(document_text(second, "failure"), "--measure counted nothing") != NULL)
        return "it does not return";
    if (!measurement_is_ok(second))
        return text_format("a second call ends with %s", document_text(second, "failure"));
    double first_bytes = bytes_of_work(first_rows), second_bytes = bytes_of_work(second_rows);
    if (100 * second_bytes < LEAST_REPEATED_PERCENT * first_bytes)
        return text_format("a second call allocates %s and the first %s", format_bytes(second_bytes),
                           format_bytes(first_bytes));
    return NULL;
}

/* C1's part of the log would be most of it. */
static struct text_list logging_options(const char *folder)
{
    struct output directives = output_open(text_format("%s/directives.json", folder));
    fputs("[{match: \"*.*\", c1: {Log: false}, c2: {Log: true}}]\n", directives.stream);
    output_close(&directives);
    struct text_list options = {0};
    text_add_all(&options, TEXT_LIST("-XX:+UnlockDiagnosticVMOptions", "-XX:+LogCompilation",
                                     text_format("-XX:LogFile=%s/compilation.log", folder),
                                     text_format("-XX:CompilerDirectivesFile=%s/directives.json", folder),
                                     text_format("-XX:ErrorFile=%s/crash.log", folder)));
    return options;
}

/* HotSpot writes them in /tmp, and joins them only if it ends in good order. */
static void remove_partial_logs(pid_t id)
{
    glob_t found;
    if (glob(text_format("/tmp/hs_c*_pid%d.log", id), 0, NULL, &found) != 0)
        return;
    for (size_t i = 0; i < found.gl_pathc; i++)
        unlink(found.gl_pathv[i]);
    globfree(&found);
}

static void add_lines(const struct comparison *comparison, json_t *run, const char *folder, enum log_span span,
                      json_t *warm_rows)
{
    struct escapade_error error;
    struct jdk *jdk = jdk_open(home_of(comparison), &error);
    const char *log_path = text_format("%s/compilation.log", folder);
    FILE *file = jdk != NULL ? fopen(log_path, "re") : NULL;
    if (file == NULL) {
        document_set_text(run, "not_measured",
                          jdk == NULL ? error.message : text_format("cannot read its log: %s", strerror(errno)));
        jdk_close(jdk);
        return;
    }
    struct pool pool = {0};
    struct compile_log *log = compile_log_read(file, span, &pool);
    fclose(file);
    const json_t *samples = document_load(text_format("%s/" SAMPLES_FILE, folder));
    struct bytecode bytecode = bytecode_open(jdk, &comparison->program.paths, folder);
    struct evidence evidence = {&bytecode, log, json_object_get(samples, "places"), comparison->machine.lines_of, NULL};
    struct expectation expectation = {warm_rows, document_keep(json_array())};
    for (size_t i = 0; i < json_array_size(comparison->runs); i++)
        json_array_append(expectation.rows_by_run, lines_rows(json_array_get(comparison->runs, i)));
    json_array_append(expectation.rows_by_run, lines_rows(comparison->oracle));
    attribution_add_lines(run, samples, &evidence, &expectation);
    obstacle_forget(&evidence);
    bytecode_close(&bytecode);
    compile_log_free(log);
    pool_free(&pool);
    jdk_close(jdk);
}

static json_t *run_on_hotspot(const struct comparison *comparison, bool is_single_call, json_t *warm_rows)
{
    struct measurement measurement = comparison_prepare_run(comparison);
    struct process_request *request = &measurement.request;
    if (request->time_limit_seconds == 0)
        request->time_limit_seconds = DEFAULT_LIMIT_SECONDS;
    struct text_list options = {0};
    /* The collector and the order of compilation are as in production: both change what is inlined and removed. */
    text_add_all(&options, comparison->typed_java_words);
    text_add_all(&options, comparison->hotspot_options);
    /* No option may concern modules: booting them without the JDK's archive would leave profiles in HashMap. */
    text_add_all(
        &request->command,
        TEXT_LIST(text_format("%s/bin/java", home_of(comparison)),
                  text_format("-agentpath:%s=%s/escapade", data_installed_path("lib/escapade/escapade-sampler.so"),
                              driver_classes(comparison->program.paths.jdk_home)),
                  "-XX:+DisplayVMOutputToStderr", text_format("-Descapade.limit=%u", request->time_limit_seconds),
                  text_format("-Descapade.once=%s", is_single_call ? "true" : "false")));
    text_add_all(&request->command, logging_options(measurement.scratch));
    text_add_all(&request->command, options);
    comparison_show_progress("Running on HotSpot until it has settled");
    struct process_result result;
    json_t *run = run_driver(comparison, &measurement, "escapade.Sampled", measurement.stats_path, &result);
    remove_partial_logs(result.id);
    document_set_words(run, "options", options);
    bool ended_alike = is_single_call &&
                       result.status == document_number(json_array_get(comparison->runs, 0), "exit_status") &&
                       (measurement_has_counters(run) || json_object_get(run, "not_measured") != NULL);
    const char *doubt =
        ended_alike ? json_string_value(json_object_get(run, "not_measured")) : driver_doubt(run, "the run");
    if (doubt != NULL)
        document_set_text(run, "not_measured", doubt);
    else
        add_lines(comparison, run, measurement.scratch, is_single_call ? LOG_WHOLE_RUN : LOG_END_OF_RUN, warm_rows);
    scratch_remove(measurement.scratch);
    return run;
}

static json_t *measure(const struct comparison *comparison)
{
    const json_t *first = json_array_get(comparison->runs, 0), *second = run_second_call(comparison);
    json_t *first_rows = lines_rows(first), *second_rows = lines_rows(second);
    const char *objection = objection_to_repeating(first, first_rows, second, second_rows);
    json_t *run = run_on_hotspot(comparison, objection != NULL, objection != NULL ? first_rows : second_rows);
    if (objection != NULL && json_object_get(run, "not_measured") != NULL)
        document_set_text(
            run, "not_measured",
            text_format("main cannot be repeated, since %s, and %s", objection, document_text(run, "not_measured")));
    else if (objection != NULL)
        document_set_text(run, "single_call", objection);
    return run;
}

void comparison_measure_hotspot(struct comparison *comparison)
{
    const char *reason = impossibility(comparison);
    json_t *run = reason == NULL ? measure(comparison) : document_keep(json_pack("{si}", "schema", 1));
    if (reason != NULL) {
        measurement_mark_failed(run, reason);
        document_set_text(run, "not_measured", reason);
    }
    if (json_object_get(run, "not_measured") != NULL)
        json_object_del(run, "heap");
    json_object_del(run, "output_checksum");
    document_set_text(run, "vm", "hotspot");
    document_set_text(run, "escape", "hotspot-c2");
    document_set_text(run, "jdk", results_jdk_version(home_of(comparison)));
    document_set_text(run, "program", comparison->name);
    document_set_words(run, "arguments", comparison->program.arguments);
    comparison->hotspot = run;
}
