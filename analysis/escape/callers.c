#include "analysis/escape/callers.h"

#include <string.h>

#include "analysis/classfile/descriptor.h"
#include "analysis/escape/calls.h"
#include "analysis/escape/neighbours.h"
#include "analysis/synthetic/synthetic.h"

enum { MOST_SET_UP_CALLERS = 256 };

static bool is_private_mate(const struct escape_method *method, const struct escape_class *from)
{
    return method != NULL && method->info != NULL && (method->info->access & ACC_PRIVATE) &&
           method->class->nest == from->nest;
}

static struct escape_method *resolve(struct escape *escape, struct escape_class *from, struct member_ref ref)
{
    struct selector selector = {hierarchy_name(escape, ref.class_name), ref.name, .descriptor = ref.descriptor};
    struct escape_class *class = hierarchy_find(escape, from, selector.class);
    return class != NULL ? dispatch_resolve(escape, class, &selector) : NULL;
}

static void add_caller(struct escape *escape, struct escape_method *callee, struct caller caller)
{
    if (!is_private_mate(callee, caller.method->class))
        return;
    caller.next = callee->callers;
    callee->callers = memcpy(POOL_NEW(&escape->pool, struct caller, 1), &caller, sizeof caller);
}

static void add_lambda(struct escape *escape, struct escape_method *method, const struct operation *making)
{
    struct lambda_site site;
    if (!lambda_site_read(method->class->file, making->constant, &site))
        return;
    uint32_t count = descriptor_parameter_count(site.call.descriptor);
    uint32_t *captured = POOL_NEW(&escape->pool, uint32_t, count);
    for (const struct operation *store = method->body->values[making->target].as_target; store != NULL;
         store = store->next_of_target)
        if (store->kind == DO_STORE && store->field != NULL && store->field->call_site == making->constant)
            captured[store->field->capture - 1] = store->source;
    add_caller(
        escape, resolve(escape, method->class, site.implementation),
        (struct caller){method, captured, site.kind == REF_NEW_INVOKE_SPECIAL ? 0 : count, .makes_lambda = true});
}

static bool read_calls_of_method(struct escape *escape, struct escape_method *method)
{
    const struct body *body = body_of(escape, method);
    for (uint32_t i = 0; body != NULL && i < body->start_count; i++) {
        const struct operation *start = body->starts[i];
        if (start->kind == DO_ALLOCATE && start->constant != 0)
            add_lambda(escape, method, start);
        else if (start->kind == DO_CALL && start->call->kind != CALL_HANDLE)
            add_caller(
                escape, calls_resolve(escape, method, start->call),
                (struct caller){method, start->call->arguments, start->call->argument_count, .makes_lambda = false});
    }
    return body != NULL;
}

static bool read_calls_of_class(struct escape *escape, struct escape_class *class)
{
    const struct classfile *file = class->file;
    for (uint16_t i = 1; i < file->constant_count; i++) {
        if (!classfile_has_tag(file, i, CONSTANT_METHOD_HANDLE))
            continue;
        struct escape_method *target = resolve(escape, class, classfile_member_ref(file, file->constants[i].second));
        if (is_private_mate(target, class))
            target->has_handle = true;
    }
    for (unsigned i = 0; i < file->method_count; i++)
        if (file->methods[i].code != NULL && !read_calls_of_method(escape, hierarchy_method_at(escape, class, i)))
            return false;
    return true;
}

const struct caller *callers_of(struct escape *escape, struct escape_method *method)
{
    if (escape->world.is_running || method->info == NULL || !(method->info->access & ACC_PRIVATE) ||
        method->class->file->origin == CLASSFILE_JDK)
        return NULL;
    const struct subtype_list *nest = neighbours_in_nest(escape, method->class);
    if (nest == NULL)
        return NULL;
    /* The nest's first class keeps the state of them all. */
    struct escape_class *first = nest->class;
    for (; !first->has_read_calls && nest != NULL; nest = nest->next)
        first->has_unreadable_calls |= !read_calls_of_class(escape, nest->class);
    first->has_read_calls = true;
    /* Only the compiler has a handle to a synthetic method, and it makes lambdas with it. */
    bool is_handed_out = method->has_handle && !(method->info->access & ACC_SYNTHETIC);
    return first->has_unreadable_calls || is_handed_out ? NULL : method->callers;
}

static bool is_for_initializers(struct escape *escape, struct escape_method *method, int *callers_left)
{
    const struct caller *first = callers_of(escape, method);
    for (const struct caller *caller = first; caller != NULL; caller = caller->next)
        if (caller->makes_lambda ||
            (strcmp(caller->method->name, "<clinit>") != 0 &&
             (--*callers_left < 0 || !is_for_initializers(escape, caller->method, callers_left))))
            return false;
    return first != NULL;
}

bool callers_are_initializers(struct escape *escape, struct escape_method *method)
{
    return is_for_initializers(escape, method, &(int){MOST_SET_UP_CALLERS});
}
