/* The runs behind a comparison. The oracle, the lines and the count of loading cost time, so they run apart. */
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "experiments/command/message.h"
#include "experiments/command/scratch.h"
#include "experiments/compare/comparison.h"
#include "experiments/report/format.h"
#include "experiments/results/document.h"
#include "experiments/results/lines.h"
#include "experiments/results/loading.h"
#include "experiments/results/measurement.h"

enum {
    HEAPS_OF_ALLOCATION = 8, /* a chosen heap is filled about this often */
    SMALLEST_CHOSEN_HEAP = 4 * MEBIBYTE,
    THRASHING_RATIO = 3, /* of traced to allocated bytes */
};

static const char *const streams[] = {"output", "errors"};

static const char *stream_name(const char *stream, const char *mode)
{
    return text_format("%s-%s.txt", stream, mode);
}

void comparison_add_output_names(struct text_list *names)
{
    struct text_list modes = text_split(ESCAPE_CHOICES "|" POLICY_MODE, '|');
    for (size_t i = 0; i < modes.count; i++)
        for (size_t s = 0; s < COUNT_OF(streams); s++)
            text_add(names, stream_name(streams[s], modes.items[i]));
}

void comparison_show_progress(const char *text)
{
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r\033[K%s", text);
}

/* The program could not start, and `run` has said why. */
static _Noreturn void fail_as_child(const char *error_path)
{
    const char *errors = text_read_file(error_path);
    if (errors == NULL || errors[0] == '\0')
        message_fail("the program could not start, and the cause could not be written to %s", error_path);
    fputs(errors, stderr);
    exit(STATUS_USAGE);
}

struct measurement comparison_prepare_run(const struct comparison *comparison)
{
    struct measurement measurement = measurement_prepare();
    measurement.request.input_path = comparison->input_path;
    measurement.request.time_limit_seconds = (unsigned)fmin((double)comparison->time_limit_seconds, INT_MAX);
    return measurement;
}

/* With a folder, the program's output is staged there. */
static json_t *run_once(const struct comparison *comparison, const char *mode, struct text_list extra,
                        const struct folder *folder)
{
    struct text_list options = {0};
    text_add_all(&options, comparison->machine.java_words);
    for (size_t i = 0; i < comparison->machine.own_words.count; i++)
        if (!text_starts_with(comparison->machine.own_words.items[i], "--policy="))
            text_add(&options, comparison->machine.own_words.items[i]);
    const char *mode_option = strcmp(mode, POLICY_MODE) == 0 ? text_format("--policy=%s", comparison->machine.policy)
                                                             : text_format("--escape=%s", mode);
    text_add(&options, mode_option);
    text_add_all(&options, extra);

    struct measurement measurement = comparison_prepare_run(comparison);
    struct process_request *request = &measurement.request;
    if (folder != NULL) {
        request->output_path = folder_staged(folder, stream_name("output", mode));
        request->error_path = folder_staged(folder, stream_name("errors", mode));
    }
    measurement_add_own_command(&measurement, comparison->program.paths.jdk_home);
    text_add_all(&request->command, options);
    text_add_all(&request->command, program_words(&comparison->program));
    comparison_show_progress(text_format("Running with %s %s", mode_option, text_join(extra, " ")));
    struct process_result result = process_run(request);
    comparison_show_progress("");

    json_t *run = measurement_record(&measurement, result);
    if (result.status == STATUS_USAGE && !measurement_has_counters(run) && json_array_size(comparison->runs) == 0)
        fail_as_child(request->error_path);
    document_set_text(run, "vm", "escapade");
    document_set_text(run, "escape", mode);
    document_set_text(run, "program", comparison->name);
    document_set_words(run, "arguments", comparison->program.arguments);
    document_set_words(run, "options", options);
    scratch_remove(measurement.scratch);
    return run;
}

static double first_heap_to_try(const struct comparison *comparison, const json_t *survey)
{
    const struct escapade_vm_options *vm = &comparison->machine.vm;
    double bytes = fmax(SMALLEST_CHOSEN_HEAP, document_allocated_bytes(survey) / HEAPS_OF_ALLOCATION);
    bytes = fmin(bytes, document_number(survey, "max_heap_bytes") / 4);
    bytes = fmax(bytes, 3 * document_number(survey, "collector.start_used_bytes"));
    bytes = fmax(bytes, fmax(2 * (double)vm->young_bytes, (double)vm->initial_heap_bytes));
    return ceil(bytes / MEBIBYTE) * MEBIBYTE;
}

/* What System.gc() traces in the default heap too is no sign of a tight one. */
static bool is_roomy_enough(const json_t *run, const json_t *survey)
{
    double most_traced_bytes =
        THRASHING_RATIO * (document_allocated_bytes(run) + document_number(survey, "collector.traced_bytes"));
    return measurement_did_the_same(run, survey) && document_number(run, "collector.traced_bytes") <= most_traced_bytes;
}

/* Doubles a small heap until the program behaves as it did in the default one. Returns the last try. */
static json_t *run_baseline_in_chosen_heap(struct comparison *comparison, const json_t *survey, struct folder *folder)
{
    double largest = document_number(survey, "max_heap_bytes"), bytes = first_heap_to_try(comparison, survey);
    for (;;) {
        const char *option = text_format("-Xmx%s", options_size_text((uint64_t)fmin(bytes, largest)));
        json_t *run = run_once(comparison, "off", TEXT_LIST(option, "--timeline"), folder);
        if (bytes >= largest || is_roomy_enough(run, survey)) {
            text_add(&comparison->machine.java_words, option);
            comparison->is_heap_chosen = true;
            return run;
        }
        bytes *= 2;
    }
}

/* They are most of a twin's size, and only the strongest mode's are shown. */
static json_t *without_callers(json_t *run)
{
    size_t index;
    json_t *site;
    json_array_foreach (json_object_get(run, "sites"), index, site)
        json_object_del(site, "callers");
    return run;
}

static void adopt_callers(json_t *run, const json_t *traced)
{
    json_t *traced_sites = document_index_sites(traced), *site;
    size_t index;
    json_array_foreach (json_object_get(run, "sites"), index, site) {
        const char *key = document_site_key(site);
        json_t *callers = json_object_get(json_object_get(traced_sites, key), "callers");
        if (callers != NULL)
            json_object_set(site, "callers", callers);
        json_object_del(traced_sites, key);
    }
}

/* A long program's loading would not show in any share. */
static void decide_on_loading(struct comparison *comparison, const json_t *survey)
{
    double loading_bytes = document_allocated_bytes(json_object_get(survey, "loading"));
    bool is_negligible = loading_bytes * NEGLIGIBLE_PARTS < document_allocated_bytes(survey);
    comparison->negligible_loading_bytes = is_negligible ? loading_bytes : 0;
    comparison->is_loading_apart = measurement_has_counters(survey) && !is_negligible;
}

static void adopt_counts(const struct comparison *comparison, json_t *run, const json_t *twin)
{
    if (!measurement_has_counters(run) || document_number(run, "exit_status") != document_number(twin, "exit_status"))
        return;
    lines_adopt(run, twin);
    adopt_callers(run, twin);
    if (comparison->is_loading_apart)
        loading_adopt(run, twin);
}

static void set_loading_apart(struct comparison *comparison)
{
    size_t index;
    json_t *run;
    json_array_foreach (comparison->runs, index, run)
        comparison->is_loading_apart &= !measurement_has_counters(run) || json_object_get(run, "loading") != NULL;
    comparison->own_runs = document_keep(json_array());
    json_array_foreach (comparison->runs, index, run)
        json_array_append(comparison->own_runs, comparison->is_loading_apart ? loading_own_part(run) : run);
    comparison->own_oracle = comparison->is_loading_apart ? loading_own_part(comparison->oracle) : comparison->oracle;
}

/* A first run of each mode, which shows its region peak, its lines and its loading. The survey is the baseline's. */
static json_t *run_twins(const struct comparison *comparison, json_t *survey)
{
    json_t *twins = document_keep(json_pack("[O]", survey));
    for (size_t i = 1; i < comparison->modes.count; i++) {
        json_t *twin = run_once(comparison, comparison->modes.items[i], TEXT_LIST("--callers", "--loading"), NULL);
        json_array_append(twins, i + 1 < comparison->modes.count ? without_callers(twin) : twin);
    }
    return twins;
}

/* Region memory is memory, so a mode has as heap what its regions leave of the largest peak. */
static uint64_t extra_heap_bytes(const struct comparison *comparison, const json_t *twins, size_t mode)
{
    double largest = 0;
    for (size_t i = 0; i < json_array_size(twins); i++)
        largest = fmax(largest, document_number(json_array_get(twins, i), "stack.peak_bytes"));
    double own = document_number(json_array_get(twins, mode), "stack.peak_bytes");
    return comparison->keeps_heaps_equal ? 0 : (uint64_t)(largest - own);
}

static void publish_streams(struct folder *folder, const char *mode)
{
    folder_publish(folder, stream_name("output", mode));
    const char *errors = text_read_file(folder_staged(folder, stream_name("errors", mode)));
    if (errors == NULL || errors[0] != '\0')
        folder_publish(folder, stream_name("errors", mode));
}

void comparison_measure(struct comparison *comparison, struct folder *folder)
{
    bool chooses_heap = !machine_options_has_max_heap(&comparison->machine);
    struct text_list counts = comparison->skips_oracle ? TEXT_LIST("--callers", "--loading")
                                                       : TEXT_LIST("--callers", "--loading", "--oracle");
    json_t *survey = without_callers(run_once(comparison, "off", counts, NULL));
    if (json_object_get(survey, "oracle") != NULL)
        comparison->oracle = survey;
    decide_on_loading(comparison, survey);
    json_t *baseline = chooses_heap && measurement_has_counters(survey)
                           ? run_baseline_in_chosen_heap(comparison, survey, folder)
                           : NULL;
    const json_t *twins = run_twins(comparison, survey);
    for (size_t i = 0; i < comparison->modes.count; i++) {
        const char *mode = comparison->modes.items[i];
        json_t *run = i == 0 ? baseline : NULL;
        uint64_t extra_bytes = extra_heap_bytes(comparison, twins, i);
        if (extra_bytes > 0)
            run = run_once(comparison, mode,
                           TEXT_LIST(text_format("--extra-heap=%s", options_size_text(extra_bytes)), "--timeline"),
                           folder);
        else if (run == NULL)
            run = run_once(comparison, mode, TEXT_LIST("--timeline"), folder);
        adopt_counts(comparison, run, json_array_get(twins, i));
        json_array_append(comparison->runs, run);
        publish_streams(folder, mode);
    }
    set_loading_apart(comparison);
}

json_t *comparison_strongest(const json_t *runs)
{
    for (size_t i = json_array_size(runs); i-- > 0;)
        if (measurement_has_counters(json_array_get(runs, i)))
            return json_array_get(runs, i);
    return NULL;
}

bool comparison_has_collections(const struct comparison *comparison)
{
    for (size_t i = 0; i < json_array_size(comparison->runs); i++)
        if (document_number(json_array_get(comparison->runs, i), "collector.collections") > 0)
            return true;
    return false;
}
