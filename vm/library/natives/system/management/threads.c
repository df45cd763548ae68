/* ThreadMXBean. Waits are counted, but not timed. */
#include "vm/execution/interpreter/call.h"
#include "vm/execution/link/link.h"
#include "vm/execution/runtime/backtrace.h"
#include "vm/execution/thread/deadlock.h"
#include "vm/execution/thread/java_thread.h"
#include "vm/execution/thread/usage.h"
#include "vm/library/natives/system/management/locks.h"
#include "vm/library/natives/system/support.h"

enum { UNKNOWN = -1, CURRENT_THREAD = 0, WHOLE_STACK = -1 };

NATIVE(declare_support)
{
    static const char *const supported[] = {"currentThreadCpuTimeSupport", "otherThreadCpuTimeSupport",
                                            "threadAllocatedMemorySupport", "synchronizerUsageSupport",
                                            "objectMonitorUsageSupport"};
    struct class *class = class_load_boot(thread, "sun/management/VMManagementImpl");
    for (size_t i = 0; class != NULL && i < COUNT_OF(supported); i++)
        OBJECT_FIELD(uint8_t, thread->vm->statics, class_field_offset(class, supported[i])) = true;
    return NO_VALUE;
}

NATIVE(start_metering)
{
    thread_usage(thread);
    return value_int(true);
}

NATIVE(count_live)
{
    return value_int(threads_census(thread->vm).live);
}

NATIVE(count_daemons)
{
    return value_int(threads_census(thread->vm).daemons);
}

NATIVE(count_peak)
{
    return value_int(threads_census(thread->vm).peak);
}

NATIVE(count_started)
{
    return value_long(threads_census(thread->vm).started);
}

NATIVE(reset_peak)
{
    threads_reset_peak(thread->vm);
    return NO_VALUE;
}

NATIVE(list_threads)
{
    return call_static(thread, "java/lang/Thread", "getThreads", "()[Ljava/lang/Thread;", NULL);
}

static struct object *object_of(const struct thread *thread)
{
    return thread == NULL ? NULL : object_or_null(thread->vm->base, thread->object);
}

/* NULL if no such thread is alive. */
static const struct thread *thread_with_id(const struct thread *thread, int64_t id)
{
    if (id == CURRENT_THREAD)
        return thread;
    for (const struct thread *each = threads_first(thread->vm); each != NULL; each = each->next)
        if (thread_is_platform(each) && each->object != 0 && NAMED_FIELD(int64_t, object_of(each), "tid") == id)
            return each;
    return NULL;
}

static struct thread_usage usage_of(const struct thread *thread, int64_t id)
{
    const struct thread *target = thread_with_id(thread, id);
    return target == NULL ? (struct thread_usage){UNKNOWN, UNKNOWN, UNKNOWN} : thread_usage(target);
}

/* The library asks about one thread, or fills an array for several. */
#define METER(member)                                                      \
    NATIVE(member##_of_one)                                                \
    {                                                                      \
        return value_long(usage_of(thread, arg_long(args, 0)).member);     \
    }                                                                      \
    NATIVE(member##_of_each)                                               \
    {                                                                      \
        const int64_t *ids = ARRAY_ELEMENTS(int64_t, arg_object(args, 0)); \
        int64_t *results = ARRAY_ELEMENTS(int64_t, arg_object(args, 1));   \
        for (int32_t i = 0; i < array_length(arg_object(args, 0)); i++)    \
            results[i] = usage_of(thread, ids[i]).member;                  \
        return NO_VALUE;                                                   \
    }

METER(cpu_ns)
METER(user_ns)
METER(allocated_bytes)

NATIVE(allocated_by_all)
{
    return value_long(threads_usage(thread->vm).allocated_bytes);
}

static struct object *deadlocked_threads(struct thread *thread, bool monitors_only)
{
    int32_t count = 0;
    for (const struct thread *each = threads_first(thread->vm); each != NULL; each = each->next)
        count += thread_is_platform(each) && thread_is_deadlocked(each, monitors_only);
    struct object *found = count == 0 ? NULL : array_new_refs(thread, thread->vm->known.thread, count);
    int32_t index = 0;
    for (const struct thread *each = threads_first(thread->vm); found != NULL && each != NULL; each = each->next)
        if (index < count && thread_is_platform(each) && thread_is_deadlocked(each, monitors_only))
            array_set_ref(thread, found, index++, object_of(each));
    return found;
}

NATIVE(deadlocked_on_monitors)
{
    return value_object(deadlocked_threads(thread, true));
}

NATIVE(deadlocked_on_any_lock)
{
    return value_object(deadlocked_threads(thread, false));
}

struct detail {
    int32_t max_depth;
    bool with_monitors;
    const struct lock_note *synchronizers; /* of all threads, if they were asked for */
};

/* NULL for a thread that is not alive. Running Java may end the target, so everything is read from it first. */
static struct object *describe(struct thread *thread, struct class *info_class, int64_t id, struct detail detail)
{
    HANDLE_SCOPE(thread);
    const struct thread *target = thread_with_id(thread, id);
    if (target == NULL)
        return NULL;
    struct blocker blocker = thread_blocker(target);
    int32_t status = thread_status(target);
    struct thread_waits waits = thread_waits(target);
    struct handle subject = handle_new(thread, object_of(target)), owner = handle_new(thread, object_of(blocker.owner));
    __attribute__((cleanup(pool_free))) struct pool scratch = {0};
    struct lock_notes locks = locks_note(thread, &scratch, target, detail.with_monitors);
    struct object *stack = backtrace_of_thread(thread, target);
    if (stack != NULL && detail.max_depth != WHOLE_STACK && detail.max_depth < array_length(stack))
        stack = call_static(thread, "java/util/Arrays", "copyOf", "([Ljava/lang/Object;I)[Ljava/lang/Object;",
                            ARGUMENTS(value_object(stack), value_int(detail.max_depth)))
                    .object;
    if (exception_pending(thread))
        return NULL;
    union value unknown = value_long(UNKNOWN);
    struct object *made =
        call_constructor(thread, info_class,
                         "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ[Ljava/lang/StackTraceElement;)V",
                         ARGUMENTS(value_object(handle_get(subject)), value_int(status), value_object(NULL),
                                   value_object(handle_get(owner)), value_long(waits.blocked), unknown,
                                   value_long(waits.waited), unknown, value_object(stack)));
    if (made == NULL)
        return NULL;
    struct handle info = handle_new(thread, made);
    locks_describe(thread, info, locks);
    if (!exception_pending(thread))
        locks_describe_synchronizers(thread, info, detail.synchronizers);
    return handle_get(info);
}

static struct class *info_class_ready(struct thread *thread)
{
    return class_initialize_boot(thread, "java/lang/StackTraceElement") == NULL
               ? NULL
               : class_initialize_boot(thread, "java/lang/management/ThreadInfo");
}

static void describe_each(struct thread *thread, struct handle ids, struct detail detail, struct handle infos)
{
    struct class *info_class = info_class_ready(thread);
    for (int32_t i = 0; !exception_pending(thread) && i < array_length(handle_get(ids)); i++) {
        struct object *info = describe(thread, info_class, ARRAY_ELEMENTS(int64_t, handle_get(ids))[i], detail);
        array_set_ref(thread, handle_get(infos), i, info);
    }
}

NATIVE(fill_infos)
{
    describe_each(thread, arg_handle(args, 0), (struct detail){.max_depth = arg_int(args, 1)}, arg_handle(args, 2));
    return NO_VALUE;
}

static struct object *all_ids(struct thread *thread, struct arguments args)
{
    union value listed = native_list_threads(thread, args);
    if (exception_pending(thread))
        return NULL;
    struct handle threads = handle_new(thread, listed.object);
    struct object *ids = array_new_primitive(thread, TYPE_LONG, array_length(listed.object));
    if (ids == NULL)
        return NULL;
    int64_t *elements = ARRAY_ELEMENTS(int64_t, ids);
    for (int32_t i = 0; i < array_length(ids); i++)
        elements[i] = NAMED_FIELD(int64_t, array_get_ref(handle_get(threads), i), "tid");
    return ids;
}

NATIVE(new_infos)
{
    struct handle ids = handle_new(thread, arg_object(args, 0) != NULL ? arg_object(args, 0) : all_ids(thread, args));
    struct class *info_class = exception_pending(thread) ? NULL : info_class_ready(thread);
    if (info_class == NULL)
        return NO_VALUE;
    struct handle infos = handle_new(thread, array_new_refs(thread, info_class, array_length(handle_get(ids))));
    __attribute__((cleanup(pool_free))) struct pool scratch = {0};
    struct detail detail = {.max_depth = arg_int(args, 3), .with_monitors = arg_bool(args, 1)};
    if (arg_bool(args, 2) && !exception_pending(thread))
        detail.synchronizers = locks_find_synchronizers(thread, &scratch);
    if (!exception_pending(thread))
        describe_each(thread, ids, detail, infos);
    return value_object(handle_get(infos));
}
