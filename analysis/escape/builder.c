#include "analysis/escape/builder.h"

#include <string.h>

#include "analysis/classfile/descriptor.h"
#include "analysis/escape/handles.h"

/* Stopping early leaves merges that say nothing, which costs time but not soundness. */
enum { MOST_MERGE_ROUNDS = 6 };

static const UT_icd operation_icd = {sizeof(struct operation), NULL, NULL, NULL};

void builder_start(struct builder *builder, struct escape *escape, struct escape_method *method, bool has_receiver)
{
    uint32_t count = has_receiver + descriptor_parameter_count(method->descriptor);
    *builder = (struct builder){.escape = escape,
                                .method = method,
                                .parameter_count = count,
                                .value_count = FIRST_PARAMETER + count,
                                .merges_end = FIRST_PARAMETER + count,
                                .stable_parameters = UINT32_MAX};
    utarray_init(&builder->operations, &operation_icd);
}

uint32_t builder_new_value(struct builder *builder)
{
    return builder->value_count++;
}

static bool is_start(const struct operation *operation)
{
    return operation->kind == DO_ALLOCATE || operation->kind == DO_CALL;
}

void builder_add(struct builder *builder, struct operation operation)
{
    operation.bci = builder->bci;
    utarray_push_back(&builder->operations, &operation);
    /* A model has no bytecode, so its allocations and calls are numbered, for a proof to start at. */
    if (builder->method->info == NULL && is_start(&operation))
        builder->bci++;
}

uint32_t builder_define(struct builder *builder, struct operation operation)
{
    operation.target = builder_new_value(builder);
    builder_add(builder, operation);
    return operation.target;
}

void builder_move(struct builder *builder, uint32_t target, uint32_t source)
{
    if (source != NO_VALUE && source != target)
        builder_add(builder, (struct operation){.kind = DO_ASSIGN, .target = target, .source = source});
}

uint32_t builder_load(struct builder *builder, uint32_t holder, const struct escape_field *field, uint16_t constant)
{
    return builder_define(builder,
                          (struct operation){.kind = DO_LOAD, .source = holder, .field = field, .constant = constant});
}

void builder_store(struct builder *builder, uint32_t holder, const struct escape_field *field, uint16_t constant,
                   uint32_t value)
{
    builder_add(
        builder,
        (struct operation){.kind = DO_STORE, .target = holder, .source = value, .field = field, .constant = constant});
}

static uint32_t add_call(struct builder *builder, struct body_call described, const uint32_t *arguments)
{
    struct pool *pool = &builder->escape->pool;
    struct body_call *call = POOL_NEW(pool, struct body_call, 1);
    *call = described;
    call->argument_count =
        descriptor_parameter_count(call->selector.descriptor) + (call->kind != CALL_STATIC && call->kind != CALL_MODEL);
    call->arguments = POOL_NEW(pool, uint32_t, call->argument_count);
    for (uint32_t i = 0; i < call->argument_count; i++) {
        call->arguments[i] = arguments[i];
        if (arguments[i] != NO_VALUE)
            builder_add(builder, (struct operation){.kind = DO_PASS, .source = arguments[i], .index = i, .call = call});
    }
    if (descriptor_type(descriptor_result(call->selector.descriptor)) == TYPE_REFERENCE)
        call->result = builder_new_value(builder);
    builder_add(builder, (struct operation){.kind = DO_CALL, .target = call->result, .call = call});
    return call->result;
}

uint32_t builder_call(struct builder *builder, enum call_kind kind, struct member_ref callee, const uint32_t *arguments)
{
    /* The methods of an array are those of Object, and nothing overrides them. */
    if (kind == CALL_VIRTUAL && callee.class_name[0] == '[')
        kind = CALL_SPECIAL;
    else if (kind == CALL_VIRTUAL && handles_is_polymorphic(callee))
        kind = CALL_HANDLE;
    struct class_name *class = hierarchy_name(builder->escape, callee.class_name);
    struct selector selector = {.class = class, .name = callee.name, .descriptor = callee.descriptor};
    return add_call(builder, (struct body_call){.kind = kind, .selector = selector}, arguments);
}

uint32_t builder_call_model(struct builder *builder, struct escape_method *model, const uint32_t *arguments)
{
    struct selector selector = {.class = model->class->name, .name = model->name, .descriptor = model->descriptor};
    return add_call(builder, (struct body_call){.kind = CALL_MODEL, .selector = selector, .method = model}, arguments);
}

uint32_t builder_call_any_target(struct builder *builder, struct dispatch *dispatch, const uint32_t *arguments)
{
    return add_call(builder,
                    (struct body_call){.kind = CALL_ANY_TARGET, .selector = dispatch->selector, .dispatch = dispatch},
                    arguments);
}

static uint32_t representative(uint32_t *same_as, uint32_t value)
{
    while (same_as[value] != value)
        value = same_as[value] = same_as[same_as[value]];
    return value;
}

static bool is_merge(const struct builder *builder, uint32_t value)
{
    return value >= FIRST_PARAMETER + builder->parameter_count && value < builder->merges_end;
}

/* Replaces each merge that has one input, besides itself and null, by that input. Returns whether there was one. */
static bool drop_idle_merges(const struct builder *builder, uint32_t *same_as, uint32_t *only_input)
{
    const struct operation *operations = utarray_front(&builder->operations);
    const uint32_t several = UINT32_MAX;
    memset(only_input, 0, builder->merges_end * sizeof *only_input);
    for (size_t i = 0; i < utarray_len(&builder->operations); i++) {
        uint32_t merge = operations[i].target;
        if (operations[i].kind != DO_ASSIGN || !is_merge(builder, merge) || same_as[merge] != merge)
            continue;
        uint32_t input = representative(same_as, operations[i].source);
        if (input != merge && input != NO_VALUE)
            only_input[merge] = only_input[merge] == NO_VALUE || only_input[merge] == input ? input : several;
    }
    bool changed = false;
    for (uint32_t merge = FIRST_PARAMETER + builder->parameter_count; merge < builder->merges_end; merge++) {
        if (same_as[merge] == merge && only_input[merge] != several) {
            same_as[merge] = representative(same_as, only_input[merge]);
            changed = true;
        }
    }
    return changed;
}

/* Fills numbers[] with each value's number in the finished body, and returns how many values that has. */
static uint32_t number_values(const struct builder *builder, uint32_t *numbers)
{
    uint32_t *same_as = memory_zeroed(builder->value_count, sizeof *same_as);
    for (uint32_t value = 0; value < builder->value_count; value++)
        same_as[value] = value;
    for (unsigned round = 0; round < MOST_MERGE_ROUNDS && drop_idle_merges(builder, same_as, numbers); round++)
        continue;
    uint32_t count = 0;
    for (uint32_t value = 0; value < builder->value_count; value++)
        if (same_as[value] == value)
            numbers[value] = count++;
    for (uint32_t value = 0; value < builder->value_count; value++)
        numbers[value] = numbers[representative(same_as, value)];
    free(same_as);
    return count;
}

/* Renumbers the operations, and moves those that still say something to the front. Returns their count. */
static uint32_t renumber(struct builder *builder, const uint32_t *numbers)
{
    struct operation *operations = utarray_front(&builder->operations);
    uint32_t kept = 0;
    for (size_t i = 0; i < utarray_len(&builder->operations); i++) {
        struct operation operation = operations[i];
        operation.source = numbers[operation.source];
        operation.target = numbers[operation.target];
        if (operation.kind == DO_CALL) {
            operation.call->result = operation.target;
            for (uint32_t k = 0; k < operation.call->argument_count; k++)
                operation.call->arguments[k] = numbers[operation.call->arguments[k]];
        }
        if (operation.kind != DO_ASSIGN || (operation.source != operation.target && operation.source != NO_VALUE))
            operations[kept++] = operation;
    }
    return kept;
}

static int compare_starts(const void *first, const void *second)
{
    const struct operation *a = *(const struct operation *const *)first, *b = *(const struct operation *const *)second;
    return a->bci != b->bci ? a->bci - b->bci : (a > b) - (a < b);
}

/* The copies of a subroutine are out of order. */
static void list_starts(struct pool *pool, struct body *body)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < body->operation_count; i++)
        count += is_start(&body->operations[i]);
    body->starts = POOL_NEW(pool, const struct operation *, count);
    for (uint32_t i = 0; i < body->operation_count; i++)
        if (is_start(&body->operations[i]))
            body->starts[body->start_count++] = &body->operations[i];
    if (count > 1)
        qsort(body->starts, count, sizeof *body->starts, compare_starts);
}

const struct body *builder_finish(struct builder *builder)
{
    struct pool *pool = &builder->escape->pool;
    uint32_t *numbers = memory_zeroed(builder->value_count, sizeof *numbers);
    uint32_t value_count = number_values(builder, numbers);
    uint32_t count = renumber(builder, numbers);
    free(numbers);

    const struct operation *collected = utarray_front(&builder->operations);
    struct operation *operations = POOL_NEW(pool, struct operation, count);
    struct body_value *values = POOL_NEW(pool, struct body_value, value_count);
    for (uint32_t i = count; i-- > 0;) {
        struct operation *operation = &operations[i];
        *operation = collected[i];
        operation->next_of_source = values[operation->source].as_source;
        operation->next_of_target = values[operation->target].as_target;
        values[operation->source].as_source = values[operation->target].as_target = operation;
    }
    struct body *body = POOL_NEW(pool, struct body, 1);
    *body = (struct body){builder->parameter_count,
                          value_count,
                          count,
                          values,
                          operations,
                          .stable_parameters = builder->stable_parameters};
    list_starts(pool, body);
    builder_abandon(builder);
    return body;
}

void builder_abandon(struct builder *builder)
{
    utarray_done(&builder->operations);
}
