#include "vm/execution/interpreter/profile.h"

#include <stdlib.h>

#include "analysis/support/bits.h"
#include "vm/execution/interpreter/fusion.h"

static void choose_handlers(const struct vm *vm, const struct code *code)
{
    for (uint32_t unit = 0; unit < code->unit_count; unit++)
        if (code->origins[unit].operation != OPERATION_COUNT)
            fuse_around(vm, code, unit);
}

static bool may_select(const struct insn_origin *origin)
{
    if (origin->operation == DO_RESOLVE)
        return origin->opcode == OP_INVOKEVIRTUAL || origin->opcode == OP_INVOKEINTERFACE;
    return origin->operation >= DO_CALL_VIRTUAL_1 && origin->operation <= DO_CALL_INTERFACE_RANGE;
}

static bool boxes(const struct classfile *file, const struct insn_origin *origin)
{
    if (origin->opcode != OP_INVOKESTATIC ||
        (origin->operation != DO_RESOLVE && origin->operation != DO_CALL_STATIC_1 &&
         origin->operation != DO_CALL_STATIC_2))
        return false;
    struct member_ref callee = classfile_member_ref(file, origin->operand);
    enum java_type type = descriptor_type(callee.descriptor + 1);
    return strcmp(callee.name, "valueOf") == 0 && (type == TYPE_INT || type == TYPE_LONG) &&
           type_unwrapped(callee.class_name) == type;
}

void profile_start(const struct vm *vm, const struct method *method, const uint64_t *block_starts)
{
    struct code *code = method->code;
    code->profile = memory_zeroed(code->unit_count, sizeof *code->profile);
    for (uint32_t unit = 0; unit < code->unit_count; unit++) {
        struct insn_profile *profile = &code->profile[unit];
        const struct insn_origin *origin = &code->origins[unit];
        profile->watches = may_select(origin)                   ? WATCHES_RECEIVER
                           : boxes(method->class->file, origin) ? WATCHES_BOXED
                                                                : WATCHES_NOTHING;
        if (profile->watches != WATCHES_NOTHING || bits_test(block_starts, unit))
            profile->handler = code->insns[unit].handler;
    }
    choose_handlers(vm, code);
}

void profile_end(const struct vm *vm, struct code *code)
{
    free(code->profile);
    code->profile = NULL;
    choose_handlers(vm, code);
}

void profile_overlook(const struct code *code, const struct insn *pc)
{
    struct insn_profile *profile = code->profile != NULL ? &code->profile[pc - code->insns] : NULL;
    if (profile != NULL && profile->count > 0 && profile->watches != WATCHES_RECEIVER &&
        code_origin_at(code, pc)->operation != DO_COMPILED)
        profile->count--;
}

static bool has_same_target(const struct code *code, const struct insn *call, const struct class *class,
                            uint32_t other_id)
{
    enum operation operation = code_origin_at(code, call)->operation;
    const struct class *other = (const struct class *)(space_base_of(class) + other_id);
    return operation >= DO_CALL_VIRTUAL_1 && operation <= DO_CALL_VIRTUAL_RANGE &&
           class->vtable[call[1].target] == other->vtable[call[1].target];
}

void profile_note_receiver(struct insn_profile *profile, const struct code *code, const struct insn *call,
                           const struct object *receiver)
{
    unsigned i = 0;
    while (i < PROFILED_CLASSES && profile->class_ids[i] != 0 && profile->class_ids[i] != receiver->class_id)
        i++;
    if (i < PROFILED_CLASSES) {
        profile->class_ids[i] = receiver->class_id;
        profile->hits[i]++;
    }
    if (i > 0 && !profile->has_other_target)
        profile->has_other_target = !has_same_target(code, call, object_class(receiver), profile->class_ids[0]);
}
