/* Subtyping as a verifier sees it: every class is assignable to every interface, since calls check that at run time. */
#include "analysis/support/error.h"
#include "analysis/verify/verifier.h"

/* A kept ancestor costs memory, and a look-up by name far more than a slot. */
enum { STEPS_PER_ANCESTOR = 64 };

/* A class and then its superclasses. Empty for a missing class that is trusted. */
struct lineage {
    uint32_t count;
    const struct classfile *classes[];
};

static bool spend(struct verifier *verifier, uint64_t steps)
{
    verifier->has_failed = verifier->has_failed || !flow_spend(&verifier->draft, steps);
    return !verifier->has_failed;
}

static const struct classfile *find(struct verifier *verifier, const struct classfile *from, const char *name)
{
    if (strcmp(name, from->name) == 0)
        return from;
    return verifier->hierarchy->find(verifier->hierarchy->context, from, name, verifier->draft.error);
}

static bool collect_ancestors(struct verifier *verifier, const char *name, UT_array *classes)
{
    for (const struct classfile *class = verifier->file; name != NULL; name = class->super_name) {
        if (utarray_len(classes) > LIMIT_HIERARCHY_DEPTH)
            return error_set(verifier->draft.error, ESCAPADE_ERROR_LIMIT,
                             "the superclasses of %s form a circle or are more than the limit of %d", name,
                             LIMIT_HIERARCHY_DEPTH);
        class = find(verifier, class, name);
        if (class == NULL) {
            utarray_clear(classes);
            return verifier->hierarchy->trusts_missing && verifier->draft.error->kind == ESCAPADE_ERROR_NOT_FOUND;
        }
        utarray_push_back(classes, &class);
    }
    return spend(verifier, (uint64_t)utarray_len(classes) * STEPS_PER_ANCESTOR);
}

/* Empty also after a failure. */
static const struct lineage *lineage_of(struct verifier *verifier, struct vtype type)
{
    static const struct lineage none = {0};
    struct vtype_name *name = vtype_name_of(&verifier->names, type);
    if (name->lineage == NULL && !verifier->has_failed) {
        UT_array classes;
        utarray_init(&classes, &ut_ptr_icd);
        verifier->has_failed = !collect_ancestors(verifier, name->text, &classes);
        struct lineage *lineage =
            pool_zeroed(&verifier->names.pool, 1, sizeof *lineage + utarray_len(&classes) * sizeof lineage->classes[0]);
        for (const struct classfile **class = NULL; (class = utarray_next(&classes, class)) != NULL;)
            lineage->classes[lineage->count++] = *class;
        name->lineage = lineage;
        utarray_done(&classes);
    }
    return verifier->has_failed ? &none : name->lineage;
}

static bool is_interface(const struct lineage *lineage)
{
    return lineage->classes[0]->access & ACC_INTERFACE;
}

static bool is_subclass(struct verifier *verifier, struct vtype from, const struct lineage *to)
{
    const struct lineage *lineage = lineage_of(verifier, from);
    if (lineage->count == 0)
        return !verifier->has_failed;
    return lineage->count >= to->count && lineage->classes[lineage->count - to->count] == to->classes[0];
}

static bool is_array_interface(struct vtype type)
{
    return type.id == NAME_CLONEABLE || type.id == NAME_SERIALIZABLE;
}

/* An array of primitives as what it shares with other types: an Object, or an array of them. */
static struct vtype without_primitives(struct vtype type)
{
    if (type.kind == VTYPE_CLASS)
        return type;
    return (struct vtype){.kind = VTYPE_CLASS, .dimensions = type.dimensions - 1, .id = NAME_OBJECT};
}

bool hierarchy_is_assignable(struct verifier *verifier, struct vtype from, struct vtype to)
{
    if (to.kind == VTYPE_TOP || vtype_equals(from, to))
        return true;
    if (!vtype_is_object(from) || !vtype_is_object(to))
        return false;
    if (from.kind == VTYPE_NULL)
        return true;
    if (to.kind != VTYPE_CLASS || without_primitives(from).dimensions < to.dimensions)
        return false;
    if (to.id == NAME_OBJECT)
        return true;
    if (verifier->infers)
        from = without_primitives(from);
    if (from.dimensions > to.dimensions)
        return is_array_interface(to);
    const struct lineage *target = lineage_of(verifier, to);
    if (target->count == 0)
        return !verifier->has_failed;
    return is_interface(target) || (from.id != NAME_OBJECT && is_subclass(verifier, from, target));
}

/* A missing class is kept, so that what is asked of the result is trusted too. */
static uint32_t common_superclass(struct verifier *verifier, struct vtype one, struct vtype other)
{
    if (one.id == NAME_OBJECT || other.id == NAME_OBJECT)
        return NAME_OBJECT;
    const struct lineage *second = lineage_of(verifier, other);
    if (second->count == 0)
        return other.id;
    if (is_interface(second))
        return NAME_OBJECT;
    const struct lineage *first = lineage_of(verifier, one);
    if (first->count == 0)
        return one.id;
    uint32_t shared = 0;
    while (shared < first->count && shared < second->count &&
           first->classes[first->count - shared - 1] == second->classes[second->count - shared - 1])
        shared++;
    if (!spend(verifier, shared) || shared == 0)
        return NAME_OBJECT;
    return vtype_of_class(&verifier->names, first->classes[first->count - shared]->name).id;
}

struct vtype hierarchy_merge(struct verifier *verifier, struct vtype one, struct vtype other)
{
    if (vtype_equals(one, other))
        return one;
    if (!vtype_is_object(one) || !vtype_is_object(other))
        return vtype_of(VTYPE_TOP);
    if (one.kind == VTYPE_NULL || other.kind == VTYPE_NULL)
        return one.kind == VTYPE_NULL ? other : one;
    one = without_primitives(one);
    other = without_primitives(other);
    struct vtype merged = one.dimensions < other.dimensions ? one : other;
    if (one.dimensions == other.dimensions)
        merged.id = common_superclass(verifier, one, other);
    else if (!is_array_interface(merged))
        merged.id = NAME_OBJECT;
    return merged;
}

/* The position of a superclass in the lineage of the class being verified, or 0. */
static uint32_t superclass_index(struct verifier *verifier, const char *class_name)
{
    const struct lineage *own = lineage_of(verifier, verifier->this_type);
    if (!spend(verifier, own->count))
        return 0;
    for (uint32_t i = 1; i < own->count; i++)
        if (strcmp(own->classes[i]->name, class_name) == 0)
            return i;
    return 0;
}

bool hierarchy_is_superclass(struct verifier *verifier, const char *class_name)
{
    return superclass_index(verifier, class_name) > 0 ||
           (lineage_of(verifier, verifier->this_type)->count == 0 && !verifier->has_failed);
}

static size_t package_length(const char *class_name)
{
    const char *slash = strrchr(class_name, '/');
    return slash != NULL ? (size_t)(slash - class_name) : 0;
}

static bool shares_package(const struct verifier *verifier, const struct classfile *other)
{
    const struct verify_hierarchy *hierarchy = verifier->hierarchy;
    if (hierarchy->same_package != NULL)
        return hierarchy->same_package(hierarchy->context, verifier->file, other);
    size_t length = package_length(other->name);
    return length == package_length(verifier->file->name) && memcmp(other->name, verifier->file->name, length) == 0;
}

/* Whether the reference names a superclass and leads to a protected member in another package. */
static bool is_protected_access(struct verifier *verifier, struct member_ref member)
{
    const struct lineage *own = lineage_of(verifier, verifier->this_type);
    for (uint32_t i = superclass_index(verifier, member.class_name); i > 0 && i < own->count; i++) {
        const struct classfile *class = own->classes[i];
        const struct member_info *found = *member.descriptor == '('
                                              ? classfile_find_method(class, member.name, member.descriptor)
                                              : classfile_find_field(class, member.name, member.descriptor);
        if (!spend(verifier, class->method_count + class->field_count))
            return false;
        if (found != NULL)
            return (found->access & ACC_PROTECTED) && !shares_package(verifier, class);
    }
    return false;
}

bool hierarchy_allows_receiver(struct verifier *verifier, struct member_ref member, struct vtype receiver)
{
    if (vtype_equals(receiver, verifier->this_type) || !is_protected_access(verifier, member))
        return !verifier->has_failed;
    /* An array's clone is public, though compilers name Object's. */
    if (receiver.dimensions > 0)
        return strcmp(member.class_name, "java/lang/Object") == 0 && strcmp(member.name, "clone") == 0;
    if (!verifier->infers && vtype_equals(receiver, vtype_known(NAME_OBJECT)))
        return false; /* even in an interface */
    return hierarchy_is_assignable(verifier, receiver, verifier->this_type);
}
