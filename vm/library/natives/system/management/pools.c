/* The beans of the memory, its pools and their managers. The generational heap goes by the names of HotSpot's Serial
 * collector, whose layout it has, since harnesses tell generations apart by name. */
#include "vm/execution/interpreter/call.h"
#include "vm/library/natives/system/management/memory.h"
#include "vm/library/natives/system/support.h"
#include "vm/memory/heap/area.h"
#include "vm/memory/heap/heap.h"

#define HELPER "sun/management/ManagementFactoryHelper"
#define STRING "Ljava/lang/String;"

enum { UNDEFINED = -1 };

struct memory_beans *memory_beans(struct vm *vm)
{
    struct system_natives *state = system_state(vm);
    if (state->memory_beans == NULL) {
        state->memory_beans = POOL_NEW(&vm->pool, struct memory_beans, 1);
        utarray_init(&state->memory_beans->unreported, &(UT_icd){.sz = sizeof(struct collection_record)});
    }
    return state->memory_beans;
}

static bool has_generations(const struct vm *vm)
{
    return vm->options.collector == ESCAPADE_GC_GENERATIONAL;
}

bool pool_exists(const struct vm *vm, enum memory_pool pool)
{
    return has_generations(vm) || pool == POOL_NURSERY || pool == POOL_METADATA;
}

/* The one that long-lived objects end up in. Only it has a limit of its own, and a threshold on its usage. */
static bool is_last_heap_pool(const struct vm *vm, enum memory_pool pool)
{
    return pool == (has_generations(vm) ? POOL_OLD : POOL_NURSERY);
}

bool manager_has_pool(const struct vm *vm, enum memory_manager manager, enum memory_pool pool)
{
    if (manager == MANAGER_YOUNG)
        return has_generations(vm) && pool < POOL_OLD;
    return pool_exists(vm, pool) && (manager == MANAGER_METADATA) == (pool == POOL_METADATA);
}

static const char *pool_name(const struct vm *vm, enum memory_pool pool)
{
    static const char *const names[POOL_COUNT] = {"Eden Space", "Survivor Space", "Tenured Gen", "Metaspace"};
    return pool == POOL_NURSERY && !has_generations(vm) ? "Semispace" : names[pool];
}

const char *manager_name(const struct vm *vm, enum memory_manager manager)
{
    static const char *const names[MANAGER_COUNT] = {"Copy", "MarkSweepCompact", "Metaspace Manager"};
    return manager == MANAGER_FULL && !has_generations(vm) ? "semispace" : names[manager];
}

enum memory_pool pool_of_bean(struct vm *vm, const struct object *bean)
{
    enum memory_pool pool = 0;
    while (pool < POOL_METADATA && global_get(memory_beans(vm)->pools[pool].bean) != bean)
        pool++;
    return pool;
}

enum memory_manager manager_of_bean(struct vm *vm, const struct object *bean)
{
    enum memory_manager manager = 0;
    while (manager < MANAGER_METADATA && global_get(memory_beans(vm)->managers[manager].bean) != bean)
        manager++;
    return manager;
}

struct memory_usage memory_usage_with_heap(struct vm *vm, struct heap_usage heap)
{
    uint64_t metadata_bytes = vm->groups->loaded.size_bytes - vm->groups->unloaded.size_bytes;
    struct memory_usage usage = {.of[POOL_METADATA] = {metadata_bytes, metadata_bytes}};
    memcpy(usage.of, heap.of, sizeof heap.of);
    for (enum memory_pool pool = 0; pool < POOL_COUNT; pool++) {
        struct part_usage *peak = &memory_beans(vm)->pools[pool].peak;
        peak->used_bytes = bytes_max(peak->used_bytes, usage.of[pool].used_bytes);
        peak->capacity_bytes = bytes_max(peak->capacity_bytes, usage.of[pool].capacity_bytes);
    }
    return usage;
}

static struct part_usage usage_now(struct vm *vm, enum memory_pool pool)
{
    return memory_usage_with_heap(vm, heap_usage(vm)).of[pool];
}

/* Evictions may overdraw the heap, and MemoryUsage refuses a size above the limit. */
static struct object *new_usage(struct thread *thread, struct part_usage usage, bool has_limit)
{
    struct class *class = class_load_boot(thread, "java/lang/management/MemoryUsage");
    if (class == NULL)
        return NULL;
    int64_t limit = has_limit ? (int64_t)bytes_max(heap_max_bytes(thread->vm), usage.capacity_bytes) : UNDEFINED;
    return call_constructor(thread, class, "(JJJJ)V",
                            ARGUMENTS(value_long(UNDEFINED), value_long((int64_t)usage.used_bytes),
                                      value_long((int64_t)usage.capacity_bytes), value_long(limit)));
}

struct object *memory_usage_new(struct thread *thread, enum memory_pool pool, struct part_usage usage)
{
    return new_usage(thread, usage, is_last_heap_pool(thread->vm, pool));
}

NATIVE(memory_usage)
{
    struct vm *vm = thread->vm;
    if (!arg_bool(args, 1))
        return value_object(new_usage(thread, usage_now(vm, POOL_METADATA), false));
    return value_object(new_usage(thread, (struct part_usage){heap_used_bytes(vm), heap_capacity_bytes(vm)}, true));
}

NATIVE(pool_usage)
{
    enum memory_pool pool = pool_of_bean(thread->vm, arg_object(args, 0));
    return value_object(memory_usage_new(thread, pool, usage_now(thread->vm, pool)));
}

NATIVE(pool_peak_usage)
{
    enum memory_pool pool = pool_of_bean(thread->vm, arg_object(args, 0));
    usage_now(thread->vm, pool);
    return value_object(memory_usage_new(thread, pool, memory_beans(thread->vm)->pools[pool].peak));
}

NATIVE(pool_reset_peak)
{
    enum memory_pool pool = pool_of_bean(thread->vm, arg_object(args, 0));
    struct part_usage now = usage_now(thread->vm, pool);
    memory_beans(thread->vm)->pools[pool].peak = now;
    return NO_VALUE;
}

NATIVE(pool_usage_after_collection)
{
    enum memory_pool pool = pool_of_bean(thread->vm, arg_object(args, 0));
    struct part_usage usage = memory_beans(thread->vm)->pools[pool].after_collection;
    return value_object(pool == POOL_METADATA ? NULL : memory_usage_new(thread, pool, usage));
}

static struct object *new_pool_bean(struct thread *thread, unsigned pool)
{
    struct object *name = string_new(thread, pool_name(thread->vm, pool));
    if (name == NULL)
        return NULL;
    bool is_heap = pool != POOL_METADATA;
    return call_static(thread, HELPER, "createMemoryPool", "(" STRING "ZJJ)Ljava/lang/management/MemoryPoolMXBean;",
                       ARGUMENTS(value_object(name), value_int(is_heap),
                                 value_long(is_last_heap_pool(thread->vm, pool) ? 0 : UNDEFINED),
                                 value_long(is_heap ? 0 : UNDEFINED)))
        .object;
}

/* A collector's bean that can notify is in jdk.management, which a run may be without. */
static const char *collector_factory(struct thread *thread)
{
    static const char extended[] = "com/sun/management/internal/GarbageCollectorExtImpl";
    class_load_boot(thread, extended);
    return exception_take(thread) == NULL ? extended : HELPER;
}

static struct object *new_manager_bean(struct thread *thread, unsigned manager)
{
    const char *factory = collector_factory(thread);
    struct object *name = string_new(thread, manager_name(thread->vm, manager));
    if (name == NULL)
        return NULL;
    if (manager == MANAGER_METADATA)
        return call_static(thread, HELPER, "createMemoryManager",
                           "(" STRING ")Ljava/lang/management/MemoryManagerMXBean;", ARGUMENTS(value_object(name)))
            .object;
    return call_static(thread, factory, "createGarbageCollector",
                       "(" STRING STRING ")Ljava/lang/management/GarbageCollectorMXBean;",
                       ARGUMENTS(value_object(name), value_object(NULL)))
        .object;
}

/* Some of the pools or of the managers, each with the global that keeps its one bean. */
struct selection {
    const char *interface;
    struct object *(*new_bean)(struct thread *thread, unsigned index);
    struct {
        unsigned index;
        struct global *bean;
    } items[POOL_COUNT + MANAGER_COUNT];
    int32_t count;
};

static void select_bean(struct selection *selection, unsigned index, struct global *bean)
{
    selection->items[selection->count].index = index;
    selection->items[selection->count++].bean = bean;
}

static union value beans_of(struct thread *thread, const struct selection *selection)
{
    for (int32_t i = 0; i < selection->count; i++) {
        struct global *bean = selection->items[i].bean;
        struct object *made = bean->slot == NULL ? selection->new_bean(thread, selection->items[i].index) : NULL;
        if (exception_pending(thread))
            return NO_VALUE;
        if (bean->slot == NULL) /* another thread may have made it meanwhile */
            *bean = global_new(thread, made);
    }
    struct class *class = class_load_boot(thread, selection->interface);
    struct object *beans = class == NULL ? NULL : array_new_refs(thread, class, selection->count);
    for (int32_t i = 0; beans != NULL && i < selection->count; i++)
        array_set_ref(thread, beans, i, global_get(*selection->items[i].bean));
    return value_object(beans);
}

/* These take a bit for each manager or pool, and give the pools or managers that go with any of those. */
static union value pools_of(struct thread *thread, unsigned managers)
{
    struct selection selection = {.interface = "java/lang/management/MemoryPoolMXBean", .new_bean = new_pool_bean};
    for (enum memory_pool pool = 0; pool < POOL_COUNT; pool++) {
        bool is_wanted = false;
        for (enum memory_manager manager = 0; manager < MANAGER_COUNT; manager++)
            is_wanted |= (managers >> manager & 1) != 0 && manager_has_pool(thread->vm, manager, pool);
        if (is_wanted)
            select_bean(&selection, pool, &memory_beans(thread->vm)->pools[pool].bean);
    }
    return beans_of(thread, &selection);
}

static union value managers_of(struct thread *thread, unsigned pools)
{
    struct selection selection = {.interface = "java/lang/management/MemoryManagerMXBean",
                                  .new_bean = new_manager_bean};
    for (enum memory_manager manager = 0; manager < MANAGER_COUNT; manager++) {
        bool is_wanted = false;
        for (enum memory_pool pool = 0; pool < POOL_COUNT; pool++)
            is_wanted |= (pools >> pool & 1) != 0 && manager_has_pool(thread->vm, manager, pool);
        if (is_wanted)
            select_bean(&selection, manager, &memory_beans(thread->vm)->managers[manager].bean);
    }
    return beans_of(thread, &selection);
}

NATIVE(all_pools)
{
    return pools_of(thread, ~0U);
}

NATIVE(all_managers)
{
    return managers_of(thread, ~0U);
}

NATIVE(manager_pools)
{
    return pools_of(thread, 1U << manager_of_bean(thread->vm, arg_object(args, 0)));
}

NATIVE(pool_managers)
{
    return managers_of(thread, 1U << pool_of_bean(thread->vm, arg_object(args, 0)));
}
