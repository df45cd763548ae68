#ifndef VM_OBJECT_VALUE_H
#define VM_OBJECT_VALUE_H

#include <stdint.h>

struct object;

/* A Java value in C. Boolean, byte, char and short widen to `i`. An object here is not rooted. */
union value {
    int32_t i;
    int64_t j;
    float f;
    double d;
    struct object *object;
};

#define NO_VALUE ((union value){.j = 0})

static inline union value value_int(int32_t i)
{
    return (union value){.i = i};
}

static inline union value value_long(int64_t j)
{
    return (union value){.j = j};
}

static inline union value value_float(float f)
{
    return (union value){.f = f};
}

static inline union value value_double(double d)
{
    return (union value){.d = d};
}

static inline union value value_object(struct object *object)
{
    return (union value){.object = object};
}

#endif
