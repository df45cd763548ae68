#include "analysis/escape/dispatch.h"

#include <string.h>

#include "analysis/escape/invalidate.h"
#include "analysis/escape/model.h"
#include "analysis/escape/neighbours.h"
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

/* In an old class file, a package-private method between them can hide even a public one (see
 * vm/execution/link/vtable.c). */
static bool may_be_hidden_from(struct escape_class *owner, const struct selector *wanted)
{
    enum { FIRST_TRANSITIVE_VERSION = 51 };
    if (owner->file->major_version >= FIRST_TRANSITIVE_VERSION)
        return false;
    for (struct escape_class *super = owner->super; super != NULL; super = super->super) {
        const struct member_info *info = overridable(super, wanted);
        if (info != NULL && !(info->access & (ACC_PUBLIC | ACC_PROTECTED)) && !share_package(owner, super))
            return true;
    }
    return false;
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
            return may_not_override(owner, resolved) || may_be_hidden_from(owner, wanted)
                       ? NULL
                       : hierarchy_method(escape, owner, info);
    }
    return find_in_interfaces(escape, receiver, wanted);
}

static struct escape_method **targets_of(const UT_array *targets)
{
    return (struct escape_method **)targets->d;
}

/* Returns whether the dispatch changed. An unknown target outranks too many, whichever comes first. */
static bool add_receiver(struct escape *escape, struct dispatch *dispatch, struct escape_class *receiver)
{
    if (dispatch->failure == CAUSE_UNKNOWN_CALLEE)
        return false;
    struct escape_method *method = dispatch_select(escape, receiver, &dispatch->selector);
    if (method == NULL) {
        dispatch->failure = CAUSE_UNKNOWN_CALLEE;
        return true;
    }
    if (dispatch->failure != CAUSE_NONE || (method->info != NULL && (method->info->access & ACC_ABSTRACT)))
        return false;
    for (unsigned i = 0; i < utarray_len(&dispatch->targets); i++)
        if (targets_of(&dispatch->targets)[i] == method)
            return false;
    utarray_push_back(&dispatch->targets, &method);
    if (utarray_len(&dispatch->targets) > MOST_TARGETS)
        dispatch->failure = CAUSE_MANY_TARGETS;
    return true;
}

static int compare_targets(const void *first, const void *second)
{
    const struct escape_method *a = *(struct escape_method *const *)first, *b = *(struct escape_method *const *)second;
    int order = strcmp(a->class->name->text, b->class->name->text);
    return order != 0 ? order : a->call_site - b->call_site;
}

struct escape_method *dispatch_target(struct dispatch *dispatch, uint32_t index, bool is_by_name)
{
    if (is_by_name && utarray_len(&dispatch->sorted_targets) != utarray_len(&dispatch->targets)) {
        utarray_clear(&dispatch->sorted_targets);
        utarray_concat(&dispatch->sorted_targets, &dispatch->targets);
        utarray_sort(&dispatch->sorted_targets, compare_targets);
    }
    return targets_of(is_by_name ? &dispatch->sorted_targets : &dispatch->targets)[index];
}

void dispatch_destroy_all(struct escape *escape)
{
    for (struct dispatch *dispatch = escape->dispatches; dispatch != NULL; dispatch = dispatch->next) {
        utarray_done(&dispatch->targets);
        utarray_done(&dispatch->sorted_targets);
    }
}

static bool has_instances(const struct escape_class *class)
{
    return class->file == NULL || !(class->file->access & (ACC_ABSTRACT | ACC_INTERFACE));
}

bool dispatch_has_one_target(const struct escape_class *named, const struct escape_method *resolved)
{
    return resolved != NULL &&
           ((named->file->access & ACC_FINAL) || (resolved->info->access & (ACC_FINAL | ACC_PRIVATE)));
}

static bool is_open(const struct escape_class *class)
{
    return (class->file->access & ACC_PUBLIC) && !(class->file->access & ACC_FINAL);
}

/* The JDK's package that has all subtypes of one of its types, or NULL. A lambda anywhere may implement an interface,
 * but none implements the one through which the JDK reaches into java.lang. */
static const struct subtype_list *home_of_subtypes(struct escape *escape, const struct escape_class *named)
{
    if (named->file == NULL || named->file->origin != CLASSFILE_JDK)
        return NULL;
    if (strcmp(named->name->text, "jdk/internal/access/JavaLangAccess") == 0)
        return neighbours_in_jdk_package(escape, hierarchy_name(escape, "java/lang/System"));
    if (is_interface(named) || is_open(named))
        return NULL;
    const struct subtype_list *package = neighbours_in_jdk_package(escape, named->name);
    for (const struct subtype_list *each = package; each != NULL; each = each->next)
        if (is_open(each->class) && hierarchy_supertype(each->class, named->name) != NULL)
            return NULL;
    return package;
}

/* Without a run, nothing will tell of the subclasses of a class outside the analysed code, or of a first
 * implementation. */
static void close_world(struct escape *escape, struct escape_class *from, struct dispatch *dispatch)
{
    struct escape_class *named = hierarchy_find(escape, from, dispatch->selector.class);
    if (named == NULL) {
        dispatch->failure = CAUSE_MISSING_CLASS;
        return;
    }
    const struct subtype_list *home = named->is_live ? NULL : home_of_subtypes(escape, named);
    for (const struct subtype_list *each = home; each != NULL; each = each->next)
        if (has_instances(each->class) && hierarchy_supertype(each->class, named->name) != NULL)
            add_receiver(escape, dispatch, each->class);
    if (utarray_len(&dispatch->targets) == 0 || (!named->is_live && home == NULL))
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
    dispatch->any_target = (struct escape_method){
        .name = wanted->name, .descriptor = wanted->descriptor, .model = MODEL_ANY_TARGET, .dispatch = dispatch};
    utarray_init(&dispatch->targets, &ut_ptr_icd);
    utarray_init(&dispatch->sorted_targets, &ut_ptr_icd);
    wanted->class->dispatches = escape->dispatches = dispatch;
    for (const struct subtype_list *live = wanted->class->live_subtypes; live != NULL; live = live->next)
        add_receiver(escape, dispatch, live->class);
    if (!escape->world.is_running)
        close_world(escape, from, dispatch);
    return dispatch;
}

static void fail_all(struct escape *escape)
{
    escape->has_opaque_class = true;
    for (struct dispatch *dispatch = escape->dispatches; dispatch != NULL; dispatch = dispatch->next) {
        if (dispatch->failure == CAUSE_NONE) {
            dispatch->failure = CAUSE_UNKNOWN_CALLEE;
            invalidate_wake(escape, &dispatch->waiters);
        }
    }
}

void dispatch_add_class(struct escape *escape, struct escape_class *class)
{
    if (!has_instances(class))
        return;
    if (class->state == CLASS_INCOMPLETE && escape->world.is_running)
        fail_all(escape);
    for (uint32_t i = 0; i < class->supertype_count; i++) {
        struct class_name *name = class->supertypes[i].name;
        struct subtype_list *live = POOL_NEW(&escape->pool, struct subtype_list, 1);
        *live = (struct subtype_list){class, name->live_subtypes};
        name->live_subtypes = live;
        invalidate_wake(escape, &name->subtype_waiters);
    }
    for (uint32_t i = 0; i < class->supertype_count; i++)
        for (struct dispatch *each = class->supertypes[i].name->dispatches; each != NULL; each = each->next_of_name)
            if (add_receiver(escape, each, class))
                invalidate_wake(escape, &each->waiters);
}
