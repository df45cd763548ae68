/* Decides when to profile, to compile and to compile again. Only counts decide, so runs repeat.
 *
 * A method's entry and each of its loops count down. The first to end makes the method warm, and the interpreter then
 * profiles it. One that ends again is compiled at once. */
#include "vm/execution/compiler/compiler.h"

#include <stdlib.h>
#include <utlist.h>

#include "vm/execution/compiler/runtime/runtime.h"
#include "vm/execution/compiler/ssa/build.h"
#include "vm/execution/interpreter/fusion.h"
#include "vm/execution/interpreter/interpreter.h"
#include "vm/execution/interpreter/profile.h"

enum {
    COLD_SHARE = 4,       /* of the calls before compiling, this fraction is not profiled */
    ROUNDS_OF_A_CALL = 8, /* of a loop, since its unit serves only the frames that are in it already */
    /* A method that has been called this often is compiled for its calls before any of its loops is. */
    CALLS_OF_A_METHOD_WITH_LOOPS = 16,
    /* An exit costs about as much as compiling one instruction. */
    LEAST_PATIENCE = 50,
    MOST_DOUBLINGS = 12,
};

static int32_t cold_count(const struct vm *vm)
{
    return (int32_t)(vm->options.compile_after / COLD_SHARE);
}

static int32_t warm_count(const struct vm *vm, const struct insn *entry)
{
    int32_t calls = (int32_t)vm->options.compile_after - cold_count(vm);
    return entry->is_loop ? calls * ROUNDS_OF_A_CALL : calls;
}

static void set_operation(const struct vm *vm, const struct method *method, const struct insn *entry,
                          enum operation operation)
{
    uint32_t unit = (uint32_t)(entry - method->code->insns);
    method->code->origins[unit].operation = operation;
    fuse_around(vm, method->code, unit);
}

static bool is_installed(const struct unit *unit)
{
    return code_origin_at(unit->method->code, unit->entry)->operation == DO_COMPILED &&
           unit->entry->id == unit->code_offset;
}

/* Starts the count of exits anew, and returns the objects that the unit has replaced since it last did. */
static uint64_t renew_patience(struct unit *unit)
{
    uint64_t before = unit->replaced_count;
    unit->exit_count = unit->replaced_count = 0;
    for (const struct unit_tally *listed = unit->tallies; listed != NULL; listed = listed->next)
        unit->replaced_count += listed->tally->settled_count + listed->tally->count;
    return unit->replaced_count - before;
}

static void install(const struct vm *vm, struct unit *unit)
{
    struct insn *entry = unit->entry;
    unsigned doublings = entry->compilations < MOST_DOUBLINGS ? entry->compilations : MOST_DOUBLINGS;
    uint64_t patience = (LEAST_PATIENCE + unit->size) * vm->options.compile_after / DEFAULT_COMPILE_AFTER;
    unit->patience = (patience + 1) << doublings;
    renew_patience(unit);
    entry->compilations += entry->compilations < UINT8_MAX;
    entry->id = unit->code_offset;
    set_operation(vm, unit->method, entry, DO_COMPILED);
    if (entry == unit->method->code->insns) {
        unit->method->machine_entry = vm->compiler->space.start + unit->code_offset;
        unit->method->code->record->unit_size = unit->size;
    }
    LL_PREPEND(vm->compiler->units, unit);
}

static void uninstall(const struct vm *vm, const struct unit *unit, int32_t countdown)
{
    unit->entry->countdown = countdown;
    set_operation(vm, unit->method, unit->entry, DO_COUNT);
    if (!unit->entry->is_loop)
        unit->method->machine_entry = vm->uncompiled_entry;
}

struct method_record *compiler_record_of(struct vm *vm, struct method *method)
{
    if (method->code->record == NULL) {
        struct method_record *record = method->code->record = memory_zeroed(1, sizeof *record);
        record->method = method;
        outline_start(&record->outline, &record->pool, method);
        LL_PREPEND(vm->compiler->records, record);
    }
    return method->code->record;
}

static void free_records(struct compiler *compiler)
{
    for (struct method_record *record; (record = compiler->records) != NULL; free(record)) {
        compiler->records = record->next;
        free(record->method->code->profile);
        record->method->code->profile = NULL;
        record->method->code->record = NULL;
        pool_free(&record->pool);
    }
}

/* Any unit or profile may name a class that is about to be freed, so all go, and their frames go on interpreted. */
static void discard_all(struct vm *vm)
{
    struct compiler *compiler = vm->compiler;
    scalars_settle_all(vm);
    for (const struct thread *thread = threads_first(vm); thread != NULL; thread = thread->next)
        for (struct frame *frame = thread->frame; frame != NULL; frame = frame->caller)
            frame->resume = compiler->stubs.return_to_interpreter;
    for (struct unit *unit; (unit = compiler->units) != NULL;) {
        compiler->units = unit->next;
        unit->entry->compilations = 0;
        unit->is_discarded = true;
        uninstall(vm, unit, cold_count(vm));
        if (unit->waiting_count == 0)
            unit_free(unit);
        else
            LL_PREPEND(compiler->discarded, unit);
    }
    for (const struct method_record *record = compiler->records; record != NULL; record = record->next)
        profile_end(vm, record->method->code);
    free_records(compiler);
    code_space_clear(&compiler->space);
}

void compiler_release(struct compiler *compiler, struct unit *unit)
{
    LL_DELETE(compiler->discarded, unit);
    unit_free(unit);
}

static void warm_up(struct vm *vm, struct method *method)
{
    struct code *code = method->code;
    profile_start(vm, method, compiler_record_of(vm, method)->outline.block_starts);
    for (uint32_t unit = 0; unit < code->unit_count; unit++)
        if (code->origins[unit].operation == DO_COUNT)
            code->insns[unit].countdown = warm_count(vm, &code->insns[unit]);
}

/* The method's own point of entry, if it should be compiled in place of a loop; otherwise that loop's. */
static struct insn *choose_entry(const struct code *code, struct insn *loop)
{
    uint32_t unit = code_starts_with_intrinsic(code) ? 2 : 0;
    bool is_called_often = code->origins[unit].operation == DO_COUNT &&
                           code->profile[unit].count >= CALLS_OF_A_METHOD_WITH_LOOPS &&
                           code->insns[unit].countdown <= MOST_COMPILE_AFTER;
    return is_called_often ? &code->insns[unit] : loop;
}

static bool notice(struct thread *thread)
{
    struct vm *vm = thread->vm;
    struct method *method = frame_method(vm, thread->frame);
    struct insn *counted = (struct insn *)thread->pc;
    counted->countdown = vm->counting ? INT32_MAX : cold_count(vm);
    if (!vm->counting || !build_is_possible(method->code))
        return false;
    if (code_space_is_nearly_full(&vm->compiler->space))
        discard_all(vm);
    if (method->code->profile == NULL) {
        warm_up(vm, method);
        return false;
    }
    struct insn *entry = choose_entry(method->code, counted);
    counted->countdown = warm_count(vm, counted);
    entry->countdown = INT32_MAX;
    struct unit *unit = compile(thread, method, entry);
    if (unit != NULL)
        install(vm, unit);
    return unit != NULL && entry == counted;
}

/* The interpreter adds what it runs after each exit to the profile, where a rare path then seems frequent. So an exit
 * that rebuilds objects is judged by those that it did not have to. */
void compiler_note_exit(struct thread *thread, struct unit *unit, bool is_planned, bool rebuilds_objects)
{
    thread->vm->compiler->stats.exits++;
    if (is_planned && !(rebuilds_objects && unit->has_rare_exits))
        return;
    if (++unit->exit_count < unit->patience || !is_installed(unit))
        return;
    if (rebuilds_objects && renew_patience(unit) >= unit->patience * OBJECTS_OF_A_RARE_EXIT)
        return;
    unit->method->code->record->avoids_rare_exits |= is_planned;
    uninstall(thread->vm, unit, 0);
}

static bool emit_stubs(struct vm *vm, struct compiler *compiler)
{
    const uint8_t *start = code_space_next(&compiler->space);
    struct machine_code code = backend_emit_stubs(vm, start, &compiler->stubs);
    bool is_added = code_space_add(&compiler->space, code.bytes, code.size_bytes);
    free(code.bytes);
    code_space_keep(&compiler->space);
    if (is_added && vm->options.on_machine_code != NULL)
        vm->options.on_machine_code(vm->options.context, start, code.size_bytes, "stubs of compiled code");
    return is_added;
}

void compiler_create(struct vm *vm)
{
    if (vm->options.no_compiler || vm->options.oracle || !backend_is_for_this_processor())
        return;
    struct compiler *compiler = vm->compiler = memory_zeroed(1, sizeof *compiler);
    if (!code_space_open(&compiler->space) || !emit_stubs(vm, compiler)) {
        compiler_destroy(vm);
        return;
    }
    vm->uncompiled_entry = compiler->stubs.call_uncompiled;
    vm->interpreter->compiler = (struct upper_tier){cold_count(vm), notice, runtime_enter, runtime_return_to_compiled};
    compiler->subscriber = (struct class_subscriber){.freeing = discard_all};
    LL_PREPEND(vm->class_subscribers, &compiler->subscriber);
}

void compiler_destroy(struct vm *vm)
{
    struct compiler *compiler = vm->compiler;
    if (compiler == NULL)
        return;
    LL_CONCAT(compiler->units, compiler->discarded);
    for (struct unit *unit; (unit = compiler->units) != NULL; unit_free(unit))
        compiler->units = unit->next;
    free_records(compiler);
    if (compiler->subscriber.freeing != NULL)
        LL_DELETE(vm->class_subscribers, &compiler->subscriber);
    code_space_close(&compiler->space);
    free(compiler);
    vm->compiler = NULL;
    vm->interpreter->compiler = (struct upper_tier){0};
}

struct escapade_compiler_stats compiler_stats(const struct vm *vm)
{
    return vm->compiler != NULL ? vm->compiler->stats : (struct escapade_compiler_stats){0};
}
