/* The report for a run in which no thread can ever run again. */
#include "vm/interpreter/frames.h"
#include "vm/object/backtrace.h"
#include "vm/thread/scheduler.h"

static void append_name(UT_string *report, const struct task *task)
{
    char *name = task_name(task);
    utstring_printf(report, "\"%s\"", name);
    free(name);
}

static const char *class_name_of(const struct object *object)
{
    return class_java_name(object_class(object));
}

static void append_cause(UT_string *report, const struct task *task)
{
    if (task->activity == TASK_ENTERING) {
        utstring_printf(report, "waiting to lock a %s", class_name_of(handle_get(task->monitor_object)));
        const struct task *owner = monitor_owner(task->thread.vm->scheduler, task->monitor);
        if (owner != NULL) {
            utstring_printf(report, " held by ");
            append_name(report, owner);
        }
    } else if (task->activity == TASK_WAITING) {
        utstring_printf(report, "waiting on a %s", class_name_of(handle_get(task->monitor_object)));
    } else if (task->activity == TASK_AWAITING) {
        utstring_printf(report, "%s", task->condition_description);
    } else {
        utstring_printf(report, "%s",
                        task->activity == TASK_PARKED     ? "parked"
                        : task->activity == TASK_SLEEPING ? "sleeping for ever"
                                                          : "suspended");
    }
}

/* The library's own threads that wait for the collector have no part in a deadlock. */
static bool is_idle_service(const struct task *task)
{
    if (!task->is_daemon || (task->activity != TASK_WAITING && task->activity != TASK_AWAITING))
        return false;
    for (struct frame_cursor at = frames_top(&task->thread); at.method != NULL; frames_next(&at))
        if (!class_in_library(at.method->class))
            return false;
    const char *name = object_class(object_at(task->thread.vm->base, task->thread.object))->name;
    return strncmp(name, "java/lang/ref/", strlen("java/lang/ref/")) == 0 ||
           strcmp(name, "jdk/internal/misc/InnocuousThread") == 0;
}

static void append_task(UT_string *report, const struct task *task)
{
    utstring_printf(report, "\n");
    append_name(report, task);
    utstring_printf(report, "%s ", task->is_daemon ? " (daemon)" : "");
    append_cause(report, task);
    char *stack = backtrace_text(&task->thread);
    utstring_printf(report, "\n%s", stack);
    free(stack);
}

void deadlock_report(struct scheduler *scheduler)
{
    UT_string report;
    utstring_init(&report);
    utstring_printf(&report, "deadlock: no thread can ever run again\n");
    for (const struct thread *thread = scheduler->first_live; thread != NULL; thread = thread->next)
        if (frames_top(thread).method != NULL && !is_idle_service(thread->task))
            append_task(&report, thread->task);
    const char *text = pool_string(&scheduler->vm->pool, utstring_body(&report), utstring_len(&report) - 1);
    utstring_done(&report);
    vm_stop(&scheduler->running->thread, ESCAPADE_DEADLOCKED, "%s", text);
}
