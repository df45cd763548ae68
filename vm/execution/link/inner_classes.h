/* A class's InnerClasses attribute, and the modifiers that follow from it. Nothing here loads a class or collects. */
#ifndef VM_EXECUTION_LINK_INNER_CLASSES_H
#define VM_EXECUTION_LINK_INNER_CLASSES_H

#include "analysis/classfile/reader.h"
#include "vm/ground/class.h"

/* An entry of InnerClasses. All but `inner` may be 0. */
struct inner_class {
    uint16_t inner, outer, name, access;
};

struct reader inner_classes_of(const struct class *class);
bool inner_classes_next(struct reader *entries, struct inner_class *entry);
bool inner_classes_find(const struct class *owner, const struct class *class, struct inner_class *entry);

/* Whether a constant of `owner`, which may be 0, names the class. */
bool inner_classes_name(const struct class *owner, uint16_t index, const struct class *class);

/* As Class.getModifiers gives them. */
uint16_t class_modifiers(struct class *class);

#endif
