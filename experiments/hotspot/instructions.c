#include "analysis/classfile/descriptor.h"
#include "experiments/command/options.h"
#include "experiments/hotspot/activation.h"

#define ARRAY_INTRINSICS "_newArray|_allocateUninitializedArray|_copyOf|_copyOfRange|_toBytesStringU"
#define HEADER_INTRINSICS "_getClass|_getLength|_isInstance|_Class_cast"

enum { MOST_SHUFFLED = 4, INDEX_DIGITS = 12 };

/* One instruction. Its results replace its operands. */
struct step {
    struct replay *replay;
    struct allocations *objects;
    const struct classfile *file;
    const struct flow_insn *insn;
    struct place at;
    struct value *operands;
};

static struct value fixed(const struct step *step)
{
    uintptr_t hash = (uintptr_t)step->at.frame * UINT16_MAX + step->insn->bci;
    return (struct value){.knowledge = KNOWN_FIXED, .number = (int32_t)(hash % INT32_MAX)};
}

/* What is computed from those of the operands that are no references. A parameter may be either. */
static struct value computed(const struct step *step, const struct value *operands, size_t count)
{
    struct value result = fixed(step);
    for (size_t i = 0; i < count; i++)
        if (operands[i].knowledge > result.knowledge)
            result = (struct value){.knowledge = operands[i].knowledge};
    return result;
}

/* What is computed from the call's arguments of type int. */
static struct value computed_from_ints(const struct step *step)
{
    const char *descriptor = classfile_member_ref(step->file, (uint16_t)step->insn->operand).descriptor;
    const struct value *argument = step->operands + step->insn->pops - descriptor_parameter_slots(descriptor);
    struct value result = fixed(step);
    for (const char *type = descriptor + 1; *type != ')'; type = descriptor_next(type)) {
        if (*type == TYPE_INT && (argument->knowledge > result.knowledge || argument->knowledge == KNOWN_LITERAL) &&
            result.knowledge <= KNOWN_FIXED)
            result = *argument;
        argument += type_slots(descriptor_type(type));
    }
    return result;
}

static struct value constant(const struct step *step)
{
    struct value value = fixed(step);
    if (step->insn->opcode == OP_LDC && classfile_has_tag(step->file, (uint32_t)step->insn->operand, CONSTANT_INTEGER))
        return (struct value){.knowledge = KNOWN_LITERAL,
                              .number = (int32_t)step->file->constants[step->insn->operand].bits32};
    value.referents[0] = value_of(REFERENT_OUTSIDE, KNOWN_FIXED).referents[0];
    return value;
}

/* A field that cannot be found may be final. */
static struct value static_value(const struct step *step)
{
    struct member_ref ref = classfile_member_ref(step->file, (uint16_t)step->insn->operand);
    const struct classfile *holder = bytecode_class(step->replay->bytecode, text_replace(ref.class_name, '/', '.'));
    const struct member_info *field = holder != NULL ? classfile_find_field(holder, ref.name, ref.descriptor) : NULL;
    return field == NULL || field->access & ACC_FINAL ? constant(step) : value_of(REFERENT_OUTSIDE, KNOWN_AT_RUN_TIME);
}

/* Whether C2 writes out the arrays of a multianewarray one by one. Otherwise the machine makes them. */
static bool is_expanded(const struct step *step)
{
    int64_t count = 1, in_dimension = 1;
    for (size_t i = 0; i + 1 < step->insn->pops; i++) {
        const struct value *length = &step->operands[i];
        if (length->knowledge == KNOWN_LITERAL)
            in_dimension *= length->number;
        count += in_dimension;
        if (length->knowledge > KNOWN_FIXED || in_dimension <= 0 || count > MOST_EXPANDED_ARRAYS)
            return false;
    }
    return true;
}

static struct value allocate(const struct step *step)
{
    const struct flow_insn *insn = step->insn;
    struct allocation object = {.at = step->at, .is_array = insn->opcode != OP_NEW};
    if (object.is_array)
        object.length = step->operands[0];
    if (allocations_find(step->objects, step->at) == NULL) {
        const char *name =
            insn->opcode == OP_NEWARRAY
                ? type_keyword(type_of_newarray((unsigned)insn->operand))
                : class_source_name(step->objects->pool, classfile_text(step->file, (uint16_t)insn->operand));
        bool adds_dimension = insn->opcode == OP_NEWARRAY || insn->opcode == OP_ANEWARRAY;
        object.type = pool_format(step->objects->pool, "%s%s", name, adds_dimension ? "[]" : "");
    }
    struct value reference = allocations_add(step->objects, object);
    if (insn->opcode == OP_MULTIANEWARRAY && !is_expanded(step))
        allocations_note(step->objects, &reference, HAZARD_ARRAY_OF_ARRAYS, step->at);
    return reference;
}

static const char *field_name(const struct step *step)
{
    return classfile_member_ref(step->file, (uint16_t)step->insn->operand).name;
}

static struct value access_element(const struct step *step, bool is_store)
{
    const struct value *array = &step->operands[0], *index = &step->operands[1];
    char digits[INDEX_DIGITS];
    snprintf(digits, sizeof digits, "%d", index->number);
    const char *key = index->knowledge == KNOWN_LITERAL ? digits : NULL;
    if (index->knowledge > KNOWN_FIXED)
        allocations_note(step->objects, array, HAZARD_VARIABLE_INDEX, step->at);
    if (!is_store)
        return allocations_load(step->objects, array, key, step->at);
    allocations_store(step->objects, array, key, &step->operands[2], step->at);
    return (struct value){0};
}

static struct value copy_of_receiver(const struct step *step)
{
    const struct value *original = &step->operands[0];
    struct allocation object = {.at = step->at};
    object.is_array = classfile_member_ref(step->file, (uint16_t)step->insn->operand).class_name[0] == '[';
    if (object.is_array)
        object.length = allocations_length(step->objects, original);
    return allocations_add(step->objects, object);
}

static struct value call_intrinsic(const struct step *step, const char *id)
{
    for (size_t slot = 0; slot < step->insn->pops && options_find_choice(HEADER_INTRINSICS, id) < 0; slot++)
        allocations_note(step->objects, &step->operands[slot], HAZARD_RAW_ACCESS, step->at);
    struct value extent = computed_from_ints(step);
    bool makes_array = options_find_choice(ARRAY_INTRINSICS, id) >= 0;
    for (size_t slot = 0; slot < step->insn->pops && extent.knowledge > KNOWN_FIXED; slot++)
        allocations_note(step->objects, &step->operands[slot], HAZARD_VARIABLE_INDEX, step->at);
    if (makes_array)
        return allocations_add(step->objects, (struct allocation){.at = step->at, .is_array = true, .length = extent});
    if (strcmp(id, "_clone") == 0)
        return copy_of_receiver(step);
    if (strcmp(id, "_allocateInstance") == 0)
        return allocations_add(step->objects, (struct allocation){.at = step->at});
    if (strcmp(id, "_Class_cast") == 0 && step->insn->pops == 2)
        return step->operands[1];
    if (options_find_choice("_hashCode|_identityHashCode", id) >= 0)
        allocations_note(step->objects, &step->operands[0], HAZARD_IDENTITY, step->at);
    if (strcmp(id, "_arraycopy") == 0 && step->insn->pops > 2) {
        struct value elements = allocations_load(step->objects, &step->operands[0], NULL, step->at);
        allocations_store(step->objects, &step->operands[2], NULL, &elements, step->at);
    }
    return value_of(REFERENT_OUTSIDE, computed(step, step->operands, step->insn->pops).knowledge);
}

/* Returns false if C2 did not come to the call, or it never returns. */
static bool call(const struct step *step, struct value *result)
{
    const struct log_spot *spot = log_frame_spot(step->at.frame, step->at.bci);
    if (spot == NULL || !spot->is_call)
        return false;
    const struct value unseen = value_of(REFERENT_OUTSIDE, KNOWN_AT_RUN_TIME);
    bool returns = spot->inlined == NULL || spot->intrinsic != NULL || spot->refusal.callee != NULL;
    if (returns)
        *result = spot->intrinsic != NULL ? call_intrinsic(step, spot->intrinsic) : unseen;
    for (size_t slot = 0; slot < step->insn->pops && spot->refusal.callee != NULL; slot++)
        allocations_note(step->objects, &step->operands[slot],
                         log_refusal_is_for_rarity(&spot->refusal) ? HAZARD_PASSED_RARELY : HAZARD_PASSED, step->at);
    for (const struct log_frame *frame = spot->inlined; frame != NULL; frame = frame->next) {
        const struct activation *callee = replay_call(step->replay, frame, step->operands, step->insn->pops);
        if (callee != NULL && !callee->returns)
            continue;
        const struct value *part = callee != NULL ? &callee->result : &unseen;
        bool merges = returns && !value_has_same_referents(result, part);
        value_join(result, part);
        if (merges)
            allocations_note(step->objects, result, HAZARD_MERGE, step->at);
        returns = true;
    }
    return returns;
}

static struct value evaluate(const struct step *step)
{
    struct value *operands = step->operands;
    switch (step->insn->opcode) {
    case OP_ACONST_NULL:
        return value_of(REFERENT_NULL, KNOWN_LITERAL);
    case OP_SIPUSH:
        return (struct value){.knowledge = KNOWN_LITERAL, .number = step->insn->operand};
    case OP_LDC:
        return constant(step);
    case OP_GETSTATIC:
        return static_value(step);
    case OP_NEW:
    case OP_NEWARRAY:
    case OP_ANEWARRAY:
    case OP_MULTIANEWARRAY:
        return allocate(step);
    case OP_CHECKCAST:
        return operands[0];
    case OP_ARRAYLENGTH:
        return allocations_length(step->objects, &operands[0]);
    case OP_GETFIELD:
        return allocations_load(step->objects, &operands[0], field_name(step), step->at);
    case OP_IALOAD ... OP_SALOAD:
        return access_element(step, false);
    case OP_IASTORE ... OP_SASTORE:
        return access_element(step, true);
    case OP_PUTFIELD:
        allocations_store(step->objects, &operands[0], field_name(step), &operands[1], step->at);
        break;
    case OP_PUTSTATIC:
        allocations_note(step->objects, &operands[0], HAZARD_PUBLISHED, step->at);
        break;
    case OP_ATHROW:
        allocations_note(step->objects, &operands[0], HAZARD_THROWN, step->at);
        break;
    default:
        break;
    }
    return computed(step, operands, step->insn->pops);
}

static void shuffle(const struct step *step)
{
    struct value popped[MOST_SHUFFLED], *next = step->operands;
    memcpy(popped, step->operands, step->insn->pops * sizeof *popped);
    for (const char *order = flow_shuffle_order(step->insn->opcode); *order != '\0'; order++)
        *next++ = popped[*order - '0'];
}

bool instruction_replay(struct replay *replay, struct activation *activation, const struct flow_insn *insn)
{
    struct value *locals = activation->slots, result = {0};
    const struct step step = {replay,
                              replay->objects,
                              activation->flow->file,
                              insn,
                              {activation->frame, insn->bci},
                              locals + activation->flow->method->code->max_locals + insn->depth - insn->pops};
    switch (insn->opcode) {
    case OP_POP ... OP_SWAP:
        shuffle(&step);
        return true;
    case OP_ISTORE ... OP_ASTORE:
        memcpy(&locals[insn->operand], step.operands, insn->pops * sizeof *locals);
        return true;
    case OP_IINC:
        locals[insn->operand] = computed(&step, &locals[insn->operand], 1);
        return true;
    case OP_ILOAD ... OP_ALOAD:
        result = locals[insn->operand];
        break;
    case OP_INVOKEVIRTUAL ... OP_INVOKEDYNAMIC:
        if (!call(&step, &result))
            return false;
        break;
    default:
        result = evaluate(&step);
    }
    for (size_t slot = 0; slot < insn->pushes; slot++)
        step.operands[slot] = result;
    return true;
}
