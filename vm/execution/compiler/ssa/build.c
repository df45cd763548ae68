/* Objects are taken to be virtual until one is seen to get out. The graph is then built again, with that one real. */
#include "vm/execution/compiler/ssa/builder.h"

enum {
    MOST_ATTEMPTS = 4,
    TRUSTING_COMPILATIONS = 4, /* after this many of one entry, its profile has been wrong too often */
};

static uint32_t instruction_count(const struct code *code)
{
    return code->origins[code->unit_count - 1].index + 1;
}

bool build_is_possible(const struct code *code)
{
    return instruction_count(code) <= MOST_INSTRUCTIONS && code->frame_slots <= MOST_ROOT_SLOTS;
}

static bool keeps_receiver(const struct activation *root, const struct insn *entry)
{
    for (uint32_t i = 0; entry->is_loop && i < root->outline->block_count; i++)
        if (bits_test(root->outline->blocks[i].assigned, 0))
            return false;
    return !(root->scope->method->access & ACC_STATIC);
}

static void start_state(struct builder *builder, const struct insn *entry)
{
    struct state empty = {.block = block_new(builder->graph, NULL, builder->top->frequency),
                          .frequency = builder->top->frequency,
                          .owning_depth = builder->has_regions && entry->is_loop,
                          .header_depth = 1};
    builder->state = state_copy(builder, &empty, builder->top->code->frame_slots);
    if (keeps_receiver(builder->top, entry)) {
        struct node *receiver = builder->state->slots[0].value = node_new(builder->graph, NODE(UNKNOWN, VALUE_INT));
        learn(builder, receiver, (struct knowledge){.is_non_null = true});
    }
    builder->top->pc = entry + 1;
    add_node(builder, NODE(ENTER, VALUE_NONE, .snapshot = checkpoint(builder), .is_planned = true));
    builder->state->checkpoint = NULL;
}

static void attempt(struct builder *builder)
{
    struct unit *unit = builder->unit;
    const struct code *code = unit->method->code;
    struct method_record *record = compiler_record_of(builder->vm, unit->method);
    outline_complete(&record->outline, &record->pool, unit->method);
    struct scope *scope = POOL_NEW(&unit->pool, struct scope, 1);
    scope->method = unit->method;
    builder->graph->most_charge = instruction_count(code) + 1;

    float scale = 1.0F / (float)builder->vm->options.compile_after;
    struct activation root = {.scope = scope,
                              .code = code,
                              .outline = &record->outline,
                              .frequency = scale * (float)(code->profile[unit->entry - code->insns].count + 1),
                              .scale = scale,
                              .unseen = OPERATION_COUNT};
    builder->top = &root;
    start_state(builder, unit->entry);
    walk_activation(builder, unit->entry);
    builder->top = NULL;
}

/* An observer must see every object, and the limits of other systems need them to take room. */
static bool may_replace(const struct vm *vm)
{
    return !vm->options.no_scalars && !vm->options.no_reuse && vm->object_observer == NULL;
}

struct graph *build_graph(struct thread *thread, struct unit *unit, struct pool *pool)
{
    struct vm *vm = thread->vm;
    struct verdicts verdicts = {.forbids_scalars = !may_replace(vm)};
    for (unsigned attempts = 1;; attempts++) {
        struct graph *graph = POOL_NEW(pool, struct graph, 1);
        *graph = (struct graph){.pool = pool, .vm = vm, .entry = unit->entry};
        struct builder builder = {.thread = thread,
                                  .vm = vm,
                                  .unit = unit,
                                  .graph = graph,
                                  .verdicts = &verdicts,
                                  .is_first_attempt = attempts == 1,
                                  .has_regions = vm->options.escape != ESCAPADE_ESCAPE_OFF,
                                  .trusts_profile = unit->entry->compilations < TRUSTING_COMPILATIONS};
        attempt(&builder);
        if (!builder.must_retry)
            return graph;
        pool_free(pool);
        pool_free(&unit->pool);
        unit->tallies = NULL;
        verdicts.forbids_scalars |= attempts == MOST_ATTEMPTS;
    }
}
