/* Boots java.base, and shuts it down. */
#include <unistd.h>

#include "vm/execution/interpreter/call.h"
#include "vm/execution/link/link.h"
#include "vm/execution/placement/store.h"
#include "vm/execution/runtime/allocate.h"
#include "vm/execution/runtime/backtrace.h"
#include "vm/execution/runtime/exception.h"
#include "vm/execution/runtime/string.h"
#include "vm/execution/thread/threads.h"
#include "vm/library/boot/boot.h"

/* Ends the run with the pending exception and its causes. */
static _Noreturn void fail(struct thread *thread, const char *report, bool with_traces)
{
    struct pool *pool = &thread->vm->pool;
    struct object *throwable = exception_take(thread);
    for (;;) {
        char *text = exception_text(thread, throwable), *trace = backtrace_recorded_text(thread, throwable);
        report = pool_format(pool, "%s%s\n%s", report, text, with_traces ? trace : "");
        free(text);
        free(trace);
        struct object *cause = object_get_ref(throwable, thread->vm->exceptions->cause_offset);
        if (cause == NULL || cause == throwable)
            vm_stop(thread, ESCAPADE_NOT_STARTED, "%.*s", (int)strlen(report) - 1, report);
        report = pool_format(pool, "%sCaused by: ", report);
        throwable = cause;
    }
}

static void require_success(struct thread *thread)
{
    if (exception_pending(thread))
        fail(thread, "the class library failed to start: ", true);
}

static struct class *initialize(struct thread *thread, const char *name)
{
    struct class *class = class_initialize_boot(thread, name);
    require_success(thread);
    return class;
}

static void set_static(struct vm *vm, const struct class *class, const char *name, int32_t value)
{
    const struct field *field = class_find_field(class, name, NULL);
    value_store(vm->statics, field->offset, field->type, value_int(value));
}

static void set_unsafe_constants(struct thread *thread)
{
    struct class *constants = initialize(thread, "jdk/internal/misc/UnsafeConstants");
    set_static(thread->vm, constants, "ADDRESS_SIZE0", sizeof(void *));
    set_static(thread->vm, constants, "PAGE_SIZE", (int32_t)sysconf(_SC_PAGESIZE));
    set_static(thread->vm, constants, "UNALIGNED_ACCESS", true);
}

/* Thread's constructor copies from the current thread, so the object is attached before it is constructed. */
bool boot_attach_thread(struct thread *thread, const char *name)
{
    HANDLE_SCOPE(thread);
    struct class *class = thread->vm->known.thread;
    struct handle text = handle_new(thread, string_new(thread, name));
    struct object *object = exception_pending(thread) ? NULL : object_new(thread, class);
    if (object == NULL)
        return false;
    thread_attach(thread, object);
    struct object *group = global_get((struct global){thread->vm->main_group});
    call_method(thread, class_find_method(class, "<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"),
                ARGUMENTS(value_object(object), value_object(group), value_object(handle_get(text))));
    thread_publish_state(thread);
    return !exception_pending(thread);
}

static void create_main_thread(struct thread *thread)
{
    HANDLE_SCOPE(thread);
    struct class *group_class = initialize(thread, "java/lang/ThreadGroup");
    struct handle parent = handle_new(thread, call_constructor(thread, group_class, "()V", NULL));
    require_success(thread);
    struct object *name = string_new(thread, "main");
    require_success(thread);
    struct object *group = call_constructor(thread, group_class, "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V",
                                            ARGUMENTS(value_object(handle_get(parent)), value_object(name)));
    require_success(thread);
    thread->vm->main_group = global_new(thread, group).slot;
    initialize(thread, "java/lang/Thread");
    threads_find_fields(thread);
    require_success(thread);
    boot_attach_thread(thread, "main");
    require_success(thread);
}

/* Does the work of System.initPhase2, which would print its failure on the program's standard output. */
static void start_modules(struct thread *thread, const struct class *system)
{
    union value layer =
        call_static(thread, "jdk/internal/module/ModuleBootstrap", "boot", "()Ljava/lang/ModuleLayer;", NULL);
    if (exception_pending(thread)) /* the cause is in the module options, so a trace would not help */
        fail(thread, "the modules cannot be set up: ", false);
    object_set_ref(thread, thread->vm->statics, class_find_field(system, "bootLayer", NULL)->offset, layer.object);
    call_static(thread, "jdk/internal/misc/VM", "initLevel", "(I)V", ARGUMENTS(value_int(2)));
    require_success(thread);
}

/* On JDK 21 the common cleaner allocates when it first waits. Loading the main class would start it, and those objects
 * would count as the program's own. */
static void settle_common_cleaner(struct thread *thread)
{
    enum { QUEUES_WAIT_ON_LOCKS = 21 };
    if (thread->vm->jdk->feature_version != QUEUES_WAIT_ON_LOCKS)
        return;
    initialize(thread, "jdk/internal/ref/CleanerFactory");
    thread_yield(thread);
}

void boot_library(struct thread *thread)
{
    struct vm *vm = thread->vm;
    struct escapade_error error;
    if (!link_start(thread, &error))
        vm_stop(thread, ESCAPADE_NOT_STARTED, "%s", error.message);
    vm->statics->class_id = class_id(vm->known.object);
    exceptions_create(vm);

    initialize(thread, "java/lang/String");
    struct class *system = initialize(thread, "java/lang/System");
    initialize(thread, "java/lang/Class");
    set_unsafe_constants(thread);
    create_main_thread(thread);
    initialize(thread, "java/lang/Module");
    initialize(thread, "java/lang/reflect/Method");
    initialize(thread, "java/lang/ref/Finalizer");
    call_static(thread, system->name, "initPhase1", "()V", NULL);
    require_success(thread);
    exceptions_reserve(thread);
    require_success(thread);
    initialize(thread, "java/lang/reflect/InvocationTargetException"); /* it may first be needed on a full stack */
    initialize(thread, "java/lang/invoke/MethodHandleNatives");        /* reflection on method handles waits for this */
    initialize(thread, "java/lang/StrictMath"); /* or boot would load it only under a trace, which has no intrinsics */
    start_modules(thread, system);
    call_static(thread, system->name, "initPhase3", "()V", NULL);
    require_success(thread);
    settle_common_cleaner(thread);
}

void boot_grant_access(struct thread *thread, const char *packages, bool is_open)
{
    struct object *list = string_new(thread, packages);
    if (list != NULL)
        call_static(thread, "sun/launcher/LauncherHelper", "addExportsOrOpens", "(Ljava/lang/String;Z)V",
                    ARGUMENTS(value_object(list), value_int(is_open)));
}

void boot_shut_down(struct thread *thread)
{
    call_static(thread, "java/lang/Shutdown", "shutdown", "()V", NULL);
    exception_take(thread);
}

void boot_exit(struct thread *thread)
{
    call_static(thread, "java/lang/Shutdown", "exit", "(I)V", ARGUMENTS(value_int(0)));
}

/* The library starts a thread for the handler, and needs a current one to be its parent. */
bool boot_dispatch_signal(struct thread *thread, int signal_number)
{
    struct vm *vm = thread->vm;
    if (boot_attach_thread(thread, "Signal Dispatcher"))
        call_static(thread, "jdk/internal/misc/Signal", "dispatch", "(I)V", ARGUMENTS(value_int(signal_number)));
    if (thread->object != 0) /* the object must not outlive the thread as a live one */
        OBJECT_FIELD(int64_t, object_at(vm->base, thread->object), class_field_offset(vm->known.thread, "eetop")) = 0;
    return exception_take(thread) == NULL;
}
