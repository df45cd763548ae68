/* Throwable.backtrace is a chain of chunks, each an Object[] of parts, and Throwable.depth counts its frames. */
#include "vm/execution/runtime/backtrace.h"

#include "vm/execution/link/link.h"
#include "vm/execution/runtime/allocate.h"
#include "vm/execution/runtime/exception.h"
#include "vm/execution/runtime/named.h"
#include "vm/execution/runtime/string.h"
#include "vm/execution/thread/work.h"
#include "vm/ground/frame.h"
#include "vm/ground/group.h"

enum { MAX_DEPTH = 1024, CHUNK_FRAMES = 32, NATIVE_LINE = -2, UNKNOWN_LINE = -1 };

/* A method's id says it all. The classes are there only to keep mortal ones loaded, and the names to take up room. */
enum part { PART_BCIS, PART_METHODS, PART_CLASSES, PART_NAMES, PART_NEXT, PART_HIDDEN_TOP };

struct snapshot {
    uint32_t depth;
    bool has_hidden_top;
    uint32_t method_ids[MAX_DEPTH];
    uint16_t bcis[MAX_DEPTH];
};

static struct frame_cursor skip_own(struct frame_cursor at, const struct class *class, const char *method_name)
{
    while (at.method != NULL && strcmp(at.method->name, method_name) == 0 && class_is_subtype(class, at.method->class))
        frames_next(&at);
    return at;
}

static void take_snapshot(struct snapshot *snapshot, struct frame_cursor at)
{
    snapshot->depth = 0;
    snapshot->has_hidden_top = at.method != NULL && method_is_hidden(at.method);
    for (; at.method != NULL && snapshot->depth < MAX_DEPTH; frames_next(&at)) {
        if (method_is_hidden(at.method))
            continue;
        snapshot->method_ids[snapshot->depth] = space_offset_of(at.method);
        snapshot->bcis[snapshot->depth++] = (uint16_t)frames_bci(&at);
    }
}

static struct backtrace_frame snapshot_frame(const struct vm *vm, const struct snapshot *snapshot, uint32_t index)
{
    return (struct backtrace_frame){(struct method *)(vm->base + snapshot->method_ids[index]), snapshot->bcis[index]};
}

static bool add_part(struct thread *thread, struct handle chunk, enum part part, enum java_type element)
{
    struct object *array = element == TYPE_REFERENCE ? array_new(thread, thread->vm->known.object_array, CHUNK_FRAMES)
                                                     : array_new_primitive(thread, element, CHUNK_FRAMES);
    if (array != NULL)
        array_set_ref(thread, handle_get(chunk), part, array);
    return array != NULL;
}

static bool allocate_chunks(struct thread *thread, struct handle throwable, uint32_t depth)
{
    HANDLE_SCOPE(thread);
    struct handle chain = handle_new(thread, NULL), chunk = handle_new(thread, NULL);
    for (uint32_t room = 0; room == 0 || room < depth; room += CHUNK_FRAMES) {
        handle_set(chunk, array_new(thread, thread->vm->known.object_array, thread->vm->dialect.backtrace_parts));
        if (handle_get(chunk) == NULL || !add_part(thread, chunk, PART_BCIS, TYPE_SHORT) ||
            !add_part(thread, chunk, PART_METHODS, TYPE_INT) ||
            !add_part(thread, chunk, PART_CLASSES, TYPE_REFERENCE) || !add_part(thread, chunk, PART_NAMES, TYPE_LONG))
            return false;
        array_set_ref(thread, handle_get(chunk), PART_NEXT, handle_get(chain));
        handle_set(chain, handle_get(chunk));
    }
    object_set_ref(thread, handle_get(throwable), thread->vm->exceptions->backtrace_offset, handle_get(chain));
    return true;
}

static void *elements_of_part(const struct object *chunk, enum part part)
{
    jref array = ARRAY_ELEMENTS(const jref, chunk)[part];
    return ARRAY_ELEMENTS(char, object_at(space_base_of(chunk), array));
}

static void store_snapshot(struct thread *thread, struct object *throwable, const struct snapshot *snapshot)
{
    const struct exceptions *layout = thread->vm->exceptions;
    struct object *chunk = object_get_ref(throwable, layout->backtrace_offset);
    OBJECT_FIELD(uint32_t, throwable, layout->depth_offset) = snapshot->depth;
    if (snapshot->has_hidden_top)
        array_set_ref(thread, chunk, PART_HIDDEN_TOP, chunk);
    for (uint32_t done = 0; done < snapshot->depth; done += CHUNK_FRAMES, chunk = array_get_ref(chunk, PART_NEXT)) {
        size_t count = snapshot->depth - done < CHUNK_FRAMES ? snapshot->depth - done : CHUNK_FRAMES;
        memcpy(elements_of_part(chunk, PART_METHODS), &snapshot->method_ids[done], count * sizeof(uint32_t));
        memcpy(elements_of_part(chunk, PART_BCIS), &snapshot->bcis[done], count * sizeof(uint16_t));
        for (uint32_t i = 0; i < count; i++) {
            const struct class *class = snapshot_frame(thread->vm, snapshot, done + i).method->class;
            if (class_is_mortal(class))
                array_set_ref(thread, array_get_ref(chunk, PART_CLASSES), (int32_t)i, class_mirror(class));
        }
    }
}

static void load_chunks(const struct object *chunk, uint32_t depth, struct snapshot *snapshot)
{
    snapshot->depth = chunk != NULL ? depth : 0;
    snapshot->has_hidden_top = chunk != NULL && array_get_ref(chunk, PART_HIDDEN_TOP) != NULL;
    for (uint32_t done = 0; done < snapshot->depth; done += CHUNK_FRAMES, chunk = array_get_ref(chunk, PART_NEXT)) {
        memcpy(&snapshot->method_ids[done], elements_of_part(chunk, PART_METHODS), CHUNK_FRAMES * sizeof(uint32_t));
        memcpy(&snapshot->bcis[done], elements_of_part(chunk, PART_BCIS), CHUNK_FRAMES * sizeof(uint16_t));
    }
}

static void load_snapshot(const struct vm *vm, const struct object *throwable, struct snapshot *snapshot)
{
    load_chunks(object_get_ref(throwable, vm->exceptions->backtrace_offset),
                OBJECT_FIELD(const uint32_t, throwable, vm->exceptions->depth_offset), snapshot);
}

void backtrace_fill(struct thread *thread, struct handle throwable)
{
    const struct exceptions *layout = thread->vm->exceptions;
    const struct class *class = object_class(handle_get(throwable));
    struct snapshot snapshot;
    take_snapshot(&snapshot, skip_own(skip_own(frames_top(thread), class, "fillInStackTrace"), class, "<init>"));
    thread_charge(thread, (int64_t)snapshot.depth * WORK_BACKTRACE_FRAME_NS);
    if (allocate_chunks(thread, throwable, snapshot.depth)) {
        store_snapshot(thread, handle_get(throwable), &snapshot);
        return;
    }
    exception_take(thread);
    OBJECT_FIELD(uint32_t, handle_get(throwable), layout->depth_offset) = 0;
    object_set_ref(thread, handle_get(throwable), layout->backtrace_offset, NULL);
}

bool backtrace_reserve(struct thread *thread, struct handle throwable)
{
    return allocate_chunks(thread, throwable, MAX_DEPTH);
}

void backtrace_refill(struct thread *thread, struct object *throwable)
{
    struct snapshot snapshot;
    take_snapshot(&snapshot, frames_top(thread));
    store_snapshot(thread, throwable, &snapshot);
}

bool backtrace_origin(struct thread *thread, const struct object *throwable, struct backtrace_frame *origin)
{
    struct snapshot snapshot;
    load_snapshot(thread->vm, throwable, &snapshot);
    if (snapshot.depth == 0 || snapshot.has_hidden_top)
        return false;
    *origin = snapshot_frame(thread->vm, &snapshot, 0);
    return true;
}

static int line_of(struct backtrace_frame frame)
{
    const struct member_info *info = frame.method->info;
    if ((frame.method->access & ACC_NATIVE) != 0)
        return NATIVE_LINE;
    int line = info != NULL && info->code != NULL ? code_line_at(info->code, frame.bci) : 0;
    return line != 0 ? line : UNKNOWN_LINE;
}

static char *snapshot_text(const struct vm *vm, const struct snapshot *snapshot)
{
    UT_string text;
    utstring_init(&text);
    for (uint32_t i = 0; i < snapshot->depth; i++) {
        struct backtrace_frame frame = snapshot_frame(vm, snapshot, i);
        const char *file = frame.method->class->file->source_file;
        int line = line_of(frame);
        const char *module = class_module_name(frame.method->class);
        utstring_printf(&text, "\tat %s%s%s.%s(", module != NULL ? module : "", module != NULL ? "/" : "",
                        class_java_name(frame.method->class), frame.method->name);
        if (file != NULL && line > 0)
            utstring_printf(&text, "%s:%d)\n", file, line);
        else
            utstring_printf(&text, "%s)\n", line == NATIVE_LINE ? "Native Method" : file ? file : "Unknown Source");
    }
    return utstring_body(&text);
}

char *backtrace_text(const struct thread *target)
{
    struct snapshot snapshot;
    take_snapshot(&snapshot, frames_top(target));
    return snapshot_text(target->vm, &snapshot);
}

char *backtrace_recorded_text(const struct thread *thread, const struct object *throwable)
{
    struct snapshot snapshot;
    load_snapshot(thread->vm, throwable, &snapshot);
    return snapshot_text(thread->vm, &snapshot);
}

static bool set_text(struct thread *thread, struct handle element, const char *field, const char *text)
{
    return named_put(thread, element, field, string_intern_text(thread, text));
}

bool backtrace_describe_frame(struct thread *thread, struct backtrace_frame frame, struct handle element)
{
    const struct class *class = frame.method->class;
    const struct object *loader = loader_object(class->loader);
    thread_charge(thread, WORK_TRACE_ELEMENT_NS);
    NAMED_FIELD(int32_t, handle_get(element), "lineNumber") = line_of(frame);
    named_set(thread, handle_get(element), "declaringClassObject", class_mirror(class));
    named_set(thread, handle_get(element), "classLoaderName", loader == NULL ? NULL : named_get(loader, "name"));
    return set_text(thread, element, "declaringClass", class_java_name(class)) &&
           set_text(thread, element, "methodName", frame.method->name) &&
           set_text(thread, element, "fileName", class->file->source_file) &&
           set_text(thread, element, "moduleName", class_module_name(class)) &&
           set_text(thread, element, "moduleVersion", class_module_version(class));
}

bool backtrace_describe(struct thread *thread, struct handle backtrace, uint32_t depth, struct handle elements)
{
    HANDLE_SCOPE(thread);
    struct snapshot snapshot;
    load_chunks(handle_get(backtrace), depth, &snapshot);
    if ((uint32_t)array_length(handle_get(elements)) != snapshot.depth) {
        throw_new(thread, "java/lang/IndexOutOfBoundsException", NULL);
        return false;
    }
    struct handle element = handle_new(thread, NULL);
    for (uint32_t i = 0; i < snapshot.depth; i++) {
        handle_set(element, array_get_ref(handle_get(elements), (int32_t)i));
        if (!backtrace_describe_frame(thread, snapshot_frame(thread->vm, &snapshot, i), element))
            return false;
    }
    return true;
}

static struct object *describe_snapshot(struct thread *thread, const struct snapshot *snapshot)
{
    HANDLE_SCOPE(thread);
    struct class *class = class_initialize_boot(thread, "java/lang/StackTraceElement");
    if (class == NULL)
        return NULL;
    struct handle elements = handle_new(thread, array_new_refs(thread, class, (int32_t)snapshot->depth));
    struct handle element = handle_new(thread, NULL);
    for (uint32_t i = 0; i < snapshot->depth && handle_get(elements) != NULL; i++) {
        handle_set(element, object_new(thread, class));
        if (handle_get(element) == NULL ||
            !backtrace_describe_frame(thread, snapshot_frame(thread->vm, snapshot, i), element))
            return NULL;
        array_set_ref(thread, handle_get(elements), (int32_t)i, handle_get(element));
    }
    return handle_get(elements);
}

/* The target may run on, and leave those frames, while the elements are made. */
struct object *backtrace_of_thread(struct thread *thread, const struct thread *target)
{
    struct snapshot snapshot;
    take_snapshot(&snapshot, frames_top(target));
    for (uint32_t i = 0; i < snapshot.depth; i++)
        snapshot_frame(thread->vm, &snapshot, i).method->class->group->pins++;
    struct object *elements = describe_snapshot(thread, &snapshot);
    for (uint32_t i = 0; i < snapshot.depth; i++)
        snapshot_frame(thread->vm, &snapshot, i).method->class->group->pins--;
    return elements;
}
