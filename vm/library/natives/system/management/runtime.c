/* The beans for the runtime and its classes. */
#include <unistd.h>

#include "vm/execution/interpreter/call.h"
#include "vm/execution/link/link.h"
#include "vm/execution/thread/clock.h"
#include "vm/library/natives/system/support.h"

NATIVE(runtime_interface_version)
{
    return value_object(string_new(thread, "4.0"));
}

NATIVE(runtime_process_id)
{
    return value_int(getpid());
}

NATIVE(runtime_start_time)
{
    return value_long(system_state(thread->vm)->started_wall_ns / NS_PER_MS);
}

NATIVE(runtime_uptime)
{
    return value_long((thread_read_wall_ns(thread) - system_state(thread->vm)->started_wall_ns) / NS_PER_MS);
}

NATIVE(bean_runtime_arguments)
{
    return call_static(thread, "jdk/internal/misc/VM", "getRuntimeArguments", "()[Ljava/lang/String;", NULL);
}

NATIVE(runtime_processors)
{
    union value runtime = call_static(thread, "java/lang/Runtime", "getRuntime", "()Ljava/lang/Runtime;", NULL);
    return exception_pending(thread) ? NO_VALUE : call_virtual(thread, "availableProcessors", "()I", &runtime);
}

NATIVE(classes_loaded)
{
    return value_long((int64_t)thread->vm->groups->loaded.classes);
}

NATIVE(classes_unloaded)
{
    return value_long((int64_t)thread->vm->groups->unloaded.classes);
}

NATIVE(none_counted)
{
    return value_long(0);
}

/* Java leaves it to the machine what to print. Logs belong to the host, so these switches are only remembered. */
#define VERBOSITY(subject, parameter)                                                     \
    NATIVE(subject##_set_verbose)                                                         \
    {                                                                                     \
        system_state(thread->vm)->is_verbose_about_##subject = arg_bool(args, parameter); \
        return NO_VALUE;                                                                  \
    }                                                                                     \
    NATIVE(subject##_is_verbose)                                                          \
    {                                                                                     \
        return value_int(system_state(thread->vm)->is_verbose_about_##subject);           \
    }

VERBOSITY(collections, 1)
VERBOSITY(classes, 0)
