/* Forward facts follow an object from its allocation to every value that may hold it. A store makes the holder of
 * interest too: a backward fact finds the holder's allocation, and from there it is followed forward like the object
 * itself. So every object that can reach the one being followed is seen wherever it goes. */
#include "analysis/escape/rules.h"

#include "analysis/escape/calls.h"
#include "analysis/escape/layout.h"
#include "analysis/escape/origins.h"

static void add_holder(struct escape *escape, const struct step *step, uint32_t holder, uint32_t path_step)
{
    const struct shape *shape = shape_push(escape, path_step, step->fact->shape);
    if (shape == NULL)
        summary_fail(step, CAUSE_NESTING);
    else
        summary_add(escape, step, holder, BACKWARD, shape);
}

static void follow_load(struct escape *escape, const struct step *step)
{
    const struct shape *shape = step->fact->shape;
    if (!shape_starts_with(shape, shape_step(step->operation->field, false)))
        return;
    summary_add(escape, step, step->operation->target, FORWARD, shape->key.rest);
    if (shape->key.is_folded)
        summary_add(escape, step, step->operation->target, FORWARD, shape_with_class(escape, shape, NULL));
}

/* The fact's value is stored into. If the field is sought, what is stored is one of the objects that were sought. */
static void find_stored(struct escape *escape, const struct step *step)
{
    const struct shape *shape = step->fact->shape, *rest = shape->key.rest;
    if (!shape_starts_with(shape, shape_step(step->operation->field, true)))
        return;
    /* Only a backward shape comes after a sought step, and that is never empty and has no class. */
    if (!shape_is_empty(rest) && rest->key.class == NULL)
        summary_add(escape, step, step->operation->source, BACKWARD, rest);
    if (shape->key.is_folded)
        summary_add(escape, step, step->operation->source, BACKWARD, shape_with_class(escape, shape, NULL));
}

/* A copy of a finalizable object is one too, and a copy is of any class that may be cloned. */
static void make_copy(struct escape *escape, const struct step *step)
{
    const struct shape *shape = step->fact->shape;
    if (shape->key.class == NULL && layout_copy_may_finalize(escape, step))
        summary_fail(step, CAUSE_FINALIZER);
    summary_add(escape, step, step->operation->target, FORWARD, shape);
}

static void apply_forward(struct escape *escape, const struct step *step)
{
    const struct operation *operation = step->operation;
    const struct shape *shape = step->fact->shape;
    switch (operation->kind) {
    case DO_MOVE:
        summary_add(escape, step, operation->target, FORWARD, shape);
        break;
    case DO_CAST:
        if (layout_may_cast(shape, operation->class))
            summary_add(escape, step, operation->target, FORWARD, shape);
        break;
    case DO_COPY:
        if (!shape_is_empty(shape))
            make_copy(escape, step);
        break;
    case DO_LOAD:
        follow_load(escape, step);
        break;
    case DO_STORE:
        add_holder(escape, step, operation->target, shape_step(operation->field, false));
        break;
    case DO_PUBLISH:
        summary_fail(step, operation->cause);
        break;
    case DO_EXPOSE:
        if (!shape_is_empty(shape))
            summary_fail(step, operation->cause);
        break;
    case DO_PASS:
        calls_follow(escape, step);
        break;
    default:
        break;
    }
}

void rules_allocated(struct escape *escape, const struct step *step, struct escape_class *class,
                     const struct shape *shape)
{
    enum escape_cause pinned = class != NULL ? layout_pinning(escape, class) : CAUSE_NONE;
    if (pinned != CAUSE_NONE)
        summary_fail(step, pinned);
    summary_add(escape, step, step->operation->target, FORWARD, shape_with_class(escape, shape, class));
}

static void reach_allocation(struct escape *escape, const struct step *step)
{
    const struct operation *allocation = step->operation;
    struct escape_class *class = body_allocated_class(escape, step->summary->key.method, allocation);
    /* Such a holder is on the heap by its own proof, which cannot leave the constructor that made it. */
    if (escape->mode == ESCAPADE_ESCAPE_INTRA && !summary_is_proof(step->summary))
        summary_fail(step, CAUSE_HOLDER_IN_CALLEE);
    else if (class == NULL && allocation->class != NULL)
        summary_miss_class(escape, step, allocation->class);
    else if (class != NULL && hierarchy_is_dormant(escape, class))
        summary_wait(escape, step, &class->waiters);
    else if (!allocation->is_empty_array && layout_may_have(escape, class, step->fact->shape))
        rules_allocated(escape, step, class, step->fact->shape);
}

static void reach_foreign(struct escape *escape, const struct step *step)
{
    struct origin origin = origins_of_foreign(escape, step->summary->key.method, step->operation);
    if (!origin.is_empty_array && (origin.class == NULL || layout_may_have(escape, origin.class, step->fact->shape)))
        summary_fail(step, step->operation->cause);
}

static void apply_backward(struct escape *escape, const struct step *step)
{
    const struct operation *operation = step->operation;
    const struct shape *shape = step->fact->shape;
    switch (operation->kind) {
    case DO_ALLOCATE:
        reach_allocation(escape, step);
        break;
    case DO_FOREIGN:
        reach_foreign(escape, step);
        break;
    case DO_MOVE:
        summary_add(escape, step, operation->source, BACKWARD, shape);
        break;
    case DO_CAST:
        if (layout_may_cast(shape, operation->class))
            summary_add(escape, step, operation->source, BACKWARD, shape);
        break;
    case DO_COPY:
        make_copy(escape, step);
        if (shape_starts_sought(shape))
            summary_add(escape, step, operation->source, BACKWARD, shape);
        break;
    case DO_LOAD:
        add_holder(escape, step, operation->source, shape_step(operation->field, true));
        break;
    case DO_CALL:
        calls_follow(escape, step);
        break;
    default:
        break;
    }
}

void rules_apply(struct escape *escape, const struct step *step)
{
    escape->effort++;
    if (step->fact->direction == FORWARD)
        apply_forward(escape, step);
    else
        apply_backward(escape, step);
}

static bool leaves_frame(const struct summary *summary, const struct fact *fact)
{
    if (fact->direction == FORWARD)
        return fact->value == RETURNED_VALUE;
    return fact->value >= FIRST_PARAMETER && fact->value < FIRST_PARAMETER + summary->body->parameter_count;
}

static void leave_frame(struct escape *escape, struct summary *summary, struct fact *fact)
{
    struct step step = {.summary = summary, .fact = fact};
    if (summary_is_proof(summary) && escape->mode == ESCAPADE_ESCAPE_INTRA) {
        summary_fail(&step, fact->direction == FORWARD ? CAUSE_RETURNED : CAUSE_PARAMETER);
        return;
    }
    summary_add_exit(escape, summary, fact);
    /* The caller that made the holder follows it back in here. Where no caller will be asked, that is done now. */
    if (summary_is_proof(summary) && escape->world.setting == ESCAPE_STANDALONE)
        summary_add(escape, &step, fact->value, FORWARD, fact->shape);
}

void rules_apply_all(struct escape *escape, struct summary *summary, struct fact *fact)
{
    const struct body_value *value = &summary->body->values[fact->value];
    struct step step = {.summary = summary, .fact = fact};
    if (leaves_frame(summary, fact))
        leave_frame(escape, summary, fact);
    if (fact->direction == BACKWARD) {
        for (step.operation = value->as_target; step.operation != NULL; step.operation = step.operation->next_of_target)
            rules_apply(escape, &step);
        return;
    }
    for (step.operation = value->as_source; step.operation != NULL && !summary_has_failed(summary);
         step.operation = step.operation->next_of_source)
        rules_apply(escape, &step);
    if (!shape_starts_sought(fact->shape))
        return;
    for (step.operation = value->as_target; step.operation != NULL; step.operation = step.operation->next_of_target)
        if (step.operation->kind == DO_STORE)
            find_stored(escape, &step);
}
