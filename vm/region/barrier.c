#include "vm/region/barrier.h"

#include "vm/heap/heap.h"
#include "vm/region/arena.h"
#include "vm/region/evict.h"

/* The holder moves too if the value reaches it. */
__attribute__((noinline)) static void evict_and_store(struct thread *thread, struct object *holder, const jref *slot,
                                                      struct object *value, const struct frame *needed)
{
    ptrdiff_t offset = (const char *)slot - (char *)holder;
    value = evict(thread, &(struct breach){BREACH_STORE, value, holder, needed});
    holder = needed == NULL ? holder : object_forwarded(holder);
    barrier_store(thread, holder, &OBJECT_FIELD(jref, holder, offset), object_ref(value));
}

void barrier_store(struct thread *thread, struct object *holder, jref *slot, jref value)
{
    struct vm *vm = thread->vm;
    if (vm->options.check && ref_in_region(value))
        check_object(thread, object_at(vm->base, value));
    if (ref_in_region(object_ref(holder))) {
        if (!barrier_store_in_region(thread->region, vm->base, object_ref(holder), slot, value)) {
            evict_and_store(thread, holder, slot, object_at(vm->base, value), arena_of(thread->region, holder)->frame);
            return;
        }
    } else if (ref_in_region(value)) {
        evict_and_store(thread, holder, slot, object_at(vm->base, value), NULL);
        return;
    } else if (value >= vm->young_floor && object_ref(holder) < vm->young_floor && *slot < vm->young_floor) {
        heap_remember(vm, slot);
    }
    *slot = value;
    if (vm->observers != NULL && value != 0)
        observe_store(thread, holder, object_at(vm->base, value));
}

void barrier_leave_frame(struct thread *thread, jref *root)
{
    if (!ref_in_region(*root))
        return;
    struct object *object = object_at(thread->vm->base, *root);
    if (thread->vm->options.check)
        check_object(thread, object);
    if (arena_of(thread->region, object)->frame != thread->frame)
        return;
    enum breach_kind kind = root == &thread->exception ? BREACH_THROW : BREACH_RETURN;
    *root = object_ref(evict(thread, &(struct breach){kind, object, NULL, thread->frame->caller}));
}

void object_set_ref(struct thread *thread, struct object *holder, size_t offset, struct object *value)
{
    /* An earlier store by the same native may have evicted either. */
    if (ref_in_region(object_ref(holder)))
        holder = object_forwarded(holder);
    if (ref_in_region(object_ref(value)))
        value = object_forwarded(value);
    jref *slot = &OBJECT_FIELD(jref, holder, offset);
    if (barrier_is_needed(thread->vm, object_ref(holder), *slot, object_ref(value)))
        barrier_store(thread, holder, slot, object_ref(value));
    else
        *slot = object_ref(value);
}

void array_set_ref(struct thread *thread, struct object *array, int32_t index, struct object *value)
{
    object_set_ref(thread, array, sizeof(struct array) + (size_t)index * sizeof(jref), value);
}

void global_set(struct thread *thread, struct global global, struct object *object)
{
    object_set_ref(thread, thread->vm->statics, (size_t)((char *)global.slot - (char *)thread->vm->statics), object);
}

struct global global_new(struct thread *thread, struct object *object)
{
    struct global global = {&OBJECT_FIELD(jref, thread->vm->statics, vm_new_static_ref(thread->vm))};
    global_set(thread, global, object);
    return global;
}
