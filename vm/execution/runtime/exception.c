#include "vm/execution/runtime/exception.h"

#include <inttypes.h>
#include <stdarg.h>

#include "vm/execution/interpreter/call.h"
#include "vm/execution/link/link.h"
#include "vm/execution/placement/store.h"
#include "vm/execution/runtime/allocate.h"
#include "vm/execution/runtime/backtrace.h"
#include "vm/execution/runtime/string.h"
#include "vm/execution/thread/java_thread.h"

#define HEAP_SPACE "Java heap space"

void exceptions_create(struct vm *vm)
{
    const struct class *throwable = vm->known.throwable;
    vm->exceptions = POOL_NEW(&vm->pool, struct exceptions, 1);
    vm->exceptions->backtrace_offset = class_field_offset(throwable, "backtrace");
    vm->exceptions->depth_offset = class_field_offset(throwable, "depth");
    vm->exceptions->message_offset = class_field_offset(throwable, "detailMessage");
    vm->exceptions->cause_offset = class_field_offset(throwable, "cause");
}

/* As in HotSpot, no constructor runs, so the error takes neither a cause nor suppressed exceptions. */
static bool reserve_error(struct thread *thread, const char *class_name, bool is_traced, struct global *global)
{
    HANDLE_SCOPE(thread);
    struct class *class = class_initialize_boot(thread, class_name);
    if (class == NULL)
        return false;
    struct handle error = handle_new(thread, object_new(thread, class));
    if (exception_pending(thread) || (is_traced && !backtrace_reserve(thread, error)))
        return false;
    *global = global_new(thread, handle_get(error));
    return true;
}

bool exceptions_reserve(struct thread *thread)
{
    struct exceptions *exceptions = thread->vm->exceptions;
    for (size_t i = 0; i < RESERVED_ERRORS; i++)
        if (!reserve_error(thread, "java/lang/OutOfMemoryError", true, &exceptions->traced_errors[i]))
            return false;
    return global_get(global_new(thread, string_intern_text(thread, HEAP_SPACE))) != NULL &&
           reserve_error(thread, "java/lang/OutOfMemoryError", false, &exceptions->untraced_error) &&
           reserve_error(thread, "java/lang/StackOverflowError", false, &exceptions->stack_overflow);
}

char *exception_text(const struct thread *thread, const struct object *throwable)
{
    const char *name = class_java_name(object_class(throwable));
    char *message = string_to_utf8(thread, object_get_ref(throwable, thread->vm->exceptions->message_offset));
    char *text = message != NULL ? memory_format("%s: %s", name, message) : memory_string(name);
    free(message);
    return text;
}

bool exception_is(struct thread *thread, const char *class_name)
{
    if (!exception_pending(thread))
        return false;
    const struct class *class = object_class(object_at(thread->vm->base, thread->exception));
    for (; class != NULL; class = class->super)
        if (strcmp(class->name, class_name) == 0 && class_in_library(class))
            return true;
    return false;
}

__attribute__((format(printf, 1, 0))) static char *format_message(const char *format, va_list arguments)
{
    char *message = NULL;
    if (format != NULL && vasprintf(&message, format, arguments) < 0)
        memory_exhausted();
    return message;
}

static struct object *construct(struct thread *thread, struct class *class, const char *message, struct handle cause)
{
    if (message == NULL && handle_get(cause) != NULL)
        return call_constructor(thread, class, "(Ljava/lang/Throwable;)V", ARGUMENTS(value_object(handle_get(cause))));
    if (message == NULL)
        return call_constructor(thread, class, "()V", NULL);
    struct object *text = string_new(thread, message);
    if (text == NULL)
        return NULL;
    return call_constructor(thread, class, "(Ljava/lang/String;)V", ARGUMENTS(value_object(text)));
}

/* Frees the message. If the exception cannot be made, the reason why is left pending in its place. */
static void throw_constructed(struct thread *thread, const char *class_name, char *message, struct object *caused_by)
{
    HANDLE_SCOPE(thread);
    struct vm *vm = thread->vm;
    if (vm->exceptions == NULL)
        vm_stop(thread, ESCAPADE_NOT_STARTED, "the class library is unusable: %s: %s", class_name,
                message != NULL ? message : "");
    thread->exception = 0;
    struct handle cause = handle_new(thread, caused_by);
    struct class *class = class_load_boot(thread, class_name);
    struct object *throwable = class != NULL ? construct(thread, class, message, cause) : NULL;
    bool needs_cause = caused_by != NULL && message != NULL;
    free(message);
    if (exception_pending(thread))
        return;
    throw_object(thread, throwable);
    if (needs_cause)
        object_set_ref(thread, throwable, vm->exceptions->cause_offset, handle_get(cause));
}

void throw_new(struct thread *thread, const char *class_name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = format_message(format, arguments);
    va_end(arguments);
    throw_constructed(thread, class_name, message, NULL);
}

void throw_caused(struct thread *thread, const char *class_name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = format_message(format, arguments);
    va_end(arguments);
    throw_constructed(thread, class_name, message, exception_take(thread));
}

void throw_null_pointer(struct thread *thread)
{
    throw_constructed(thread, "java/lang/NullPointerException", NULL, NULL);
}

/* A message for which there is no room gives way to the one that says so. */
static struct object *out_of_memory_message(struct thread *thread, const char *message)
{
    struct exceptions *exceptions = thread->vm->exceptions;
    exceptions->is_making_message = true;
    struct object *text = string_intern_text(thread, message);
    exceptions->is_making_message = false;
    return text != NULL || message == NULL ? text : string_intern_text(thread, HEAP_SPACE);
}

void throw_out_of_memory(struct thread *thread, const char *message)
{
    struct exceptions *exceptions = thread->vm->exceptions;
    if (exceptions == NULL || exceptions->stack_overflow.slot == NULL || !thread->vm->counting)
        vm_stop(thread, ESCAPADE_NOT_STARTED,
                "a heap of %" PRIu64 " KiB is too small to start the class library; raise -Xmx",
                thread->vm->options.max_heap_bytes / 1024);
    if (exceptions->is_making_message) {
        throw_object(thread, global_get(exceptions->untraced_error));
        return;
    }
    thread->exception = 0;
    thread_forget_scoped_values(thread);
    struct object *text = out_of_memory_message(thread, message);
    struct object *error = global_get(exceptions->untraced_error);
    if (exceptions->traced_errors_used < RESERVED_ERRORS) {
        error = global_get(exceptions->traced_errors[exceptions->traced_errors_used++]);
        backtrace_refill(thread, error);
    }
    object_set_ref(thread, error, exceptions->message_offset, text);
    throw_object(thread, error);
}

void throw_stack_overflow(struct thread *thread)
{
    HANDLE_SCOPE(thread);
    const struct exceptions *exceptions = thread->vm->exceptions;
    if (exceptions == NULL || exceptions->stack_overflow.slot == NULL) {
        char *stack = backtrace_text(thread);
        const char *kept = pool_format(&thread->vm->pool, "%.2000s", stack);
        free(stack);
        vm_stop(thread, ESCAPADE_NOT_STARTED, "the stack overflowed while the class library was starting\n%s", kept);
    }
    thread->exception = 0;
    thread_forget_scoped_values(thread);
    struct handle error = handle_new(thread, object_new(thread, object_class(global_get(exceptions->stack_overflow))));
    if (exception_pending(thread))
        handle_set(error, global_get(exceptions->stack_overflow));
    else
        backtrace_fill(thread, error);
    throw_object(thread, handle_get(error));
}

void throw_array_index(struct thread *thread, int32_t index, int32_t length)
{
    throw_new(thread, "java/lang/ArrayIndexOutOfBoundsException", "Index %d out of bounds for length %d", index,
              length);
}

void throw_class_cast(struct thread *thread, const struct class *from, const struct class *to)
{
    char *origins = classes_describe_origins(thread, from, to);
    throw_new(thread, "java/lang/ClassCastException", "class %s cannot be cast to class %s (%s)", class_java_name(from),
              class_java_name(to), origins);
    free(origins);
}
