#include "vm/region/evict.h"

#include "vm/heap/heap.h"
#include "vm/region/arena.h"

enum { BYTES_FOR_A_FRAME = 16 }; /* what redirecting one frame's roots is reckoned to cost */

struct eviction {
    struct object_visitor scanner;
    struct thread *thread;
    const struct frame *oldest_owner;
    int64_t outside_stores; /* at least the number of references to moved objects from those that stay */
    size_t copied_bytes, scanned_bytes;
};

/* What is left behind keeps its class and length, so that its arena can still be walked. */
static jref move(struct eviction *eviction, struct object *from)
{
    if (from->state & STATE_FORWARDED)
        return from->hash;
    struct region *region = eviction->thread->region;
    size_t size_bytes = object_size_bytes(from);
    struct object *to = memcpy(heap_allocate_evicted(eviction->thread->vm, size_bytes), from, size_bytes);
    to->state |= STATE_FELL_BACK;
    from->state |= STATE_FORWARDED;
    from->hash = object_ref(to);
    utarray_push_back(&region->worklist, &from);

    eviction->copied_bytes += size_bytes;
    eviction->outside_stores += prefix_of(from)->stores == UINT8_MAX ? INT32_MAX : prefix_of(from)->stores;
    if (arena_of(region, from)->frame < eviction->oldest_owner)
        eviction->oldest_owner = arena_of(region, from)->frame;
    return from->hash;
}

static void move_closure(struct eviction *eviction, struct object *root)
{
    struct region *region = eviction->thread->region;
    utarray_clear(&region->worklist);
    move(eviction, root);
    for (unsigned next = 0; next < utarray_len(&region->worklist); next++) {
        struct ref_slots slots = object_ref_slots(object_forwarded(worklist_at(region, next)));
        for (size_t i = 0; i < slots.count; i++) {
            jref *slot = ref_slot_at(slots, i);
            if (ref_in_region(*slot)) {
                *slot = move(eviction, object_at(eviction->thread->vm->base, *slot));
                eviction->outside_stores--;
            }
        }
    }
}

static void redirect(struct thread *thread, jref *slot)
{
    *slot = object_ref(object_forwarded(object_at(thread->vm->base, *slot)));
}

static void redirect_fields(struct object_visitor *scanner, struct object *object)
{
    struct eviction *eviction = (struct eviction *)scanner;
    struct ref_slots slots = object_ref_slots(object);
    eviction->scanned_bytes += slots.count == 0 ? sizeof(struct array) : object_size_bytes(object);
    for (size_t i = 0; i < slots.count; i++)
        if (ref_in_region(*ref_slot_at(slots, i)))
            redirect(eviction->thread, ref_slot_at(slots, i));
}

/* By the invariant, only frames from the oldest owner up, and their objects, can refer to what moved. Returns the
 * number of those frames. */
static size_t redirect_references(struct eviction *eviction, const struct breach *breach)
{
    struct thread *thread = eviction->thread;
    const struct frame *frame = breach->kind == BREACH_STORE ? thread->frame : thread->frame->caller;
    for (; eviction->outside_stores > 0 && frame >= eviction->oldest_owner; frame = frame->caller)
        region_visit_frame(thread->region, frame, &eviction->scanner);
    return visit_region_roots(thread, eviction->oldest_owner, redirect);
}

struct object *evict(struct thread *thread, const struct breach *breach)
{
    placement_breached(thread, breach);
    struct eviction eviction = {.scanner = {redirect_fields}, .thread = thread, .oldest_owner = thread->frame};
    move_closure(&eviction, breach->object);
    size_t frames = redirect_references(&eviction, breach);

    struct heap_totals *totals = heap_totals(thread->vm);
    totals->copied_bytes += eviction.copied_bytes;
    totals->traced_bytes += eviction.copied_bytes + eviction.scanned_bytes;
    unsigned count = utarray_len(&thread->region->worklist);
    for (unsigned i = 0; i < count; i++) {
        struct object *from = worklist_at(thread->region, i);
        placement_evicted(thread, breach, from, object_forwarded(from),
                          (eviction.scanned_bytes + frames * BYTES_FOR_A_FRAME) / count);
    }
    return object_forwarded(breach->object);
}
