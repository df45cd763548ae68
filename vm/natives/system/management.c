/* The part of java.lang.management that programs use to report on themselves: the runtime, the heap, one collector and
 * the list of threads. Every optional feature stays marked as unsupported, which the library reports itself. */
#include <time.h>
#include <unistd.h>

#include "vm/heap/heap.h"
#include "vm/interpreter/call.h"
#include "vm/link/link.h"
#include "vm/natives/system/support.h"
#include "vm/object/string.h"

enum { NS_PER_MS = 1000000, UNDEFINED = -1 };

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
    return value_long((scheduler_wall_ns(thread->vm) - system_state(thread->vm)->started_wall_ns) / NS_PER_MS);
}

static size_t count_of_words(const char *const *words)
{
    size_t count = 0;
    while (words != NULL && words[count] != NULL)
        count++;
    return count;
}

/* The -D and -ea options, which a program may pass on to any other machine. */
NATIVE(runtime_arguments)
{
    const struct escapade_vm_options *options = &thread->vm->options;
    size_t properties = count_of_words(options->properties), count = properties + count_of_words(options->assertions);
    char **words = memory_zeroed(count + 1, sizeof *words);
    for (size_t i = 0; i < count; i++)
        words[i] = i < properties ? memory_format("-D%s", options->properties[i])
                                  : memory_format("%s", options->assertions[i - properties]);
    struct object *array = system_new_strings(thread, (const char *const *)words, count);
    for (size_t i = 0; i < count; i++)
        free(words[i]);
    free(words);
    return value_object(array);
}

static union value ask_runtime(struct thread *thread, const char *method, const char *descriptor)
{
    union value runtime = call_static(thread, "java/lang/Runtime", "getRuntime", "()Ljava/lang/Runtime;", NULL);
    return exception_pending(thread) ? NO_VALUE : call_virtual(thread, method, descriptor, &runtime);
}

NATIVE(runtime_processors)
{
    return ask_runtime(thread, "availableProcessors", "()I");
}

NATIVE(process_cpu_time)
{
    struct timespec spent;
    if (clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &spent) < 0)
        return value_long(UNDEFINED);
    return value_long(spent.tv_sec * INT64_C(1000) * NS_PER_MS + spent.tv_nsec);
}

NATIVE(physical_memory)
{
    return value_long(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
}

/* Outside the heap, this counts the metadata of classes and methods. */
NATIVE(memory_usage)
{
    const struct vm *vm = thread->vm;
    struct class *class = class_load_boot(thread, "java/lang/management/MemoryUsage");
    int64_t used = vm->metadata_top - (vm->base + SPACE_METADATA), committed = used, limit = UNDEFINED;
    if (class != NULL && arg_bool(args, 1)) {
        committed = ask_runtime(thread, "totalMemory", "()J").j;
        used = (int64_t)heap_used_bytes(vm);
        committed = committed > used ? committed : used;
        limit = committed > (int64_t)vm->options.max_heap_bytes ? committed : (int64_t)vm->options.max_heap_bytes;
    }
    if (exception_pending(thread))
        return NO_VALUE;
    return value_object(
        call_constructor(thread, class, "(JJJJ)V",
                         ARGUMENTS(value_long(UNDEFINED), value_long(used), value_long(committed), value_long(limit))));
}

static struct object *new_beans(struct thread *thread, const char *interface, int32_t length)
{
    struct class *class = class_load_boot(thread, interface);
    return class == NULL ? NULL : array_new_refs(thread, class, length);
}

/* The heap is not divided into pools. */
NATIVE(memory_pools)
{
    return value_object(new_beans(thread, "java/lang/management/MemoryPoolMXBean", 0));
}

NATIVE(memory_managers)
{
    struct handle beans = handle_new(thread, new_beans(thread, "java/lang/management/MemoryManagerMXBean", 1));
    if (exception_pending(thread))
        return NO_VALUE;
    struct object *name = string_new(thread, escapade_collector_name(thread->vm->options.collector));
    if (name == NULL)
        return NO_VALUE;
    union value bean =
        call_static(thread, "sun/management/ManagementFactoryHelper", "createGarbageCollector",
                    "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/management/GarbageCollectorMXBean;",
                    ARGUMENTS(value_object(name), value_object(NULL)));
    if (!exception_pending(thread))
        array_set_ref(thread, handle_get(beans), 0, bean.object);
    return value_object(handle_get(beans));
}

NATIVE(collection_count)
{
    return value_long((int64_t)heap_totals(thread->vm)->collections);
}

NATIVE(collection_time)
{
    return value_long((int64_t)heap_totals(thread->vm)->pause_ns / NS_PER_MS);
}

NATIVE(threads_list)
{
    return call_static(thread, "java/lang/Thread", "getThreads", "()[Ljava/lang/Thread;", NULL);
}

NATIVE(threads_count)
{
    union value threads = threads_list(thread, args);
    return exception_pending(thread) ? NO_VALUE : value_int(array_length(threads.object));
}

static const struct native machine_rows[] = {
    {"getVersion0", "()Ljava/lang/String;", runtime_interface_version},
    {"initOptionalSupportFields", "()V", native_nothing_to_prepare},
    {"getProcessId", "()I", runtime_process_id},
    {"getStartupTime", "()J", runtime_start_time},
    {"getUptime0", "()J", runtime_uptime},
    {"getVmArguments0", "()[Ljava/lang/String;", runtime_arguments},
    {"getAvailableProcessors", "()I", runtime_processors},
    {"getLiveThreadCount", "()I", threads_count},
    {0},
};

static const struct native memory_rows[] = {
    {"getMemoryUsage0", NULL, memory_usage},
    {"getMemoryPools0", NULL, memory_pools},
    {"getMemoryManagers0", NULL, memory_managers},
    {0},
};

static const struct native manager_rows[] = {
    {"getMemoryPools0", NULL, memory_pools},
    {0},
};

static const struct native collector_rows[] = {
    {"getCollectionCount", "()J", collection_count},
    {"getCollectionTime", "()J", collection_time},
    {0},
};

static const struct native thread_rows[] = {
    {"getThreads", "()[Ljava/lang/Thread;", threads_list},
    {0},
};

static const struct native system_rows[] = {
    {"initialize0", "()V", native_nothing_to_prepare},
    {"getProcessCpuTime0", "()J", process_cpu_time},
    {"getTotalMemorySize0", "()J", physical_memory},
    {0},
};

static const struct native container_rows[] = {
    {"isUseContainerSupport", "()Z", system_feature_absent},
    {0},
};

const struct native_class management_natives[] = {
    {"sun/management/VMManagementImpl", machine_rows},
    {"sun/management/MemoryImpl", memory_rows},
    {"sun/management/MemoryManagerImpl", manager_rows},
    {"sun/management/GarbageCollectorImpl", collector_rows},
    {"sun/management/ThreadImpl", thread_rows},
    {"com/sun/management/internal/OperatingSystemImpl", system_rows},
    {"jdk/internal/platform/CgroupMetrics", container_rows},
    {0},
};
