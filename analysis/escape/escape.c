/* The driver. The analysis is demand-driven, and sensitive to fields and to calling contexts. To answer for a site:
 *
 * 1. Reduce each method that is met to a *body* of values and operations (body.c, builder.c; for natives effects.c, for
 *    invokedynamic model.c).
 * 2. Start a *proof*, with one fact: the site's value is the object.
 * 3. Derive facts by the rules (rules.c). They go forward to every alias, and at a store backward to the holder's
 *    allocation. The access graph (graph.c) remembers which fields lead to the object.
 * 4. At a call, find its targets (calls.c) and apply their *summaries* (instantiate.c), which all questions share.
 * 5. Repeat 3 and 4 to a fixed point (solver.c). If a fact met a static field, a throw or unseen code, the proof has
 *    failed: heap. If it has *exits*, facts about the result or a parameter: caller. Otherwise: stack.
 *    If it met a limit, solve it once more without sharing (solver.h).
 * 6. In a run, for "caller", start the next frame's proof from those exits and go back to 3. Without one,
 *    do so along the chains by which a call in the input reaches a site outside it (descent.c).
 *
 * For example:
 *
 *     static void put(Box box, Object item) { box.item = item; }
 *     static void use() { Box box = new Box(); put(box, new int[1]); }
 *
 * The proof of the array passes it to put. The summary of put for `item` has one exit: backward from `box`, by field
 * item. The proof takes that up, finds `new Box()`, and follows the box forward into its constructor and into put.
 * Neither lets it out, and no exit is left, so the array stays in the frame of use.
 *
 * Classes that come later are the business of invalidate.c, and reasons that of witness.c and explain.c. */
#include "analysis/escape/escape.h"

#include <stdlib.h>

#include "analysis/escape/instantiate.h"
#include "analysis/escape/invalidate.h"
#include "analysis/escape/pinning.h"
#include "analysis/escape/proof.h"
#include "analysis/escape/rules.h"

struct escape *escape_create(const struct escape_world *world, enum escapade_escape_mode mode)
{
    struct escape *escape = memory_zeroed(1, sizeof *escape);
    *escape = (struct escape){.world = *world, .mode = mode, .solver = solver_create(escape, false)};
    escape->null_class = POOL_NEW(&escape->pool, struct escape_class, 1);
    escape->element = POOL_NEW(&escape->pool, struct escape_field, 1);
    return escape;
}

void escape_drop_summaries(struct escape *escape)
{
    solver_destroy(escape->solver);
    escape->solver = solver_create(escape, false);
    escape->voided = NULL;
    escape->generation++;
}

void escape_destroy(struct escape *escape)
{
    solver_destroy(escape->solver);
    dispatch_destroy_all(escape);
    HASH_CLEAR(hh, escape->names);
    HASH_CLEAR(hh, escape->shapes);
    pool_free(&escape->pool);
    free(escape);
}

static void start_at_site(struct solver *solver, const struct step *step)
{
    struct escape *escape = solver->escape;
    const struct summary_key *key = &step->summary->key;
    const struct operation *site = step->operation;
    struct escape_class *class = key->shape->key.class;
    if (site->kind == DO_ALLOCATE) {
        class = body_allocated_class(escape, key->method, site);
        if (class == NULL)
            solver_fail(solver, step, CAUSE_MISSING_CLASS);
    } else if (class == NULL && site->call->kind == CALL_MODEL) {
        class = hierarchy_find(escape, NULL, hierarchy_name(escape, "java/lang/String"));
    } else if (class == NULL && site->call->selector.class->text[0] == '[') {
        class = hierarchy_find(escape, NULL, site->call->selector.class);
    } else if (class == NULL && site->call->kind != CALL_STATIC && pinning_of_copy(solver, step)) {
        solver_fail(solver, step, CAUSE_FINALIZER);
    }
    rules_allocated(solver, step, class, key->shape);
}

struct summary *proof_start(struct solver *solver, struct summary_key key)
{
    bool is_new, is_started = false;
    struct summary *proof = solver_summary(solver, key, &is_new);
    const struct body *body = proof->body;
    if (solver->is_alone && solver->witness == NULL)
        solver->proof = proof;
    if (!is_new || body == NULL)
        return proof;
    if (key.parameter != NO_VALUE) {
        solver_add_fact(solver, &(struct step){.summary = proof}, key.parameter, key.shape);
        return proof;
    }
    for (uint32_t i = body_find_start(body, key.bci); i < body->start_count && body->starts[i]->bci == key.bci; i++) {
        struct step step = {.summary = proof, .operation = body->starts[i]};
        if (key.shape != NULL)
            start_at_site(solver, &step);
        else if (key.outcome != NULL)
            solver_add_use(solver, &step, key.outcome);
        is_started = key.shape != NULL || key.outcome != NULL;
    }
    if (!is_started)
        solver_fail(solver, &(struct step){.summary = proof}, CAUSE_INDIRECT_CALL);
    return proof;
}

struct effect_key {
    uint32_t kind, value;
    const struct shape *node, *shape;
};

static int compare_effects(const void *first, const void *second)
{
    return memcmp(first, second, sizeof(struct effect_key));
}

/* A summary with nothing but the proof's present effects. It never changes, and is shared by all that have them. */
static struct summary *outcome_of(struct solver *solver, const struct summary *proof)
{
    struct effect_key *keys = memory_zeroed(proof->effect_count, sizeof *keys), *key = keys;
    for (const struct effect *effect = proof->effects; effect != NULL; effect = effect->next)
        *key++ = (struct effect_key){effect->kind, effect->value, effect->node, effect->shape};
    qsort(keys, proof->effect_count, sizeof *keys, compare_effects);
    void **place = solver_intern(solver, keys, proof->effect_count * sizeof *keys);
    free(keys);
    if (*place == NULL) {
        struct summary *outcome = *place = POOL_NEW(&solver->pool, struct summary, 1);
        outcome->effects_end = &outcome->effects;
        for (struct effect *effect = proof->effects; effect != NULL; effect = effect->next)
            solver_add_effect(
                solver, outcome,
                (struct effect){effect->kind, effect->value, effect->node, effect->shape, NULL, NULL, NULL});
    }
    return *place;
}

struct summary *proof_outcome(struct escape *escape, struct summary *proof)
{
    if (proof->outcome == NULL)
        proof->outcome = outcome_of(escape->solver, proof_answer(proof));
    return proof->outcome;
}

/* Only the answer is kept. Keeping the solver, to take up later classes, would save few steps for much memory. */
static void retry_alone(struct escape *escape, struct summary *proof)
{
    struct solver *solver = solver_create(escape, true);
    const struct summary *again = proof_start(solver, proof->key);
    solver_run(solver);
    if (summary_has_stopped(again)) {
        proof->retry = RETRY_FINAL;
        proof->answer = NULL;
        proof->failure = (struct failure){.cause = again->failure.cause};
        proof->wanted = again->wanted;
    } else {
        proof->retry = RETRY_CURRENT;
        proof->answer = outcome_of(escape->solver, again);
        invalidate_enlist_whole(solver, proof);
    }
    solver_destroy(solver);
}

void escape_renew(struct escape *escape, struct summary *proof)
{
    invalidate_catch_up(escape);
    if (proof->retry == RETRY_STALE || (proof->retry == RETRY_NONE && cause_is_limit(proof->failure.cause)))
        retry_alone(escape, proof);
    proof->is_answered = !summary_has_stopped(proof_answer(proof));
}

struct summary *proof_solve(struct escape *escape, struct summary_key key)
{
    struct summary *proof = proof_start(escape->solver, key);
    escape_renew(escape, proof);
    return proof;
}

struct summary *escape_at_site(struct escape *escape, struct escape_place site, struct escape_class *made)
{
    if (made != NULL)
        hierarchy_link(escape, made);
    return proof_solve(escape, (struct summary_key){hierarchy_method_at(escape, site.class, site.method),
                                                    shape_of_object(escape, made), .bci = site.bci});
}

/* Reflection, method handles and the machine's own calls put frames together that no instruction joins. */
static bool is_called(const struct body *caller, uint32_t bci, const struct summary *callee)
{
    uint32_t index = caller != NULL ? body_find_start(caller, bci) : 0;
    if (caller == NULL || index == caller->start_count || caller->starts[index]->kind != DO_CALL)
        return false;
    const struct body_call *call = caller->starts[index]->call;
    const struct escape_method *method = callee->key.method;
    bool is_named = call->kind == CALL_MODEL ? (method->class->file->access & ACC_SYNTHETIC) != 0
                                             : strcmp(call->selector.name, method->name) == 0 &&
                                                   strcmp(call->selector.descriptor, method->descriptor) == 0;
    return is_named && call->kind != CALL_HANDLE && call->argument_count == callee->body->parameter_count;
}

struct summary *escape_in_caller(struct escape *escape, struct summary *callee, struct escape_place call)
{
    struct summary_key key = {hierarchy_method_at(escape, call.class, call.method), .bci = call.bci};
    if (is_called(body_of(escape, key.method), call.bci, callee))
        key.outcome = proof_outcome(escape, callee);
    return proof_solve(escape, key);
}

int escape_wanted_slot(const struct summary *proof)
{
    proof = proof_answer(proof);
    return proof->wanted != NO_VALUE ? (int)body_slot_of(proof->key.method, proof->wanted) : -1;
}

struct summary *escape_given_class(struct escape *escape, const struct summary *proof, struct escape_class *class)
{
    if (class == NULL)
        class = escape->null_class;
    else if (class->proxy_of != NULL)
        class = class->proxy_of;
    else
        hierarchy_link(escape, class);
    struct summary_key key = proof->key;
    key.bindings = instantiate_binding(escape->solver, key.bindings, proof_answer(proof)->wanted, class);
    return proof_solve(escape, key);
}

enum escapade_placement escape_placement(const struct summary *proof)
{
    proof = proof_answer(proof);
    if (summary_has_failed(proof))
        return ESCAPADE_PLACE_HEAP;
    return proof->effects != NULL ? ESCAPADE_PLACE_CALLER : ESCAPADE_PLACE_STACK;
}

bool escape_met_limit(const struct summary *proof)
{
    return cause_is_limit(proof_answer(proof)->failure.cause);
}

void **escape_client(struct summary *proof)
{
    return &proof->client;
}

uint64_t escape_kept_steps(const struct escape *escape)
{
    return escape->solver->steps;
}
