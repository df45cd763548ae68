/* Allocation at an instruction's site, which may place the object in a region. These may collect, and return NULL
 * with an exception pending. */
#ifndef VM_OBJECT_ALLOCATE_H
#define VM_OBJECT_ALLOCATE_H

#include "vm/placement/placer.h"

/* As in HotSpot. */
#define LONGEST_ARRAY (INT32_MAX - 2)

struct object *array_new_at(struct thread *thread, struct site *site, int32_t length, struct position at);
struct object *array_new_dimensions_at(struct thread *thread, struct class *array_class, const int32_t *lengths,
                                       unsigned count, struct position at);

#endif
