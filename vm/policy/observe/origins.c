/* Counts objects by their origin: the site and, with count_lines, the innermost of the user's instructions on the
 * stack. An object counts as heap until it is released, so an evicted one stays with the line that allocated it. */
#include "analysis/classfile/spelling.h"
#include "vm/execution/placement/placer.h"
#include "vm/ground/frame.h"
#include "vm/ground/stand_in.h"
#include "vm/policy/observe/observers.h"

enum { PAGE_SHIFT = 12, PAGE_COUNT = 1 << (32 - PAGE_SHIFT), PAGE_LENGTH = 1 << PAGE_SHIFT, RECENT_METHODS = 4093 };

struct origin_key {
    uint32_t site_number, method_id, bci;
};

struct numbered_origin {
    struct origin_key key;
    uint32_t number;
    UT_hash_handle hh;
};

struct origins {
    struct numbered_origin *numbered;
    struct origin *of_placed[PAGE_COUNT]; /* pages, by a region object's reference */
    struct recent_method {
        const struct method *method;
        bool is_named;
    } recent_methods[RECENT_METHODS];
};

/* Contexts do not outlast the freeing of classes. */
static void forget_votes(struct vm *vm)
{
    for (uint32_t number = 0; number < utarray_len(&vm->observers->sites); number++) {
        struct site_watch *watch = site_watch(vm->observers, number);
        watch->for_heap = watch->for_stack = (struct vote){0};
    }
}

void origins_create(struct vm *vm)
{
    vm->observers->origins = memory_zeroed(1, sizeof *vm->observers->origins);
    struct class_subscriber *subscriber = POOL_NEW(&vm->pool, struct class_subscriber, 1);
    *subscriber = (struct class_subscriber){.freed = forget_votes, .next = vm->class_subscribers};
    vm->class_subscribers = subscriber;
}

void origins_free(struct observers *observers)
{
    struct origins *origins = observers->origins;
    if (origins == NULL)
        return;
    HASH_CLEAR(hh, origins->numbered);
    for (size_t page = 0; page < PAGE_COUNT; page++)
        free(origins->of_placed[page]);
    free(origins);
}

static bool is_users(const struct vm *vm, struct method *method)
{
    if (class_in_library(method->class) || method_is_hidden(method))
        return false;
    const char *const *globs = vm->options.lines_of;
    if (globs == NULL)
        return true;
    method = method_stand_in(method);
    struct recent_method *recent = &vm->observers->origins->recent_methods[space_offset_of(method) % RECENT_METHODS];
    if (recent->method != method) {
        *recent = (struct recent_method){method, false};
        for (; *globs != NULL; globs++)
            recent->is_named |= spelling_matches_method(*globs, class_java_name(method->class), method->name);
    }
    return recent->is_named;
}

static uint32_t number_by_line(struct thread *thread, const struct site *site)
{
    struct vm *vm = thread->vm;
    struct origins *origins = vm->observers->origins;
    struct frame_cursor at = frames_top(thread);
    while (at.method != NULL && !is_users(vm, at.method))
        frames_next(&at);
    const struct method *method = method_stand_in(at.method);
    struct origin_key key = {site->number, 0, 0};
    if (at.method != NULL)
        key = (struct origin_key){site->number, space_offset_of(method), frames_bci(&at)};
    struct numbered_origin *known;
    HASH_FIND(hh, origins->numbered, &key, sizeof key, known);
    /* The oracle has few bits for the number. Half of their range is kept for sites without a line. */
    if (known == NULL && HASH_COUNT(origins->numbered) >= 1 << (WATCH_BITS - 1)) {
        key.method_id = key.bci = 0;
        HASH_FIND(hh, origins->numbered, &key, sizeof key, known);
    }
    if (known == NULL) {
        known = POOL_NEW(&vm->pool, struct numbered_origin, 1);
        *known = (struct numbered_origin){.key = key, .number = HASH_COUNT(origins->numbered)};
        HASH_ADD(hh, origins->numbered, key, sizeof key, known);
        site_watch(vm->observers, known->number)->line = method_location(key.method_id != 0 ? method : NULL, key.bci);
    }
    return known->number;
}

static struct origin *origin_of_placed(struct origins *origins, const struct object *object)
{
    jref ref = object_ref(object);
    struct origin **page = &origins->of_placed[ref >> PAGE_SHIFT];
    if (*page == NULL)
        *page = memory_zeroed(PAGE_LENGTH, sizeof **page);
    return &(*page)[ref % PAGE_LENGTH];
}

static struct fates *fates_of(struct observers *observers, struct origin origin)
{
    struct site_watch *watch = site_watch(observers, origin.number);
    return origin.is_loading ? &watch->loading : &watch->own;
}

static void count_decision(struct vm *vm, struct origin origin, const struct object *object)
{
    if (origin.is_loading)
        return;
    struct site_watch *watch = site_watch(vm->observers, origin.number);
    struct vote *vote = ref_in_region(object_ref(object)) ? &watch->for_stack : &watch->for_heap;
    size_t size_bytes = object_size_bytes(object);
    if (vote->leader == vm->placer->decider)
        vote->lead_bytes += size_bytes;
    else if (vote->lead_bytes >= size_bytes)
        vote->lead_bytes -= size_bytes;
    else
        *vote = (struct vote){vm->placer->decider, size_bytes - vote->lead_bytes};
}

struct origin origins_allocation(struct thread *thread, struct site *site, const struct object *object, bool is_loading)
{
    struct observers *observers = thread->vm->observers;
    struct origin origin = {thread->vm->options.count_lines ? number_by_line(thread, site) : site->number, is_loading};
    site_watch(observers, origin.number)->site = site->heir;
    if (observers->origins == NULL)
        return origin;
    amount_add(&fates_of(observers, origin)->heap, object_size_bytes(object));
    count_decision(thread->vm, origin, object);
    if (ref_in_region(object_ref(object)))
        *origin_of_placed(observers->origins, object) = origin;
    return origin;
}

struct origin origins_eviction(struct vm *vm, const struct site *site, const struct object *from,
                               const struct object *to)
{
    struct observers *observers = vm->observers;
    if (observers->origins == NULL)
        return (struct origin){site->number, false};
    struct origin origin = *origin_of_placed(observers->origins, from);
    amount_add(&fates_of(observers, origin)->evicted, object_size_bytes(to));
    count_decision(vm, origin, to);
    return origin;
}

void origins_release(struct observers *observers, const struct object *object)
{
    if (observers->origins == NULL)
        return;
    struct fates *fates = fates_of(observers, *origin_of_placed(observers->origins, object));
    amount_remove(&fates->heap, object_size_bytes(object));
    amount_add(&fates->stack, object_size_bytes(object));
}
