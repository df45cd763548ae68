#include "vm/execution/interpreter/call.h"

#include "vm/execution/interpreter/interpreter.h"
#include "vm/execution/link/link.h"
#include "vm/execution/runtime/allocate.h"
#include "vm/execution/runtime/exception.h"
#include "vm/ground/handle.h"

enum { ENTRY_FRAME_SLOTS = 2, MOST_PARAMETERS = 256 };

void interpreter_create(struct vm *vm)
{
    struct interpreter *interpreter = vm->interpreter = memory_zeroed(1, sizeof *vm->interpreter);
    interpreter->handlers = execute(NULL);
    interpreter->prepare.handler = interpreter->handlers[DO_PREPARE];
    interpreter->entry_call[CALL_UNITS].handler = interpreter->handlers[DO_EXIT];
    vm->unprepared_entry = &interpreter->prepare;
}

void interpreter_destroy(struct vm *vm)
{
    free(vm->interpreter);
}

void interpreter_forget_selections(struct vm *vm)
{
    memset(vm->interpreter->selections, 0, sizeof vm->interpreter->selections);
    memset(vm->interpreter->displaced, 0, sizeof vm->interpreter->displaced);
}

static struct frame *stack_end(const struct thread *thread)
{
    struct frame *top = thread->frame;
    if (top == NULL)
        return (struct frame *)thread->stack_base;
    return (struct frame *)(top->slots + (frame_is_entry(top) ? ENTRY_FRAME_SLOTS
                                                              : frame_method(thread->vm, top)->code->frame_slots));
}

union value call_method(struct thread *thread, struct method *method, const union value *arguments)
{
    assert(!exception_pending(thread));
    struct frame *entry = stack_end(thread), *callee = (struct frame *)(entry->slots + ENTRY_FRAME_SLOTS);
    if ((char *)callee > thread->stack_limit || (const char *)__builtin_frame_address(0) < thread->native_stack_end) {
        throw_stack_overflow(thread);
        return NO_VALUE;
    }
    *entry = (struct frame){.return_pc = thread->pc, .caller = thread->frame};
    *callee = (struct frame){
        .return_pc = thread->vm->interpreter->entry_call, .caller = entry, .method_id = space_offset_of(method)};
    uint32_t *slot = callee->slots;
    if (!(method->access & ACC_STATIC))
        *slot++ = object_ref((arguments++)->object);
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_next(type)) {
        slots_store(slot, descriptor_type(type), *arguments++);
        slot += type_slots(descriptor_type(type));
    }
    thread->frame = callee;
    thread->pc = method->entry;
    execute(thread);
    thread->frame = entry->caller;
    thread->pc = entry->return_pc;
    return exception_pending(thread) ? NO_VALUE : slots_load(thread->vm->base, entry->slots, method->result);
}

static struct method *find(struct thread *thread, const struct class *class, const char *name, const char *descriptor)
{
    struct method *method = class_find_method(class, name, descriptor);
    if (method == NULL)
        throw_new(thread, "java/lang/NoSuchMethodError", "%s.%s%s", class_java_name(class), name, descriptor);
    return method;
}

/* Arguments held in handles, until the enclosing HANDLE_SCOPE ends. */
struct held_arguments {
    unsigned count;
    jref *handles;
    enum java_type types[MOST_PARAMETERS];
    union value values[MOST_PARAMETERS + 1]; /* the first is left for a receiver */
};

static void hold(struct thread *thread, struct held_arguments *held, const char *descriptor,
                 const union value *arguments)
{
    held->count = 0;
    for (const char *type = descriptor + 1; *type != ')'; type = descriptor_next(type))
        held->types[held->count++] = descriptor_type(type);
    held->handles = thread->handle_top;
    for (unsigned i = 0; i < held->count; i++) {
        held->values[i + 1] = arguments[i];
        if (held->types[i] == TYPE_REFERENCE)
            handle_new(thread, arguments[i].object);
    }
}

static const union value *refresh(const struct thread *thread, struct held_arguments *held, struct object *receiver)
{
    const jref *handle = held->handles;
    held->values[0] = value_object(receiver);
    for (unsigned i = 0; i < held->count; i++)
        if (held->types[i] == TYPE_REFERENCE)
            held->values[i + 1].object = object_or_null(thread->vm->base, *handle++);
    return receiver == NULL ? held->values + 1 : held->values;
}

union value call_virtual(struct thread *thread, const char *name, const char *descriptor, const union value *arguments)
{
    if (arguments[0].object == NULL) {
        throw_null_pointer(thread);
        return NO_VALUE;
    }
    struct method *method = find(thread, object_class(arguments[0].object), name, descriptor);
    return method == NULL ? NO_VALUE : call_method(thread, method, arguments);
}

union value call_static(struct thread *thread, const char *class_name, const char *name, const char *descriptor,
                        const union value *arguments)
{
    HANDLE_SCOPE(thread);
    struct held_arguments held;
    hold(thread, &held, descriptor, arguments);
    struct class *class = class_load_boot(thread, class_name);
    struct method *method =
        class != NULL && class_initialize(thread, class) ? find(thread, class, name, descriptor) : NULL;
    return method == NULL ? NO_VALUE : call_method(thread, method, refresh(thread, &held, NULL));
}

struct object *call_constructor(struct thread *thread, struct class *class, const char *descriptor,
                                const union value *arguments)
{
    HANDLE_SCOPE(thread);
    struct held_arguments held;
    hold(thread, &held, descriptor, arguments);
    struct method *constructor = class_initialize(thread, class) ? find(thread, class, "<init>", descriptor) : NULL;
    struct object *object = constructor == NULL ? NULL : object_new(thread, class);
    if (object == NULL)
        return NULL;
    struct handle made = handle_new(thread, object);
    call_method(thread, constructor, refresh(thread, &held, object));
    return exception_pending(thread) ? NULL : handle_get(made);
}

void call_resume(struct thread *thread)
{
    if (!exception_pending(thread))
        thread->pc++;
    else if (!unwind(thread))
        return;
    execute(thread);
}
