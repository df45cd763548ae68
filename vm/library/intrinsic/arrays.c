/* Copying, filling, comparing and hashing arrays. */
#include <string.h>

#include "vm/library/intrinsic/intrinsic.h"
#include "vm/library/natives/copy/copy.h"

enum { HASH_FACTOR = 31 };

/* Whether this declines depends on placement, so the native charges the same. */
INTRINSIC(copy)
{
    int32_t count = words[4].i;
    if (!array_copy_quickly(vm, words[0].ref, words[1].i, words[2].ref, words[3].i, count))
        return INTRINSIC_DECLINED;
    return work_of_block((size_t)count << object_class(object_at(vm->base, words[0].ref))->element_shift);
}

/* Storing null evicts nothing. To decline at the barrier would make the count of bytecodes depend on placement. */
static int64_t fill_with_null(const struct vm *vm, jref array, jref *elements, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        if (barrier_is_needed(vm, array, elements[i], 0))
            barrier_store(threads_running(vm), object_at(vm->base, array), &elements[i], 0);
        else
            elements[i] = 0;
    }
    return work_of_loop((size_t)count);
}

static int64_t fill_elements(const struct vm *vm, jref array, int32_t start, int32_t end, const union word *value)
{
    if (array == 0 || start < 0 || end < start)
        return INTRINSIC_DECLINED;
    const struct class *class = object_class(object_at(vm->base, array));
    size_t element_bytes = (size_t)1 << class->element_shift, bytes = (size_t)(end - start) * element_bytes;
    char *elements = elements_within(vm, array, start, end - start, element_bytes);
    if (elements == NULL || bytes == 0)
        return elements == NULL ? INTRINSIC_DECLINED : INTRINSIC_DONE;
    if (class->element_type == TYPE_REFERENCE)
        return value->ref == 0 ? fill_with_null(vm, array, (jref *)elements, end - start) : INTRINSIC_DECLINED;
    memcpy(elements, value, element_bytes);
    for (size_t done = element_bytes; done < bytes; done *= 2)
        memcpy(elements + done, elements, done < bytes - done ? done : bytes - done);
    return work_of_block(bytes);
}

INTRINSIC(fill)
{
    return fill_elements(vm, words[0].ref, 0, length_of(vm, words[0].ref), &words[1]);
}

INTRINSIC(fill_range)
{
    return fill_elements(vm, words[0].ref, words[1].i, words[2].i, &words[3]);
}

/* For arrays of an integer type. */
INTRINSIC(equals)
{
    const struct object *left = object_or_null(vm->base, words[0].ref), *right = object_or_null(vm->base, words[1].ref);
    if (left == NULL || right == NULL || array_length(left) != array_length(right))
        return give_int(words, left == right);
    size_t bytes = (size_t)array_length(left) << object_class(left)->element_shift;
    return give_equality(words, ARRAY_ELEMENTS(char, left), ARRAY_ELEMENTS(char, right), bytes);
}

#define HASH_CODE(name, type)                                                                             \
    INTRINSIC(name)                                                                                       \
    {                                                                                                     \
        int32_t length = length_of(vm, words[0].ref);                                                     \
        const type *elements = ELEMENTS_WITHIN(type, words[0].ref, 0, length);                            \
        uint32_t hash = 1;                                                                                \
        for (int32_t i = 0; elements != NULL && i < length; i++)                                          \
            hash = hash * HASH_FACTOR + (uint32_t)(int32_t)elements[i];                                   \
        return give_int_after(words, elements == NULL ? 0 : (int32_t)hash, work_of_loop((size_t)length)); \
    }
HASH_CODE(hash_bytes, int8_t)
HASH_CODE(hash_chars, uint16_t)
HASH_CODE(hash_ints, int32_t)

#define FILLS(type)                                                 \
    {"fill", "([" type type ")V", fill, MEANS_NOTHING},             \
    {                                                               \
        "fill", "([" type "II" type ")V", fill_range, MEANS_NOTHING \
    }

const struct intrinsic_class array_intrinsics[] = {
    {"java/lang/System",
     (const struct intrinsic[]){{"arraycopy", "(Ljava/lang/Object;ILjava/lang/Object;II)V", copy, MEANS_NOTHING}, {0}}},
    {"java/util/Arrays",
     (const struct intrinsic[]){
         FILLS("Z"),
         FILLS("B"),
         FILLS("C"),
         FILLS("S"),
         FILLS("I"),
         FILLS("J"),
         FILLS("F"),
         FILLS("D"),
         FILLS("Ljava/lang/Object;"),
         {"equals", "([B[B)Z", equals, MEANS_NOTHING},
         {"equals", "([C[C)Z", equals, MEANS_NOTHING},
         {"equals", "([I[I)Z", equals, MEANS_NOTHING},
         {"equals", "([J[J)Z", equals, MEANS_NOTHING},
         {"hashCode", "([B)I", hash_bytes, MEANS_NOTHING},
         {"hashCode", "([C)I", hash_chars, MEANS_NOTHING},
         {"hashCode", "([I)I", hash_ints, MEANS_NOTHING},
         {0},
     }},
    {0},
};
