/* The collectors' beans. Collections are recorded from the start, since a program may ask about them afterwards. */
#include "vm/execution/interpreter/call.h"
#include "vm/execution/thread/clock.h"
#include "vm/library/natives/system/management/memory.h"
#include "vm/library/natives/system/support.h"
#include "vm/library/natives/system/system.h"

#define USAGES "[Ljava/lang/management/MemoryUsage;"

void system_note_collection(struct vm *vm, const struct escapade_collection *collection)
{
    if (!vm->counting)
        return;
    struct memory_beans *beans = memory_beans(vm);
    enum memory_manager collector = collection->full ? MANAGER_FULL : MANAGER_YOUNG;
    struct manager_state *manager = &beans->managers[collector];
    int64_t end_ns = clock_wall_ns() - system_state(vm)->started_wall_ns;
    manager->pause_ns += collection->pause_ns;
    manager->last = (struct collection_record){
        .collector = collector,
        .number = manager->last.number + 1,
        .cause = collection->cause,
        .start_ms = (end_ns - (int64_t)collection->pause_ns) / NS_PER_MS,
        .end_ms = end_ns / NS_PER_MS,
        .before = memory_usage_with_heap(vm, heap_usage_before_last_collection(vm)),
        .after = memory_usage_with_heap(vm, heap_usage(vm)),
    };
    for (enum memory_pool pool = 0; pool < POOL_COUNT; pool++)
        if (manager_has_pool(vm, collector, pool))
            beans->pools[pool].after_collection = manager->last.after.of[pool];
    notifier_post(vm, &manager->last);
}

static const struct manager_state *state_of(struct vm *vm, const struct object *bean)
{
    return &memory_beans(vm)->managers[manager_of_bean(vm, bean)];
}

NATIVE(collection_count)
{
    return value_long(state_of(thread->vm, arg_object(args, 0))->last.number);
}

NATIVE(collection_time)
{
    return value_long((int64_t)state_of(thread->vm, arg_object(args, 0))->pause_ns / NS_PER_MS);
}

/* In the order of the pools' beans. */
static struct handle new_usages(struct thread *thread, const struct memory_usage *usage)
{
    int32_t count = 0, index = 0;
    for (enum memory_pool pool = 0; pool < POOL_COUNT; pool++)
        count += pool_exists(thread->vm, pool);
    struct class *class =
        exception_pending(thread) ? NULL : class_load_boot(thread, "java/lang/management/MemoryUsage");
    struct handle usages = handle_new(thread, class == NULL ? NULL : array_new_refs(thread, class, count));
    for (enum memory_pool pool = 0; pool < POOL_COUNT && !exception_pending(thread); pool++) {
        if (!pool_exists(thread->vm, pool))
            continue;
        struct object *made = memory_usage_new(thread, pool, usage->of[pool]);
        array_set_ref(thread, handle_get(usages), index++, made);
    }
    return usages;
}

struct object *collection_info_new(struct thread *thread, struct handle builder, struct collection_record record)
{
    HANDLE_SCOPE(thread);
    struct class *class = class_load_boot(thread, "com/sun/management/GcInfo");
    struct handle before = new_usages(thread, &record.before), after = new_usages(thread, &record.after);
    struct object *no_extras = exception_pending(thread) ? NULL : array_new_refs(thread, thread->vm->known.object, 0);
    if (no_extras == NULL)
        return NULL;
    return call_constructor(
        thread, class, "(Lcom/sun/management/internal/GcInfoBuilder;JJJ" USAGES USAGES "[Ljava/lang/Object;)V",
        ARGUMENTS(value_object(handle_get(builder)), value_long(record.number), value_long(record.start_ms),
                  value_long(record.end_ms), value_object(handle_get(before)), value_object(handle_get(after)),
                  value_object(no_extras)));
}

NATIVE(last_collection)
{
    const struct collection_record *last = &state_of(thread->vm, arg_object(args, 1))->last;
    return value_object(last->number == 0 ? NULL : collection_info_new(thread, arg_handle(args, 0), *last));
}
