/* The common case of placement, for the interpreter to inline: the contexts are those of last time, and the owner has
 * room. It decides exactly as placer_allocate would. */
#ifndef VM_PLACEMENT_QUICK_H
#define VM_PLACEMENT_QUICK_H

#include "vm/placement/placer.h"

static inline bool ref_on_heap(jref ref)
{
    return ref != 0 && !ref_in_region(ref);
}

static inline struct object *place_in_arena(struct arena *arena, struct context *context, struct site *site,
                                            size_t size_bytes)
{
    context->placed_bytes += size_bytes;
    amount_add(&site->stack, size_bytes);
    struct prefix prefix = {.context_id = space_offset_of(context), .arena = arena->index, .edition = context->edition};
    return arena_allocate(arena, size_bytes, (uint32_t)site->header, prefix);
}

/* Goes on to the context that decides, and its frame, as far as the contexts are recent ones. */
__attribute__((always_inline)) static inline struct context *walk_quickly(char *base, struct context *context,
                                                                          struct position *at)
{
    for (struct context *child; context->rule == RULE_DEEPER; context = child, *at = position_of_caller(*at))
        if (UNLIKELY((child = context_recent_child(base, context, at->frame->return_pc)) == NULL))
            break;
    return context;
}

/* Where a context sends an object. */
struct target {
    struct arena *arena;   /* if one with room is known already */
    struct position owner; /* its pc is the anchor; no frame for the heap */
};

/* An object that follows a parameter goes right beside it if there is room, and otherwise under the same anchor. */
__attribute__((always_inline)) static inline struct target
target_of(const struct thread *thread, char *base, const struct context *context, struct position at, size_t size_bytes)
{
    if (LIKELY(context->rule == RULE_OWN))
        return (struct target){.owner = at};
    if (context->rule != RULE_FOLLOW || ref_on_heap(at.frame->slots[context->parameter]))
        return (struct target){0};
    if (UNLIKELY(at.frame->slots[context->parameter] == 0))
        return (struct target){.owner = at};
    struct arena *arena = arena_of(thread->region, object_at(base, at.frame->slots[context->parameter]));
    return (struct target){arena_has_room(arena, size_bytes) ? arena : NULL,
                           {arena->frame, arena->anchor != NULL ? arena->anchor : at.pc}};
}

/* Counts an object that the context leaves on the heap. Returns false, and changes nothing, if there is more to do. */
static inline bool declines_quickly(struct context *context, struct site *site, size_t size_bytes)
{
    if (UNLIKELY(context->rule == RULE_DEEPER || context->wait < allocation_weight(size_bytes) ||
                 site->effort_left <= 1))
        return false;
    context->wait -= (int32_t)allocation_weight(size_bytes);
    context->heap_bytes += size_bytes;
    site->effort_left--;
    return true;
}

#endif
