#include "vm/execution/thread/dump.h"

#include <inttypes.h>

#include "vm/execution/link/link.h"
#include "vm/execution/runtime/backtrace.h"
#include "vm/execution/thread/deadlock.h"
#include "vm/execution/thread/scheduler.h"

static const char *state_name(const struct task *task)
{
    bool is_timed = timer_is_set(&task->timer);
    switch (task->activity) {
    case TASK_ENTERING:
        return "BLOCKED (on object monitor)";
    case TASK_WAITING:
        return is_timed ? "TIMED_WAITING (on object monitor)" : "WAITING (on object monitor)";
    case TASK_SLEEPING:
        return "TIMED_WAITING (sleeping)";
    case TASK_PARKED:
        return is_timed ? "TIMED_WAITING (parking)" : "WAITING (parking)";
    default:
        return "RUNNABLE";
    }
}

static void append_name(UT_string *dump, const struct thread *thread)
{
    char *name = task_name(thread->task);
    utstring_printf(dump, "\"%s\"", name);
    free(name);
}

static void append_blocker(UT_string *dump, const struct thread *thread)
{
    struct blocker blocker = thread_blocker(thread);
    if (blocker.object == NULL)
        return;
    const char *verb = thread->task->activity == TASK_ENTERING ? "waiting to lock"
                       : blocker.is_monitor                    ? "waiting on"
                                                               : "parking to wait for";
    utstring_printf(dump, "\t- %s a %s", verb, class_java_name(object_class(blocker.object)));
    if (blocker.owner != NULL) {
        utstring_printf(dump, " held by ");
        append_name(dump, blocker.owner);
    }
    utstring_printf(dump, "\n");
}

static void append_stack(UT_string *dump, const struct thread *thread)
{
    char *stack = backtrace_text(thread);
    int top_length = (int)(strcspn(stack, "\n") + (*stack != '\0'));
    utstring_printf(dump, "%.*s", top_length, stack);
    append_blocker(dump, thread);
    utstring_printf(dump, "%s", stack + top_length);
    free(stack);
}

static void append_unmounted(UT_string *dump, const struct thread *thread)
{
    utstring_printf(dump, "\n");
    append_name(dump, thread);
    utstring_printf(dump, " virtual\n");
    append_stack(dump, thread);
}

static void append_thread(UT_string *dump, const struct thread *thread)
{
    const struct vm *vm = thread->vm;
    const struct object *object = object_at(vm->base, thread->object);
    utstring_printf(dump, "\n");
    append_name(dump, thread);
    utstring_printf(dump, " #%" PRId64 "%s prio=%" PRId32 "\n   java.lang.Thread.State: %s\n",
                    OBJECT_FIELD(const int64_t, object, class_field_offset(vm->known.thread, "tid")),
                    thread->task->is_daemon ? " daemon" : "", task_priority(thread->task),
                    state_name(task_innermost(thread->task)));
    if (thread->task->mounted != NULL) {
        thread = &task_innermost(thread->task)->thread;
        utstring_printf(dump, "   Carrying a virtual thread\n");
    }
    append_stack(dump, thread);
}

char *threads_dump(const struct vm *vm)
{
    UT_string dump;
    utstring_init(&dump);
    utstring_printf(&dump, "Full thread dump:\n");
    for (const struct thread *thread = threads_first(vm); thread != NULL; thread = thread->next)
        if (thread_is_platform(thread) && thread->object != 0 && !thread->task->has_ended)
            append_thread(&dump, thread);
    unsigned virtual_count = 0;
    for (const struct thread *thread = threads_first(vm); thread != NULL; thread = thread->next)
        if (!thread_is_platform(thread) && task_is_unmounted(thread->task) && thread->object != 0 &&
            ++virtual_count <= MOST_VIRTUAL_THREADS_SHOWN)
            append_unmounted(&dump, thread);
    report_unshown_threads(&dump, virtual_count);
    utstring_body(&dump)[utstring_len(&dump) - 1] = '\0';
    return utstring_body(&dump);
}
