/* Frames, steps, resolutions and the program's output. */
#include "experiments/trace/recording.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "experiments/trace/wording.h"

enum { MOST_NOTES = 64 };

struct followed_thread *recording_thread(const struct recorder *recorder, const struct thread *thread)
{
    struct followed_thread *followed = NULL;
    if (journal_is_open(recorder->journal))
        HASH_FIND_PTR(recorder->threads, &thread, followed);
    return followed;
}

static json_t *thread_tag(const struct thread *thread)
{
    char *name = inspect_thread_name(thread);
    json_int_t id = inspect_thread_id(thread);
    bool has_name = name != NULL && *name != '\0'; /* most virtual threads have none */
    json_t *label = has_name ? output_json_string(name) : json_sprintf("#%" JSON_INTEGER_FORMAT, id);
    json_t *tag = json_pack("{so sI}", "thread", label, "thread_id", id);
    free(name);
    return tag;
}

json_t *recording_event(const struct recorder *recorder, const struct thread *thread, const char *kind)
{
    const struct followed_thread *followed = recording_thread(recorder, thread);
    json_t *event = json_pack("{ss}", "event", kind);
    json_object_update_new(event, followed != NULL ? json_incref(followed->tag) : thread_tag(thread));
    return event;
}

void recording_locate(json_t *event, const struct activation *activation)
{
    json_object_set_new(event, "frame", json_integer(activation->depth));
    json_object_update(event, activation->listing->name);
}

/* An event about the instruction at `index`, with the frame as it was last read. */
static json_t *frame_event(const struct followed_thread *followed, const char *kind, uint32_t index)
{
    json_t *event = json_pack("{ss}", "event", kind);
    json_object_update(event, followed->tag);
    recording_locate(event, followed->top);
    json_object_update(event, json_array_get(followed->top->listing->instructions, index));
    activation_describe(followed->top, event);
    return event;
}

static void report_step(struct recorder *recorder, uint32_t index, bool is_finished)
{
    json_t *step = frame_event(recorder->untold, "step", index);
    json_object_set_new(step, "finished", json_boolean(is_finished));
    journal_add(recorder->journal, step);
    recorder->untold = NULL;
}

void recording_interrupt(struct recorder *recorder)
{
    if (recorder->untold != NULL) {
        activation_suspend(recorder->untold->top);
        report_step(recorder, recorder->untold->top->index, false);
    }
    for (size_t i = 0; i < json_array_size(recorder->notes); i++)
        journal_add(recorder->journal, json_incref(json_array_get(recorder->notes, i)));
    json_array_clear(recorder->notes);
}

/* Opening comes first, since it names objects. Those in a region that were not safe to open are once they are found. */
void recording_show_objects(struct recorder *recorder, struct leaving_frame leaving)
{
    if (!journal_has_page(recorder->journal))
        return;
    bool is_complete = contents_report(&recorder->objects, &recorder->statics, recorder->journal);
    if (reach_report(recorder, leaving) && !is_complete)
        contents_report(&recorder->objects, &recorder->statics, recorder->journal);
}

void recording_report(struct recorder *recorder, json_t *event)
{
    recording_interrupt(recorder);
    journal_add(recorder->journal, event);
}

void recording_note(struct recorder *recorder, json_t *event)
{
    if (json_array_size(recorder->notes) == MOST_NOTES)
        recording_interrupt(recorder);
    json_array_append_new(recorder->notes, event);
}

static bool is_in_scope(const struct recorder *recorder, const struct method *method)
{
    if (method->info == NULL || method->info->code == NULL || method_is_hidden(method))
        return false;
    const struct method_filter *filter = &recorder->scope.filter;
    if (class_in_library(method->class) && !recorder->scope.follows_library) {
        filter = &recorder->library_filter;
        if (filter->globs.count == 0)
            return false;
    }
    return method_filter_matches(filter, method->class->name, method->name);
}

static enum attention attention(struct tracer *tracer, const struct method *method)
{
    if (is_in_scope(recorder_of(tracer), method))
        return WATCH_STEPS;
    return inspect_is_write(method) ? WATCH_FRAMES : WATCH_NOTHING;
}

/* System.out and System.err end in this call. */
static void report_output(struct recorder *recorder, const struct thread *thread)
{
    struct inspected_write written = inspect_write(thread);
    int32_t descriptor = written.descriptor, length = written.length;
    if (descriptor != STDOUT_FILENO && descriptor != STDERR_FILENO)
        return;
    char *text = memory_zeroed((size_t)length + 1, 1);
    for (int32_t i = 0; i < length; i++) {
        char byte = written.bytes[i];
        text[i] = (char)(byte != '\0' ? byte : 0xff); /* which is no UTF-8, and becomes U+FFFD */
    }
    json_t *event = recording_event(recorder, thread, "output");
    json_object_update_new(event, json_pack("{ss so}", "stream", descriptor == STDOUT_FILENO ? "stdout" : "stderr",
                                            "text", output_json_string(text)));
    free(text);
    recording_interrupt(recorder);
    journal_add(recorder->journal, event);
}

/* The library is followed where the program called it, not where the machine did. */
static bool is_called_by_program(const struct recorder *recorder, const struct thread *thread)
{
    if (thread->linking_depth > 0)
        return false;
    if (recording_thread(recorder, thread) != NULL)
        return true;
    for (struct frame_cursor at = frames_top(thread); at.method != NULL; frames_next(&at))
        if (!class_in_library(at.method->class))
            return true;
    return false;
}

static json_t *return_address(const struct thread *thread)
{
    struct frame_cursor at = frames_top(thread);
    do
        frames_next(&at);
    while (at.method != NULL && method_is_hidden(at.method));
    if (at.method == NULL)
        return json_null();
    json_t *place = wording_method(at.method);
    json_object_set_new(place, "bci", json_integer(frames_bci(&at)));
    return place;
}

static void push(struct tracer *tracer, struct thread *thread)
{
    struct recorder *recorder = recorder_of(tracer);
    const struct method *method = frame_method(thread->vm, thread->frame);
    if (!thread->vm->counting || !journal_is_open(recorder->journal))
        return;
    if (inspect_is_write(method))
        report_output(recorder, thread);
    if (!method->code->is_stepped || (class_in_library(method->class) && !is_called_by_program(recorder, thread)))
        return;
    recording_interrupt(recorder);
    if (!journal_is_open(recorder->journal))
        return;
    struct followed_thread *followed = recording_thread(recorder, thread);
    if (followed == NULL) {
        followed = memory_zeroed(1, sizeof *followed);
        followed->thread = thread;
        followed->tag = thread_tag(thread);
        HASH_ADD_PTR(recorder->threads, thread, followed);
    }
    const struct listing *listing = listings_get(&recorder->listings, recorder->journal, method);
    followed->top = activation_new(&recorder->objects, thread, listing, followed->top);
    json_t *event = recording_event(recorder, thread, "push");
    recording_locate(event, followed->top);
    json_object_update_new(event, json_pack("{si si so sO}", "max_locals", method->info->code->max_locals, "max_stack",
                                            method->info->code->max_stack, "caller", return_address(thread), "locals",
                                            followed->top->locals));
    recording_report(recorder, event);
}

/* NULL unless the running frame is followed. */
static struct followed_thread *running(const struct recorder *recorder, const struct thread *thread)
{
    struct followed_thread *followed = recording_thread(recorder, thread);
    return followed != NULL && followed->top->frame == thread->frame ? followed : NULL;
}

static void step(struct tracer *tracer, struct thread *thread, uint32_t index)
{
    struct recorder *recorder = recorder_of(tracer);
    struct followed_thread *followed = running(recorder, thread);
    if (followed == NULL)
        return;
    struct activation *top = followed->top;
    bool catches = activation_catches_at(top, index);
    if (catches || recorder->untold != followed)
        recording_interrupt(recorder);
    enum progress progress = top->progress;
    uint32_t previous = top->index;
    bool is_idle = progress == PROGRESS_UNTOLD && !catches && activation_leaves_objects_alone(top);
    activation_advance(top, &recorder->objects, thread, index);
    if (catches)
        journal_add(recorder->journal, frame_event(followed, "catch", index));
    else if (progress == PROGRESS_SUSPENDED)
        journal_add(recorder->journal, frame_event(followed, "resume", previous));
    else if (progress == PROGRESS_UNTOLD)
        report_step(recorder, previous, true);
    recording_interrupt(recorder);
    if (!is_idle)
        recording_show_objects(recorder, (struct leaving_frame){0});
    recorder->untold = followed;
}

static void leave_frame(struct recorder *recorder, struct followed_thread *followed)
{
    struct activation *left = followed->top;
    followed->top = left->caller;
    activation_free(left);
    if (followed->top != NULL)
        return;
    HASH_DEL(recorder->threads, followed);
    json_decref(followed->tag);
    free(followed);
}

static void pop(struct tracer *tracer, struct thread *thread, union value result)
{
    struct recorder *recorder = recorder_of(tracer);
    struct followed_thread *followed = running(recorder, thread);
    if (followed == NULL)
        return;
    enum java_type type = followed->top->listing->method->result;
    json_t *event = recording_event(recorder, thread, "pop");
    recording_locate(event, followed->top);
    const struct object *thrown = object_or_null(thread->vm->base, thread->exception);
    if (thrown != NULL)
        json_object_set_new(event, "exception", objects_reference(&recorder->objects, thrown));
    else if (type != TYPE_VOID)
        json_object_set_new(event, "result", objects_value(&recorder->objects, type, result));
    recording_interrupt(recorder);
    leave_frame(recorder, followed);
    recording_report(recorder, event);
    recording_show_objects(
        recorder, (struct leaving_frame){thread, thrown == NULL && type == TYPE_REFERENCE ? result.object : thrown});
}

static void resolve(struct tracer *tracer, struct thread *thread, uint16_t constant)
{
    struct recorder *recorder = recorder_of(tracer);
    const struct followed_thread *followed = running(recorder, thread);
    if (followed == NULL)
        return;
    const struct method *method = followed->top->listing->method;
    json_t *resolution = wording_resolution(thread, method, code_bci_at(method->code, thread->pc), constant);
    if (resolution == NULL)
        return;
    json_t *event = recording_event(recorder, thread, "resolve");
    json_object_set(event, "class", json_object_get(followed->top->listing->name, "class"));
    json_object_update_new(event, resolution);
    recording_note(recorder, event);
}

struct recorder *recorder_attach(struct escapade_vm *vm, const struct scope *scope, const struct search_paths *paths,
                                 struct journal *journal)
{
    struct recorder *recorder = memory_zeroed(1, sizeof *recorder);
    *recorder = (struct recorder){
        .tracer = {.attention = attention, .push = push, .step = step, .pop = pop, .resolve = resolve},
        .scope = *scope,
        .journal = journal,
        .listings.paths = paths,
        .notes = json_array(),
    };
    for (size_t i = 0; i < scope->filter.globs.count; i++)
        if (strchr("*?[", scope->filter.globs.items[i][0]) == NULL)
            text_add(&recorder->library_filter.globs, scope->filter.globs.items[i]);
    memory_events_install(&recorder->tracer);
    recorder->objects.vm = inspect_attach(vm, &recorder->tracer);
    return recorder;
}

void recorder_finish(struct recorder *recorder)
{
    recording_interrupt(recorder);
    while (recorder->threads != NULL)
        leave_frame(recorder, recorder->threads); // NOLINT(clang-analyzer-unix.Malloc): HASH_DEL moves the head
    objects_finish(&recorder->objects);
    listings_free(&recorder->listings);
    json_decref(recorder->notes);
    json_decref(recorder->collection);
    free(recorder);
}
