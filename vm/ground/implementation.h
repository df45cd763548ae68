/* How the interpreter calls C code that stands for a method. The class library supplies that code. */
#ifndef VM_GROUND_IMPLEMENTATION_H
#define VM_GROUND_IMPLEMENTATION_H

#include "vm/ground/space.h"
#include "vm/ground/value.h"

struct thread;
struct vm;

/* Parameters are numbered from 0, the receiver first, and a long or double counts once. They are read from the
 * native's frame, so an object argument is fresh every time. */
struct arguments {
    uint32_t *slots;
    const struct parameter_layout *layout;
};

struct parameter_layout {
    char *base;
    uint8_t slot_of[];
};

/* The result is ignored when an exception is pending. Handles made inside are released on return. */
typedef union value native_function(struct thread *thread, struct arguments args);

/* A frame's slot, as an argument or as the result, which takes the place of the first arguments. */
union word {
    jref ref;
    int32_t i;
    uint32_t u;
};

enum { INTRINSIC_DECLINED = -1, INTRINSIC_DONE = 0 };

/* Returns INTRINSIC_DECLINED if the method itself must run. It has then changed nothing that the method would not.
 * Otherwise returns the cost of its work, which for a little is INTRINSIC_DONE. */
typedef int64_t intrinsic_function(const struct vm *vm, union word *words);

/* What an intrinsic computes, if the compiler can write that out. It declines in the same cases. */
enum intrinsic_meaning {
    MEANS_NOTHING,
    MEANS_SAME_BITS,
    MEANS_SQUARE_ROOT,
    MEANS_STRING_LENGTH,
    MEANS_STRING_CODER,
    MEANS_STRING_IS_LATIN1,
    MEANS_STRING_CHAR_AT,
    MEANS_STRING_HASH,
    MEANS_OBJECTS_CLASS,
};

/* All zero for a method that only runs its bytecode. */
struct implementation {
    native_function *native;       /* runs in place of any bytecode */
    intrinsic_function *intrinsic; /* is tried first */
    enum intrinsic_meaning meaning;
    const char *missing_feature; /* for a native of the JDK that the machine lacks */
    uint16_t work_ns;            /* what each call of the native costs, besides what it charges itself */
};

#endif
