#include "analysis/escape/activation.h"

#include "analysis/classfile/descriptor.h"
#include "analysis/escape/calls.h"
#include "analysis/escape/instantiate.h"
#include "analysis/escape/origins.h"
#include "analysis/escape/sites.h"

/* One call, while its targets are collected. */
struct resolution {
    struct escape *escape;
    const struct activation *caller;
    struct body_call *call;
    struct call_targets targets;
};

static struct escape_class *class_of_argument(const struct resolution *resolution, uint32_t index)
{
    const struct activation *caller = resolution->caller;
    return origins_of_argument(resolution->escape, caller->method, caller->bindings,
                               resolution->call->arguments[index]);
}

static const struct binding *bindings_of(const struct resolution *resolution, const struct body *callee,
                                         struct escape_class *receiver)
{
    struct escape *escape = resolution->escape;
    const struct binding *bindings = NULL;
    for (uint32_t i = 0; i < callee->parameter_count; i++) {
        if (resolution->call->arguments[i] == NO_VALUE || !body_is_stable(callee, FIRST_PARAMETER + i))
            continue;
        struct escape_class *class = i == 0 && receiver != NULL ? receiver : class_of_argument(resolution, i);
        if (class != NULL)
            bindings = instantiate_binding(escape->solver, bindings, FIRST_PARAMETER + i, class);
    }
    return bindings;
}

/* The JDK's checks run only under a security manager, and lead to all of its permissions and policies. */
static bool is_passed_over(const struct escape_method *method)
{
    return method->info != NULL && (method->info->code == NULL || method->class->is_input ||
                                    strcmp(method->class->name->text, "java/lang/SecurityManager") == 0);
}

/* The method is NULL if it is not known, and so is the receiver's exact class. */
static void add_target(struct resolution *resolution, struct escape_method *method, struct escape_class *receiver)
{
    struct solver *solver = resolution->escape->solver;
    if (method != NULL && is_passed_over(method))
        return;
    const struct body *body = method != NULL ? body_of(resolution->escape, method) : NULL;
    resolution->targets.is_unknown |= body == NULL;
    if (body == NULL || body->start_count == 0 || body->parameter_count != resolution->call->argument_count)
        return;
    const void *key[] = {method, bindings_of(resolution, body, receiver)};
    void **place = solver_intern(solver, key, sizeof key);
    if (*place == NULL) {
        struct activation *callee = *place = POOL_NEW(&solver->pool, struct activation, 1);
        *callee = (struct activation){.method = method, .bindings = key[1]};
    }
    resolution->targets.callees[resolution->targets.count++] = *place;
}

static void add_receiver(struct resolution *resolution, struct escape_class *receiver)
{
    if (hierarchy_may_cast(receiver, resolution->call->selector.class))
        add_target(resolution, calls_select(resolution->escape, resolution->call, receiver), receiver);
}

/* A call that names a concrete class is taken to run that class's method, since an override in the input has verdicts
 * of its own. No proof assumes so: the receiver gets no class from it. */
static void add_unknown_receiver(struct resolution *resolution)
{
    struct escape *escape = resolution->escape;
    struct escape_class *from = resolution->caller->method->class;
    struct escape_class *named = hierarchy_find(escape, from, resolution->call->selector.class);
    if (named != NULL && named->file != NULL && named->super != NULL &&
        !(named->file->access & (ACC_ABSTRACT | ACC_INTERFACE))) {
        add_target(resolution, calls_select(escape, resolution->call, named), NULL);
        return;
    }
    struct dispatch *dispatch = dispatch_of(escape, from, &resolution->call->selector);
    if (dispatch->failure == CAUSE_NONE && utarray_len(&dispatch->targets) == 1)
        add_target(resolution, dispatch_target(dispatch, 0, false), NULL);
    else
        resolution->targets.is_unknown = named == NULL || !named->is_input;
}

static void add_virtual(struct resolution *resolution)
{
    struct summary_key key = {.method = resolution->caller->method, .bindings = resolution->caller->bindings};
    struct class_set receivers = {0};
    if (!origins_of_receiver(resolution->escape, key, resolution->call->arguments[0], &receivers)) {
        add_unknown_receiver(resolution);
        return;
    }
    for (unsigned i = 0; i < receivers.count; i++)
        add_receiver(resolution, receivers.classes[i]);
}

/* Iterators and streams are used up, paths are values, and conversions such as toString and toArray give copies. */
static const char *unseen_type(struct escape *escape, const struct escape_method *from, struct body_call *call)
{
    static const char *const fresh_types[] = {"java/util/Iterator", "java/util/Spliterator", "java/util/Enumeration",
                                              "java/util/stream/BaseStream", "java/nio/file/Path"};
    struct escape_class *result =
        call->result != NO_VALUE ? hierarchy_find(escape, from->class, body_result_type(escape, call)) : NULL;
    if (result == NULL)
        return NULL;
    bool is_new = strncmp(call->selector.name, "to", strlen("to")) == 0 &&
                  (hierarchy_is_array(result) || strcmp(result->name->text, "java/lang/String") == 0);
    for (size_t i = 0; i < COUNT_OF(fresh_types); i++)
        is_new |= hierarchy_supertype(result, hierarchy_name(escape, fresh_types[i])) != NULL;
    return is_new ? class_source_name(&escape->solver->pool, result->name->text) : NULL;
}

struct call_targets activation_targets(struct escape *escape, const struct activation *caller, struct body_call *call)
{
    struct resolution resolution = {escape, caller, call, {.count = 0}};
    if (call->kind == CALL_HANDLE)
        return (struct call_targets){.is_unknown =
                                         strcmp(call->selector.class->text, "java/lang/invoke/MethodHandle") == 0};
    struct escape_method *only = calls_resolve(escape, caller->method, call);
    if (only == NULL && call->kind == CALL_VIRTUAL)
        add_virtual(&resolution);
    else
        add_target(&resolution, only, NULL);
    if (resolution.targets.is_unknown)
        resolution.targets.unseen_type = unseen_type(escape, caller->method, call);
    return resolution.targets;
}

/* The string of a concatenation has its site at the call. Reflection is mostly asked for arrays of references. */
static const char *allocated_type(struct escape *escape, struct escape_method *method, const struct operation *start)
{
    const char *type = sites_type(escape, method, start, &escape->solver->pool);
    if (type == NULL || (method->model == MODEL_CONCAT && strcmp(type, "java.lang.String") == 0))
        return NULL;
    return start->kind == DO_CALL && start->call->kind == CALL_STATIC ? "java.lang.Object[]" : type;
}

static void prepend(struct escape *escape, struct activation *activation, struct action action)
{
    action.next = activation->actions;
    activation->actions = memcpy(POOL_NEW(&escape->solver->pool, struct action, 1), &action, sizeof action);
}

static void prepend_start(struct escape *escape, struct activation *activation, const struct operation *start,
                          struct path_point point)
{
    struct call_targets targets = {.count = 0};
    if (start->kind == DO_CALL)
        targets = activation_targets(escape, activation, start->call);
    while (targets.count > 0)
        prepend(escape, activation, (struct action){start, point, .callee = targets.callees[--targets.count]});
    const char *type = allocated_type(escape, activation->method, start);
    if (type != NULL)
        prepend(escape, activation, (struct action){start, point, .type = type});
    else if (targets.unseen_type != NULL)
        prepend(escape, activation, (struct action){start, point, targets.unseen_type, .is_unseen = true});
}

const struct action *activation_actions(struct escape *escape, struct activation *activation)
{
    if (activation->has_actions)
        return activation->actions;
    activation->has_actions = true;
    struct pool scratch = {0};
    struct paths paths = paths_of(activation->method, &scratch);
    const struct body *body = activation->method->body;
    for (uint32_t i = body->start_count; i-- > 0;) {
        struct path_point point = paths_at(paths, body->starts[i]->bci);
        if (point.occasion == ESCAPADE_ON_USUAL_PATH && !point.is_cached_box)
            prepend_start(escape, activation, body->starts[i], point);
    }
    pool_free(&scratch);
    return activation->actions;
}
