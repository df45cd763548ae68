#include "vm/execution/placement/scalars.h"

#include "vm/execution/placement/placer.h"
#include "vm/memory/heap/heap.h"

struct scalar_tally *scalars_tally(struct vm *vm, struct context *context, struct scalar_kind kind)
{
    struct placer *placer = vm->placer;
    struct scalar_tally *tally = context->tallies;
    while (tally != NULL && (tally->kind.size_bytes != kind.size_bytes || tally->kind.distance != kind.distance ||
                             tally->kind.is_reused != kind.is_reused))
        tally = tally->next_of_context;
    if (tally != NULL)
        return tally;
    tally = placer->spare_tallies;
    if (tally != NULL)
        placer->spare_tallies = tally->next;
    else
        tally = vm_new_metadata(vm, sizeof *tally);
    *tally = (struct scalar_tally){0, 0, context, kind, placer->tallies, context->tallies};
    return placer->tallies = context->tallies = tally;
}

void scalars_settle(struct vm *vm, struct scalar_tally *tally)
{
    struct escapade_amount amount = {.objects = tally->count, .bytes = tally->count * tally->kind.size_bytes};
    tally->settled_count += tally->count;
    tally->count = 0;
    tally->context->placed_bytes += amount.bytes;
    vm->released_bytes += amount.bytes;
    if (!vm->measuring)
        return;
    amount_merge(&tally->context->site->stack, amount);
    amount_merge(&vm->placer->distances.near[tally->kind.distance], amount);
    amount_merge(&vm->placer->scalar[tally->kind.is_reused], amount);
}

void scalars_settle_context(struct vm *vm, const struct context *context)
{
    for (struct scalar_tally *tally = context->tallies; tally != NULL; tally = tally->next_of_context)
        scalars_settle(vm, tally);
}

void scalars_settle_all(struct vm *vm)
{
    for (struct scalar_tally *tally = vm->placer->tallies; tally != NULL; tally = tally->next)
        scalars_settle(vm, tally);
}

void scalars_forget(struct vm *vm)
{
    struct placer *placer = vm->placer;
    scalars_settle_all(vm);
    for (struct scalar_tally *tally; (tally = placer->tallies) != NULL;) {
        placer->tallies = tally->next;
        tally->context->tallies = NULL;
        tally->next = placer->spare_tallies;
        placer->spare_tallies = tally;
    }
}

/* Another thread may have opened the measured window since the object was made, and then it is in no count. */
static void uncount(struct vm *vm, const struct scalar_object *scalar)
{
    struct escapade_amount *amounts[] = {&scalar->site->stack, &vm->placer->distances.near[scalar->kind.distance],
                                         &vm->placer->scalar[scalar->kind.is_reused]};
    for (size_t i = 0; i < COUNT_OF(amounts); i++)
        if (!vm->measuring || amounts[i]->bytes < scalar->kind.size_bytes)
            return;
    for (size_t i = 0; i < COUNT_OF(amounts); i++)
        amount_remove(amounts[i], scalar->kind.size_bytes);
}

static struct object *rebuild_on_heap(struct vm *vm, const struct scalar_object *scalar)
{
    struct object *object = memset(heap_allocate_evicted(vm, scalar->kind.size_bytes), 0, scalar->kind.size_bytes);
    object->class_id = class_id(scalar->site->class);
    object->state = scalar->tally != NULL ? FALLBACK_NO_ROOM : FALLBACK_UNLOADED_CLASS;
    ((struct array *)object)->length = scalar->length;
    if (vm->measuring) {
        amount_add(&scalar->site->heap, scalar->kind.size_bytes);
        scalar->site->history.full_bytes += scalar->tally != NULL ? scalar->kind.size_bytes : 0;
    }
    return object;
}

struct object *scalars_rebuild(struct thread *thread, const struct scalar_object *scalar, struct position owner)
{
    struct object *object = NULL;
    if (scalar->tally != NULL)
        scalars_settle(thread->vm, scalar->tally);
    uncount(thread->vm, scalar);
    if (scalar->tally != NULL)
        object = placer_place_again(thread, scalar->tally->context, scalar->kind.size_bytes, scalar->length, owner,
                                    scalar->kind.distance);
    return object != NULL ? object : rebuild_on_heap(thread->vm, scalar);
}
