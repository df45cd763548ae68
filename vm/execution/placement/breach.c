/* What an eviction means: a violation of a proof, a correction to the counts, and a lesson. */
#include <assert.h>

#include "vm/execution/placement/policy.h"
#include "vm/execution/placement/scalars.h"

/* Whether a proof on the way to the object's context has been voided since the object was placed. */
static bool predates_void(const struct object *object)
{
    const struct context *context = context_of(object);
    return prefix_of(object)->edition != context->edition || context->has_reused_editions;
}

_Noreturn static void report_violation(struct thread *thread, const struct breach *breach)
{
    struct vm *vm = thread->vm;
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

static void count_excuse(struct escapade_excuses *excuses, enum fallback excuse)
{
    excuses->late_class += excuse == FALLBACK_LATE_CLASS || excuse == FALLBACK_UNLOADED_CLASS;
    excuses->full_region += excuse == FALLBACK_NO_ROOM;
    excuses->cold_holder += excuse == FALLBACK_COLD;
    excuses->limit += excuse == FALLBACK_LIMIT || excuse == FALLBACK_BOUND;
}

static enum fallback find_excuse(struct thread *thread, const struct breach *breach)
{
    struct placer *placer = thread->vm->placer;
    if (placer->policy->is_speculative)
        return breach->needed != NULL ? FALLBACK_MISPLACED : breach_holder_fallback(breach);
    if (context_of(breach->object)->has_guessed)
        return breach_holder_fallback(breach) != FALLBACK_NONE ? breach_holder_fallback(breach) : FALLBACK_MISPLACED;
    bool is_voided = !vm_has_user_policy(thread->vm) && predates_void(breach->object);
    enum fallback excuse = is_voided ? FALLBACK_LATE_CLASS : breach_holder_fallback(breach);
    if (excuse == FALLBACK_NONE && !vm_has_user_policy(thread->vm) &&
        arena_of(thread->region, breach->object)->frame->predates_unloading)
        excuse = FALLBACK_UNLOADED_CLASS;
    if (!prefix_of(breach->object)->is_unmeasured)
        count_excuse(&placer->excuses, excuse);
    if (excuse == FALLBACK_NONE && thread->vm->options.check)
        report_violation(thread, breach);
    return excuse;
}

static enum cause cause_of(const struct vm *vm, const struct breach *breach, const struct object *moved)
{
    switch (moved->state & STATE_FALLBACK) {
    case FALLBACK_LATE_CLASS:
        return CAUSE_LATE_CLASS;
    case FALLBACK_UNLOADED_CLASS:
        return CAUSE_UNLOADED_CLASS;
    case FALLBACK_NO_ROOM:
        return CAUSE_HOLDER_WITHOUT_ROOM;
    case FALLBACK_COLD:
        return CAUSE_COLD_HOLDER;
    case FALLBACK_LIMIT:
        return CAUSE_HOLDER_AT_LIMIT;
    case FALLBACK_BOUND:
        return CAUSE_HOLDER_OUT_OF_BOUNDS;
    default:
        break;
    }
    if (breach->kind != BREACH_STORE)
        return breach->kind == BREACH_THROW ? CAUSE_THROWN_PAST_OWNER : CAUSE_RETURNED_PAST_OWNER;
    if (breach->holder == vm->statics)
        return CAUSE_STORED_IN_STATIC;
    return breach->needed == NULL ? CAUSE_STORED_IN_HEAP : CAUSE_STORED_IN_OLDER;
}

static void record_escape(const struct thread *thread, struct context *context, const struct breach *breach,
                          struct object *from)
{
    const struct vm *vm = thread->vm;
    context->cause = cause_of(vm, breach, object_forwarded(from));
    const struct method *method = frame_method(vm, thread->frame);
    context->escape = (struct escape_record){
        .method = method,
        .bci = code_bci_at(method->code, thread->pc),
        .holder_class = breach->holder == NULL || breach->holder == vm->statics ? NULL : object_class(breach->holder),
        .carrier_class = from == breach->object ? NULL : object_class(breach->object),
    };
}

/* For a measured object that no pop or reuse will free. */
static void recount_as_heap(const struct thread *thread, const struct object *object)
{
    struct site *site = context_of(object)->site;
    size_t size_bytes = object_size_bytes(object);
    assert(site->stack.objects > 0 && site->stack.bytes >= size_bytes);
    amount_remove(&site->stack, size_bytes);
    amount_add(&site->heap, size_bytes);
    distances_remove(&thread->vm->placer->distances, object);
    thread->region->tallies[prefix_of(object)->arena] -= tally_of(size_bytes);
}

/* There is no breach for an object that only went with the rest of its frame's. */
static void account_for(struct thread *thread, const struct breach *breach, struct object *from, size_t scanned_bytes)
{
    struct context *context = context_of(from);
    scalars_settle_context(thread->vm, context);
    if (!prefix_of(from)->is_unmeasured) {
        recount_as_heap(thread, from);
        amount_add(&context->site->evicted, object_size_bytes(from));
        context->heap_bytes += object_size_bytes(from);
    }
    thread->vm->placer->decider = context;
    if (thread->vm->object_observer != NULL)
        thread->vm->object_observer->evict(thread, context->site, from, object_forwarded(from));
    if (breach == NULL) {
        if (context->rule != RULE_HEAP && context->escape.method == NULL)
            context->cause = CAUSE_FRAME_CLEARED;
        context->escape.was_for_room = (object_forwarded(from)->state & STATE_FALLBACK) == FALLBACK_NO_ROOM;
        return;
    }
    if (context->rule != RULE_HEAP)
        record_escape(thread, context, breach, from);
    const struct policy *policy = thread->vm->placer->policy;
    if (policy->evicted != NULL)
        policy->evicted(thread, context, breach, from, scanned_bytes);
}

struct object *placer_evict(struct thread *thread, const struct breach *breach)
{
    struct eviction_record record = evict(thread, breach, find_excuse(thread, breach));
    for (unsigned i = 0; i < record.moved_count; i++)
        account_for(thread, i < record.reached_count ? breach : NULL, record.moved[i], record.share_bytes);
    return object_forwarded(breach->object);
}

struct leftovers {
    struct object_visitor visitor;
    const struct thread *thread;
};

static void count_leftover(struct object_visitor *visitor, struct object *object)
{
    if (prefix_of(object)->is_unmeasured)
        return;
    recount_as_heap(((const struct leftovers *)visitor)->thread, object);
    context_of(object)->site->history.leftover_bytes += object_size_bytes(object);
}

void placer_count_leftovers(struct thread *thread)
{
    for (const struct frame *frame = thread->frame; frame != NULL; frame = frame->caller)
        region_visit_frame(thread->region, frame, &(struct leftovers){{.visit = count_leftover}, thread}.visitor);
}
