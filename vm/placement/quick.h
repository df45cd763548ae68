/* The common case of placement, for the interpreter to inline: the contexts are those of last time, and the owner has
 * room. It decides exactly as placer_allocate would. */
#ifndef VM_PLACEMENT_QUICK_H
#define VM_PLACEMENT_QUICK_H

#include "vm/placement/placer.h"

/* How far a walk of a site's contexts has come. */
struct walk {
    struct context *context;
    struct position at;
};

static inline struct object *place_in_arena(struct arena *arena, struct context *context, struct site *site,
                                            size_t size_bytes)
{
    context->placed_bytes += size_bytes;
    amount_add(&site->stack, size_bytes);
    return arena_allocate(arena, size_bytes, (uint32_t)site->header, &context->prefix);
}

/* An object that follows a parameter goes right beside it if there is room. */
static inline struct arena *beside_parameter(const struct thread *thread, const struct context *context,
                                             const struct frame *frame, size_t size_bytes)
{
    if (context->rule != RULE_FOLLOW || !ref_in_region(frame->slots[context->parameter]))
        return NULL;
    struct arena *arena = arena_of(thread->region, object_at(space_base_of(context), frame->slots[context->parameter]));
    return arena_has_room(arena, size_bytes) ? arena : NULL;
}

/* Returns NULL if it takes placer_finish_walk. */
__attribute__((always_inline)) static inline struct object *
place_quickly(const struct thread *thread, char *base, struct site *site, size_t size_bytes, struct walk *walk)
{
    while (walk->context->rule == RULE_DEEPER) {
        const struct insn *call = walk->at.frame->return_pc;
        struct context *child = (struct context *)(base + *context_recent_child(walk->context, call));
        if (UNLIKELY(child->call != call))
            return NULL;
        *walk = (struct walk){child, position_of_caller(walk->at)};
    }
    struct arena *arena = LIKELY(walk->context->rule == RULE_OWN)
                              ? region_ready_arena(thread->quick_region, walk->at.frame, walk->at.pc, size_bytes)
                              : beside_parameter(thread, walk->context, walk->at.frame, size_bytes);
    return UNLIKELY(arena == NULL) ? NULL : place_in_arena(arena, walk->context, site, size_bytes);
}

/* As placer_allocate, for the top frame's instruction. The thread must have a quick_region. */
struct object *placer_finish_walk(struct thread *thread, struct context *context, struct position at, size_t size_bytes,
                                  int32_t length);

#endif
