/* StackWalker. A walk's anchor is the address of a cursor in callStackWalk's C frame, which outlasts the walk. */
#include "vm/execution/interpreter/call.h"
#include "vm/execution/invoke/member_name.h"
#include "vm/execution/link/link.h"
#include "vm/execution/runtime/backtrace.h"
#include "vm/execution/thread/continuation.h"
#include "vm/ground/frame.h"
#include "vm/library/natives/native.h"

enum walk_mode { WALK_CLASSES_ONLY = 0x2, WALK_FOR_CALLER = 0x4, WALK_SHOWS_HIDDEN = 0x20, WALK_LIVE_FRAMES = 0x100 };

/* The bits of a ClassFrameInfo's flags that tell about its method. */
enum { FRAME_CALLER_SENSITIVE = 0x100000, FRAME_HIDDEN = 0x400000 };

/* A request to fill `frames` from `start` up to `limit`. */
struct batch {
    int64_t mode;
    int32_t start, limit;
    struct handle frames;
    bool is_buffered; /* as from JDK 25: each element is a ClassFrameInfo, and Java is told how many were filled */
};

/* The natives end with a size, a start and the frames, from the argument `size`. */
static struct batch batch_of(struct arguments args, unsigned size)
{
    int32_t start = arg_int(args, size + 1);
    return (struct batch){arg_long(args, 1), start, start + arg_int(args, size), arg_handle(args, size + 2), false};
}

static struct batch buffer_of(struct arguments args, unsigned size)
{
    return (struct batch){arg_int(args, 1), arg_int(args, size + 1), arg_int(args, size), arg_handle(args, size + 2),
                          true};
}

static struct object *resolved_name_new(struct thread *thread, struct method *method)
{
    struct class *class = class_initialize_boot(thread, "java/lang/invoke/ResolvedMethodName");
    struct object *name = class == NULL ? NULL : object_new(thread, class);
    if (name != NULL) {
        NAMED_FIELD(struct method *, name, "vmtarget") = method;
        named_set(thread, name, "vmholder", class_mirror(method->class));
    }
    return name;
}

static void fill_class_frame_info(struct thread *thread, const struct batch *batch, int32_t index,
                                  const struct frame_cursor *at)
{
    bool is_class_only = (batch->mode & WALK_CLASSES_ONLY) != 0;
    struct object *member = is_class_only ? class_mirror(at->method->class) : resolved_name_new(thread, at->method);
    struct object *info = array_get_ref(handle_get(batch->frames), index);
    uint32_t *flags = &NAMED_FIELD(uint32_t, info, "flags");
    *flags = (*flags & ~(uint32_t)(FRAME_CALLER_SENSITIVE | FRAME_HIDDEN)) |
             (method_is_caller_sensitive(at->method) ? FRAME_CALLER_SENSITIVE : 0) |
             (method_is_hidden(at->method) ? FRAME_HIDDEN : 0);
    if (!is_class_only)
        NAMED_FIELD(uint32_t, info, "bci") = frames_bci(at);
    named_set(thread, info, "classOrMemberName", member);
}

static void fill_element(struct thread *thread, const struct batch *batch, int32_t index, const struct frame_cursor *at)
{
    struct object *frames = handle_get(batch->frames);
    if (batch->is_buffered) {
        fill_class_frame_info(thread, batch, index, at);
    } else if ((batch->mode & WALK_FOR_CALLER) != 0 && index == batch->start &&
               method_is_caller_sensitive(at->method)) {
        throw_new(thread, "java/lang/UnsupportedOperationException",
                  "StackWalker::getCallerClass called from @CallerSensitive %s.%s method",
                  class_java_name(at->method->class), at->method->name);
    } else if ((batch->mode & WALK_CLASSES_ONLY) != 0) {
        array_set_ref(thread, frames, index, class_mirror(at->method->class));
    } else {
        struct object *info = array_get_ref(frames, index);
        NAMED_FIELD(uint32_t, info, "bci") = frames_bci(at);
        member_name_set_running(thread, named_get(info, "memberName"), at->method);
    }
}

/* Returns the index after the last frame filled. An exception may be pending. */
static int32_t fill_batch(struct thread *thread, struct batch batch, struct frame_cursor *at)
{
    bool shows_hidden = (batch.mode & WALK_SHOWS_HIDDEN) != 0 && (batch.mode & WALK_FOR_CALLER) == 0;
    int32_t index = batch.start;
    for (; at->method != NULL && index < batch.limit && !exception_pending(thread); frames_next(at))
        if (shows_hidden || !method_is_hidden(at->method))
            fill_element(thread, &batch, index++, at);
    return index;
}

static bool belongs_to_walker(const struct class *class, const struct class *abstract_walker)
{
    return class == abstract_walker || class->super == abstract_walker ||
           strcmp(class->name, "java/lang/StackWalker") == 0;
}

/* Leaves out the native in which it yielded. */
static struct frame_cursor top_of_continuation(const struct vm *vm, const struct object *continuation)
{
    const struct thread *stack = continuation_thread(vm, continuation);
    struct frame_cursor at = stack == NULL ? (struct frame_cursor){0} : frames_top(stack);
    if (at.method != NULL && strcmp(at.method->name, "doYield") == 0 && class_in_library(at.method->class))
        frames_next(&at);
    return at;
}

/* Walks the thread's own stack if `continuation` is NULL. */
static union value begin_walk(struct thread *thread, struct arguments args, struct batch batch,
                              const struct object *continuation)
{
    if ((batch.mode & WALK_LIVE_FRAMES) != 0) {
        throw_new(thread, "java/lang/UnsupportedOperationException", "Escapade does not support LiveStackFrame");
        return NO_VALUE;
    }
    struct frame_cursor at = frames_top(thread);
    const struct class *walker = at.method->class;
    while (at.method != NULL && belongs_to_walker(at.method->class, walker))
        frames_next(&at);
    if (continuation != NULL)
        at = top_of_continuation(thread->vm, continuation);
    int32_t skipped = arg_int(args, 2);
    for (int32_t i = 0; i < skipped && at.method != NULL; i++)
        frames_next(&at);
    int32_t end = fill_batch(thread, batch, &at);
    if (exception_pending(thread))
        return NO_VALUE;
    return call_method(thread, class_find_method(walker, "doStackWalk", NULL),
                       ARGUMENTS(value_object(arg_object(args, 0)), value_long((intptr_t)&at), value_int(skipped),
                                 value_int((batch.is_buffered ? end : batch.limit) - batch.start),
                                 value_int(batch.start), value_int(end)));
}

NATIVE(call_stack_walk)
{
    return begin_walk(thread, args, batch_of(args, 3), NULL);
}

NATIVE(call_scoped_stack_walk)
{
    return begin_walk(thread, args, batch_of(args, 5), arg_object(args, 4));
}

NATIVE(call_buffered_stack_walk)
{
    return begin_walk(thread, args, buffer_of(args, 5), arg_object(args, 4));
}

static struct frame_cursor *arg_anchor(struct arguments args, unsigned index)
{
    return (struct frame_cursor *)(intptr_t)arg_long(args, index);
}

NATIVE(walk_continuation)
{
    *arg_anchor(args, 1) = top_of_continuation(thread->vm, arg_object(args, 3));
    return NO_VALUE;
}

NATIVE(fetch_stack_frames)
{
    return value_int(fill_batch(thread, batch_of(args, 3), arg_anchor(args, 2)));
}

NATIVE(fetch_buffered_stack_frames)
{
    struct batch batch = buffer_of(args, 4);
    return value_int(fill_batch(thread, batch, arg_anchor(args, 2)) - batch.start);
}

/* Not every JDK has every mode, or calls it the same. */
NATIVE(check_modes)
{
    const struct class *factory = frames_top(thread).method->class;
    static const struct {
        const char *field;
        enum walk_mode mode;
    } modes[] = {
        {"FILL_CLASS_REFS_ONLY", WALK_CLASSES_ONLY},  {"CLASS_INFO_ONLY", WALK_CLASSES_ONLY},
        {"GET_CALLER_CLASS", WALK_FOR_CALLER},        {"SHOW_HIDDEN_FRAMES", WALK_SHOWS_HIDDEN},
        {"FILL_LIVE_STACK_FRAMES", WALK_LIVE_FRAMES},
    };
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        const struct field *field = class_find_field(factory, modes[i].field, "I");
        if (field != NULL && OBJECT_FIELD(uint32_t, thread->vm->statics, field->offset) != modes[i].mode)
            return value_int(false);
    }
    return value_int(true);
}

static struct method *method_of_info(struct vm *vm, const struct object *info)
{
    if (class_optional_offset(object_class(info), "memberName") != 0)
        return member_name_method(vm, named_get(info, "memberName"));
    return NAMED_FIELD(struct method *const, named_get(info, "classOrMemberName"), "vmtarget");
}

NATIVE(expand_frame_info)
{
    struct handle info = arg_handle(args, 0);
    const struct method *method = method_of_info(thread->vm, handle_get(info));
    if (named_put(thread, info, "name", string_intern_text(thread, method->name)) &&
        named_get(handle_get(info), "type") == NULL)
        named_put(thread, info, "type", string_new(thread, method->descriptor));
    return NO_VALUE;
}

NATIVE(init_stack_trace_element)
{
    const struct object *info = arg_object(args, 1);
    struct backtrace_frame frame = {method_of_info(thread->vm, info), NAMED_FIELD(const uint32_t, info, "bci")};
    backtrace_describe_frame(thread, frame, arg_handle(args, 0));
    return NO_VALUE;
}
