/* Finds the instructions of a method that make objects. */
#include <string.h>

#include "analysis/classfile/descriptor.h"
#include "analysis/escape/calls.h"
#include "analysis/escape/effects.h"

/* The type that an allocation or a call makes, or NULL if it is no site. */
static const char *site_type(struct escape *escape, struct escape_method *method, const struct operation *operation,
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
    const struct escape_method *callee = calls_resolve(escape, method, call);
    if (callee == NULL || !effects_allocates(callee))
        return NULL;
    bool is_own_copy = call->kind == CALL_SPECIAL && call->selector.class->text[0] != '[';
    if (call->kind == CALL_STATIC)
        return "java.lang.Object";
    return class_source_name(pool, is_own_copy ? file->name : call->selector.class->text);
}

void escape_list_sites(struct escape *escape, struct escape_class *class, unsigned index, struct pool *pool,
                       UT_array *sites)
{
    struct escape_method *method = hierarchy_method_at(escape, class, index);
    const struct body *body = method->info->code != NULL ? body_of(escape, method) : NULL;
    for (uint32_t i = 0; body != NULL && i < body->start_count; i++) {
        struct escape_site site = {body->starts[i]->bci, site_type(escape, method, body->starts[i], pool)};
        const struct escape_site *last = utarray_back(sites);
        /* The rows of a multi-dimensional array, and the copies of a subroutine, share a site. */
        if (site.type != NULL && (last == NULL || last->bci != site.bci))
            utarray_push_back(sites, &site);
    }
}
