/* Measures how far up the stack each object really travels. An object's life has the depth at which it was born and the
 * depth of its owner. An owner is never younger than that of an object that refers to it. */
#include "vm/policy/observe/oracle/life.h"

static uint32_t as_owner(const struct thread *thread, uint32_t depth)
{
    if (depth <= thread->watched->main_depth)
        return depth == 0 ? NOBODY : MAIN_FRAME;
    return depth < DEEPEST - OTHER_FRAMES ? OTHER_FRAMES + depth : DEEPEST;
}

static struct distance_watch *at_distance(struct lifetime_watch *watch, size_t distance)
{
    if (distance >= watch->distance_count) {
        size_t count = 2 * distance + 1, item_bytes = sizeof *watch->by_distance;
        watch->by_distance = memory_resize(watch->by_distance, count, item_bytes);
        memset(watch->by_distance + watch->distance_count, 0, (count - watch->distance_count) * item_bytes);
        watch->distance_count = count;
    }
    return &watch->by_distance[distance];
}

/* Negative bytes take an object out of the counts. */
static void count(const struct vm *vm, const struct life *life, int64_t bytes)
{
    struct lifetime_watch *watch = life_counts(vm, life);
    if (life->owner < OTHER_FRAMES) {
        *(life->owner == NOBODY ? &watch->unowned_bytes : &watch->main_bytes) += (uint64_t)bytes;
        return;
    }
    struct distance_watch *counts = at_distance(watch, life->birth - life->owner);
    counts->bytes += (uint64_t)bytes;
    counts->fitting_bytes += life->lacks_room ? 0 : (uint64_t)bytes;
}

void oracle_allocation(struct thread *thread, const struct object *object, struct origin origin)
{
    struct vm *vm = thread->vm;
    size_t size_bytes = object_size_bytes(object);
    room_note_allocation(thread, size_bytes);
    survival_note_allocation(vm, size_bytes);
    uint32_t depth = as_owner(thread, thread->watched->depth);
    struct life *life = life_of(vm, object);
    *life = (struct life){.owner = depth,
                          .birth = depth,
                          .is_loading = origin.is_loading,
                          .site = vm->measuring ? origin.number : NO_SITE,
                          .clock = oracle_of(vm)->clock,
                          .thread = thread->watched->number,
                          .lacks_room = size_bytes > vm->options.region_bytes};
    oracle_of(vm)->clock += size_bytes / OBJECT_ALIGNMENT;
    count(vm, life, (int64_t)size_bytes);
}

/* What happens to an object happens to all that it reaches. */
struct fate {
    uint32_t owner; /* DEEPEST changes no owner */
    bool is_thrown;
    bool lacks_room; /* for objects that this owner gets or has */
};

static void hand_over(struct vm *vm, struct object *object, struct fate fate)
{
    struct life *life = life_of(vm, object);
    bool is_first_throw = fate.is_thrown && !life->is_thrown && life->owner != NOBODY;
    bool loses_room = fate.lacks_room && !life->lacks_room && life->owner >= fate.owner && fate.owner >= OTHER_FRAMES;
    if (life->owner <= fate.owner && !is_first_throw && !loses_room)
        return;
    int64_t size_bytes = (int64_t)object_size_bytes(object);
    if (is_first_throw) {
        life->is_thrown = true;
        life_counts(vm, life)->thrown_bytes += (uint64_t)size_bytes;
    }
    count(vm, life, -size_bytes);
    if (life->owner > fate.owner) {
        if (life_is_in_own_frame(life))
            sharing_note_departure(oracle_of(vm), life);
        life->owner = fate.owner;
    }
    life->lacks_room |= loses_room;
    count(vm, life, size_bytes);
    utarray_push_back(&oracle_of(vm)->worklist, &object);
}

static void hand_over_closure(struct vm *vm, struct object *root, struct fate fate)
{
    UT_array *worklist = &oracle_of(vm)->worklist;
    hand_over(vm, root, fate);
    while (utarray_len(worklist) > 0) {
        struct object *holder = *(struct object **)_utarray_eltptr(worklist, utarray_len(worklist) - 1);
        utarray_pop_back(worklist);
        fate.lacks_room = life_of(vm, holder)->lacks_room && life_of(vm, holder)->owner == fate.owner;
        struct ref_slots slots = object_ref_slots(holder);
        for (size_t i = 0; i < slots.count; i++)
            if (*ref_slot_at(slots, i) != 0)
                hand_over(vm, object_at(vm->base, *ref_slot_at(slots, i)), fate);
    }
}

void oracle_store(struct thread *thread, const struct object *holder, struct object *value)
{
    const struct life *life = life_of(thread->vm, holder);
    hand_over_closure(thread->vm, value, (struct fate){life->owner, life->is_thrown, life->lacks_room});
}

void oracle_throw(struct vm *vm, struct object *exception)
{
    hand_over_closure(vm, exception, (struct fate){DEEPEST, .is_thrown = true});
}

void oracle_leave_frame(struct thread *thread, struct object *object)
{
    hand_over_closure(thread->vm, object, (struct fate){.owner = as_owner(thread, thread->watched->depth - 1)});
}

void life_deny_room(struct vm *vm, struct object *object)
{
    hand_over_closure(vm, object, (struct fate){life_of(vm, object)->owner, .lacks_room = true});
}
