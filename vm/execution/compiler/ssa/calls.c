/* Chooses a call's targets by the receivers that it has had, and calls those that are not inlined. */
#include "vm/execution/compiler/ssa/builder.h"
#include "vm/execution/link/link.h"

enum { MOST_ARGUMENTS = 256, MOST_THREADED_ENDS = 4 };

#define LEAST_RECEIVER_SHARE 0.2F

struct call {
    enum operation operation;
    unsigned count;
    struct node *arguments[MOST_ARGUMENTS];
};

static bool is_virtual(enum operation operation)
{
    return operation >= DO_CALL_VIRTUAL_1 && operation <= DO_CALL_VIRTUAL_RANGE;
}

/* The target of a call that is not virtual, or what an interface call resolved to. */
static struct method *method_named(const struct builder *builder, const struct insn *call)
{
    return (struct method *)(builder->vm->base + call[1].target);
}

static bool has_receiver(enum operation operation)
{
    return operation >= DO_CALL_SPECIAL_1 && operation <= DO_CALL_INTERFACE_RANGE;
}

static struct node *load_appendix(struct builder *builder)
{
    uint32_t offset = (uint32_t)SPACE_GLOBAL_REFS + builder->top->pc[1].extra;
    struct node *appendix = memory_load(builder, (struct address){NULL, NULL, offset, WIDTH_WORD}, VALUE_INT);
    const struct object *object = object_or_null(builder->vm->base, *(const jref *)(builder->vm->base + offset));
    if (object != NULL)
        learn(builder, appendix,
              (struct knowledge){.class = object_class(object), .is_exact = true, .is_non_null = true});
    return appendix;
}

static void read_arguments(struct builder *builder, struct call *call)
{
    const struct activation *top = builder->top;
    const struct insn_origin *origin = code_origin_at(top->code, top->pc);
    const char *descriptor = is_virtual(call->operation)
                                 ? classfile_member_ref(top->scope->method->class->file, origin->operand).descriptor
                                 : method_named(builder, top->pc)->descriptor;
    unsigned slot = 0;
    call->count = 0;
    if (has_receiver(call->operation) || !(method_named(builder, top->pc)->access & ACC_STATIC))
        call->arguments[call->count++] = read_argument(builder, slot++, VALUE_INT);
    for (const char *type = descriptor + 1; slot < origin->pops; type = descriptor_next(type)) {
        call->arguments[call->count++] = read_argument(builder, slot, type_of_java(descriptor_type(type)));
        slot += type_slots(descriptor_type(type));
    }
    if (call->operation == DO_CALL_WITH_APPENDIX)
        call->arguments[call->count++] = load_appendix(builder);
}

void call_end(struct builder *builder, struct node *result)
{
    if (result != NULL && code_origin_at(builder->top->code, builder->top->pc)->pushes != 0)
        write_result(builder, result);
    if (!builder->state->is_abandoned) {
        builder->state->next = builder->top->call_ends;
        builder->top->call_ends = builder->state;
    }
    builder->state = NULL;
}

uint32_t pass_arguments(struct builder *builder, struct node *const *arguments, unsigned count)
{
    uint32_t callee = scope_slot_offset(builder->top->scope, builder->top->code->frame_slots);
    for (unsigned i = 0, offset = callee + sizeof(struct frame); i < count; i++) {
        add_frame_store(builder, offset, arguments[i]);
        offset += type_is_wide(arguments[i]->type) ? 8 : 4;
    }
    if (callee > builder->graph->extent_bytes)
        builder->graph->extent_bytes = callee;
    return callee;
}

static void call_really(struct builder *builder, const struct call *call, struct node *method_id)
{
    const struct activation *top = builder->top;
    uint32_t callee = pass_arguments(builder, call->arguments, call->count);
    state_prune(builder, top, top->pc + 1);
    state_send_all_home(builder);
    state_write_headers(builder);
    state_link_frame(builder, top->scope, top->pc, callee);
    add_frame_store(builder, callee + offsetof(struct frame, method_id), method_id);
    add_frame_store(builder, callee + offsetof(struct frame, state),
                    int_constant(builder, (int32_t)(struct frame){.returns_to_compiled = true}.state));
    state_apply_charge(builder, 0);
    enum value_type type = type_of_slots(code_origin_at(top->code, top->pc)->pushes);
    struct node *result = add_node(builder, NODE(CALL, type, .constant = callee, INPUTS(method_id)));
    state_after_call(builder);
    call_end(builder, type != VALUE_NONE ? result : NULL);
}

static bool has_intrinsic(const struct method *method)
{
    return method->code != NULL && code_starts_with_intrinsic(method->code);
}

static void call_exactly(struct builder *builder, const struct call *call, struct method *method)
{
    if (has_intrinsic(method))
        build_intrinsic(builder, method, call->arguments, call->count);
    else if (is_worth_inlining(builder, method, builder->state->frequency))
        build_inlined(builder, method, call->arguments, call->count);
    if (builder->state != NULL)
        call_really(builder, call, int_constant(builder, (int32_t)space_offset_of(method)));
}

/* Where a test always fails, the class that is known may be any. */
struct method *target_for_class(const struct builder *builder, const struct method *caller, const struct insn *call,
                                const struct class *class)
{
    const struct insn_origin *origin = code_origin_at(caller->code, call);
    const struct classfile *file = caller->class->file;
    if (is_virtual(origin->operation)) {
        struct method *method = call[1].target < class->vtable_length ? class->vtable[call[1].target] : NULL;
        return method != NULL && strcmp(method->descriptor, classfile_member_ref(file, origin->operand).descriptor) == 0
                   ? method
                   : NULL;
    }
    const struct class *named = resolve_class(builder->thread, caller->class, file->constants[origin->operand].first);
    return class_is_subtype(class, named) ? select_method_quietly(class, method_named(builder, call)) : NULL;
}

static struct method *target_for(const struct builder *builder, const struct class *class)
{
    return target_for_class(builder, builder->top->scope->method, builder->top->pc, class);
}

static struct node *select_at_run_time(struct builder *builder, const struct call *call)
{
    struct node *class = load_class_id(builder, call->arguments[0]);
    if (is_virtual(call->operation))
        return load_metadata(builder, class,
                             offsetof(struct class, vtable) + builder->top->pc[1].target * sizeof(void *));
    struct node *method = add_node(
        builder, NODE(SELECT_METHOD, VALUE_INT, .method = method_named(builder, builder->top->pc), INPUTS(class)));
    add_null_check(builder, method);
    return method;
}

static bool gains_from_guard(const struct builder *builder, const struct method *method, float frequency)
{
    return method != NULL && (has_intrinsic(method) || is_worth_inlining(builder, method, frequency));
}

/* Takes the receivers of one class, which are `share` of those that are left. */
static void call_for_class(struct builder *builder, const struct call *call, const struct class *class, float share)
{
    float frequency = builder->state->frequency;
    struct method *method = target_for(builder, class);
    if (share < LEAST_RECEIVER_SHARE || !gains_from_guard(builder, method, frequency * share))
        return;
    struct test test = {IF_EQ, load_class_id(builder, call->arguments[0]),
                        int_constant(builder, (int32_t)class_id(class))};
    struct state *other = NULL;
    if (share >= 1 && builder->trusts_profile)
        add_guard(builder, test, false);
    else
        other = add_branch(builder, test, frequency * share, frequency * (share >= 1 ? 1e-4F : 1 - share));
    learn(builder, call->arguments[0], (struct knowledge){.class = class, .is_exact = true, .is_non_null = true});
    call_exactly(builder, call, method);
    builder->state = other;
}

static void call_by_profile(struct builder *builder, const struct call *call, const struct insn_profile *profile)
{
    const struct class *classes[PROFILED_CLASSES];
    for (unsigned i = 0; i < PROFILED_CLASSES; i++)
        classes[i] = (const struct class *)(builder->vm->base + profile->class_ids[i]);
    struct method *first = target_for(builder, classes[0]);
    if (profile->hits[1] != 0 && !profile->has_other_target &&
        gains_from_guard(builder, first, builder->state->frequency)) {
        struct node *expected = int_constant(builder, (int32_t)space_offset_of(first));
        add_guard(builder, (struct test){IF_EQ, select_at_run_time(builder, call), expected}, false);
        call_exactly(builder, call, first);
        return;
    }
    uint32_t left = profile->count;
    for (unsigned turn = 0; turn < PROFILED_CLASSES && builder->state != NULL; turn++) {
        unsigned i = turn ^ (profile->hits[1] > profile->hits[0]);
        const struct state *before = builder->state;
        if (profile->hits[i] != 0)
            call_for_class(builder, call, classes[i], (float)profile->hits[i] / (float)left);
        left -= builder->state != before ? profile->hits[i] : 0;
    }
}

static void call_selected(struct builder *builder, const struct call *call)
{
    const struct activation *top = builder->top;
    struct knowledge known = knowledge_of(builder, call->arguments[0]);
    struct method *method = known.is_exact ? target_for(builder, known.class) : NULL;
    const struct insn_profile *profile =
        top->code->profile != NULL ? &top->code->profile[top->pc - top->code->insns] : NULL;
    if (method != NULL)
        call_exactly(builder, call, method);
    else if (profile != NULL && profile->hits[0] != 0 && !known.is_exact)
        call_by_profile(builder, call, profile);
    if (builder->state != NULL)
        call_really(builder, call, select_at_run_time(builder, call));
}

/* Whether each way out of the call should have its own copy of the next instruction, which then often folds. */
static bool is_worth_threading(const struct activation *top, const struct insn *next)
{
    enum operation operation = code_origin_at(top->code, next)->operation;
    unsigned count = 0;
    bool has_constant = false;
    for (const struct state *end = top->call_ends; end != NULL; end = end->next, count++) {
        const struct slot *result = slot_at(end, top->scope, next->a < top->code->frame_slots ? next->a : 0);
        has_constant |= result->is_available && result->value->kind == NODE_CONSTANT;
    }
    bool tests_result = operation >= DO_IF_CONST_EQ && operation <= DO_IF_CONST_LE;
    return count > 1 && count <= MOST_THREADED_ENDS && has_constant && (tests_result || operation_is_return(operation));
}

static void go_on_after_call(struct builder *builder)
{
    struct activation *top = builder->top;
    const struct insn *next = top->pc + CALL_UNITS;
    bool starts_block = bits_test(top->outline->block_starts, (size_t)(next - top->code->insns));
    bool is_threaded = top->call_ends != NULL && (starts_block || is_worth_threading(top, next));
    struct state *ends = top->call_ends;
    top->call_ends = NULL;
    if (!is_threaded)
        merge_states(builder, ends, next);
    while (is_threaded && ends != NULL) {
        builder->state = ends;
        ends = ends->next;
        if (starts_block)
            walk_to(builder, next);
        else
            walk_insn(builder, next);
    }
}

void build_call(struct builder *builder, enum operation operation)
{
    const struct activation *top = builder->top;
    if (operation == DO_CALL_CONSTANT) {
        write_result(builder, load_appendix(builder));
        return;
    }
    struct call call;
    call.operation = operation;
    read_arguments(builder, &call);
    if (has_receiver(operation))
        add_null_check(builder, call.arguments[0]);
    if (operation >= DO_CALL_VIRTUAL_1 && operation <= DO_CALL_INTERFACE_RANGE)
        call_selected(builder, &call);
    else
        call_exactly(builder, &call, method_named(builder, top->pc));
    go_on_after_call(builder);
}
