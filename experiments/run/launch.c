#include "experiments/run/launch.h"

#include <inttypes.h>
#include <signal.h>
#include <string.h>

#include "experiments/command/descriptors.h"
#include "experiments/command/message.h"
#include "experiments/command/output.h"
#include "experiments/command/policy_option.h"
#include "experiments/run/assertion.h"
#include "experiments/run/huge_pages.h"
#include "experiments/run/launcher.h"
#include "experiments/run/lines.h"
#include "experiments/run/perf_map.h"
#include "experiments/run/signals.h"
#include "experiments/run/stacks.h"
#include "experiments/run/stats.h"
#include "experiments/run/surefire.h"
#include "vm/assembly/memory_limit.h"

static void declare_options(struct launch *launch, struct options *options)
{
    struct escapade_vm_options *vm = &launch->machine.vm;
    program_declare(options, &launch->program);
    machine_options_declare(options, &launch->machine);
    machine_options_declare_escape(options, &launch->machine);
    OPTIONS_ADD(options, "--extra-heap", "SIZE", "add to -Xmx, the initial heap and any -Xmn",
                .size_bytes = &launch->extra_heap_bytes);
    queries_declare(options, &launch->queries, vm);
    OPTIONS_ADD(options, "--assert-no-heap", "Class.name", "exit with 3 if a call of a matching method uses the heap",
                .text = &vm->assert_no_heap);
    OPTIONS_ADD(options, "--stats", "FILE", "write the counters as JSON", .text = &launch->stats_path,
                .is_output = true);
    OPTIONS_ADD(options, "--timeline", NULL, "add the collections to --stats", .flag = &launch->wants_timeline);
    OPTIONS_ADD(options, "--callers", NULL, "add to --stats what each of the user's lines allocates",
                .flag = &launch->wants_callers);
    OPTIONS_ADD(options, "--loading", NULL, "add to --stats what class loading and linking allocate",
                .flag = &vm->count_loading);
    OPTIONS_ADD(options, "--sizes", NULL, "add to --stats heap and stack by the size of the object",
                .flag = &vm->count_sizes);
    OPTIONS_ADD(options, "--stacks", "FILE", "write heap bytes as collapsed stacks, for flame graphs",
                .text = &launch->stacks_path, .is_output = true);
    OPTIONS_ADD(options, "--stack-lines", NULL, "give each frame of --stacks its line number",
                .flag = &launch->wants_stack_lines);
    OPTIONS_ADD(options, LAUNCHER_OPTION, "FILE", .text = &launch->launcher, .is_for_command_line = true);
}

struct text_list launch_read_options(struct launch *launch, struct options *options, int argc, char **argv)
{
    *launch = (struct launch){0};
    declare_options(launch, options);
    options->given = &launch->given;
    return options_parse(options, argc, argv);
}

void launch_resolve_options(struct launch *launch)
{
    struct escapade_vm_options *vm = &launch->machine.vm;
    machine_options_resolve(&launch->machine);
    uint64_t asked_bytes = vm->max_heap_bytes;
    memory_limit_enlarge_heap(vm, launch->extra_heap_bytes);
    launch->extra_heap_bytes = vm->max_heap_bytes - asked_bytes;

    if (vm->assert_no_heap != NULL && vm->escape == ESCAPADE_ESCAPE_OPTIMISTIC)
        message_fail("--assert-no-heap needs a proof, so it cannot be used with --escape=optimistic");
    if (vm->assert_no_heap != NULL && vm->lazy)
        message_fail("--assert-no-heap cannot be used with --lazy, which leaves a site's first objects on the heap");
    if ((launch->wants_timeline || launch->wants_callers || vm->count_loading) && launch->stats_path == NULL)
        message_fail("--timeline, --callers and --loading need --stats=FILE");
    if (vm->count_sizes && launch->stats_path == NULL)
        message_fail("--sizes needs --stats=FILE");
    if (launch->wants_stack_lines && launch->stacks_path == NULL)
        message_fail("--stack-lines needs --stacks=FILE");
    if (launch->stats_path != NULL)
        output_require_writable(launch->stats_path);
    if (launch->stacks_path != NULL)
        output_require_writable(launch->stacks_path);
    vm->count_lines = launch->wants_callers || vm->assert_no_heap != NULL;
    vm->record_stacks = launch->stacks_path != NULL;
}

void launch_parse(struct launch *launch, struct options *options, int argc, char **argv)
{
    struct text_list operands = launch_read_options(launch, options, argc, argv);
    struct escapade_vm_options *vm = &launch->machine.vm;
    bool only_answers = queries_resolve(&launch->queries, vm);
    if (operands.count == 0 && !only_answers)
        options_fail(options, "no PROGRAM given");
    if (launch->launcher != NULL)
        launcher_adopt(launch);
    launch_resolve_options(launch);
    vm->input_arguments = launcher_input_arguments(launch);

    launch->program.paths.java_words = launch->machine.java_words;
    if (only_answers) {
        launch->program.is_jar = launch->program.is_module = false;
        search_paths_resolve(&launch->program.paths);
    } else {
        program_resolve(&launch->program, operands);
    }
    vm->jdk_home = launch->program.paths.jdk_home;
    vm->class_path = launch->program.paths.class_path;
    vm->main = launch->program.main;
    vm->is_jar = launch->program.is_jar;
    vm->is_module = launch->program.is_module;
    vm->arguments = launch->program.arguments.items;
}

static void on_collection(void *context, const struct escapade_collection *collection)
{
    struct launch *launch = context;
    log_collection(launch->log, collection);
    if (launch->wants_timeline && collection->is_measured)
        timeline_add(&launch->timeline, collection);
}

static void on_class_load(void *context, const char *class_name, const char *source)
{
    struct launch *launch = context;
    launch->is_surefire_fork |= launch->launcher != NULL && strcmp(class_name, SUREFIRE_2_FORK_CLASS) == 0;
    log_class(launch->log, class_name, source);
}

static void on_warning(void *context, const char *text)
{
    (void)context;
    message_print("%s", text);
}

static void on_listing(void *context, const char *text)
{
    (void)context;
    fputs(text, stderr);
}

static void on_machine_code(void *context, const void *start, size_t size_bytes, const char *name)
{
    perf_map_add(((struct launch *)context)->perf_map, start, size_bytes, name);
}

struct escapade_vm *launch_create(struct launch *launch)
{
    struct escapade_error error;
    launch->log = log_open(&launch->machine.log);
    bool watches_classes = launch->launcher != NULL || log_has_topic(launch->log, LOG_CLASS_LOAD);
    launch->machine.vm.on_class_load = watches_classes ? on_class_load : NULL;
    launch->machine.vm.on_collection = on_collection;
    launch->machine.vm.on_warning = on_warning;
    launch->machine.vm.on_signal_action = signals_set_action;
    launch->machine.vm.on_listing = on_listing;
    launch->perf_map = launch->machine.writes_perf_map ? perf_map_open() : NULL;
    launch->machine.vm.on_machine_code = launch->perf_map != NULL ? on_machine_code : NULL;
    launch->machine.vm.context = launch;
    huge_pages_for_malloc();
    struct escapade_vm *vm = escapade_vm_create(&launch->machine.vm, &error);
    if (vm == NULL)
        message_fail("%s", error.message);
    return vm;
}

static void write_outputs(struct launch *launch, const struct escapade_stats *stats, bool is_interrupted)
{
    if (launch->launcher != NULL)
        launcher_claim_outputs(launch);
    if (launch->stats_path != NULL) {
        json_t *document = stats_to_json(&launch->machine.vm, stats);
        if (!machine_options_has_word(&launch->machine, "-Xmx"))
            json_object_set_new(document, "max_heap_is_default", json_true());
        if (launch->machine.vm.extended_policy != NULL)
            json_object_set_new(document, "policy", output_json_string(launch->machine.policy));
        json_object_set_new(document, "extra_heap_bytes", json_integer((json_int_t)launch->extra_heap_bytes));
        if (launch->machine.vm.young_bytes != 0)
            json_object_set_new(document, "young_bytes", json_integer((json_int_t)launch->machine.vm.young_bytes));
        if (is_interrupted)
            json_object_set_new(document, "interrupted", json_true());
        if (launch->wants_timeline)
            json_object_set_new(document, "timeline", timeline_to_json(&launch->timeline));
        if (launch->wants_callers)
            lines_add_to_stats(document, &launch->machine.vm, stats);
        output_write_json(launch->stats_path, document);
        json_decref(document);
    }
    if (launch->stacks_path != NULL)
        stacks_write_collapsed(launch->stacks_path, stats, launch->wants_stack_lines);
}

static int status_after_failure(enum escapade_outcome outcome, const struct escapade_vm *vm)
{
    if (outcome == ESCAPADE_NOT_STARTED)
        message_fail("%s", escapade_vm_report(vm));
    message_print("%s", escapade_vm_report(vm));
    return outcome == ESCAPADE_VIOLATION ? STATUS_VIOLATION : STATUS_PROGRAM_FAILED;
}

/* Returns whether an option turned out to name nothing in the run, so that its counts would mislead. */
static bool report_futile_option(const struct machine_options *machine, struct escapade_vm *vm)
{
    const struct escapade_vm_options *options = &machine->vm;
    if (options->measure != NULL && escapade_vm_stats(vm)->measured_calls == 0)
        message_print("--measure counted nothing: %s",
                      assertion_explain_no_call(options->measure, escapade_vm_stats(vm)));
    else if (options->extended_policy != NULL && policy_option_missed(options->extended_policy))
        message_print("the verdict file %s matches no site that %s; its classes, methods, descriptors and bytecode "
                      "indexes must be those of the classes that run",
                      machine->policy, options->lazy ? "--lazy decided" : "the program reached");
    else
        return false;
    return true;
}

static void report_compiler(const struct escapade_compiler_stats *compiler)
{
    message_print("compiled %" PRIu64 " units to %" PRIu64 " bytes in %.1f ms; they took %" PRIu64 " exits",
                  compiler->units, compiler->code_bytes, (double)compiler->compile_ns / 1e6, compiler->exits);
}

int launch_run(struct launch *launch, struct escapade_vm *vm)
{
    int status = STATUS_OK;
    descriptors_keep_spare();
    signals_attach(vm);
    enum escapade_outcome outcome = escapade_vm_run(vm, &status);
    signals_note_end_of_run();
    descriptors_release_spare();
    if (launch->is_surefire_fork)
        surefire_relay_messages();
    bool is_interrupted = signals_interruption() != 0;
    if (outcome == ESCAPADE_NOT_STARTED || (status != STATUS_OK && !is_interrupted))
        program_report_damage(&launch->program);
    if (outcome != ESCAPADE_EXITED && outcome != ESCAPADE_INTERRUPTED)
        status = status_after_failure(outcome, vm);

    if (launch->machine.vm.show_compiled != NULL && outcome == ESCAPADE_EXITED)
        report_compiler(&escapade_vm_stats(vm)->compiler);

    /* A build starts processes of many kinds with the same options, and some only to ask about the JDK. */
    bool is_one_of_many = launch->launcher != NULL;
    bool has_counters = outcome != ESCAPADE_VIOLATION && !(is_one_of_many && launch->machine.vm.main == NULL);
    if (has_counters && !is_interrupted && report_futile_option(&launch->machine, vm)) {
        has_counters = false;
        status = is_one_of_many ? status : STATUS_USAGE;
    }
    if (has_counters && (launch->stats_path != NULL || launch->stacks_path != NULL))
        write_outputs(launch, escapade_vm_stats(vm), is_interrupted);
    log_close(launch->log);
    if (outcome == ESCAPADE_INTERRUPTED)
        message_interrupted(signals_interruption() != 0 ? signals_interruption() : SIGTERM);
    signals_detach();
    const char *asserted = launch->machine.vm.assert_no_heap;
    if (!has_counters || asserted == NULL)
        return status;
    if (is_one_of_many && escapade_vm_stats(vm)->asserted_calls == 0)
        message_print("--assert-no-heap tested nothing: %s",
                      assertion_explain_no_call(asserted, escapade_vm_stats(vm)));
    else if (!assertion_holds(&launch->machine.vm, escapade_vm_stats(vm), &launch->program.paths))
        return STATUS_ASSERTION;
    return status;
}
