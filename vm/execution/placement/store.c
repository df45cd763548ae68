#include "vm/execution/placement/store.h"

#include <assert.h>

#include "vm/execution/placement/placer.h"
#include "vm/memory/region/barrier.h"

void store_after_eviction(struct thread *thread, struct object *holder, const jref *slot, jref value)
{
    ptrdiff_t offset = (const char *)slot - (char *)holder;
    const struct frame *needed = ref_in_region(object_ref(holder)) ? arena_of(thread->region, holder)->frame : NULL;
    struct breach breach = {BREACH_STORE, object_at(thread->vm->base, value), holder, needed};
    value = object_ref(placer_evict(thread, &breach));
    holder = needed == NULL ? holder : object_forwarded(holder);
    __attribute__((unused)) bool is_stored = barrier_store(thread, holder, &OBJECT_FIELD(jref, holder, offset), value);
    assert(is_stored);
}

void store_leave_frame(struct thread *thread, jref *root)
{
    if (barrier_may_leave_frame(thread, root))
        return;
    enum breach_kind kind = root == &thread->exception ? BREACH_THROW : BREACH_RETURN;
    struct breach breach = {kind, object_at(thread->vm->base, *root), NULL, thread->frame->caller};
    *root = object_ref(placer_evict(thread, &breach));
}

void object_set_ref(struct thread *thread, struct object *holder, size_t offset, struct object *value)
{
    /* An earlier store by the same native may have evicted either. */
    if (ref_in_region(object_ref(holder)))
        holder = object_forwarded(holder);
    if (ref_in_region(object_ref(value)))
        value = object_forwarded(value);
    jref *slot = &OBJECT_FIELD(jref, holder, offset);
    if (!barrier_is_needed(thread->vm, object_ref(holder), *slot, object_ref(value)))
        *slot = object_ref(value);
    else if (!barrier_store(thread, holder, slot, object_ref(value)))
        store_after_eviction(thread, holder, slot, object_ref(value));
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

struct global global_new_in(struct thread *thread, struct class_group *group, struct object *object)
{
    struct global global = {&OBJECT_FIELD(jref, thread->vm->statics, group_new_static_ref(group))};
    global_set(thread, global, object);
    return global;
}
