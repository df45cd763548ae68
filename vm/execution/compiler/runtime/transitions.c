/* Between compiled code and the interpreter. Neither calls the other in C, so Java's calls take no C stack. */
#include "vm/execution/compiler/operands.h"
#include "vm/execution/compiler/runtime/exit.h"
#include "vm/execution/compiler/runtime/runtime.h"
#include "vm/execution/interpreter/interpreter.h"
#include "vm/execution/interpreter/profile.h"
#include "vm/execution/placement/placer.h"
#include "vm/execution/runtime/allocate.h"
#include "vm/execution/thread/work.h"
#include "vm/ground/handle.h"

static const void *code_at(const struct compiler *compiler, const struct insn *entry)
{
    return compiler->space.start + entry->id;
}

void runtime_enter(struct thread *thread)
{
    const struct compiler *compiler = thread->vm->compiler;
    bool has_compiled_caller = thread->frame->returns_to_compiled;
    thread->frame->returns_to_compiled = true;
    (has_compiled_caller ? compiler->stubs.jump : compiler->stubs.call)(thread, code_at(compiler, thread->pc));
}

/* An int comes with its upper half clear. */
static uint64_t result_in(const uint32_t *slots, enum java_type type)
{
    return type_slots(type) == 2 ? slots[0] | (uint64_t)slots[1] << 32 : type == TYPE_VOID ? 0 : slots[0];
}

void runtime_return_to_compiled(struct thread *thread)
{
    const struct insn *pc = thread->pc;
    const struct method *method = frame_method(thread->vm, thread->frame);
    enum operation operation = code_origin_at(method->code, pc)->operation;
    frame_finish(thread);
    uint64_t result = operation == DO_RETURN_CONST ? pc->a : result_in(&thread->frame->slots[pc->a], method->result);
    thread->budget -= pc->id;
    thread->vm->compiler->stubs.resume(thread, operation == DO_RETURN_BOOLEAN ? result & 1 : result);
}

void runtime_return_to_interpreter(const struct machine_state *machine)
{
    struct thread *thread = machine->thread;
    const struct frame *frame = machine->frame;
    unsigned slot_count = type_slots(frame_method(thread->vm, frame)->result);
    uint32_t *result = &frame->caller->slots[frame->return_pc->a];
    thread->frame = frame->caller;
    thread->pc = frame->return_pc + CALL_UNITS;
    thread->budget = machine->budget;
    for (unsigned i = 0; i < slot_count; i++)
        result[i] = (uint32_t)(machine->result >> 32 * i);
}

void runtime_exit(struct machine_state *machine, const struct exit *exit, bool is_planned)
{
    exit_write_frames(machine, exit);
    if (exit->object_count > 0)
        exit_rebuild_objects(machine, exit);
    if (is_planned)
        profile_overlook(exit->scope->method->code, exit->pc);
    compiler_note_exit(machine->thread, exit->unit, is_planned, exit->object_count > 0);
}

static struct object *allocate_at_site(const struct machine_state *machine, const struct allocation *allocation,
                                       size_t size_bytes, int32_t length)
{
    struct thread *thread = machine->thread;
    if (allocation->form == ALLOCATE_PLAINLY || allocation->form == ALLOCATE_BY_WALK)
        return placer_allocate(thread, allocation->object.site, size_bytes, length,
                               (struct position){thread->frame, thread->pc});
    struct frame *owner = (struct frame *)((char *)machine->frame + allocation->frame_offset);
    return placer_allocate_by(thread, allocation->context, size_bytes, length,
                              (struct position){allocation->form == ALLOCATE_OWNED ? owner : NULL, allocation->pc},
                              allocation->object.kind.distance);
}

/* Does what the interpreter would for the current instruction, and charges the same. */
static struct object *allocate(const struct machine_state *machine, const struct allocation *allocation)
{
    struct thread *thread = machine->thread;
    struct position at = {thread->frame, thread->pc};
    const struct insn_origin *origin = code_origin_at(frame_method(thread->vm, at.frame)->code, at.pc);
    struct site *site = allocation->object.site;
    if (origin->operation == DO_NEW_DIMENSIONS)
        return array_new_dimensions_at(thread, (struct class *)(thread->vm->base + at.pc->id),
                                       (const int32_t *)&at.frame->slots[at.pc->b], origin->pops, at);
    if (allocation->form == ALLOCATE_AT_LEISURE)
        return new_lambda(thread);
    if (origin->operation != DO_NEW_ARRAY)
        return allocated_or_throw(thread, allocate_at_site(machine, allocation, site->size_bytes, 0));
    int32_t length = (int32_t)at.frame->slots[at.pc->b];
    if (length < 0 || length > LONGEST_ARRAY)
        return array_new_at(thread, site, length, at);
    if (length > WORK_FREE_LENGTH)
        thread_charge(thread, work_of_block((size_t)length << site->element_shift));
    return allocated_or_throw(thread,
                              allocate_at_site(machine, allocation, array_size_bytes(site->class, length), length));
}

/* Objects that never exist must still bring on the collections that references wait for. */
static void yield(struct thread *thread, const struct unit *unit)
{
    for (const struct unit_tally *listed = unit->tallies; listed != NULL; listed = listed->next)
        scalars_settle(thread->vm, listed->tally);
    thread_yield(thread);
    thread_throw_if_stopped(thread);
}

static void finish_in_interpreter(struct machine_state *machine, const struct exit *exit, const struct object *made)
{
    struct thread *thread = machine->thread;
    struct handle result = handle_new(thread, made);
    exit_rebuild_objects(machine, exit);
    if (exception_pending(thread))
        return;
    if (!exit->is_poll)
        thread->frame->slots[exit->pc->a] = *result.slot;
    thread->pc = exit->is_poll ? exit->resume_at : insn_after(exit->scope->method->code, exit->pc);
}

bool runtime_safepoint(struct machine_state *machine, const struct exit *exit)
{
    struct thread *thread = machine->thread;
    struct unit *unit = exit->unit;
    HANDLE_SCOPE(thread);
    exit_write_frames(machine, exit);
    const jref *held = exit_hold_fields(machine, exit);
    unit->waiting_count++;
    const struct object *made = exit->is_poll ? NULL : allocate(machine, exit->allocation);
    if (exit->is_poll)
        yield(thread, unit);
    exit_read_back(machine, exit, held);
    machine->result = object_ref(made);
    machine->budget = thread->budget + exit->pending_charge;
    bool goes_on = !exception_pending(thread) && !unit->is_discarded;
    if (!goes_on)
        finish_in_interpreter(machine, exit, made);
    if (--unit->waiting_count == 0 && unit->is_discarded)
        compiler_release(thread->vm->compiler, unit);
    return goes_on;
}

static const void *return_with(struct machine_state *machine, const struct method *method, const uint32_t *result)
{
    machine->result = result_in(result, method->result);
    machine->budget = machine->thread->budget;
    return machine->thread->vm->compiler->stubs.return_to_caller;
}

static const void *call_native(struct machine_state *machine, const struct method *method)
{
    struct thread *thread = machine->thread;
    uint32_t *result = &machine->frame->slots[thread->pc->a];
    if (!run_native(thread, result))
        return NULL;
    thread->pc++;
    return machine->frame->arena == 0 ? return_with(machine, method, result) : NULL;
}

/* Runs in C what needs no interpreter: an intrinsic, a native with no prologue, or a method handle's link. */
const void *runtime_call(struct machine_state *machine)
{
    struct thread *thread = machine->thread;
    struct vm *vm = thread->vm;
    struct frame *frame = thread->frame = machine->frame;
    struct method *method = frame_method(vm, frame);
    thread->budget = machine->budget;
    if (method->code == NULL)
        translate(vm, method);
    struct code *code = method->code;
    thread->pc = code->insns;
    if (code_starts_with_intrinsic(code)) {
        int64_t work_ns = code->implementation.intrinsic(vm, (union word *)frame->slots);
        if (work_ns != INTRINSIC_DECLINED) {
            thread_charge(thread, work_ns);
            return return_with(machine, method, frame->slots);
        }
        code->has_declined = true;
        thread->pc += 2;
    }
    enum operation operation = code_origin_at(code, thread->pc)->operation;
    if (operation == DO_COMPILED)
        return code_at(vm->compiler, thread->pc);
    if (operation == DO_NATIVE)
        return call_native(machine, method);
    const struct method *target = operation == DO_LINK_TO ? linker_target(thread) : NULL;
    if (target == NULL)
        return NULL;
    frame->method_id = space_offset_of(target);
    machine->budget = thread->budget;
    return target->machine_entry;
}
