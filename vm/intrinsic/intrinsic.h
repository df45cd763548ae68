/* C versions of the library's hottest small methods and loops. An intrinsic handles the common case of its method: it
 * never allocates, throws or calls Java, and leaves every other case to the bytecode. */
#ifndef VM_INTRINSIC_INTRINSIC_H
#define VM_INTRINSIC_INTRINSIC_H

#include "vm/object/object.h"
#include "vm/vm.h"

/* A frame's slot, as an argument or as the result, which takes the place of the first arguments. */
union word {
    jref ref;
    int32_t i;
    uint32_t u;
};

/* Returns false if the method itself must run. It has then changed nothing that the method would not. */
typedef bool intrinsic_function(const struct vm *vm, union word *words);

#define INTRINSIC(name) static bool name(__attribute__((unused)) const struct vm *vm, union word *words)

struct intrinsic {
    const char *name, *descriptor;
    intrinsic_function *function;
};

/* Both lists end with {0}. */
struct intrinsic_class {
    const char *class_name;
    const struct intrinsic *rows;
};

extern const struct intrinsic_class string_intrinsics[], array_intrinsics[], number_intrinsics[];

/* NULL if there is none. */
intrinsic_function *intrinsic_find(struct vm *vm, const struct method *method);

static inline bool give_int(union word *words, int32_t result)
{
    words->i = result;
    return true;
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
