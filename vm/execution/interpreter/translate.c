/* Lays out a method's frame and translates it as a whole: prologue, body and returns. */
#include "analysis/support/bits.h"
#include "vm/execution/interpreter/fusion.h"
#include "vm/execution/interpreter/translation.h"
#include "vm/execution/link/link.h"

/* Above the operand stack: one slot for swap, and one for a synchronized method's lock. */
enum { SPARE_SLOTS = 2, RESULT_SLOTS = 2, MOST_FRAME_SLOTS = UINT16_MAX - 1 };

static uint16_t round_to_even(size_t slots)
{
    return (uint16_t)((slots + 1) & ~(size_t)1);
}

/* It comes first, while the frame has nothing to undo. */
static void emit_intrinsic(struct emitter *emitter, const struct method *method)
{
    if (emitter->code->watchers & (WATCHED_BY_NAME | WATCHED_BY_TRACER))
        return;
    intrinsic_function *intrinsic = emitter->code->implementation.intrinsic;
    if (intrinsic == NULL)
        return;
    emit(emitter, DO_INTRINSIC_VOID + type_slots(method->result), 0, 0);
    emit_second_unit(emitter)->intrinsic = intrinsic;
}

static void emit_point_of_entry(struct emitter *emitter, bool is_loop)
{
    if (emitter->vm->interpreter->compiler.notice == NULL || emitter->flow == NULL)
        return;
    struct insn *insn = emit(emitter, DO_COUNT, 0, 0);
    insn->is_loop = is_loop;
    insn->countdown = emitter->vm->interpreter->compiler.cold_count;
}

/* The instructions that backward jumps go to. */
static const uint64_t *find_loops(struct pool *pool, const struct flow *flow)
{
    uint64_t *loops = POOL_NEW(pool, uint64_t, bits_words(flow->insn_count));
    for (uint32_t index = 0; index < flow->insn_count; index++)
        if (flow_has_target(&flow->insns[index]) && flow->insns[index].target <= index)
            bits_set(loops, flow->insns[index].target);
    return loops;
}

static void emit_prologue(struct emitter *emitter, const struct method *method, uint16_t lock_slot)
{
    if (emitter->code->watchers != 0) {
        emit(emitter, DO_OBSERVE_ENTRY, 0, 0);
        emit_point_of_entry(emitter, false);
    }
    if (!(method->access & ACC_SYNCHRONIZED) || strcmp(method->name, "<clinit>") == 0)
        return;
    if (method->access & ACC_STATIC)
        emit(emitter, DO_GET_STATIC_WORD, lock_slot, 0)->id =
            space_offset_of(method->class->mirror) - SPACE_GLOBAL_REFS;
    else
        emit(emitter, DO_MOVE, lock_slot, 0);
    emitter->code->lock_slot = lock_slot;
    bits_set(emitter->lasting_roots, lock_slot);
    emit_for_oracle(emitter, DO_OBSERVE_LOCK, lock_slot);
    emit(emitter, DO_MONITOR_ENTER, lock_slot, 0);
}

static void emit_return(struct emitter *emitter, enum operation operation, uint16_t slot, uint32_t charge)
{
    if (emitter->code->lock_slot != 0)
        emit(emitter, DO_MONITOR_EXIT, emitter->code->lock_slot, 0);
    emit(emitter, operation, slot, 0)->id = charge;
}

static enum operation return_operation(enum java_type result)
{
    return result == TYPE_VOID ? DO_RETURN_VOID : type_slots(result) == 2 ? DO_RETURN_WIDE : DO_RETURN_WORD;
}

static bool is_return(const struct flow_insn *insn)
{
    return insn->opcode >= OP_IRETURN && insn->opcode <= OP_RETURN;
}

/* The instructions up to here. Object's constructor is charged nothing, since most calls of it are left out. */
static uint32_t return_charge(const struct translation *translation)
{
    const struct method *method = translation->method;
    return method->class->super == NULL && strcmp(method->name, "<init>") == 0 ? 0 : translation->next;
}

/* ireturn narrows its value to the method's result type. */
static void translate_return(struct translation *translation, uint32_t charge)
{
    struct emitter *emitter = &translation->emitter;
    enum java_type result = translation->method->result;
    unsigned position = emitter->depth - type_slots(result);
    enum operation operation = return_operation(result);
    uint16_t slot = 0;
    int32_t value;
    if (operation == DO_RETURN_WORD && stack_small_constant(emitter, position, 1, &value) &&
        (value == 0 || value == 1)) {
        operation = DO_RETURN_CONST;
        slot = (uint16_t)value;
    } else if (result == TYPE_BYTE || result == TYPE_CHAR || result == TYPE_SHORT) {
        slot = stack_slot(emitter, position);
        emit(emitter,
             result == TYPE_BYTE   ? DO_I2B
             : result == TYPE_CHAR ? DO_I2C
                                   : DO_I2S,
             slot, stack_source(emitter, position));
    } else if (result != TYPE_VOID) {
        slot = stack_source(emitter, position);
        operation = result == TYPE_BOOLEAN ? DO_RETURN_BOOLEAN : operation;
    }
    emit_return(emitter, operation, slot, charge);
}

static void emit_shadows(struct translation *translation)
{
    struct emitter *emitter = &translation->emitter;
    for (uint16_t local = 0; local < emitter->stack_base; local++) {
        bool is_reference = bits_test(flow_references(translation->flow, 0), local);
        emit(emitter, is_reference ? DO_MOVE : DO_CONST, emitter->code->shadow_base + local, local);
        bits_set(emitter->lasting_roots, emitter->code->shadow_base + local);
    }
}

static void translate_body(struct translation *translation, const uint64_t *loops)
{
    struct emitter *emitter = &translation->emitter;
    bool falls_in = true;
    while (translation->next < translation->flow->insn_count) {
        emitter->index = translation->next++;
        const struct flow_insn *insn = translation_insn(translation);
        if (falls_in && (insn->is_target || !translation->fuses))
            stack_settle(emitter, 0, emitter->depth);
        if (!falls_in || insn->is_target) {
            emitter->depth = 0;
            while (emitter->depth < insn->depth)
                stack_push_slot(emitter, stack_slot(emitter, emitter->depth), 1);
        }
        translation->unit_of[emitter->index] = emitter->count;
        if (bits_test(loops, emitter->index))
            emit_point_of_entry(emitter, true);
        if (emitter->code->is_stepped && !insn->is_glue)
            emit(emitter, DO_OBSERVE_STEP, 0, 0)->id = emitter->index;
        if (is_return(insn))
            translate_return(translation, return_charge(translation));
        else if (insn->opcode == OP_GOTO && translation->fuses && is_return(&translation->flow->insns[insn->target]))
            translate_return(translation, translation->next + 1);
        else if (!translate_branch(translation))
            translate_plain(translation);
        falls_in = flow_falls_through(insn);
    }
}

static size_t bytecode_frame_slots(const struct vm *vm, const struct code_attribute *bytecode)
{
    size_t shadow_slots = vm->options.roots == ESCAPADE_ROOTS_SLOTS ? bytecode->max_locals : 0;
    return bytecode->max_locals + bytecode->max_stack + SPARE_SLOTS + shadow_slots;
}

static bool translate_bytecode(struct vm *vm, struct method *method, const struct flow *flow, bool jumps_far)
{
    struct code *code = method->code;
    const struct code_attribute *bytecode = method->info->code;
    uint16_t spare_end = bytecode->max_locals + bytecode->max_stack + SPARE_SLOTS;
    code->frame_slots = round_to_even(bytecode_frame_slots(vm, bytecode));
    code->shadow_base = vm->options.roots == ESCAPADE_ROOTS_SLOTS ? spare_end : 0;
    if (vm->options.escape >= ESCAPADE_ESCAPE_INTER)
        code->stable_parameters = flow_stable_parameters(flow);
    struct pool scratch = {0};
    bool has_handlers = bytecode->handler_count > 0;
    struct translation translation = {
        .method = method,
        .flow = flow,
        .fuses = !code->is_stepped,
        .jumps_far = jumps_far,
        .unit_of = POOL_NEW(has_handlers ? &method->class->group->pool : &scratch, uint32_t, flow->insn_count),
    };
    code->unit_of = has_handlers ? translation.unit_of : NULL;
    emitter_start(&translation.emitter, vm, method, flow, bytecode->max_locals);
    branches_start(&translation);
    emit_intrinsic(&translation.emitter, method);
    if (code->watchers == 0)
        emit_point_of_entry(&translation.emitter, false);
    if (code->shadow_base != 0)
        emit_shadows(&translation);
    emit_prologue(&translation.emitter, method, spare_end - 1);
    translate_body(&translation, find_loops(&scratch, flow));
    bool fits = branches_finish(&translation);
    if (fits)
        emitter_finish(&translation.emitter);
    emitter_free(&translation.emitter);
    pool_free(&scratch);
    return fits;
}

/* Makes the reference parameters roots throughout. */
static const struct parameter_layout *lay_out_parameters(struct emitter *emitter, const struct method *method)
{
    struct parameter_layout *layout = pool_zeroed(emitter->pool, 1, sizeof *layout + method->argument_slots);
    layout->base = emitter->vm->base;
    unsigned slot = 0, index = 0;
    if (!(method->access & ACC_STATIC)) {
        bits_set(emitter->lasting_roots, slot++);
        index++;
    }
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_next(type)) {
        if (descriptor_type(type) == TYPE_REFERENCE)
            bits_set(emitter->lasting_roots, slot);
        layout->slot_of[index++] = (uint8_t)slot;
        slot += type_slots(descriptor_type(type));
    }
    return layout;
}

static void translate_without_bytecode(struct vm *vm, struct method *method)
{
    struct code *code = method->code;
    uint16_t result_slot = method->argument_slots;
    code->frame_slots = round_to_even(result_slot + RESULT_SLOTS + 1);
    struct emitter emitter;
    emitter_start(&emitter, vm, method, NULL, result_slot);
    code->layout = lay_out_parameters(&emitter, method);
    if (method->linker != LINKER_NONE) {
        emit(&emitter, DO_LINK_TO, 0, 0);
    } else if (method->access & ACC_NATIVE || code->implementation.native != NULL) {
        emit_intrinsic(&emitter, method);
        emit_prologue(&emitter, method, result_slot + RESULT_SLOTS);
        emit(&emitter, DO_NATIVE, result_slot, 0);
        if (method->result == TYPE_REFERENCE) {
            bits_set(emitter.lasting_roots, result_slot);
            emit_for_oracle(&emitter, DO_OBSERVE_LOAD, result_slot);
        }
        emit_return(&emitter, return_operation(method->result), result_slot, 0);
    } else {
        emit(&emitter, DO_UNRUNNABLE, 0, 0);
    }
    emitter_finish(&emitter);
    emitter_free(&emitter);
}

void translate(struct vm *vm, struct method *method)
{
    struct pool *pool = &method->class->group->pool;
    struct code *code = method->code = POOL_NEW(pool, struct code, 1);
    code->implementation = vm->events.method_prepared(vm, method);
    const struct code_attribute *bytecode =
        method->info != NULL && method->linker == LINKER_NONE && code->implementation.native == NULL
            ? method->info->code
            : NULL;
    const struct flow *flow = NULL;
    if (bytecode != NULL) {
        struct escapade_error error;
        if (bytecode_frame_slots(vm, bytecode) > MOST_FRAME_SLOTS)
            code->defect = pool_format(pool, "%s.%s needs a frame of more than %d slots", method->class->name,
                                       method->name, MOST_FRAME_SLOTS);
        else if ((flow = method_flow(method, &error)) == NULL)
            code->defect = pool_format(pool, "%s", error.message);
    }
    code->has_bytecode = flow != NULL;
    code->is_visible = code->has_bytecode && !method_is_hidden(method);
    if (vm->frame_observer != NULL)
        vm->frame_observer->watch(vm, method, code);
    if (flow == NULL)
        translate_without_bytecode(vm, method);
    else if (!translate_bytecode(vm, method, flow, false))
        translate_bytecode(vm, method, flow, true);
    fuse_all(vm, code);
    method->entry = code->insns;
}
