/* The common cases of allocation, for the interpreter to inline: the contexts are recent ones, and the heap's window or
 * the owner has room. They decide exactly as placer_allocate_slowly would. */
#ifndef VM_EXECUTION_PLACEMENT_QUICK_H
#define VM_EXECUTION_PLACEMENT_QUICK_H

#include "vm/execution/placement/placer.h"

/* The distance is at most FAR_DISTANCE. */
static inline struct object *place_in_arena(struct arena *arena, struct context *context, const struct site *site,
                                            size_t size_bytes, uint32_t distance)
{
    context->placed_bytes += size_bytes;
    struct prefix prefix = {.distance = distance,
                            .context_line = space_offset_of(context) / CACHE_LINE_BYTES,
                            .arena = arena->index,
                            .edition = context->edition};
    return arena_allocate(arena, size_bytes, (uint32_t)site->header, prefix);
}

static inline void count_in_arena(struct region *region, const struct arena *arena, struct site *site,
                                  size_t size_bytes)
{
    amount_add(&site->stack, size_bytes);
    region->tallies[arena->index] += tally_of(size_bytes);
}

static inline bool context_has_edge(const struct context *context)
{
    return context->rule <= RULE_RESTART;
}

static inline uintptr_t edge_key(char *base, const struct context *context, const struct frame *frame)
{
    if (LIKELY(context->rule == RULE_DEEPER))
        return (uintptr_t)frame->return_pc;
    return context->rule == RULE_RESTART ? KEY_OF_A_RESTART : frame_parameter_class_id(base, frame, context->parameter);
}

enum { LONGEST_QUICK_WALK = 32 };

/* Goes on to the context that decides, and its frame, as far as the contexts are recent ones. Adds the frames that it
 * passes to *distance. */
__attribute__((always_inline)) static inline struct context *walk_quickly(char *base, struct context *context,
                                                                          struct position *at, uint32_t *distance)
{
    const struct position origin = *at;
    for (unsigned steps = 0; context_has_edge(context) && steps < LONGEST_QUICK_WALK; steps++) {
        struct context *child = context_recent_child(base, context, edge_key(base, context, at->frame));
        if (UNLIKELY(child == NULL))
            break;
        if (LIKELY(context->rule == RULE_DEEPER)) {
            *at = position_of_caller(*at);
            *distance += context->step;
        } else if (context->rule == RULE_RESTART) {
            *at = origin;
            *distance = 0;
        }
        context = child;
    }
    return context;
}

/* Adds the frames from `frame` down to the owner to *distance. Returns false if the way is long. */
static inline bool walk_to_owner(const struct vm *vm, const struct frame *frame, const struct frame *owner,
                                 uint32_t *distance)
{
    for (unsigned steps = 0; frame != owner; frame = frame->caller) {
        if (UNLIKELY(++steps > LONGEST_QUICK_WALK))
            return false;
        *distance += frame_is_visible(vm, frame);
    }
    return true;
}

/* Where in the region a context sends an object. */
struct target {
    struct position owner; /* its pc is the anchor */
    struct arena *arena;   /* if one with room is known already */
};

/* Returns false if the context names no frame. An object that follows a parameter goes right beside it if there is
 * room, and otherwise under the same anchor. */
__attribute__((always_inline)) static inline bool find_target(const struct thread *thread, char *base,
                                                              const struct context *context, struct position at,
                                                              size_t size_bytes, struct target *target)
{
    *target = (struct target){at, NULL};
    if (LIKELY(context->rule == RULE_OWN))
        return true;
    if (context->rule != RULE_FOLLOW)
        return false;
    jref parameter = at.frame->slots[context->parameter];
    if (!ref_in_region(parameter))
        return parameter == 0;
    struct arena *arena = arena_of(thread->region, object_at(base, parameter));
    target->owner = (struct position){arena->frame, arena->anchor != NULL ? arena->anchor : at.pc};
    target->arena = arena_has_room(arena, size_bytes) ? arena : NULL;
    return true;
}

/* Frees the frame's objects if they are few and `result` cannot be one of them. It need not be a reference. */
static inline bool frame_finish_quickly(const struct thread *thread, const struct frame *frame, uint32_t result)
{
    struct region *region = thread->quick_region;
    if (region == NULL || frame->is_observed)
        return false;
    struct first_arena *first = &region->arenas[frame->arena].first;
    if (first->frame_bytes != 0 ||
        (ref_in_region(result) &&
         object_ref((const struct object *)first->arena.limit) - result - 1 < BLOCK_UNIT_BYTES / OBJECT_ALIGNMENT))
        return false;
    region_close_frame(region, first, BLOCK_UNIT_BYTES);
    return true;
}

static inline struct object *place_in_window(struct vm *vm, struct site *site, size_t size_bytes, uint64_t header)
{
    char *start = vm->window.top;
    vm->window.top = start + size_bytes;
    memcpy(start, &header, sizeof header);
    amount_add(&site->heap, size_bytes);
    return (struct object *)start;
}

/* Counts an object that the context leaves on the heap. Returns false, and changes nothing, if the context has more to
 * do: an edge to take, or a wait that is over. */
static inline bool context_declines(struct context *context, size_t size_bytes)
{
    if (context->rule != RULE_HEAP) {
        if (context->wait == 0)
            return false;
        context->wait--;
    }
    context->heap_bytes += size_bytes;
    return true;
}

/* An object that follows a parameter to the heap is there for the parameter's reason. */
static inline enum fallback fallback_of_declined(char *base, const struct context *context, struct position at)
{
    jref parameter = context->rule == RULE_FOLLOW ? at.frame->slots[context->parameter] : 0;
    return parameter >= FIRST_HEAP_REF ? object_at(base, parameter)->state & STATE_FALLBACK : context->fallback;
}

/* Returns false, and changes nothing, if a limit is met or room must be made. The thread has a quick region. */
__attribute__((always_inline)) static inline bool place_at_target(const struct thread *thread, const struct vm *vm,
                                                                  struct context *context, struct site *site,
                                                                  size_t size_bytes, struct target target,
                                                                  uint32_t distance, struct object **object)
{
    struct placer *placer = vm->placer;
    if (UNLIKELY(distance > placer->quick_distance || size_bytes > placer->quick_object_bytes))
        return false;
    if (target.arena == NULL)
        target.arena = region_ready_arena(thread->quick_region, target.owner.frame, target.owner.pc, size_bytes);
    if (UNLIKELY(target.arena == NULL))
        return false;
    count_in_arena(thread->quick_region, target.arena, site, size_bytes);
    amount_add(&placer->distances.near[distance], size_bytes);
    *object = place_in_arena(target.arena, context, site, size_bytes, distance);
    return true;
}

/* Returns false, and changes nothing, if it takes placer_allocate_slowly. An array's length is left to the caller. */
__attribute__((always_inline)) static inline bool allocate_quickly(const struct thread *thread, struct vm *vm,
                                                                   char *base, struct site *site, size_t size_bytes,
                                                                   struct position at, struct object **object)
{
    uint64_t header = site->header;
    if (site->heap.bytes + size_bytes > site->plain_until) {
        if (UNLIKELY(thread->quick_region == NULL))
            return false;
        uint32_t distance = 0;
        struct context *context = walk_quickly(base, &site->root, &at, &distance);
        struct target target;
        if (LIKELY(find_target(thread, base, context, at, size_bytes, &target)))
            return LIKELY(walk_to_owner(vm, at.frame, target.owner.frame, &distance)) &&
                   place_at_target(thread, vm, context, site, size_bytes, target, distance, object);
        if (!window_has_room(&vm->window, size_bytes) || !context_declines(context, size_bytes))
            return false;
        header = (uint32_t)header | (uint64_t)fallback_of_declined(base, context, at) << 32;
    } else if (UNLIKELY(!window_has_room(&vm->window, size_bytes))) {
        return false;
    }
    *object = place_in_window(vm, site, size_bytes, header);
    return true;
}

#endif
