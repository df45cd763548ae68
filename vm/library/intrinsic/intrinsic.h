/* C versions of the library's hottest small methods and loops. An intrinsic handles the common case of its method: it
 * never allocates, throws or calls Java, and leaves every other case to the bytecode. */
#ifndef VM_LIBRARY_INTRINSIC_INTRINSIC_H
#define VM_LIBRARY_INTRINSIC_INTRINSIC_H

#include <string.h>

#include "vm/execution/thread/work.h"
#include "vm/ground/object.h"
#include "vm/ground/vm.h"

#define INTRINSIC(name) static int64_t name(__attribute__((unused)) const struct vm *vm, union word *words)

struct intrinsic {
    const char *name, *descriptor;
    intrinsic_function *function;
    enum intrinsic_meaning meaning;
};

/* Both lists end with {0}. */
struct intrinsic_class {
    const char *class_name;
    const struct intrinsic *rows;
};

extern const struct intrinsic_class string_intrinsics[], array_intrinsics[], number_intrinsics[], object_intrinsics[];

/* NULL if there is none. */
const struct intrinsic *intrinsic_find(struct vm *vm, const struct method *method);

static inline int64_t give_int_after(union word *words, int32_t result, int64_t work_ns)
{
    words->i = result;
    return work_ns;
}

static inline int64_t give_int(union word *words, int32_t result)
{
    return give_int_after(words, result, INTRINSIC_DONE);
}

/* Whether two blocks are equal. A long comparison costs as much as the parts up to the first difference. */
int64_t give_long_equality(union word *words, const char *left, const char *right, size_t size_bytes);

static inline int64_t give_equality(union word *words, const void *left, const void *right, size_t size_bytes)
{
    if (size_bytes > WORK_FREE_LENGTH)
        return give_long_equality(words, left, right, size_bytes);
    return give_int(words, memcmp(left, right, size_bytes) == 0);
}

/* The elements from `start`, or NULL if the array is null or has fewer than `count` of them. */
static inline void *elements_within(const struct vm *vm, jref array, int32_t start, int32_t count, size_t element_bytes)
{
    if (array == 0 || (start | count) < 0 ||
        (uint32_t)start + (uint32_t)count > (uint32_t)array_length(object_at(vm->base, array)))
        return NULL;
    return ARRAY_ELEMENTS(char, object_at(vm->base, array)) + (size_t)start * element_bytes;
}

#define ELEMENTS_WITHIN(type, array, start, count) ((type *)elements_within(vm, array, start, count, sizeof(type)))

/* 0 for null. */
static inline int32_t length_of(const struct vm *vm, jref array)
{
    return array == 0 ? 0 : array_length(object_at(vm->base, array));
}

#endif
