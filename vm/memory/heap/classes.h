/* Finds the groups of classes that a full collection reaches, and unloads the others. A group's statics are hidden from
 * the traversal until it is reached. A young collection takes them all for roots. */
#ifndef VM_MEMORY_HEAP_CLASSES_H
#define VM_MEMORY_HEAP_CLASSES_H

#include "vm/ground/group.h"
#include "vm/ground/roots.h"

struct reached_groups {
    bool is_sought;
    struct class_group *unvisited; /* chained by next_reached */
};

/* Starts a full traversal, before any root is visited. */
void classes_begin(struct reached_groups *reached, const struct vm *vm);

void classes_reach_slowly(struct reached_groups *reached, const struct vm *vm, const struct object *object);

static inline void classes_reach(struct reached_groups *reached, const struct vm *vm, const struct object *object)
{
    if (object_class(object)->keeps_classes && reached->is_sought)
        classes_reach_slowly(reached, vm, object);
}

/* Visits the statics of the groups that have been reached since the last call. Returns whether there were any. */
bool classes_visit_reached(struct reached_groups *reached, struct root_visitor *visitor);

/* Each ends the traversal. The second is for one that only looks. */
void classes_unload_unreached(struct reached_groups *reached, const struct vm *vm);
void classes_restore_unreached(struct reached_groups *reached, const struct vm *vm);

#endif
