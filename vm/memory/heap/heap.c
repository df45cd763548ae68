#include "vm/memory/heap/heap.h"

#include <assert.h>
#include <inttypes.h>

#include "analysis/support/error.h"
#include "vm/memory/heap/collector.h"
#include "vm/memory/heap/growth.h"
#include "vm/memory/heap/sizes.h"

#define MIN_HEAP_BYTES MIB

enum {
    WINDOW_BYTES = 16 * 1024, /* zeroed at a time, so that it is still in the first-level cache when it is used */
    TIGHT_SHARE = 64,         /* with less than this share of the heap free, soft references are cleared */
};

static bool check_options(const struct escapade_vm_options *options, struct escapade_error *error)
{
    if (options->initial_heap_bytes > HEAP_MAX_BYTES)
        return error_set(error, ESCAPADE_ERROR_OPTION, "-Xms must be at most %" PRIu64 "g", HEAP_MAX_BYTES / GIB);
    if (options->max_heap_bytes < MIN_HEAP_BYTES || options->max_heap_bytes > HEAP_MAX_BYTES)
        return error_set(error, ESCAPADE_ERROR_OPTION,
                         "-Xmx must be between 1m and %" PRIu64 "g, not %" PRIu64 " bytes", HEAP_MAX_BYTES / GIB,
                         options->max_heap_bytes);
    if (options->initial_heap_bytes > options->max_heap_bytes)
        return error_set(error, ESCAPADE_ERROR_OPTION, "the initial heap size (-Xms) exceeds the maximum (-Xmx)");
    return true;
}

static void open_nursery(struct heap *heap, size_t request_bytes)
{
    heap->collector->resize(heap, request_bytes);
    heap->vm->window = (struct allocation_window){heap->nursery.top, heap->nursery.top};
    heap->vm->heap_overdrawn = false;
}

/* If the system has no room for the request, the nursery is left too small for it, as in a full heap. */
static void reopen_nursery(struct heap *heap, size_t request_bytes)
{
    struct escapade_error refusal;
    open_nursery(heap, request_bytes);
    if (growth_fit_nursery(heap, request_bytes, &refusal))
        return;
    open_nursery(heap, 0);
    if (growth_fit_nursery(heap, 0, &refusal))
        return;
    heap->nursery_limit = heap->nursery.top;
    growth_require_nursery(heap, heap->nursery_limit);
}

bool heap_create(struct vm *vm, struct escapade_error *error)
{
    const struct escapade_vm_options *options = &vm->options;
    if (!check_options(options, error))
        return false;
    struct heap *heap = vm->heap = memory_zeroed(1, sizeof *heap);
    heap->vm = vm;
    heap->collector = options->collector == ESCAPADE_GC_SEMISPACE ? &semispace_collector : &generational_collector;
    heap->max_bytes = options->max_heap_bytes;
    heap->initial_bytes = bytes_max(sizes_initial_bytes(options), MIN_HEAP_BYTES);
    references_create(&heap->references);
    awaited_create(&heap->awaited);
    utarray_init(&heap->region_objects, &(UT_icd){.sz = sizeof(jref)});
    heap->marks = space_table_entry(TABLE_MARKS, vm->base);
    heap->destinations = space_table_entry(TABLE_DESTINATIONS, vm->base);
    remembered_create(&heap->remembered, vm->base);
    struct escapade_error refusal;
    if (heap->collector->start(heap, &refusal)) {
        open_nursery(heap, 0);
        if (growth_fit_nursery(heap, 0, &refusal))
            return true;
    }
    heap_destroy(vm);
    return error_set(error, ESCAPADE_ERROR_LIMIT, "no room for a heap of %" PRIu64 " MiB: %s; " GROWTH_ADVICE,
                     options->max_heap_bytes / MIB, refusal.message);
}

void heap_destroy(struct vm *vm)
{
    struct heap *heap = vm->heap;
    if (heap == NULL)
        return;
    remembered_destroy(&heap->remembered);
    references_destroy(&heap->references);
    awaited_destroy(&heap->awaited);
    utarray_done(&heap->region_objects);
    struct area *areas[] = {&heap->nursery, &heap->spare, &heap->survivors, &heap->old};
    for (size_t i = 0; i < COUNT_OF(areas); i++)
        span_free(&areas[i]->span);
    free(heap);
    vm->heap = NULL;
}

static void record(struct heap *heap, struct escapade_collection *collection)
{
    struct vm *vm = heap->vm;
    struct heap_totals *totals = &heap->totals;
    collection->index = totals->collections++;
    totals->pause_ns += collection->pause_ns;
    totals->max_pause_ns = bytes_max(totals->max_pause_ns, collection->pause_ns);
    collection->used_after_bytes = heap_used_bytes(vm);
    heap->freed_bytes += collection->used_before_bytes - collection->used_after_bytes;
    collection->capacity_bytes = heap_capacity_bytes(vm);
    vm->events.collected(vm, collection);
}

/* A walk of the whole heap must be earned by as many bytes of other work, which bounds the checker's share of a run. */
static bool is_check_due(struct heap *heap, enum collection_extent extent)
{
    heap->unchecked_bytes += area_used_bytes(&heap->nursery) + area_used_bytes(&heap->survivors);
    if (!heap->vm->options.check || (extent == COLLECT_YOUNG && heap->unchecked_bytes < 4 * heap_used_bytes(heap->vm)))
        return false;
    heap->unchecked_bytes = 0;
    return true;
}

/* Returns the extent that the collection had. */
static enum collection_extent collect(struct thread *thread, enum collection_extent extent, const char *cause,
                                      size_t request_bytes)
{
    struct vm *vm = thread->vm;
    struct heap *heap = vm->heap;
    heap->nursery.top = vm->window.top;
    thread_report_released(thread);
    if (extent == COLLECT_YOUNG)
        extent = heap->collector->least_extent(heap);
    bool is_checked = is_check_due(heap, extent);
    if (is_checked)
        checker_verify(thread, "before");
    if (vm->object_observer != NULL)
        vm->object_observer->collect(thread, cause, false);

    struct escapade_collection collection = {.full = extent == COLLECT_FULL,
                                             .cause = cause,
                                             .used_before_bytes = heap_used_bytes(vm),
                                             .start_ns = vm_now_ns()};
    heap->usage_before_collection = heap_usage(vm);
    uint64_t start_cpu_ns = vm_cpu_ns();
    heap->collector->collect(heap, extent);
    assert(utarray_len(&heap->region_objects) == 0 && area_used_bytes(&heap->spare) == 0);
    reopen_nursery(heap, request_bytes);
    collection.pause_ns = vm_cpu_ns() - start_cpu_ns;
    if (extent == COLLECT_FULL)
        heap->references.clears_soft = heap_used_bytes(vm) > heap->max_bytes - heap->max_bytes / TIGHT_SHARE;

    if (is_checked)
        checker_verify(thread, "after");
    record(heap, &collection);
    if (vm->object_observer != NULL)
        vm->object_observer->collect(thread, cause, true);
    awaited_note_collection(heap);
    if (heap_has_pending_references(vm))
        vm->events.references_pending(vm);
    return extent;
}

void heap_collect(struct thread *thread, enum collection_extent extent, const char *cause)
{
    collect(thread, extent, cause, 0);
}

void heap_collect_classes(struct thread *thread, bool clears_soft)
{
    struct references *references = &thread->vm->heap->references;
    references->clears_names = true;
    references->clears_soft |= clears_soft;
    collect(thread, COLLECT_FULL, clears_soft ? "Metadata GC Clear Soft References" : "Metadata GC Threshold", 0);
}

static bool has_room(const struct heap *heap, size_t size_bytes)
{
    const char *top = heap->vm->window.top;
    return top <= heap->nursery_limit && size_bytes <= (size_t)(heap->nursery_limit - top);
}

/* Takes memory at the window's top, and extends the window past it as far as the nursery allows. */
static struct object *take(struct heap *heap, size_t size_bytes)
{
    struct allocation_window *window = &heap->vm->window;
    assert(size_bytes % OBJECT_ALIGNMENT == 0);
    char *object = window->top;
    window->top += size_bytes;
    if (window->top > window->limit) {
        char *limit = window->top;
        if (limit < heap->nursery_limit)
            limit += bytes_min(WINDOW_BYTES, (size_t)(heap->nursery_limit - limit));
        area_zero(&heap->nursery, window->limit, limit);
        window->limit = limit;
    }
    return (struct object *)object;
}

static bool make_room(struct thread *thread, size_t size_bytes)
{
    static const char cause[] = "Allocation Failure";
    struct heap *heap = thread->vm->heap;
    if (collect(thread, COLLECT_YOUNG, cause, size_bytes) == COLLECT_YOUNG && !has_room(heap, size_bytes))
        collect(thread, COLLECT_FULL, cause, size_bytes);
    if (!has_room(heap, size_bytes) && heap->references.has_kept_soft) {
        heap->references.clears_soft = true;
        collect(thread, COLLECT_FULL, cause, size_bytes);
    }
    return has_room(heap, size_bytes);
}

struct object *heap_allocate_slowly(struct thread *thread, size_t size_bytes)
{
    struct heap *heap = thread->vm->heap;
    return has_room(heap, size_bytes) || make_room(thread, size_bytes) ? take(heap, size_bytes) : NULL;
}

struct object *heap_allocate_evicted(struct vm *vm, size_t size_bytes)
{
    struct heap *heap = vm->heap;
    if (!has_room(heap, size_bytes)) {
        vm->heap_overdrawn = true;
        growth_require_nursery(heap, vm->window.top + size_bytes);
    }
    return take(heap, size_bytes);
}

struct heap_totals *heap_totals(struct vm *vm)
{
    return &vm->heap->totals;
}

uint64_t heap_used_bytes(const struct vm *vm)
{
    const struct heap *heap = vm->heap;
    return area_used_bytes(&heap->old) + area_used_bytes(&heap->survivors) +
           (size_t)(vm->window.top - heap->nursery.start);
}

uint64_t heap_capacity_bytes(const struct vm *vm)
{
    return bytes_max(vm->heap->capacity_bytes, heap_used_bytes(vm));
}

uint64_t heap_max_bytes(const struct vm *vm)
{
    return vm->heap->max_bytes;
}
