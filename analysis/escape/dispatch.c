#include "analysis/escape/dispatch.h"

#include <string.h>

#include "analysis/escape/model.h"
#include "analysis/escape/summary.h"
#include "analysis/support/bits.h"

enum { MOST_TARGETS = 160 };

/* Never 0, which marks a filter as filled. */
static size_t filter_bit(const char *method_name)
{
    return 1 + memory_hash(method_name, strlen(method_name)) % (METHOD_FILTER_WORDS * 64 - 1);
}

/* Most classes lack most methods, which a filter of their names tells quickly. */
static const struct member_info *declared(struct escape_class *class, const struct selector *wanted)
{
    if (class->file == NULL)
        return NULL;
    if (!bits_test(class->method_filter, 0)) {
        bits_set(class->method_filter, 0);
        for (unsigned i = 0; i < class->file->method_count; i++)
            bits_set(class->method_filter, filter_bit(class->file->methods[i].name));
    }
    if (!bits_test(class->method_filter, filter_bit(wanted->name)))
        return NULL;
    return classfile_find_method(class->file, wanted->name, wanted->descriptor);
}

static const struct member_info *overridable(struct escape_class *class, const struct selector *wanted)
{
    const struct member_info *info = declared(class, wanted);
    return info != NULL && !(info->access & (ACC_PRIVATE | ACC_STATIC)) ? info : NULL;
}

static bool is_interface(const struct escape_class *class)
{
    return class->file != NULL && (class->file->access & ACC_INTERFACE);
}

static bool is_redeclared(const struct escape_class *class, const struct escape_class *interface,
                          const struct selector *wanted)
{
    for (uint32_t i = 0; i < class->supertype_count; i++) {
        struct escape_class *other = class->supertypes[i].class;
        if (other != interface && is_interface(other) && hierarchy_supertype(other, interface->name) != NULL &&
            overridable(other, wanted) != NULL)
            return true;
    }
    return false;
}

/* A maximally specific method of the superinterfaces (JVMS 5.4.3.3), with code if one has any. Where several do, the
 * call throws, so any of them will serve. */
static struct escape_method *find_in_interfaces(struct escape *escape, struct escape_class *class,
                                                const struct selector *wanted)
{
    if (class->state != CLASS_COMPLETE)
        return NULL;
    struct escape_method *found = NULL;
    for (uint32_t i = 0; i < class->supertype_count; i++) {
        struct escape_class *interface = class->supertypes[i].class;
        const struct member_info *info = is_interface(interface) ? overridable(interface, wanted) : NULL;
        if (info != NULL && (found == NULL || found->info->code == NULL) && !is_redeclared(class, interface, wanted))
            found = hierarchy_method(escape, interface, info);
    }
    return found;
}

struct escape_method *dispatch_resolve(struct escape *escape, struct escape_class *class, const struct selector *wanted)
{
    for (struct escape_class *owner = class; owner != NULL; owner = owner->super) {
        const struct member_info *info = declared(owner, wanted);
        if (info != NULL)
            return hierarchy_method(escape, owner, info);
    }
    return find_in_interfaces(escape, class, wanted);
}

static bool share_package(const struct escape_class *first, const struct escape_class *second)
{
    const char *a = first->name->text, *b = second->name->text;
    const char *a_end = strrchr(a, '/'), *b_end = strrchr(b, '/');
    size_t a_length = a_end != NULL ? (size_t)(a_end - a) : 0, b_length = b_end != NULL ? (size_t)(b_end - b) : 0;
    return first->namespace == second->namespace && a_length == b_length && memcmp(a, b, a_length) == 0;
}

/* Whether a method of `owner` overrides a package-private one depends on the classes between them (JVMS 5.4.5). */
static bool may_not_override(const struct escape_class *owner, const struct escape_method *resolved)
{
    return resolved != NULL && !(resolved->info->access & (ACC_PUBLIC | ACC_PROTECTED)) &&
           !share_package(owner, resolved->class);
}

static struct escape_method *resolve_in_named(struct escape *escape, struct escape_class *named,
                                              struct selector *wanted)
{
    if (wanted->resolved_in != named) {
        wanted->resolved_in = named;
        wanted->resolved = dispatch_resolve(escape, named, wanted);
    }
    return wanted->resolved;
}

struct escape_method *dispatch_select(struct escape *escape, struct escape_class *receiver, struct selector *wanted)
{
    if (receiver->lambda != NULL && model_lambda_implements(receiver->lambda, wanted->name, wanted->descriptor))
        return receiver->lambda;
    const struct supertype *named = hierarchy_supertype(receiver, wanted->class);
    struct escape_method *resolved = NULL;
    if (named != NULL && named->class != NULL)
        resolved = resolve_in_named(escape, named->class, wanted);
    if (resolved != NULL && (resolved->info->access & ACC_PRIVATE))
        return resolved;
    for (struct escape_class *owner = receiver; owner != NULL; owner = owner->super) {
        if (resolved != NULL && owner == resolved->class)
            return resolved;
        const struct member_info *info = overridable(owner, wanted);
        if (info != NULL)
            return may_not_override(owner, resolved) ? NULL : hierarchy_method(escape, owner, info);
    }
    return find_in_interfaces(escape, receiver, wanted);
}

/* Returns whether the dispatch changed. */
static bool add_receiver(struct escape *escape, struct dispatch *dispatch, struct escape_class *receiver)
{
    if (dispatch->failure != CAUSE_NONE)
        return false;
    struct escape_method *method = dispatch_select(escape, receiver, &dispatch->selector);
    if (method == NULL) {
        dispatch->failure = CAUSE_UNKNOWN_CALLEE;
        return true;
    }
    if (method->info != NULL && (method->info->access & ACC_ABSTRACT))
        return false;
    for (const struct target *known = dispatch->targets; known != NULL; known = known->next)
        if (known->method == method)
            return false;
    struct target *target = POOL_NEW(&escape->pool, struct target, 1);
    *target = (struct target){method, dispatch->targets};
    dispatch->targets = target;
    if (++dispatch->target_count > MOST_TARGETS)
        dispatch->failure = CAUSE_MANY_TARGETS;
    return true;
}

static bool has_instances(const struct escape_class *class)
{
    return class->file == NULL || !(class->file->access & (ACC_ABSTRACT | ACC_INTERFACE));
}

static bool has_one_target(struct escape *escape, struct escape_class *named, const struct selector *wanted)
{
    const struct escape_method *resolved = dispatch_resolve(escape, named, wanted);
    return (named->file->access & ACC_FINAL) ||
           (resolved != NULL && (resolved->info->access & (ACC_FINAL | ACC_PRIVATE)));
}

/* Takes the class that the call names for a receiver, whether or not it is live. */
static void presume_named_class(struct escape *escape, struct escape_class *from, struct dispatch *dispatch)
{
    struct escape_class *named = hierarchy_find(escape, from, dispatch->selector.class);
    bool is_sole = named != NULL && has_one_target(escape, named, &dispatch->selector);
    if (is_sole || (named != NULL && has_instances(named)))
        add_receiver(escape, dispatch, named);
    if (escape->world.setting != ESCAPE_STANDALONE || escape->world.overlooks_unknown_targets ||
        dispatch->failure != CAUSE_NONE)
        return;
    /* Nothing will tell of the subclasses of a class outside the analysed code, or of a first implementation. */
    if (named == NULL)
        dispatch->failure = CAUSE_MISSING_CLASS;
    else if (dispatch->targets == NULL || (!named->is_live && !is_sole))
        dispatch->failure = CAUSE_UNKNOWN_CALLEE;
}

struct dispatch *dispatch_of(struct escape *escape, struct escape_class *from, const struct selector *wanted)
{
    struct dispatch *dispatch;
    for (dispatch = wanted->class->dispatches; dispatch != NULL; dispatch = dispatch->next_of_name)
        if (strcmp(dispatch->selector.name, wanted->name) == 0 &&
            strcmp(dispatch->selector.descriptor, wanted->descriptor) == 0)
            return dispatch;
    dispatch = POOL_NEW(&escape->pool, struct dispatch, 1);
    *dispatch = (struct dispatch){.selector = *wanted,
                                  .failure = escape->has_opaque_class ? CAUSE_UNKNOWN_CALLEE : CAUSE_NONE,
                                  .next_of_name = wanted->class->dispatches,
                                  .next = escape->dispatches};
    wanted->class->dispatches = escape->dispatches = dispatch;
    for (const struct subtype_list *live = wanted->class->live_subtypes; live != NULL; live = live->next)
        add_receiver(escape, dispatch, live->class);
    if (escape->world.setting != ESCAPE_RUNNING)
        presume_named_class(escape, from, dispatch);
    return dispatch;
}

static void fail_all(struct escape *escape)
{
    escape->has_opaque_class = true;
    for (struct dispatch *dispatch = escape->dispatches; dispatch != NULL; dispatch = dispatch->next) {
        if (dispatch->failure == CAUSE_NONE) {
            dispatch->failure = CAUSE_UNKNOWN_CALLEE;
            summary_wake(escape, &dispatch->waiters);
        }
    }
}

void dispatch_add_class(struct escape *escape, struct escape_class *class)
{
    if (!has_instances(class))
        return;
    if (class->state == CLASS_INCOMPLETE && escape->world.setting != ESCAPE_STANDALONE)
        fail_all(escape);
    for (uint32_t i = 0; i < class->supertype_count; i++) {
        struct class_name *name = class->supertypes[i].name;
        struct subtype_list *live = POOL_NEW(&escape->pool, struct subtype_list, 1);
        *live = (struct subtype_list){class, name->live_subtypes};
        name->live_subtypes = live;
    }
    for (uint32_t i = 0; i < class->supertype_count; i++)
        for (struct dispatch *each = class->supertypes[i].name->dispatches; each != NULL; each = each->next_of_name)
            if (add_receiver(escape, each, class))
                summary_wake(escape, &each->waiters);
}
