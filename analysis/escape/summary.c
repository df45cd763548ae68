/* The worklist. A pass works only on the summaries that its proof needs, and stops at the first failure; what it
 * leaves undone stays with each summary until another pass needs it. Nothing here recurses. */
#include "analysis/escape/summary.h"

#include "analysis/escape/hashing.h"
#include "analysis/escape/rules.h"

enum { MOST_SUMMARY_BYTES = 256 << 20, EFFORT_OF_A_SUMMARY = 2 };

/* A summary of a huge body must cost no more than the facts that it holds. */
enum { MOST_BUCKETS = 1024 };

static void *allocate(struct escape *escape, size_t count, size_t size)
{
    escape->summary_bytes += count * size;
    return pool_zeroed(&escape->summary_pool, count, size);
}

struct summary *summary_of(struct escape *escape, struct summary_key key, bool *is_new)
{
    struct summary *summary;
    unsigned hash =
        hash_words((uintptr_t)key.method + key.value, (uintptr_t)key.shape + key.bci, (uintptr_t)key.continued);
    HASH_FIND_BYHASHVALUE(hh, escape->summaries, &key, sizeof key, hash, summary);
    *is_new = summary == NULL;
    if (summary != NULL)
        return summary;
    summary = allocate(escape, 1, sizeof *summary);
    summary->key = key;
    summary->body = body_of(escape, key.method);
    if (summary->body == NULL) {
        summary->failure.cause = CAUSE_UNREADABLE;
    } else {
        uint32_t values = summary->body->value_count;
        summary->buckets = allocate(escape, values < MOST_BUCKETS ? values : MOST_BUCKETS, sizeof(struct fact *));
    }
    HASH_ADD_BYHASHVALUE(hh, escape->summaries, key, sizeof key, hash, summary);
    HASH_KEEP_SPARSE(escape->summaries);
    escape->effort += EFFORT_OF_A_SUMMARY;
    return summary;
}

static void enqueue(struct escape *escape, struct summary *summary)
{
    if (summary->is_queued || summary->needed_in_pass != escape->pass)
        return;
    summary->is_queued = true;
    summary->next_queued = NULL;
    *(escape->queue_head == NULL ? &escape->queue_head : &escape->queue_tail->next_queued) = summary;
    escape->queue_tail = summary;
}

static void need(struct escape *escape, struct summary *summary)
{
    if (summary->is_settled || summary->needed_in_pass == escape->pass)
        return;
    summary->needed_in_pass = escape->pass;
    summary->next_needed = escape->needed;
    escape->needed = summary;
    enqueue(escape, summary);
}

void summary_add(struct escape *escape, const struct step *step, uint32_t value, enum direction direction,
                 const struct shape *shape)
{
    struct summary *summary = step->summary;
    if (value == NO_VALUE || summary_has_failed(summary))
        return;
    struct fact **bucket = &summary->buckets[value % MOST_BUCKETS];
    for (const struct fact *known = *bucket; known != NULL; known = known->next_in_bucket)
        if (known->value == value && known->shape == shape && known->direction == direction)
            return;
    struct fact *fact = allocate(escape, 1, sizeof *fact);
    *fact = (struct fact){value, direction, shape, step->fact, step->operation, .next_in_bucket = *bucket};
    *bucket = fact;
    if (summary->last_fact != NULL)
        summary->last_fact->next = fact;
    summary->last_fact = fact;
    if (summary->pending == NULL)
        summary->pending = fact;
    enqueue(escape, summary);
}

static void take_exit(struct escape *escape, const struct use *use, const struct fact *exit)
{
    const struct body_call *call = use->step.operation->call;
    uint32_t value = exit->value == RETURNED_VALUE ? call->result : call->arguments[exit->value - FIRST_PARAMETER];
    escape->effort++;
    summary_add(escape, &use->step, value, exit->direction, exit->shape);
}

void summary_add_exit(struct escape *escape, struct summary *summary, struct fact *fact)
{
    fact->next_exit = summary->exits;
    summary->exits = fact;
    for (const struct use *use = summary->users; use != NULL; use = use->next_of_callee)
        take_exit(escape, use, fact);
}

static void fail_with_users(struct summary *first, struct failure failure)
{
    if (summary_has_failed(first))
        return;
    first->failure = failure;
    first->next_marked = NULL;
    for (struct summary *failed = first, *last = first; failed != NULL; failed = failed->next_marked) {
        for (const struct use *use = failed->users; use != NULL; use = use->next_of_callee) {
            struct summary *user = use->step.summary;
            if (summary_has_failed(user))
                continue;
            user->failure = (struct failure){failure.cause, use->step.fact, use->step.operation, failed};
            user->next_marked = NULL;
            last = last->next_marked = user;
        }
    }
}

void summary_fail(const struct step *step, enum escape_cause cause)
{
    fail_with_users(step->summary, (struct failure){cause, step->fact, step->operation, NULL});
}

void summary_use(struct escape *escape, const struct step *step, struct summary *callee)
{
    if (summary_has_failed(callee)) {
        fail_with_users(step->summary, (struct failure){callee->failure.cause, step->fact, step->operation, callee});
        return;
    }
    struct use *use = allocate(escape, 1, sizeof *use);
    *use = (struct use){*step, callee, callee->users, step->summary->callees};
    callee->users = step->summary->callees = use;
    escape->effort++;
    for (const struct fact *exit = callee->exits; exit != NULL; exit = exit->next_exit)
        take_exit(escape, use, exit);
    if (step->summary->opened_in_pass == escape->pass)
        need(escape, callee);
}

static struct step **live_waiters(const struct escape *escape, struct waiters *waiters)
{
    if (waiters->generation != escape->generation)
        *waiters = (struct waiters){NULL, escape->generation};
    return &waiters->first;
}

static void push_step(struct escape *escape, struct step **first, const struct step *step)
{
    struct step *copy = allocate(escape, 1, sizeof *copy);
    *copy = *step;
    copy->next = *first;
    *first = copy;
}

void summary_wait(struct escape *escape, const struct step *step, struct waiters *waiters)
{
    if (escape->world.setting != ESCAPE_STANDALONE)
        push_step(escape, live_waiters(escape, waiters), step);
}

void summary_postpone(struct escape *escape, const struct step *step)
{
    push_step(escape, &step->summary->woken, step);
    escape->effort_limit = 0;
}

void summary_miss_class(struct escape *escape, const struct step *step, struct class_name *name)
{
    if (hierarchy_is_awaited(escape, step->summary->key.method->class, name))
        summary_wait(escape, step, &name->waiters);
    else
        summary_fail(step, CAUSE_MISSING_CLASS);
}

static void unsettle_with_users(struct escape *escape, struct summary *first)
{
    if (!first->is_settled)
        return;
    first->is_settled = false;
    first->next_marked = NULL;
    for (struct summary *summary = first, *last = first; summary != NULL; summary = summary->next_marked) {
        if (summary->is_promised) {
            summary->next_shaken = escape->shaken;
            escape->shaken = summary;
        }
        for (const struct use *use = summary->users; use != NULL; use = use->next_of_callee) {
            struct summary *user = use->step.summary;
            if (!user->is_settled)
                continue;
            user->is_settled = false;
            user->next_marked = NULL;
            last = last->next_marked = user;
        }
    }
}

void summary_wake(struct escape *escape, struct waiters *waiters)
{
    for (struct step **first = live_waiters(escape, waiters); *first != NULL;) {
        struct step *step = *first;
        *first = step->next;
        step->next = step->summary->woken;
        step->summary->woken = step;
        unsettle_with_users(escape, step->summary);
    }
}

static bool can_go_on(const struct escape *escape, const struct summary *summary)
{
    return !summary_has_failed(summary) && escape->effort < escape->effort_limit &&
           escape->summary_bytes < MOST_SUMMARY_BYTES;
}

/* Returns false if it had to stop. */
static bool work_on(struct escape *escape, struct summary *summary)
{
    if (summary->opened_in_pass != escape->pass) {
        summary->opened_in_pass = escape->pass;
        for (const struct use *use = summary->callees; use != NULL; use = use->next_of_user, escape->effort++)
            need(escape, use->callee);
    }
    while (can_go_on(escape, summary)) {
        if (summary->pending != NULL) {
            struct fact *fact = summary->pending;
            summary->pending = fact->next;
            rules_apply_all(escape, summary, fact);
        } else if (summary->woken != NULL) {
            const struct step *step = summary->woken;
            summary->woken = step->next;
            rules_apply(escape, step);
        } else {
            return true;
        }
    }
    return false;
}

void summary_solve(struct escape *escape, struct summary *proof)
{
    if (summary_has_failed(proof) || proof->is_settled)
        return;
    bool is_last_try = escape->allowance == ESCAPE_FULL_ALLOWANCE;
    escape->effort_limit = escape->effort + escape->allowance;
    escape->needed = NULL;
    need(escape, proof);
    bool is_whole = true;
    while (escape->queue_head != NULL) {
        struct summary *summary = escape->queue_head;
        escape->queue_head = summary->next_queued;
        is_whole = is_whole && work_on(escape, summary);
        summary->is_queued = false;
    }
    for (struct summary *summary = escape->needed; is_whole && summary != NULL; summary = summary->next_needed)
        summary->is_settled = true;
    if (!is_whole && (is_last_try || escape->summary_bytes >= MOST_SUMMARY_BYTES))
        summary_fail(&(struct step){.summary = proof}, CAUSE_EFFORT);
    escape->pass++;
}

void summary_drop_all(struct escape *escape)
{
    HASH_CLEAR(hh, escape->summaries);
    pool_free(&escape->summary_pool);
    escape->summary_bytes = 0;
    escape->generation++;
}
