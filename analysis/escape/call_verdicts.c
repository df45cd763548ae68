/* The verdicts at a call in the input, on the objects that code outside the input allocates for it. */
#include "analysis/escape/descent.h"
#include "analysis/escape/proof.h"
#include "analysis/escape/witness.h"
#include "analysis/escape/wording.h"

struct judged_call {
    struct escape *escape;
    struct escape_method *method;
    const struct operation *operation;
    struct pool *pool;
    UT_array *verdicts;
    size_t first; /* of this call's verdicts */
};

static bool has_verdict(const struct judged_call *call, const char *type, enum escapade_placement placement)
{
    for (size_t i = call->first; i < utarray_len(call->verdicts); i++) {
        const struct escapade_verdict *verdict = _utarray_eltptr(call->verdicts, i);
        if (verdict->placement == placement && strcmp(verdict->type, type) == 0)
            return true;
    }
    return false;
}

/* The path is made to start at the call. So are the steps in a model, which has no lines. */
static void add_verdict(const struct judged_call *call, struct escapade_verdict verdict)
{
    struct pool *pool = call->pool;
    verdict.subject = ESCAPADE_SUBJECT_CALL;
    verdict.at = escape_locate(call->method->class->file, call->method->info, call->operation->bci, pool);
    verdict.callee = words_for_call(pool, call->operation->call);
    struct escapade_step *path = POOL_NEW(pool, struct escapade_step, verdict.path_length);
    for (size_t i = 0; i < verdict.path_length; i++) {
        path[i] = verdict.path[i];
        if (i == 0)
            path[i].text = pool_format(pool, "allocated under this call, by %s", verdict.via);
        if (i == 0 || path[i].at.class_name == NULL)
            path[i].at = verdict.at;
    }
    verdict.path = path;
    utarray_push_back(call->verdicts, &verdict);
}

static void add_find(const struct judged_call *call, const struct find *find, struct escapade_verdict verdict,
                     bool is_rare)
{
    verdict.type = pool_format(call->pool, "%s", find->site->type);
    verdict.via = words_for_method(call->pool, find->proofs[0]->key.method);
    verdict.occasion = is_rare ? ESCAPADE_ON_RARE_BRANCH : ESCAPADE_ON_USUAL_PATH;
    add_verdict(call, verdict);
}

/* What an object makes at its first use is one-time set-up, unless the object itself may be short-lived. */
static bool is_wanted(const struct judged_call *call, const struct find *find, const struct summary *proof)
{
    enum escapade_placement placement = escape_placement(proof);
    return !(find->is_first_use && placement == ESCAPADE_PLACE_HEAP) && !has_verdict(call, find->site->type, placement);
}

/* Whether the object is one by which the JDK grows something of its own, such as System.out or a thread's group. */
static bool is_upkeep(const struct find *find, const struct escapade_verdict *verdict)
{
    bool is_kept_by_jdk = strstr(verdict->reason, "static field java.") != NULL ||
                          strcmp(verdict->reason_kind, cause_kind(CAUSE_THREAD)) == 0;
    return is_kept_by_jdk && find->branches > 0 &&
           witness_exit(proof_answer(descent_last_proof(find)), CAUSE_RETURNED) == NULL;
}

static void judge_handed_back(const struct judged_call *call, const struct find *find)
{
    struct escape *escape = call->escape;
    struct summary *proof =
        proof_solve(escape, (struct summary_key){.method = call->method,
                                                 .outcome = proof_outcome(escape, descent_last_proof(find)),
                                                 .bci = call->operation->bci});
    if (!is_wanted(call, find, proof))
        return;
    struct summary **chain = POOL_NEW(call->pool, struct summary *, find->proof_count + 1);
    memcpy(chain, find->proofs, find->proof_count * sizeof *chain);
    chain[find->proof_count] = proof;
    struct escapade_verdict verdict = escape_explain(escape, chain, find->proof_count + 1, call->pool);
    add_find(call, find, verdict, find->branches > MOST_USUAL_BRANCHES || is_upkeep(find, &verdict));
}

/* Of an object that the JDK makes behind a branch, and keeps. */
static bool is_for_cache(const struct escapade_verdict *verdict)
{
    return strcmp(verdict->reason_kind, cause_kind(CAUSE_STATIC_FIELD)) == 0 ||
           strcmp(verdict->reason_kind, KIND_GUESSED_BRANCH) == 0 ||
           strstr(verdict->reason, "java.lang.ref.SoftReference") != NULL;
}

static void judge_inner(const struct judged_call *call, const struct find *find)
{
    if (!is_wanted(call, find, descent_last_proof(find)))
        return;
    struct escapade_verdict verdict = escape_explain(call->escape, find->proofs, find->proof_count, call->pool);
    if (verdict.placement == ESCAPADE_PLACE_STACK)
        verdict.reason = pool_format(call->pool, "does not outlive the call of %s",
                                     words_for_call(call->pool, call->operation->call));
    bool is_rare = find->branches > 0 && verdict.placement == ESCAPADE_PLACE_HEAP &&
                   descent_last_proof(find)->key.method->class->file->origin == CLASSFILE_JDK;
    if (!is_rare || !is_for_cache(&verdict))
        add_find(call, find, verdict, is_rare);
}

/* Unknown code may also keep what it makes. That says nothing new where the call is seen to make the type. */
static void judge_unseen(const struct judged_call *call, const char *type, const struct body_call *maker)
{
    for (enum escapade_placement placement = 0; placement <= ESCAPADE_PLACE_CALLER; placement++)
        if (has_verdict(call, type, placement))
            return;
    const char *via = words_for_call(call->pool, maker);
    add_verdict(call, (struct escapade_verdict){
                          .type = pool_format(call->pool, "%s", type),
                          .placement = ESCAPADE_PLACE_HEAP,
                          .reason = pool_format(call->pool, "made by a call whose target is not known: %s", via),
                          .reason_kind = cause_kind(CAUSE_UNKNOWN_CALLEE),
                          .is_unproved = true,
                          .path = &(struct escapade_step){.text = ""},
                          .path_length = 1,
                          .via = via});
}

static void judge_finds(const struct judged_call *call, const struct find *finds)
{
    for (const struct find *find = finds; find != NULL; find = find->next)
        if (escape_placement(descent_last_proof(find)) == ESCAPADE_PLACE_CALLER && !find->site->is_unseen)
            judge_handed_back(call, find);
    for (const struct find *find = finds; find != NULL; find = find->next)
        if (find->site->is_unseen)
            judge_unseen(call, find->site->type, find->site->operation->call);
    for (const struct find *find = finds; find != NULL; find = find->next)
        if (escape_placement(descent_last_proof(find)) != ESCAPADE_PLACE_CALLER)
            judge_inner(call, find);
}

static const struct operation *operation_at(const struct escape_method *method, uint32_t bci)
{
    return method->body->starts[body_find_start(method->body, bci)];
}

const char *escape_missing_callee(struct escape *escape, struct escape_place place)
{
    struct class_name *named =
        operation_at(hierarchy_method_at(escape, place.class, place.method), place.bci)->call->selector.class;
    return hierarchy_find(escape, place.class, named) == NULL ? named->text : NULL;
}

bool escape_judge_call(struct escape *escape, struct escape_place place, struct pool *pool, UT_array *verdicts)
{
    struct escape_method *method = hierarchy_method_at(escape, place.class, place.method);
    const struct operation *operation = operation_at(method, place.bci);
    struct judged_call call = {escape, method, operation, pool, verdicts, utarray_len(verdicts)};
    struct call_targets targets = activation_targets(escape, &(struct activation){.method = method}, operation->call);
    for (unsigned i = 0; i < targets.count; i++)
        judge_finds(&call, descent_finds(escape, targets.callees[i]));
    if (targets.unseen_type != NULL)
        judge_unseen(&call, targets.unseen_type, operation->call);
    return !targets.is_unknown;
}
