/* Puts a proof into words. */
#include <string.h>

#include "analysis/classfile/descriptor.h"
#include "analysis/escape/summary.h"

static const struct {
    const char *kind;
    bool is_found;
    const char *words;
} causes[] = {
#define AS_ROW(name, kind, is_found, words) [CAUSE_##name] = {kind, is_found, words},
    ESCAPE_CAUSES(AS_ROW)
#undef AS_ROW
};

static const UT_icd fact_icd = {sizeof(const struct fact *), NULL, NULL, NULL};

static const char *member_text(struct pool *pool, const char *class_name, const char *name)
{
    return pool_format(pool, "%s.%s", class_source_name(pool, class_name), name);
}

static const char *method_text(struct pool *pool, const struct escape_method *method)
{
    if (method->model == MODEL_CONCAT)
        return "a string concatenation";
    if (method->model == MODEL_LAMBDA)
        return pool_format(pool, "a lambda of %s", class_source_name(pool, method->class->name->text));
    return member_text(pool, method->class->name->text, method->name);
}

static const char *call_text(struct pool *pool, const struct body_call *call)
{
    if (call->kind == CALL_MODEL)
        return method_text(pool, call->method);
    return member_text(pool, call->selector.class->text, call->selector.name);
}

/* The field or call site that an operation names. */
static const char *constant_text(struct pool *pool, const struct escape_method *method, uint16_t constant)
{
    struct member_ref ref = classfile_member_ref(method->class->file, constant);
    return ref.class_name != NULL ? member_text(pool, ref.class_name, ref.name) : ref.name;
}

static const char *subject_of(struct pool *pool, const struct summary *summary)
{
    const struct operation *operation = summary->failure.operation;
    if (operation == NULL || summary->failure.cause == CAUSE_NESTING || operation->kind == DO_COPY)
        return summary->failure.cause == CAUSE_FINALIZER ? "a clone" : method_text(pool, summary->key.method);
    if (operation->kind == DO_PASS || operation->kind == DO_CALL)
        return call_text(pool, operation->call);
    if (operation->kind == DO_ALLOCATE && operation->class != NULL)
        return class_source_name(pool, operation->class->text);
    if (operation->constant != 0)
        return constant_text(pool, summary->key.method, operation->constant);
    const struct member_info *info = summary->key.method->info;
    return info != NULL && (info->access & ACC_NATIVE) ? method_text(pool, summary->key.method) : NULL;
}

static const char *failure_text(struct pool *pool, const struct summary *summary)
{
    const char *subject = subject_of(pool, summary), *words = causes[summary->failure.cause].words;
    return subject != NULL ? pool_format(pool, "%s %s", words, subject) : words;
}

static const struct fact *first_exit(const struct summary *proof)
{
    const struct fact *exit = proof->exits;
    while (exit->next_exit != NULL)
        exit = exit->next_exit;
    return exit;
}

static enum escape_cause exit_cause(const struct summary *proof)
{
    return first_exit(proof)->direction == FORWARD ? CAUSE_RETURNED : CAUSE_PARAMETER;
}

static const char *exit_text(struct pool *pool, const struct summary *proof)
{
    return pool_format(pool, "%s %s", causes[exit_cause(proof)].words, method_text(pool, proof->key.method));
}

static const char *heap_reason(struct pool *pool, const struct summary *proof)
{
    const struct summary *culprit = proof, *holder = proof;
    for (; culprit->failure.callee != NULL; culprit = culprit->failure.callee)
        if (culprit->failure.callee->key.method->info != NULL && culprit->failure.callee->key.method->info->code)
            holder = culprit->failure.callee;
    const char *text = failure_text(pool, culprit);
    if (culprit->failure.operation == NULL || culprit->failure.cause == CAUSE_NESTING ||
        (holder == proof && proof->key.continued == NULL))
        return text;
    return pool_format(pool, "%s, in %s", text, method_text(pool, holder->key.method));
}

struct escapade_verdict escape_verdict(const struct summary *proof, struct pool *pool)
{
    enum escape_cause cause = proof->failure.cause;
    if (cause != CAUSE_NONE)
        return (struct escapade_verdict){.placement = ESCAPADE_PLACE_HEAP,
                                         .reason = heap_reason(pool, proof),
                                         .reason_kind = causes[cause].kind,
                                         .is_unproved = !causes[cause].is_found};
    if (proof->exits != NULL)
        return (struct escapade_verdict){.placement = ESCAPADE_PLACE_CALLER,
                                         .reason = exit_text(pool, proof),
                                         .reason_kind = causes[exit_cause(proof)].kind};
    return (struct escapade_verdict){
        .placement = ESCAPADE_PLACE_STACK,
        .reason = pool_format(pool, "does not outlive the call of %s", method_text(pool, proof->key.method)),
        .reason_kind = "does not escape"};
}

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

struct narration {
    struct pool *pool;
    UT_array *steps;
    struct escapade_location at; /* natives and models have no lines, so their steps are placed at the call */
};

static void say(struct narration *narration, const struct summary *summary, const struct operation *operation,
                const char *text)
{
    const struct escape_method *method = summary->key.method;
    if (method->info != NULL && method->info->code != NULL && (operation != NULL || utarray_len(narration->steps) == 0))
        narration->at = escape_locate(method->class->file, method->info,
                                      operation != NULL ? operation->bci : summary->key.bci, narration->pool);
    utarray_push_back(narration->steps, (&(struct escapade_step){narration->at, text}));
}

static const char *field_text(struct pool *pool, const struct summary *summary, const struct operation *access)
{
    if (access->field == FIELD_ELEMENT)
        return "an array element";
    if (!classfile_has_tag(summary->key.method->class->file, access->constant, CONSTANT_FIELDREF))
        return summary->key.method->model <= MODEL_LAMBDA ? "a variable captured by a lambda" : "a field";
    return pool_format(pool, "field %s", constant_text(pool, summary->key.method, access->constant));
}

static const char *noun(const struct fact *fact)
{
    return fact == NULL || shape_is_empty(fact->shape) ? "it" : "its holder";
}

/* What a callee did that gave its caller the fact. */
static const char *call_effect_text(struct pool *pool, const struct fact *fact)
{
    const char *callee = call_text(pool, fact->operation->call);
    if (fact->direction == FORWARD)
        return pool_format(pool, "%s is returned by %s", noun(fact), callee);
    if (fact->premise != NULL && fact->premise->direction == BACKWARD)
        return pool_format(pool, "its holder is the result of %s, which takes it from an argument", callee);
    return pool_format(pool, "%s stores %s in an object reachable from an argument", callee, noun(fact->premise));
}

/* How a fact came from its premise, or NULL if that is not worth a line. */
static const char *derivation_text(struct pool *pool, const struct summary *summary, const struct fact *fact)
{
    const struct operation *operation = fact->operation;
    bool is_forward = fact->direction == FORWARD;
    if (fact->premise == NULL && summary->key.continued == NULL)
        return "allocated here";
    switch (operation->kind) {
    case DO_ALLOCATE:
        return "its holder is allocated here";
    case DO_COPY:
        return "its holder is cloned";
    case DO_LOAD:
        return pool_format(pool, "%s %s %s", noun(fact), is_forward ? "is read from" : "comes from",
                           field_text(pool, summary, operation));
    case DO_STORE:
        return pool_format(pool, "%s is stored in %s", noun(fact->premise), field_text(pool, summary, operation));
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
    utarray_init(&chain, &fact_icd);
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

static void say_failure(struct narration *narration, const struct summary *summary)
{
    struct pool *pool = narration->pool;
    for (;; summary = summary->failure.callee) {
        const struct failure *failure = &summary->failure;
        say_derivation(narration, summary, failure->fact);
        if (failure->callee == NULL)
            break;
        if (failure->fact == NULL)
            continue;
        say(narration, summary, failure->operation,
            pool_format(pool, failure->fact->direction == FORWARD ? "%s is passed to %s" : "%s is the result of %s",
                        noun(failure->fact), method_text(pool, failure->callee->key.method)));
    }
    const struct operation *operation = summary->failure.operation;
    if (operation == NULL && summary->failure.fact != NULL)
        operation = summary->failure.fact->operation;
    say(narration, summary, operation, failure_text(pool, summary));
}

void escape_explain(const struct summary *proof, struct pool *pool, UT_array *steps)
{
    struct narration narration = {.pool = pool, .steps = steps};
    if (summary_has_failed(proof)) {
        if (proof->failure.fact == NULL && proof->key.continued == NULL)
            say(&narration, proof, NULL, "allocated here");
        say_failure(&narration, proof);
    } else if (proof->exits != NULL) {
        say_derivation(&narration, proof, first_exit(proof));
        say(&narration, proof, first_exit(proof)->operation, exit_text(pool, proof));
    }
}
