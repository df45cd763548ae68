#include "analysis/escape/layout.h"

#include <string.h>

#include "analysis/classfile/descriptor.h"
#include "analysis/classfile/opcodes.h"

struct layout {
    enum escape_cause pinning;
    uint32_t field_count;
    uint32_t fields[]; /* of references, inherited ones included */
};

static bool does_something(const struct escape_method *finalize)
{
    if (finalize == NULL || finalize->info == NULL || finalize->info->code == NULL)
        return true;
    return finalize->info->code->bytecode.data[0] != OP_RETURN;
}

static enum escape_cause find_pinning(struct escape *escape, struct escape_class *class)
{
    if (class->state != CLASS_COMPLETE)
        return CAUSE_MISSING_CLASS;
    if (hierarchy_supertype(class, hierarchy_name(escape, "java/lang/ref/Reference")) != NULL)
        return CAUSE_REFERENCE;
    if (hierarchy_supertype(class, hierarchy_name(escape, "java/lang/Thread")) != NULL)
        return CAUSE_THREAD;
    struct selector finalize = {
        .class = hierarchy_name(escape, "java/lang/Object"), .name = "finalize", .descriptor = "()V"};
    return does_something(dispatch_select(escape, class, &finalize)) ? CAUSE_FINALIZER : CAUSE_NONE;
}

static const struct layout *layout_of(struct escape *escape, struct escape_class *class)
{
    if (class->layout != NULL)
        return class->layout;
    size_t capacity = 0;
    for (const struct escape_class *owner = class; owner != NULL; owner = owner->super)
        capacity += owner->file != NULL ? owner->file->field_count : 0;
    struct layout *layout = pool_zeroed(&escape->pool, 1, sizeof *layout + capacity * sizeof(uint32_t));
    layout->pinning = find_pinning(escape, class);
    for (const struct escape_class *owner = class; owner != NULL; owner = owner->super) {
        for (unsigned i = 0; owner->file != NULL && i < owner->file->field_count; i++) {
            const struct member_info *field = &owner->file->fields[i];
            if (!(field->access & ACC_STATIC) && descriptor_type(field->descriptor) == TYPE_REFERENCE)
                layout->fields[layout->field_count++] =
                    shape_field(escape, owner->name->text, field->name, field->descriptor);
        }
    }
    return class->layout = layout;
}

enum escape_cause layout_pinning(struct escape *escape, struct escape_class *class)
{
    return layout_of(escape, class)->pinning;
}

static bool starts_with_field(const struct shape *shape, uint32_t field)
{
    return shape_starts_with(shape, shape_step(field, false)) || shape_starts_with(shape, shape_step(field, true));
}

bool layout_may_have(struct escape *escape, struct escape_class *class, const struct shape *shape)
{
    if (class == NULL || hierarchy_is_array(class))
        return starts_with_field(shape, FIELD_ELEMENT) &&
               (class == NULL || descriptor_type(class->name->text + 1) == TYPE_REFERENCE);
    if (class->lambda != NULL || class->state != CLASS_COMPLETE)
        return true;
    const struct layout *layout = layout_of(escape, class);
    for (uint32_t i = 0; i < layout->field_count; i++)
        if (starts_with_field(shape, layout->fields[i]))
            return true;
    return false;
}

bool layout_may_cast(const struct shape *shape, const struct class_name *type)
{
    if (shape->key.class != NULL)
        return hierarchy_may_cast(shape->key.class, type);
    if (shape_is_empty(shape) || type->text[0] != '[')
        return true;
    return starts_with_field(shape, FIELD_ELEMENT) && descriptor_type(type->text + 1) == TYPE_REFERENCE;
}

bool layout_copy_may_finalize(struct escape *escape, const struct step *step)
{
    struct class_name *cloneable = hierarchy_name(escape, "java/lang/Cloneable");
    struct dispatch *dispatch =
        dispatch_of(escape, NULL, &(struct selector){.class = cloneable, .name = "finalize", .descriptor = "()V"});
    for (const struct target *target = dispatch->targets; target != NULL; target = target->next)
        if (does_something(target->method))
            return true;
    summary_wait(escape, step, &dispatch->waiters);
    return escape->has_opaque_class;
}
