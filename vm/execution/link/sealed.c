#include "vm/execution/link/sealed.h"

#include "vm/execution/link/linker.h"

static const char *module_word(const struct class *class)
{
    const char *name = class_module_name(class);
    return name != NULL ? name : "unnamed module";
}

static const char *package_word(const struct class *class)
{
    const char *name = class->details->package->name;
    return *name != '\0' ? name : "unnamed";
}

/* In the words of HotSpot's later versions, or NULL if the class is permitted. */
static const char *failed_condition(struct thread *thread, struct pool *pool, const struct class *class,
                                    const struct class *sealed, struct reader permitted)
{
    const char *name = class_java_name(class), *sealed_name = class_java_name(sealed);
    if (class->details->package->module != sealed->details->package->module)
        return pool_format(pool,
                           "Failed same module check: subclass %s is in module '%s' with loader %s, and sealed class "
                           "%s is in module '%s' with loader %s",
                           name, module_word(class), loader_label(thread, pool, class->loader), sealed_name,
                           module_word(sealed), loader_label(thread, pool, sealed->loader));
    if (!(class->access & ACC_PUBLIC) && !classes_share_package(class, sealed))
        return pool_format(pool,
                           "Failed same package check: non-public subclass %s is in package '%s' with classloader %s, "
                           "and sealed class %s is in package '%s' with classloader %s",
                           name, package_word(class), loader_label(thread, pool, class->loader), sealed_name,
                           package_word(sealed), loader_label(thread, pool, sealed->loader));
    if (!class_list_has(sealed, permitted, class->name))
        return pool_format(pool, "Failed listed permitted subclass check: class %s is not a permitted subclass of %s",
                           name, sealed_name);
    return NULL;
}

bool sealed_check(struct thread *thread, const struct class *class, const struct class *supertype)
{
    struct reader permitted;
    if (!class_attribute(supertype, "PermittedSubclasses", VERSION_SEALED, &permitted))
        return true;
    SCRATCH_POOL(scratch);
    const char *failure = failed_condition(thread, &scratch, class, supertype, permitted);
    if (failure == NULL)
        return true;
    const char *name = class_java_name(class), *sealed_name = class_java_name(supertype);
    if (thread->vm->dialect.describes_sealing)
        throw_new(thread, INCOMPATIBLE_CHANGE, "%s", failure);
    else if (class_is_interface(supertype))
        throw_new(thread, INCOMPATIBLE_CHANGE, "class %s cannot %s sealed interface %s", name,
                  class_is_interface(class) ? "extend" : "implement", sealed_name);
    else
        throw_new(thread, INCOMPATIBLE_CHANGE, "class %s cannot inherit from sealed class %s", name, sealed_name);
    return false;
}
