/* Guards and branches, and the facts that they establish. A fact holds in the blocks that its own dominates. */
#include "vm/execution/compiler/ssa/builder.h"

struct fact {
    const struct basic_block *block;
    struct knowledge knowledge;
    const struct fact *older;
};

/* A fact is added only if the newer ones do not say as much, so few are lost by this. */
enum { MOST_FACTS_READ = 8 };

static const struct fact *next_fact(const struct builder *builder, const struct fact *fact, unsigned *left)
{
    for (; fact != NULL && *left > 0; fact = fact->older) {
        --*left;
        if (block_dominates(fact->block, builder->state->block))
            return fact;
    }
    return NULL;
}

struct knowledge knowledge_of(const struct builder *builder, const struct node *value)
{
    if (value->kind == NODE_CONSTANT)
        return (struct knowledge){.is_non_null = value->constant != 0};
    struct knowledge known = {0};
    unsigned left = MOST_FACTS_READ;
    for (const struct fact *fact = value->identity->facts; (fact = next_fact(builder, fact, &left));
         fact = fact->older) {
        known.is_non_null |= fact->knowledge.is_non_null;
        if (known.class == NULL || (fact->knowledge.is_exact && !known.is_exact)) {
            known.class = fact->knowledge.class;
            known.is_exact = fact->knowledge.is_exact;
        }
        if (fact->knowledge.has_length) {
            known.has_length = true;
            known.length = fact->knowledge.length;
        }
    }
    return known;
}

bool is_known_instance(const struct builder *builder, const struct node *value, const struct class *class)
{
    unsigned left = MOST_FACTS_READ;
    for (const struct fact *fact = value->identity->facts; (fact = next_fact(builder, fact, &left)); fact = fact->older)
        if (fact->knowledge.class != NULL && class_is_subtype(fact->knowledge.class, class))
            return true;
    return class == builder->vm->known.object || node_is_constant(value, 0);
}

void learn(struct builder *builder, const struct node *value, struct knowledge knowledge)
{
    if (value->kind == NODE_CONSTANT)
        return;
    const struct class *class = knowledge.class;
    knowledge.is_exact |= class != NULL && class->kind == CLASS_INSTANCE && class->access & ACC_FINAL;
    struct fact *fact = POOL_NEW(builder->graph->pool, struct fact, 1);
    *fact = (struct fact){builder->state->block, knowledge, value->identity->facts};
    value->identity->facts = fact;
}

static bool holds(enum condition condition, int64_t left, int64_t right)
{
    const bool outcomes[] = {[IF_EQ / 2] = left == right,
                             [IF_LT / 2] = left<right, [IF_GT / 2] = left> right,
                             [IF_BELOW / 2] =
                                 (uint64_t)left<(uint64_t)right, [IF_ABOVE / 2] = (uint64_t)left>(uint64_t) right};
    return outcomes[condition / 2] != condition % 2;
}

enum outcome test_outcome(const struct builder *builder, struct test test)
{
    if (type_is_floating(test.left->type))
        return SOMETIMES;
    if (test.left->kind == NODE_CONSTANT && test.right->kind == NODE_CONSTANT)
        return holds(test.condition, test.left->constant, test.right->constant) ? ALWAYS : NEVER;
    if (test.left->identity == test.right->identity)
        return holds(test.condition, 0, 0) ? ALWAYS : NEVER;
    bool differ = as_virtual(test.left) != NULL || as_virtual(test.right) != NULL ||
                  (node_is_constant(test.right, 0) && knowledge_of(builder, test.left).is_non_null);
    return test.condition > IF_NE || !differ ? SOMETIMES : test.condition == IF_NE ? ALWAYS : NEVER;
}

static void learn_from(struct builder *builder, struct test test)
{
    if (test.condition != IF_NE || !node_is_constant(test.right, 0) || type_is_floating(test.left->type))
        return;
    learn(builder, test.left, (struct knowledge){.is_non_null = true});
    const struct node *origin = test.left->identity;
    if (origin->kind == NODE_INSTANCE_OF)
        learn(builder, origin->inputs[0], (struct knowledge){.class = origin->class, .is_non_null = true});
}

void add_guard(struct builder *builder, struct test test, bool is_planned)
{
    enum outcome outcome = test_outcome(builder, test);
    if (outcome == ALWAYS)
        return;
    if (outcome == NEVER)
        test = (struct test){IF_NE, int_constant(builder, 0), int_constant(builder, 0)};
    add_pure(builder, NODE(GUARD, VALUE_NONE, .condition = test.condition, .is_planned = is_planned,
                           .snapshot = checkpoint(builder), INPUTS(test.left, test.right)));
    learn_from(builder, test);
}

void add_null_check(struct builder *builder, struct node *reference)
{
    add_guard(builder, (struct test){IF_NE, reference, int_constant(builder, 0)}, true);
}

static void go_on_in_successor(struct builder *builder, struct test test, float frequency)
{
    struct state *state = builder->state;
    struct basic_block *block = block_new(builder->graph, state->block, frequency);
    block_link(builder->graph, state->block, block);
    state->block = block;
    state->frequency = frequency;
    learn_from(builder, test);
}

struct state *add_branch(struct builder *builder, struct test test, float frequency, float other_frequency)
{
    add_node(builder, NODE(BRANCH, VALUE_NONE, .condition = test.condition, INPUTS(test.left, test.right)));
    struct state *state = builder->state, *other = state_copy(builder, state, state->slot_count);
    go_on_in_successor(builder, test, frequency);
    builder->state = other;
    test.condition = condition_opposite(test.condition);
    go_on_in_successor(builder, test, other_frequency);
    builder->state = state;
    return other;
}
