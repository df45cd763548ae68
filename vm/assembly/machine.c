/* Puts a machine together from its layers, runs it and takes it apart. */
#include "vm/assembly/machine.h"

#include <inttypes.h>

#include "analysis/classpath/jdk.h"
#include "analysis/support/error.h"
#include "vm/assembly/memory_limit.h"
#include "vm/execution/compiler/compiler.h"
#include "vm/execution/interpreter/call.h"
#include "vm/execution/invoke/invoke.h"
#include "vm/execution/link/link.h"
#include "vm/execution/placement/placer.h"
#include "vm/execution/runtime/backtrace.h"
#include "vm/execution/runtime/reference.h"
#include "vm/execution/runtime/string.h"
#include "vm/execution/thread/threads.h"
#include "vm/library/boot/boot.h"
#include "vm/library/intrinsic/intrinsic.h"
#include "vm/library/natives/concurrent/off_heap.h"
#include "vm/library/natives/system/system.h"
#include "vm/memory/heap/heap.h"
#include "vm/policy/counters/counters.h"
#include "vm/policy/decide/policies.h"
#include "vm/policy/observe/measure.h"
#include "vm/policy/observe/observe.h"

#define SMALLEST_STACK_BYTES (MIB / 16)
#define LARGEST_STACK_BYTES (1 * GIB)

struct escapade_vm_options escapade_vm_default_options(void)
{
    return (struct escapade_vm_options){
        .class_path = ".",
        .escape = ESCAPADE_ESCAPE_INTER,
        .collector = ESCAPADE_GC_GENERATIONAL,
        .roots = ESCAPADE_ROOTS_LIVE,
        .max_heap_bytes = memory_limit_heap_share(memory_limit(), DEFAULT_HEAP_PERCENT, DEFAULT_SMALL_HEAP_PERCENT),
        .stack_bytes = 1 * MIB,
        .region_bytes = 1 * MIB,
        .max_distance = ESCAPADE_NO_LIMIT,
        .max_object_bytes = ESCAPADE_NO_LIMIT,
        .max_metadata_bytes = ESCAPADE_NO_LIMIT,
        .compile_after = DEFAULT_COMPILE_AFTER,
    };
}

static bool check_options(const struct escapade_vm_options *options, struct escapade_error *error)
{
    const struct escapade_queries *queries = &options->queries;
    bool has_query = queries->version != ESCAPADE_STREAM_NONE || queries->settings != NULL || queries->lists_modules ||
                     queries->described_module != NULL;
    if (options->main == NULL && (!has_query || options->is_jar || options->is_module))
        return error_set(error, ESCAPADE_ERROR_OPTION, "no main class or jar is given");
    if (options->stack_bytes < SMALLEST_STACK_BYTES || options->stack_bytes > LARGEST_STACK_BYTES)
        return error_set(error, ESCAPADE_ERROR_OPTION,
                         "the stack size (-Xss) must be from %" PRIu64 "k to %" PRIu64 "g", SMALLEST_STACK_BYTES / 1024,
                         LARGEST_STACK_BYTES / GIB);
    if (options->policy != NULL && options->extended_policy != NULL)
        return error_set(error, ESCAPADE_ERROR_OPTION, "give policy or extended_policy, not both");
    if (options->compile_after == 0 || options->compile_after > MOST_COMPILE_AFTER)
        return error_set(error, ESCAPADE_ERROR_OPTION, "--compile-after must be from 1 to %d", MOST_COMPILE_AFTER);
    if (options->measure != NULL && options->assert_no_heap != NULL)
        return error_set(error, ESCAPADE_ERROR_OPTION, "--measure cannot be used with --assert-no-heap");
    if (options->warm_up_calls != 0 && options->measure == NULL && options->assert_no_heap == NULL)
        return error_set(error, ESCAPADE_ERROR_OPTION, "--warm-up needs --measure or --assert-no-heap");
    return true;
}

static struct implementation find_implementation(struct vm *vm, const struct method *method)
{
    struct implementation implementation = native_find(method);
    const struct intrinsic *intrinsic = intrinsic_find(vm, method);
    if (intrinsic != NULL) {
        implementation.intrinsic = intrinsic->function;
        implementation.meaning = intrinsic->meaning;
    }
    return implementation;
}

static void report_collection(struct vm *vm, struct escapade_collection *collection)
{
    system_note_collection(vm, collection);
    measure_report_collection(vm, collection);
}

static const struct machine_events events = {
    .stopped = scheduler_halt,
    .interrupted = machine_heed_interruption,
    .collected = report_collection,
    .references_pending = references_wake_handler,
    .method_prepared = find_implementation,
};

static bool create_parts(struct vm *vm, struct escapade_error *error)
{
    vm->events = events;
    if (!check_options(&vm->options, error) || !vm_open(vm, error))
        return false;
    vm->jdk = jdk_open(vm->options.jdk_home, error);
    if (vm->jdk == NULL || !boot_supports(vm->jdk, error))
        return false;
    vm->dialect = boot_dialect(vm->jdk);
    vm->image = vm->jdk->image;
    vm->options.jdk_home = vm->jdk->home;
    if (!heap_create(vm, error) || !regions_create(vm, error))
        return false;
    placer_create(vm);
    interpreter_create(vm);
    policy_create(vm);
    observers_create(vm);
    compiler_create(vm);
    return true;
}

struct escapade_vm *escapade_vm_create(const struct escapade_vm_options *options, struct escapade_error *error)
{
    struct escapade_vm *machine = memory_zeroed(1, sizeof *machine);
    machine->vm.options = *options;
    if (create_parts(&machine->vm, error))
        return machine;
    escapade_vm_destroy(machine);
    return NULL;
}

static void run_main_thread(struct thread *thread)
{
    boot_library(thread);
    boot_launch(thread);
}

static void run(struct vm *vm)
{
    struct escapade_error error;
    if (!scheduler_run(vm, run_main_thread, &error)) {
        vm->outcome = ESCAPADE_NOT_STARTED;
        vm->report = memory_string(error.message);
    } else if (vm->faulting_thread != NULL) {
        char *description = vm->report, *stack = backtrace_text(vm->faulting_thread);
        vm->report = memory_format("%s\n%s", description, stack);
        free(description);
        free(stack);
    }
}

enum escapade_outcome escapade_vm_run(struct escapade_vm *vm, int *exit_status)
{
    if (!vm->has_run) {
        vm->has_run = true;
        run(&vm->vm);
    }
    *exit_status = vm->vm.exit_status;
    return vm->vm.outcome;
}

const char *escapade_vm_report(const struct escapade_vm *vm)
{
    return vm->vm.report != NULL ? vm->vm.report : "";
}

const struct escapade_stats *escapade_vm_stats(struct escapade_vm *vm)
{
    if (vm->vm.counting && !vm->has_stats) {
        vm->has_stats = true;
        counters_finish(&vm->vm, &vm->stats);
        vm->stats.compiler = compiler_stats(&vm->vm);
    }
    return &vm->stats;
}

/* Each of these does nothing if its part was never created. */
static void destroy_parts(struct vm *vm)
{
    scheduler_destroy(vm);
    compiler_destroy(vm);
    system_natives_destroy(vm);
    off_heap_destroy(vm);
    invoke_destroy(vm);
    strings_destroy(vm);
    observers_destroy(vm);
    regions_destroy(vm);
    policy_destroy(vm);
    interpreter_destroy(vm);
    placer_destroy(vm);
    heap_destroy(vm);
    link_destroy(vm);
    if (vm->jdk != NULL)
        jdk_close(vm->jdk);
    vm_close(vm);
}

void escapade_vm_destroy(struct escapade_vm *vm)
{
    if (vm == NULL)
        return;
    destroy_parts(&vm->vm);
    free(vm);
}
