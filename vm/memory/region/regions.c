/* Hands out the regions' address range to threads. Once it is used up, they share regions: one thread runs at a time,
 * and an arena belongs to a frame, so nothing in a region is particular to a thread. */
#include <stdlib.h>

#include "analysis/support/error.h"
#include "vm/ground/site.h"
#include "vm/memory/region/region.h"

#define LARGEST_REGION_BYTES (SPACE_SIZE - SPACE_REGIONS)

/* Every arena but the newest has a block, so the records fit in as many bytes as the blocks have been given. */
_Static_assert(2 * sizeof(union arena_record) <= BLOCK_UNIT_BYTES, "arenas would outgrow their table");

struct regions {
    struct region *all, *idle;
    struct region *next_shared; /* goes round `all` */
    struct region *running;     /* that of the thread whose turn it is, or NULL */
    uint64_t resting_bytes;     /* in use in the others */
    uint64_t assigned_bytes, peak_bytes;
};

bool regions_create(struct vm *vm, struct escapade_error *error)
{
    if (vm->options.region_bytes > LARGEST_REGION_BYTES)
        return error_set(error, ESCAPADE_ERROR_OPTION, "a region can have at most %d MiB",
                         (int)(LARGEST_REGION_BYTES / MIB));
    vm->regions = memory_zeroed(1, sizeof *vm->regions);
    vm->watched_floor = vm->options.oracle ? 1 : FIRST_REGION_REF;
    vm->barrier_floor = vm->watched_floor < vm->young_floor ? vm->watched_floor : vm->young_floor;
    return true;
}

void regions_destroy(struct vm *vm)
{
    if (vm->regions == NULL)
        return;
    ASAN_UNPOISON_MEMORY_REGION(vm->base + SPACE_REGIONS, vm->regions->assigned_bytes);
    for (struct region *region = vm->regions->all, *next; region != NULL; region = next) {
        next = region->next;
        blocks_free(&region->blocks);
        utarray_done(&region->worklist);
        free(region);
    }
    free(vm->regions);
    vm->regions = NULL;
}

/* One thread runs at a time, so only one region changes, and the others add a constant to its peak. */
static void change_running(struct regions *regions, struct region *next)
{
    uint64_t peak_bytes = regions->resting_bytes;
    if (regions->running != NULL) {
        peak_bytes += regions->running->peak_bytes;
        regions->resting_bytes += regions->running->used_bytes;
    }
    if (peak_bytes > regions->peak_bytes)
        regions->peak_bytes = peak_bytes;
    regions->running = next;
    if (next != NULL) {
        regions->resting_bytes -= next->used_bytes;
        next->peak_bytes = next->used_bytes;
    }
}

void regions_begin_turn(const struct thread *thread)
{
    change_running(thread->vm->regions, thread->region);
}

uint64_t regions_take_peak_bytes(struct vm *vm)
{
    change_running(vm->regions, vm->regions->running);
    uint64_t peak_bytes = vm->regions->peak_bytes;
    vm->regions->peak_bytes = 0;
    return peak_bytes;
}

struct escapade_amount regions_reused(const struct vm *vm)
{
    struct escapade_amount total = {0};
    for (const struct region *region = vm->regions->all; region != NULL; region = region->next)
        amount_merge(&total, region->reused);
    return total;
}

static struct region *region_new(struct vm *vm)
{
    struct regions *regions = vm->regions;
    uint64_t units = vm->options.region_bytes / BLOCK_UNIT_BYTES, bytes = units * BLOCK_UNIT_BYTES;
    if (units == 0 || regions->assigned_bytes + bytes > LARGEST_REGION_BYTES)
        return NULL;
    struct space_span span = vm_span_of_objects(vm, SPACE_REGIONS + regions->assigned_bytes, WITH_TABLE(TABLE_ARENAS));
    struct escapade_error error;
    if (!span_commit(&span, BLOCK_UNIT_BYTES, &error)) {
        span_free(&span);
        return NULL;
    }
    uint32_t most_arenas = units < UINT16_MAX ? (uint32_t)units : UINT16_MAX;
    struct region *region = memory_zeroed(1, sizeof *region + (most_arenas + 1) * sizeof *region->tallies);
    blocks_start(&region->blocks, span, bytes);
    regions->assigned_bytes += bytes_round_up(bytes, PAGE_BYTES);
    region->most_arenas = most_arenas;
    region->arenas = space_table_entry(TABLE_ARENAS, span.start);
    region->arenas[0].first.frame_bytes = UINT32_MAX; /* so that no quick return closes it for a frame that has none */
    utarray_init(&region->worklist, &ut_ptr_icd);
    region->is_watched = IS_SANITIZED || vm->options.check || vm->options.gc_stress != 0 || vm->object_observer != NULL;
    region->next = regions->all;
    regions->all = region;
    return region;
}

static struct region *next_in_turn(struct regions *regions)
{
    struct region *region = regions->next_shared != NULL ? regions->next_shared : regions->all;
    regions->next_shared = region->next;
    return region;
}

/* NULL if there is no region at all. */
static struct region *choose_region(struct vm *vm)
{
    struct regions *regions = vm->regions;
    struct region *region = regions->idle;
    if (region != NULL) {
        regions->idle = region->next_idle;
        return region;
    }
    if ((region = region_new(vm)) != NULL || regions->all == NULL)
        return region;
    struct region *one = next_in_turn(regions), *other = next_in_turn(regions);
    return one->used_bytes <= other->used_bytes ? one : other;
}

bool region_attach(struct thread *thread)
{
    struct region *region = thread->region = choose_region(thread->vm);
    if (region == NULL)
        return false;
    region->thread_count++;
    thread->released_bytes = &region->released_bytes;
    regions_begin_turn(thread);
    return true;
}

void region_detach(struct thread *thread)
{
    struct regions *regions = thread->vm->regions;
    if (thread->region == NULL || regions == NULL)
        return;
    thread_report_released(thread);
    if (--thread->region->thread_count == 0) {
        thread->region->next_idle = regions->idle;
        regions->idle = thread->region;
    }
    thread->region = thread->quick_region = NULL;
    thread->released_bytes = NULL;
}
