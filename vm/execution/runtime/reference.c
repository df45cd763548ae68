/* Tells awaited references from the class library's own, by the stack that makes them. The library's weak tables hold
 * nothing but heap memory, so they can wait until that is needed. */
#include <string.h>

#include "vm/execution/runtime/reference.h"
#include "vm/execution/thread/threads.h"
#include "vm/memory/heap/awaited.h"
#include "vm/memory/heap/heap.h"

struct method_pattern {
    const char *class_prefix, *name_prefix;
};

/* What these open is kept for good, or is released without the collector. */
static const struct method_pattern housekeepers[] = {
    {"", "<clinit>"},
    {"jdk/internal/loader/BuiltinClassLoader", "loadClass"},
    {"jdk/internal/loader/URLClassPath", ""},
    {"java/lang/invoke/MethodHandleNatives", ""}, /* call sites */
    {"sun/nio/ch/Util", ""},                      /* a thread's buffers for channels */
    {"sun/nio/fs/NativeBuffer", ""},              /* and for paths */
};

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_housekeeper(const struct method *method)
{
    for (const struct method_pattern *each = housekeepers; each < housekeepers + COUNT_OF(housekeepers); each++)
        if (starts_with(method->class->name, each->class_prefix) && starts_with(method->name, each->name_prefix))
            return true;
    return false;
}

/* Whether a method of the library makes weak references of this class for its caller, and not for itself. */
static bool acts_for_caller(const struct method *method, const struct class *class)
{
    const char *name = method->class->name;
    return method_is_hidden(method) || starts_with(name, "java/lang/ref") || /* and java/lang/reflect */
           starts_with(name, "jdk/internal/reflect/") ||
           (starts_with(name, "java/util/") && starts_with(class->name, "java/util/WeakHashMap"));
}

static bool is_awaited(const struct thread *thread, const struct class *class)
{
    if (!thread->vm->counting || class->strength == REFERENCE_SOFT)
        return false;
    for (struct frame_cursor at = frames_top(thread); at.method != NULL; frames_next(&at)) {
        if (!class_in_library(at.method->class))
            return true;
        if (is_housekeeper(at.method) || (class->strength == REFERENCE_WEAK && !acts_for_caller(at.method, class)))
            return false;
    }
    return class->strength != REFERENCE_WEAK;
}

void reference_note_construction(struct thread *thread)
{
    const jref *receiver = &thread->frame->slots[0];
    if (!is_awaited(thread, object_class(object_at(thread->vm->base, *receiver))))
        return;
    awaited_make_way(thread);
    while (awaited_take_owed_turn(thread->vm))
        thread_yield(thread);
    awaited_add(thread->vm, *receiver);
}

void references_await_pending(struct thread *thread)
{
    while (!heap_has_pending_references(thread->vm))
        thread_await(thread, thread->vm->heap, "waiting for the collector");
}

void references_wake_handler(struct vm *vm)
{
    threads_wake(vm, vm->heap);
}

bool references_is_cleaner_idling(const struct thread *thread)
{
    static const char *const waiters[] = {"jdk/internal/misc/Unsafe", "java/lang/Object",
                                          "java/util/concurrent/locks/"};
    struct frame_cursor at = frames_top(thread);
    for (size_t i = 0; i < COUNT_OF(waiters); i++)
        while (at.method != NULL && starts_with(at.method->class->name, waiters[i]))
            frames_next(&at);
    bool is_at_queue = false;
    for (; at.method != NULL && strcmp(at.method->class->name, "java/lang/ref/ReferenceQueue") == 0; frames_next(&at))
        is_at_queue = true;
    return is_at_queue && at.method != NULL && strcmp(at.method->class->name, "jdk/internal/ref/CleanerImpl") == 0;
}
