/* Decides when metadata causes a collection, and frees the groups that collections have unloaded. Freeing costs every
 * site its contexts and the analysis all that it knows, so it waits until there is much to gain. */
#include "vm/execution/link/unload.h"

#include "vm/execution/interpreter/call.h"
#include "vm/execution/invoke/invoke.h"
#include "vm/execution/link/linker.h"
#include "vm/execution/placement/placer.h"
#include "vm/memory/heap/area.h"
#include "vm/memory/heap/heap.h"

/* Mortal groups may grow by this much, or double, between collections. */
#define LEAST_GROWTH_BYTES (8 * MIB)

static uint64_t size_in_state(const struct class_groups *groups, enum group_state state)
{
    uint64_t size_bytes = 0;
    for (const struct class_group *group = groups->mortal; group != NULL; group = group->next)
        size_bytes += group->state == state ? group->size_bytes : 0;
    return size_bytes;
}

static void drop_classes(struct linker *linker)
{
    struct class **place = &linker->first;
    for (struct class *class = linker->first; class != NULL; class = class->next_loaded) {
        if (class_is_doomed(class))
            continue;
        *place = linker->last = class;
        place = &class->next_loaded;
    }
    *place = NULL;
}

static void drop_files(struct linker *linker)
{
    struct parsed_file *files = utarray_front(&linker->files);
    unsigned kept = 0;
    for (unsigned i = 0; i < utarray_len(&linker->files); i++) {
        if (files[i].group->state == GROUP_DOOMED)
            classfile_free(files[i].file);
        else
            files[kept++] = files[i];
    }
    utarray_resize(&linker->files, kept);
}

static void drop_loaders(struct linker *linker)
{
    for (struct loader *loader = linker->loaders; loader != NULL; loader = loader->next) {
        if (loader->group->state != GROUP_DOOMED) {
            constraints_forget_doomed(loader);
            modules_forget_doomed(loader);
        }
    }
    for (struct loader **place = &linker->loaders, *loader; (loader = *place) != NULL;) {
        if (loader->group->state == GROUP_DOOMED) {
            *place = loader->next;
            loader_destroy(loader);
        } else {
            place = &loader->next;
        }
    }
}

static void free_unloaded(struct vm *vm)
{
    for (struct class_group *group = vm->groups->mortal; group != NULL; group = group->next)
        if (group->state == GROUP_UNLOADED)
            group->state = GROUP_DOOMED;
    placer_reprieve_groups(vm);
    TELL_CLASS_SUBSCRIBERS(vm, freeing);
    placer_forget_doomed(vm);
    interpreter_forget_selections(vm);
    invoke_forget_doomed(vm);
    flows_forget_doomed(&vm->linker->flows);
    drop_classes(vm->linker);
    drop_files(vm->linker);
    drop_loaders(vm->linker);
    groups_free_doomed(vm);
    TELL_CLASS_SUBSCRIBERS(vm, freed);
}

static void collect(struct thread *thread, bool clears_soft)
{
    struct vm *vm = thread->vm;
    const struct class_groups *groups = vm->groups;
    heap_collect_classes(thread, clears_soft);
    uint64_t unloaded_bytes = size_in_state(groups, GROUP_UNLOADED);
    if (!groups->keeps_unloaded && unloaded_bytes > 0 &&
        (unloaded_bytes >= bytes_min(LEAST_GROWTH_BYTES, vm->options.max_metadata_bytes) / 2 || groups_lack_room(vm)))
        free_unloaded(vm);
    vm->linker->budget = (struct metadata_budget){
        .live_bytes = groups->loaded.size_bytes - groups->unloaded.size_bytes,
        .live_mortal_bytes = size_in_state(groups, GROUP_LIVE),
        .loaded_bytes = groups->loaded.size_bytes,
        .mortal_bytes = groups->mortal_bytes,
    };
}

void unload_if_due(struct thread *thread)
{
    const struct metadata_budget *budget = &thread->vm->linker->budget;
    uint64_t growth_bytes = thread->vm->groups->mortal_bytes - budget->mortal_bytes;
    if (growth_bytes >= bytes_max(LEAST_GROWTH_BYTES, budget->live_mortal_bytes))
        collect(thread, false);
}

/* HotSpot maps the boot classes from an archive, which its limit leaves out. */
static bool is_full(const struct vm *vm)
{
    const struct metadata_budget *budget = &vm->linker->budget;
    uint64_t size_bytes = budget->live_bytes + (vm->groups->loaded.size_bytes - budget->loaded_bytes);
    return size_bytes - vm->linker->boot->group->size_bytes > vm->options.max_metadata_bytes || groups_lack_room(vm);
}

bool unload_make_room(struct thread *thread)
{
    if (!thread->vm->counting)
        return true;
    unload_if_due(thread);
    if (is_full(thread->vm))
        collect(thread, false);
    if (is_full(thread->vm))
        collect(thread, true);
    if (!is_full(thread->vm))
        return true;
    throw_out_of_memory(thread, "Metaspace");
    return false;
}
