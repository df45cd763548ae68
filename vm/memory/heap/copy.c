/* Cheney's copying traversal, for both collectors. The copies behind the scan pointers refer only to copies, to
 * objects below the floor and to regions. No slot is visited twice, so a reference from the floor up is never a copy.
 */
#include <string.h>

#include "vm/memory/heap/collector.h"

enum { SMALL_OBJECT_BYTES = 64 };

struct copier {
    struct tracing tracing;
    struct heap *heap;
    char *base;
    bool has_oracle;
    jref floor; /* objects from here up to the regions move */
    char *spare_limit;
    char *spare_scan, *old_scan;
    size_t regions_scanned;
    uint64_t *bytes_by_age;
};

static inline void copy_bytes(char *to, char *from, size_t size_bytes)
{
    if (size_bytes > SMALL_OBJECT_BYTES) {
        pages_move(to, from, size_bytes);
        return;
    }
    /* Every object has 16 bytes, and the last 16 may overlap the rest. */
    for (size_t done = 0; done + 16 < size_bytes; done += 16)
        memcpy(to + done, from + done, 16);
    memcpy(to + size_bytes - 16, from + size_bytes - 16, 16);
}

static jref move_object(struct copier *copier, struct object *object)
{
    struct heap *heap = copier->heap;
    size_t size_bytes = object_size_bytes(object);
    uint32_t age = object->state & STATE_AGE;
    bool stays_young = age < heap->tenuring_age && heap->spare.top + size_bytes <= copier->spare_limit;
    struct area *area = stays_young ? &heap->spare : &heap->old;
    struct object *copy = (struct object *)area->top;
    area->top += size_bytes;
    copy_bytes((char *)copy, (char *)object, size_bytes);
    if (stays_young && age < STATE_AGE) {
        copy->state++;
        copier->bytes_by_age[age + 1] += size_bytes;
    }
    if (copier->has_oracle)
        heap->vm->object_observer->survive(heap->vm, object, copy, size_bytes);
    object->state = STATE_FORWARDED;
    return object->hash = object_ref(copy);
}

static inline void copy_slot(struct copier *copier, jref *slot)
{
    jref ref = *slot;
    if (ref < copier->floor)
        return;
    if (ref_in_region(ref)) {
        region_objects_reach(copier->heap, ref);
        return;
    }
    struct object *object = object_at(copier->base, ref);
    *slot = (object->state & STATE_FORWARDED) != 0 ? object->hash : move_object(copier, object);
}

static inline void scan_object(struct copier *copier, struct object *object, bool is_old)
{
    const jref *left_out = NULL;
    if (object_class(object)->strength != NOT_A_REFERENCE)
        left_out = references_discover(copier->heap, object);
    classes_reach(&copier->heap->groups, copier->heap->vm, object);
    struct ref_slots slots = object_ref_slots(object);
    for (size_t i = 0; i < slots.count; i++) {
        jref *slot = ref_slot_at(slots, i);
        if (slot == left_out)
            continue;
        copy_slot(copier, slot);
        if (is_old && *slot >= copier->floor)
            heap_remember(copier->heap->vm, slot);
    }
}

static inline char *scan_area(struct copier *copier, const struct area *area, char *scan, bool is_old)
{
    while (scan < area->top) {
        struct object *object = (struct object *)scan;
        scan += object_size_bytes(object);
        scan_object(copier, object, is_old);
    }
    return scan;
}

static void finish(struct tracing *tracing)
{
    struct copier *copier = (struct copier *)tracing;
    struct heap *heap = copier->heap;
    while (copier->regions_scanned < utarray_len(&heap->region_objects)) {
        const jref *reached = utarray_front(&heap->region_objects);
        scan_object(copier, object_at(copier->base, reached[copier->regions_scanned++]), false);
    }
    /* The heap does not refer to regions, so no more of their objects turn up. */
    do {
        copier->spare_scan = scan_area(copier, &heap->spare, copier->spare_scan, false);
        copier->old_scan = scan_area(copier, &heap->old, copier->old_scan, true);
    } while (copier->spare_scan < heap->spare.top || classes_visit_reached(&heap->groups, &tracing->visitor));
}

static void visit(struct root_visitor *visitor, jref *slot)
{
    copy_slot((struct copier *)visitor, slot);
}

static bool has_reached(struct tracing *tracing, jref *slot)
{
    const struct object *object = object_at(((struct copier *)tracing)->base, *slot);
    if ((object->state & STATE_FORWARDED) == 0)
        return false;
    *slot = object->hash;
    return true;
}

void copy_live_objects(struct heap *heap, uint64_t bytes_by_age[AGE_COUNT])
{
    struct vm *vm = heap->vm;
    char *old_top = heap->old.top;
    struct copier copier = {
        .tracing = {{visit}, finish, has_reached},
        .heap = heap,
        .base = vm->base,
        .has_oracle = vm->options.oracle,
        .floor = heap_copying_floor(heap),
        .spare_limit = heap->spare.start + heap->survivor_limit_bytes,
        .spare_scan = heap->spare.start,
        .old_scan = old_top,
        .bytes_by_age = bytes_by_age,
    };
    references_begin(heap, copier.floor);
    heap_visit_thread_roots(heap->vm, &copier.tracing.visitor);
    if (heap_has_generations(heap))
        remembered_visit(vm, &copier.tracing.visitor);
    else
        roots_visit_globals(heap->vm, &copier.tracing.visitor);
    finish(&copier.tracing);
    references_process(heap, &copier.tracing);
    region_objects_forget(heap);

    uint64_t copied_bytes = area_used_bytes(&heap->spare) + (size_t)(heap->old.top - old_top);
    heap->totals.traced_bytes += copied_bytes;
    heap->totals.copied_bytes += copied_bytes;
}
