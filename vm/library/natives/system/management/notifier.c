/* The thread that tells listeners of collections and of crossed thresholds. It starts with the first listener or
 * threshold, so that other programs' threads and counts are not changed by it. */
#include "vm/execution/interpreter/call.h"
#include "vm/execution/thread/clock.h"
#include "vm/execution/thread/java_thread.h"
#include "vm/execution/thread/threads.h"
#include "vm/library/boot/boot.h"
#include "vm/library/natives/system/management/memory.h"
#include "vm/library/natives/system/support.h"

#define STRING "Ljava/lang/String;"

enum { MOST_UNREPORTED = 4096 }; /* a listener may never return, or cause more collections than it hears of */

void notifier_post(struct vm *vm, const struct collection_record *record)
{
    struct memory_beans *beans = memory_beans(vm);
    if (!beans->has_notifier || utarray_len(&beans->unreported) >= MOST_UNREPORTED)
        return;
    utarray_push_back(&beans->unreported, record);
    threads_wake(vm, beans);
}

static void notify_of_collection(struct thread *thread, const struct collection_record *record)
{
    HANDLE_SCOPE(thread);
    struct vm *vm = thread->vm;
    struct global bean = memory_beans(vm)->managers[record->collector].bean;
    struct handle builder =
        handle_new(thread, call_virtual(thread, "getGcInfoBuilder", "()Lcom/sun/management/internal/GcInfoBuilder;",
                                        ARGUMENTS(value_object(global_get(bean))))
                               .object);
    if (exception_pending(thread))
        return;
    struct handle info = handle_new(thread, collection_info_new(thread, builder, *record));
    const char *const words[] = {manager_name(vm, record->collector),
                                 record->collector == MANAGER_FULL ? "end of major GC" : "end of minor GC",
                                 record->cause};
    struct object *texts = exception_pending(thread) ? NULL : string_new_array(thread, words, COUNT_OF(words));
    if (texts == NULL)
        return;
    int64_t timestamp_ms = system_state(vm)->started_wall_ns / NS_PER_MS + record->end_ms;
    call_virtual(thread, "createGCNotification", "(J" STRING STRING STRING "Lcom/sun/management/GcInfo;)V",
                 ARGUMENTS(value_object(global_get(bean)), value_long(timestamp_ms),
                           value_object(array_get_ref(texts, 0)), value_object(array_get_ref(texts, 1)),
                           value_object(array_get_ref(texts, 2)), value_object(handle_get(info))));
}

/* The threshold on usage counts once until usage falls below it again, and the other at every collection. */
static void update_sensor(struct thread *thread, enum memory_pool pool, struct threshold *threshold,
                          struct part_usage usage)
{
    const struct pool_state *state = &memory_beans(thread->vm)->pools[pool];
    bool is_for_collections = threshold == &state->when_collected, was_exceeded = threshold->is_exceeded;
    const char *sensor = is_for_collections ? "gcSensor" : "usageSensor";
    threshold->is_exceeded = threshold->bytes != 0 && usage.used_bytes >= threshold->bytes;
    if (!threshold->is_exceeded && was_exceeded) {
        call_virtual(thread, "clear", "()V", ARGUMENTS(value_object(named_get(global_get(state->bean), sensor))));
    } else if (threshold->is_exceeded && (!was_exceeded || is_for_collections)) {
        struct object *shown = memory_usage_new(thread, pool, usage);
        if (shown != NULL)
            call_virtual(
                thread, "trigger", "(ILjava/lang/management/MemoryUsage;)V",
                ARGUMENTS(value_object(named_get(global_get(state->bean), sensor)), value_int(1), value_object(shown)));
    }
    exception_take(thread);
}

/* A notification that fails, in a listener or for lack of memory, is dropped. */
static void report(struct thread *thread, const struct collection_record *record)
{
    struct memory_beans *beans = memory_beans(thread->vm);
    for (enum memory_pool pool = 0; pool < POOL_COUNT; pool++) {
        update_sensor(thread, pool, &beans->pools[pool].at_any_time, record->after.of[pool]);
        if (record->number != 0 && manager_has_pool(thread->vm, record->collector, pool))
            update_sensor(thread, pool, &beans->pools[pool].when_collected, record->after.of[pool]);
    }
    if (record->number != 0 && beans->managers[record->collector].has_listeners)
        notify_of_collection(thread, record);
    exception_take(thread);
}

static void run_notifier(struct thread *thread)
{
    struct memory_beans *beans = memory_beans(thread->vm);
    if (boot_attach_thread(thread, "Notification Thread"))
        thread_show_as_daemon(thread);
    exception_take(thread);
    for (;;) {
        while (utarray_len(&beans->unreported) == 0)
            thread_await(thread, beans, "waiting for a collection to report");
        struct collection_record record = *(const struct collection_record *)beans->unreported.d;
        utarray_erase(&beans->unreported, 0, 1);
        report(thread, &record);
    }
}

static void require_notifier(struct thread *thread)
{
    struct memory_beans *beans = memory_beans(thread->vm);
    beans->has_notifier = beans->has_notifier || thread_start_bare(thread->vm, run_notifier);
    if (!beans->has_notifier)
        throw_out_of_memory(thread, "unable to create the thread for notifications");
}

NATIVE(collector_set_notifying)
{
    memory_beans(thread->vm)->managers[manager_of_bean(thread->vm, arg_object(args, 1))].has_listeners =
        arg_bool(args, 2);
    require_notifier(thread);
    return NO_VALUE;
}

static struct pool_state *state_of(struct vm *vm, const struct object *bean)
{
    return &memory_beans(vm)->pools[pool_of_bean(vm, bean)];
}

/* The pool may be past the new threshold already. */
NATIVE(pool_set_usage_threshold)
{
    struct vm *vm = thread->vm;
    state_of(vm, arg_object(args, 0))->at_any_time.bytes = (uint64_t)arg_long(args, 2);
    require_notifier(thread);
    notifier_post(vm, &(struct collection_record){.after = memory_usage_with_heap(vm, heap_usage(vm))});
    return NO_VALUE;
}

NATIVE(pool_set_collection_threshold)
{
    state_of(thread->vm, arg_object(args, 0))->when_collected.bytes = (uint64_t)arg_long(args, 2);
    require_notifier(thread);
    return NO_VALUE;
}
