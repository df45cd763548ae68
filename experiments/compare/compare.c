/* The compare command. */
#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "experiments/command/commands.h"
#include "experiments/command/message.h"
#include "experiments/command/scratch.h"
#include "experiments/compare/comparison.h"
#include "experiments/compare/fates.h"
#include "experiments/compare/plots.h"
#include "experiments/report/report.h"
#include "experiments/results/document.h"
#include "experiments/results/measurement.h"
#include "experiments/results/results.h"

enum { INPUT_PATIENCE_MS = 2000 };

static const char kept_input[] = "standard-input.txt";

static struct text_list choose_modes(const char *wanted)
{
    struct text_list all = text_split(ESCAPE_CHOICES, '|'), modes = {0};
    struct text_list named = wanted != NULL ? text_split(wanted, ',') : all;
    for (size_t i = 0; i < named.count; i++)
        if (!text_contains(all, named.items[i]))
            message_fail("--escape takes a comma-separated list from " ESCAPE_CHOICES ", not '%s'", wanted);
    for (size_t i = 0; i < all.count; i++)
        if (i == ESCAPADE_ESCAPE_OFF || text_contains(named, all.items[i]))
            text_add(&modes, all.items[i]);
    return modes;
}

/* A terminal is not input, and nor is a pipe that a caller holds open without writing. */
static bool has_standard_input(void)
{
    struct stat status;
    if (fstat(STDIN_FILENO, &status) != 0 || S_ISCHR(status.st_mode))
        return false;
    if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, INPUT_PATIENCE_MS) > 0)
        return true;
    message_print("standard input is silent, so the program gets none; --input=- waits for it");
    return false;
}

/* Standard input stands for a path that is NULL or "-". */
static void copy_input(const char *path, const char *copy_path)
{
    FILE *input = path == NULL || strcmp(path, "-") == 0 ? stdin : fopen(path, "re");
    struct output copy = output_open(copy_path);
    char block[BUFSIZ];
    for (size_t length; input != NULL && (length = fread(block, 1, sizeof block, input)) > 0;)
        fwrite(block, 1, length, copy.stream);
    if (input == NULL || ferror(input))
        message_fail("cannot read %s: %s", path != NULL ? path : "standard input", strerror(errno));
    if (input != stdin)
        fclose(input);
    output_close(&copy);
}

/* Every run reads the same copy. */
static const char *save_input(const char *path)
{
    if (path == NULL && !has_standard_input())
        return "/dev/null";
    const char *copy_path = text_format("%s/input", scratch_folder());
    copy_input(path, copy_path);
    return copy_path;
}

/* A file that --input names is still there for the next run, but what came down a pipe is not. */
static bool is_worth_keeping(const char *option, const char *saved_path)
{
    struct stat status;
    return (option == NULL || strcmp(option, "-") == 0) && stat(saved_path, &status) == 0 && status.st_size > 0;
}

static void keep_input(struct folder *folder, const char *saved_path, json_t *results)
{
    copy_input(saved_path, folder_staged(folder, kept_input));
    folder_publish(folder, kept_input);
    document_set_text(results, "command",
                      text_format("%s < %s", document_text(results, "command"),
                                  text_shell_command(TEXT_LIST(text_format("%s/%s", folder->path, kept_input)))));
}

static void write_results(const struct comparison *comparison, struct folder *folder, json_t *results)
{
    struct results_writer writer = results_begin(folder, (struct text_list){0});
    for (size_t i = 0; i < json_array_size(comparison->runs); i++)
        results_add_run(&writer, json_array_get(comparison->runs, i));
    if (comparison->hotspot != NULL)
        results_add_run(&writer, comparison->hotspot);
    if (comparison->oracle != NULL)
        results_add_oracle_run(&writer, comparison->oracle);
    results_end(&writer, results);
}

static int exit_status(const json_t *runs, bool has_plots)
{
    int status = has_plots ? STATUS_OK : STATUS_USAGE;
    for (size_t i = 0; i < json_array_size(runs); i++) {
        const json_t *run = json_array_get(runs, i);
        if (document_number(run, "exit_status") == STATUS_VIOLATION && !measurement_has_counters(run))
            return STATUS_VIOLATION;
        if (!measurement_is_ok(run) && has_plots)
            status = STATUS_PROGRAM_FAILED;
    }
    return status;
}

int compare_main(int argc, char **argv)
{
    struct options options = {
        .usage = "compare [OPTIONS] PROGRAM [ARG...]",
        .description = "Runs a program with and without stack allocation, and shows what that did to the heap and the\n"
                       "collector. Without -Xmx it chooses a heap small enough to show collections. The program runs\n"
                       "several times, each with the same standard input.",
    };
    struct comparison comparison = {0};
    const char *out = "escapade-out", *modes = NULL, *input = NULL;
    OPTIONS_ADD(&options, "--out", "DIR", "where results, plots and the report go; default escapade-out", .text = &out,
                .is_output = true);
    OPTIONS_ADD(&options, "--escape", "MODE,...", "the modes to set beside off; default intra,inter,optimistic",
                .text = &modes);
    OPTIONS_ADD(&options, "--hotspot", NULL, "also measure what HotSpot's JIT still allocates on each line, and why",
                .flag = &comparison.wants_hotspot);
    OPTIONS_ADD(&options, "--hotspot-jdk", "DIR", "the same, with the java of another JDK",
                .text = &comparison.hotspot_home);
    OPTIONS_ADD(&options, "--hotspot-option", "OPTION", "the same, with an option for java only; may be repeated",
                .list = &comparison.hotspot_options);
    OPTIONS_ADD(&options, "--no-oracle", NULL, "do not measure what is possible", .flag = &comparison.skips_oracle);
    OPTIONS_ADD(&options, "--no-equal-memory", NULL, "give every mode the same heap, with its regions on top",
                .flag = &comparison.keeps_heaps_equal);
    OPTIONS_ADD(&options, "--ignore-output", NULL, "do not compare what the modes print, as when it holds timings",
                .flag = &comparison.ignores_output);
    OPTIONS_ADD(&options, "--input", "FILE", "the program's standard input", .text = &input);
    OPTIONS_ADD(&options, "--time-limit", "SECONDS", "for each run", .count = &comparison.time_limit_seconds);
    program_declare(&options, &comparison.program);
    machine_options_declare(&options, &comparison.machine);
    struct text_list operands = options_parse(&options, argc, argv);
    if (operands.count == 0)
        options_fail(&options, "no PROGRAM given");
    comparison.name = basename(operands.items[0]);
    comparison.modes = choose_modes(modes);
    if (comparison.machine.policy != NULL)
        text_add(&comparison.modes, POLICY_MODE);
    machine_options_resolve(&comparison.machine);
    comparison.program.paths.java_words = comparison.machine.java_words;
    program_resolve(&comparison.program, operands);

    struct text_list names = {0};
    text_add_all(&names, TEXT_LIST(RESULTS_FILES, REPORT_FILE));
    comparison_add_output_names(&names);
    plots_add_names(&names);
    fates_add_names(&names);
    comparison.input_path = save_input(input);
    bool keeps_input = is_worth_keeping(input, comparison.input_path);
    if (keeps_input)
        text_add(&names, kept_input);
    struct folder folder = folder_open(out, names);
    json_t *results =
        results_create(comparison.program.paths.jdk_home, (struct text_list){(const char **)argv, (size_t)argc});
    comparison.runs = document_keep(json_array());
    text_add_all(&comparison.typed_java_words, comparison.machine.java_words);
    comparison_measure(&comparison, &folder);
    if (comparison.wants_hotspot || comparison.hotspot_home != NULL || comparison.hotspot_options.count > 0)
        comparison_measure_hotspot(&comparison);
    if (keeps_input)
        keep_input(&folder, comparison.input_path, results);
    write_results(&comparison, &folder, results);
    return exit_status(comparison.runs, comparison_present(&comparison, &folder, results));
}
