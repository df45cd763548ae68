/* Initialization (JVMS 5.5). Threads run one at a time, so a class's state needs no lock. */
#include "vm/execution/interpreter/call.h"
#include "vm/execution/link/linker.h"
#include "vm/execution/runtime/box.h"
#include "vm/execution/runtime/named.h"
#include "vm/execution/runtime/string.h"
#include "vm/execution/thread/java_thread.h"
#include "vm/execution/thread/threads.h"

#define INITIALIZER_ERROR "java/lang/ExceptionInInitializerError"

static bool set_constant_fields(struct thread *thread, struct class *class)
{
    for (const struct field *field = class->fields; field < class->fields + class->file->field_count; field++) {
        if (!(field->access & ACC_STATIC) || field->info->constant_value == 0)
            continue;
        union value value;
        if (!resolve_constant(thread, class, field->info->constant_value, &value))
            return false;
        if (field->type == TYPE_REFERENCE)
            object_set_ref(thread, thread->vm->statics, field->offset, value.object);
        else
            value_store(thread->vm->statics, field->offset, field->type, value);
    }
    return true;
}

/* Depth first, and only those that declare an instance method with a body. */
static bool initialize_interfaces(struct thread *thread, const struct class *class)
{
    for (uint32_t i = 0; i < class->interface_count; i++) {
        struct class *interface = class->interfaces[i];
        if (interface->details->defaults_initialized)
            continue;
        if (!link_has_stack(thread) || !initialize_interfaces(thread, interface) ||
            (interface->details->has_default_methods && !class_initialize(thread, interface)))
            return false;
        bool done = !interface->details->has_default_methods || interface->state == CLASS_INITIALIZED;
        for (uint32_t j = 0; j < interface->interface_count; j++)
            done = done && interface->interfaces[j]->details->defaults_initialized;
        interface->details->defaults_initialized = done;
    }
    return true;
}

static bool initialize_supertypes(struct thread *thread, const struct class *class)
{
    if (class_is_interface(class) || class->super == NULL)
        return true;
    return link_has_stack(thread) && class_initialize(thread, class->super) && initialize_interfaces(thread, class);
}

static bool run_initializer(struct thread *thread, const struct class *class)
{
    struct method *initializer = member_declared_method(class, member_hash("<clinit>"), "<clinit>", "()V");
    if (initializer != NULL)
        call_method(thread, initializer, NULL);
    return !exception_pending(thread);
}

/* What later uses of the class report: the original's text and trace, without keeping what it refers to. */
static struct object *summarize_failure(struct thread *thread, struct handle original)
{
    OWNED_TEXT message = string_to_modified_utf8(thread, named_get(handle_get(original), "detailMessage"));
    const struct object *java_thread = thread_current(thread);
    OWNED_TEXT thread_name =
        string_to_modified_utf8(thread, java_thread == NULL ? NULL : named_get(java_thread, "name"));
    throw_new(thread, INITIALIZER_ERROR, "Exception %s%s%s [in thread \"%s\"]",
              class_java_name(object_class(handle_get(original))), message != NULL ? ": " : "",
              message != NULL ? message : "", thread_name != NULL ? thread_name : "");
    struct handle summary = handle_new(thread, exception_take(thread));
    union value trace = call_virtual(thread, "getStackTrace", "()[Ljava/lang/StackTraceElement;",
                                     ARGUMENTS(value_object(handle_get(original))));
    if (!exception_pending(thread))
        call_virtual(thread, "setStackTrace", "([Ljava/lang/StackTraceElement;)V",
                     ARGUMENTS(value_object(handle_get(summary)), trace));
    exception_take(thread);
    return handle_get(summary);
}

static void record_failure(struct thread *thread, struct class *class)
{
    HANDLE_SCOPE(thread);
    struct handle original = handle_new(thread, exception_take(thread));
    class->details->failure = global_new_in(thread, class->group, summarize_failure(thread, original));
    throw_object(thread, handle_get(original));
}

static bool initialize_now(struct thread *thread, struct class *class)
{
    class->state = CLASS_INITIALIZING;
    class->details->initializer = thread;
    TELL_CLASS_SUBSCRIBERS(thread->vm, initializing, class);
    bool succeeded =
        set_constant_fields(thread, class) && initialize_supertypes(thread, class) && run_initializer(thread, class);
    class->state = succeeded ? CLASS_INITIALIZED : CLASS_FAILED;
    if (!succeeded) {
        record_failure(thread, class);
        if (!exception_is(thread, "java/lang/Error"))
            throw_caused(thread, INITIALIZER_ERROR, NULL);
    }
    if (class->details->is_awaited)
        threads_wake(thread->vm, class);
    return succeeded;
}

static void throw_failed(struct thread *thread, const struct class *class)
{
    const struct object *failure = global_get(class->details->failure);
    if (failure == NULL) {
        throw_new(thread, NO_CLASS_DEFINITION, "Could not initialize class %s", class_java_name(class));
        return;
    }
    throw_object(thread, failure);
    throw_caused(thread, NO_CLASS_DEFINITION, "Could not initialize class %s", class_java_name(class));
}

bool class_initialize(struct thread *thread, struct class *class)
{
    if (class->state == CLASS_INITIALIZED)
        return true;
    LINKING_SCOPE(thread);
    if (!class_link(thread, class))
        return false;
    while (class->state == CLASS_INITIALIZING && class->details->initializer != thread) {
        class->details->is_awaited = true;
        thread_await(thread, class,
                     pool_format(&class->group->pool, "waiting for the initialization of %s", class_java_name(class)));
    }
    if (class->state == CLASS_FAILED) {
        throw_failed(thread, class);
        return false;
    }
    return class->state != CLASS_LINKED || initialize_now(thread, class);
}

struct class *class_initialize_boot(struct thread *thread, const char *name)
{
    struct class *class = class_load_boot(thread, name);
    return class != NULL && class_initialize(thread, class) ? class : NULL;
}
