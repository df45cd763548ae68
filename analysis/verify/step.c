/* The effect of an instruction on a frame's types, for both ways of verifying. Operands are popped first and checked
 * where they lie, so nothing is pushed before the last of them has been read. In a frame, a long or double is
 * always followed by its second half. */
#include "analysis/verify/verifier.h"

void step_push(struct verifier *verifier, struct vtype type)
{
    struct type_frame *frame = &verifier->frame;
    if (type.kind == VTYPE_TOP) /* void */
        return;
    frame->stack[frame->depth++] = type;
    if (vtype_is_wide(type))
        frame->stack[frame->depth++] = vtype_of(VTYPE_SECOND_HALF);
}

bool step_take(struct verifier *verifier, const struct vtype **operand, struct vtype expected)
{
    const struct vtype *slot = *operand;
    *operand += 1 + vtype_is_wide(expected);
    return verifier_expect(verifier, "an operand", *slot, expected);
}

static bool is_reference(struct verifier *verifier, const char *place, struct vtype type)
{
    return vtype_is_object(type) || vtype_is_uninitialized(type) ||
           verifier_refuse(verifier, "%s is %s, not a reference", place, vtype_spell(&verifier->names, type));
}

static bool load(struct verifier *verifier, enum java_type type)
{
    const struct vtype *local = &verifier->frame.locals[verifier->insn->operand];
    if (type == TYPE_REFERENCE ? !is_reference(verifier, "the local", *local)
                               : !verifier_expect(verifier, "the local", *local, vtype_of_primitive(type)))
        return false;
    if (verifier->insn->pushes > 0)
        step_push(verifier, *local);
    return true;
}

/* Overwriting either half of a long or double spoils the other. */
static bool store(struct verifier *verifier, const struct vtype *value)
{
    enum java_type type = flow_local_type(verifier->insn->opcode);
    if (type == TYPE_REFERENCE ? value->kind != VTYPE_RETURN_ADDRESS && !is_reference(verifier, "the operand", *value)
                               : !verifier_expect(verifier, "the operand", *value, vtype_of_primitive(type)))
        return false;
    struct vtype *first = &verifier->frame.locals[verifier->insn->operand];
    struct vtype *last = first + vtype_is_wide(*value);
    if (first->kind == VTYPE_SECOND_HALF)
        first[-1] = vtype_of(VTYPE_TOP);
    if (vtype_is_wide(*last))
        last[1] = vtype_of(VTYPE_TOP);
    *last = vtype_of(VTYPE_SECOND_HALF);
    *first = *value;
    verifier->locals_changed = true;
    return true;
}

static bool shuffle(struct verifier *verifier, const struct vtype *operands)
{
    const struct flow_insn *insn = verifier->insn;
    struct vtype popped[4] = {0};
    for (unsigned i = 0; i < insn->pops; i++) {
        popped[i] = operands[i];
        if (popped[i].kind == VTYPE_TOP)
            return verifier_refuse(verifier, "an operand has no usable value");
    }
    if (popped[0].kind == VTYPE_SECOND_HALF || popped[flow_shuffle_split(insn->opcode)].kind == VTYPE_SECOND_HALF)
        return verifier_refuse(verifier, "it would split a long or double");
    for (const char *order = flow_shuffle_order(insn->opcode); *order != '\0'; order++)
        verifier->frame.stack[verifier->frame.depth++] = popped[*order - '0'];
    return true;
}

static bool is_array_of(struct verifier *verifier, struct vtype array, enum java_type element)
{
    struct vtype expected = {.kind = VTYPE_CLASS, .dimensions = 1, .id = NAME_OBJECT};
    if (element != TYPE_REFERENCE)
        expected = vtype_array_of_primitive(element);
    return (element == TYPE_BYTE && vtype_equals(array, vtype_array_of_primitive(TYPE_BOOLEAN))) ||
           verifier_expect(verifier, "the array", array, expected);
}

static struct vtype plain_type(char letter)
{
    return letter == TYPE_REFERENCE ? vtype_known(NAME_OBJECT) : vtype_of_primitive((enum java_type)letter);
}

/* For the instructions whose row in flow_effects says all, given that its references are initialized. */
static bool take_plain(struct verifier *verifier, const struct vtype *operands)
{
    for (const char *letter = flow_effects[verifier->insn->opcode].pops; *letter != '\0'; letter++)
        if (!step_take(verifier, &operands, plain_type(*letter)))
            return false;
    return true;
}

static bool yield(struct verifier *verifier, const struct vtype *operands, struct vtype result)
{
    if (!take_plain(verifier, operands))
        return false;
    step_push(verifier, result);
    return true;
}

static bool load_element(struct verifier *verifier, const struct vtype *operands)
{
    char letter = flow_effects[verifier->insn->opcode].push;
    struct vtype element = operands[0];
    if (letter != TYPE_REFERENCE)
        element = plain_type(letter);
    else if (element.dimensions > 0)
        element.dimensions--;
    return is_array_of(verifier, operands[0], (enum java_type)letter) && yield(verifier, operands, element);
}

static bool leave(struct verifier *verifier, const struct vtype *operands)
{
    char letter = flow_effects[verifier->insn->opcode].pops[0];
    struct vtype result = verifier->result;
    if (letter == TYPE_REFERENCE ? !vtype_is_object(result) : !vtype_equals(result, plain_type(letter)))
        return verifier_refuse(verifier, "the method's descriptor asks for another kind of return");
    if (letter != '\0')
        return verifier_expect(verifier, "the result", *operands, result);
    return !verifier->frame.needs_super_call || strcmp(verifier->draft.method->name, "<init>") != 0 ||
           verifier_refuse(verifier, "the constructor returns without calling super() or this()");
}

static bool allocate_arrays(struct verifier *verifier, const struct vtype *operands)
{
    for (unsigned i = 0; i < verifier->insn->pops; i++)
        if (!step_take(verifier, &operands, vtype_of(VTYPE_INT)))
            return false;
    const struct flow_insn *insn = verifier->insn;
    struct vtype array = insn->opcode == OP_NEWARRAY
                             ? vtype_array_of_primitive(type_of_newarray((unsigned)insn->operand))
                             : verifier_class_at(verifier, (uint32_t)insn->operand);
    array.dimensions += insn->opcode == OP_ANEWARRAY;
    step_push(verifier, array);
    return true;
}

static bool dispatch(struct verifier *verifier, const struct flow_insn *insn, const struct vtype *operands)
{
    switch (insn->opcode) {
    case OP_ACONST_NULL:
        return yield(verifier, operands, vtype_of(VTYPE_NULL));
    case OP_LDC:
    case OP_LDC2_W:
        return yield(
            verifier, operands,
            vtype_of_descriptor(&verifier->names, flow_constant_descriptor(verifier->file, (uint32_t)insn->operand)));
    case OP_ILOAD ... OP_ALOAD:
        return load(verifier, flow_local_type(insn->opcode));
    case OP_IINC:
        return load(verifier, TYPE_INT);
    case OP_ISTORE ... OP_ASTORE:
        return store(verifier, operands);
    case OP_IALOAD ... OP_SALOAD:
        return load_element(verifier, operands);
    case OP_IASTORE ... OP_SASTORE:
        return is_array_of(verifier, operands[0], (enum java_type)flow_effects[insn->opcode].pops[2]) &&
               take_plain(verifier, operands);
    case OP_POP ... OP_SWAP:
        return shuffle(verifier, operands);
    case OP_IFNULL:
    case OP_IFNONNULL:
        return is_reference(verifier, "the operand", operands[0]);
    case OP_IF_ACMPEQ:
    case OP_IF_ACMPNE:
    case OP_MONITORENTER:
    case OP_MONITOREXIT:
        if (verifier->infers)
            return take_plain(verifier, operands);
        return is_reference(verifier, "an operand", operands[0]) &&
               is_reference(verifier, "an operand", operands[insn->pops - 1]);
    case OP_JSR:
    case OP_RET: /* the flow has checked its address */
        if (!verifier->infers)
            return verifier_refuse(verifier, "a class with stack maps cannot have subroutines");
        return yield(verifier, operands, vtype_of(insn->opcode == OP_JSR ? VTYPE_RETURN_ADDRESS : VTYPE_TOP));
    case OP_IRETURN ... OP_RETURN:
        return leave(verifier, operands);
    case OP_GETSTATIC ... OP_PUTFIELD:
        return members_access_field(verifier, operands);
    case OP_INVOKEVIRTUAL ... OP_INVOKEDYNAMIC:
        return members_invoke(verifier, operands);
    case OP_NEW:
        return yield(verifier, operands, (struct vtype){.kind = VTYPE_UNINITIALIZED, .id = insn->bci});
    case OP_NEWARRAY:
    case OP_ANEWARRAY:
    case OP_MULTIANEWARRAY:
        return allocate_arrays(verifier, operands);
    case OP_ARRAYLENGTH:
        if (operands[0].dimensions == 0 && operands[0].kind != VTYPE_NULL)
            return verifier_refuse(verifier, "the operand is %s, not an array",
                                   vtype_spell(&verifier->names, operands[0]));
        return yield(verifier, operands, vtype_of(VTYPE_INT));
    case OP_ATHROW:
        return step_take(verifier, &operands, vtype_known(NAME_THROWABLE));
    case OP_CHECKCAST:
        return yield(verifier, operands, verifier_class_at(verifier, (uint32_t)insn->operand));
    default:
        return yield(verifier, operands, plain_type(flow_effects[insn->opcode].push));
    }
}

bool step_apply(struct verifier *verifier)
{
    const struct flow_insn *insn = verifier->insn;
    struct type_frame *frame = &verifier->frame;
    if (insn->pops > frame->depth)
        return verifier_refuse(verifier, "operand stack underflow");
    frame->depth -= insn->pops;
    if (frame->depth + insn->pushes > verifier->draft.method->code->max_stack)
        return verifier_refuse(verifier, "operand stack overflow");
    return dispatch(verifier, insn, frame->stack + frame->depth) && flow_spend(&verifier->draft, 1 + insn->pops);
}
