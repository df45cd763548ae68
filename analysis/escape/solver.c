/* Solving ends: a summary has finitely many facts, and a method finitely many summaries. The worklist is a stack, so a
 * callee is solved before its caller goes on, and a failure leaves little work half done. Nothing here recurses. */
#include "analysis/escape/solver.h"

#include "analysis/escape/bounds.h"
#include "analysis/escape/hashing.h"
#include "analysis/escape/instantiate.h"
#include "analysis/escape/invalidate.h"
#include "analysis/escape/rules.h"
#include "analysis/escape/witness.h"

enum { FACTS_OF_A_BUCKET = 4 };

struct interned {
    void *value;
    UT_hash_handle hh;
    char bytes[];
};

struct solver *solver_create(struct escape *escape, bool is_alone)
{
    struct solver *solver = memory_zeroed(1, sizeof *solver);
    *solver = (struct solver){.escape = escape, .is_alone = is_alone, .most_steps = UINT64_MAX};
    return solver;
}

void solver_destroy(struct solver *solver)
{
    HASH_CLEAR(hh, solver->summaries);
    HASH_CLEAR(hh, solver->interned);
    pool_free(&solver->pool);
    free(solver);
}

void **solver_intern(struct solver *solver, const void *bytes, size_t size)
{
    struct interned *entry;
    HASH_FIND(hh, solver->interned, bytes, size, entry);
    if (entry == NULL) {
        entry = pool_zeroed(&solver->pool, 1, sizeof *entry + size);
        memcpy(entry->bytes, bytes, size);
        HASH_ADD(hh, solver->interned, bytes, size, entry);
        HASH_KEEP_SPARSE(solver->interned);
    }
    return &entry->value;
}

struct summary *solver_summary(struct solver *solver, struct summary_key key, bool *is_new)
{
    struct summary *summary;
    unsigned hash =
        hash_words((uintptr_t)key.method + key.value, (uintptr_t)key.shape + key.bci + ((uintptr_t)key.bindings << 16),
                   (uintptr_t)key.outcome + ((uintptr_t)key.parameter << 1 | key.has_caller));
    HASH_FIND_BYHASHVALUE(hh, solver->summaries, &key, sizeof key, hash, summary);
    *is_new = summary == NULL;
    if (summary != NULL)
        return summary;
    summary = POOL_NEW(&solver->pool, struct summary, 1);
    summary->key = key;
    summary->effects_end = &summary->effects;
    summary->body = body_of(solver->escape, key.method);
    if (summary->body == NULL)
        summary->failure.cause = CAUSE_UNREADABLE;
    HASH_ADD_BYHASHVALUE(hh, solver->summaries, key, sizeof key, hash, summary);
    HASH_KEEP_SPARSE(solver->summaries);
    return summary;
}

static bool has_work(const struct summary *summary)
{
    return !summary_has_stopped(summary) &&
           (summary->pending_facts != NULL || summary->pending_uses != NULL || summary->pending_steps.first != NULL);
}

/* An explanation is sought breadth first, which finds a short one. */
static void enqueue(struct solver *solver, struct summary *summary)
{
    if (summary->is_queued || !has_work(summary))
        return;
    summary->is_queued = true;
    if (solver->witness == NULL || solver->queue == NULL) {
        summary->next_queued = solver->queue;
        solver->queue = solver->queue_end = summary;
    } else {
        summary->next_queued = NULL;
        solver->queue_end = solver->queue_end->next_queued = summary;
    }
}

static void put_in_bucket(struct summary *summary, struct fact *fact)
{
    fact->next_in_bucket = summary->buckets[fact->value & summary->bucket_mask];
    summary->buckets[fact->value & summary->bucket_mask] = fact;
}

static void add_buckets(struct solver *solver, struct summary *summary)
{
    summary->buckets = POOL_NEW(&solver->pool, struct fact *, summary->fact_count);
    summary->bucket_mask = summary->fact_count - 1;
    for (struct fact *fact = summary->facts; fact != NULL; fact = fact->next)
        put_in_bucket(summary, fact);
}

static bool has_fact(const struct summary *summary, uint32_t value, const struct shape *shape)
{
    const struct fact *fact =
        summary->buckets != NULL ? summary->buckets[value & summary->bucket_mask] : summary->facts;
    while (fact != NULL && (fact->shape != shape || fact->value != value))
        fact = summary->buckets != NULL ? fact->next_in_bucket : fact->next;
    return fact != NULL;
}

void solver_add_fact(struct solver *solver, const struct step *step, uint32_t value, const struct shape *shape)
{
    struct summary *summary = step->summary;
    if (value == NO_VALUE || summary_has_stopped(summary) || has_fact(summary, value, shape))
        return;
    struct fact *fact = POOL_NEW(&solver->pool, struct fact, 1);
    *fact = (struct fact){value, shape, step->fact, step->operation, .guess = step->guess};
    if (summary->buckets != NULL)
        put_in_bucket(summary, fact);
    *(summary->last_fact != NULL ? &summary->last_fact->next : &summary->facts) = fact;
    summary->last_fact = fact;
    if (++summary->fact_count == (summary->buckets != NULL ? summary->bucket_mask + 1 : 2) * FACTS_OF_A_BUCKET)
        add_buckets(solver, summary);
    if (summary->pending_facts == NULL)
        summary->pending_facts = fact;
    enqueue(solver, summary);
}

struct step *steps_append(struct solver *solver, struct steps *steps, const struct step *step)
{
    struct step *copy = solver->spare_steps != NULL ? solver->spare_steps : POOL_NEW(&solver->pool, struct step, 1);
    solver->spare_steps = copy->next;
    *copy = *step;
    copy->next = NULL;
    *(steps->first != NULL ? &steps->last->next : &steps->first) = copy;
    return steps->last = copy;
}

void solver_add_step(struct solver *solver, const struct step *step)
{
    if (summary_has_stopped(step->summary))
        return;
    steps_append(solver, &step->summary->pending_steps, step);
    enqueue(solver, step->summary);
}

static void notify(struct solver *solver, struct use *use)
{
    struct summary *user = use->user;
    if (use->is_pending)
        return;
    use->is_pending = true;
    use->next_pending = user->pending_uses;
    user->pending_uses = use;
    enqueue(solver, user);
}

static void notify_users(struct solver *solver, struct summary *summary)
{
    invalidate_proof(solver->escape, summary);
    for (struct use *use = summary->users; use != NULL; use = use->next_of_callee)
        notify(solver, use);
}

void solver_add_effect(struct solver *solver, struct summary *summary, struct effect effect)
{
    if (summary_has_stopped(summary))
        return;
    if (++summary->effect_count > MOST_SHARED_EDGES && !solver->is_alone && summary->key.method != NULL) {
        solver_fail(solver, &(struct step){.summary = summary, .fact = effect.fact, .guess = effect.guess},
                    CAUSE_MANY_HOLDERS);
        return;
    }
    struct effect *copy = *summary->effects_end = POOL_NEW(&solver->pool, struct effect, 1);
    *copy = effect;
    summary->effects_end = &copy->next;
    notify_users(solver, summary);
}

void solver_want(struct solver *solver, struct summary *summary, uint32_t parameter)
{
    if (summary_has_stopped(summary))
        return;
    summary->wanted = parameter;
    notify_users(solver, summary);
}

static struct failure failure_through(const struct use *call)
{
    const struct failure *inner = &call->callee->failure;
    return (struct failure){inner->cause, call->fact, call->operation, call->guess != NULL ? call->guess : inner->guess,
                            call->callee};
}

static void fail_with_users(struct solver *solver, struct summary *first, struct failure failure)
{
    if (summary_has_stopped(first))
        return;
    first->failure = failure;
    first->next_marked = NULL;
    for (struct summary *failed = first, *last = first; failed != NULL; failed = failed->next_marked) {
        invalidate_proof(solver->escape, failed);
        for (const struct use *use = failed->users; use != NULL; use = use->next_of_callee) {
            struct summary *user = use->user;
            if (summary_has_stopped(user))
                continue;
            user->failure = failure_through(use);
            user->next_marked = NULL;
            last = last->next_marked = user;
        }
    }
}

void solver_fail(struct solver *solver, const struct step *step, enum escape_cause cause)
{
    if (solver->witness == NULL || witness_allows_failure(solver, step, cause))
        fail_with_users(solver, step->summary, (struct failure){cause, step->fact, step->operation, step->guess, NULL});
}

void solver_add_use(struct solver *solver, const struct step *step, struct summary *callee)
{
    struct use call = {step->summary,
                       callee,
                       step->fact,
                       step->operation,
                       step->guess,
                       &callee->effects,
                       .next_of_callee = callee->users};
    if (summary_has_failed(callee)) {
        fail_with_users(solver, step->summary, failure_through(&call));
        return;
    }
    struct use *use = POOL_NEW(&solver->pool, struct use, 1);
    *use = call;
    /* An outcome never changes, and may outlive this solver. */
    if (callee->key.method != NULL)
        callee->users = use;
    if (callee->effects != NULL || callee->wanted != NO_VALUE)
        notify(solver, use);
    enqueue(solver, callee);
}

/* A summary whose users have all stopped keeps its work until it gets another. */
static bool is_needed(struct summary *summary)
{
    while (summary->users != NULL && summary_has_stopped(summary->users->user))
        summary->users = summary->users->next_of_callee;
    return summary->users != NULL || summary_is_proof(summary);
}

/* Calls come last, so that a way to the heap in the method itself spares them. */
static void take_one_step(struct solver *solver, struct summary *summary)
{
    solver->steps++;
    if (summary->pending_facts != NULL) {
        const struct fact *fact = summary->pending_facts;
        summary->pending_facts = fact->next;
        uint32_t steps = rules_apply_all(solver, summary, fact);
        solver->steps += steps;
        struct summary *limited = solver_limited(solver, summary);
        if (limited != NULL && (limited->size += 1 + steps) > (solver->is_alone ? MOST_STEPS_ALONE : MOST_SHARED_STEPS))
            solver_fail(solver, &(struct step){.summary = limited}, CAUSE_EFFORT);
    } else if (summary->pending_uses != NULL) {
        struct use *use = summary->pending_uses;
        summary->pending_uses = use->next_pending;
        use->is_pending = false;
        instantiate_effects(solver, use);
    } else {
        struct step *step = summary->pending_steps.first;
        summary->pending_steps.first = step->next;
        rules_take(solver, step);
        step->next = solver->spare_steps;
        solver->spare_steps = step;
    }
}

void solver_run(struct solver *solver)
{
    while (solver->queue != NULL && solver->steps < solver->most_steps &&
           !(solver->proof != NULL && summary_has_stopped(solver->proof))) {
        struct summary *summary = solver->queue;
        if (has_work(summary) && is_needed(summary)) {
            take_one_step(solver, summary);
        } else {
            solver->queue = summary->next_queued;
            summary->is_queued = false;
        }
    }
}
