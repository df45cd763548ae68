/* Puts a proof into words: one sentence, and the path that a witness found. */
#include <string.h>

#include "analysis/classfile/descriptor.h"
#include "analysis/escape/proof.h"
#include "analysis/escape/witness.h"
#include "analysis/escape/wording.h"

static const UT_icd step_icd = {sizeof(struct escapade_step), NULL, NULL, NULL};

struct narration {
    struct pool *pool;
    UT_array steps;
    struct escapade_location at; /* natives and models have no lines, so their steps are placed at the call */
};

struct escapade_location escape_locate(const struct classfile *file, const struct member_info *method, uint32_t bci,
                                       struct pool *pool)
{
    return (struct escapade_location){class_source_name(pool, file->name),
                                      method->name,
                                      method->descriptor,
                                      file->source_file,
                                      (int)bci,
                                      method->code != NULL ? code_line_at(method->code, bci) : 0};
}

static bool has_code(const struct escape_method *method)
{
    return method->info != NULL && method->info->code != NULL;
}

static void say_at(struct narration *narration, const struct escape_method *method, int bci, const char *text)
{
    if (has_code(method) && bci >= 0)
        narration->at = escape_locate(method->class->file, method->info, (uint32_t)bci, narration->pool);
    utarray_push_back(&narration->steps, (&(struct escapade_step){narration->at, text}));
}

static void say(struct narration *narration, const struct summary *summary, const struct operation *operation,
                const char *text)
{
    say_at(narration, summary->key.method, operation != NULL ? operation->bci : -1, text);
}

static const char *access_text(struct pool *pool, const struct escape_method *method, const struct operation *access)
{
    if (classfile_has_tag(method->class->file, access->constant, CONSTANT_FIELDREF))
        return pool_format(pool, "field %s", words_for_constant(pool, method, access->constant));
    return words_for_field(pool, access->field);
}

static const char *noun(const struct fact *fact)
{
    return fact == NULL || shape_is_object(fact->shape) ? "it" : "its holder";
}

/* What a callee did that gave its caller the fact. */
static const char *call_effect_text(struct pool *pool, const struct fact *fact)
{
    const char *callee = words_for_call(pool, fact->operation->call);
    if (!fact->shape->key.is_backward)
        return pool_format(pool, "%s is returned by %s", noun(fact), callee);
    if (fact->premise != NULL && fact->premise->shape->key.is_backward)
        return pool_format(pool, "its holder is the result of %s, which takes it from an argument", callee);
    return pool_format(pool, "%s stores %s in an object reachable from an argument", callee, noun(fact->premise));
}

/* How a fact came from its premise, or NULL if that is not worth a line. */
static const char *derivation_text(struct pool *pool, const struct summary *summary, const struct fact *fact)
{
    const struct operation *operation = fact->operation;
    const struct escape_method *method = summary->key.method;
    if (fact->premise == NULL && summary->key.shape != NULL)
        return NULL;
    switch (operation->kind) {
    case DO_ALLOCATE:
        return "its holder is allocated here";
    case DO_COPY:
        return "its holder is cloned";
    case DO_LOAD:
        return pool_format(pool, "%s %s %s", noun(fact), fact->shape->key.is_backward ? "comes from" : "is read from",
                           access_text(pool, method, operation));
    case DO_STORE:
        return pool_format(pool, fact->value == operation->target ? "%s is stored in %s" : "%s was put in %s here",
                           noun(fact->premise), access_text(pool, method, operation));
    case DO_PASS:
    case DO_CALL:
        return call_effect_text(pool, fact);
    default:
        return NULL;
    }
}

static void say_derivation(struct narration *narration, const struct summary *summary, const struct fact *last)
{
    UT_array chain;
    utarray_init(&chain, &ut_ptr_icd);
    for (const struct fact *fact = last; fact != NULL; fact = fact->premise)
        if (fact->operation != NULL)
            utarray_push_back(&chain, &fact);
    for (const struct fact **fact = utarray_back(&chain); fact != NULL; fact = utarray_prev(&chain, fact)) {
        const char *text = derivation_text(narration->pool, summary, *fact);
        if (text != NULL)
            say(narration, summary, (*fact)->operation, text);
    }
    utarray_done(&chain);
}

static bool has_no_known_target(const struct summary *summary)
{
    return summary->key.method->model == MODEL_ANY_TARGET && summary->failure.callee == NULL;
}

/* Tells the way through the calls, and returns the summary in which it ends. */
static const struct summary *say_failure(struct narration *narration, const struct summary *summary)
{
    struct pool *pool = narration->pool;
    for (;; summary = summary->failure.callee) {
        const struct failure *failure = &summary->failure;
        if (summary->key.method->model != MODEL_ANY_TARGET)
            say_derivation(narration, summary, failure->fact);
        if (failure->callee == NULL)
            return summary;
        if (has_no_known_target(failure->callee) && has_code(summary->key.method))
            narration->at = escape_locate(summary->key.method->class->file, summary->key.method->info,
                                          (uint32_t)failure->operation->bci, pool);
        const char *callee = words_for_method(pool, failure->callee->key.method);
        if (summary->key.method->model == MODEL_ANY_TARGET)
            say(narration, summary, NULL, pool_format(pool, "that call may run %s", callee));
        else if (failure->fact != NULL && !has_no_known_target(failure->callee))
            say(narration, summary, failure->operation,
                pool_format(pool,
                            failure->fact->shape->key.is_backward ? "%s is the result of %s" : "%s is passed to %s",
                            noun(failure->fact), callee));
    }
}

static const char *subject_of(struct pool *pool, const struct summary *summary)
{
    const struct operation *operation = summary->failure.operation;
    const struct escape_method *method = summary->key.method;
    if (operation == NULL || operation->kind == DO_COPY)
        return summary->failure.cause == CAUSE_FINALIZER ? "a clone" : words_for_method(pool, method);
    if (operation->kind == DO_PASS || operation->kind == DO_CALL)
        return words_for_call(pool, operation->call);
    if (operation->kind == DO_ALLOCATE && operation->class != NULL)
        return class_source_name(pool, operation->class->text);
    if (operation->constant != 0)
        return words_for_constant(pool, method, operation->constant);
    return method->info != NULL && (method->info->access & ACC_NATIVE) ? words_for_method(pool, method) : NULL;
}

static const char *failure_text(struct pool *pool, const struct summary *summary)
{
    const char *subject = subject_of(pool, summary), *words = cause_words(summary->failure.cause);
    return subject != NULL ? pool_format(pool, "%s %s", words, subject) : words;
}

/* `end` is where the path leads, or NULL if that is not to be named. */
static struct escapade_verdict guessed(struct pool *pool, const struct guess *guess, const char *end)
{
    struct escapade_verdict verdict = {.is_unproved = true, .reason_kind = KIND_GUESSED_STORE};
    const char *claim = end != NULL ? pool_format(pool, "may be %s", end) : "may escape";
    if (guess->dispatch != NULL) {
        verdict.reason_kind = KIND_GUESSED_TARGET;
        verdict.reason = pool_format(pool, "%s through %s, a call with %u possible targets", claim,
                                     words_for_method(pool, &guess->dispatch->any_target), guess->target_count);
    } else {
        verdict.reason = pool_format(pool, "%s through %s, where the analysis cannot tell which store is read", claim,
                                     words_for_field(pool, guess->field));
    }
    return verdict;
}

/* The method to name beside the cause, or NULL if that is the site's own or the cause names it. */
static const struct escape_method *scene_of(const struct summary *proof)
{
    const struct escape_method *scene =
        proof->key.shape == NULL && !proof->key.method->class->is_input ? proof->key.method : NULL;
    for (; proof->failure.callee != NULL; proof = proof->failure.callee)
        if (has_code(proof->failure.callee->key.method))
            scene = proof->failure.callee->key.method;
    return proof->failure.operation == NULL ? NULL : scene;
}

static struct escapade_verdict explain_heap(struct narration *narration, const struct summary *proof)
{
    struct pool *pool = narration->pool;
    const struct summary *last = say_failure(narration, proof);
    const struct failure *failure = &last->failure;
    const char *text = failure_text(pool, last);
    say(narration, last,
        failure->operation == NULL && failure->fact != NULL ? failure->fact->operation : failure->operation, text);
    /* Where a guess leads in the library is of no use to the reader, who may never run that code. */
    const struct escape_method *method = last->key.method;
    bool is_named = cause_is_escape(failure->cause) && has_code(method) && method->class->file->origin != CLASSFILE_JDK;
    if (proof->failure.guess != NULL)
        return guessed(pool, proof->failure.guess, is_named ? text : NULL);
    const struct escape_method *entry = cause_is_escape(failure->cause) ? witness_guessed_branch(proof) : NULL;
    if (entry != NULL)
        return (struct escapade_verdict){
            .reason = pool_format(pool, "may escape through %s, by a branch in the JDK that may never be taken",
                                  words_for_method(pool, entry)),
            .reason_kind = KIND_GUESSED_BRANCH,
            .is_unproved = true};
    const struct escape_method *scene = scene_of(proof);
    return (struct escapade_verdict){
        .reason = scene != NULL ? pool_format(pool, "%s, in %s", text, words_for_method(pool, scene)) : text,
        .reason_kind = cause_kind(failure->cause),
        .is_unproved = !cause_is_escape(failure->cause)};
}

/* Where the witness has found no way out. Which limit the proof met first depends on the order of the work, so the
 * reason does not say. */
static struct escapade_verdict explain_tangle(struct narration *narration, const struct summary *proof)
{
    enum escape_cause cause = CAUSE_EFFORT;
    const char *text =
        pool_format(narration->pool, "%s %s", cause_words(cause), words_for_method(narration->pool, proof->key.method));
    say_at(narration, proof->key.method, (int)proof->key.bci, text);
    return (struct escapade_verdict){.reason = text, .reason_kind = cause_kind(cause), .is_unproved = true};
}

static struct escapade_verdict explain_exit(struct narration *narration, const struct summary *proof,
                                            enum escape_cause cause)
{
    const char *text =
        pool_format(narration->pool, "%s %s", cause_words(cause), words_for_method(narration->pool, proof->key.method));
    const struct effect *exit = witness_exit(proof, cause);
    if (exit != NULL)
        say_derivation(narration, proof, exit->fact);
    say(narration, proof, exit != NULL ? exit->fact->operation : NULL, text);
    return (struct escapade_verdict){.reason = text, .reason_kind = cause_kind(cause)};
}

struct escapade_verdict escape_explain(struct escape *escape, struct summary *const *proofs, size_t count,
                                       struct pool *pool)
{
    const struct summary *proof = proofs[count - 1];
    enum escapade_placement placement = escape_placement(proof);
    if (placement == ESCAPADE_PLACE_STACK)
        return (struct escapade_verdict){
            .placement = placement,
            .reason = pool_format(pool, "does not outlive the call of %s", words_for_method(pool, proof->key.method)),
            .reason_kind = KIND_NO_ESCAPE};

    enum escape_cause exit =
        witness_exit(proof_answer(proof), CAUSE_RETURNED) != NULL ? CAUSE_RETURNED : CAUSE_PARAMETER;
    struct witness witness;
    witness_find(&witness, escape, proofs, count, placement == ESCAPADE_PLACE_CALLER ? exit : CAUSE_NONE);
    struct narration narration = {.pool = pool};
    utarray_init(&narration.steps, &step_icd);
    say_at(&narration, proofs[0]->key.method, (int)proofs[0]->key.bci,
           proofs[0]->key.parameter != NO_VALUE ? "passed in here" : "allocated here");
    struct escapade_verdict verdict;
    if (placement == ESCAPADE_PLACE_CALLER)
        verdict = explain_exit(&narration, witness.proof, exit);
    else if (summary_has_failed(witness.proof))
        verdict = explain_heap(&narration, witness.proof);
    else
        verdict = explain_tangle(&narration, proof_answer(proof));
    witness_free(&witness);

    verdict.placement = placement;
    verdict.path_length = utarray_len(&narration.steps);
    verdict.path = memcpy(POOL_NEW(pool, struct escapade_step, verdict.path_length), narration.steps.d,
                          verdict.path_length * sizeof *verdict.path);
    utarray_done(&narration.steps);
    return verdict;
}
