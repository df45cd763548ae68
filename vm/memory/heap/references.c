#include "vm/memory/heap/references.h"

#include "vm/memory/heap/collector.h"

struct weak_global {
    jref *slot;
    jref hidden; /* the slot's value, while a full traversal must not see it */
};

void references_create(struct references *references)
{
    utarray_init(&references->weak_globals, &(UT_icd){.sz = sizeof(struct weak_global)});
    utarray_init(&references->name_globals, &(UT_icd){.sz = sizeof(struct weak_global)});
    for (size_t i = 0; i < COUNT_OF(references->found); i++)
        utarray_init(&references->found[i], &(UT_icd){.sz = sizeof(jref)});
    utarray_init(&references->watched, &(UT_icd){.sz = sizeof(jref)});
}

void references_destroy(struct references *references)
{
    utarray_done(&references->weak_globals);
    utarray_done(&references->name_globals);
    for (size_t i = 0; i < COUNT_OF(references->found); i++)
        utarray_done(&references->found[i]);
    utarray_done(&references->watched);
}

struct global heap_new_weak_global(struct vm *vm, bool is_for_name)
{
    struct references *references = &vm->heap->references;
    struct weak_global weak = {.slot = &OBJECT_FIELD(jref, vm->statics, vm_new_static_ref(vm))};
    UT_array *list = is_for_name ? &references->name_globals : &references->weak_globals;
    utarray_push_back(list, &weak);
    return (struct global){weak.slot};
}

static void hide_weak_globals(const UT_array *list)
{
    for (struct weak_global *weak = utarray_front(list); weak != NULL; weak = utarray_next(list, weak)) {
        weak->hidden = *weak->slot;
        *weak->slot = 0;
    }
}

static void restore_weak_globals(const UT_array *list, struct tracing *tracing)
{
    for (struct weak_global *weak = utarray_front(list); weak != NULL; weak = utarray_next(list, weak))
        if (weak->hidden != 0 && tracing->has_reached(tracing, &weak->hidden))
            *weak->slot = weak->hidden;
}

void references_begin(struct heap *heap, jref floor)
{
    struct references *references = &heap->references;
    references->floor = floor;
    references->has_kept_soft = false;
    if (floor != FIRST_HEAP_REF)
        return;
    hide_weak_globals(&references->weak_globals);
    references->clears_names |= references->clears_soft && heap->vm->groups->unloaded.classes > 0;
    if (references->clears_names)
        hide_weak_globals(&references->name_globals);
    classes_begin(&heap->groups, heap->vm);
}

static jref *field_of(const struct heap *heap, jref reference, uint32_t offset)
{
    return &OBJECT_FIELD(jref, object_at(heap->vm->base, reference), offset);
}

static jref *referent_of(const struct heap *heap, jref reference)
{
    return field_of(heap, reference, heap->vm->known.reference_referent);
}

/* A final reference that has been found dead keeps its referent for the finalizer. */
static bool awaits_finalizer(const struct heap *heap, jref reference)
{
    return object_class(object_at(heap->vm->base, reference))->strength == REFERENCE_FINAL &&
           *field_of(heap, reference, heap->vm->known.reference_next) != 0;
}

jref references_active_referent(const struct heap *heap, jref reference)
{
    return awaits_finalizer(heap, reference) ? 0 : *referent_of(heap, reference);
}

const jref *references_discover(struct heap *heap, struct object *reference)
{
    struct references *references = &heap->references;
    enum reference_strength strength = object_class(reference)->strength;
    jref ref = object_ref(reference);
    const jref *referent = referent_of(heap, ref);
    if (*referent < references->floor || ref_in_region(*referent) || ref_in_region(ref))
        return NULL;
    if (strength == REFERENCE_SOFT && !references->clears_soft) {
        references->has_kept_soft = true;
        return NULL;
    }
    if (awaits_finalizer(heap, ref))
        return NULL;
    utarray_push_back(&references->found[strength], &ref);
    return referent;
}

static void store(struct heap *heap, jref *slot, jref value)
{
    *slot = value;
    remembered_note_store(heap->vm, slot);
}

/* Leaves in the list only the references whose referents are dead, and makes them pending. */
static void keep_dead(struct heap *heap, struct tracing *tracing, UT_array *list)
{
    struct references *references = &heap->references;
    jref *found = utarray_front(list);
    unsigned dead = 0;
    for (size_t i = 0; i < utarray_len(list); i++) {
        jref *referent = referent_of(heap, found[i]);
        if (tracing->has_reached(tracing, referent)) {
            remembered_note_store(heap->vm, referent);
            continue;
        }
        store(heap, field_of(heap, found[i], heap->vm->known.reference_discovered), references->pending);
        references->pending = found[dead++] = found[i];
    }
    utarray_resize(list, dead);
}

static void clear_dead(struct heap *heap, struct tracing *tracing, enum reference_strength strength)
{
    UT_array *list = &heap->references.found[strength];
    keep_dead(heap, tracing, list);
    for (const jref *dead = utarray_front(list); dead != NULL; dead = utarray_next(list, dead))
        *referent_of(heap, *dead) = 0;
    utarray_clear(list);
}

static void revive_dead(struct heap *heap, struct tracing *tracing)
{
    UT_array *list = &heap->references.found[REFERENCE_FINAL];
    keep_dead(heap, tracing, list);
    for (const jref *dead = utarray_front(list); dead != NULL; dead = utarray_next(list, dead)) {
        store(heap, field_of(heap, *dead, heap->vm->known.reference_next), *dead);
        tracing->visitor.visit(&tracing->visitor, referent_of(heap, *dead));
        remembered_note_store(heap->vm, referent_of(heap, *dead));
    }
    utarray_clear(list);
    /* References that only revived objects reach count as strong until the next collection. */
    heap->references.floor = FIRST_REGION_REF;
    tracing->finish(tracing);
}

static void clear_dead_watched(UT_array *watched, struct tracing *tracing, jref floor)
{
    for (jref *slot = utarray_front(watched); slot != NULL; slot = utarray_next(watched, slot))
        if (*slot >= floor && !ref_in_region(*slot) && !tracing->has_reached(tracing, slot))
            *slot = 0;
}

void references_process(struct heap *heap, struct tracing *tracing)
{
    jref floor = heap->references.floor;
    clear_dead(heap, tracing, REFERENCE_SOFT);
    clear_dead(heap, tracing, REFERENCE_WEAK);
    revive_dead(heap, tracing);
    clear_dead(heap, tracing, REFERENCE_PHANTOM);
    if (floor == FIRST_HEAP_REF) {
        restore_weak_globals(&heap->references.weak_globals, tracing);
        if (heap->references.clears_names)
            restore_weak_globals(&heap->references.name_globals, tracing);
        heap->references.clears_names = false;
        classes_unload_unreached(&heap->groups, heap->vm);
    }
    clear_dead_watched(&heap->references.watched, tracing, floor);
    awaited_sweep(heap, tracing, floor);
}

UT_array *heap_watched(struct vm *vm)
{
    return &vm->heap->references.watched;
}

bool heap_has_pending_references(const struct vm *vm)
{
    return vm->heap->references.pending != 0;
}

struct object *heap_take_pending_references(struct vm *vm)
{
    struct object *first = object_or_null(vm->base, vm->heap->references.pending);
    vm->heap->references.pending = 0;
    return first;
}

void heap_visit_thread_roots(struct vm *vm, struct root_visitor *visitor)
{
    if (heap_has_pending_references(vm))
        visitor->visit(visitor, &vm->heap->references.pending);
    roots_visit_threads(vm, visitor);
}
