#include "analysis/escape/escape.h"

#include <string.h>

#include "analysis/escape/layout.h"
#include "analysis/escape/model.h"
#include "analysis/escape/rules.h"

enum { TRIM_ABOVE_BYTES = 96 << 20, EFFORT_OF_A_QUESTION = 4 };

struct escape *escape_create(const struct escape_world *world, enum escapade_escape_mode mode)
{
    struct escape *escape = memory_zeroed(1, sizeof *escape);
    *escape = (struct escape){.world = *world, .mode = mode, .pass = 1, .allowance = ESCAPE_FULL_ALLOWANCE};
    return escape;
}

void escape_destroy(struct escape *escape)
{
    summary_drop_all(escape);
    HASH_CLEAR(hh, escape->names);
    HASH_CLEAR(hh, escape->fields);
    HASH_CLEAR(hh, escape->shapes);
    pool_free(&escape->pool);
    free(escape);
}

void escape_allow(struct escape *escape, uint64_t steps)
{
    escape->allowance = steps < ESCAPE_FULL_ALLOWANCE ? steps : ESCAPE_FULL_ALLOWANCE;
}

uint64_t escape_effort_spent(const struct escape *escape)
{
    return escape->effort;
}

bool escape_is_open(const struct summary *proof)
{
    return !proof->is_settled && !summary_has_failed(proof);
}

enum escapade_placement escape_placement(const struct summary *proof)
{
    if (summary_has_failed(proof))
        return ESCAPADE_PLACE_HEAP;
    return proof->exits != NULL ? ESCAPADE_PLACE_CALLER : ESCAPADE_PLACE_STACK;
}

bool escape_gave_up(const struct summary *proof)
{
    return proof->failure.cause == CAUSE_EFFORT || proof->failure.cause == CAUSE_NESTING;
}

bool escape_met_unknown_target(const struct summary *proof)
{
    return proof->failure.cause == CAUSE_UNKNOWN_CALLEE;
}

bool escape_is_promised(const struct summary *proof)
{
    return proof->is_promised;
}

void escape_abandon(struct summary *proof)
{
    summary_fail(&(struct step){.summary = proof}, CAUSE_EFFORT);
}

bool escape_trim(struct escape *escape)
{
    bool is_large = escape->summary_bytes > TRIM_ABOVE_BYTES;
    if (is_large)
        summary_drop_all(escape);
    return is_large;
}

struct escape_class *escape_array_class(struct escape *escape, const char *name)
{
    return hierarchy_find(escape, NULL, hierarchy_name(escape, name));
}

static void add_live(struct escape *escape, struct escape_class *class)
{
    if (class == NULL || class->is_live)
        return;
    class->is_live = true;
    dispatch_add_class(escape, class);
    summary_wake(escape, &class->waiters);
}

/* Returns whether there were any. */
static bool add_foreseen(struct escape *escape)
{
    bool has_any = escape->foreseen != NULL;
    for (; escape->foreseen != NULL; escape->foreseen = escape->foreseen->next_foreseen)
        add_live(escape, escape->foreseen);
    return has_any;
}

static bool still_holds(struct escape *escape, struct summary *proof)
{
    proof->is_promised = false;
    do
        summary_solve(escape, proof);
    while (add_foreseen(escape));
    proof->is_promised = proof->is_settled && !summary_has_failed(proof) && proof->exits == NULL;
    return proof->is_promised;
}

bool escape_proofs_hold(struct escape *escape)
{
    bool all_hold = true;
    while (escape->shaken != NULL) {
        struct summary *proof = escape->shaken;
        escape->shaken = proof->next_shaken;
        all_hold &= still_holds(escape, proof);
    }
    return all_hold;
}

bool escape_announce(struct escape *escape, const char *name)
{
    summary_wake(escape, &hierarchy_name(escape, name)->waiters);
    return escape_proofs_hold(escape);
}

bool escape_make_live(struct escape *escape, struct escape_class *class)
{
    hierarchy_link(escape, class);
    add_live(escape, class);
    if (escape->world.setting == ESCAPE_STANDALONE) {
        for (uint16_t i = 1; i < class->file->constant_count; i++)
            if (classfile_has_tag(class->file, i, CONSTANT_INVOKE_DYNAMIC))
                add_live(escape, model_lambda_class(escape, class, i));
        return true;
    }
    for (uint32_t i = 0; i < class->supertype_count; i++)
        add_live(escape, class->supertypes[i].class);
    return escape_proofs_hold(escape);
}

bool escape_can_start(struct escape *escape, struct escape_place place)
{
    return body_is_affordable(escape, hierarchy_method_at(escape, place.class, place.method));
}

bool escape_link_foreign(struct escape *escape, struct escape_place call_site)
{
    struct escape_method *method = hierarchy_method_at(escape, call_site.class, call_site.method);
    const uint8_t *operand = method->info->code->bytecode.data + call_site.bci + 1;
    if (method->has_foreign_linkage || !model_covers(call_site.class->file, (uint16_t)(operand[0] << 8 | operand[1])))
        return true;
    method->has_foreign_linkage = true;
    if (!method->is_built)
        return true;
    method->is_built = false;
    summary_drop_all(escape);
    return false;
}

/* The proof fails unless `start` finds its instruction in the body. */
static struct summary *prove(struct escape *escape, struct summary_key key,
                             bool (*start)(struct escape *escape, const struct step *step))
{
    bool is_new, is_started = false;
    struct summary *proof = summary_of(escape, key, &is_new);
    escape->effort += EFFORT_OF_A_QUESTION;
    const struct body *body = proof->body;
    if (is_new && body != NULL)
        for (uint32_t i = body_find_start(body, key.bci); i < body->start_count && body->starts[i]->bci == key.bci; i++)
            is_started |= start(escape, &(struct step){.summary = proof, .operation = body->starts[i]});
    if (is_new && !is_started)
        summary_fail(&(struct step){.summary = proof}, CAUSE_INDIRECT_CALL);
    still_holds(escape, proof);
    return proof;
}

static bool start_at_site(struct escape *escape, const struct step *step)
{
    const struct summary_key *key = &step->summary->key;
    const struct operation *site = step->operation;
    struct escape_class *class = key->shape->key.class;
    if (site->kind == DO_ALLOCATE) {
        class = body_allocated_class(escape, key->method, site);
        if (class == NULL)
            summary_fail(step, CAUSE_MISSING_CLASS);
    } else if (site->kind != DO_CALL) {
        return false;
    } else if (class == NULL && site->call->kind == CALL_MODEL) {
        class = hierarchy_find(escape, NULL, hierarchy_name(escape, "java/lang/String"));
    } else if (class == NULL && site->call->selector.class->text[0] == '[') {
        class = hierarchy_find(escape, NULL, site->call->selector.class);
    } else if (class == NULL && site->call->kind != CALL_STATIC && layout_copy_may_finalize(escape, step)) {
        summary_fail(step, CAUSE_FINALIZER);
    }
    rules_allocated(escape, step, class, key->shape);
    return true;
}

struct summary *escape_at_site(struct escape *escape, struct escape_place site, struct escape_class *made)
{
    if (made != NULL)
        hierarchy_link(escape, made);
    struct summary_key key = {hierarchy_method_at(escape, site.class, site.method), shape_empty(escape, made),
                              .bci = site.bci};
    return prove(escape, key, start_at_site);
}

/* Reflection, method handles and the machine's own calls put frames together that no instruction joins. */
static bool start_in_caller(struct escape *escape, const struct step *step)
{
    struct summary *callee = step->summary->key.continued;
    if (step->operation->kind != DO_CALL || callee->body == NULL)
        return false;
    const struct body_call *call = step->operation->call;
    const struct escape_method *method = callee->key.method;
    bool is_called = call->kind == CALL_MODEL ? (method->class->file->access & ACC_SYNTHETIC) != 0
                                              : strcmp(call->selector.name, method->name) == 0 &&
                                                    strcmp(call->selector.descriptor, method->descriptor) == 0;
    if (!is_called || call->argument_count != callee->body->parameter_count)
        return false;
    summary_use(escape, step, callee);
    return true;
}

struct summary *escape_in_caller(struct escape *escape, struct summary *callee, struct escape_place call)
{
    struct summary_key key = {hierarchy_method_at(escape, call.class, call.method), .continued = callee,
                              .bci = call.bci};
    return prove(escape, key, start_in_caller);
}
