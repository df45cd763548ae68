/* Operations that are too long for the dispatch loop. */
#include "analysis/support/bits.h"
#include "vm/execution/interpreter/interpreter.h"
#include "vm/execution/invoke/invoke.h"
#include "vm/execution/link/link.h"
#include "vm/execution/placement/placer.h"
#include "vm/execution/placement/store.h"
#include "vm/execution/runtime/allocate.h"
#include "vm/execution/runtime/box.h"
#include "vm/execution/runtime/finalizer.h"
#include "vm/execution/thread/work.h"

struct object *new_lambda(struct thread *thread)
{
    struct vm *vm = thread->vm;
    const struct insn *pc = thread->pc;
    const uint32_t *slots = thread->frame->slots;
    struct site *site = (struct site *)(vm->base + pc[1].target);
    struct object *lambda = allocated_or_throw(
        thread, placer_allocate(thread, site, site->size_bytes, 0, (struct position){thread->frame, pc}));
    unsigned count = pc[1].extra;
    const struct field *field = site->class->fields;
    for (unsigned next = 0; lambda != NULL && next < count; next += type_slots(field->type), field++) {
        union value value = slots_load(vm->base, &slots[call_argument(pc, count, next)], field->type);
        if (field->type == TYPE_REFERENCE)
            object_set_ref(thread, lambda, field->offset, value.object);
        else
            value_store(lambda, field->offset, field->type, value);
    }
    return lambda;
}

static void throw_unsatisfied(struct thread *thread, const struct method *method)
{
    struct pool pool = {0};
    const char *feature = method->code->implementation.missing_feature;
    throw_new(thread, "java/lang/UnsatisfiedLinkError", "'%s'%s", method_describe(&pool, method),
              feature != NULL ? pool_format(&pool, ": Escapade does not support %s", feature) : "");
    pool_free(&pool);
}

bool run_native(struct thread *thread, uint32_t *result)
{
    struct frame *frame = thread->frame;
    const struct method *method = frame_method(thread->vm, frame);
    const struct code *code = method->code;
    if (code->implementation.native == NULL) {
        throw_unsatisfied(thread, method);
        return false;
    }
    if (code->implementation.work_ns != 0)
        thread_charge(thread, code->implementation.work_ns);
    thread_count_native_call(thread);
    jref *handle_top = thread->handle_top;
    union value value = code->implementation.native(thread, (struct arguments){frame->slots, code->layout});
    thread->handle_top = handle_top;
    if (exception_pending(thread))
        return false;
    /* The native's own stores may have evicted its result. */
    if (method->result == TYPE_REFERENCE && ref_in_region(object_ref(value.object)))
        value.object = object_forwarded(value.object);
    slots_store(result, method->result, value);
    return true;
}

static struct object *reference_argument(const struct thread *thread, unsigned slot)
{
    const struct code *code = frame_method(thread->vm, thread->frame)->code;
    return bits_test(code->maps, slot) ? object_or_null(thread->vm->base, thread->frame->slots[slot]) : NULL;
}

const struct method *linker_target(struct thread *thread)
{
    const struct method *linker = frame_method(thread->vm, thread->frame);
    const struct method *target = invoke_linker_target(thread, linker->linker, reference_argument(thread, 0),
                                                       reference_argument(thread, linker->argument_slots - 1U));
    if (target == NULL || linker->linker != LINKER_TO_SPECIAL)
        return target;
    struct object *receiver = reference_argument(thread, 0);
    bool is_due = finalizer_is_due(linker->class, target, object_class(receiver));
    return !is_due || finalizer_register(thread, receiver) ? target : NULL;
}

void throw_unrunnable(struct thread *thread)
{
    struct method *method = frame_method(thread->vm, thread->frame);
    const struct object *receiver = reference_argument(thread, 0);
    const struct class *receiver_class = receiver == NULL ? method->class : object_class(receiver);
    frame_abandon(thread);
    if (method->code->defect != NULL)
        throw_new(thread, "java/lang/VerifyError", "%s", method->code->defect);
    else
        throw_abstract_method(thread, receiver_class, method);
}
