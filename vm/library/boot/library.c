/* Boots java.base 17. */
#include <unistd.h>

#include "analysis/support/error.h"
#include "vm/execution/interpreter/call.h"
#include "vm/execution/link/link.h"
#include "vm/execution/placement/store.h"
#include "vm/execution/runtime/allocate.h"
#include "vm/execution/runtime/backtrace.h"
#include "vm/execution/runtime/box.h"
#include "vm/execution/runtime/exception.h"
#include "vm/execution/runtime/string.h"
#include "vm/execution/thread/threads.h"
#include "vm/library/boot/boot.h"
#include "vm/library/boot/needs.h"
#include "vm/library/boot/platform.h"

enum { SUPPORTED_FEATURE_VERSION = 17 };

bool boot_supports(const struct jdk *jdk, struct escapade_error *error)
{
    static const struct needed_class *const needs[] = {needs_of_language, needs_of_system, needs_of_management, NULL};
    if (jdk->feature_version == SUPPORTED_FEATURE_VERSION)
        return needs_check(jdk, needs, error);
    return error_set(error, ESCAPADE_ERROR_VERSION,
                     "unsupported JDK: %s is version %s, and running a program needs JDK %d (choose one with --jdk)",
                     jdk->home, jdk->version, SUPPORTED_FEATURE_VERSION);
}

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
    struct object *group =
        call_constructor(thread, group_class, "(Ljava/lang/Void;Ljava/lang/ThreadGroup;Ljava/lang/String;)V",
                         ARGUMENTS(value_object(NULL), value_object(handle_get(parent)), value_object(name)));
    require_success(thread);
    thread->vm->main_group = global_new(thread, group).slot;
    initialize(thread, "java/lang/Thread");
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
    start_modules(thread, system);
    call_static(thread, system->name, "initPhase3", "()V", NULL);
    require_success(thread);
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

static const char *command_line(struct pool *pool, const struct escapade_vm_options *options)
{
    if (options->main == NULL)
        return "";
    size_t count = texts_count(options->arguments), length = strlen(options->main);
    for (size_t i = 0; i < count; i++)
        length += 1 + strlen(options->arguments[i]);
    char *line = POOL_NEW(pool, char, length + 1), *end = stpcpy(line, options->main);
    for (size_t i = 0; i < count; i++)
        end = stpcpy(stpcpy(end, " "), options->arguments[i]);
    return line;
}

/* Keys and values alternate, and the last value of a key holds. */
struct properties {
    UT_array texts;
    struct pool pool;
};

static void add_property(struct properties *properties, const char *key, const char *value)
{
    utarray_push_back(&properties->texts, &key);
    utarray_push_back(&properties->texts, &value);
}

static void add_defaults(struct properties *properties, const struct escapade_vm_options *options)
{
    struct pool *pool = &properties->pool;
    add_property(properties, "java.home", options->jdk_home);
    add_property(properties, "java.class.path", options->is_jar ? options->main : options->class_path);
    add_property(properties, "java.library.path", platform_library_path(pool));
    add_property(properties, "sun.boot.library.path", pool_format(pool, "%s/lib", options->jdk_home));
    add_property(properties, "sun.java.command", command_line(pool, options));
    add_property(properties, "sun.java.launcher", "SUN_STANDARD");
}

/* What -D cannot replace. */
static void add_facts(struct properties *properties, const struct escapade_vm_options *options)
{
    struct pool *pool = &properties->pool;
    add_property(properties, "java.vm.specification.name", "Java Virtual Machine Specification");
    add_property(properties, "java.vm.specification.vendor", "Oracle Corporation");
    add_property(properties, "java.vm.specification.version", pool_format(pool, "%d", SUPPORTED_FEATURE_VERSION));
    add_property(properties, "java.vm.name", "Escapade 64-Bit VM");
    add_property(properties, "java.vm.vendor", "Escapade");
    add_property(properties, "java.vm.version", ESCAPADE_VERSION);
    add_property(properties, "java.vm.info", "interpreted mode");
    add_property(properties, "jdk.debug", "release");
    if (options->is_module)
        add_property(properties, "jdk.module.main", pool_string(pool, options->main, strcspn(options->main, "/")));
    if (options->boot_class_path != NULL)
        add_property(properties, "jdk.boot.class.path.append", options->boot_class_path);
    for (size_t i = 0; i < texts_count(options->module_patches); i++)
        add_property(properties, pool_format(pool, "jdk.module.patch.%zu", i), options->module_patches[i]);
}

struct object *boot_vm_properties(struct thread *thread)
{
    const struct escapade_vm_options *options = &thread->vm->options;
    struct properties properties = {0};
    utarray_init(&properties.texts, &ut_ptr_icd);
    add_defaults(&properties, options);
    for (size_t i = 0; i < texts_count(options->properties); i++) {
        const char *property = options->properties[i], *key_end = strchrnul(property, '=');
        add_property(&properties, pool_string(&properties.pool, property, (size_t)(key_end - property)),
                     *key_end == '=' ? key_end + 1 : "");
    }
    add_facts(&properties, options);
    struct object *array = string_new_array(thread, utarray_front(&properties.texts), utarray_len(&properties.texts));
    utarray_done(&properties.texts);
    pool_free(&properties.pool);
    return array;
}

/* The indexes of SystemProps.Raw. The gaps are for proxies, which Linux does not set. */
enum platform_slot {
    DISPLAY_COUNTRY,
    DISPLAY_LANGUAGE,
    DISPLAY_SCRIPT,
    DISPLAY_VARIANT,
    FILE_ENCODING,
    FILE_SEPARATOR,
    FORMAT_COUNTRY,
    FORMAT_LANGUAGE,
    FORMAT_SCRIPT,
    FORMAT_VARIANT,
    TEMPORARY_FOLDER = 18,
    LINE_SEPARATOR,
    OS_ARCH,
    OS_NAME,
    OS_VERSION,
    PATH_SEPARATOR,
    DATA_MODEL = 28,
    CPU_ENDIAN,
    UNICODE_ENCODING = 31,
    FILE_NAME_ENCODING,
    STDERR_ENCODING = 34,
    STDOUT_ENCODING,
    USER_DIR,
    USER_HOME,
    USER_NAME,
    PLATFORM_SLOT_COUNT,
};

struct object *boot_platform_properties(struct thread *thread)
{
    struct platform platform = platform_describe(&thread->vm->pool);
    if (platform.user_dir == NULL)
        vm_stop(thread, ESCAPADE_NOT_STARTED, "cannot determine the current working directory");
    const char *const texts[PLATFORM_SLOT_COUNT] = {
        [DISPLAY_COUNTRY] = platform.display.country,
        [DISPLAY_LANGUAGE] = platform.display.language,
        [DISPLAY_SCRIPT] = platform.display.script,
        [DISPLAY_VARIANT] = platform.display.variant,
        [FILE_ENCODING] = platform.encoding,
        [FILE_SEPARATOR] = "/",
        [FORMAT_COUNTRY] = platform.format.country,
        [FORMAT_LANGUAGE] = platform.format.language,
        [FORMAT_SCRIPT] = platform.format.script,
        [FORMAT_VARIANT] = platform.format.variant,
        [TEMPORARY_FOLDER] = "/tmp",
        [LINE_SEPARATOR] = "\n",
        [OS_ARCH] = platform.os_arch,
        [OS_NAME] = platform.os_name,
        [OS_VERSION] = platform.os_version,
        [PATH_SEPARATOR] = ":",
        [DATA_MODEL] = "64",
        [CPU_ENDIAN] = "little",
        [UNICODE_ENCODING] = "UnicodeLittle",
        [FILE_NAME_ENCODING] = "UTF-8", /* as the natives take it, in every locale */
        [STDERR_ENCODING] = platform.stderr_encoding,
        [STDOUT_ENCODING] = platform.stdout_encoding,
        [USER_DIR] = platform.user_dir,
        [USER_HOME] = platform.user_home,
        [USER_NAME] = platform.user_name,
    };
    return string_new_array(thread, texts, COUNT_OF(texts));
}
