#include "analysis/escape/invalidate.h"

#include "analysis/escape/model.h"
#include "analysis/escape/stores.h"

struct waiter {
    struct step step;
    bool is_whole; /* the step only names a proof that was solved alone */
    struct waiters *list;
    struct waiter *next;
};

static struct waiter **live_waiters(const struct escape *escape, struct waiters *waiters)
{
    if (waiters->generation != escape->generation)
        *waiters = (struct waiters){NULL, escape->generation};
    return &waiters->first;
}

void invalidate_when_woken(struct solver *solver, const struct step *step, struct waiters *waiters)
{
    if (!solver->escape->world.is_running || solver->witness != NULL)
        return;
    struct waiter *waiter = POOL_NEW(&solver->pool, struct waiter, 1);
    *waiter = (struct waiter){*step, false, waiters, solver->waiters};
    solver->waiters = waiter;
}

void invalidate_catch_up(struct escape *escape)
{
    struct solver *solver = escape->solver;
    solver_run(solver);
    for (struct waiter *waiter; (waiter = solver->waiters) != NULL;) {
        struct waiter **first = live_waiters(escape, waiter->list);
        solver->waiters = waiter->next;
        waiter->next = *first;
        *first = waiter;
    }
}

void invalidate_enlist_whole(struct solver *solver, struct summary *proof)
{
    struct escape *escape = solver->escape;
    for (const struct waiter *waiter = solver->waiters; waiter != NULL; waiter = waiter->next) {
        struct waiter **first = live_waiters(escape, waiter->list);
        if (*first != NULL && (*first)->is_whole && (*first)->step.summary == proof)
            continue;
        struct waiter *whole = POOL_NEW(&escape->solver->pool, struct waiter, 1);
        *whole = (struct waiter){.step.summary = proof, .is_whole = true, .next = *first};
        *first = whole;
    }
}

void invalidate_proof(struct escape *escape, struct summary *proof)
{
    if (!proof->is_answered)
        return;
    proof->is_answered = false;
    proof->outcome = NULL;
    proof->next_voided = escape->voided;
    escape->voided = proof;
}

void invalidate_when_found(struct solver *solver, const struct step *step, struct class_name *name)
{
    if (name != NULL && solver->escape->world.is_running)
        invalidate_when_woken(solver, step, &name->waiters);
    else
        solver_fail(solver, step, CAUSE_MISSING_CLASS);
}

static void wake(struct escape *escape, const struct waiter *waiter)
{
    struct summary *summary = waiter->step.summary;
    if (!waiter->is_whole) {
        solver_add_step(escape->solver, &waiter->step);
    } else if (summary->retry == RETRY_CURRENT) {
        summary->retry = RETRY_STALE;
        invalidate_proof(escape, summary);
    }
}

void invalidate_wake(struct escape *escape, struct waiters *waiters)
{
    for (struct waiter **first = live_waiters(escape, waiters); *first != NULL; *first = (*first)->next)
        wake(escape, *first);
}

struct summary *escape_take_voided(struct escape *escape)
{
    invalidate_catch_up(escape);
    struct summary *proof = escape->voided;
    if (proof != NULL)
        escape->voided = proof->next_voided;
    return proof;
}

static void add_live(struct escape *escape, struct escape_class *class)
{
    if (class == NULL || class->is_live)
        return;
    class->is_live = true;
    dispatch_add_class(escape, class);
    invalidate_wake(escape, &class->waiters);
}

void escape_make_live(struct escape *escape, struct escape_class *class)
{
    class = class->proxy_of != NULL ? class->proxy_of : class;
    hierarchy_link(escape, class);
    add_live(escape, class);
    if (!escape->world.is_running)
        stores_add_class(escape, class);
    for (uint32_t i = 0; escape->world.is_running && i < class->supertype_count; i++)
        add_live(escape, class->supertypes[i].class);
    for (uint16_t i = 1; !escape->world.is_running && i < class->file->constant_count; i++)
        if (classfile_has_tag(class->file, i, CONSTANT_INVOKE_DYNAMIC))
            add_live(escape, model_lambda_class(escape, class, i));
}

void escape_announce(struct escape *escape, const char *text)
{
    struct class_name *name = hierarchy_name(escape, text);
    name->is_looked_up = false;
    invalidate_wake(escape, &name->waiters);
}

bool escape_link_foreign(struct escape *escape, struct escape_place call_site)
{
    struct escape_method *method = hierarchy_method_at(escape, call_site.class, call_site.method);
    if (method->has_foreign_linkage || !model_is_direct(call_site.class->file, escape_constant_at(call_site)))
        return true;
    bool was_built = method->is_built;
    method->has_foreign_linkage = true;
    method->is_built = false;
    return !was_built;
}
