/* Measures how far up the stack each object really travels. An object's shadow word has its site, the depth at which it
 * was born and the depth of its owner. An owner is never younger than that of an object that refers to it. */
#include "vm/observe/observers.h"

enum { DEPTH_BITS = 21, DEEPEST = (1 << DEPTH_BITS) - 1 };

/* Owners, the oldest first. NOBODY is also what the zero word of an object made during boot says. */
enum { NOBODY, MAIN_FRAME, OTHER_FRAMES };

struct life {
    uint64_t owner : DEPTH_BITS, birth : DEPTH_BITS, site : 64 - 2 * DEPTH_BITS;
};

static struct life *life_of(const struct vm *vm, const struct object *object)
{
    return (struct life *)&vm->shadow[object_ref(object)];
}

static uint32_t as_owner(const struct thread *thread, uint32_t depth)
{
    if (depth <= thread->watched->main_depth)
        return depth == 0 ? NOBODY : MAIN_FRAME;
    return depth < DEEPEST - OTHER_FRAMES ? OTHER_FRAMES + depth : DEEPEST;
}

static uint64_t *bucket_of(struct observers *observers, struct life life)
{
    struct site_watch *watch = site_watch(observers, life.site);
    if (life.owner < OTHER_FRAMES)
        return life.owner == NOBODY ? &watch->unowned_bytes : &watch->main_bytes;
    size_t distance = life.birth - life.owner;
    if (distance >= watch->distance_count) {
        size_t count = 2 * distance + 1;
        watch->bytes_by_distance = memory_resize(watch->bytes_by_distance, count, sizeof(uint64_t));
        memset(watch->bytes_by_distance + watch->distance_count, 0, (count - watch->distance_count) * sizeof(uint64_t));
        watch->distance_count = count;
    }
    return &watch->bytes_by_distance[distance];
}

void oracle_allocation(struct thread *thread, const struct site *site, const struct object *object)
{
    uint32_t depth = as_owner(thread, thread->watched->depth);
    struct life life = *life_of(thread->vm, object) = (struct life){depth, depth, site->number};
    *bucket_of(thread->vm->observers, life) += object_size_bytes(object);
}

static void hand_over(struct vm *vm, struct object *object, uint32_t owner)
{
    struct life *life = life_of(vm, object);
    if (life->owner <= owner)
        return;
    *bucket_of(vm->observers, *life) -= object_size_bytes(object);
    life->owner = owner;
    *bucket_of(vm->observers, *life) += object_size_bytes(object);
    utarray_push_back(&vm->observers->worklist, &object);
}

static void hand_over_closure(struct vm *vm, struct object *root, uint32_t owner)
{
    UT_array *worklist = &vm->observers->worklist;
    hand_over(vm, root, owner);
    while (utarray_len(worklist) > 0) {
        struct ref_slots slots =
            object_ref_slots(*(struct object **)_utarray_eltptr(worklist, utarray_len(worklist) - 1));
        utarray_pop_back(worklist);
        for (size_t i = 0; i < slots.count; i++)
            if (*ref_slot_at(slots, i) != 0)
                hand_over(vm, object_at(vm->base, *ref_slot_at(slots, i)), owner);
    }
}

void oracle_store(struct thread *thread, const struct object *holder, struct object *value)
{
    hand_over_closure(thread->vm, value, life_of(thread->vm, holder)->owner);
}

void oracle_leave_frame(struct thread *thread, struct object *object)
{
    hand_over_closure(thread->vm, object, as_owner(thread, thread->watched->depth - 1));
}

static size_t used_distances(const struct site_watch *watch)
{
    size_t count = watch->distance_count;
    while (count > 0 && watch->bytes_by_distance[count - 1] == 0)
        count--;
    return count;
}

static uint64_t never_bytes(const struct site_watch *watch)
{
    return watch->unowned_bytes + watch->main_bytes;
}

static void add_lifetimes(struct vm *vm, struct escapade_lifetimes *total, const struct site_watch *watch)
{
    size_t added = used_distances(watch), count = added > total->distance_count ? added : total->distance_count;
    uint64_t *sums = POOL_NEW(&vm->pool, uint64_t, count);
    for (size_t distance = 0; distance < count; distance++)
        sums[distance] = (distance < total->distance_count ? total->bytes_by_distance[distance] : 0) +
                         (distance < added ? watch->bytes_by_distance[distance] : 0);
    *total = (struct escapade_lifetimes){sums, count, total->never_bytes + never_bytes(watch),
                                         total->main_bytes + watch->main_bytes};
}

void oracle_report(struct vm *vm, struct escapade_stats *stats, struct escapade_site_stats *sites)
{
    size_t site_count = utarray_len(&vm->observers->sites), most = 1;
    for (uint32_t number = 0; number < site_count; number++) {
        size_t count = used_distances(site_watch(vm->observers, number));
        most = count > most ? count : most;
    }
    uint64_t *totals = POOL_NEW(&vm->pool, uint64_t, most);
    stats->oracle = (struct escapade_lifetimes){totals, most, 0, 0};
    for (uint32_t number = 0; number < site_count; number++) {
        const struct site_watch *watch = site_watch(vm->observers, number);
        if (watch->site == NULL)
            continue;
        size_t count = used_distances(watch);
        add_lifetimes(vm, &sites[watch->site->index].oracle, watch);
        stats->oracle.never_bytes += never_bytes(watch);
        stats->oracle.main_bytes += watch->main_bytes;
        for (size_t distance = 0; distance < count; distance++)
            totals[distance] += watch->bytes_by_distance[distance];
    }
}
