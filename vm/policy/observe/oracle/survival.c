/* Estimates how long objects live, in bytes allocated. A census finds all reachable objects. Of the bytes that were
 * allocated between a and b bytes ago, those it finds are the share that survives to that age. So one census has a
 * figure for every age, and the result is their mean, each weighted by the allocation since the one before. */
#include "vm/ground/frame.h"
#include "vm/ground/marking.h"
#include "vm/memory/heap/area.h"
#include "vm/memory/heap/classes.h"
#include "vm/memory/heap/heap.h"
#include "vm/policy/observe/oracle/life.h"

enum { LEAST_INTERVAL_BYTES = 4096, EARLY_GROWTH = 8 };

struct census {
    struct root_visitor visitor;
    struct marking marking;
};

static void add_root(struct root_visitor *visitor, jref *slot)
{
    marking_add_root(&((struct census *)visitor)->marking, *slot);
}

static uint64_t max_age_bytes(unsigned age_class)
{
    return UINT64_C(1) << (YOUNGEST_AGE_SHIFT + age_class);
}

/* Adds each byte with an age from `youngest` up to `end` to its class. */
static void spread(double bytes_by_age[AGE_CLASS_COUNT], uint64_t youngest, uint64_t end, double weight)
{
    unsigned age_class = youngest < max_age_bytes(0) ? 0 : 64U - __builtin_clzll(youngest) - YOUNGEST_AGE_SHIFT;
    for (; youngest < end && age_class < AGE_CLASS_COUNT; youngest = max_age_bytes(age_class++))
        bytes_by_age[age_class] += weight * (double)(bytes_min(end, max_age_bytes(age_class)) - youngest);
}

/* As for a full collection, a class's statics count only while something leads to the class. */
static void mark_all(struct vm *vm, struct census *census)
{
    struct reached_groups groups = {0};
    const UT_array *marked = &census->marking.marked;
    classes_begin(&groups, vm);
    heap_visit_thread_roots(vm, &census->visitor);
    roots_visit_globals(vm, &census->visitor);
    unsigned seen = 0;
    do {
        marking_finish(&census->marking);
        for (; seen < utarray_len(marked); seen++)
            classes_reach(&groups, vm, object_at(vm->base, ((const jref *)marked->d)[seen]));
    } while (classes_visit_reached(&groups, &census->visitor));
    classes_restore_unreached(&groups, vm);
}

/* Returns the bytes of all live objects. */
static uint64_t take_census(struct vm *vm, double weight)
{
    struct oracle *oracle = oracle_of(vm);
    struct census census = {.visitor = {add_root}};
    marking_begin(&census.marking, vm);
    mark_all(vm, &census);
    uint64_t live_bytes = 0;
    for (const jref *ref = NULL; (ref = utarray_next(&census.marking.marked, ref)) != NULL;) {
        const struct object *object = object_at(vm->base, *ref);
        const struct life *life = life_of(vm, object);
        uint64_t age_bytes = (oracle->clock - life->clock) % (UINT64_C(1) << CLOCK_BITS) * OBJECT_ALIGNMENT;
        if (!life_is_from_boot(life))
            spread(oracle->live_bytes_by_age, bytes_left(age_bytes, object_size_bytes(object)), age_bytes, weight);
        live_bytes += object_size_bytes(object);
    }
    spread(oracle->all_bytes_by_age, 0, (oracle->clock - 1) * OBJECT_ALIGNMENT, weight);
    marking_end(&census.marking);
    return live_bytes;
}

/* A census is earned by as much allocation as it reads, but a short run gets some too. Intervals vary, so that they
 * do not fall in step with a loop. */
static uint64_t next_interval_bytes(const struct oracle *oracle, uint64_t live_bytes)
{
    uint64_t bytes = bytes_min(live_bytes, LEAST_INTERVAL_BYTES + oracle->censused_bytes / EARLY_GROWTH);
    uint64_t scattered = oracle->census_count * UINT64_C(0x9e3779b97f4a7c15) >> 48;
    return bytes / 2 + (bytes * scattered >> 16);
}

void survival_note_allocation(struct vm *vm, size_t size_bytes)
{
    struct oracle *oracle = oracle_of(vm);
    if (!vm->measuring)
        return;
    if (oracle->bytes_since_census >= bytes_max(oracle->census_interval_bytes, LEAST_INTERVAL_BYTES)) {
        uint64_t live_bytes = take_census(vm, (double)oracle->bytes_since_census);
        oracle->census_count++;
        oracle->censused_bytes += oracle->bytes_since_census;
        oracle->bytes_since_census = 0;
        oracle->census_interval_bytes = next_interval_bytes(oracle, live_bytes);
    }
    oracle->bytes_since_census += size_bytes;
}

void survival_report(struct vm *vm, struct escapade_stats *stats)
{
    const struct oracle *oracle = oracle_of(vm);
    struct escapade_survival *ages = POOL_NEW(&vm->pool, struct escapade_survival, AGE_CLASS_COUNT);
    for (unsigned i = 0; i < AGE_CLASS_COUNT && oracle->all_bytes_by_age[i] > 0; i++)
        ages[stats->survival_count++] =
            (struct escapade_survival){max_age_bytes(i), oracle->live_bytes_by_age[i] / oracle->all_bytes_by_age[i]};
    stats->survival = ages;
    stats->survival_samples = oracle->census_count;
}
