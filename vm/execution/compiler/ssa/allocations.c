/* Walks a site's contexts through the unit's frames while compiling, so that the code need not. */
#include "vm/execution/compiler/ssa/builder.h"
#include "vm/execution/placement/policy.h"
#include "vm/execution/placement/quick.h"
#include "vm/execution/thread/work.h"

/* Where a walk has come to. */
struct plan {
    struct context *context; /* NULL if the frames of the unit do not decide */
    const struct scope *scope;
    const struct insn *pc;
    uint32_t distance;
};

/* NULL unless the class is known. */
static struct context *child_by_class(const struct builder *builder, const struct plan *plan)
{
    const struct node *parameter = slot_at(builder->state, plan->scope, plan->context->parameter)->value;
    if (parameter == NULL)
        return NULL;
    struct knowledge known = knowledge_of(builder, parameter);
    if (node_is_constant(parameter, 0))
        return context_known_child(builder->vm, plan->context, 0);
    return known.is_exact && known.is_non_null ? context_known_child(builder->vm, plan->context, class_id(known.class))
                                               : NULL;
}

static struct plan find_plan(const struct builder *builder, struct site *site)
{
    const struct plan origin = {site->heap_until == 0 ? &site->root : NULL, builder->top->scope, builder->top->pc, 0};
    struct plan plan = origin;
    for (unsigned steps = 0; plan.context != NULL && context_has_edge(plan.context); steps++) {
        const struct context *context = plan.context;
        if (steps == LONGEST_QUICK_WALK || (context->rule == RULE_DEEPER && plan.scope->caller == NULL)) {
            plan.context = NULL;
        } else if (context->rule == RULE_DEEPER) {
            plan = (struct plan){context_known_child(builder->vm, context, (uintptr_t)plan.scope->call),
                                 plan.scope->caller, plan.scope->call, plan.distance + context->step};
        } else if (context->rule == RULE_BY_CLASS) {
            plan.context = child_by_class(builder, &plan);
        } else {
            plan = origin;
            plan.context = context_known_child(builder->vm, context, KEY_OF_A_RESTART);
        }
    }
    bool is_unsettled = plan.context != NULL && plan.context->trial.has_begun && !builder->trusts_profile;
    if (is_unsettled)
        plan.context = NULL;
    return plan;
}

/* Moves the plan to the owner, if that is in the unit. A parameter that is virtual has a known one. */
static bool find_owner(const struct builder *builder, struct plan *plan)
{
    if (plan->context == NULL || plan->context->rule != RULE_FOLLOW)
        return plan->context != NULL && plan->context->rule == RULE_OWN;
    const struct node *parameter = slot_at(builder->state, plan->scope, plan->context->parameter)->value;
    const struct virtual_object *followed = as_virtual(parameter);
    if (followed == NULL)
        return parameter != NULL && node_is_constant(parameter, 0);
    for (; plan->scope != followed->owner; plan->scope = plan->scope->caller)
        plan->distance += plan->scope->method->code->is_visible;
    plan->pc = followed->node.allocation->pc;
    return true;
}

/* A proof holds for one edition of its context. A trial may keep its rule through many. */
static void guard_context(struct builder *builder, const struct context *context)
{
    const size_t offset = offsetof(struct context, parameter) - 1;
    _Static_assert(offsetof(struct context, fallback) == offsetof(struct context, parameter) + 2, "they share a word");
    bool ignores_edition = context->trial.has_begun;
    uint32_t bits;
    memcpy(&bits, (const char *)context + offset, sizeof bits);
    struct node *word =
        add_node(builder, NODE(LOAD, VALUE_INT, .width = ignores_edition ? WIDTH_CHAR : WIDTH_WORD,
                               .constant = (int64_t)(space_offset_of(context) + offset), INPUTS(NULL, NULL)));
    add_guard(builder,
              (struct test){IF_EQ, word, int_constant(builder, ignores_edition ? (uint16_t)bits : (int32_t)bits)},
              false);
}

static struct node *try_scalars(struct builder *builder, struct allocation *allocation, const struct plan *plan)
{
    struct scalar_object *scalar = &allocation->object;
    const struct placer *placer = builder->vm->placer;
    if (scalar->kind.size_bytes == 0 || scalar->kind.size_bytes > placer->quick_object_bytes ||
        plan->distance > placer->quick_distance)
        return NULL;
    checkpoint(builder);
    struct virtual_object *object = virtual_new(builder, allocation, plan->scope);
    if (object == NULL)
        return NULL;
    guard_context(builder, plan->context);
    const struct outline *outline = &plan->scope->method->code->record->outline;
    scalar->kind.is_reused = outline->blocks[outline_block_at(outline, plan->pc)].is_in_loop;
    scalar->tally = scalars_tally(builder->vm, plan->context, scalar->kind);
    struct unit_tally *listed = POOL_NEW(&builder->unit->pool, struct unit_tally, 1);
    *listed = (struct unit_tally){scalar->tally, builder->unit->tallies};
    builder->unit->tallies = listed;
    add_node(builder, NODE(INCREMENT, VALUE_NONE, .constant = (intptr_t)&scalar->tally->count));
    return &object->node;
}

/* What a walk at run time reads. */
static void prepare_for_walk(struct builder *builder)
{
    FOR_SCOPES (scope, builder)
        for (unsigned bits = scope->method->code->stable_parameters; bits != 0; bits &= bits - 1)
            slot_send_home(builder, scope, (unsigned)__builtin_ctz(bits));
    state_write_headers(builder);
}

static struct node *allocate_at_leisure(struct builder *builder, struct allocation *allocation)
{
    const struct insn_origin *origin = code_origin_at(builder->top->code, builder->top->pc);
    for (unsigned i = 0; origin->operation == DO_NEW_LAMBDA && i < origin->pops; i++)
        slot_send_home(builder, builder->top->scope, call_argument(builder->top->pc, origin->pops, i));
    prepare_for_walk(builder);
    allocation->form = ALLOCATE_AT_LEISURE;
    return add_safepoint(builder, NODE(ALLOCATE, VALUE_INT, .allocation = allocation, INPUTS(NULL)));
}

static struct node *allocate_really(struct builder *builder, struct allocation *allocation, const struct plan *plan,
                                    bool has_owner, struct node *length)
{
    /* Allocation outside the measured window wears this down a little. */
    if (allocation->object.site->heap_until > UINT64_MAX / 2) {
        allocation->form = ALLOCATE_PLAINLY;
    } else if (has_owner || (plan->context != NULL && plan->context->rule == RULE_HEAP)) {
        allocation->form = has_owner ? ALLOCATE_OWNED : ALLOCATE_DECLINED;
        guard_context(builder, plan->context);
        state_allow_owning(builder, builder->top->scope, has_owner ? plan->scope->depth + 1U : 0);
    } else {
        allocation->form = ALLOCATE_BY_WALK;
        allocation->pc = builder->top->pc;
        allocation->frame_offset = builder->top->scope->offset;
        prepare_for_walk(builder);
    }
    return add_safepoint(builder, NODE(ALLOCATE, VALUE_INT, .allocation = allocation, INPUTS(length)));
}

static enum access_width width_of(enum java_type type)
{
    return type == TYPE_REFERENCE                      ? WIDTH_REF
           : type == TYPE_BYTE || type == TYPE_BOOLEAN ? WIDTH_BYTE
           : type == TYPE_CHAR                         ? WIDTH_CHAR
           : type == TYPE_SHORT                        ? WIDTH_SHORT
           : type_slots(type) == 2                     ? WIDTH_WIDE
                                                       : WIDTH_WORD;
}

/* No store here may exit, since the lambda has been counted. */
static void capture(struct builder *builder, struct node *lambda, const struct class *class)
{
    const struct field *field = class->fields;
    for (unsigned next = 0; next < builder->top->pc[1].extra; next += type_slots(field->type), field++) {
        struct node *value = read_argument(builder, next, type_of_java(field->type));
        if (field->type == TYPE_BOOLEAN)
            value = add_binary(builder, NODE_AND, value, int_constant(builder, 1));
        memory_store(builder, (struct address){lambda, NULL, field->offset, width_of(field->type)}, value);
    }
}

static struct node *allocate_at_site(struct builder *builder, struct allocation *allocation, enum operation operation)
{
    struct site *site = allocation->object.site;
    struct node *length = operation == DO_NEW_ARRAY ? read_slot(builder, builder->top->pc->b, VALUE_INT) : NULL;
    bool is_short = length != NULL && length->kind == NODE_CONSTANT && (uint64_t)length->constant <= WORK_FREE_LENGTH;
    struct plan plan = find_plan(builder, site);
    bool has_owner = find_owner(builder, &plan);
    allocation->object.length = is_short ? (int32_t)length->constant : 0;
    allocation->object.kind.size_bytes = length == NULL ? site->size_bytes
                                         : is_short ? (uint32_t)array_size_bytes(site->class, allocation->object.length)
                                                    : 0;
    allocation->object.kind.distance = plan.distance;
    allocation->context = plan.context;
    allocation->pc = plan.pc;
    allocation->frame_offset = plan.scope->offset;

    struct node *object = has_owner ? try_scalars(builder, allocation, &plan) : NULL;
    bool is_at_leisure = object == NULL && operation == DO_NEW_LAMBDA && builder->has_regions;
    if (is_at_leisure)
        object = allocate_at_leisure(builder, allocation);
    else if (object == NULL)
        object = allocate_really(builder, allocation, &plan, has_owner && plan.context->rule == RULE_OWN, length);
    learn(builder, object, (struct knowledge){site->class, true, true, is_short, allocation->object.length});
    if (operation == DO_NEW_LAMBDA && !is_at_leisure)
        capture(builder, object, site->class);
    return object;
}

void build_allocation(struct builder *builder, enum operation operation)
{
    const struct insn *insn = builder->top->pc;
    struct allocation *allocation = POOL_NEW(&builder->unit->pool, struct allocation, 1);
    if (operation == DO_NEW_DIMENSIONS) {
        write_result(builder, allocate_at_leisure(builder, allocation));
        return;
    }
    allocation->object.site =
        (struct site *)(builder->vm->base + (operation == DO_NEW_LAMBDA ? insn[1].target : insn->id));
    write_result(builder, allocate_at_site(builder, allocation, operation));
}
