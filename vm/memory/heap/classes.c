#include "vm/memory/heap/classes.h"

static void reach(struct reached_groups *reached, struct class_group *group)
{
    if (group == NULL || group->state != GROUP_UNREACHED)
        return;
    group->state = GROUP_LIVE;
    group->next_reached = reached->unvisited;
    reached->unvisited = group;
}

static void hide(struct class_group *group)
{
    group->state = GROUP_UNREACHED;
    for (struct group_ref *ref = NULL; (ref = utarray_next(&group->refs, ref)) != NULL;) {
        jref *slot = &OBJECT_FIELD(jref, group->vm->statics, ref->offset);
        ref->hidden = *slot;
        *slot = 0;
    }
}

void classes_begin(struct reached_groups *reached, const struct vm *vm)
{
    for (struct class_group *group = vm->groups->mortal; group != NULL; group = group->next) {
        if (group->state != GROUP_LIVE)
            continue;
        reached->is_sought = true;
        hide(group);
        if (group->pins > 0)
            reach(reached, group);
    }
    for (const struct thread *thread = threads_first(vm); thread != NULL && reached->is_sought; thread = thread->next)
        for (struct frame_cursor at = frames_top(thread); at.method != NULL; frames_next(&at))
            reach(reached, at.method->class->group);
}

void classes_reach_slowly(struct reached_groups *reached, const struct vm *vm, const struct object *object)
{
    const struct class_groups *groups = vm->groups;
    const struct class *class = object_class(object);
    reach(reached, class->group);
    if (class == vm->known.class) {
        uint32_t id = OBJECT_FIELD(const uint32_t, object, groups->mirror_class_offset);
        reach(reached, id != 0 ? ((const struct class *)(vm->base + id))->group : NULL);
    } else if (class_is_subtype(class, groups->loader_class)) {
        reach(reached, OBJECT_FIELD(struct class_group *const, object, groups->loader_group_offset));
    }
}

bool classes_visit_reached(struct reached_groups *reached, struct root_visitor *visitor)
{
    bool has_any = reached->unvisited != NULL;
    for (struct class_group *group; (group = reached->unvisited) != NULL;) {
        reached->unvisited = group->next_reached;
        for (struct class_group **needed = NULL; (needed = utarray_next(&group->needs, needed)) != NULL;)
            reach(reached, *needed);
        for (const struct group_ref *ref = NULL; (ref = utarray_next(&group->refs, ref)) != NULL;) {
            jref *slot = &OBJECT_FIELD(jref, group->vm->statics, ref->offset);
            *slot = ref->hidden;
            if (*slot != 0)
                visitor->visit(visitor, slot);
        }
    }
    return has_any;
}

void classes_unload_unreached(struct reached_groups *reached, const struct vm *vm)
{
    reached->is_sought = false;
    for (struct class_group *group = vm->groups->mortal; group != NULL; group = group->next) {
        if (group->state != GROUP_UNREACHED)
            continue;
        group->state = GROUP_UNLOADED;
        vm->groups->unloaded.classes += group->class_count;
        vm->groups->unloaded.size_bytes += group->size_bytes;
    }
}

static void ignore(struct root_visitor *visitor, jref *slot)
{
    (void)visitor;
    (void)slot;
}

void classes_restore_unreached(struct reached_groups *reached, const struct vm *vm)
{
    for (struct class_group *group = vm->groups->mortal; group != NULL; group = group->next)
        reach(reached, group);
    classes_visit_reached(reached, &(struct root_visitor){ignore});
}
