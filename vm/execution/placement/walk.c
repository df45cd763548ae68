/* An object that a deep recursion returns is owned far down the stack, and walking there for each would take quadratic
 * time. So a long walk leaves milestones in the frames that it passes. While such a frame lives, the frames below it
 * cannot change, and a later walk that reaches it in the same context ends in the same place. */
#include "vm/execution/placement/quick.h"

struct shortcut {
    const struct context *from;
    struct context *to;
    struct position end;
};

enum { SHORTCUTS_OF_A_MILESTONE = 8 };

/* It is of an earlier frame at the same address, unless the frame says that it is a milestone. */
struct milestone {
    const struct frame *frame;
    uint32_t void_count, added;
    uint32_t height; /* one more than the visible frames below it, or 0 if that is not known yet */
    struct shortcut shortcuts[SHORTCUTS_OF_A_MILESTONE];
    UT_hash_handle hh;
};

static struct milestone *milestone_at(struct placer *placer, struct frame *frame)
{
    struct milestone *milestone;
    HASH_FIND_PTR(placer->milestones, &frame, milestone);
    if (milestone == NULL) {
        milestone = memory_zeroed(1, sizeof *milestone);
        milestone->frame = frame;
        HASH_ADD_PTR(placer->milestones, frame, milestone);
    }
    if (!frame->is_milestone)
        milestone->height = 0;
    if (!frame->is_milestone || milestone->void_count != placer->void_count) {
        memset(milestone->shortcuts, 0, sizeof milestone->shortcuts);
        milestone->void_count = placer->void_count;
        frame->is_milestone = true;
    }
    return milestone;
}

static const struct shortcut *find_shortcut(struct placer *placer, struct frame *frame, const struct context *from)
{
    const struct milestone *milestone = milestone_at(placer, frame);
    for (unsigned i = 0; i < SHORTCUTS_OF_A_MILESTONE; i++)
        if (milestone->shortcuts[i].from == from)
            return &milestone->shortcuts[i];
    return NULL;
}

static struct context *walk_down(struct vm *vm, struct context *context, struct position *at)
{
    UT_array passed;
    utarray_init(&passed, (&(UT_icd){sizeof(struct shortcut), NULL, NULL, NULL}));
    for (unsigned steps = 0; context->rule == RULE_DEEPER || context->rule == RULE_BY_CLASS; steps++) {
        if (context->rule == RULE_DEEPER && (at->frame->is_milestone || steps >= LONGEST_QUICK_WALK)) {
            const struct shortcut *shortcut = find_shortcut(vm->placer, at->frame, context);
            steps = 0;
            if (shortcut != NULL) {
                context = shortcut->to;
                *at = shortcut->end;
                continue;
            }
            utarray_push_back(&passed, (&(struct shortcut){.from = context, .end = *at}));
        }
        context = context_child(vm, context, at);
    }
    for (const struct shortcut *start = NULL; (start = utarray_next(&passed, start)) != NULL;) {
        struct milestone *milestone = milestone_at(vm->placer, start->end.frame);
        milestone->shortcuts[milestone->added++ % SHORTCUTS_OF_A_MILESTONE] =
            (struct shortcut){start->from, context, *at};
    }
    utarray_done(&passed);
    return context;
}

struct context *context_walk(struct vm *vm, struct context *context, struct position *at, struct position origin)
{
    while ((context = walk_down(vm, context, at))->rule == RULE_RESTART) {
        *at = origin;
        context = context_child(vm, context, at);
    }
    return context;
}

/* The visible frames below this one. */
static uint32_t frames_below(struct vm *vm, struct frame *top)
{
    uint32_t count = 0;
    struct frame *known = top;
    for (; known->caller != NULL; known = known->caller) {
        uint32_t height = known->is_milestone ? milestone_at(vm->placer, known)->height : 0;
        if (height != 0) {
            count += height - 1;
            break;
        }
        count += frame_is_visible(vm, known->caller);
    }
    uint32_t left = count, steps = 0;
    for (struct frame *frame = top; frame != known; frame = frame->caller) {
        if (++steps % LONGEST_QUICK_WALK == 0 && !frame_is_entry(frame))
            milestone_at(vm->placer, frame)->height = left + 1;
        left -= frame_is_visible(vm, frame->caller);
    }
    return count;
}

uint32_t walk_distance(struct vm *vm, struct frame *origin, struct frame *owner)
{
    uint32_t distance = 0;
    if (walk_to_owner(vm, origin, owner, &distance))
        return distance;
    return frames_below(vm, origin) + frame_is_visible(vm, origin) - frames_below(vm, owner) -
           frame_is_visible(vm, owner);
}

void context_forget_walks(struct vm *vm)
{
    HASH_FREE_ALL(vm->placer->milestones);
}
