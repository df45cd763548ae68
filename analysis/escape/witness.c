#include "analysis/escape/witness.h"

#include "analysis/escape/proof.h"
#include "analysis/flow/flow.h"

enum { MOST_WITNESS_STEPS = 10000, STEPS_BETWEEN_LOOKS = 32 };

static bool defer(struct solver *solver, const struct step *step)
{
    if (!solver->witness->is_guessing)
        steps_append(solver, &solver->witness->deferred, step);
    return solver->witness->is_guessing;
}

static void note_guess(struct solver *solver, struct step *step, struct guess guess)
{
    if (step->guess != NULL)
        return;
    struct guess *copy = POOL_NEW(&solver->pool, struct guess, 1);
    *copy = guess;
    step->guess = copy;
}

bool witness_allows_failure(struct solver *solver, const struct step *step, enum escape_cause cause)
{
    return cause_is_escape(cause) || step->fact == NULL || step->operation == NULL || defer(solver, step);
}

bool witness_allows_target(struct solver *solver, struct step *step)
{
    struct dispatch *dispatch = step->operation->call->dispatch;
    if (utarray_len(&dispatch->targets) == 1)
        return true;
    if (!defer(solver, step))
        return false;
    note_guess(solver, step, (struct guess){.dispatch = dispatch, .target_count = utarray_len(&dispatch->targets)});
    return true;
}

bool witness_allows_class(struct solver *solver, struct step *step, struct guess guess)
{
    if (!defer(solver, step))
        return false;
    note_guess(solver, step, guess);
    return true;
}

bool witness_allows_read(struct solver *solver, struct step *step)
{
    if (step->is_allowed)
        return true;
    if (!defer(solver, step))
        return false;
    const struct escape_field *field = step->fact->shape->key.field;
    if (!field->is_final)
        note_guess(solver, step, (struct guess){.field = field});
    return true;
}

/* Whether the calls that lead to the summary are the same on every way there. */
static bool is_reached_once(const struct summary *summary)
{
    for (unsigned depth = 0; summary->users != NULL && !summary_is_proof(summary); depth++) {
        for (const struct use *use = summary->users; use != NULL; use = use->next_of_callee)
            if (use->operation != summary->users->operation || depth == UINT8_MAX)
                return false;
        summary = summary->users->user;
    }
    return true;
}

/* The step of `method` under which a summary's step is taken, or one with no operation. */
static struct step step_in(const struct escape_method *method, struct step step)
{
    for (unsigned depth = 0; step.summary->key.method != method; depth++) {
        const struct use *use = step.summary->users;
        if (use == NULL || depth == UINT8_MAX)
            return (struct step){0};
        step = (struct step){.summary = use->user, .operation = use->operation};
    }
    return step;
}

/* Whether the read stands before the store, in the first method that leads to both. Bodies keep no order, so such a
 * read may see only what the field held before. */
static bool is_read_first(const struct step *read, struct step store)
{
    for (unsigned depth = 0; depth < UINT8_MAX; depth++) {
        const struct operation *rival = step_in(store.summary->key.method, *read).operation;
        if (rival != NULL && rival->bci != store.operation->bci)
            return rival->bci < store.operation->bci;
        const struct use *use = store.summary->users;
        if (use == NULL)
            break;
        store = (struct step){.summary = use->user, .operation = use->operation};
    }
    return false;
}

/* Whether the holders that have been followed are stored into at more than one place, or only after the read. */
static bool has_doubtful_store(struct solver *solver, const struct step *read)
{
    const struct escape_field *field = read->fact->shape->key.field;
    const struct operation *only = NULL;
    for (struct summary *summary = solver->summaries; summary != NULL; summary = summary->hh.next) {
        for (const struct fact *fact = summary->facts; fact != NULL; fact = fact->next) {
            if (fact->shape->key.field != field)
                continue;
            for (const struct operation *store = summary->body->values[fact->value].as_target; store != NULL;
                 store = store->next_of_target) {
                if (store->kind != DO_STORE ||
                    body_field(solver->escape, summary->key.method, store, &(struct class_name *){NULL}) != field)
                    continue;
                if ((only != NULL && only != store) || !is_reached_once(summary) ||
                    (read->operation->kind == DO_LOAD && !fact->shape->key.is_sought &&
                     is_read_first(read, (struct step){.summary = summary, .operation = store})))
                    return true;
                only = store;
            }
        }
    }
    return false;
}

/* Whether a holder goes somewhere that has not been followed yet, where there may be another store. */
static bool is_held_back(const struct witness *witness, const struct step *read)
{
    for (const struct step *step = witness->deferred.first; step != NULL; step = step->next) {
        const struct shape *shape = step->held != NULL ? step->held : step->fact->shape;
        if (step != read && !step->is_allowed && shape->key.field == read->fact->shape->key.field)
            return true;
    }
    return false;
}

static bool is_certain(const struct witness *witness, const struct step *read)
{
    const struct node *node = witness->solver->graph.nodes;
    while (node->shape != read->fact->shape->node)
        node = node->next;
    const struct escape_field *field = read->fact->shape->key.field;
    witness->solver->steps += HASH_COUNT(witness->solver->summaries) / STEPS_BETWEEN_LOOKS;
    return node->edges->next == NULL &&
           (field->is_final || !(is_held_back(witness, read) || has_doubtful_store(witness->solver, read)));
}

/* Goes on with the reads that can find only one thing, or if there are none with all the guesses. */
static void release(struct witness *witness)
{
    bool has_certain = false;
    for (struct step *step = witness->deferred.first; step != NULL; step = step->next) {
        if (step->held != NULL && !step->is_allowed && is_certain(witness, step)) {
            has_certain = step->is_allowed = true;
            solver_add_step(witness->solver, step);
        }
    }
    witness->is_guessing = !has_certain;
    for (const struct step *step = witness->deferred.first; witness->is_guessing && step != NULL; step = step->next)
        if (!step->is_allowed)
            solver_add_step(witness->solver, step);
}

const struct effect *witness_exit(const struct summary *proof, enum escape_cause cause)
{
    const struct effect *effect = proof->effects;
    while (effect != NULL && (effect->kind != EFFECT_EXIT ||
                              cause != (effect->value == RETURNED_VALUE ? CAUSE_RETURNED : CAUSE_PARAMETER)))
        effect = effect->next;
    return effect;
}

void witness_find(struct witness *witness, struct escape *escape, struct summary *const *proofs, size_t count,
                  enum escape_cause cause)
{
    struct solver *solver = solver_create(escape, true);
    *witness = (struct witness){.solver = solver};
    solver->witness = witness;
    for (size_t i = 0; i < count; i++) {
        struct summary_key key = proofs[i]->key;
        key.outcome = key.outcome != NULL ? witness->proof : NULL;
        witness->proof = proof_start(solver, key);
    }
    while (!summary_has_failed(witness->proof) && witness_exit(witness->proof, cause) == NULL &&
           solver->steps < MOST_WITNESS_STEPS && (solver->queue != NULL || !witness->is_guessing)) {
        if (solver->queue == NULL)
            release(witness);
        solver->most_steps = solver->steps + STEPS_BETWEEN_LOOKS;
        solver_run(solver);
    }
}

static bool leads_past(const struct flow_insn *insn, uint32_t index)
{
    bool is_past =
        (insn->opcode >= OP_IRETURN && insn->opcode <= OP_RETURN) || (flow_has_target(insn) && insn->target > index);
    for (uint32_t i = 0; insn->cases != NULL && i < insn->cases->count; i++)
        is_past |= insn->cases->targets[i] > index;
    return is_past;
}

/* Whether an earlier instruction jumps over this one or returns. */
static bool may_be_skipped(const struct escape_method *method, uint32_t bci)
{
    struct escapade_error error;
    struct flow *flow = flow_build(method->class->file, method->info, &error);
    if (flow == NULL)
        return true;
    uint32_t index = 0;
    while (index < flow->insn_count && flow->insns[index].bci != bci)
        index++;
    bool is_skipped = false;
    for (uint32_t i = 0; i < index && !is_skipped; i++)
        is_skipped = leads_past(&flow->insns[i], index);
    flow_free(flow);
    return is_skipped;
}

const struct escape_method *witness_guessed_branch(const struct summary *proof)
{
    const struct escape_method *entry = NULL;
    bool has_branch = false;
    for (const struct summary *summary = proof; summary != NULL; summary = summary->failure.callee) {
        const struct escape_method *method = summary->key.method;
        if (method->info == NULL || method->info->code == NULL)
            continue;
        if ((summary_is_proof(summary) && !summary->key.has_caller) || method->class->file->origin != CLASSFILE_JDK) {
            entry = NULL;
            has_branch = false;
            continue;
        }
        entry = entry != NULL ? entry : method;
        const struct operation *operation = summary->failure.operation;
        has_branch = has_branch || (operation != NULL && may_be_skipped(method, operation->bci));
    }
    return has_branch ? entry : NULL;
}

void witness_free(struct witness *witness)
{
    solver_destroy(witness->solver);
}
