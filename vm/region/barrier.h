/* The barrier keeps the region invariant at stores, returns and throws, by evicting what would break it. It also tells
 * the collector of old objects that refer to young ones. */
#ifndef VM_REGION_BARRIER_H
#define VM_REGION_BARRIER_H

#include "vm/region/region.h"

static inline bool barrier_is_needed(const struct vm *vm, jref holder, jref old_value, jref value)
{
    if (value >= vm->barrier_floor && (holder < vm->barrier_floor || value >= vm->watched_floor))
        return true;
    return ref_in_region(old_value);
}

/* Does what barrier_store would, if it is the first store of a region object in a slot of its own arena. */
static inline bool barrier_store_quickly(const struct thread *thread, char *base, jref holder, jref *slot, jref value)
{
    if (!ref_in_region(holder) || !ref_in_region(value) || *slot != 0 || thread->quick_region == NULL)
        return false;
    struct prefix *prefix = prefix_of(object_at(base, value));
    if (prefix->arena != prefix_of(object_at(base, holder))->arena || prefix->stores == UINT8_MAX)
        return false;
    prefix->stores++;
    *slot = value;
    return true;
}

/* Stores the value in a slot of the holder, either of which may be evicted first. */
void barrier_store(struct thread *thread, struct object *holder, jref *slot, jref value);

/* The top frame is about to be popped, and this root is its result or its exception. */
void barrier_leave_frame(struct thread *thread, jref *root);

#endif
