/* Finding a class by name through a loader (JVMS 5.3.1 to 5.3.3). The boot loader runs no Java, so no other thread can
 * see it at work; other loaders keep their own locks. */
#include <string.h>

#include "analysis/classpath/jimage.h"
#include "analysis/support/error.h"
#include "vm/execution/interpreter/call.h"
#include "vm/execution/link/boot_path.h"
#include "vm/execution/link/define.h"
#include "vm/execution/link/linker.h"
#include "vm/execution/runtime/string.h"
#include "vm/execution/thread/monitor.h"

static struct class *bound_class(const struct loader *loader, const char *name, size_t length)
{
    const struct binding *binding;
    HASH_FIND(hh, loader->bindings, name, length, binding);
    return binding == NULL ? NULL : binding->class;
}

struct class *class_find_loaded(const struct vm *vm, const struct loader *loader, const char *name)
{
    if (*name != '[')
        return bound_class(loader, name, strlen(name));
    if (!descriptor_is_field(name))
        return NULL;
    size_t dimensions = strspn(name, "[");
    const char *element = name + dimensions;
    struct class *class = *element == 'L' ? bound_class(loader, element + 1, strlen(element) - 2)
                                          : class_primitive(vm, descriptor_type(element));
    for (; class != NULL && dimensions > 0; dimensions--)
        class = class->array_class;
    return class;
}

/* Before the module graph exists, the whole image is the boot loader's. */
static const char *boot_module_for(struct vm *vm, const char *name)
{
    const char *end = strrchr(name, '/');
    if (end == NULL)
        return NULL;
    const struct package *package;
    HASH_FIND(hh, vm->linker->boot->packages, name, (size_t)(end - name), package);
    if (package != NULL && package->image_module != NULL)
        return package->image_module;
    if (package != NULL && package->module->name != NULL)
        return package->module->name;
    if (vm->linker->java_base != NULL)
        return NULL;
    const char *module = jimage_module_of(vm->image, name);
    return module != NULL ? module : "java.base"; /* a patch may add a package */
}

/* Fills in the bytes and their source. Those that are not the image's go in `pool`. */
static bool find_boot_class(struct vm *vm, struct definition *definition, struct pool *pool,
                            struct escapade_error *error)
{
    const char *module = definition->image_module;
    const struct classpath *path = boot_path_for(vm->linker->boot_path, module);
    error->kind = ESCAPADE_ERROR_NOT_FOUND;
    const struct classpath_entry *entry =
        path != NULL ? classpath_read(path, definition->name, pool, &definition->bytes, error) : NULL;
    if (entry != NULL) {
        definition->source = classpath_entry_root(entry);
        definition->is_from_boot_path = true;
        return true;
    }
    return module != NULL && error->kind == ESCAPADE_ERROR_NOT_FOUND &&
           jimage_find_class(vm->image, module, definition->name, &definition->bytes, error);
}

static struct class *load_boot_class(struct thread *thread, const char *name)
{
    struct vm *vm = thread->vm;
    struct definition definition = {
        .loader = vm->linker->boot, .name = name, .image_module = boot_module_for(vm, name)};
    SCRATCH_POOL(scratch);
    struct escapade_error error;
    if (find_boot_class(vm, &definition, &scratch, &error))
        return class_define(thread, &definition);
    if (error.kind != ESCAPADE_ERROR_NOT_FOUND)
        link_throw(thread, name, &error);
    return NULL;
}

static struct object *binary_name_of(struct thread *thread, const char *name)
{
    SCRATCH_POOL(scratch);
    return string_new(thread, class_source_name(&scratch, name));
}

static struct class *call_load_class(struct thread *thread, struct loader *loader, const char *name)
{
    struct object *binary_name = binary_name_of(thread, name);
    if (binary_name == NULL)
        return NULL;
    union value result = call_virtual(thread, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;",
                                      ARGUMENTS(value_object(loader_object(loader)), value_object(binary_name)));
    if (exception_pending(thread) || result.object == NULL)
        return NULL;
    struct class *class = class_of_mirror(thread, result.object);
    return class->kind == CLASS_INSTANCE && !class->is_hidden && strcmp(class->name, name) == 0 ? class : NULL;
}

/* A loader that has not registered as parallel capable expects the machine to hold its monitor. */
static struct class *ask_loader(struct thread *thread, struct loader *loader, const char *name)
{
    if (object_get_ref(loader_object(loader), thread->vm->linker->offsets.loader_locks) != NULL)
        return call_load_class(thread, loader, name);
    monitor_enter(thread, loader_object(loader));
    struct class *class = class_find_loaded(thread->vm, loader, name);
    if (class == NULL)
        class = call_load_class(thread, loader, name);
    monitor_exit(thread, loader_object(loader));
    return class;
}

static struct class *load_by_delegation(struct thread *thread, struct loader *loader, const char *name)
{
    /* The JDK's own loaders always give the boot loader its packages, so they need not be asked. */
    struct class *class = NULL;
    struct loader *boot = thread->vm->linker->boot;
    if (loader->kind == LOADER_BUILT_IN)
        class = boot_module_for(thread->vm, name) != NULL ? class_look_up(thread, boot, name)
                                                          : bound_class(boot, name, strlen(name));
    if (class == NULL && !exception_pending(thread))
        class = ask_loader(thread, loader, name);
    if (class == NULL)
        return NULL;
    struct binding *binding = loader_binding(loader, name);
    if (binding->class == NULL && constraint_bind(thread, loader, binding, class))
        TELL_CLASS_SUBSCRIBERS(thread->vm, named, class);
    return binding->class;
}

typedef struct class *load_function(struct thread *thread, struct loader *loader, const char *name);

static struct class *load_type(struct thread *thread, struct loader *loader, const char *descriptor,
                               load_function *load)
{
    size_t dimensions = strspn(descriptor, "[");
    const char *element = descriptor + dimensions;
    struct class *class;
    if (*element == 'L') {
        size_t length = strcspn(element + 1, ";");
        class = bound_class(loader, element + 1, length);
        if (class == NULL) {
            SCRATCH_POOL(scratch);
            class = load(thread, loader, pool_string(&scratch, element + 1, length));
        }
    } else {
        class = class_primitive(thread->vm, descriptor_type(element));
    }
    for (; class != NULL && dimensions > 0; dimensions--)
        class = class_array_of(thread, class);
    return class;
}

struct class *class_look_up(struct thread *thread, struct loader *loader, const char *name)
{
    if (*name == '[')
        return descriptor_is_field(name) ? load_type(thread, loader, name, class_look_up) : NULL;
    struct class *class = bound_class(loader, name, strlen(name));
    if (class != NULL)
        return class;
    LINKING_SCOPE(thread);
    if (loader->kind == LOADER_BOOT)
        return load_boot_class(thread, name);
    unload_if_due(thread);
    return load_by_delegation(thread, loader, name);
}

struct class *class_load(struct thread *thread, struct loader *loader, const char *name)
{
    struct class *class = class_look_up(thread, loader, name);
    if (class != NULL)
        return class;
    struct escapade_error *start_error = thread->vm->linker->start_error;
    if (start_error != NULL) {
        if (start_error->kind == ESCAPADE_ERROR_OPTION && !exception_pending(thread))
            error_set(start_error, ESCAPADE_ERROR_NOT_FOUND, "the JDK has no class %s", name);
    } else if (!exception_pending(thread)) {
        throw_new(thread, NO_CLASS_DEFINITION, "%s", name);
    } else if (exception_is(thread, "java/lang/ClassNotFoundException")) {
        throw_caused(thread, NO_CLASS_DEFINITION, "%s", name);
    }
    return NULL;
}

struct class *class_load_boot(struct thread *thread, const char *name)
{
    return class_load(thread, thread->vm->linker->boot, name);
}

struct class *class_load_type(struct thread *thread, struct loader *loader, const char *descriptor)
{
    return load_type(thread, loader, descriptor, class_load);
}
