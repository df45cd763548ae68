#include "vm/policy/observe/measure.h"

#include "analysis/classfile/spelling.h"
#include "vm/execution/compiler/compiler.h"
#include "vm/execution/placement/placer.h"
#include "vm/execution/placement/scalars.h"
#include "vm/memory/heap/area.h"
#include "vm/memory/heap/heap.h"

/* Counts that only grow. The window has the sum of their gains while it is open. */
enum meter {
    METER_NS,
    METER_CPU_NS,
    METER_BYTECODES,
    METER_ANALYSIS_NS,
    METER_COMPILE_NS,
    METER_COLLECTIONS,
    METER_REFERENCE_COLLECTIONS,
    METER_TRACED_BYTES,
    METER_COPIED_BYTES,
    METER_PAUSE_NS,
    METER_LOCKS_ON_HEAP,
    METER_LOCKS_ON_STACK,
    METER_COUNT,
};

struct reading {
    uint64_t of[METER_COUNT];
};

struct measure {
    struct reading at_begin, at_opening, gains;
    uint64_t charged_at_begin; /* see bytecodes_charged */
    uint64_t warm_up_calls, counted_calls;
    uint32_t threads_inside;
    uint64_t region_peak_bytes, max_pause_ns, start_used_bytes, end_used_bytes;
    bool has_opened;
};

void measure_create(struct vm *vm)
{
    vm->measure = memory_zeroed(1, sizeof *vm->measure);
}

void measure_destroy(struct vm *vm)
{
    free(vm->measure);
}

static uint64_t bytecodes_charged(const struct vm *vm)
{
    uint64_t count = vm->bytecodes;
    for (const struct thread *thread = threads_first(vm); thread != NULL; thread = thread->next)
        count += (uint64_t)(thread->slice - thread->budget);
    return count;
}

/* A frame's instructions are charged at its jumps and its return, so those of a running frame are added here. */
static uint64_t bytecodes_so_far(const struct vm *vm)
{
    uint64_t count = bytecodes_charged(vm);
    for (const struct thread *thread = threads_first(vm); thread != NULL; thread = thread->next) {
        const struct insn *pc = thread->pc;
        for (const struct frame *frame = thread->frame; frame != NULL; pc = frame->return_pc, frame = frame->caller) {
            const struct code *code = frame_is_entry(frame) ? NULL : frame_method(vm, frame)->code;
            if (code != NULL && code->has_bytecode)
                count += code_index_at(code, pc) + 1;
        }
    }
    return count;
}

static struct reading read_meters(struct vm *vm)
{
    const struct heap_totals *totals = heap_totals(vm);
    return (struct reading){{
        [METER_NS] = vm_now_ns(),
        [METER_CPU_NS] = vm_cpu_ns(),
        [METER_BYTECODES] = bytecodes_so_far(vm),
        [METER_ANALYSIS_NS] = vm->placer->analysis_ns,
        [METER_COMPILE_NS] = compiler_stats(vm).compile_ns,
        [METER_COLLECTIONS] = totals->collections,
        [METER_REFERENCE_COLLECTIONS] = totals->reference_collections,
        [METER_TRACED_BYTES] = totals->traced_bytes,
        [METER_COPIED_BYTES] = totals->copied_bytes,
        [METER_PAUSE_NS] = totals->pause_ns,
        [METER_LOCKS_ON_HEAP] = vm->monitor_enters[false],
        [METER_LOCKS_ON_STACK] = vm->monitor_enters[true],
    }};
}

static void open_window(struct vm *vm)
{
    struct measure *measure = vm->measure;
    scalars_settle_all(vm);
    vm->measuring = true;
    if (!measure->has_opened)
        measure->start_used_bytes = heap_used_bytes(vm);
    measure->has_opened = true;
    regions_take_peak_bytes(vm);
    heap_totals(vm)->max_pause_ns = 0;
    measure->at_opening = read_meters(vm);
}

static void close_window(struct vm *vm)
{
    struct measure *measure = vm->measure;
    struct reading now = read_meters(vm);
    for (enum meter meter = 0; meter < METER_COUNT; meter++)
        measure->gains.of[meter] += now.of[meter] - measure->at_opening.of[meter];
    measure->region_peak_bytes = bytes_max(measure->region_peak_bytes, regions_take_peak_bytes(vm));
    measure->max_pause_ns = bytes_max(measure->max_pause_ns, heap_totals(vm)->max_pause_ns);
    measure->end_used_bytes = heap_used_bytes(vm);
    scalars_settle_all(vm);
    vm->measuring = false;
    placer_close_quick_paths(vm);
}

void measure_begin(struct vm *vm)
{
    *heap_totals(vm) = (struct heap_totals){0};
    vm->measure->charged_at_begin = bytecodes_charged(vm);
    if (vm->options.measure == NULL)
        open_window(vm);
    vm->measure->at_begin = vm->measuring ? vm->measure->at_opening : read_meters(vm);
}

bool measure_names(const struct vm *vm, const struct method *method)
{
    const char *glob = vm->options.measure != NULL ? vm->options.measure : vm->options.assert_no_heap;
    return glob != NULL && spelling_matches_method(glob, class_java_name(method->class), method->name);
}

void measure_enter(struct thread *thread)
{
    struct vm *vm = thread->vm;
    struct measure *measure = vm->measure;
    if (thread->named_calls++ > 0 || !vm->counting)
        return;
    if (measure->warm_up_calls < vm->options.warm_up_calls) {
        measure->warm_up_calls++;
        return;
    }
    thread->is_past_warm_up = true;
    if (vm->options.measure == NULL)
        return;
    measure->counted_calls++;
    if (measure->threads_inside++ > 0)
        return;
    open_window(vm);
    /* The first instruction of the call has not run, but is in the reading. */
    measure->at_opening.of[METER_BYTECODES] -= frame_method(vm, thread->frame)->code->has_bytecode;
}

void measure_leave(struct thread *thread)
{
    struct vm *vm = thread->vm;
    if (--thread->named_calls > 0 || !thread->is_past_warm_up)
        return;
    thread->is_past_warm_up = false;
    if (vm->options.measure == NULL || --vm->measure->threads_inside > 0)
        return;
    close_window(vm);
    /* A frame that is being unwound has been charged already, and is in the reading too. */
    const struct code *code = frame_method(vm, thread->frame)->code;
    if (thread->exception != 0 && code->has_bytecode)
        vm->measure->gains.of[METER_BYTECODES] -= code_index_at(code, thread->pc) + 1;
}

static uint64_t missed(const struct measure *measure, enum meter meter)
{
    return measure->at_opening.of[meter] - measure->at_begin.of[meter] - measure->gains.of[meter];
}

void measure_report_collection(struct vm *vm, struct escapade_collection *collection)
{
    const struct measure *measure = vm->measure;
    if (!vm->counting || vm->options.on_collection == NULL)
        return;
    collection->start_ns -= measure->at_begin.of[METER_NS];
    collection->bytecodes = bytes_left(bytecodes_charged(vm), measure->charged_at_begin);
    collection->is_measured = vm->measuring;
    if (vm->measuring) {
        collection->unmeasured_ns = bytes_min(missed(measure, METER_NS), collection->start_ns);
        collection->unmeasured_bytecodes = bytes_min(missed(measure, METER_BYTECODES), collection->bytecodes);
    }
    vm->options.on_collection(vm->options.context, collection);
}

void measure_finish(struct vm *vm, struct escapade_stats *stats)
{
    if (vm->measuring)
        close_window(vm);
    const struct measure *measure = vm->measure;
    const uint64_t *gains = measure->gains.of;
    stats->run_ns = gains[METER_NS];
    stats->run_cpu_ns = gains[METER_CPU_NS];
    stats->bytecodes = gains[METER_BYTECODES];
    stats->analysis_ns = gains[METER_ANALYSIS_NS];
    stats->compile_ns = gains[METER_COMPILE_NS];
    stats->collections = gains[METER_COLLECTIONS];
    stats->reference_collections = gains[METER_REFERENCE_COLLECTIONS];
    stats->traced_bytes = gains[METER_TRACED_BYTES];
    stats->copied_bytes = gains[METER_COPIED_BYTES];
    stats->pause_ns = gains[METER_PAUSE_NS];
    stats->monitors.enters = gains[METER_LOCKS_ON_HEAP] + gains[METER_LOCKS_ON_STACK];
    stats->monitors.on_stack = gains[METER_LOCKS_ON_STACK];
    stats->region_peak_bytes = measure->region_peak_bytes;
    stats->max_pause_ns = measure->max_pause_ns;
    stats->start_used_bytes = measure->start_used_bytes;
    stats->end_used_bytes = measure->end_used_bytes;
    stats->warm_up_calls = measure->warm_up_calls;
    stats->measured_calls = measure->counted_calls;
}
