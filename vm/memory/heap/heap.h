/* The heap and its collectors. Roots are the globals and each thread's frames, handles, exception and Thread object.
 * A collector traces through the region objects that it reaches, and neither moves nor frees them. Nothing on the
 * heap or in a global refers to a region. */
#ifndef VM_MEMORY_HEAP_HEAP_H
#define VM_MEMORY_HEAP_HEAP_H

#include "vm/ground/handle.h"
#include "vm/ground/roots.h"

struct heap_totals {
    uint64_t collections, traced_bytes, copied_bytes, pause_ns, max_pause_ns;
    uint64_t reference_collections; /* those of `collections` that were made for awaited references */
};

/* Sets vm->young_floor, which then never changes. */
bool heap_create(struct vm *vm, struct escapade_error *error);
void heap_destroy(struct vm *vm);

/* Zeroed memory, for a request that vm->window cannot meet. The caller fills the header before anything else may
 * collect. May collect; returns NULL if the heap is full. */
struct object *heap_allocate_slowly(struct thread *thread, size_t size_bytes);

static inline struct object *heap_allocate(struct thread *thread, size_t size_bytes)
{
    struct allocation_window *window = &thread->vm->window;
    if (!window_has_room(window, size_bytes))
        return heap_allocate_slowly(thread, size_bytes);
    window->top += size_bytes;
    return (struct object *)(window->top - size_bytes);
}

/* Young memory for an evicted object. Never collects and never fails: past the heap's limit it draws on a reserve as
 * large as all regions, sets vm->heap_overdrawn and empties vm->window, so that the next allocation collects. */
struct object *heap_allocate_evicted(struct vm *vm, size_t size_bytes);

/* Records a slot, in a global or an old object, that now holds a young reference. */
void heap_remember(struct vm *vm, jref *slot);

/* Likewise for elements of an array that may be about to, without looking at them. */
void heap_remember_range(const struct vm *vm, const jref *first, size_t count);

enum collection_extent { COLLECT_YOUNG, COLLECT_FULL };

/* The cause is in HotSpot's words, where it has any. */
void heap_collect(struct thread *thread, enum collection_extent extent, const char *cause);

/* A full collection for the sake of metadata. */
void heap_collect_classes(struct thread *thread, bool clears_soft);

/* Eviction adds its own work to the totals. */
struct heap_totals *heap_totals(struct vm *vm);
uint64_t heap_used_bytes(const struct vm *vm);

/* The size that the heap has grown to, and the most that objects can ever take. */
uint64_t heap_capacity_bytes(const struct vm *vm);
uint64_t heap_max_bytes(const struct vm *vm);

/* The roots of all threads, and the references that wait for the Reference Handler. */
void heap_visit_thread_roots(struct vm *vm, struct root_visitor *visitor);

/* A list of jref for an observer to fill. A collection updates them, and zeroes those whose objects it frees. */
UT_array *heap_watched(struct vm *vm);

/* A global, null at first, that a full collection clears if nothing else keeps its object alive. One for a name
 * is cleared only by heap_collect_classes, or when classes come and go in a heap that is nearly full. */
struct global heap_new_weak_global(struct vm *vm, bool is_for_name);

/* The references that collections have found dead, chained by their `discovered` fields. */
bool heap_has_pending_references(const struct vm *vm);
struct object *heap_take_pending_references(struct vm *vm);

#endif
