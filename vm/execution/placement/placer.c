/* The path of every allocation that the interpreter cannot make by itself. */
#include "vm/execution/placement/placer.h"

#include <assert.h>

#include "vm/execution/placement/policy.h"
#include "vm/execution/placement/quick.h"
#include "vm/memory/heap/area.h"
#include "vm/memory/heap/heap.h"

enum {
    TRIAL_SHARE = 4,       /* a frame's unproved objects may fill this fraction of the region */
    COLD_BYTES = 64 << 10, /* what a site allocates under `lazy` before it is decided */
};

void placer_create(struct vm *vm)
{
    vm->placer = memory_zeroed(1, sizeof *vm->placer);
    vm->placer->quick_object_bytes = vm->options.max_object_bytes;
    vm->placer->quick_distance = (uint32_t)bytes_min(vm->options.max_distance, FAR_DISTANCE - 1);
    distances_start(&vm->placer->distances);
}

void placer_destroy(struct vm *vm)
{
    if (vm->placer == NULL)
        return;
    HASH_CLEAR(hh, vm->placer->sites);
    context_forget_walks(vm);
    distances_free(&vm->placer->distances);
    pool_free(&vm->placer->pool);
    free(vm->placer);
}

static void open_quick_path(const struct vm *vm, struct site *site)
{
    bool is_watched = vm->counting && (vm->object_observer != NULL || vm->options.gc_stress != 0 || !vm->measuring);
    site->plain_until = is_watched ? 0 : site->heap_until;
    if (site->plain_until == 0 || site->is_quick)
        return;
    site->is_quick = true;
    site->next_quick = vm->placer->quick_sites;
    vm->placer->quick_sites = site;
}

void placer_close_quick_paths(struct vm *vm)
{
    for (struct site *site; (site = vm->placer->quick_sites) != NULL;) {
        vm->placer->quick_sites = site->next_quick;
        site->is_quick = false;
        site->plain_until = 0;
    }
    for (struct thread *thread = threads_first(vm); thread != NULL; thread = thread->next)
        thread->quick_region = NULL;
}

/* The site's objects go to the heap, without a look at their context, while it has no more bytes there than that. */
static void bypass(const struct vm *vm, struct site *site, uint64_t until_bytes, enum fallback fallback)
{
    site->header = class_id(site->class) | (uint64_t)fallback << 32;
    site->heap_until = until_bytes;
    open_quick_path(vm, site);
}

void placer_start_site(const struct vm *vm, struct site *site)
{
    context_start_root(site);
    if (!vm->counting || vm->options.escape == ESCAPADE_ESCAPE_OFF || class_needs_heap(vm, site->class))
        bypass(vm, site, UINT64_MAX, FALLBACK_NONE);
    else
        bypass(vm, site, vm->options.lazy ? COLD_BYTES : 0, FALLBACK_COLD);
}

void placer_restart_site(struct vm *vm, struct site *site)
{
    if (site->root.rule == RULE_HEAP)
        bypass(vm, site, 0, FALLBACK_NONE);
    site->history =
        (struct site_history){.earlier_heap_bytes = site->heap.bytes, .earlier_stack_bytes = site->stack.bytes};
    contexts_restart(vm, site);
}

struct site *placer_site(struct vm *vm, struct position at, struct class *class)
{
    struct method *method = frame_method(vm, at.frame);
    struct site *site = site_at(vm, method, code_bci_at(method->code, at.pc), class);
    site->is_placeable = true;
    return site;
}

static void stress(struct thread *thread)
{
    struct vm *vm = thread->vm;
    if (vm->options.gc_stress == 0 || !vm->counting || ++vm->placer->allocations % vm->options.gc_stress != 0)
        return;
    enum { COLLECTIONS_FOR_A_FULL_ONE = 8 };
    bool is_full = vm->placer->allocations / vm->options.gc_stress % COLLECTIONS_FOR_A_FULL_ONE == 0;
    heap_collect(thread, is_full ? COLLECT_FULL : COLLECT_YOUNG, "Stress");
}

static struct object *on_heap(struct thread *thread, struct site *site, size_t size_bytes, int32_t length,
                              enum fallback fallback, struct context *decider)
{
    struct object *object = heap_allocate(thread, size_bytes);
    if (object == NULL)
        return NULL;
    object->class_id = (uint32_t)site->header;
    object->state = fallback;
    ((struct array *)object)->length = length;
    if (thread->vm->measuring)
        amount_add(&site->heap, size_bytes);
    else /* the object still warms a cold site */
        site->heap_until = bytes_left(site->heap_until, size_bytes);
    thread->vm->placer->decider = decider;
    if (thread->vm->object_observer != NULL && thread->vm->counting)
        thread->vm->object_observer->allocate(thread, site, object, NULL);
    return object;
}

struct object *placer_allocate_on_heap(struct thread *thread, struct site *site, size_t size_bytes, int32_t length)
{
    stress(thread);
    return on_heap(thread, site, size_bytes, length, FALLBACK_NONE, NULL);
}

/* An object that a context has found an owner for. */
struct request {
    struct context *context;
    struct target target;
    size_t size_bytes;
    int32_t length;
    uint32_t distance;
};

static struct object *in_arena(struct thread *thread, struct arena *arena, const struct request *request)
{
    struct vm *vm = thread->vm;
    struct site *site = request->context->site;
    size_t size_bytes = request->size_bytes;
    assert(arena_has_room(arena, size_bytes) && arena->frame <= thread->frame);
    bool is_far = request->distance >= FAR_DISTANCE;
    struct object *object =
        place_in_arena(arena, request->context, site, size_bytes, is_far ? FAR_DISTANCE : request->distance);
    ((struct array *)object)->length = request->length;
    prefix_of(object)->is_unmeasured = !vm->measuring;
    if (vm->measuring) {
        count_in_arena(thread->region, arena, site, size_bytes);
        if (is_far)
            distances_add_far(&vm->placer->distances, object, size_bytes, request->distance);
        else
            amount_add(&vm->placer->distances.near[request->distance], size_bytes);
    }
    thread->quick_region = thread->region->is_watched || !vm->measuring ? NULL : thread->region;
    vm->placer->decider = request->context;
    if (vm->object_observer != NULL)
        vm->object_observer->allocate(thread, site, object, arena->frame);
    return object;
}

static struct arena *find_room(struct thread *thread, const struct request *request)
{
    const struct vm *vm = thread->vm;
    struct position owner = request->target.owner;
    /* An overdrawn heap is settled by the next allocation on it. */
    if (vm->heap_overdrawn)
        return NULL;
    struct arena *arena = request->target.arena;
    if (arena == NULL && thread->quick_region != NULL)
        arena = region_ready_arena(thread->quick_region, owner.frame, owner.pc, request->size_bytes);
    if (arena != NULL || (thread->region == NULL && !region_attach(thread)))
        return arena;
    size_t most_frame_bytes = vm->options.region_bytes / (request->context->trial.has_begun ? TRIAL_SHARE : 1);
    return region_make_room(thread, owner.frame, owner.pc, request->size_bytes, most_frame_bytes);
}

static struct object *refuse(struct thread *thread, const struct request *request, uint64_t *refused_bytes,
                             enum fallback fallback)
{
    *refused_bytes += thread->vm->measuring ? request->size_bytes : 0;
    return on_heap(thread, request->context->site, request->size_bytes, request->length, fallback, NULL);
}

static struct object *in_frame(struct thread *thread, const struct request *request)
{
    const struct escapade_vm_options *options = &thread->vm->options;
    struct site_history *history = &request->context->site->history;
    if (request->distance > options->max_distance)
        return refuse(thread, request, &history->distant_bytes, FALLBACK_BOUND);
    if (request->size_bytes > options->max_object_bytes)
        return refuse(thread, request, &history->large_bytes, FALLBACK_BOUND);
    struct arena *arena = find_room(thread, request);
    return arena != NULL ? in_arena(thread, arena, request)
                         : refuse(thread, request, &history->full_bytes, FALLBACK_NO_ROOM);
}

static struct object *by_context(struct thread *thread, struct site *site, size_t size_bytes, int32_t length,
                                 struct position at)
{
    struct vm *vm = thread->vm;
    struct position here = at;
    struct context *context = &site->root;
    for (struct target target;;) {
        uint32_t void_count = vm->placer->void_count;
        context = context_walk(vm, context, &here, at);
        if (void_count == vm->placer->void_count) {
            if (find_target(thread, vm->base, context, here, size_bytes, &target))
                return in_frame(thread, &(struct request){context, target, size_bytes, length,
                                                          walk_distance(vm, at.frame, target.owner.frame)});
            if (context_declines(context, vm->measuring ? size_bytes : 0))
                break;
            if (context->rule == RULE_BY_SIZE)
                context = context_by_key(vm, context, size_bytes, here);
            else
                vm->placer->policy->decide(vm, context, here, at);
        }
        /* A question can show that the proofs on the way here were of the wrong code. */
        if (void_count != vm->placer->void_count) {
            here = at;
            context = &site->root;
        }
    }
    if (site->root.rule == RULE_HEAP)
        bypass(vm, site, UINT64_MAX, site->root.fallback);
    return on_heap(thread, site, size_bytes, length, fallback_of_declined(vm->base, context, here), context);
}

struct object *placer_allocate_slowly(struct thread *thread, struct site *site, size_t size_bytes, int32_t length,
                                      struct position at)
{
    const struct vm *vm = thread->vm;
    stress(thread);
    if (site->heap.bytes + size_bytes <= site->heap_until) {
        open_quick_path(vm, site);
        return on_heap(thread, site, size_bytes, length, (enum fallback)(site->header >> 32), NULL);
    }
    if (site->heap_until != 0) {
        site->history.cold_bytes = site->heap.bytes;
        bypass(vm, site, 0, FALLBACK_NONE);
    }
    return by_context(thread, site, size_bytes, length, at);
}

struct object *placer_allocate_by(struct thread *thread, struct context *context, size_t size_bytes, int32_t length,
                                  struct position owner, uint32_t distance)
{
    stress(thread);
    if (owner.frame != NULL)
        return in_frame(thread, &(struct request){context, {owner, NULL}, size_bytes, length, distance});
    context_declines(context, thread->vm->measuring ? size_bytes : 0);
    return on_heap(thread, context->site, size_bytes, length, context->fallback, context);
}

struct object *placer_place_again(struct thread *thread, struct context *context, size_t size_bytes, int32_t length,
                                  struct position owner, uint32_t distance)
{
    struct request request = {context, {owner, NULL}, size_bytes, length, distance};
    struct arena *arena = find_room(thread, &request);
    if (arena == NULL)
        return NULL;
    context->placed_bytes -= size_bytes;
    return in_arena(thread, arena, &request);
}

struct object *placer_allocate(struct thread *thread, struct site *site, size_t size_bytes, int32_t length,
                               struct position at)
{
    struct object *object;
    if (!allocate_quickly(thread, thread->vm, thread->vm->base, site, size_bytes, at, &object))
        return placer_allocate_slowly(thread, site, size_bytes, length, at);
    ((struct array *)object)->length = length;
    return object;
}
