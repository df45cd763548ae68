/* Passes each event to the watchers that the options ask for, and keeps the no-heap assertion. */
#include "vm/memory/region/region.h"
#include "vm/policy/observe/measure.h"
#include "vm/policy/observe/oracle/oracle.h"

struct site_watch *site_watch(struct observers *observers, uint32_t number)
{
    if (number >= utarray_len(&observers->sites))
        utarray_resize(&observers->sites, number + 1);
    return _utarray_eltptr(&observers->sites, number);
}

struct watched_thread *watched_thread_new(struct thread *thread)
{
    thread->watched = memory_zeroed(1, sizeof *thread->watched);
    if (thread->vm->observers != NULL)
        thread->watched->number = thread->vm->observers->thread_count++;
    return thread->watched;
}

static enum attention attention_to(const struct vm *vm, const struct method *method)
{
    struct tracer *tracer = vm->observers == NULL ? NULL : vm->observers->tracer;
    return tracer == NULL ? WATCH_NOTHING : tracer->attention(tracer, method);
}

static bool observers_follow(const struct vm *vm, const struct method *method)
{
    return attention_to(vm, method) != WATCH_NOTHING;
}

static void observe_method(const struct vm *vm, const struct method *method, struct code *code)
{
    enum attention attention = attention_to(vm, method);
    code->is_stepped = attention == WATCH_STEPS && code->has_bytecode;
    code->watchers =
        (attention != WATCH_NOTHING ? WATCHED_BY_TRACER : 0) | (measure_names(vm, method) ? WATCHED_BY_NAME : 0) |
        (vm->options.count_loading && code->has_bytecode && loading_opens_scope(method) ? WATCHED_FOR_LOADING : 0) |
        (vm->options.oracle && code->is_visible ? WATCHED_BY_ORACLE : 0);
}

static bool is_asserting(const struct thread *thread)
{
    return thread->is_past_warm_up && thread->vm->options.assert_no_heap != NULL;
}

static void observe_push(struct thread *thread)
{
    struct observers *observers = thread->vm->observers;
    const struct method *method = frame_method(thread->vm, thread->frame);
    struct watched_thread *state = watched_thread_of(thread);
    if (method->code->watchers & WATCHED_BY_ORACLE && state->depth++ == 0)
        state->main_depth = strcmp(method->name, "main") == 0;
    if (method->code->watchers & WATCHED_BY_NAME)
        measure_enter(thread);
    if (method->code->watchers & WATCHED_BY_NAME && is_asserting(thread)) {
        observers->asserted_calls++;
        if (thread->named_calls == 1)
            state->asserted_linking_depth = thread->linking_depth;
    }
    if (method->code->watchers & WATCHED_FOR_LOADING)
        loading_push_scope(thread, method);
    if (method->code->watchers & WATCHED_BY_TRACER)
        observers->tracer->push(observers->tracer, thread);
}

static void observe_pop(struct thread *thread, union value result)
{
    const struct method *method = frame_method(thread->vm, thread->frame);
    if (method->code->watchers & WATCHED_BY_TRACER)
        thread->vm->observers->tracer->pop(thread->vm->observers->tracer, thread, result);
    if (method->code->watchers & WATCHED_BY_NAME)
        measure_leave(thread);
    if (method->code->watchers & WATCHED_FOR_LOADING)
        loading_pop_scope(thread);
    if (method->code->watchers & WATCHED_BY_ORACLE) {
        if (thread->exception != 0)
            oracle_leave_frame(thread, object_at(thread->vm->base, thread->exception));
        else if (method->result == TYPE_REFERENCE && result.object != NULL)
            oracle_leave_frame(thread, result.object);
        thread->watched->depth--;
    }
}

static void observe_step(struct thread *thread, uint32_t index)
{
    thread->vm->observers->tracer->step(thread->vm->observers->tracer, thread, index);
}

static void observe_resolution(struct thread *thread, uint16_t constant)
{
    thread->vm->observers->tracer->resolve(thread->vm->observers->tracer, thread, constant);
}

static void assert_no_heap(struct thread *thread, struct origin origin, const struct object *object)
{
    if (is_asserting(thread) && thread->linking_depth == thread->watched->asserted_linking_depth)
        amount_add(&site_watch(thread->vm->observers, origin.number)->forbidden, object_size_bytes(object));
}

static void count_allocation(struct thread *thread, struct site *site, const struct object *object,
                             struct origin origin)
{
    struct vm *vm = thread->vm;
    if (vm->options.count_sizes)
        sizes_allocation(vm->observers, object);
    if (ref_in_region(object_ref(object)))
        return;
    assert_no_heap(thread, origin, object);
    if (vm->options.record_stacks)
        stacks_record(thread, site, object_size_bytes(object), origin.is_loading);
}

static void observe_allocation(struct thread *thread, struct site *site, struct object *object,
                               const struct frame *owner)
{
    struct vm *vm = thread->vm;
    watched_thread_of(thread);
    struct origin origin = {.is_loading = vm->options.count_loading && loading_is_under_way(thread)};
    if (vm->measuring) {
        origin = origins_allocation(thread, site, object, origin.is_loading);
        count_allocation(thread, site, object, origin);
    }
    if (vm->options.oracle)
        oracle_allocation(thread, object, origin);
    if (vm->observers->tracer != NULL)
        vm->observers->tracer->allocate(vm->observers->tracer, thread, site, object, owner);
}

static void observe_store(struct thread *thread, const struct object *holder, struct object *value)
{
    if (thread->vm->options.oracle)
        oracle_store(thread, holder, value);
}

static void observe_throw(struct thread *thread)
{
    if (thread->vm->options.oracle)
        oracle_throw(thread->vm, object_at(thread->vm->base, thread->exception));
}

static void observe_eviction(struct thread *thread, struct site *site, const struct object *from, struct object *to)
{
    struct vm *vm = thread->vm;
    if (vm->options.oracle)
        oracle_survivor(vm, from, to, object_size_bytes(to));
    if (!prefix_of(from)->is_unmeasured)
        assert_no_heap(thread, origins_eviction(vm, site, from, to), to);
    if (vm->observers->tracer != NULL)
        vm->observers->tracer->evict(vm->observers->tracer, thread, from, to);
}

static void observe_release(struct thread *thread, const struct object *object, enum release_cause cause)
{
    struct tracer *tracer = thread->vm->observers->tracer;
    if (!prefix_of(object)->is_unmeasured)
        origins_release(thread->vm->observers, object);
    if (thread->vm->options.count_sizes && !prefix_of(object)->is_unmeasured)
        sizes_release(thread->vm->observers, object);
    if (tracer != NULL)
        tracer->release(tracer, thread, object, cause);
}

static void observe_collection(struct thread *thread, const char *cause, bool is_over)
{
    struct tracer *tracer = thread->vm->observers->tracer;
    if (tracer != NULL && thread->vm->counting)
        tracer->collect(tracer, thread, cause, is_over);
}

static const struct frame_observer frame_observer = {
    .watch = observe_method,
    .follows = observers_follow,
    .push = observe_push,
    .pop = observe_pop,
    .step = observe_step,
    .resolve = observe_resolution,
};

static const struct object_observer object_observer = {
    .allocate = observe_allocation,
    .store = observe_store,
    .throw = observe_throw,
    .evict = observe_eviction,
    .release = observe_release,
    .collect = observe_collection,
    .survive = oracle_survivor,
    .load = oracle_load,
    .lock = oracle_lock,
};

static void free_site_watch(void *watch)
{
    free(((struct site_watch *)watch)->own_lifetimes.by_distance);
    free(((struct site_watch *)watch)->loading_lifetimes.by_distance);
}

static void start(struct vm *vm)
{
    static const UT_icd site_icd = {sizeof(struct site_watch), NULL, NULL, free_site_watch};
    if (vm->observers != NULL)
        return;
    vm->observers = memory_zeroed(1, sizeof *vm->observers);
    utarray_init(&vm->observers->sites, &site_icd);
    vm->frame_observer = &frame_observer;
    vm->object_observer = &object_observer;
}

void observers_create(struct vm *vm)
{
    measure_create(vm);
    if (vm->options.measure != NULL)
        vm->frame_observer = &frame_observer;
    if (vm->options.oracle || vm->options.record_stacks || vm->options.count_loading || vm->options.count_sizes ||
        vm->options.count_lines || vm->options.assert_no_heap != NULL)
        start(vm);
    if (vm->options.count_lines || vm->options.count_loading)
        origins_create(vm);
    if (vm->options.oracle)
        oracle_create(vm);
}

void observers_destroy(struct vm *vm)
{
    measure_destroy(vm);
    if (vm->observers == NULL)
        return;
    stacks_free(vm->observers);
    origins_free(vm->observers);
    utarray_done(&vm->observers->sites);
    oracle_destroy(vm);
    free(vm->observers);
}

void observers_add_tracer(struct vm *vm, struct tracer *tracer)
{
    start(vm);
    vm->observers->tracer = tracer;
}

void observers_report(struct vm *vm, struct escapade_stats *stats, struct escapade_site_stats *sites)
{
    stats->asserted_calls = vm->observers->asserted_calls;
    for (unsigned number = 0; number < utarray_len(&vm->observers->sites); number++) {
        const struct site_watch *watch = site_watch(vm->observers, number);
        if (watch->forbidden.objects > 0)
            amount_merge(&sites[watch->site->index].forbidden, watch->forbidden);
    }
    if (vm->options.count_loading)
        loading_report(vm->observers, stats, sites);
    if (vm->options.count_sizes)
        sizes_report(vm->observers, stats);
    if (vm->options.oracle)
        oracle_report(vm, stats, sites);
    if (vm->options.count_lines)
        lines_report(vm, stats);
    if (vm->options.record_stacks)
        stacks_report(vm, stats);
}
