/* The classes of the objects that a field can hold, from all the stores to it. This holds only without a run, where
 * the program is taken to be known whole, and to set no field by reflection. */
#ifndef ANALYSIS_ESCAPE_STORES_H
#define ANALYSIS_ESCAPE_STORES_H

#include "analysis/escape/body.h"
#include "analysis/escape/class_set.h"

/* Notes which fields a class of the program names. Call it for all of them before the first question. */
void stores_add_class(struct escape *escape, struct escape_class *class);

/* For the field of a Fieldref constant of `from`. The set is empty if they are not known. */
const struct class_set *stores_classes(struct escape *escape, struct escape_class *from, uint16_t constant);

/* The instance field that a value of the method is read from, or NULL. */
const struct escape_field *stores_field_of_value(struct escape *escape, const struct escape_method *method,
                                                 uint32_t value);

/* Whether the method may have the opcode with a field of this name. Tries every byte, which can only find too many. */
bool stores_may_set(const struct classfile *file, const struct member_info *method, uint8_t opcode, const char *name);

#endif
