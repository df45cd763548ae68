#include "vm/memory/heap/census.h"

#include "vm/memory/heap/collector.h"

static struct part_usage part_usage(uint64_t used_bytes, uint64_t limit_bytes)
{
    return (struct part_usage){used_bytes, bytes_max(used_bytes, limit_bytes)};
}

struct heap_usage heap_usage(const struct vm *vm)
{
    const struct heap *heap = vm->heap;
    const char *start = heap->nursery.start;
    return (struct heap_usage){{
        [HEAP_NURSERY] = part_usage((uint64_t)(vm->window.top - start), (uint64_t)(heap->nursery_limit - start)),
        [HEAP_SURVIVORS] =
            part_usage(area_used_bytes(&heap->survivors), heap_has_generations(heap) ? heap->survivor_limit_bytes : 0),
        [HEAP_OLD] = part_usage(area_used_bytes(&heap->old), heap->old_limit_bytes),
    }};
}

struct heap_usage heap_usage_before_last_collection(const struct vm *vm)
{
    return vm->heap->usage_before_collection;
}

uint64_t heap_allocated_bytes(const struct vm *vm)
{
    return vm->heap->freed_bytes + heap_used_bytes(vm);
}

void heap_visit_objects(const struct vm *vm, void (*visit)(void *context, struct object *object), void *context)
{
    const struct heap *heap = vm->heap;
    const struct area areas[] = {heap->old, heap->survivors, {.start = heap->nursery.start, .top = vm->window.top}};
    for (size_t i = 0; i < COUNT_OF(areas); i++)
        for (char *at = areas[i].start; at < areas[i].top; at += object_size_bytes((struct object *)at))
            visit(context, (struct object *)at);
}
