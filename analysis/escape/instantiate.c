#include "analysis/escape/instantiate.h"

#include "analysis/escape/graph.h"
#include "analysis/escape/origins.h"

static void use_summary(struct solver *solver, const struct step *call, struct summary_key key)
{
    bool is_new;
    struct summary *callee = solver_summary(solver, key, &is_new);
    if (is_new)
        solver_add_fact(solver, &(struct step){.summary = callee}, key.value, key.shape);
    solver_add_use(solver, call, callee);
}

static void call_given(struct solver *solver, const struct step *step, struct escape_method *method,
                       const struct binding *bindings)
{
    const struct shape *shape = step->fact->shape;
    uint32_t value = shape->key.is_backward ? RETURNED_VALUE : FIRST_PARAMETER + step->operation->index;
    const struct body *body = body_of(solver->escape, method);
    /* A static method for an instance call, or the reverse: the call throws. */
    if (body != NULL && body->parameter_count != step->operation->call->argument_count)
        return;
    if (body == NULL || body->values[value].as_source != NULL || body->values[value].as_target != NULL)
        use_summary(solver, step,
                    (struct summary_key){method, solver->is_alone ? shape : shape->entry, bindings, .value = value});
}

void instantiate_call(struct solver *solver, const struct step *step, struct escape_method *method)
{
    call_given(solver, step, method, NULL);
}

void instantiate_call_on(struct solver *solver, const struct step *step, struct escape_method *method,
                         struct escape_class *receiver)
{
    call_given(solver, step, method, instantiate_binding(solver, NULL, FIRST_PARAMETER, receiver));
}

const struct binding *instantiate_binding(struct solver *solver, const struct binding *others, uint32_t parameter,
                                          struct escape_class *class)
{
    struct binding binding = {class, others, parameter};
    void **place = solver_intern(solver, &binding, sizeof binding);
    if (*place == NULL)
        *place = memcpy(POOL_NEW(&solver->pool, struct binding, 1), &binding, sizeof binding);
    return *place;
}

static struct step step_of(const struct use *use)
{
    return (struct step){use->user, use->fact, use->operation, .guess = use->guess};
}

static void specialize(struct solver *solver, const struct use *use)
{
    const struct summary *callee = use->callee;
    struct escape_class *class;
    if (!origins_class(solver, use->user, use->operation->call, callee->wanted - FIRST_PARAMETER, &class))
        return;
    struct summary_key key = callee->key;
    key.bindings = instantiate_binding(solver, key.bindings, callee->wanted, class);
    struct step call = step_of(use);
    use_summary(solver, &call, key);
}

/* A callee's shape in the caller's terms. */
static const struct shape *translate(struct escape *escape, const struct use *use, const struct shape *shape)
{
    if (!shape->key.is_entry)
        return shape;
    const struct shape *passed = use->fact->shape->node;
    return shape->key.is_backward ? passed : shape_with_class(escape, passed, shape->key.class);
}

static void take_effect(struct solver *solver, const struct use *use, const struct effect *effect)
{
    const struct body_call *call = use->operation->call;
    const struct shape *shape = translate(solver->escape, use, effect->shape);
    struct step step = step_of(use);
    step.guess = step.guess != NULL ? step.guess : effect->guess;
    if (effect->kind == EFFECT_EDGE)
        graph_add_edge(solver, &step, effect->node, shape);
    else if (effect->value == RETURNED_VALUE)
        solver_add_fact(solver, &step, call->result, shape);
    else
        solver_add_fact(solver, &step, call->arguments[effect->value - FIRST_PARAMETER], shape);
}

void instantiate_effects(struct solver *solver, struct use *use)
{
    if (use->callee->wanted != NO_VALUE) {
        specialize(solver, use);
        return;
    }
    for (; *use->unseen != NULL && !summary_has_stopped(use->user); use->unseen = &(*use->unseen)->next)
        take_effect(solver, use, *use->unseen);
}
