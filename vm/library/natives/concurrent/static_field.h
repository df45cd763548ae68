/* Unsafe names a static field as on HotSpot: by its class's mirror, and an offset past the mirror's own fields. So
 * whoever holds the base keeps the class loaded. */
#ifndef VM_LIBRARY_NATIVES_CONCURRENT_STATIC_FIELD_H
#define VM_LIBRARY_NATIVES_CONCURRENT_STATIC_FIELD_H

#include "vm/ground/object.h"
#include "vm/ground/vm.h"

struct unsafe_location {
    struct object *holder; /* NULL if the offset is an address */
    uintptr_t offset;
};

static inline int64_t unsafe_field_offset(const struct vm *vm, const struct field *field)
{
    return (int64_t)field->offset + (field->access & ACC_STATIC ? vm->known.class->instance_size_bytes : 0);
}

static inline struct unsafe_location unsafe_locate(const struct vm *vm, struct object *base, uintptr_t offset)
{
    const struct class *mirror_class = vm->known.class;
    if (base != NULL && object_class(base) == mirror_class && offset >= mirror_class->instance_size_bytes)
        return (struct unsafe_location){vm->statics, offset - mirror_class->instance_size_bytes};
    return (struct unsafe_location){base, offset};
}

#endif
