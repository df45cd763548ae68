/* Conditional branches and switches. A way that the profile has not seen becomes a guard. */
#include "vm/execution/compiler/ssa/builder.h"

static struct test test_of(struct builder *builder, const struct insn_origin *origin)
{
    static const enum condition unordered[] = {IF_EQ, IF_NE, IF_LT, IF_GE, IF_LE, IF_GT};
    const struct insn *insn = builder->top->pc;
    struct operands operands = operands_of(origin);
    unsigned index = (origin->operation - DO_IF_INT_EQ) % COUNT_OF(unordered);
    struct node *left = read_slot(builder, insn->a, operands.a);
    struct node *right =
        operands.b != VALUE_NONE ? read_slot(builder, insn->b, operands.b) : int_constant(builder, (int16_t)insn->b);
    return (struct test){type_is_floating(operands.a) ? unordered[index] : (enum condition)index, left, right};
}

static bool has_one_way_in(const struct builder *builder, const struct insn *block_start)
{
    const struct outline *outline = builder->top->outline;
    return outline->blocks[outline_block_at(outline, block_start)].predecessor_count == 1;
}

/* Blocks are counted and edges are not, so this is exact only if one of the two blocks has no other way in. */
static float share_taken(const struct builder *builder, const struct insn *target, const struct insn *next)
{
    const struct outline *outline = builder->top->outline;
    float whole = walk_frequency_at(builder, outline->blocks[outline_block_at(outline, builder->top->pc)].first);
    float taken = walk_frequency_at(builder, target), passed = walk_frequency_at(builder, next);
    float share = builder->top->scale == 0          ? 0.5F
                  : has_one_way_in(builder, next)   ? 1 - passed / whole
                  : has_one_way_in(builder, target) ? taken / whole
                                                    : taken / (taken + passed);
    const float least = 1e-4F;
    return share < least ? least : share > 1 - least ? 1 - least : share;
}

void build_branch(struct builder *builder, const struct insn_origin *origin)
{
    const struct insn *insn = builder->top->pc, *target = insn_jumped_to(insn, insn->jump), *next = insn + 1;
    struct test test = test_of(builder, origin);
    enum outcome outcome = test_outcome(builder, test);
    if (outcome == SOMETIMES && walk_frequency_at(builder, target) < 0) {
        add_guard(builder, (struct test){condition_opposite(test.condition), test.left, test.right}, false);
        outcome = NEVER;
    } else if (outcome == SOMETIMES && walk_frequency_at(builder, next) < 0) {
        add_guard(builder, test, false);
        outcome = ALWAYS;
    }
    struct state *passing = outcome == NEVER ? builder->state : NULL;
    if (outcome == SOMETIMES) {
        float frequency = builder->state->frequency, taken = frequency * share_taken(builder, target, next);
        passing = add_branch(builder, test, taken, frequency - taken);
    }
    if (outcome != NEVER)
        walk_jump(builder, insn->jump, insn->charge);
    builder->state = passing;
    if (passing != NULL)
        walk_to(builder, next);
}

/* One for each block that the switch goes to. The first is the default's. */
struct way {
    const struct switch_case *first_case;
    int32_t key_count;
};

struct ways {
    struct way *items;
    uint32_t count;
    struct switch_targets *targets;
};

static bool is_seen(const struct builder *builder, const struct switch_case *chosen)
{
    return walk_frequency_at(builder, insn_jumped_to(builder->top->pc, chosen->jump)) >= 0;
}

/* The cases that have not been seen share a way, since each would only exit. Two that go to one block
 * differ in their charges if the bytecode between their targets was translated to nothing. */
static struct ways find_ways(const struct builder *builder, const struct switch_table *table)
{
    struct pool *pool = builder->graph->pool;
    const struct outline *outline = builder->top->outline;
    struct ways ways = {POOL_NEW(pool, struct way, table->count + 1), 0,
                        pool_zeroed(pool, 1, sizeof *ways.targets + table->count * sizeof(struct switch_target))};
    uint32_t *way_after = memory_zeroed(outline->block_count + 1, sizeof *way_after); /* one more than its index */
    for (uint32_t i = 0; i <= table->count; i++) {
        const struct switch_case *chosen = &table->cases[i == 0 ? table->count : i - 1];
        const struct insn *target = insn_jumped_to(builder->top->pc, chosen->jump);
        uint32_t *way = &way_after[is_seen(builder, chosen) ? outline_block_at(outline, target) : outline->block_count];
        if (*way == 0 || (is_seen(builder, chosen) && ways.items[*way - 1].first_case->charge != chosen->charge)) {
            ways.items[ways.count].first_case = chosen;
            *way = ++ways.count;
        }
        ways.items[*way - 1].key_count++;
        if (*way > 1)
            ways.targets->cases[ways.targets->count++] = (struct switch_target){chosen->key, *way - 1};
    }
    free(way_after);
    return ways;
}

static void take_way(struct builder *builder, const struct switch_case *chosen)
{
    if (is_seen(builder, chosen))
        walk_jump(builder, chosen->jump, chosen->charge);
    else
        walk_exit(builder, false);
}

static const struct switch_case *case_of(const struct switch_table *table, int64_t key)
{
    const struct switch_case *chosen = table->cases;
    while (chosen < table->cases + table->count && chosen->key != key)
        chosen++;
    return chosen;
}

void build_switch(struct builder *builder)
{
    const struct insn *insn = builder->top->pc;
    struct node *key = read_slot(builder, insn->a, VALUE_INT);
    if (key->kind == NODE_CONSTANT) {
        take_way(builder, case_of(insn[1].table, key->constant));
        return;
    }
    struct ways ways = find_ways(builder, insn[1].table);
    if (ways.count == 2 && ways.items[1].key_count == 1 && !is_seen(builder, ways.items[0].first_case)) {
        add_guard(builder, (struct test){IF_EQ, key, int_constant(builder, ways.items[1].first_case->key)}, false);
        take_way(builder, ways.items[1].first_case);
        return;
    }
    add_node(builder, NODE(SWITCH, VALUE_NONE, .targets = ways.targets, INPUTS(key)));
    const struct state *before = builder->state;
    for (const struct way *way = ways.items; way < ways.items + ways.count; way++) {
        float frequency = walk_frequency_at(builder, insn_jumped_to(insn, way->first_case->jump));
        struct state *state = builder->state = state_copy(builder, before, before->slot_count);
        state->frequency = frequency < 0 ? 0 : frequency < before->frequency ? frequency : before->frequency;
        state->block = block_new(builder->graph, before->block, state->frequency);
        block_link(builder->graph, before->block, state->block);
        take_way(builder, way->first_case);
    }
}
