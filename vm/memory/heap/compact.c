/* Mark and slide, for the generational collector's full collections. Marking sets a bit for every 8 bytes of a live
 * object, so an object's new address is the destination of its word of marks plus a count of bits. One pass can then
 * update and move each object, and headers are left alone. Objects keep their order. */
#include <string.h>

#include "analysis/support/bits.h"
#include "vm/memory/heap/collector.h"

enum {
    SCAN_PIECE_SLOTS = 1024, /* a long array is scanned in pieces, which keeps the stack short */
    PREFETCHED_PIECES = 16,
};

struct unscanned {
    jref ref;
    uint32_t first_slot;
};

struct marker {
    struct tracing tracing;
    struct heap *heap;
    char *base;
    UT_array stack; /* of struct unscanned */
    size_t regions_scanned;
};

struct slider {
    struct root_visitor visitor;
    const uint64_t *marks;
    const jref *destinations;
    jref floor; /* nothing below it moves */
};

static jref ref_of(const char *address)
{
    return object_ref((const struct object *)address);
}

static void set_marks(uint64_t *marks, jref first, size_t count)
{
    uint64_t *word = &marks[first / 64];
    size_t shift = first % 64;
    for (; shift + count > 64; count -= 64 - shift, shift = 0)
        *word++ |= UINT64_MAX << shift;
    *word |= UINT64_MAX >> (64 - count) << shift;
}

static inline void mark(struct marker *marker, jref ref)
{
    if (ref < FIRST_HEAP_REF)
        return;
    if (ref_in_region(ref)) {
        region_objects_reach(marker->heap, ref);
        return;
    }
    if (bits_test(marker->heap->marks, ref))
        return;
    /* The other marks wait for the scan, by when the object is in the cache. */
    bits_set(marker->heap->marks, ref);
    utarray_reserve(&marker->stack, 1);
    ((struct unscanned *)marker->stack.d)[marker->stack.i++] = (struct unscanned){ref, 0};
}

static inline void scan_piece(struct marker *marker, struct unscanned piece)
{
    struct object *object = object_at(marker->base, piece.ref);
    if (piece.first_slot == 0 && !ref_in_region(piece.ref))
        set_marks(marker->heap->marks, piece.ref, object_size_bytes(object) >> REF_SHIFT);
    const jref *left_out = NULL;
    if (object_class(object)->strength != NOT_A_REFERENCE)
        left_out = references_discover(marker->heap, object);
    classes_reach(&marker->heap->groups, marker->heap->vm, object);
    struct ref_slots slots = object_ref_slots(object);
    size_t end = slots.count;
    if (slots.offsets == NULL && end - piece.first_slot > SCAN_PIECE_SLOTS) {
        struct unscanned rest = {piece.ref, piece.first_slot + SCAN_PIECE_SLOTS};
        utarray_push_back(&marker->stack, &rest);
        end = rest.first_slot;
    }
    for (size_t i = piece.first_slot; i < end; i++) {
        const jref *slot = ref_slot_at(slots, i);
        if (slot != left_out)
            mark(marker, *slot);
    }
}

static inline bool take_piece(struct marker *marker, struct unscanned *piece)
{
    const UT_array *regions = &marker->heap->region_objects;
    if (utarray_len(&marker->stack) > 0)
        *piece = ((const struct unscanned *)marker->stack.d)[--marker->stack.i];
    else if (marker->regions_scanned < utarray_len(regions))
        *piece = (struct unscanned){((const jref *)regions->d)[marker->regions_scanned++], 0};
    else
        return false;
    return true;
}

/* Pieces pass from the stack through a short queue, which gives a prefetch time to arrive. */
static void scan_pieces(struct marker *marker)
{
    struct unscanned queue[PREFETCHED_PIECES];
    for (size_t taken = 0, scanned = 0;; scanned++) {
        while (taken - scanned < PREFETCHED_PIECES && take_piece(marker, &queue[taken % PREFETCHED_PIECES]))
            __builtin_prefetch(object_at(marker->base, queue[taken++ % PREFETCHED_PIECES].ref));
        if (scanned == taken)
            return;
        scan_piece(marker, queue[scanned % PREFETCHED_PIECES]);
    }
}

static void finish_marking(struct tracing *tracing)
{
    do
        scan_pieces((struct marker *)tracing);
    while (classes_visit_reached(&((struct marker *)tracing)->heap->groups, &tracing->visitor));
}

static void mark_slot(struct root_visitor *visitor, jref *slot)
{
    mark((struct marker *)visitor, *slot);
}

static bool is_marked(struct tracing *tracing, jref *slot)
{
    return bits_test(((struct marker *)tracing)->heap->marks, *slot);
}

static void mark_live_objects(struct heap *heap)
{
    struct marker marker = {.tracing = {{mark_slot}, finish_marking, is_marked}, .heap = heap, .base = heap->vm->base};
    utarray_init(&marker.stack, &(UT_icd){.sz = sizeof(struct unscanned)});
    references_begin(heap, FIRST_HEAP_REF);
    heap_visit_thread_roots(heap->vm, &marker.tracing.visitor);
    roots_visit_globals(heap->vm, &marker.tracing.visitor);
    finish_marking(&marker.tracing);
    references_process(heap, &marker.tracing);
    utarray_done(&marker.stack);
}

static size_t first_word(const struct area *area)
{
    return ref_of(area->start) / 64;
}

static size_t end_word(const struct area *area)
{
    return bits_words(ref_of(area->top));
}

/* Returns the destination that follows the area's live objects. */
static jref plan_area(struct heap *heap, const struct area *area, jref destination)
{
    for (size_t word = first_word(area); word < end_word(area); word++) {
        if (heap->marks[word] == 0)
            continue;
        heap->destinations[word] = destination;
        destination += (jref)__builtin_popcountll(heap->marks[word]);
    }
    return destination;
}

static jref first_unmarked(const struct heap *heap)
{
    size_t word = first_word(&heap->old);
    while (heap->marks[word] == UINT64_MAX)
        word++;
    return (jref)(word * 64 + (size_t)__builtin_ctzll(~heap->marks[word]));
}

static inline void update(const struct slider *slider, jref *slot)
{
    jref ref = *slot;
    if (ref < slider->floor || ref_in_region(ref))
        return;
    uint64_t earlier = slider->marks[ref / 64] & ((UINT64_C(1) << ref % 64) - 1);
    *slot = slider->destinations[ref / 64] + (jref)__builtin_popcountll(earlier);
}

static void update_root(struct root_visitor *visitor, jref *slot)
{
    update((const struct slider *)visitor, slot);
}

static inline void update_object(const struct slider *slider, struct object *object)
{
    struct ref_slots slots = object_ref_slots(object);
    for (size_t i = 0; i < slots.count; i++)
        update(slider, ref_slot_at(slots, i));
}

/* The first live object at or after `from`, or the area's top. */
static inline char *next_live(const struct heap *heap, const struct area *area, char *from)
{
    size_t word = ref_of(from) / 64;
    uint64_t bits = heap->marks[word] & UINT64_MAX << ref_of(from) % 64;
    while (bits == 0) {
        if (++word >= end_word(area))
            return area->top;
        bits = heap->marks[word];
    }
    return (char *)object_at(heap->vm->base, (jref)(word * 64 + (size_t)__builtin_ctzll(bits)));
}

/* Returns the address that follows the area's objects. */
static char *slide_area(struct heap *heap, const struct slider *slider, const struct area *area, char *to)
{
    bool has_oracle = heap->vm->options.oracle;
    char *released = area->start, *to_at_release = to;
    for (char *from = next_live(heap, area, area->start); from < area->top; from = next_live(heap, area, from)) {
        size_t size_bytes = object_size_bytes((struct object *)from);
        update_object(slider, (struct object *)from);
        if (has_oracle)
            heap->vm->object_observer->survive(heap->vm, (struct object *)from, (struct object *)to, size_bytes);
        if (from != to) {
            if (area == &heap->old)
                memmove(to, from, size_bytes);
            else
                pages_move(to, from, size_bytes);
            heap->totals.copied_bytes += size_bytes;
        }
        from += size_bytes;
        to += size_bytes;
        if (area != &heap->old && to >= to_at_release + PAGES_RELEASE_STEP) {
            pages_release(released, from);
            released = from;
            to_at_release = to;
        }
    }
    return to;
}

static void clear_tables(struct heap *heap, const struct area *area)
{
    size_t first = first_word(area), end = end_word(area);
    pages_zero(&heap->marks[first], (end - first) * sizeof *heap->marks);
    pages_release((char *)&heap->destinations[first], (char *)&heap->destinations[end]);
}

void compact_live_objects(struct heap *heap)
{
    struct area *areas[] = {&heap->old, &heap->survivors, &heap->nursery};
    mark_live_objects(heap);
    remembered_clear(&heap->remembered);

    jref destination = ref_of(heap->old.start);
    for (size_t i = 0; i < COUNT_OF(areas); i++)
        destination = plan_area(heap, areas[i], destination);

    struct slider slider = {{update_root}, heap->marks, heap->destinations, first_unmarked(heap)};
    heap_visit_thread_roots(heap->vm, &slider.visitor);
    roots_visit_globals(heap->vm, &slider.visitor);
    UT_array *watched = &heap->references.watched;
    for (jref *slot = utarray_front(watched); slot != NULL; slot = utarray_next(watched, slot))
        update(&slider, slot);
    awaited_visit(&heap->awaited, &slider.visitor);
    const UT_array *regions = &heap->region_objects;
    for (const jref *ref = utarray_front(regions); ref != NULL; ref = utarray_next(regions, ref))
        update_object(&slider, object_at(heap->vm->base, *ref));
    region_objects_forget(heap);

    char *top = heap->old.start;
    for (size_t i = 0; i < COUNT_OF(areas); i++)
        top = slide_area(heap, &slider, areas[i], top);
    for (size_t i = 0; i < COUNT_OF(areas); i++) {
        clear_tables(heap, areas[i]);
        area_cut(areas[i], areas[i] == &heap->old ? top : areas[i]->start, heap->vm->options.check);
    }
    heap->totals.traced_bytes += area_used_bytes(&heap->old);
}
