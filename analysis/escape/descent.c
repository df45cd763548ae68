#include "analysis/escape/descent.h"

#include "analysis/escape/proof.h"

enum { MOST_BRANCHES = 12, MOST_FRAMES = 16, MOST_VISITS = 2000 };

/* An action, as one chain of calls reaches it. */
struct visit {
    struct activation *activation;
    const struct action *action;
    const struct visit *caller; /* NULL in the first activation */
    unsigned depth;
    struct visit *next;
};

struct descent {
    struct escape *escape;
    struct {
        struct visit *first, *last;
    } queues[MOST_BRANCHES + 1]; /* by branches */
    const struct find *finds, **finds_end;
    struct pool pool;
};

static void enter(struct descent *descent, struct activation *activation, const struct visit *caller, unsigned branches)
{
    unsigned depth = caller != NULL ? caller->depth + 1 : 0;
    for (const struct visit *above = caller; above != NULL; above = above->caller)
        if (above->activation == activation || depth == MOST_FRAMES)
            return;
    for (const struct action *action = activation_actions(descent->escape, activation); action != NULL;
         action = action->next) {
        unsigned rank = branches + action->point.branches;
        if (rank > MOST_BRANCHES)
            continue;
        struct visit *visit = POOL_NEW(&descent->pool, struct visit, 1);
        *visit = (struct visit){activation, action, caller, depth, NULL};
        *(descent->queues[rank].first != NULL ? &descent->queues[rank].last->next : &descent->queues[rank].first) =
            visit;
        descent->queues[rank].last = visit;
    }
}

static struct summary_key key_of(const struct visit *visit)
{
    return (struct summary_key){.method = visit->activation->method,
                                .bindings = visit->activation->bindings,
                                .bci = visit->action->operation->bci,
                                .has_caller = true};
}

/* Whether the call returns the object only to a cast that must fail, as a factory of arrays of any type does. */
static bool is_miscast(const struct summary *callee, const struct visit *call)
{
    const struct operation *use = call->activation->method->body->values[call->action->operation->target].as_source;
    const struct effect *exit = proof_answer(callee)->effects;
    return exit->next == NULL && exit->value == RETURNED_VALUE && shape_is_object(exit->shape) &&
           exit->shape->key.class != NULL && use != NULL && use->next_of_source == NULL && use->kind == DO_CAST &&
           !hierarchy_may_cast(exit->shape->key.class, use->class);
}

static bool is_known(struct descent *descent, const struct find *new)
{
    struct summary *proof = descent_last_proof(new);
    enum escapade_placement placement = escape_placement(proof);
    for (const struct find *find = descent->finds; find != NULL; find = find->next)
        if (strcmp(find->site->type, new->site->type) == 0 && find->site->is_unseen == new->site->is_unseen &&
            (new->is_first_use || !find->is_first_use) && escape_placement(descent_last_proof(find)) == placement &&
            (placement != ESCAPADE_PLACE_CALLER ||
             proof_outcome(descent->escape, descent_last_proof(find)) == proof_outcome(descent->escape, proof)))
            return true;
    return false;
}

static void follow_allocation(struct descent *descent, const struct visit *visit, unsigned branches)
{
    struct escape *escape = descent->escape;
    struct summary *proofs[MOST_FRAMES];
    struct find find = {visit->action, branches, .proofs = proofs, .proof_count = 1};
    for (const struct visit *above = visit; above != NULL; above = above->caller)
        find.is_first_use |= above->action->point.is_first_use;
    struct summary_key key = key_of(visit);
    key.shape = shape_of_object(escape, NULL);
    struct summary *proof = proofs[0] = proof_solve(escape, key);
    while (escape_placement(proof) == ESCAPADE_PLACE_CALLER && (visit = visit->caller) != NULL) {
        if (is_miscast(proof, visit))
            return;
        key = key_of(visit);
        key.outcome = proof_outcome(escape, proof);
        proof = proofs[find.proof_count++] = proof_solve(escape, key);
    }
    if ((escape_placement(proof) != ESCAPADE_PLACE_CALLER &&
         (branches > MOST_USUAL_BRANCHES || find.site->is_unseen)) ||
        is_known(descent, &find))
        return;
    struct pool *pool = &escape->solver->pool;
    find.proofs = memcpy(POOL_NEW(pool, struct summary *, find.proof_count), proofs, find.proof_count * sizeof *proofs);
    struct find *kept = memcpy(POOL_NEW(pool, struct find, 1), &find, sizeof find);
    *descent->finds_end = kept;
    descent->finds_end = &kept->next;
}

const struct find *descent_finds(struct escape *escape, struct activation *activation)
{
    if (activation->has_finds)
        return activation->finds;
    struct descent descent = {.escape = escape, .finds_end = &descent.finds};
    enter(&descent, activation, NULL, 0);
    unsigned visits = 0;
    for (unsigned branches = 0; branches <= MOST_BRANCHES; branches++) {
        for (const struct visit *visit = descent.queues[branches].first; visit != NULL && visits++ < MOST_VISITS;
             visit = visit->next) {
            if (visit->action->type != NULL)
                follow_allocation(&descent, visit, branches);
            if (visit->action->callee != NULL)
                enter(&descent, visit->action->callee, visit, branches);
        }
    }
    pool_free(&descent.pool);
    activation->has_finds = true;
    return activation->finds = descent.finds;
}
