#include "analysis/escape/origins.h"

#include <string.h>

#include "analysis/classfile/descriptor.h"
#include "analysis/classfile/opcodes.h"
#include "analysis/escape/calls.h"
#include "analysis/escape/stores.h"

/* The definitions that one question may look at, and the longest initializer that is worth reading. */
enum { MOST_DEFINITIONS = 48, LONGEST_INITIALIZER_BYTES = 4096 };

/* Before this version, any method of a class may set its final fields. */
enum { FINAL_MEANS_INITIALIZER_VERSION = 53 };

/* The search goes into callees, whose parameters are then their caller's arguments. */
struct invocation {
    struct escape_method *method;
    const struct body_call *call;
    const struct invocation *caller;
    struct escape_class *receiver; /* if it is known */
};

struct search {
    struct escape *escape;
    const struct summary *summary; /* whose bindings give the outermost parameters; may be NULL */
    int definitions_left;
    uint32_t wanted;
    bool has_used_binding;
    bool is_for_store;    /* see origins_of_stored */
    struct origin origin; /* of no class until one is found */
};

static bool search_value(struct search *search, const struct invocation *in, uint32_t value);

static bool note(struct search *search, struct escape_class *class, bool is_empty_array)
{
    struct origin known = search->origin;
    if (class == search->escape->null_class)
        return true;
    if (class == NULL || (known.class != NULL && known.class != class))
        return false;
    search->origin = (struct origin){class, is_empty_array && (known.class == NULL || known.is_empty_array)};
    return true;
}

static bool names_field(const struct classfile *file, uint32_t constant, const char *name)
{
    return classfile_has_tag(file, constant, CONSTANT_FIELDREF) &&
           strcmp(classfile_member_ref(file, (uint16_t)constant).name, name) == 0;
}

static bool may_set_elsewhere(const struct classfile *file, const struct member_info *initializer, const char *name)
{
    for (const struct member_info *method = file->methods; method < file->methods + file->method_count; method++)
        if (method != initializer && stores_may_set(file, method, OP_PUTSTATIC, name))
            return true;
    return false;
}

static struct escape_class *if_final(struct escape_class *class)
{
    return class != NULL && class->file != NULL && (class->file->access & ACC_FINAL) ? class : NULL;
}

/* The class of all values of a final type, or NULL. A run has no need of it, since it reads classes from frames. */
static struct escape_class *final_class_of_descriptor(struct escape *escape, const struct escape_method *from,
                                                      const char *type)
{
    return escape->world.is_running ? NULL : if_final(hierarchy_find_described(escape, from->class, type));
}

static struct escape_class *final_class_of_parameter(struct escape *escape, const struct escape_method *method,
                                                     uint32_t parameter)
{
    if (escape->world.is_running || method->info == NULL)
        return NULL;
    uint32_t value = FIRST_PARAMETER + !(method->info->access & ACC_STATIC);
    if (parameter < value)
        return if_final(method->class);
    const char *type = method->descriptor + 1;
    for (; value < parameter; value++)
        type = descriptor_next(type);
    return final_class_of_descriptor(escape, method, type);
}

/* Without a run, the one class of what a read of the field can give, or NULL. */
static struct escape_class *class_in_field(const struct search *search, const struct escape_method *method,
                                           uint16_t constant)
{
    struct escape *escape = search->escape;
    if (escape->world.is_running || !classfile_has_tag(method->class->file, constant, CONSTANT_FIELDREF))
        return NULL;
    struct escape_class *class =
        final_class_of_descriptor(escape, method, classfile_member_ref(method->class->file, constant).descriptor);
    if (class != NULL || search->is_for_store)
        return class;
    const struct stored_classes *stored = stores_classes(escape, method->class, constant);
    return stored->count == 1 ? stored->classes[0] : NULL;
}

static bool search_static(struct search *search, struct escape_method *method, uint16_t constant)
{
    struct escape *escape = search->escape;
    struct member_ref ref = classfile_member_ref(method->class->file, constant);
    struct escape_class *owner = hierarchy_find(escape, method->class, hierarchy_name(escape, ref.class_name));
    /* The machine itself sets the final fields of System. */
    if (owner == NULL || owner->file == NULL || strcmp(ref.class_name, "java/lang/System") == 0)
        return false;
    const struct classfile *file = owner->file;
    const struct member_info *field = classfile_find_field(file, ref.name, ref.descriptor);
    const struct member_info *info = classfile_find_method(file, "<clinit>", "()V");
    if (field == NULL || !(field->access & ACC_FINAL) || field->constant_value != 0 || info == NULL ||
        info->code == NULL || info->code->bytecode.length > LONGEST_INITIALIZER_BYTES ||
        (file->major_version < FINAL_MEANS_INITIALIZER_VERSION && may_set_elsewhere(file, info, ref.name)))
        return false;
    struct escape_method *initializer = hierarchy_method(escape, owner, info);
    const struct body *body = body_of(escape, initializer);
    bool is_set = false;
    for (uint32_t i = 0; body != NULL && i < body->operation_count; i++) {
        const struct operation *store = &body->operations[i];
        if (store->kind != DO_PUBLISH || !names_field(file, store->constant, ref.name))
            continue;
        if (!search_value(search, &(struct invocation){.method = initializer}, store->source))
            return false;
        is_set = true;
    }
    return is_set;
}

/* The class of a value, or NULL, apart from what the search has found so far. */
static struct escape_class *search_apart(struct search *search, const struct invocation *in, uint32_t value)
{
    struct origin found = search->origin;
    search->origin = (struct origin){0};
    struct escape_class *class = NULL;
    if (search_value(search, in, value))
        class = search->origin.class != NULL ? search->origin.class : search->escape->null_class;
    search->origin = found;
    return class;
}

static bool search_result(struct search *search, const struct invocation *in, struct body_call *call)
{
    struct escape *escape = search->escape;
    if (escape->mode == ESCAPADE_ESCAPE_INTRA || call->kind == CALL_HANDLE || call->kind == CALL_ANY_TARGET)
        return false;
    struct invocation callee = {calls_resolve(escape, in->method, call), call, in, NULL};
    if (callee.method == NULL && call->kind == CALL_VIRTUAL) {
        callee.receiver = search_apart(search, in, call->arguments[0]);
        if (callee.receiver == NULL)
            return false;
        if (callee.receiver == escape->null_class || !hierarchy_may_cast(callee.receiver, call->selector.class))
            return true;
        callee.method = calls_select(escape, call, callee.receiver);
    }
    return callee.method != NULL && search_value(search, &callee, RETURNED_VALUE);
}

/* Whether the method is keySet, values or entrySet of one of the JDK's maps. Such a method keeps the view that it makes
 * in a field of its own name, where nothing else puts one. */
static bool is_view_getter(const struct escape_method *method)
{
    return method->info != NULL && method->class->file->origin == CLASSFILE_JDK &&
           strncmp(method->class->name->text, "java/util/", strlen("java/util/")) == 0 &&
           (strcmp(method->name, "keySet") == 0 || strcmp(method->name, "values") == 0 ||
            strcmp(method->name, "entrySet") == 0) &&
           stores_may_set(method->class->file, method->info, OP_PUTFIELD, method->name);
}

static bool search_definition(struct search *search, const struct invocation *in, const struct operation *operation)
{
    struct escape *escape = search->escape;
    struct escape_class *class = NULL;
    switch (operation->kind) {
    case DO_ALLOCATE:
        return note(search, body_allocated_class(escape, in->method, operation), operation->is_empty_array);
    case DO_FOREIGN:
        if (operation->cause == CAUSE_STATIC_HOLDER)
            return search_static(search, in->method, operation->constant) ||
                   note(search, class_in_field(search, in->method, operation->constant), false);
        return operation->class != NULL && note(search, hierarchy_find(escape, NULL, operation->class), false);
    case DO_LOAD:
        if (!escape->world.is_running && operation->source == FIRST_PARAMETER && is_view_getter(in->method) &&
            names_field(in->method->class->file, operation->constant, in->method->name))
            return true;
        return note(search, class_in_field(search, in->method, operation->constant), false);
    case DO_ASSIGN:
        return search_value(search, in, operation->source);
    case DO_CAST:
        if (!escape->world.is_running)
            class = if_final(hierarchy_find(escape, in->method->class, operation->class));
        return class != NULL ? note(search, class, false) : search_value(search, in, operation->source);
    case DO_CALL:
        if (operation->call->kind != CALL_ANY_TARGET)
            class =
                final_class_of_descriptor(escape, in->method, descriptor_result(operation->call->selector.descriptor));
        return class != NULL ? note(search, class, false) : search_result(search, in, operation->call);
    default:
        return false;
    }
}

static bool search_binding(struct search *search, uint32_t parameter)
{
    const struct summary *summary = search->summary;
    if (summary == NULL || !body_is_stable(summary->body, parameter))
        return false;
    search->has_used_binding = true;
    if (summary->key.value == parameter && summary->key.shape->key.class != NULL)
        return note(search, summary->key.shape->key.class, false);
    for (const struct binding *binding = summary->key.bindings; binding != NULL; binding = binding->next)
        if (binding->parameter == parameter)
            return note(search, binding->class, false);
    search->wanted = parameter;
    return false;
}

static bool search_value(struct search *search, const struct invocation *in, uint32_t value)
{
    const struct body *body = body_of(search->escape, in->method);
    if (value == NO_VALUE)
        return true;
    if (body == NULL || (in->call != NULL && in->call->argument_count != body->parameter_count))
        return false;
    if (value == FIRST_PARAMETER && in->receiver != NULL)
        return note(search, in->receiver, false);
    if (body_is_parameter(body, value)) {
        struct escape_class *class = final_class_of_parameter(search->escape, in->method, value);
        if (class != NULL)
            return note(search, class, false);
        return in->call != NULL ? search_value(search, in->caller, in->call->arguments[value - FIRST_PARAMETER])
                                : search_binding(search, value);
    }
    for (const struct operation *each = body->values[value].as_target; each != NULL; each = each->next_of_target)
        if (each->kind != DO_STORE && (--search->definitions_left < 0 || !search_definition(search, in, each)))
            return false;
    return true;
}

struct origin origins_of_foreign(struct escape *escape, struct escape_method *method, const struct operation *foreign)
{
    struct search search = {.escape = escape, .definitions_left = MOST_DEFINITIONS};
    return search_definition(&search, &(struct invocation){.method = method}, foreign) ? search.origin
                                                                                       : (struct origin){0};
}

struct escape_class *origins_of_argument(struct escape *escape, struct escape_method *method,
                                         const struct binding *bindings, uint32_t value)
{
    struct summary given = {.key = {.method = method, .bindings = bindings}, .body = body_of(escape, method)};
    struct search search = {escape, &given, .definitions_left = MOST_DEFINITIONS};
    return search_apart(&search, &(struct invocation){.method = method}, value);
}

struct escape_class *origins_of_stored(struct escape *escape, struct escape_method *method, uint32_t value)
{
    struct search search = {.escape = escape, .definitions_left = MOST_DEFINITIONS, .is_for_store = true};
    return search_apart(&search, &(struct invocation){.method = method}, value);
}

bool origins_class(struct solver *solver, struct summary *summary, struct body_call *call, uint32_t argument,
                   struct escape_class **class)
{
    *class = call->receiver;
    if (argument == 0 && call->has_fixed_receiver)
        return true;
    struct search search = {solver->escape, summary, .definitions_left = MOST_DEFINITIONS};
    *class = search_apart(&search, &(struct invocation){.method = summary->key.method}, call->arguments[argument]);
    if (argument == 0 && !search.has_used_binding) {
        call->has_fixed_receiver = true;
        call->receiver = *class;
    }
    /* Without a run, nobody is there to tell a proof the class. */
    if (search.wanted == NO_VALUE || (summary_is_proof(summary) && !solver->escape->world.is_running))
        return true;
    /* An explanation has all the bindings with which its proofs came out as they did. */
    if (solver->witness == NULL || !summary_is_proof(summary))
        solver_want(solver, summary, search.wanted);
    return false;
}
