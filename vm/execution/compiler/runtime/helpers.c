#include "vm/execution/compiler/runtime/runtime.h"
#include "vm/execution/compiler/unit.h"
#include "vm/execution/interpreter/interpreter.h"
#include "vm/execution/placement/quick.h"
#include "vm/execution/thread/monitor.h"
#include "vm/execution/thread/work.h"
#include "vm/memory/region/barrier.h"

bool runtime_is_subtype(const struct thread *thread, uint32_t class_id, uint32_t supertype_id)
{
    const char *base = thread->vm->base;
    return class_is_subtype((const struct class *)(base + class_id), (const struct class *)(base + supertype_id));
}

uint32_t runtime_select(const struct thread *thread, uint32_t class_id, uint32_t resolved_id)
{
    return space_offset_of(recall_selection(thread->vm->interpreter, class_id, resolved_id));
}

bool runtime_store(struct thread *thread, jref holder, jref value, jref *slot)
{
    char *base = space_base_of(slot);
    if (ref_in_region(holder) && thread->quick_region != NULL)
        return barrier_store_in_region(thread->quick_region, base, holder, slot, value);
    thread->frame = NULL; /* it is out of date, and --check may print the stack */
    return barrier_store(thread, object_at(base, holder), slot, value);
}

bool runtime_outlives(const struct thread *thread, jref reference, const struct frame *frame)
{
    return !ref_in_region(reference) ||
           arena_of(thread->region, object_at(thread->vm->base, reference))->frame != frame;
}

bool runtime_pop(struct thread *thread, jref result, struct frame *frame)
{
    if (!runtime_outlives(thread, result, frame))
        return false;
    if (!frame_finish_quickly(thread, frame, 0))
        region_pop(thread, frame);
    return true;
}

bool runtime_lock(struct thread *thread, jref object)
{
    return monitor_enter_again(thread, object_at(thread->vm->base, object));
}

bool runtime_unlock(struct thread *thread, jref object)
{
    return monitor_exit_unwanted(thread, object_at(thread->vm->base, object));
}

/* 0 for an array that is long enough to be charged for. */
static size_t size_of(const struct allocation *allocation, uint32_t length)
{
    const struct scalar_object *object = &allocation->object;
    if (object->kind.size_bytes != 0)
        return object->kind.size_bytes;
    return length > WORK_FREE_LENGTH ? 0 : array_size_bytes(object->site->class, (int32_t)length);
}

static jref with_length(struct object *object, uint32_t length)
{
    ((struct array *)object)->length = (int32_t)length;
    return object_ref(object);
}

jref runtime_allocate_declined(const struct thread *thread, uint32_t length, const struct allocation *allocation,
                               __attribute__((unused)) struct frame *frame)
{
    struct vm *vm = thread->vm;
    struct site *site = allocation->object.site;
    size_t size_bytes = size_of(allocation, length);
    if (size_bytes == 0 || thread->quick_region == NULL || !window_has_room(&vm->window, size_bytes))
        return 0;
    context_declines(allocation->context, size_bytes);
    uint64_t header = (uint32_t)site->header | (uint64_t)allocation->context->fallback << 32;
    return with_length(place_in_window(vm, site, size_bytes, header), length);
}

jref runtime_allocate_owned(const struct thread *thread, uint32_t length, const struct allocation *allocation,
                            struct frame *frame)
{
    size_t size_bytes = size_of(allocation, length);
    struct target target = {{frame, allocation->pc}, NULL};
    struct object *object;
    if (size_bytes == 0 || thread->quick_region == NULL ||
        !place_at_target(thread, thread->vm, allocation->context, allocation->object.site, size_bytes, target,
                         allocation->object.kind.distance, &object))
        return 0;
    return with_length(object, length);
}

jref runtime_allocate_by_walk(const struct thread *thread, uint32_t length, const struct allocation *allocation,
                              struct frame *frame)
{
    struct vm *vm = thread->vm;
    size_t size_bytes = size_of(allocation, length);
    struct object *object;
    if (size_bytes == 0 || !allocate_quickly(thread, vm, vm->base, allocation->object.site, size_bytes,
                                             (struct position){frame, allocation->pc}, &object))
        return 0;
    return with_length(object, length);
}

int64_t runtime_charge(struct thread *thread, int64_t work_ns, int64_t budget)
{
    thread->budget = budget;
    thread_charge(thread, work_ns);
    return thread->budget;
}

bool runtime_stays(const struct thread *thread)
{
    return ++thread->vm->compiler->stress_count % thread->vm->options.exit_stress != 0;
}
