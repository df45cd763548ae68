/* The oracle's counts by site, and their report. */
#include "vm/policy/observe/oracle/life.h"

_Static_assert(sizeof(struct life) == 2 * sizeof(uint64_t), "the smallest object has two shadow words");

void oracle_create(struct vm *vm)
{
    struct oracle *oracle = vm->observers->oracle = memory_zeroed(1, sizeof *oracle);
    oracle->clock = 1;
    utarray_init(&oracle->worklist, &ut_ptr_icd);
}

void oracle_destroy(struct vm *vm)
{
    struct oracle *oracle = oracle_of(vm);
    if (oracle == NULL)
        return;
    sharing_free(oracle);
    utarray_done(&oracle->worklist);
    free(oracle->unmeasured.by_distance);
    free(oracle);
}

struct lifetime_watch *life_counts(const struct vm *vm, const struct life *life)
{
    if (life->site == NO_SITE || life_is_from_boot(life))
        return &oracle_of(vm)->unmeasured;
    struct site_watch *watch = site_watch(vm->observers, life->site);
    return life->is_loading ? &watch->loading_lifetimes : &watch->own_lifetimes;
}

void oracle_survivor(struct vm *vm, const struct object *from, const struct object *to, size_t size_bytes)
{
    struct life life = *life_of(vm, from);
    *life_of(vm, to) = life;
    if (!vm->measuring)
        return;
    struct lifetime_watch *watch = life_counts(vm, &life);
    watch->traced_bytes += size_bytes;
    watch->copied_bytes += to != from ? size_bytes : 0;
}

static size_t used_distances(const struct lifetime_watch *watch)
{
    size_t count = watch->distance_count;
    while (count > 0 && watch->by_distance[count - 1].bytes == 0)
        count--;
    return count;
}

static const uint64_t *lengthened(struct vm *vm, const uint64_t *counts, size_t length, size_t new_length)
{
    uint64_t *longer = POOL_NEW(&vm->pool, uint64_t, new_length);
    for (size_t i = 0; i < length; i++)
        longer[i] = counts[i];
    return longer;
}

/* The arrays are from the pool, and are replaced when they must grow. */
static void require_distances(struct vm *vm, struct escapade_lifetimes *total, size_t count)
{
    if (count <= total->distance_count)
        return;
    total->bytes_by_distance = lengthened(vm, total->bytes_by_distance, total->distance_count, count);
    total->fitting_bytes_by_distance = lengthened(vm, total->fitting_bytes_by_distance, total->distance_count, count);
    total->distance_count = count;
}

static void add_lifetimes(struct vm *vm, struct escapade_lifetimes *total, const struct lifetime_watch *watch)
{
    size_t count = used_distances(watch);
    require_distances(vm, total, count);
    for (size_t distance = 0; distance < count; distance++) {
        ((uint64_t *)total->bytes_by_distance)[distance] += watch->by_distance[distance].bytes;
        ((uint64_t *)total->fitting_bytes_by_distance)[distance] += watch->by_distance[distance].fitting_bytes;
    }
    total->never_bytes += watch->unowned_bytes + watch->main_bytes;
    total->main_bytes += watch->main_bytes;
    total->thrown_bytes += watch->thrown_bytes;
    total->shared_bytes += watch->shared_bytes;
    total->traced_bytes += watch->traced_bytes;
    total->copied_bytes += watch->copied_bytes;
}

void oracle_add_watch(struct vm *vm, struct escapade_lifetimes *all, struct escapade_loading *loading,
                      const struct site_watch *watch)
{
    add_lifetimes(vm, all, &watch->own_lifetimes);
    add_lifetimes(vm, all, &watch->loading_lifetimes);
    add_lifetimes(vm, &loading->oracle, &watch->loading_lifetimes);
}

void oracle_report(struct vm *vm, struct escapade_stats *stats, struct escapade_site_stats *sites)
{
    require_distances(vm, &stats->oracle, 1);
    for (uint32_t number = 0; number < utarray_len(&vm->observers->sites); number++) {
        const struct site_watch *watch = site_watch(vm->observers, number);
        if (watch->site == NULL)
            continue;
        struct escapade_site_stats *site = &sites[watch->site->index];
        oracle_add_watch(vm, &site->oracle, &site->loading, watch);
        oracle_add_watch(vm, &stats->oracle, &stats->loading, watch);
    }
    stats->monitors.on_frame_local = oracle_of(vm)->frame_local_locks;
    stats->monitors.on_thread_local = oracle_of(vm)->thread_local_locks;
    survival_report(vm, stats);
}
