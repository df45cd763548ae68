/* The basic classes of java.lang. */
#include "vm/execution/runtime/backtrace.h"
#include "vm/execution/thread/clock.h"
#include "vm/execution/thread/work.h"
#include "vm/ground/frame.h"
#include "vm/library/natives/core/null_message.h"
#include "vm/library/natives/native.h"

NATIVE(get_class)
{
    return value_object(class_mirror(object_class(arg_object(args, 0))));
}

NATIVE(identity_hash)
{
    struct object *object = arg_object(args, 0);
    return value_int(object != NULL ? object_identity_hash(thread, object) : 0);
}

/* The streams are final fields of System, whose native is the one that is running. */
static union value set_stream(struct thread *thread, const char *name, struct object *stream)
{
    const struct field *field = class_find_field(frames_top(thread).method->class, name, NULL);
    object_set_ref(thread, thread->vm->statics, field->offset, stream);
    return NO_VALUE;
}

NATIVE(set_in)
{
    return set_stream(thread, "in", arg_object(args, 0));
}

NATIVE(set_out)
{
    return set_stream(thread, "out", arg_object(args, 0));
}

NATIVE(set_err)
{
    return set_stream(thread, "err", arg_object(args, 0));
}

NATIVE(current_time_millis)
{
    return value_long(thread_read_wall_ns(thread) / NS_PER_MS);
}

NATIVE(nano_time)
{
    return value_long(thread_read_monotonic_ns(thread));
}

NATIVE(map_library_name)
{
    char *name = string_to_modified_utf8(thread, arg_object(args, 0));
    if (name == NULL) {
        throw_null_pointer(thread);
        return NO_VALUE;
    }
    char *file = memory_format("lib%s.so", name);
    struct object *string = string_new(thread, file);
    free(file);
    free(name);
    return value_object(string);
}

NATIVE(intern)
{
    thread_charge(thread, work_of_loop((size_t)string_length(thread, arg_object(args, 0))));
    return value_object(string_intern(thread, arg_object(args, 0)));
}

NATIVE(is_big_endian)
{
    return value_int(__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
}

NATIVE(same_32_bits)
{
    return value_int(arg_int(args, 0));
}

NATIVE(same_64_bits)
{
    return value_long(arg_long(args, 0));
}

NATIVE(fill_in_stack_trace)
{
    backtrace_fill(thread, arg_handle(args, 0));
    return value_object(arg_object(args, 0));
}

NATIVE(init_stack_trace_elements)
{
    const struct object *throwable = arg_object(args, 1);
    backtrace_describe(thread, handle_new(thread, named_get(throwable, "backtrace")),
                       NAMED_FIELD(const uint32_t, throwable, "depth"), arg_handle(args, 0));
    return NO_VALUE;
}

NATIVE(describe_backtrace)
{
    backtrace_describe(thread, arg_handle(args, 1), (uint32_t)arg_int(args, 2), arg_handle(args, 0));
    return NO_VALUE;
}

NATIVE(extended_null_message)
{
    struct backtrace_frame origin;
    if (!backtrace_origin(thread, arg_object(args, 0), &origin))
        return value_object(NULL);
    char *message = null_message(origin.method, origin.bci);
    struct object *string = string_new(thread, message);
    free(message);
    return value_object(string);
}

NATIVE(halt)
{
    vm_exit(thread, arg_int(args, 0));
}
