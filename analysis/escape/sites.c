/* Finds the instructions of a method that make objects, and what it does with their results. */
#include "analysis/escape/sites.h"

#include <string.h>

#include "analysis/classfile/descriptor.h"
#include "analysis/escape/callers.h"
#include "analysis/escape/calls.h"
#include "analysis/escape/effects.h"
#include "analysis/escape/paths.h"

const char *sites_type(struct escape *escape, struct escape_method *method, const struct operation *operation,
                       struct pool *pool)
{
    const struct classfile *file = method->class->file;
    if (operation->kind == DO_ALLOCATE) {
        bool captures_nothing =
            operation->constant != 0 && classfile_member_ref(file, operation->constant).descriptor[1] == ')';
        return captures_nothing ? NULL : class_source_name(pool, operation->class->text);
    }
    struct body_call *call = operation->call;
    if (call->kind == CALL_MODEL)
        return call->method->model == MODEL_CONCAT ? "java.lang.String" : NULL;
    if (strcmp(call->selector.name, "clone") != 0 && strcmp(call->selector.name, "newArray") != 0)
        return NULL;
    const struct escape_method *callee = call->kind != CALL_VIRTUAL ? calls_resolve(escape, method, call) : NULL;
    if (callee == NULL || !effects_allocates(callee))
        return NULL;
    bool is_own_copy = call->kind == CALL_SPECIAL && call->selector.class->text[0] != '[';
    if (call->kind == CALL_STATIC)
        return "java.lang.Object";
    return class_source_name(pool, is_own_copy ? file->name : call->selector.class->text);
}

static void list(struct escape *escape, struct escape_class *class, unsigned index, bool has_calls, struct pool *pool,
                 UT_array *sites)
{
    struct escape_method *method = hierarchy_method_at(escape, class, index);
    const struct body *body = method->info->code != NULL ? body_of(escape, method) : NULL;
    if (body == NULL || body->start_count == 0)
        return;
    struct pool scratch = {0};
    struct paths paths = paths_of(method, &scratch);
    bool is_set_up = callers_are_initializers(escape, method);
    for (uint32_t i = 0; i < body->start_count; i++) {
        const struct operation *start = body->starts[i];
        struct path_point point = paths_at(paths, start->bci);
        /* The rows of a multi-dimensional array, and the copies of a subroutine, share a site. */
        if (i > 0 && body->starts[i - 1]->bci == start->bci)
            continue;
        struct escape_site site = {start->bci, sites_type(escape, method, start, pool),
                                   has_calls && start->kind == DO_CALL && !point.is_cached_box,
                                   is_set_up ? ESCAPADE_ON_SET_UP : point.occasion};
        if (site.type != NULL || site.is_call)
            utarray_push_back(sites, &site);
    }
    pool_free(&scratch);
}

void escape_list_sites(struct escape *escape, struct escape_class *class, unsigned index, struct pool *pool,
                       UT_array *sites)
{
    list(escape, class, index, false, pool, sites);
}

void escape_list_sites_and_calls(struct escape *escape, struct escape_class *class, unsigned index, struct pool *pool,
                                 UT_array *sites)
{
    list(escape, class, index, true, pool, sites);
}

enum { MOST_HINT_STEPS = 32 };

static void add_hints(const struct escape_method *method, uint32_t value, int *steps_left, struct escape_hint *hint)
{
    const struct body *body = method->body;
    hint->is_returned |= value == RETURNED_VALUE;
    for (const struct operation *use = body->values[value].as_source; use != NULL && --*steps_left >= 0;
         use = use->next_of_source) {
        if (use->kind == DO_ASSIGN || use->kind == DO_CAST)
            add_hints(method, use->target, steps_left, hint);
        else if (use->kind == DO_PASS && use->index > 0 && strcmp(use->call->selector.name, "<init>") == 0)
            add_hints(method, use->call->arguments[0], steps_left, hint);
        else if (use->kind == DO_STORE && body_is_parameter(body, use->target) && body_is_stable(body, use->target))
            hint->holder_slot = (int)body_slot_of(method, use->target);
    }
}

struct escape_hint escape_hint(struct escape *escape, struct escape_place place)
{
    struct escape_method *method = hierarchy_method_at(escape, place.class, place.method);
    const struct body *body = body_of(escape, method);
    struct escape_hint hint = {.holder_slot = -1};
    uint32_t index = body != NULL ? body_find_start(body, place.bci) : 0;
    if (body != NULL && index < body->start_count && body->starts[index]->target != NO_VALUE)
        add_hints(method, body->starts[index]->target, &(int){MOST_HINT_STEPS}, &hint);
    return hint;
}
