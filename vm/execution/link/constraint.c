/* Loader constraints (JVMS 5.3.4), as disjoint sets of bindings. Every loaded binding of a set has the class that its
 * leader has agreed. Without this, two loaders could pass each other objects of different classes under one name. */
#include <string.h>

#include "vm/execution/link/describe.h"
#include "vm/execution/link/linker.h"

static struct binding *leader_of(struct binding *binding)
{
    while (binding->leader != NULL) {
        if (binding->leader->leader != NULL)
            binding->leader = binding->leader->leader;
        binding = binding->leader;
    }
    return binding;
}

/* A class that has been unloaded constrains nothing. */
static struct binding *settled_leader_of(struct binding *binding)
{
    struct binding *leader = leader_of(binding);
    if (leader->agreed != NULL && class_is_unloaded(leader->agreed))
        leader->agreed = NULL;
    return leader;
}

/* A set whose leader is doomed gets the first of its other bindings for one. */
void constraints_forget_doomed(struct loader *loader)
{
    for (struct binding *binding = loader->bindings; binding != NULL; binding = binding->hh.next) {
        struct binding *leader = settled_leader_of(binding);
        if (leader->loader->group->state == GROUP_DOOMED) {
            binding->agreed = leader->agreed;
            leader = leader->leader = binding;
        }
        binding->leader = leader != binding ? leader : NULL;
    }
}

bool constraint_bind(struct thread *thread, const struct loader *loader, struct binding *binding, struct class *class)
{
    struct binding *leader = settled_leader_of(binding);
    if (leader->agreed != NULL && leader->agreed != class) {
        SCRATCH_POOL(scratch);
        throw_new(thread, LINKAGE_ERROR,
                  "loader constraint violation: loader %s wants to load %s %s. A different %s with the same name was "
                  "previously loaded by %s. (%s)",
                  loader_label(thread, &scratch, loader), class_kind_word(class), class_java_name(class),
                  class_kind_word(leader->agreed), loader_label(thread, &scratch, leader->agreed->loader),
                  lineage_describe(thread, &scratch, leader->agreed));
        return false;
    }
    leader->agreed = binding->class = class;
    group_need(loader->group, class->group);
    return true;
}

static bool unite(struct binding *one, struct binding *other)
{
    one = settled_leader_of(one);
    other = settled_leader_of(other);
    if (one == other)
        return true;
    if (one->agreed != NULL && other->agreed != NULL && one->agreed != other->agreed)
        return false;
    if (other->agreed == NULL)
        other->agreed = one->agreed;
    one->leader = other;
    return true;
}

/* Makes two classes' loaders agree on every class that a descriptor names. If they cannot, returns that class's name.
 */
static const char *disputed_type(const struct class *user, const struct class *owner, const char *descriptor)
{
    struct loader *one = user->loader;
    struct loader *other = owner->loader;
    if (one == other)
        return NULL;
    SCRATCH_POOL(scratch);
    for (const char *type = strchr(descriptor, 'L'); type != NULL; type = strchr(strchr(type, ';'), 'L')) {
        /* Only the JDK may define these, and it defines each once. */
        if (strncmp(type + 1, "java/", strlen("java/")) == 0)
            continue;
        const char *name = pool_string(&scratch, type + 1, strcspn(type + 1, ";"));
        struct binding *binding = loader_binding(one, name);
        if (!unite(binding, loader_binding(other, name)))
            return binding->name;
    }
    return NULL;
}

/* The JDK's own loaders agree on all that the library names. */
static bool is_exempt(const struct class *class)
{
    return class_in_library(class) && class->loader->kind != LOADER_USER;
}

static const char *lineages_describe(struct thread *thread, struct pool *pool, const struct class *first,
                                     const struct class *second)
{
    return pool_format(pool, "%s; %s", lineage_describe(thread, pool, first), lineage_describe(thread, pool, second));
}

bool constraint_field(struct thread *thread, const struct class *from, const struct field *field)
{
    const struct class *owner = field->class;
    const char *disputed = is_exempt(from) ? NULL : disputed_type(from, owner, field->descriptor);
    if (disputed == NULL)
        return true;
    SCRATCH_POOL(scratch);
    const char *type = class_source_name(&scratch, disputed);
    throw_new(thread, LINKAGE_ERROR,
              "loader constraint violation: when resolving field \"%s\" of type %s, the class loader %s of the current "
              "class, %s, and the class loader %s for the field's defining %s, %s, have different Class objects for "
              "type %s (%s)",
              field->name, type, loader_label(thread, &scratch, from->loader), class_java_name(from),
              loader_label(thread, &scratch, owner->loader), class_kind_word(owner), class_java_name(owner), type,
              lineages_describe(thread, &scratch, from, owner));
    return false;
}

bool constraint_method(struct thread *thread, const struct class *from, const struct method *method)
{
    const struct class *owner = method->class;
    const char *disputed = is_exempt(from) ? NULL : disputed_type(from, owner, method->descriptor);
    if (disputed == NULL)
        return true;
    SCRATCH_POOL(scratch);
    throw_new(thread, LINKAGE_ERROR,
              "loader constraint violation: when resolving %smethod '%s' the class loader %s of the current class, %s, "
              "and the class loader %s for the method's defining class, %s, have different Class objects for the type "
              "%s used in the signature (%s)",
              class_is_interface(owner) ? "interface " : "", method_describe(&scratch, method),
              loader_label(thread, &scratch, from->loader), from->name, loader_label(thread, &scratch, owner->loader),
              owner->name, disputed, lineages_describe(thread, &scratch, from, owner));
    return false;
}

static bool constrain_override(struct thread *thread, const struct class *class, const struct method *selected,
                               const struct class *super)
{
    const char *disputed = disputed_type(selected->class, super, selected->descriptor);
    if (disputed == NULL)
        return true;
    SCRATCH_POOL(scratch);
    throw_new(thread, LINKAGE_ERROR,
              "loader constraint violation for class %s: when selecting overriding method '%s' the class loader %s of "
              "the selected method's type %s, and the class loader %s for its super type %s have different Class "
              "objects for the type %s used in the signature (%s)",
              class_java_name(class), method_describe(&scratch, selected),
              loader_label(thread, &scratch, class->loader), class_java_name(class),
              loader_label(thread, &scratch, super->loader), class_java_name(super),
              class_source_name(&scratch, disputed), lineages_describe(thread, &scratch, class, super));
    return false;
}

static bool constrain_implementation(struct thread *thread, const struct class *class, struct method *method)
{
    const struct method *selected = select_method_quietly(class, method);
    const char *disputed = selected == NULL ? NULL : disputed_type(selected->class, method->class, method->descriptor);
    if (disputed == NULL)
        return true;
    SCRATCH_POOL(scratch);
    throw_new(thread, LINKAGE_ERROR,
              "loader constraint violation in interface itable initialization for class %s: when selecting method '%s' "
              "the class loader %s for super interface %s, and the class loader %s of the selected method's %s, %s "
              "have different Class objects for the type %s used in the signature (%s)",
              class_java_name(class), method_describe(&scratch, method),
              loader_label(thread, &scratch, method->class->loader), class_java_name(method->class),
              loader_label(thread, &scratch, selected->class->loader), class_kind_word(selected->class),
              class_java_name(selected->class), class_source_name(&scratch, disputed),
              lineages_describe(thread, &scratch, method->class, selected->class));
    return false;
}

static bool constrain_interface(struct thread *thread, const struct class *class, const struct class *interface)
{
    for (struct method *method = interface->methods; method < interface->methods + interface->method_count; method++)
        if (!(method->access & (ACC_STATIC | ACC_PRIVATE)) && !constrain_implementation(thread, class, method))
            return false;
    return true;
}

bool constraint_overrides(struct thread *thread, const struct class *class)
{
    if (class_is_interface(class))
        return true;
    for (uint32_t slot = 0; slot < class->super->vtable_length; slot++)
        if (class->vtable[slot]->class == class &&
            !constrain_override(thread, class, class->vtable[slot], class->super->vtable[slot]->class))
            return false;
    for (uint32_t i = 0; i < class->all_interface_count; i++)
        if (!constrain_interface(thread, class, class->all_interfaces[i]))
            return false;
    return true;
}
