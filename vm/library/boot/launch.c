/* Finds and runs the main method as `java` does, and refuses a program in its words. */
#include "analysis/classpath/classpath.h"
#include "vm/execution/interpreter/call.h"
#include "vm/execution/link/link.h"
#include "vm/execution/runtime/exception.h"
#include "vm/execution/runtime/named.h"
#include "vm/execution/runtime/string.h"
#include "vm/execution/thread/threads.h"
#include "vm/library/boot/boot.h"
#include "vm/library/boot/main_method.h"
#include "vm/policy/counters/counters.h"

/* Takes the pending exception. The text lasts as long as the machine. */
static const char *take_exception_text(struct thread *thread)
{
    char *text = exception_text(thread, exception_take(thread));
    const char *kept = pool_format(&thread->vm->pool, "%s", text);
    free(text);
    return kept;
}

static void require_success(struct thread *thread)
{
    if (exception_pending(thread))
        vm_stop(thread, ESCAPADE_NOT_STARTED, "the program could not be started: %s", take_exception_text(thread));
}

/* An attribute that is absent is NULL. */
struct manifest {
    const char *main_class, *agent_class, *exports, *opens, *native_access;
};

static const char *read_attribute(struct pool *pool, const struct classpath_entry *jar, const char *name)
{
    const char *value = classpath_entry_manifest(jar, name);
    if (value == NULL)
        return NULL;
    value += strspn(value, " \t");
    size_t length = strlen(value);
    while (length > 0 && (value[length - 1] == ' ' || value[length - 1] == '\t'))
        length--;
    return pool_string(pool, value, length);
}

static bool read_manifest(struct vm *vm, struct manifest *manifest, struct escapade_error *error)
{
    struct classpath *path = classpath_create(vm->jdk);
    const struct classpath_entry *jar = classpath_add_input(path, vm->options.main, error);
    if (jar != NULL)
        *manifest = (struct manifest){
            .main_class = read_attribute(&vm->pool, jar, "Main-Class"),
            .agent_class = read_attribute(&vm->pool, jar, "Launcher-Agent-Class"),
            .exports = read_attribute(&vm->pool, jar, "Add-Exports"),
            .opens = read_attribute(&vm->pool, jar, "Add-Opens"),
            .native_access = read_attribute(&vm->pool, jar, "Enable-Native-Access"),
        };
    classpath_free(path);
    return jar != NULL;
}

/* Returns the name of the main class. */
static const char *apply_manifest(struct thread *thread)
{
    const char *jar = thread->vm->options.main;
    struct manifest manifest;
    struct escapade_error error;
    if (!read_manifest(thread->vm, &manifest, &error))
        vm_stop(thread, ESCAPADE_NOT_STARTED, "%s jarfile %s\nCaused by: %s",
                error.kind == ESCAPADE_ERROR_NOT_FOUND ? "Unable to access" : "Invalid or corrupt", jar, error.message);
    if (manifest.main_class == NULL)
        vm_stop(thread, ESCAPADE_NOT_STARTED, "no main manifest attribute, in %s", jar);
    if (manifest.agent_class != NULL)
        vm_stop(thread, ESCAPADE_NOT_STARTED, "%s needs the Java agent %s, and agents are not supported", jar,
                manifest.agent_class);
    if (manifest.exports != NULL)
        boot_grant_access(thread, manifest.exports, false);
    require_success(thread);
    if (manifest.opens != NULL)
        boot_grant_access(thread, manifest.opens, true);
    require_success(thread);
    enum { FIRST_WITH_NATIVE_ACCESS = 22 };
    if (manifest.native_access != NULL && thread->vm->jdk->feature_version >= FIRST_WITH_NATIVE_ACCESS)
        call_static(thread, "jdk/internal/module/Modules", "addEnableNativeAccessToAllUnnamed", "()V", NULL);
    require_success(thread);
    return manifest.main_class;
}

static struct object *call_getter(struct thread *thread, struct object *receiver, const char *name,
                                  const char *descriptor)
{
    struct object *result = call_virtual(thread, name, descriptor, ARGUMENTS(value_object(receiver))).object;
    require_success(thread);
    return result;
}

/* Boot has put the module in its layer, from where the system class loader finds its classes. */
static const char *module_main_class(struct thread *thread)
{
    HANDLE_SCOPE(thread);
    const char *name = thread->vm->options.main, *slash = strchr(name, '/');
    if (slash != NULL)
        return slash + 1;
    struct handle java_name = handle_new(thread, string_new(thread, name));
    require_success(thread);
    union value found =
        call_static(thread, "jdk/internal/module/Modules", "findLoadedModule",
                    "(Ljava/lang/String;)Ljava/util/Optional;", ARGUMENTS(value_object(handle_get(java_name))));
    require_success(thread);
    struct object *module = call_getter(thread, found.object, "get", "()Ljava/lang/Object;");
    struct object *descriptor = call_getter(thread, module, "getDescriptor", "()Ljava/lang/module/ModuleDescriptor;");
    char *main_class = string_to_utf8(thread, named_get(descriptor, "mainClass"));
    if (main_class == NULL)
        vm_stop(thread, ESCAPADE_NOT_STARTED, "module %s does not name a main class; use -m %s/CLASS", name, name);
    const char *kept = pool_format(&thread->vm->pool, "%s", main_class);
    free(main_class);
    return kept;
}

static const char *dotted(struct pool *pool, const char *class_name)
{
    char *name = pool_string(pool, class_name, strlen(class_name));
    for (char *slash = strchr(name, '/'); slash != NULL; slash = strchr(slash, '/'))
        *slash = '.';
    return name;
}

/* Counting begins here. */
static struct class *load_main_class(struct thread *thread, const char *name)
{
    HANDLE_SCOPE(thread);
    struct handle java_name = handle_new(thread, string_new(thread, name));
    require_success(thread);
    union value found =
        call_static(thread, "java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;", NULL);
    require_success(thread);
    struct handle loader = handle_new(thread, found.object);

    counters_begin(thread);
    found = call_static(
        thread, "java/lang/Class", "forName", "(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;",
        ARGUMENTS(value_object(handle_get(java_name)), value_int(false), value_object(handle_get(loader))));
    if (exception_is(thread, "java/lang/ClassNotFoundException") ||
        exception_is(thread, "java/lang/NoClassDefFoundError"))
        vm_stop(thread, ESCAPADE_NOT_STARTED, "Could not find or load main class %s\nCaused by: %s", name,
                take_exception_text(thread));
    if (exception_is(thread, "java/lang/LinkageError"))
        vm_stop(thread, ESCAPADE_NOT_STARTED, "LinkageError occurred while loading main class %s\n\t%s", name,
                take_exception_text(thread));
    require_success(thread);
    return class_of_mirror(thread, found.object);
}

/* Leaves an uncaught exception pending. */
static void run_program(struct thread *thread)
{
    HANDLE_SCOPE(thread);
    const struct escapade_vm_options *options = &thread->vm->options;
    const char *name = dotted(&thread->vm->pool, options->is_jar      ? apply_manifest(thread)
                                                 : options->is_module ? module_main_class(thread)
                                                                      : options->main);
    size_t count = texts_count(options->arguments);
    struct handle arguments = handle_new(thread, string_new_array(thread, options->arguments, count));
    require_success(thread);

    struct class *class = load_main_class(thread, name);
    if (!class_link(thread, class))
        vm_stop(thread, ESCAPADE_NOT_STARTED, "Unable to initialize main class %s\nCaused by: %s",
                class_java_name(class), take_exception_text(thread));
    struct method *main = main_method_find(thread, class);
    if (!options->is_dry_run && class_initialize(thread, class))
        main_method_call(thread, class, main, arguments);
}

void boot_launch(struct thread *thread)
{
    boot_answer_queries(thread);
    require_success(thread);
    if (thread->vm->options.main != NULL)
        run_program(thread);
    int status = exception_pending(thread) ? 1 : 0;
    thread_finish_main(thread);
    boot_shut_down(thread);
    vm_exit(thread, status);
}
