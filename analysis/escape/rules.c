/* Forward facts follow an object from its allocation to every value that may hold it. A store makes the holder of
 * interest too: a backward fact finds the holder's allocation, and from there it is followed forward like the object
 * itself. So every object that can reach the one being followed is seen wherever it goes. */
#include "analysis/escape/rules.h"

#include "analysis/escape/calls.h"
#include "analysis/escape/graph.h"
#include "analysis/escape/instantiate.h"
#include "analysis/escape/invalidate.h"
#include "analysis/escape/origins.h"
#include "analysis/escape/pinning.h"
#include "analysis/escape/witness.h"

/* The field of the step's load or store. If it is not known, the step waits or fails. */
static const struct escape_field *accessed_field(struct solver *solver, const struct step *step)
{
    struct class_name *missing = NULL;
    const struct escape_field *field = body_field(solver->escape, step->summary->key.method, step->operation, &missing);
    if (field == NULL)
        invalidate_when_found(solver, step, missing);
    return field;
}

static void add_holder(struct solver *solver, const struct step *step, uint32_t holder, bool is_sought)
{
    const struct escape_field *field = accessed_field(solver, step);
    if (field == NULL)
        return;
    const struct shape *shape = shape_of_holder(solver->escape, field, is_sought, step->fact->shape);
    graph_add_edge(solver, step, shape, step->fact->shape);
    solver_add_fact(solver, step, holder, shape);
}

static void read_field(struct solver *solver, const struct step *step)
{
    const struct shape *shape = step->fact->shape;
    if (accessed_field(solver, step) != shape->key.field)
        return;
    if (shape->key.is_entry)
        solver_fail(solver, step, CAUSE_UNSHARED);
    else
        graph_add_reader(solver, step);
}

/* A load gives what the field holds. A store into a sought field stores one of the holders that were sought. */
static void take_held(struct solver *solver, const struct step *reader)
{
    struct step step = *reader;
    if (solver->witness != NULL && !witness_allows_read(solver, &step))
        return;
    if (step.operation->kind == DO_LOAD)
        solver_add_fact(solver, &step, step.operation->target, step.held);
    else
        solver_add_fact(solver, &step, step.operation->source, step.held);
}

/* A copy of a finalizable object is one too, and a copy is of any class that may be cloned. */
static void make_copy(struct solver *solver, const struct step *step)
{
    const struct shape *shape = step->fact->shape;
    if (shape->key.class == NULL && shape->key.field != solver->escape->element && pinning_of_copy(solver, step))
        solver_fail(solver, step, CAUSE_FINALIZER);
    solver_add_fact(solver, step, step->operation->target, shape_with_class(solver->escape, shape, shape->key.class));
}

static bool may_be_of_type(struct solver *solver, const struct step *step, struct class_name *type)
{
    const struct shape *shape = step->fact->shape;
    if (shape->key.class != NULL)
        return hierarchy_may_cast(shape->key.class, type);
    return shape_is_object(shape) ||
           field_may_be_in_type(solver->escape, shape->key.field, step->summary->key.method->class, type);
}

static void apply_forward(struct solver *solver, const struct step *step)
{
    const struct operation *operation = step->operation;
    const struct shape *shape = step->fact->shape;
    switch (operation->kind) {
    case DO_ASSIGN:
        solver_add_fact(solver, step, operation->target, shape);
        break;
    case DO_CAST:
        if (may_be_of_type(solver, step, operation->class))
            solver_add_fact(solver, step, operation->target, shape);
        break;
    case DO_COPY:
        if (!shape_is_object(shape))
            make_copy(solver, step);
        break;
    case DO_LOAD:
        if (!shape_is_object(shape) && !shape->key.is_sought)
            read_field(solver, step);
        break;
    case DO_STORE:
        if (operation->source == step->fact->value)
            add_holder(solver, step, operation->target, false);
        if (operation->target == step->fact->value && shape->key.is_sought)
            read_field(solver, step);
        break;
    case DO_PUBLISH:
        solver_fail(solver, step, operation->cause);
        break;
    case DO_EXPOSE:
        if (!shape_is_object(shape))
            solver_fail(solver, step, operation->cause);
        break;
    case DO_PASS:
        calls_follow(solver, step);
        break;
    default:
        break;
    }
}

void rules_allocated(struct solver *solver, const struct step *step, struct escape_class *class,
                     const struct shape *shape)
{
    enum escape_cause pinned = class != NULL ? pinning_of_class(solver->escape, class) : CAUSE_NONE;
    if (pinned != CAUSE_NONE)
        solver_fail(solver, step, pinned);
    solver_add_fact(solver, step, step->operation->target, shape_with_class(solver->escape, shape, class));
}

static void reach_allocation(struct solver *solver, const struct step *step)
{
    struct escape *escape = solver->escape;
    const struct operation *allocation = step->operation;
    struct escape_method *method = step->summary->key.method;
    struct escape_class *class = body_allocated_class(escape, method, allocation);
    /* Such a holder is on the heap by its own proof, which cannot leave the constructor that made it. */
    if (escape->mode == ESCAPADE_ESCAPE_INTRA && !summary_is_proof(step->summary))
        solver_fail(solver, step, CAUSE_HOLDER_IN_CALLEE);
    else if (class == NULL && allocation->class != NULL)
        invalidate_when_found(solver, step, allocation->class);
    else if (allocation->is_empty_array || !field_may_be_in_class(step->fact->shape->key.field, class))
        return;
    else if (class != NULL && hierarchy_is_dormant(escape, method->class, class))
        invalidate_when_woken(solver, step, &class->waiters);
    else
        rules_allocated(solver, step, class, step->fact->shape);
}

static void reach_foreign(struct solver *solver, const struct step *step)
{
    struct origin origin = origins_of_foreign(solver->escape, step->summary->key.method, step->operation);
    if (!origin.is_empty_array &&
        (origin.class == NULL || field_may_be_in_class(step->fact->shape->key.field, origin.class)))
        solver_fail(solver, step, step->operation->cause);
}

static void apply_backward(struct solver *solver, const struct step *step)
{
    const struct operation *operation = step->operation;
    const struct shape *shape = step->fact->shape;
    switch (operation->kind) {
    case DO_ALLOCATE:
        reach_allocation(solver, step);
        break;
    case DO_FOREIGN:
        reach_foreign(solver, step);
        break;
    case DO_ASSIGN:
        solver_add_fact(solver, step, operation->source, shape);
        break;
    case DO_CAST:
        if (may_be_of_type(solver, step, operation->class))
            solver_add_fact(solver, step, operation->source, shape);
        break;
    case DO_COPY:
        make_copy(solver, step);
        if (shape->key.is_sought)
            solver_add_fact(solver, step, operation->source, shape);
        break;
    case DO_LOAD:
        add_holder(solver, step, operation->source, true);
        break;
    case DO_CALL:
        if (operation->call->kind == CALL_ANY_TARGET ||
            may_be_of_type(solver, step, body_result_type(solver->escape, operation->call)))
            calls_follow(solver, step);
        break;
    default:
        break;
    }
}

void rules_take(struct solver *solver, const struct step *step)
{
    if (step->held != NULL)
        take_held(solver, step);
    else if (step->fact->shape->key.is_backward)
        apply_backward(solver, step);
    else
        apply_forward(solver, step);
}

static bool leaves_frame(const struct summary *summary, const struct fact *fact)
{
    return fact->shape->key.is_backward ? body_is_parameter(summary->body, fact->value) : fact->value == RETURNED_VALUE;
}

static void leave_frame(struct solver *solver, const struct step *step)
{
    struct summary *summary = step->summary;
    const struct fact *fact = step->fact;
    struct escape *escape = solver->escape;
    if (summary_is_proof(summary) && escape->mode == ESCAPADE_ESCAPE_INTRA) {
        solver_fail(solver, step, fact->shape->key.is_backward ? CAUSE_PARAMETER : CAUSE_RETURNED);
        return;
    }
    solver_add_effect(
        solver, summary,
        (struct effect){EFFECT_EXIT, fact->value, .shape = fact->shape, .fact = fact, .guess = fact->guess});
    if (!solver->is_alone || summary == solver->proof)
        graph_export(solver, summary, fact->shape);
    /* The caller that made the holder follows it back in here. Where no caller will be asked, that is done now. */
    if (summary_is_proof(summary) && !escape->world.is_running && !summary->key.has_caller &&
        fact->shape->key.is_backward)
        solver_add_fact(solver, step, fact->value, shape_with_class(escape, fact->shape, NULL));
}

static void take_or_queue(struct solver *solver, const struct step *step)
{
    if (step->operation->kind == DO_PASS || step->operation->kind == DO_CALL)
        solver_add_step(solver, step);
    else
        rules_take(solver, step);
}

uint32_t rules_apply_all(struct solver *solver, struct summary *summary, const struct fact *fact)
{
    const struct body_value *value = &summary->body->values[fact->value];
    const struct shape_key *shape = &fact->shape->key;
    struct step step = {.summary = summary, .fact = fact, .guess = fact->guess};
    uint32_t count = 0;
    if (leaves_frame(summary, fact))
        leave_frame(solver, &step);
    for (step.operation = shape->is_backward ? NULL : value->as_source; step.operation != NULL;
         step.operation = step.operation->next_of_source, count++)
        take_or_queue(solver, &step);
    for (step.operation = shape->is_backward || shape->is_sought ? value->as_target : NULL; step.operation != NULL;
         step.operation = step.operation->next_of_target, count++)
        if ((step.operation->kind == DO_STORE) != shape->is_backward)
            take_or_queue(solver, &step);
    return count;
}
