/* What the library asks about the machine that runs it. */
#include <unistd.h>

#include "vm/execution/interpreter/call.h"
#include "vm/execution/thread/clock.h"
#include "vm/execution/thread/threads.h"
#include "vm/library/boot/boot.h"
#include "vm/library/natives/native.h"

NATIVE(vm_properties)
{
    return value_object(boot_vm_properties(thread));
}

NATIVE(platform_properties)
{
    return value_object(boot_platform_properties(thread));
}

NATIVE(user_id)
{
    return value_long(getuid());
}

NATIVE(effective_user_id)
{
    return value_long(geteuid());
}

NATIVE(group_id)
{
    return value_long(getgid());
}

NATIVE(effective_group_id)
{
    return value_long(getegid());
}

/* Nanoseconds since the given second, or -1 when that is 2^32 seconds away or more. */
NATIVE(nano_time_adjustment)
{
    int64_t now_ns = thread_read_wall_ns(thread), now = now_ns / NS_PER_SECOND, since = arg_long(args, 0);
    if (since <= now - (INT64_C(1) << 32) || since >= now + (INT64_C(1) << 32))
        return value_long(-1);
    return value_long((now - since) * NS_PER_SECOND + now_ns % NS_PER_SECOND);
}

NATIVE(runtime_arguments)
{
    const struct escapade_vm_options *options = &thread->vm->options;
    if (options->input_arguments != NULL)
        return value_object(string_new_array(thread, options->input_arguments, texts_count(options->input_arguments)));
    struct pool pool = {0};
    const char **words =
        POOL_NEW(&pool, const char *, texts_count(options->properties) + texts_count(options->assertions));
    size_t count = 0;
    for (size_t i = 0; i < texts_count(options->properties); i++)
        words[count++] = pool_format(&pool, "-D%s", options->properties[i]);
    for (size_t i = 0; i < texts_count(options->assertions); i++)
        words[count++] = options->assertions[i];
    struct object *array = string_new_array(thread, words, count);
    pool_free(&pool);
    return value_object(array);
}

/* With 0 the library would salt the order of Set.of and Map.of by the clock, and counts would not repeat. */
NATIVE(collection_salt_seed)
{
    return value_long(0x45736361);
}

/* No tool can attach to read a counter, so it lives in an ordinary buffer. */
NATIVE(create_counter)
{
    struct object *bytes = array_new_primitive(thread, TYPE_BYTE, sizeof(int64_t));
    if (bytes == NULL)
        return NO_VALUE;
    ARRAY_ELEMENTS(int64_t, bytes)[0] = arg_long(args, 4);
    return call_static(thread, "java/nio/ByteBuffer", "wrap", "([B)Ljava/nio/ByteBuffer;",
                       ARGUMENTS(value_object(bytes)));
}

NATIVE(counter_ticks)
{
    return value_long(thread_read_monotonic_ns(thread));
}

NATIVE(counter_frequency)
{
    return value_long(NS_PER_SECOND);
}

NATIVE(is_preview_enabled)
{
    return value_int(thread->vm->options.enable_preview);
}

NATIVE(no_vector_features)
{
    return value_object(string_new(thread, ""));
}

/* The Vector API then chooses its smallest shape, and computes in Java. */
NATIVE(no_vector_lanes)
{
    return value_int(-1);
}
