/* The barrier keeps the region invariant at stores, returns and throws, by evicting what would break it. It also tells
 * the collector of old objects that refer to young ones. */
#ifndef VM_REGION_BARRIER_H
#define VM_REGION_BARRIER_H

#include "vm/region/holds.h"

static inline bool barrier_is_needed(const struct vm *vm, jref holder, jref old_value, jref value)
{
    if (value >= vm->barrier_floor && (holder < vm->barrier_floor || value >= vm->watched_floor))
        return true;
    return ref_in_region(old_value);
}

static inline void count_reference(const struct region *region, const struct arena *holder, const struct object *value)
{
    struct arena *arena = arena_of(region, value);
    struct prefix *prefix = prefix_of(value);
    if (arena->frame == holder->frame)
        prefix->stores += prefix->stores != UINT8_MAX;
    else
        prefix->is_lent = true;
    if (arena != holder && arena->anchor != NULL)
        holds_add(region, arena, holder);
}

static inline void uncount_reference(const struct region *region, const struct arena *holder,
                                     const struct object *value)
{
    struct arena *arena = arena_of(region, value);
    if (arena->frame == holder->frame)
        prefix_of(value)->stores -= prefix_of(value)->stores != UINT8_MAX;
    if (arena != holder && arena->anchor != NULL)
        holds_remove(arena, holder);
}

/* Returns false, and changes nothing, if the value would have to be evicted. */
__attribute__((always_inline)) static inline bool barrier_store_in_region(const struct region *region, char *base,
                                                                          jref holder, jref *slot, jref value)
{
    const struct arena *arena = arena_of(region, object_at(base, holder));
    if (ref_in_region(value)) {
        if (arena_of(region, object_at(base, value))->frame > arena->frame)
            return false;
        count_reference(region, arena, object_at(base, value));
    }
    if (ref_in_region(*slot))
        uncount_reference(region, arena, object_at(base, *slot));
    *slot = value;
    return true;
}

/* Stores the value in a slot of the holder, either of which may be evicted first. */
void barrier_store(struct thread *thread, struct object *holder, jref *slot, jref value);

/* The top frame is about to be popped, and this root is its result or its exception. */
void barrier_leave_frame(struct thread *thread, jref *root);

#endif
