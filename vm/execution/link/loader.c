/* The machine's record of each class loader: the names that it knows and the packages that it defines. */
#include <stdlib.h>
#include <string.h>

#include "vm/execution/link/linker.h"
#include "vm/execution/runtime/string.h"

struct loader *loader_create(struct vm *vm, enum loader_kind kind)
{
    struct class_group *group = group_create(vm, NULL, kind == LOADER_BOOT || kind == LOADER_BUILT_IN);
    struct loader *loader = group->loader = group_new_metadata(group, sizeof *loader);
    loader->group = group;
    loader->linker = vm->linker;
    loader->kind = kind;
    loader->unnamed.loader = loader;
    loader->next = vm->linker->loaders;
    vm->linker->loaders = loader;
    return loader;
}

void loader_destroy(struct loader *loader)
{
    modules_destroy(loader);
    HASH_CLEAR(hh, loader->bindings);
    HASH_CLEAR(hh, loader->packages);
}

static enum loader_kind kind_of(const struct class *class)
{
    if (class->loader->kind != LOADER_BOOT)
        return LOADER_USER;
    if (strcmp(class->name, "jdk/internal/loader/ClassLoaders$AppClassLoader") == 0 ||
        strcmp(class->name, "jdk/internal/loader/ClassLoaders$PlatformClassLoader") == 0)
        return LOADER_BUILT_IN;
    return strcmp(class->name, "jdk/internal/reflect/DelegatingClassLoader") == 0 ? LOADER_REFLECTION : LOADER_USER;
}

struct loader *loader_of(struct thread *thread, struct object *class_loader)
{
    struct linker *linker = thread->vm->linker;
    if (class_loader == NULL)
        return linker->boot;
    struct class_group **group = &OBJECT_FIELD(struct class_group *, class_loader, linker->offsets.loader_group);
    if (*group != NULL)
        return (*group)->loader;
    struct loader *loader = loader_create(thread->vm, kind_of(object_class(class_loader)));
    *group = loader->group;
    loader->object = global_new_in(thread, loader->group, class_loader);
    return loader;
}

struct object *loader_object(const struct loader *loader)
{
    return global_get(loader->object);
}

struct binding *loader_binding(struct loader *loader, const char *name)
{
    size_t length = strlen(name);
    struct binding *binding;
    HASH_FIND(hh, loader->bindings, name, length, binding);
    if (binding == NULL) {
        binding = POOL_NEW(&loader->group->pool, struct binding, 1);
        binding->name = pool_string(&loader->group->pool, name, length);
        binding->loader = loader;
        group_charge(loader->group, sizeof *binding + length);
        HASH_ADD_KEYPTR(hh, loader->bindings, binding->name, length, binding);
        HASH_KEEP_SPARSE(loader->bindings);
    }
    return binding;
}

struct package *loader_package(struct loader *loader, const char *name, size_t length)
{
    struct package *package;
    HASH_FIND(hh, loader->packages, name, length, package);
    if (package == NULL) {
        package = POOL_NEW(&loader->group->pool, struct package, 1);
        package->name = pool_string(&loader->group->pool, name, length);
        package->module = &loader->unnamed;
        HASH_ADD_KEYPTR(hh, loader->packages, package->name, length, package);
    }
    return package;
}

struct package *loader_package_of(struct loader *loader, const char *class_name)
{
    const char *end = strrchr(class_name, '/');
    return loader_package(loader, class_name, end == NULL ? 0 : (size_t)(end - class_name));
}

const char *loader_label(struct thread *thread, struct pool *pool, const struct loader *loader)
{
    const struct object *object = loader_object(loader);
    if (object == NULL)
        return "'bootstrap'";
    char *text = string_to_modified_utf8(thread, object_get_ref(object, thread->vm->linker->offsets.loader_label));
    if (text == NULL)
        return class_java_name(object_class(object));
    const char *label = pool_string(pool, text, strlen(text));
    free(text);
    return label;
}

bool loader_is_built_in(const struct loader *loader)
{
    return loader->kind == LOADER_BOOT || loader->kind == LOADER_BUILT_IN;
}
