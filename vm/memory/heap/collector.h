/* What the heap's files share. Every object is born in the nursery, and a collection empties or replaces it. */
#ifndef VM_MEMORY_HEAP_COLLECTOR_H
#define VM_MEMORY_HEAP_COLLECTOR_H

#include "vm/memory/heap/area.h"
#include "vm/memory/heap/awaited.h"
#include "vm/memory/heap/census.h"
#include "vm/memory/heap/classes.h"
#include "vm/memory/heap/heap.h"
#include "vm/memory/heap/references.h"
#include "vm/memory/heap/remembered.h"

/* Addresses that each area has beyond its largest size, for evictions. */
#define HEAP_RESERVE_BYTES (SPACE_SIZE - SPACE_REGIONS)

enum { AGE_COUNT = STATE_AGE + 1 };

struct collector {
    /* Lays out the areas, sets vm->young_floor and reserves -Xmx. */
    bool (*start)(struct heap *heap, struct escapade_error *error);
    /* The extent that a collection needs now, when a young one is asked for. */
    enum collection_extent (*least_extent)(const struct heap *heap);
    void (*collect)(struct heap *heap, enum collection_extent extent);
    /* Sets the nursery's limit and the capacity, with room for a request if the heap has it. */
    void (*resize)(struct heap *heap, size_t request_bytes);
};

extern const struct collector generational_collector, semispace_collector;

struct heap {
    struct vm *vm;
    const struct collector *collector;
    uint64_t max_bytes; /* that objects may take */
    uint64_t initial_bytes, capacity_bytes;

    /* Between collections the nursery's top is vm->window.top, and `spare` is empty. */
    struct area nursery, spare, survivors, old;
    char *nursery_limit;
    bool was_refused_growth;

    uint64_t old_limit_bytes; /* past which the next collection is full */
    uint64_t young_bytes, survivor_limit_bytes;
    unsigned tenuring_age;

    struct remembered remembered;
    struct references references;
    struct awaited awaited;
    struct reached_groups groups;
    UT_array region_objects; /* of jref: those that this collection has reached and marked */
    uint64_t *marks;         /* a bit for each 8 bytes of the heap's range; clear between uses */
    jref *destinations;      /* while compacting, where the live bytes of each word of marks go */

    struct heap_totals totals;
    uint64_t freed_bytes; /* by all collections */
    struct heap_usage usage_before_collection;
    uint64_t unchecked_bytes; /* allocated and traced since the checker last ran */
};

static inline bool heap_has_generations(const struct heap *heap)
{
    return heap->vm->young_floor != FIRST_REGION_REF;
}

/* A copying collection covers the objects from here up to the regions. */
static inline jref heap_copying_floor(const struct heap *heap)
{
    return heap_has_generations(heap) ? heap->vm->young_floor : FIRST_HEAP_REF;
}

/* A traversal of the live objects. Its visitor keeps the object in a slot alive, and updates the slot if it moves. */
struct tracing {
    struct root_visitor visitor;
    /* Visits all that the objects visited so far can reach. */
    void (*finish)(struct tracing *tracing);
    /* Whether the object has been reached. If so, updates the slot. */
    bool (*has_reached)(struct tracing *tracing, jref *slot);
};

/* Adds an object to heap->region_objects, unless it is there. region_objects_forget empties the list. */
void region_objects_reach(struct heap *heap, jref ref);
void region_objects_forget(struct heap *heap);

/* Copies the live objects of the nursery and `survivors` to `spare`, or to `old` once they are of age or do not fit.
 * Fills in how many bytes of each age `spare` then holds. */
void copy_live_objects(struct heap *heap, uint64_t bytes_by_age[AGE_COUNT]);

/* Slides all live objects to the start of `old`, and leaves the other areas empty. */
void compact_live_objects(struct heap *heap);

/* Ends the run with ESCAPADE_VIOLATION unless every object and reference is sound. */
void checker_verify(struct thread *thread, const char *moment);

#endif
