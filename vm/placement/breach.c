/* What an eviction means: a violation of a proof, a correction to the counts, and a lesson. */
#include "vm/observe/observe.h"
#include "vm/placement/budget.h"

static struct context *context_of(const struct object *object)
{
    return (struct context *)(space_base_of(object) + prefix_of(object)->context_id);
}

static bool predates_lost_proof(const struct region *region, const struct frame *owner)
{
    return region->arenas[owner->arena].epoch != region->epoch;
}

/* A proof may fail only if a class loaded later has voided it, or the holder fell back to the heap. */
static bool is_excused(const struct thread *thread, const struct breach *breach)
{
    const struct region *region = thread->region;
    if (breach->needed == NULL && breach->holder->state & STATE_FELL_BACK)
        return true;
    return predates_lost_proof(region, arena_of(region, breach->object)->frame) ||
           (breach->kind == BREACH_STORE && breach->needed != NULL && predates_lost_proof(region, breach->needed));
}

void placement_breached(struct thread *thread, const struct breach *breach)
{
    struct vm *vm = thread->vm;
    if (!vm->options.check || vm->placer->learns || is_excused(thread, breach))
        return;
    const struct site *site = context_of(breach->object)->site;
    struct escapade_location at = method_location(site->method, site->key.bci);
    const char *fate = "returned past the frame that owns it";
    if (breach->kind == BREACH_THROW)
        fate = "thrown past the frame that owns it";
    else if (breach->holder == vm->statics)
        fate = "stored in a static field";
    else if (breach->kind == BREACH_STORE)
        fate = pool_format(&vm->pool, "stored in a %s %s",
                           class_source_name(&vm->pool, object_class(breach->holder)->name),
                           breach->needed == NULL ? "on the heap" : "of an older frame");
    region_violation(thread, "a %s that was placed on the stack at %s.%s (line %d, bci %d) is %s",
                     class_source_name(&vm->pool, site->class->name), at.class_name, at.method, at.line, at.bci, fate);
}

static void record_escape(const struct thread *thread, struct context *context, const struct breach *breach,
                          const struct object *from)
{
    const struct vm *vm = thread->vm;
    if (breach->kind != BREACH_STORE)
        context->cause = breach->kind == BREACH_THROW ? CAUSE_THROWN : CAUSE_RETURNED;
    else if (breach->holder == vm->statics)
        context->cause = CAUSE_STORED_IN_STATIC;
    else
        context->cause = breach->needed == NULL ? CAUSE_STORED_IN_HEAP : CAUSE_STORED_IN_OLDER;
    const struct method *method = frame_method(vm, thread->frame);
    context->escape = (struct escape_record){
        .method = method,
        .bci = code_bci_at(method->code, thread->pc),
        .holder_class = breach->holder == NULL || breach->holder == vm->statics ? NULL : object_class(breach->holder),
        .carrier_class = from == breach->object ? NULL : object_class(breach->object),
    };
}

void placement_evicted(struct thread *thread, const struct breach *breach, struct object *from, size_t scanned_bytes)
{
    struct context *context = context_of(from);
    size_t size_bytes = object_size_bytes(from);
    site_move_to_heap(context->site, size_bytes);
    amount_add(&context->site->evicted, size_bytes);
    context->heap_bytes += size_bytes;
    if (thread->vm->observers != NULL)
        observe_eviction(thread, context->site, from, object_forwarded(from));
    if (breach == NULL) {
        context->cause = context->cause == CAUSE_COLD ? CAUSE_FRAME_CLEARED : context->cause;
        return;
    }
    if (context->rule != RULE_HEAP)
        record_escape(thread, context, breach, from);
    if (thread->vm->placer->learns)
        learn_from_eviction(thread, context, breach, from, scanned_bytes);
    else
        budget_evicted(thread->vm, context, size_bytes);
}

static void count_leftover(struct object_visitor *visitor, struct object *object)
{
    (void)visitor;
    struct site *site = context_of(object)->site;
    site_move_to_heap(site, object_size_bytes(object));
    site->history.leftover_bytes += object_size_bytes(object);
}

void placer_count_leftovers(struct thread *thread)
{
    for (const struct frame *frame = thread->frame; frame != NULL; frame = frame->caller)
        region_visit_frame(thread->region, frame, &(struct object_visitor){.visit = count_leftover});
}
