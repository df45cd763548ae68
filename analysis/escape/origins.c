#include "analysis/escape/origins.h"

#include <string.h>
#include <strings.h>

#include "analysis/classfile/descriptor.h"
#include "analysis/classfile/opcodes.h"
#include "analysis/escape/callers.h"
#include "analysis/escape/calls.h"
#include "analysis/escape/stores.h"

/* The definitions that one question may look at, and the longest initializer that is worth reading. */
enum { MOST_DEFINITIONS = 48, MOST_DEFINITIONS_WITHOUT_RUN = 192, LONGEST_INITIALIZER_BYTES = 4096 };

/* Before this version, any method of a class may set its final fields. */
enum { FINAL_MEANS_INITIALIZER_VERSION = 53 };

/* The search goes into callees, whose parameters are then their caller's arguments. */
struct invocation {
    struct escape_method *method;
    const struct body_call *call;
    const struct invocation *caller;
    struct escape_class *receiver; /* if it is known */
};

/* The values whose classes are being collected into the present set. Meeting one of them again adds nothing. */
struct trail {
    const void *scope; /* the invocation, or the method for a parameter that is looked up in all callers */
    uint32_t value;
    const struct trail *previous;
};

struct search {
    struct escape *escape;
    const struct summary_key *key; /* whose bindings give the parameters of `root`; may be NULL */
    struct invocation root;
    int definitions_left;
    uint32_t wanted;
    bool may_want; /* a binding that the key lacks */
    bool has_used_binding;
    bool is_for_store; /* see origins_of_stored */
    struct class_set found;
    bool has_elements; /* whether anything but an empty array was found */
    const struct trail *trail;
};

static struct search search_in(struct escape *escape, struct escape_method *method, const struct summary_key *key)
{
    return (struct search){escape,
                           key,
                           {.method = method},
                           .definitions_left =
                               escape->world.is_running ? MOST_DEFINITIONS : MOST_DEFINITIONS_WITHOUT_RUN};
}

static bool search_value(struct search *search, const struct invocation *in, uint32_t value);

/* A run has no use for several classes, since it knows the targets of every call. */
static bool note(struct search *search, struct escape_class *class, bool is_empty_array)
{
    if (class == search->escape->null_class)
        return true;
    search->has_elements |= !is_empty_array;
    return class_set_add(&search->found, class) && (search->found.count == 1 || !search->escape->world.is_running);
}

static bool is_on_trail(const struct search *search, struct trail next)
{
    for (const struct trail *trail = search->trail; trail != NULL; trail = trail->previous)
        if (trail->scope == next.scope && trail->value == next.value)
            return true;
    return false;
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

/* Without a run, what a read of the field can give. */
static bool search_field(struct search *search, const struct escape_method *method, uint16_t constant)
{
    struct escape *escape = search->escape;
    if (escape->world.is_running || !classfile_has_tag(method->class->file, constant, CONSTANT_FIELDREF))
        return false;
    struct escape_class *class =
        final_class_of_descriptor(escape, method, classfile_member_ref(method->class->file, constant).descriptor);
    if (class != NULL || search->is_for_store)
        return note(search, class, false);
    const struct class_set *stored = stores_classes(escape, method->class, constant);
    for (unsigned i = 0; i < stored->count; i++)
        if (!note(search, stored->classes[i], false))
            return false;
    return stored->count > 0;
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

/* Collects a value's classes apart from what the search has found so far. */
static bool search_apart(struct search *search, const struct invocation *in, uint32_t value, struct class_set *classes)
{
    struct search outer = *search;
    search->found.count = 0;
    search->trail = NULL;
    bool is_known = search_value(search, in, value);
    *classes = search->found;
    search->found = outer.found;
    search->has_elements = outer.has_elements;
    search->trail = outer.trail;
    return is_known;
}

/* Without a run, the program's own methods are all the targets that a call on one of its classes has. */
static bool search_targets(struct search *search, const struct invocation *in, struct body_call *call)
{
    if (search->escape->world.is_running)
        return false;
    struct dispatch *dispatch = dispatch_of(search->escape, in->method->class, &call->selector);
    unsigned count = utarray_len(&dispatch->targets);
    if (dispatch->failure != CAUSE_NONE || count > MOST_CLASSES_OF_A_VALUE)
        return false;
    for (unsigned i = 0; i < count; i++)
        if (!search_value(search, &(struct invocation){dispatch_target(dispatch, i, true), call, in, NULL},
                          RETURNED_VALUE))
            return false;
    return true;
}

static bool search_result(struct search *search, const struct invocation *in, struct body_call *call)
{
    struct escape *escape = search->escape;
    if (escape->mode == ESCAPADE_ESCAPE_INTRA || call->kind == CALL_HANDLE || call->kind == CALL_ANY_TARGET)
        return false;
    struct invocation callee = {calls_resolve(escape, in->method, call), call, in, NULL};
    if (callee.method != NULL || call->kind != CALL_VIRTUAL)
        return callee.method != NULL && search_value(search, &callee, RETURNED_VALUE);
    struct class_set receivers;
    if (!search_apart(search, in, call->arguments[0], &receivers))
        return search_targets(search, in, call);
    for (unsigned i = 0; i < receivers.count; i++) {
        callee.receiver = receivers.classes[i];
        if (!hierarchy_may_cast(callee.receiver, call->selector.class))
            continue;
        callee.method = calls_select(escape, call, callee.receiver);
        if (callee.method == NULL || !search_value(search, &callee, RETURNED_VALUE))
            return false;
    }
    return true;
}

/* Whether keySet, values or entrySet of one of the JDK's maps, or the sequenced form of one, reads the view that it
 * made earlier. It keeps that in a field of its own name, where nothing else puts one. */
static bool reads_own_view(const struct escape_method *method, const struct operation *load)
{
    static const char *const views[] = {"keySet", "values", "entrySet"};
    if (load->source != FIRST_PARAMETER || method->info == NULL || method->class->file->origin != CLASSFILE_JDK ||
        strncmp(method->class->name->text, "java/util/", strlen("java/util/")) != 0)
        return false;
    const char *name = method->name;
    if (strncmp(name, "sequenced", strlen("sequenced")) == 0)
        name += strlen("sequenced");
    for (size_t i = 0; i < COUNT_OF(views); i++)
        if (strcasecmp(name, views[i]) == 0)
            return names_field(method->class->file, load->constant, views[i]) &&
                   stores_may_set(method->class->file, method->info, OP_PUTFIELD, views[i]);
    return false;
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
                   search_field(search, in->method, operation->constant);
        return operation->class != NULL && note(search, hierarchy_find(escape, NULL, operation->class), false);
    case DO_LOAD:
        return (!escape->world.is_running && reads_own_view(in->method, operation)) ||
               search_field(search, in->method, operation->constant);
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

static bool search_callers(struct search *search, struct escape_method *method, uint32_t parameter)
{
    struct trail trail = {method, parameter, search->trail};
    if (is_on_trail(search, trail))
        return true;
    const struct caller *caller = callers_of(search->escape, method);
    uint32_t index = parameter - FIRST_PARAMETER;
    bool is_known = caller != NULL;
    search->trail = &trail;
    for (; caller != NULL && is_known; caller = caller->next)
        is_known = --search->definitions_left >= 0 && index < caller->argument_count &&
                   search_value(search, &(struct invocation){.method = caller->method}, caller->arguments[index]);
    search->trail = trail.previous;
    return is_known;
}

/* The class that the key gives a parameter of the root, or NULL. */
static struct escape_class *bound_class(struct search *search, uint32_t parameter)
{
    const struct summary_key *key = search->key;
    if (key == NULL || !body_is_stable(body_of(search->escape, key->method), parameter))
        return NULL;
    search->has_used_binding = true;
    if (key->value == parameter && key->shape->key.class != NULL)
        return key->shape->key.class;
    for (const struct binding *binding = key->bindings; binding != NULL; binding = binding->next)
        if (binding->parameter == parameter)
            return binding->class;
    if (search->may_want)
        search->wanted = parameter;
    return NULL;
}

static bool search_parameter(struct search *search, const struct invocation *in, uint32_t parameter)
{
    struct escape_class *class = final_class_of_parameter(search->escape, in->method, parameter);
    if (class == NULL && in->call != NULL)
        return search_value(search, in->caller, in->call->arguments[parameter - FIRST_PARAMETER]);
    if (class == NULL && in == &search->root)
        class = bound_class(search, parameter);
    if (class != NULL)
        return note(search, class, false);
    return search->wanted == NO_VALUE && !search->escape->world.is_running &&
           search_callers(search, in->method, parameter);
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
    if (body_is_parameter(body, value))
        return search_parameter(search, in, value);
    struct trail trail = {in, value, search->trail};
    if (!search->escape->world.is_running && is_on_trail(search, trail))
        return true;
    bool is_known = true;
    search->trail = &trail;
    for (const struct operation *each = body->values[value].as_target; each != NULL && is_known;
         each = each->next_of_target)
        is_known = each->kind == DO_STORE || (--search->definitions_left >= 0 && search_definition(search, in, each));
    search->trail = trail.previous;
    return is_known;
}

/* The one class of a value of the root, the null class, or NULL. */
static struct escape_class *search_exact(struct search *search, uint32_t value)
{
    if (!search_value(search, &search->root, value) || search->found.count > 1)
        return NULL;
    return search->found.count == 1 ? search->found.classes[0] : search->escape->null_class;
}

static bool search_into(struct search *search, uint32_t value, struct class_set *classes)
{
    search->found = *classes;
    bool is_known = search_value(search, &search->root, value);
    *classes = search->found;
    return is_known;
}

struct origin origins_of_foreign(struct escape *escape, struct escape_method *method, const struct operation *foreign)
{
    struct search search = search_in(escape, method, NULL);
    return search_definition(&search, &search.root, foreign) && search.found.count == 1
               ? (struct origin){search.found.classes[0], !search.has_elements}
               : (struct origin){0};
}

struct escape_class *origins_of_argument(struct escape *escape, struct escape_method *method,
                                         const struct binding *bindings, uint32_t value)
{
    struct summary_key key = {.method = method, .bindings = bindings};
    struct search search = search_in(escape, method, &key);
    return search_exact(&search, value);
}

bool origins_of_receiver(struct escape *escape, struct summary_key key, uint32_t value, struct class_set *classes)
{
    struct search search = search_in(escape, key.method, &key);
    return search_into(&search, value, classes);
}

bool origins_of_stored(struct escape *escape, struct escape_method *method, uint32_t value, struct class_set *classes)
{
    struct search search = search_in(escape, method, NULL);
    search.is_for_store = true;
    return search_into(&search, value, classes);
}

bool origins_class(struct solver *solver, struct summary *summary, struct body_call *call, uint32_t argument,
                   struct escape_class **class)
{
    *class = call->receiver;
    if (argument == 0 && call->has_fixed_receiver)
        return true;
    struct search search = search_in(solver->escape, summary->key.method, &summary->key);
    /* Without a run, nobody is there to tell a proof the class. */
    search.may_want = !summary_is_proof(summary) || solver->escape->world.is_running;
    *class = search_exact(&search, call->arguments[argument]);
    if (argument == 0 && !search.has_used_binding) {
        call->has_fixed_receiver = true;
        call->receiver = *class;
    }
    if (search.wanted == NO_VALUE)
        return true;
    /* An explanation has all the bindings with which its proofs came out as they did. */
    if (solver->witness == NULL || !summary_is_proof(summary))
        solver_want(solver, summary, search.wanted);
    return false;
}
