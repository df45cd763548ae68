#include "vm/execution/link/inner_classes.h"

#include "vm/execution/link/access.h"

enum { MODIFIER_FLAGS = 0x7fff & ~ACC_SUPER, VISIBILITY = ACC_PUBLIC | ACC_PROTECTED | ACC_PRIVATE };

struct reader inner_classes_of(const struct class *class)
{
    struct reader entries = {0};
    if (class_attribute(class, "InnerClasses", CLASSFILE_OLDEST_VERSION, &entries)) {
        size_t count = reader_u2(&entries);
        entries = reader_of(reader_bytes(&entries, count * sizeof(struct inner_class)));
    }
    return entries;
}

bool inner_classes_next(struct reader *entries, struct inner_class *entry)
{
    entry->inner = reader_u2(entries);
    entry->outer = reader_u2(entries);
    entry->name = reader_u2(entries);
    entry->access = reader_u2(entries);
    return !entries->overrun;
}

bool inner_classes_name(const struct class *owner, uint16_t index, const struct class *class)
{
    /* Only a hidden class's own file knows it by the name that it has there. */
    return index != 0 &&
           strcmp(classfile_text(owner->file, index), owner == class ? class->file->name : class->name) == 0;
}

bool inner_classes_find(const struct class *owner, const struct class *class, struct inner_class *entry)
{
    for (struct reader entries = inner_classes_of(owner); inner_classes_next(&entries, entry);)
        if (inner_classes_name(owner, entry->inner, class))
            return true;
    return false;
}

static uint16_t modifiers_of(const struct class *class)
{
    if (class->kind == CLASS_ARRAY)
        return (modifiers_of(class->component) & VISIBILITY) | ACC_ABSTRACT | ACC_FINAL;
    struct inner_class entry;
    return (inner_classes_find(class, class, &entry) ? entry.access : class->access) & MODIFIER_FLAGS;
}

uint16_t class_modifiers(struct class *class)
{
    if (class->modifiers == 0)
        class->modifiers = modifiers_of(class) | ACC_SUPER;
    return class->modifiers & MODIFIER_FLAGS;
}
