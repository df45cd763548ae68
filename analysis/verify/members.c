/* The instructions that use a field or call a method. */
#include "analysis/classfile/reader.h"
#include "analysis/verify/verifier.h"

static struct member_ref current_member(const struct verifier *verifier)
{
    return classfile_member_ref(verifier->file, (uint16_t)verifier->insn->operand);
}

/* Names are read each time that they are used, so long ones count as effort. */
static bool spend_on_names(struct verifier *verifier, struct member_ref member)
{
    return flow_spend(&verifier->draft,
                      strlen(member.descriptor) + (member.class_name != NULL ? strlen(member.class_name) : 0));
}

static bool check_receiver(struct verifier *verifier, struct member_ref member, struct vtype receiver)
{
    return hierarchy_allows_receiver(verifier, member, receiver) ||
           verifier_refuse(verifier, "the protected member %s cannot be used through %s", member.name,
                           vtype_spell(&verifier->names, receiver));
}

bool members_access_field(struct verifier *verifier, const struct vtype *operands)
{
    enum opcode opcode = verifier->insn->opcode;
    struct member_ref field = current_member(verifier);
    struct vtype type = vtype_of_descriptor(&verifier->names, field.descriptor);
    bool has_receiver = opcode == OP_GETFIELD || opcode == OP_PUTFIELD;
    bool writes = opcode == OP_PUTSTATIC || opcode == OP_PUTFIELD;
    const struct vtype *value = operands + has_receiver;
    if (!spend_on_names(verifier, field) || (writes && !step_take(verifier, &value, type)))
        return false;
    if (has_receiver) {
        struct vtype holder = vtype_of_class(&verifier->names, field.class_name);
        struct vtype receiver = operands[0];
        /* A constructor may set its class's own fields before it calls another. */
        if (writes && receiver.kind == VTYPE_UNINITIALIZED_THIS && vtype_equals(holder, verifier->this_type) &&
            classfile_find_field(verifier->file, field.name, field.descriptor) != NULL)
            receiver = holder;
        if (holder.dimensions > 0)
            return verifier_refuse(verifier, "an array has no fields");
        if (!verifier_expect(verifier, "the receiver", receiver, holder) || !check_receiver(verifier, field, receiver))
            return false;
    }
    if (!writes)
        step_push(verifier, type);
    return true;
}

static bool is_own_or_super(const struct classfile *file, const char *class_name)
{
    return strcmp(class_name, file->name) == 0 ||
           (file->super_name != NULL && strcmp(class_name, file->super_name) == 0);
}

static bool may_call_directly(struct verifier *verifier, const char *class_name)
{
    const struct classfile *file = verifier->file;
    if (is_own_or_super(file, class_name))
        return true;
    if (verifier->infers)
        return hierarchy_is_superclass(verifier, class_name);
    verifier->draft.steps += file->interface_count;
    for (unsigned i = 0; i < file->interface_count; i++)
        if (strcmp(class_name, file->interface_names[i]) == 0)
            return true;
    return hierarchy_is_assignable(verifier, verifier->this_type, vtype_of_class(&verifier->names, class_name)) &&
           file->constants[verifier->insn->operand].tag != CONSTANT_INTERFACE_METHODREF;
}

bool members_is_constructor_call(const struct verifier *verifier)
{
    return verifier->insn->opcode == OP_INVOKESPECIAL && *current_member(verifier).name == '<';
}

bool members_check_operand(struct verifier *verifier)
{
    if (verifier->insn->opcode != OP_INVOKESPECIAL || members_is_constructor_call(verifier))
        return true;
    const char *class_name = current_member(verifier).class_name;
    return may_call_directly(verifier, class_name) ||
           verifier_refuse(verifier, "invokespecial names %s, which is neither a superclass nor a direct interface",
                           class_name);
}

static void replace_all(struct vtype *slots, uint32_t count, struct vtype old, struct vtype replacement)
{
    for (uint32_t i = 0; i < count; i++)
        if (vtype_equals(slots[i], old))
            slots[i] = replacement;
}

static bool construct(struct verifier *verifier, struct member_ref constructor, struct vtype receiver)
{
    struct type_frame *frame = &verifier->frame;
    struct vtype initialized = verifier->this_type;
    if (receiver.kind == VTYPE_UNINITIALIZED_THIS) {
        if (!is_own_or_super(verifier->file, constructor.class_name))
            return verifier_refuse(verifier, "a constructor of %s cannot initialize this", constructor.class_name);
        frame->needs_super_call = false;
    } else if (receiver.kind == VTYPE_UNINITIALIZED) {
        const uint8_t *allocation = verifier->draft.method->code->bytecode.data + receiver.id;
        initialized = verifier_class_at(verifier, big_endian_u2(allocation + 1));
        if (!vtype_equals(initialized, vtype_of_class(&verifier->names, constructor.class_name)))
            return verifier_refuse(verifier, "a constructor of %s cannot initialize a new %s", constructor.class_name,
                                   vtype_spell(&verifier->names, initialized));
        if (!check_receiver(verifier, constructor, initialized))
            return false;
    } else {
        return verifier_refuse(verifier, "a constructor is called on %s, which is not an uninitialized object",
                               vtype_spell(&verifier->names, receiver));
    }
    replace_all(frame->locals, frame->local_count, receiver, initialized);
    replace_all(frame->stack, frame->depth, receiver, initialized);
    verifier->locals_changed = true;
    return flow_spend(&verifier->draft, frame->local_count + frame->depth);
}

static bool take_receiver(struct verifier *verifier, struct member_ref callee, struct vtype receiver)
{
    enum opcode opcode = verifier->insn->opcode;
    if (*callee.name == '<')
        return construct(verifier, callee, receiver);
    struct vtype expected =
        opcode == OP_INVOKESPECIAL ? verifier->this_type : vtype_of_class(&verifier->names, callee.class_name);
    return verifier_expect(verifier, "the receiver", receiver, expected) &&
           (opcode != OP_INVOKEVIRTUAL || check_receiver(verifier, callee, receiver));
}

bool members_invoke(struct verifier *verifier, const struct vtype *operands)
{
    struct member_ref callee = current_member(verifier);
    bool has_receiver = verifier->insn->opcode != OP_INVOKESTATIC && verifier->insn->opcode != OP_INVOKEDYNAMIC;
    const struct vtype *argument = operands + has_receiver;
    const char *type = callee.descriptor + 1;
    for (; *type != ')'; type = descriptor_next(type))
        if (!step_take(verifier, &argument, vtype_of_descriptor(&verifier->names, type)))
            return false;
    if (has_receiver && !take_receiver(verifier, callee, operands[0]))
        return false;
    step_push(verifier, vtype_of_descriptor(&verifier->names, type + 1));
    return spend_on_names(verifier, callee);
}
