/* Objects, laid out as HotSpot's are with compressed references.
 *
 * A raw object pointer is stale after any call that may collect: allocating, loading a class, throwing, blocking or
 * calling Java. Hold a handle across it. A reference store never collects and never moves a heap object, but it may
 * evict region objects: read arguments and handles again after one. */
#ifndef VM_GROUND_OBJECT_H
#define VM_GROUND_OBJECT_H

#include <stdbool.h>
#include <stddef.h>

#include "vm/ground/class.h"
#include "vm/ground/space.h"

struct thread;

enum object_state {
    STATE_AGE = 0xf,        /* young collections survived */
    STATE_FALLBACK = 0x70,  /* an enum fallback */
    STATE_FORWARDED = 0x80, /* moved; `hash` holds the new reference */
    STATE_MARKED = 0x100,   /* clear outside a traversal */
    STATE_INFLATED = 0x200,
    STATE_LOCK_SHIFT = 10, /* above: 0, the owner's id, or with STATE_INFLATED a monitor's index */
};

/* Why an object is on the heap although no proof found a way there. What is stored in it is evicted for that reason. */
enum fallback {
    FALLBACK_NONE = 0,
    FALLBACK_LATE_CLASS = 0x10,
    FALLBACK_NO_ROOM = 0x20,
    FALLBACK_COLD = 0x30,
    FALLBACK_LIMIT = 0x40,
    FALLBACK_MISPLACED = 0x50, /* by a trial or a guess, which was wrong or may be */
    FALLBACK_BOUND = 0x60,     /* by max_distance or max_object_bytes */
    FALLBACK_UNLOADED_CLASS = 0x70,
};

struct object {
    uint32_t class_id;
    uint32_t state;
    uint32_t hash; /* 0 until asked for */
};

struct array {
    struct object header;
    int32_t length;
    _Alignas(8) char data[];
};

static inline jref object_ref(const struct object *object)
{
    return (jref)((uintptr_t)object >> REF_SHIFT);
}

/* The reference must not be null. */
static inline struct object *object_at(char *base, jref ref)
{
    return (struct object *)(base + ((size_t)ref << REF_SHIFT));
}

static inline struct object *object_or_null(char *base, jref ref)
{
    return ref == 0 ? NULL : object_at(base, ref);
}

static inline struct class *object_class(const struct object *object)
{
    return (struct class *)(space_base_of(object) + object->class_id);
}

static inline bool ref_in_region(jref ref)
{
    return ref >= FIRST_REGION_REF;
}

static inline int32_t array_length(const struct object *array)
{
    return ((const struct array *)array)->length;
}

/* Primitive fields and elements, to read or assign. References are written only by the functions below. */
#define OBJECT_FIELD(type, object, offset) (*(type *)((char *)(object) + (offset)))
#define ARRAY_ELEMENTS(type, object) ((type *)((struct array *)(object))->data)

static inline size_t array_size_bytes(const struct class *array_class, int32_t length)
{
    size_t bytes = sizeof(struct array) + ((size_t)length << array_class->element_shift);
    return (bytes + OBJECT_ALIGNMENT - 1) & ~(size_t)(OBJECT_ALIGNMENT - 1);
}

static inline size_t object_size_bytes(const struct object *object)
{
    const struct class *class = object_class(object);
    return class->kind == CLASS_ARRAY ? array_size_bytes(class, array_length(object)) : class->instance_size_bytes;
}

/* An object's reference slots, a Reference's referent included. */
struct ref_slots {
    char *start;
    const uint32_t *offsets; /* NULL for an array's elements */
    size_t count;
};

static inline struct ref_slots object_ref_slots(struct object *object)
{
    const struct class *class = object_class(object);
    if (class->element_type == TYPE_REFERENCE)
        return (struct ref_slots){((struct array *)object)->data, NULL, (size_t)array_length(object)};
    return (struct ref_slots){(char *)object, class->ref_offsets, class->ref_count};
}

static inline jref *ref_slot_at(struct ref_slots slots, size_t index)
{
    return (jref *)(slots.start + (slots.offsets != NULL ? slots.offsets[index] : index * sizeof(jref)));
}

static inline struct object *object_get_ref(const struct object *holder, size_t offset)
{
    return object_or_null(space_base_of(holder), OBJECT_FIELD(const jref, holder, offset));
}

static inline struct object *array_get_ref(const struct object *array, int32_t index)
{
    return object_get_ref(array, sizeof(struct array) + (size_t)index * sizeof(jref));
}

static inline bool object_is_instance(const struct object *object, const struct class *class)
{
    return object != NULL && class_is_subtype(object_class(object), class);
}

/* From a seeded sequence, never an address. */
int32_t object_identity_hash(struct thread *thread, struct object *object);

#endif
