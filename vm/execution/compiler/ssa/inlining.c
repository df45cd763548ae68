/* Pushes and pops the frames of a unit. */
#include "vm/execution/compiler/ssa/builder.h"

/* Sizes are in instructions that have run. A frequency of 1 is that of a method which has just become hot. */
enum {
    TRIVIAL_SIZE = 8,
    HOT_SIZE = 70,
    COMPILED_SIZE = 160, /* of a callee's own unit, with all that it has inlined */
    SCALAR_FACTOR = 2,   /* of those two, while objects are virtual that a call would let out */
    UNIT_SIZE = 1000,    /* past which only trivial methods are inlined */
    LONGEST_CALLEE = 1000,
    DEEPEST_FRAME = 14,
    DEEPEST_GUESS = 3,
    MOST_UNIT_SLOTS = MOST_ROOT_SLOTS + 256,
};

#define LEAST_FREQUENCY 0.1F

static bool has_profile(const struct code *code)
{
    return code->profile != NULL && code->profile[0].count != 0;
}

/* An instruction that has run and is still unresolved would exit every time, so it counts as too long. */
static uint32_t size_that_ran(const struct code *code)
{
    uint32_t size = 0;
    bool has_run = true;
    for (uint32_t unit = 0; unit < code->unit_count; unit++) {
        const struct insn_origin *origin = &code->origins[unit];
        if (has_profile(code) && bits_test(code->record->outline.block_starts, unit))
            has_run = code->profile[unit].count != 0;
        if (has_run && origin->operation == DO_RESOLVE && origin->opcode != OP_CHECKCAST &&
            origin->opcode != OP_INSTANCEOF)
            return LONGEST_CALLEE;
        size += has_run && origin->operation < DO_COUNT;
    }
    return size;
}

static uint32_t most_charge_of(const struct code *code)
{
    return code->origins[code->unit_count - 1].index + 2;
}

static bool may_inline(const struct builder *builder, const struct method *method)
{
    const struct code *code = method->code;
    if (code == NULL || !code->has_bytecode || code->watchers != 0 || code->unit_count > LONGEST_CALLEE ||
        builder->top->scope->depth == DEEPEST_FRAME ||
        builder->state->slot_count + code->frame_slots > MOST_UNIT_SLOTS ||
        builder->graph->most_charge + most_charge_of(code) > MOST_INSTRUCTIONS)
        return false;
    FOR_SCOPES (scope, builder)
        if (scope->method == method)
            return false;
    return true;
}

bool is_worth_inlining(const struct builder *builder, const struct method *method, float frequency)
{
    if (!may_inline(builder, method))
        return false;
    const struct code *code = method->code;
    uint32_t size = size_that_ran(code), factor = builder->state->object_count > 0 ? SCALAR_FACTOR : 1;
    uint32_t compiled_size = code->record != NULL ? code->record->unit_size : 0;
    if (size <= TRIVIAL_SIZE)
        return true;
    return has_profile(code) && frequency >= LEAST_FREQUENCY && builder->graph->size < UNIT_SIZE &&
           size <= HOT_SIZE * factor && compiled_size <= COMPILED_SIZE * factor;
}

/* NULL unless the call has had one target. */
static const struct method *sole_target(const struct builder *builder, const struct method *caller,
                                        const struct insn *call)
{
    const struct code *code = caller->code;
    enum operation operation = code_origin_at(code, call)->operation;
    if (operation < DO_CALL_VIRTUAL_1 || operation == DO_CALL_WITH_APPENDIX)
        return (const struct method *)(builder->vm->base + call[1].target);
    const struct insn_profile *profile = code->profile != NULL ? &code->profile[call - code->insns] : NULL;
    if (profile == NULL || profile->hits[0] == 0 || profile->has_other_target)
        return NULL;
    return target_for_class(builder, caller, call, (const struct class *)(builder->vm->base + profile->class_ids[0]));
}

static bool calls_out(const struct builder *builder, const struct method *method, const struct insn *first,
                      const struct insn *last, unsigned depth)
{
    const struct code *code = method->code;
    bool has_run = true;
    for (const struct insn *insn = first; insn <= last; insn++) {
        size_t unit = (size_t)(insn - code->insns);
        if (code->profile != NULL && bits_test(code->record->outline.block_starts, unit))
            has_run = code->profile[unit].count != 0;
        if (!has_run || code->origins[unit].operation < DO_CALL_STATIC_1 ||
            code->origins[unit].operation > DO_CALL_WITH_APPENDIX)
            continue;
        const struct method *callee = sole_target(builder, method, insn);
        const struct code *called = callee != NULL ? callee->code : NULL;
        if (called != NULL && code_starts_with_intrinsic(called))
            continue;
        if (called == NULL || depth == DEEPEST_GUESS || !is_worth_inlining(builder, callee, 1) ||
            calls_out(builder, callee, called->insns, called->insns + called->unit_count - 1, depth + 1))
            return true;
    }
    return false;
}

bool likely_calls_out(const struct builder *builder, const struct insn *first, const struct insn *last)
{
    return calls_out(builder, builder->top->scope->method, first, last, 0);
}

/* A box comes from a table or is new. Where the two ways meet it could not be virtual, so one that this call has never
 * taken is left out. Its exit goes back to the call, whose profile then learns of it. */
static enum operation unseen_way_of_boxing(struct builder *builder)
{
    const struct activation *top = builder->top;
    const struct insn_profile *profile =
        top->code->profile != NULL ? &top->code->profile[top->pc - top->code->insns] : NULL;
    if (profile == NULL || profile->has_cached_box == profile->has_new_box || !builder->trusts_profile)
        return OPERATION_COUNT;
    checkpoint(builder);
    return profile->has_new_box ? DO_GET_ELEMENT_WORD : DO_NEW;
}

void build_inlined(struct builder *builder, struct method *method, struct node *const *arguments, unsigned count)
{
    struct activation *caller = builder->top;
    const struct code *code = method->code;
    enum operation unseen = unseen_way_of_boxing(builder);
    struct method_record *record = compiler_record_of(builder->vm, method);
    outline_complete(&record->outline, &record->pool, method);
    struct scope *scope = POOL_NEW(&builder->unit->pool, struct scope, 1);
    *scope = (struct scope){.caller = caller->scope,
                            .method = method,
                            .call = caller->pc,
                            .offset = pass_arguments(builder, NULL, 0),
                            .depth = caller->scope->depth + 1,
                            .first_slot = builder->state->slot_count};
    builder->graph->most_charge += most_charge_of(code);
    builder->state = state_copy(builder, builder->state, scope->first_slot + code->frame_slots);
    for (unsigned i = 0, slot = 0; i < count; slot += type_is_wide(arguments[i++]->type) ? 2 : 1)
        slot_write(builder, scope, slot, arguments[i]);
    state_prune(builder, caller, caller->pc + 1);

    float frequency = builder->state->frequency;
    struct activation callee = {.caller = caller,
                                .scope = scope,
                                .code = code,
                                .outline = &record->outline,
                                .pc = code->insns,
                                .path = builder_place(builder),
                                .frequency = frequency,
                                .unseen = unseen,
                                .scale = has_profile(code) ? frequency / (float)code->profile[0].count : 0};
    builder->top = &callee;
    walk_activation(builder, code->insns);
    builder->top = caller;
}

static struct node *read_result(struct builder *builder, enum operation operation)
{
    const struct insn *insn = builder->top->pc;
    if (operation == DO_RETURN_VOID || operation == DO_RETURN_CONST)
        return operation == DO_RETURN_VOID ? NULL : int_constant(builder, insn->a);
    struct node *result = read_slot(builder, insn->a, type_of_java(builder->top->scope->method->result));
    return operation == DO_RETURN_BOOLEAN ? add_binary(builder, NODE_AND, result, int_constant(builder, 1)) : result;
}

static bool may_be_in_region(const struct builder *builder, const struct node *reference)
{
    return as_virtual(reference) == NULL && node_may_be_in_region(builder->graph, reference);
}

/* A virtual object must end with its owner. It has no barrier, so what it holds is tested instead when a frame ends. */
static void check_survivors(struct builder *builder, const struct scope *ended, struct snapshot *snapshot)
{
    for (unsigned i = 0; i < builder->state->object_count; i++) {
        const struct contents *contents = builder->state->objects[i];
        struct virtual_object *object = contents->object;
        if (object->owner == ended)
            virtual_let_out(builder, &object->node);
        for (unsigned field = 0; snapshot != NULL && field < object->field_count; field++)
            if (object->fields[field].type == TYPE_REFERENCE && may_be_in_region(builder, contents->fields[field]))
                add_node(builder, NODE(CHECK_OUTLIVES, VALUE_NONE, .constant = ended->offset, .is_planned = true,
                                       .snapshot = snapshot, INPUTS(contents->fields[field])));
    }
}

void build_return(struct builder *builder, enum operation operation)
{
    struct activation *top = builder->top;
    const struct scope *scope = top->scope;
    struct state *state = builder->state;
    if (top->code->watchers != 0) {
        walk_exit(builder, true);
        return;
    }
    struct node *result = read_result(builder, operation);
    struct node *reference =
        scope->method->result == TYPE_REFERENCE && may_be_in_region(builder, result) ? result : NULL;
    bool may_own = scope->depth < state->owning_depth;
    struct snapshot *snapshot = may_own && (reference != NULL || state->object_count > 0) ? checkpoint(builder) : NULL;
    state->pending_charge += (int32_t)top->pc->id;
    if (top->caller != NULL) {
        state->slot_count = scope->first_slot;
        if (result != NULL && code_origin_at(top->caller->code, scope->call)->pushes != 0)
            slot_write(builder, scope->caller, scope->call->a, result);
        state_prune(builder, top->caller, scope->call + CALL_UNITS);
        check_survivors(builder, scope, snapshot);
    }
    if (may_own)
        add_node(builder, NODE(POP, VALUE_NONE, .constant = scope->offset, .is_planned = true,
                               .snapshot = reference != NULL ? snapshot : NULL, INPUTS(reference)));
    if (top->caller == NULL) {
        state_apply_charge(builder, 0);
        result = result != NULL ? as_type(builder, result, type_is_wide(result->type) ? VALUE_LONG : VALUE_INT) : NULL;
        add_node(builder, NODE(RETURN, VALUE_NONE, INPUTS(result)));
        builder->state = NULL;
        return;
    }
    state->owning_depth = may_own ? scope->depth : state->owning_depth;
    state->header_depth = state->header_depth > scope->depth ? scope->depth : state->header_depth;
    builder->top = top->caller;
    call_end(builder, NULL);
    builder->top = top;
}
