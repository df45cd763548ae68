/* jdk.internal.vm.ThreadSnapshot, from which the library writes HotSpotDiagnosticMXBean's thread dumps. No Java runs
 * while a thread is read, so it stands still. */
#include "vm/execution/interpreter/call.h"
#include "vm/execution/runtime/backtrace.h"
#include "vm/execution/thread/continuation.h"
#include "vm/execution/thread/deadlock.h"
#include "vm/execution/thread/java_thread.h"
#include "vm/library/natives/system/management/locks.h"

#define SNAPSHOT "jdk/internal/vm/ThreadSnapshot"
#define TRACE "[Ljava/lang/StackTraceElement;"

/* The ordinals of BlockerLockType. */
enum blocker_type { PARK_BLOCKER, WAITING_TO_LOCK, WAITING_ON };

static int32_t unmounted_status(const struct vm *vm, const struct object *java_thread)
{
    static const struct {
        const char *state;
        int32_t status;
    } stopped[] = {
        {"TERMINATED", STATUS_TERMINATED},
        {"BLOCKED", STATUS_ALIVE | STATUS_BLOCKED},
        {"PARKED", STATUS_ALIVE | STATUS_WAITING | STATUS_WITHOUT_TIMEOUT},
        {"WAIT", STATUS_ALIVE | STATUS_WAITING | STATUS_WITHOUT_TIMEOUT},
        {"TIMED_PARKED", STATUS_ALIVE | STATUS_WAITING | STATUS_WITH_TIMEOUT},
        {"TIMED_WAIT", STATUS_ALIVE | STATUS_WAITING | STATUS_WITH_TIMEOUT},
    };
    for (size_t i = 0; i < COUNT_OF(stopped); i++)
        if (virtual_thread_has_state(vm, java_thread, stopped[i].state))
            return stopped[i].status;
    return STATUS_ALIVE | STATUS_RUNNABLE;
}

static int32_t status_of(const struct vm *vm, const struct object *java_thread)
{
    bool is_virtual = thread_is_virtual(java_thread);
    const struct thread *stack = is_virtual ? virtual_thread_mounted(vm, java_thread) : thread_of(vm, java_thread);
    return stack != NULL ? thread_status(stack) : is_virtual ? unmounted_status(vm, java_thread) : STATUS_TERMINATED;
}

static bool is_in_region(const struct object *object)
{
    return ref_in_region(object_ref(object));
}

/* An object in a region must not be shown to another thread. A dump prints only a lock's class and identity hash, so a
 * blank object with those stands for it. */
static struct object *showable(struct thread *thread, struct object *lock)
{
    if (!is_in_region(lock))
        return lock;
    struct class *class = object_class(lock);
    int32_t hash = object_identity_hash(thread, lock);
    struct object *blank = class->component != NULL ? array_new(thread, class, 0) : object_new(thread, class);
    if (blank != NULL)
        blank->hash = (uint32_t)hash;
    return blank;
}

static bool describe_blocker(struct thread *thread, struct handle snapshot, const struct thread *target)
{
    struct blocker blocker = thread_blocker(target);
    bool is_blocked = NAMED_FIELD(int32_t, handle_get(snapshot), "threadStatus") & STATUS_BLOCKED;
    enum blocker_type type = !blocker.is_monitor ? PARK_BLOCKER : is_blocked ? WAITING_TO_LOCK : WAITING_ON;
    NAMED_FIELD(int32_t, handle_get(snapshot), "blockerTypeOrdinal") = (int32_t)type;
    return blocker.object == NULL || named_put(thread, snapshot, "blockerObject", showable(thread, blocker.object));
}

static struct object *lock_at(struct handle snapshot, int32_t index)
{
    return array_get_ref(named_get(handle_get(snapshot), "locks"), index);
}

static bool make_locks(struct thread *thread, struct handle snapshot, struct class *class, const struct lock_note *held)
{
    int32_t count = 0;
    for (const struct lock_note *note = held; note != NULL; note = note->next)
        count++;
    if (!named_put(thread, snapshot, "locks", array_new_refs(thread, class, count)))
        return false;
    for (int32_t i = 0; held != NULL; i++, held = held->next) {
        struct object *lock = object_new(thread, class);
        if (lock == NULL)
            return false;
        NAMED_FIELD(int32_t, lock, "depth") = held->depth;
        array_set_ref(thread, named_get(handle_get(snapshot), "locks"), i, lock);
    }
    return true;
}

/* Unlike a ThreadInfo, a dump has the monitor that a thread waits on among those that it has locked. */
static struct lock_note *note_monitors(struct thread *thread, struct pool *pool, struct handle snapshot,
                                       const struct thread *target)
{
    bool is_waiting = NAMED_FIELD(int32_t, handle_get(snapshot), "blockerTypeOrdinal") == WAITING_ON;
    return locks_note_monitors(thread, pool, target, is_waiting ? thread_blocker(target).object : NULL);
}

/* Making the entries may move the monitors on the heap, so they are noted again, and stored before any blank is made.
 */
static void describe_monitors(struct thread *thread, struct handle snapshot, struct class *lock_class,
                              const struct thread *target)
{
    __attribute__((cleanup(pool_free))) struct pool scratch = {0};
    if (!make_locks(thread, snapshot, lock_class, note_monitors(thread, &scratch, snapshot, target)))
        return;
    const struct lock_note *held = note_monitors(thread, &scratch, snapshot, target);
    int32_t index = 0;
    for (const struct lock_note *note = held; note != NULL; note = note->next, index++)
        if (!is_in_region(note->object))
            named_set(thread, lock_at(snapshot, index), "obj", note->object);
    for (index = 0; held != NULL && !exception_pending(thread); held = held->next, index++) {
        struct object *blank = is_in_region(held->object) ? showable(thread, held->object) : NULL;
        if (blank != NULL)
            named_set(thread, lock_at(snapshot, index), "obj", blank);
    }
}

static void describe_stack(struct thread *thread, struct handle snapshot, struct class *lock_class,
                           const struct thread *target)
{
    if (named_put(thread, snapshot, "stackTrace", backtrace_of_thread(thread, target)) &&
        describe_blocker(thread, snapshot, target))
        describe_monitors(thread, snapshot, lock_class, target);
    if (!exception_pending(thread)) /* the library decides which names of loaders and modules to print */
        call_static(thread, "java/lang/StackTraceElement", "of", "(" TRACE ")" TRACE,
                    ARGUMENTS(value_object(named_get(handle_get(snapshot), "stackTrace"))));
}

NATIVE(snapshot_thread)
{
    const struct vm *vm = thread->vm;
    struct class *lock_class = class_initialize_boot(thread, "java/lang/StackTraceElement") == NULL
                                   ? NULL
                                   : class_initialize_boot(thread, SNAPSHOT "$ThreadLock");
    int32_t status = status_of(vm, arg_object(args, 0));
    if (lock_class == NULL || status == STATUS_TERMINATED)
        return NO_VALUE;
    struct handle snapshot = handle_new(thread, object_new(thread, class_load_boot(thread, SNAPSHOT)));
    if (handle_get(snapshot) == NULL)
        return NO_VALUE;
    const struct object *java_thread = arg_object(args, 0);
    bool is_virtual = thread_is_virtual(java_thread);
    const struct thread *target = is_virtual ? virtual_thread_stack(vm, java_thread) : thread_of(vm, java_thread);
    NAMED_FIELD(int32_t, handle_get(snapshot), "threadStatus") = status;
    named_set(thread, handle_get(snapshot), "name", named_get(java_thread, "name"));
    if (is_virtual)
        named_set(thread, handle_get(snapshot), "carrierThread", named_get(java_thread, "carrierThread"));
    if (target != NULL)
        describe_stack(thread, snapshot, lock_class, target);
    return value_object(handle_get(snapshot));
}
