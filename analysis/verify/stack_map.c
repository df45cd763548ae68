/* Expands a StackMapTable. Frames whose locals are unchanged or chopped share their predecessor's array. */
#include "analysis/classfile/stack_map.h"

#include "analysis/classfile/reader.h"
#include "analysis/verify/verifier.h"

struct expansion {
    struct verifier *verifier;
    const struct code_attribute *code;
    struct reader reader;
    struct type_frame frame;
    uint32_t bci;
    size_t cells;
};

static bool misfit(const struct expansion *expansion, const char *cause)
{
    return flow_fail(&expansion->verifier->draft, ESCAPADE_ERROR_FORMAT, expansion->bci, "the stack map %s",
                     expansion->reader.overrun ? "is truncated" : cause);
}

/* As in HotSpot, a map that cannot be read is final even for a class of version 50. */
static bool damaged(const struct expansion *expansion, const char *cause)
{
    expansion->verifier->has_failed = true;
    return misfit(expansion, cause);
}

static uint32_t index_at(const struct expansion *expansion, uint32_t bci)
{
    return bci < expansion->code->bytecode.length ? expansion->verifier->draft.index_at[bci] : NO_INSN;
}

static bool read_item(struct expansion *expansion, struct vtype *type)
{
    static const enum vtype_kind kinds[] = {
        [ITEM_TOP] = VTYPE_TOP,
        [ITEM_INTEGER] = VTYPE_INT,
        [ITEM_FLOAT] = VTYPE_FLOAT,
        [ITEM_DOUBLE] = VTYPE_DOUBLE,
        [ITEM_LONG] = VTYPE_LONG,
        [ITEM_NULL] = VTYPE_NULL,
        [ITEM_UNINITIALIZED_THIS] = VTYPE_UNINITIALIZED_THIS,
    };
    unsigned item = reader_u1(&expansion->reader);
    if (item > ITEM_UNINITIALIZED || expansion->reader.overrun)
        return damaged(expansion, "has an unknown type");
    if (item < ITEM_OBJECT) {
        *type = vtype_of(kinds[item]);
        expansion->frame.needs_super_call |= item == ITEM_UNINITIALIZED_THIS;
        return true;
    }
    uint16_t operand = reader_u2(&expansion->reader);
    if (item == ITEM_UNINITIALIZED) {
        *type = (struct vtype){.kind = VTYPE_UNINITIALIZED, .id = operand};
        return (index_at(expansion, operand) != NO_INSN && expansion->code->bytecode.data[operand] == OP_NEW) ||
               misfit(expansion, "has an uninitialized object that no `new` made");
    }
    if (!classfile_has_tag(expansion->verifier->file, operand, CONSTANT_CLASS))
        return damaged(expansion, "refers to a constant that is not a class");
    *type = verifier_class_at(expansion->verifier, operand);
    return flow_spend(&expansion->verifier->draft, 1);
}

/* Replaces *slots with a copy that has `item_count` more types. */
static bool append_items(struct expansion *expansion, struct vtype **slots, uint32_t *count, unsigned item_count,
                         uint32_t capacity)
{
    size_t cells = *count + 2 * (size_t)item_count;
    expansion->cells += 2 * cells;
    if (expansion->cells > LIMIT_FLOW_CELLS)
        return flow_too_complex(&expansion->verifier->draft, "stack map frames times slots");
    struct vtype *grown = POOL_NEW(expansion->verifier->draft.scratch, struct vtype, cells);
    for (uint32_t i = 0; i < *count; i++)
        grown[i] = (*slots)[i];
    *slots = grown;
    for (unsigned i = 0; i < item_count; i++) {
        if (!read_item(expansion, &grown[*count]))
            return false;
        if (vtype_is_wide(grown[(*count)++]))
            grown[(*count)++] = vtype_of(VTYPE_SECOND_HALF);
    }
    return (*count <= capacity || misfit(expansion, "has more slots than the method")) &&
           flow_spend(&expansion->verifier->draft, cells);
}

static bool append_locals(struct expansion *expansion, unsigned item_count)
{
    struct type_frame *frame = &expansion->frame;
    return append_items(expansion, &frame->locals, &frame->local_count, item_count, expansion->code->max_locals);
}

static bool append_operands(struct expansion *expansion, unsigned item_count)
{
    struct type_frame *frame = &expansion->frame;
    return append_items(expansion, &frame->stack, &frame->depth, item_count, expansion->code->max_stack);
}

static bool chop_locals(struct expansion *expansion, unsigned item_count)
{
    struct type_frame *frame = &expansion->frame;
    for (unsigned i = 0; i < item_count; i++) {
        if (frame->local_count == 0)
            return misfit(expansion, "drops more locals than there are");
        frame->local_count -= frame->locals[frame->local_count - 1].kind == VTYPE_SECOND_HALF ? 2 : 1;
    }
    frame->needs_super_call = false;
    for (uint32_t i = 0; i < frame->local_count; i++)
        frame->needs_super_call |= frame->locals[i].kind == VTYPE_UNINITIALIZED_THIS;
    return flow_spend(&expansion->verifier->draft, frame->local_count);
}

static bool read_frame(struct expansion *expansion)
{
    struct reader *reader = &expansion->reader;
    unsigned type = reader_u1(reader);
    expansion->bci += type < MAP_RESERVED ? type % MAP_ONE_OPERAND : reader_u2(reader);
    expansion->frame.depth = 0;
    if (reader->overrun || (type >= MAP_RESERVED && type < MAP_ONE_OPERAND_EXTENDED))
        return damaged(expansion, "has an unknown kind of frame");
    if (type < MAP_ONE_OPERAND || type == MAP_SAME_EXTENDED)
        return true;
    if (type <= MAP_ONE_OPERAND_EXTENDED)
        return append_operands(expansion, 1);
    if (type < MAP_SAME_EXTENDED)
        return chop_locals(expansion, MAP_SAME_EXTENDED - type);
    if (type < MAP_FULL)
        return append_locals(expansion, type - MAP_SAME_EXTENDED);
    expansion->frame = (struct type_frame){0};
    return append_locals(expansion, reader_u2(reader)) && append_operands(expansion, reader_u2(reader));
}

static bool read_frames(struct expansion *expansion, const struct type_frame **table)
{
    struct flow_draft *draft = &expansion->verifier->draft;
    for (unsigned left = reader_u2(&expansion->reader); left > 0; left--, expansion->bci++) {
        if (!read_frame(expansion))
            return false;
        uint32_t index = index_at(expansion, expansion->bci);
        if (index == NO_INSN)
            return flow_fail(draft, ESCAPADE_ERROR_VERIFY, expansion->bci,
                             "the stack map has a frame where no instruction starts");
        struct type_frame *frame = POOL_NEW(draft->scratch, struct type_frame, 1);
        *frame = expansion->frame;
        table[index] = frame;
    }
    return reader_finished(&expansion->reader) || damaged(expansion, "has the wrong length");
}

const struct type_frame *const *stack_map_read(struct verifier *verifier, struct type_frame entry)
{
    const struct code_attribute *code = verifier->draft.method->code;
    const struct type_frame **table =
        POOL_NEW(verifier->draft.scratch, const struct type_frame *, verifier->draft.insn_count);
    const struct attribute *attribute = attributes_find(code->attributes, "StackMapTable");
    if (attribute == NULL || attribute->body.length == 0)
        return table;
    struct expansion expansion = {
        .verifier = verifier, .code = code, .reader = reader_of(attribute->body), .frame = entry};
    /* Appending nothing copies the entry's locals, which the caller goes on to change. */
    return append_locals(&expansion, 0) && read_frames(&expansion, table) ? table : NULL;
}
