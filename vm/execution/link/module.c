/* Modules, their packages, and who may read and use them. */
#include "vm/execution/link/module.h"

#include <stdlib.h>
#include <string.h>

#include "vm/execution/link/linker.h"
#include "vm/execution/runtime/string.h"

struct module *module_of(struct thread *thread, const struct object *module)
{
    if (module == NULL)
        return NULL;
    const struct link_offsets *offsets = &thread->vm->linker->offsets;
    struct module *named = OBJECT_FIELD(struct module *, module, offsets->module_record);
    return named != NULL ? named : &loader_of(thread, object_get_ref(module, offsets->module_loader))->unnamed;
}

static const char *keep(struct pool *pool, const char *text)
{
    return text == NULL ? NULL : pool_string(pool, text, strlen(text));
}

struct module *module_define(struct thread *thread, struct object *module, bool is_open, const char *version)
{
    struct vm *vm = thread->vm;
    const struct link_offsets *offsets = &vm->linker->offsets;
    char *name = string_to_modified_utf8(thread, object_get_ref(module, offsets->module_name));
    struct loader *loader = loader_of(thread, object_get_ref(module, offsets->module_loader));
    struct pool *pool = &loader->group->pool;
    struct module *record = group_new_metadata(loader->group, sizeof *record);
    *record = (struct module){.loader = loader,
                              .name = keep(pool, name),
                              .version = keep(pool, version),
                              .is_open = is_open,
                              .next = loader->unnamed.next};
    loader->unnamed.next = record;
    free(name);
    record->object = global_new_in(thread, loader->group, module);
    OBJECT_FIELD(struct module *, global_get(record->object), offsets->module_record) = record;
    if (record->loader->kind == LOADER_BOOT && strcmp(record->name, "java.base") == 0)
        vm->linker->java_base = record;
    return record;
}

static void update_mirrors(struct thread *thread, const struct package *package)
{
    for (const struct class *class = package->classes; class != NULL; class = class->details->next_in_package)
        mirror_update_module(thread, class);
}

bool module_add_package(struct thread *thread, struct module *module, const char *name)
{
    struct package *package = loader_package(module->loader, name, strlen(name));
    const char *owner = package->module->name;
    if (owner != NULL || (package->classes != NULL && package->image_module == NULL)) {
        throw_new(thread, "java/lang/IllegalStateException",
                  "Package %s for module %s is already in %s%s%s defined to the class loader", name, module->name,
                  owner != NULL ? "another module, " : "the unnamed module", owner != NULL ? owner : "",
                  owner != NULL ? "," : "");
        return false;
    }
    package->module = module;
    update_mirrors(thread, package);
    return true;
}

void module_set_boot_unnamed(struct thread *thread, struct object *module)
{
    struct loader *boot = thread->vm->linker->boot;
    boot->unnamed.object = global_new(thread, module);
    for (const struct package *package = boot->packages; package != NULL; package = package->hh.next)
        if (package->module == &boot->unnamed)
            update_mirrors(thread, package);
}

static bool list_has(const struct module_list *list, const struct module *module)
{
    while (list != NULL && list->module != module)
        list = list->next;
    return list != NULL;
}

static void list_add(struct module_list **list, struct module *module)
{
    struct module_list *link = memory_zeroed(1, sizeof *link);
    *link = (struct module_list){module, *list};
    *list = link;
}

static void list_drop(struct module_list **list, bool drops_all)
{
    for (struct module_list *link; (link = *list) != NULL;) {
        if (drops_all || link->module->loader->group->state == GROUP_DOOMED) {
            *list = link->next;
            free(link);
        } else {
            list = &link->next;
        }
    }
}

static void drop_links(struct loader *loader, bool drops_all)
{
    for (struct package *package = loader->packages; package != NULL; package = package->hh.next)
        list_drop(&package->exported_to, drops_all);
    for (struct module *module = &loader->unnamed; module != NULL; module = module->next)
        list_drop(&module->reads, drops_all);
}

void modules_forget_doomed(struct loader *loader)
{
    drop_links(loader, false);
}

void modules_destroy(struct loader *loader)
{
    drop_links(loader, true);
}

void module_add_reads(struct module *from, struct module *to)
{
    if (to == NULL)
        from->reads_all_unnamed = true;
    else
        list_add(&from->reads, to);
}

bool module_reads(const struct vm *vm, const struct module *from, const struct module *to)
{
    return from == to || from->name == NULL || to == vm->linker->java_base ||
           (to->name == NULL && (from->reads_all_unnamed || to->loader->kind == LOADER_BOOT)) ||
           list_has(from->reads, to);
}

void module_export(struct module *from, const char *name, struct module *to)
{
    struct package *package = loader_package(from->loader, name, strlen(name));
    if (to == NULL)
        package->exported_to_unnamed = true;
    else
        list_add(&package->exported_to, to);
}

void module_export_to_all(struct module *from, const char *name)
{
    loader_package(from->loader, name, strlen(name))->exported_to_all = true;
}

bool package_is_exported(const struct package *package, const struct module *to)
{
    const struct module *owner = package->module;
    return owner == to || owner->name == NULL || owner->is_open || package->exported_to_all ||
           (to->name == NULL && package->exported_to_unnamed) || list_has(package->exported_to, to);
}

/* Packages that hold only generated classes have no location, and the library must not hear of them. */
static bool has_location(const struct package *package)
{
    return package->classes != NULL && (package->image_module != NULL || package->boot_entry != NULL);
}

const char **module_boot_packages(const struct vm *vm, size_t *count)
{
    const struct package *packages = vm->linker->boot->packages;
    const char **names = memory_zeroed(HASH_COUNT(packages), sizeof *names);
    *count = 0;
    for (const struct package *package = packages; package != NULL; package = package->hh.next)
        if (has_location(package))
            names[(*count)++] = package->name;
    return names;
}

char *module_boot_package_location(const struct vm *vm, const char *name)
{
    const struct package *package;
    HASH_FIND_STR(vm->linker->boot->packages, name, package);
    if (package == NULL || !has_location(package))
        return NULL;
    return package->image_module != NULL ? memory_format("jrt:/%s", package->image_module)
                                         : memory_string(package->boot_entry);
}

const char *class_module_name(const struct class *class)
{
    const struct package *package = class->details->package;
    return package->module->name != NULL ? package->module->name : package->image_module;
}

const char *class_module_version(const struct class *class)
{
    return class->details->package->module->version;
}
