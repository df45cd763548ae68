/* Loader constraints (JVMS 5.3.4), as disjoint sets of bindings. Every loaded binding of a set has the class that its
 * leader has agreed. Without this, two loaders could pass each other objects of different classes under one name. */
#include <string.h>

#include "vm/link/linker.h"

static struct binding *leader_of(struct binding *binding)
{
    while (binding->leader != NULL) {
        if (binding->leader->leader != NULL)
            binding->leader = binding->leader->leader;
        binding = binding->leader;
    }
    return binding;
}

bool constraint_bind(struct thread *thread, const struct loader *loader, struct binding *binding, struct class *class)
{
    struct binding *leader = leader_of(binding);
    if (leader->agreed != NULL && leader->agreed != class) {
        SCRATCH_POOL(scratch);
        throw_new(thread, LINKAGE_ERROR,
                  "loader constraint violation: loader %s wants to load %s %s. A different %s with the same name was "
                  "previously loaded by %s. (%s)",
                  loader_label(thread, &scratch, loader), class_kind_word(class), class_java_name(class),
                  class_kind_word(leader->agreed), loader_label(thread, &scratch, leader->agreed->loader),
                  origin_describe(thread, &scratch, leader->agreed));
        return false;
    }
    leader->agreed = binding->class = class;
    return true;
}

static bool unite(struct binding *one, struct binding *other)
{
    one = leader_of(one);
    other = leader_of(other);
    if (one == other)
        return true;
    if (one->agreed != NULL && other->agreed != NULL && one->agreed != other->agreed)
        return false;
    if (other->agreed == NULL)
        other->agreed = one->agreed;
    one->leader = other;
    return true;
}

const char *constraint_add(struct vm *vm, struct loader *one, struct loader *other, const char *descriptor)
{
    if (one == other)
        return NULL;
    SCRATCH_POOL(scratch);
    for (const char *type = strchr(descriptor, 'L'); type != NULL; type = strchr(strchr(type, ';'), 'L')) {
        /* Only the JDK may define these, and it defines each once. */
        if (strncmp(type + 1, "java/", strlen("java/")) == 0)
            continue;
        const char *name = pool_string(&scratch, type + 1, strcspn(type + 1, ";"));
        struct binding *binding = loader_binding(vm, one, name);
        if (!unite(binding, loader_binding(vm, other, name)))
            return binding->name;
    }
    return NULL;
}
