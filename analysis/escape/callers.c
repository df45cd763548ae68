#include "analysis/escape/callers.h"

#include <string.h>

#include "analysis/classfile/descriptor.h"
#include "analysis/escape/neighbours.h"
#include "analysis/synthetic/synthetic.h"

enum { MOST_SET_UP_CALLERS = 256 };

struct caller_search {
    struct escape *escape;
    const struct escape_method *callee;
    const struct caller *found;
};

/* A call may name a subclass, so a namesake in another class counts too. That can only add callers. */
static bool is_callee(const struct caller_search *search, struct member_ref ref)
{
    const struct escape_method *callee = search->callee;
    return strcmp(ref.name, callee->name) == 0 && strcmp(ref.descriptor, callee->descriptor) == 0 &&
           (ref.name[0] != '<' || strcmp(ref.class_name, callee->class->name->text) == 0);
}

static void add(struct caller_search *search, struct caller caller)
{
    caller.next = search->found;
    search->found = memcpy(POOL_NEW(&search->escape->pool, struct caller, 1), &caller, sizeof caller);
}

static void add_lambda(struct caller_search *search, struct escape_method *method, const struct operation *making)
{
    struct lambda_site site;
    if (!lambda_site_read(method->class->file, making->constant, &site) || !is_callee(search, site.implementation))
        return;
    uint32_t count = descriptor_parameter_count(site.call.descriptor);
    uint32_t *captured = POOL_NEW(&search->escape->pool, uint32_t, count);
    for (const struct operation *store = method->body->values[making->target].as_target; store != NULL;
         store = store->next_of_target)
        if (store->kind == DO_STORE && store->field != NULL && store->field->call_site == making->constant)
            captured[store->field->capture - 1] = store->source;
    add(search,
        (struct caller){method, captured, site.kind == REF_NEW_INVOKE_SPECIAL ? 0 : count, .makes_lambda = true});
}

static bool add_calls_of_method(struct caller_search *search, struct escape_method *method)
{
    const struct body *body = body_of(search->escape, method);
    for (uint32_t i = 0; body != NULL && i < body->start_count; i++) {
        const struct operation *start = body->starts[i];
        if (start->kind == DO_ALLOCATE && start->constant != 0)
            add_lambda(search, method, start);
        if (start->kind != DO_CALL)
            continue;
        const struct body_call *call = start->call;
        if (is_callee(search, (struct member_ref){call->selector.class->text, call->selector.name,
                                                  call->selector.descriptor}) &&
            call->argument_count == search->callee->body->parameter_count)
            add(search, (struct caller){method, call->arguments, call->argument_count, .makes_lambda = false});
    }
    return body != NULL;
}

/* Only the compiler has a handle to a synthetic method, and it makes lambdas with it. */
static bool add_calls_of_class(struct caller_search *search, struct escape_class *class)
{
    const struct classfile *file = class->file;
    bool is_named = false;
    for (uint16_t i = 1; i < file->constant_count; i++) {
        if (classfile_has_tag(file, i, CONSTANT_METHOD_HANDLE) && !(search->callee->info->access & ACC_SYNTHETIC) &&
            is_callee(search, classfile_member_ref(file, file->constants[i].second)))
            return false;
        is_named |= (classfile_has_tag(file, i, CONSTANT_METHODREF) ||
                     classfile_has_tag(file, i, CONSTANT_INTERFACE_METHODREF)) &&
                    is_callee(search, classfile_member_ref(file, i));
    }
    for (unsigned i = 0; is_named && i < file->method_count; i++)
        if (file->methods[i].code != NULL &&
            !add_calls_of_method(search, hierarchy_method_at(search->escape, class, i)))
            return false;
    return true;
}

static const struct caller *find_callers(struct escape *escape, struct escape_method *method)
{
    if (escape->world.is_running || method->info == NULL || !(method->info->access & ACC_PRIVATE) ||
        method->class->file->origin == CLASSFILE_JDK || body_of(escape, method) == NULL)
        return NULL;
    struct caller_search search = {escape, method, NULL};
    for (const struct subtype_list *mate = neighbours_in_nest(escape, method->class); mate != NULL; mate = mate->next)
        if (!add_calls_of_class(&search, mate->class))
            return NULL;
    return search.found;
}

const struct caller *callers_of(struct escape *escape, struct escape_method *method)
{
    if (!method->has_callers)
        method->callers = find_callers(escape, method);
    method->has_callers = true;
    return method->callers;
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
