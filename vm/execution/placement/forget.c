/* The placer's part in freeing classes. Any context may rest on a doomed class, through a key or a proof, so all sites
 * start again with none. Their counts stay, and those of doomed sites go to their heirs. */
#include "vm/execution/placement/placer.h"
#include "vm/execution/placement/scalars.h"
#include "vm/ground/group.h"

static void reprieve(struct class_group *first)
{
    if (first->state != GROUP_DOOMED)
        return;
    first->state = GROUP_UNLOADED;
    first->next_reached = NULL;
    for (struct class_group *group = first, *last = first; group != NULL; group = group->next_reached) {
        for (struct class_group **needed = NULL; (needed = utarray_next(&group->needs, needed)) != NULL;) {
            if ((*needed)->state != GROUP_DOOMED)
                continue;
            (*needed)->state = GROUP_UNLOADED;
            (*needed)->next_reached = NULL;
            last = last->next_reached = *needed;
        }
    }
}

/* Dead or alive, it will be read again when it is evicted, released or counted. What an eviction leaves
 * behind is read only for its size. */
static void keep_what_it_names(struct object_visitor *visitor, struct object *object)
{
    (void)visitor;
    reprieve(object_class(object)->group);
    if (object->state & STATE_FORWARDED)
        return;
    struct context *context = context_of(object);
    context->is_in_use = true;
    reprieve(context->site->method->class->group);
}

void placer_reprieve_groups(struct vm *vm)
{
    for (const struct thread *thread = threads_first(vm); thread != NULL; thread = thread->next)
        for (const struct frame *frame = thread->frame; frame != NULL; frame = frame->caller)
            region_visit_frame(thread->region, frame,
                               &(struct object_visitor){.visit = keep_what_it_names, .sees_evicted = true});
}

/* The collection has just left the ids of their classes in dead parameters. */
static void update_frame(const struct vm *vm, struct frame *frame)
{
    frame->predates_unloading = true;
    for (unsigned bits = frame_method(vm, frame)->code->stable_parameters; bits != 0; bits &= bits - 1) {
        jref *slot = &frame->slots[__builtin_ctz(bits)];
        if (*slot != 0 && *slot < SPACE_GLOBAL_REFS >> REF_SHIFT &&
            class_is_doomed((const struct class *)object_at(vm->base, *slot)))
            *slot = class_id(vm->known.object) >> REF_SHIFT;
    }
}

static bool is_doomed(const struct site *site)
{
    return class_is_doomed(site->class) || (site->method != NULL && class_is_doomed(site->method->class));
}

void placer_forget_doomed(struct vm *vm)
{
    struct placer *placer = vm->placer;
    for (const struct thread *thread = threads_first(vm); thread != NULL; thread = thread->next)
        for (struct frame_cursor at = frames_top(thread); at.method != NULL; frames_next(&at))
            update_frame(vm, at.frame);
    placer_close_quick_paths(vm);
    scalars_forget(vm);
    for (struct site *site = sites_first(vm), *next; site != NULL; site = next) {
        next = site->hh.next;
        placer_restart_site(vm, site);
        if (is_doomed(site))
            site_free(vm, site);
    }
    memset(placer->buckets, 0, sizeof placer->buckets);
    memset(placer->recent_sites, 0, sizeof placer->recent_sites);
    pool_free(&placer->pool);
    placer->void_count++;
}
