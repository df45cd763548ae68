/* Stores of references, which evict what the barrier refuses. None collects. */
#ifndef VM_EXECUTION_PLACEMENT_STORE_H
#define VM_EXECUTION_PLACEMENT_STORE_H

#include "vm/ground/group.h"
#include "vm/ground/handle.h"

/* With no check of type or bounds. */
void object_set_ref(struct thread *thread, struct object *holder, size_t offset, struct object *value);
void array_set_ref(struct thread *thread, struct object *array, int32_t index, struct object *value);

/* An object in a region is evicted. A global in a group is a root only while the group is reached, and goes with it. */
struct global global_new(struct thread *thread, struct object *object);
struct global global_new_in(struct thread *thread, struct class_group *group, struct object *object);
void global_set(struct thread *thread, struct global global, struct object *object);

/* Completes a store that barrier_store has refused. The holder moves too if the value reaches it. */
void store_after_eviction(struct thread *thread, struct object *holder, const jref *slot, jref value);

/* The top frame is about to be popped, and this root is its result or its exception. */
void store_leave_frame(struct thread *thread, jref *root);

#endif
