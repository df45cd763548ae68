/* The path of every allocation that the interpreter cannot make by itself. */
#include "vm/placement/placement.h"

#include "vm/heap/heap.h"
#include "vm/observe/observe.h"
#include "vm/placement/budget.h"
#include "vm/placement/proof.h"
#include "vm/placement/quick.h"

enum {
    TRIAL_SHARE = 4,        /* a frame's unproved objects may fill this fraction of the region */
    REVIEW_OF_TRIALS = 512, /* the effort between two reviews of a site */
    REVIEW_OF_PROOFS = 256,
};

bool placement_create(struct vm *vm, struct escapade_error *error)
{
    vm->placer = memory_zeroed(1, sizeof *vm->placer);
    vm->placer->learns = vm->options.escape == ESCAPADE_ESCAPE_OPTIMISTIC && vm->options.policy == NULL;
    vm->placer->effort_between_reviews = vm->placer->learns ? REVIEW_OF_TRIALS : REVIEW_OF_PROOFS;
    vm->watched_floor = vm->options.oracle ? 1 : FIRST_REGION_REF;
    vm->barrier_floor = vm->watched_floor < vm->young_floor ? vm->watched_floor : vm->young_floor;
    proof_create(vm);
    return regions_create(vm, error);
}

void placement_destroy(struct vm *vm)
{
    if (vm->placer == NULL)
        return;
    regions_destroy(vm);
    proof_destroy(vm);
    free(vm->placer);
}

static void stress(struct thread *thread)
{
    struct vm *vm = thread->vm;
    if (vm->options.gc_stress == 0 || !vm->counting || ++vm->placer->allocations % vm->options.gc_stress != 0)
        return;
    enum { COLLECTIONS_FOR_A_FULL_ONE = 8 };
    bool is_full = vm->placer->allocations / vm->options.gc_stress % COLLECTIONS_FOR_A_FULL_ONE == 0;
    heap_collect(thread, is_full ? COLLECT_FULL : COLLECT_YOUNG, "Stress");
}

static struct object *on_heap(struct thread *thread, struct site *site, size_t size_bytes, int32_t length,
                              uint32_t state)
{
    struct object *object = heap_allocate(thread, size_bytes);
    if (object == NULL)
        return NULL;
    object->class_id = (uint32_t)site->header;
    object->state = state;
    ((struct array *)object)->length = length;
    amount_add(&site->heap, size_bytes);
    if (thread->vm->observers != NULL && thread->vm->counting)
        observe_allocation(thread, site, object, NULL);
    return object;
}

struct object *placer_allocate_on_heap(struct thread *thread, struct site *site, size_t size_bytes, int32_t length)
{
    stress(thread);
    return on_heap(thread, site, size_bytes, length, STATE_FELL_BACK);
}

static void count_effort(const struct vm *vm, const struct context *context)
{
    struct site *site = context->site;
    site->effort_left -= wasted_effort(context);
    if (site->effort_left > 0)
        return;
    int64_t effort = (int64_t)vm->placer->effort_between_reviews - site->effort_left;
    int64_t kept_bytes = (int64_t)(site->stack.bytes - site->history.reviewed_bytes);
    if (vm->placer->learns)
        learn_from_effort(vm, site, effort, kept_bytes);
    else
        budget_review(vm, site, effort, kept_bytes);
    site->history.reviewed_bytes = site->stack.bytes;
    site->effort_left = vm->placer->effort_between_reviews;
}

static struct object *decline(struct thread *thread, struct context *context, size_t size_bytes, int32_t length)
{
    struct site *site = context->site;
    context->heap_bytes += size_bytes;
    count_effort(thread->vm, context);
    bool is_by_proof = context->rule == RULE_HEAP && context->cause == CAUSE_PROOF;
    return on_heap(thread, site, size_bytes, length, is_by_proof ? 0 : STATE_FELL_BACK);
}

static struct object *in_arena(struct thread *thread, struct arena *arena, struct context *context, size_t size_bytes,
                               int32_t length)
{
    struct object *object = place_in_arena(arena, context, context->site, size_bytes);
    ((struct array *)object)->length = length;
    thread->quick_region = thread->region->is_watched ? NULL : thread->region;
    if (thread->vm->observers != NULL)
        observe_allocation(thread, context->site, object, arena->frame);
    return object;
}

static struct object *in_frame(struct thread *thread, struct context *context, size_t size_bytes, int32_t length,
                               struct position owner)
{
    struct vm *vm = thread->vm;
    struct site *site = context->site;
    struct arena *arena = NULL;
    size_t most_frame_bytes = vm->options.region_bytes / (vm->placer->learns ? TRIAL_SHARE : 1);
    if (thread->quick_region != NULL)
        arena = region_ready_arena(thread->quick_region, owner.frame, owner.pc, size_bytes);
    /* An overdrawn heap is settled by the next allocation on it. */
    if (arena == NULL && !vm->heap_overdrawn && (thread->region != NULL || region_attach(thread)))
        arena = region_make_room(thread, owner.frame, owner.pc, size_bytes, most_frame_bytes);
    if (arena != NULL)
        return in_arena(thread, arena, context, size_bytes, length);
    site->history.full_bytes += size_bytes;
    if (vm->placer->learns)
        count_effort(vm, context);
    return on_heap(thread, site, size_bytes, length, STATE_FELL_BACK);
}

/* Goes on to the context that decides, and its frame. */
static inline struct context *walk_from(struct vm *vm, struct context *context, struct position *at)
{
    while ((context = walk_quickly(vm->base, context, at))->rule == RULE_DEEPER) {
        *at = position_of_caller(*at);
        context = context_child(vm, context, *at);
    }
    return context;
}

/* Returns false, and changes nothing, if the context's wait would end. */
static inline bool keeps_waiting(struct context *context, size_t size_bytes)
{
    if (take_from_wait(context, size_bytes))
        return true;
    if (context->rule != RULE_HEAP)
        return false;
    context->wait = INT32_MAX;
    return true;
}

struct object *placer_allocate_slowly(struct thread *thread, struct site *site, size_t size_bytes, int32_t length,
                                      struct position at)
{
    struct vm *vm = thread->vm;
    stress(thread);
    for (bool has_asked = false; site->heap.bytes + size_bytes > site->heap_until;) {
        struct position owner = at;
        struct context *context = walk_from(vm, &site->root, &owner);
        struct target target;
        if (find_target(thread, vm->base, context, owner, size_bytes, &target))
            return target.arena != NULL && !vm->heap_overdrawn
                       ? in_arena(thread, target.arena, context, size_bytes, length)
                       : in_frame(thread, context, size_bytes, length, target.owner);
        /* A new wait may be shorter than this object's weight, so the analysis is asked only once. */
        if (keeps_waiting(context, size_bytes) || has_asked)
            return decline(thread, context, size_bytes, length);
        has_asked = !vm->placer->learns;
        if (has_asked)
            decide_by_proof(thread, site, at, allocation_weight(size_bytes));
        else
            learn_by_trial(vm, context, at);
    }
    return on_heap(thread, site, size_bytes, length, (uint32_t)(site->header >> 32));
}

struct object *placer_allocate(struct thread *thread, struct site *site, size_t size_bytes, int32_t length,
                               struct position at)
{
    struct object *object;
    if (!allocate_quickly(thread, thread->vm, thread->vm->base, site, size_bytes, at, &object))
        return placer_allocate_slowly(thread, site, size_bytes, length, at);
    ((struct array *)object)->length = length;
    return object;
}
