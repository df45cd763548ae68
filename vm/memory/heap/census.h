/* What the heap holds, for the management beans. Nothing here collects. */
#ifndef VM_MEMORY_HEAP_CENSUS_H
#define VM_MEMORY_HEAP_CENSUS_H

#include "vm/ground/object.h"
#include "vm/ground/vm.h"

/* A heap without generations has only the first. */
enum heap_part { HEAP_NURSERY, HEAP_SURVIVORS, HEAP_OLD, HEAP_PART_COUNT };

struct part_usage {
    uint64_t used_bytes, capacity_bytes;
};

struct heap_usage {
    struct part_usage of[HEAP_PART_COUNT];
};

struct heap_usage heap_usage(const struct vm *vm);
struct heap_usage heap_usage_before_last_collection(const struct vm *vm);

/* All that was ever allocated on the heap or evicted to it, whether measured or not. */
uint64_t heap_allocated_bytes(const struct vm *vm);

/* Also visits dead objects that have not been collected yet. */
void heap_visit_objects(const struct vm *vm, void (*visit)(void *context, struct object *object), void *context);

#endif
