/* Translates control flow. The operand stack is settled before every jump. */
#include "vm/execution/interpreter/translation.h"

enum { UNIT_JUMP = sizeof(struct insn) / JUMP_SCALE };

enum condition { CONDITION_EQ, CONDITION_NE, CONDITION_LT, CONDITION_GE, CONDITION_GT, CONDITION_LE };

struct fixup {
    uint32_t unit;
    uint32_t from, to;              /* flow indexes */
    struct switch_case *table_case; /* NULL when the jump is in the instruction */
};

void branches_start(struct translation *translation)
{
    static const UT_icd fixup_icd = {sizeof(struct fixup), NULL, NULL, NULL};
    utarray_init(&translation->fixups, &fixup_icd);
}

static void add_fixup(struct translation *translation, uint32_t unit, uint32_t target, struct switch_case *table_case)
{
    struct fixup fixup = {unit, translation->next - 1, target, table_case};
    utarray_push_back(&translation->fixups, &fixup);
}

bool branches_finish(struct translation *translation)
{
    bool fits = true;
    for (unsigned i = 0; i < utarray_len(&translation->fixups); i++) {
        const struct fixup *fixup = utarray_eltptr(&translation->fixups, i);
        struct insn *insn = &translation->emitter.insns[fixup->unit];
        int32_t jump = (int32_t)(translation->unit_of[fixup->to] - fixup->unit) * UNIT_JUMP;
        int32_t charge = (int32_t)(fixup->from + 1 - fixup->to);
        if (fixup->table_case != NULL) {
            fixup->table_case->jump = jump;
            fixup->table_case->charge = charge;
        } else if (translation->jumps_far) {
            insn->value = jump;
            insn->far_charge = charge;
        } else {
            insn->jump = (int16_t)jump;
            insn->charge = (int16_t)charge;
            fits = fits && insn->jump == jump && insn->charge == charge;
        }
    }
    utarray_done(&translation->fixups);
    return fits;
}

static void emit_goto(struct translation *translation, uint32_t target)
{
    add_fixup(translation, translation->emitter.count, target, NULL);
    emit(&translation->emitter, translation->jumps_far ? DO_JUMP_FAR : DO_JUMP, 0, 0);
}

static void emit_branch(struct translation *translation, enum operation operation, uint16_t a, uint16_t b,
                        uint32_t target)
{
    struct emitter *emitter = &translation->emitter;
    unsigned remaining = emitter->depth - translation_insn(translation)->pops;
    stack_settle(emitter, 0, remaining);
    if (translation->jumps_far) {
        emit(emitter, operation, a, b)->jump = 2 * UNIT_JUMP;
        emit(emitter, DO_JUMP, 0, 0)->jump = 2 * UNIT_JUMP;
        emit_goto(translation, target);
    } else {
        add_fixup(translation, emitter->count, target, NULL);
        emit(emitter, operation, a, b);
    }
    emitter->depth = remaining;
}

static void compare_with_zero(struct translation *translation, enum condition condition)
{
    uint16_t slot = stack_source(&translation->emitter, translation->emitter.depth - 1);
    emit_branch(translation, DO_IF_CONST_EQ + condition, slot, 0, translation_insn(translation)->target);
}

static void compare_words(struct translation *translation, enum condition condition)
{
    struct emitter *emitter = &translation->emitter;
    uint32_t target = translation_insn(translation)->target;
    uint16_t left = stack_source(emitter, emitter->depth - 2);
    int32_t value;
    if (stack_small_constant(emitter, emitter->depth - 1, 1, &value) && value == (int16_t)value)
        emit_branch(translation, DO_IF_CONST_EQ + condition, left, (uint16_t)value, target);
    else
        emit_branch(translation, DO_IF_INT_EQ + condition, left, stack_source(emitter, emitter->depth - 1), target);
}

/* Fuses lcmp, fcmp or dcmp with the test of its result. `first` is the EQ operation of its type. */
static bool compare_and_branch(struct translation *translation, enum operation first, bool nan_is_less)
{
    const struct flow_insn *branch = translation_peek(translation, 0);
    if (branch == NULL || branch->opcode < OP_IFEQ || branch->opcode > OP_IFLE)
        return false;
    translation->next++;
    struct emitter *emitter = &translation->emitter;
    unsigned width = translation_insn(translation)->pops / 2;
    uint16_t left = stack_source(emitter, emitter->depth - 2 * width);
    uint16_t right = stack_source(emitter, emitter->depth - width);
    enum condition condition = (enum condition)(branch->opcode - OP_IFEQ);
    if (first == DO_IF_LONG_EQ) {
        emit_branch(translation, first + condition, left, right, branch->target);
        return true;
    }
    /* With its operands swapped, a comparison that ranks NaN lowest becomes one that ranks it highest. */
    static const enum condition mirrored[] = {CONDITION_EQ, CONDITION_NE, CONDITION_GT,
                                              CONDITION_LE, CONDITION_LT, CONDITION_GE};
    static const enum operation as_float[] = {DO_IF_FLOAT_EQ,     DO_IF_FLOAT_NE,     DO_IF_FLOAT_LT,
                                              DO_IF_FLOAT_NOT_LT, DO_IF_FLOAT_NOT_LE, DO_IF_FLOAT_LE};
    enum operation operation = first + (as_float[nan_is_less ? mirrored[condition] : condition] - DO_IF_FLOAT_EQ);
    emit_branch(translation, operation, nan_is_less ? right : left, nan_is_less ? left : right, branch->target);
    return true;
}

static void translate_switch(struct translation *translation)
{
    struct emitter *emitter = &translation->emitter;
    const struct flow_insn *insn = translation_insn(translation);
    const struct flow_switch *cases = insn->cases;
    uint16_t key = stack_source(emitter, emitter->depth - 1);
    stack_settle(emitter, 0, emitter->depth - 1);

    struct switch_table *table =
        pool_zeroed(emitter->pool, 1, sizeof *table + (cases->count + 1) * sizeof(struct switch_case));
    table->count = cases->count;
    for (uint32_t i = 0; i < cases->count; i++) {
        table->cases[i].key = cases->keys[i];
        add_fixup(translation, emitter->count, cases->targets[i], &table->cases[i]);
    }
    add_fixup(translation, emitter->count, insn->target, &table->cases[cases->count]);
    bool dense = cases->count == 0 || (int64_t)cases->keys[cases->count - 1] - cases->keys[0] == cases->count - 1;
    emit(emitter, dense ? DO_SWITCH_DENSE : DO_SWITCH_SPARSE, key, 0)->value = table->cases[0].key;
    emit_second_unit(emitter)->table = table;
}

bool translate_branch(struct translation *translation)
{
    struct emitter *emitter = &translation->emitter;
    const struct flow_insn *insn = translation_insn(translation);
    switch (insn->opcode) {
    case OP_IFEQ ... OP_IFLE:
        compare_with_zero(translation, (enum condition)(insn->opcode - OP_IFEQ));
        return true;
    case OP_IFNULL:
    case OP_IFNONNULL:
        compare_with_zero(translation, (enum condition)(insn->opcode - OP_IFNULL));
        return true;
    case OP_IF_ICMPEQ ... OP_IF_ICMPLE:
        compare_words(translation, (enum condition)(insn->opcode - OP_IF_ICMPEQ));
        return true;
    case OP_IF_ACMPEQ:
    case OP_IF_ACMPNE:
        compare_words(translation, (enum condition)(insn->opcode - OP_IF_ACMPEQ));
        return true;
    case OP_LCMP:
        return compare_and_branch(translation, DO_IF_LONG_EQ, false);
    case OP_FCMPL:
    case OP_FCMPG:
        return compare_and_branch(translation, DO_IF_FLOAT_EQ, insn->opcode == OP_FCMPL);
    case OP_DCMPL:
    case OP_DCMPG:
        return compare_and_branch(translation, DO_IF_DOUBLE_EQ, insn->opcode == OP_DCMPL);
    case OP_JSR:
    case OP_RET:
    case OP_GOTO:
        if (insn->opcode == OP_JSR)
            stack_push_constant(emitter, insn->operand, 1);
        stack_settle(emitter, 0, emitter->depth);
        emit_goto(translation, insn->target);
        return true;
    case OP_TABLESWITCH:
    case OP_LOOKUPSWITCH:
        translate_switch(translation);
        return true;
    default:
        return false;
    }
}
