/* Unsafe's loads, stores and memory outside the heap. Threads switch only between instructions, so every access is
 * atomic and ordered, and a volatile one is a plain one. */
#include "vm/execution/thread/work.h"
#include "vm/library/natives/concurrent/off_heap.h"
#include "vm/library/natives/concurrent/static_field.h"
#include "vm/library/natives/native.h"
#include "vm/library/natives/system/fault.h"

/* Parameter 0 is the Unsafe. A location is an object and an offset, or null and an address. */
enum { HOLDER = 1, OFFSET, FIRST_VALUE, SECOND_VALUE };

static char *location_at(const struct thread *thread, struct arguments args, unsigned index)
{
    struct unsafe_location at =
        unsafe_locate(thread->vm, arg_object(args, index), (uintptr_t)arg_long(args, index + 1));
    return (char *)((uintptr_t)at.holder + at.offset);
}

#define ACCESSING_NATIVE(name) GUARDED_NATIVE(name, arg_object(args, HOLDER) == NULL)

#define ACCESSORS(name, type, result, argument)                          \
    ACCESSING_NATIVE(get_##name)                                         \
    {                                                                    \
        type value;                                                      \
        memcpy(&value, location_at(thread, args, HOLDER), sizeof value); \
        return result(value);                                            \
    }                                                                    \
    ACCESSING_NATIVE(put_##name)                                         \
    {                                                                    \
        type value = (type)argument(args, FIRST_VALUE);                  \
        memcpy(location_at(thread, args, HOLDER), &value, sizeof value); \
        return NO_VALUE;                                                 \
    }

static union value value_truth(uint8_t byte)
{
    return value_int(byte != 0);
}

ACCESSORS(boolean, uint8_t, value_truth, arg_bool)
ACCESSORS(byte, int8_t, value_int, arg_int)
ACCESSORS(short, int16_t, value_int, arg_int)
ACCESSORS(char, uint16_t, value_int, arg_int)
ACCESSORS(int, int32_t, value_int, arg_int)
ACCESSORS(long, int64_t, value_long, arg_long)
ACCESSORS(float, float, value_float, arg_float)
ACCESSORS(double, double, value_double, arg_double)

#define EXCHANGERS(name, type, result, argument)                                             \
    static type exchange_##name##_at(const struct thread *thread, struct arguments args)     \
    {                                                                                        \
        type found, replacement = argument(args, SECOND_VALUE);                              \
        memcpy(&found, location_at(thread, args, HOLDER), sizeof found);                     \
        if (found == argument(args, FIRST_VALUE))                                            \
            memcpy(location_at(thread, args, HOLDER), &replacement, sizeof replacement);     \
        return found;                                                                        \
    }                                                                                        \
    ACCESSING_NATIVE(exchange_##name)                                                        \
    {                                                                                        \
        return result(exchange_##name##_at(thread, args));                                   \
    }                                                                                        \
    ACCESSING_NATIVE(compare_and_set_##name)                                                 \
    {                                                                                        \
        return value_int(exchange_##name##_at(thread, args) == argument(args, FIRST_VALUE)); \
    }

EXCHANGERS(int, int32_t, value_int, arg_int)
EXCHANGERS(long, int64_t, value_long, arg_long)

static struct object *load_reference(const struct thread *thread, struct arguments args)
{
    return object_or_null(thread->vm->base, *(const jref *)location_at(thread, args, HOLDER));
}

static void store_reference(struct thread *thread, struct arguments args, unsigned value)
{
    struct unsafe_location at = unsafe_locate(thread->vm, arg_object(args, HOLDER), (uintptr_t)arg_long(args, OFFSET));
    if (require_argument(thread, args, HOLDER))
        object_set_ref(thread, at.holder, at.offset, arg_object(args, value));
}

NATIVE(get_reference)
{
    return value_object(load_reference(thread, args));
}

NATIVE(put_reference)
{
    store_reference(thread, args, FIRST_VALUE);
    return NO_VALUE;
}

NATIVE(compare_and_set_reference)
{
    if (load_reference(thread, args) != arg_object(args, FIRST_VALUE))
        return value_int(false);
    store_reference(thread, args, SECOND_VALUE);
    return value_int(true);
}

NATIVE(exchange_reference)
{
    struct object *found = load_reference(thread, args);
    if (found != arg_object(args, FIRST_VALUE))
        return value_object(found);
    store_reference(thread, args, SECOND_VALUE);
    return value_object(arg_object(args, FIRST_VALUE));
}

NATIVE(fence)
{
    return NO_VALUE;
}

static void *address_at(struct arguments args, unsigned index)
{
    return (void *)(uintptr_t)arg_long(args, index);
}

/* The library turns a zero address into OutOfMemoryError. */
NATIVE(allocate_memory)
{
    return value_long((int64_t)(uintptr_t)off_heap_resize(thread->vm, NULL, (size_t)arg_long(args, 1)));
}

NATIVE(reallocate_memory)
{
    return value_long((int64_t)(uintptr_t)off_heap_resize(thread->vm, address_at(args, 1), (size_t)arg_long(args, 2)));
}

NATIVE(free_memory)
{
    off_heap_free(thread->vm, address_at(args, 1));
    return NO_VALUE;
}

ACCESSING_NATIVE(set_memory)
{
    thread_charge(thread, work_of_block((size_t)arg_long(args, 3)));
    memset(location_at(thread, args, 1), arg_int(args, 4), (size_t)arg_long(args, 3));
    return NO_VALUE;
}

GUARDED_NATIVE(copy_memory, true)
{
    thread_charge(thread, work_of_block((size_t)arg_long(args, 5)));
    memmove(location_at(thread, args, 3), location_at(thread, args, 1), (size_t)arg_long(args, 5));
    return NO_VALUE;
}

GUARDED_NATIVE(copy_swap_memory, true)
{
    char *to = location_at(thread, args, 3);
    size_t size_bytes = (size_t)arg_long(args, 5), element_bytes = (size_t)arg_long(args, 6);
    thread_charge(thread, work_of_loop(size_bytes));
    memmove(to, location_at(thread, args, 1), size_bytes);
    for (char *element = to; element < to + size_bytes; element += element_bytes) {
        for (char *low = element, *high = element + element_bytes - 1; low < high; low++, high--) {
            char byte = *low;
            *low = *high;
            *high = byte;
        }
    }
    return NO_VALUE;
}
