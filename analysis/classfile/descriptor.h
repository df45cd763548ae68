/* Field and method descriptors (JVMS 4.3). Only the two checks and class_name_end accept malformed text. */
#ifndef ANALYSIS_CLASSFILE_DESCRIPTOR_H
#define ANALYSIS_CLASSFILE_DESCRIPTOR_H

#include <stdbool.h>

#include "analysis/support/memory.h"

/* Named by the descriptor's letter. Arrays are references. */
enum java_type {
    TYPE_BOOLEAN = 'Z',
    TYPE_BYTE = 'B',
    TYPE_CHAR = 'C',
    TYPE_SHORT = 'S',
    TYPE_INT = 'I',
    TYPE_FLOAT = 'F',
    TYPE_LONG = 'J',
    TYPE_DOUBLE = 'D',
    TYPE_REFERENCE = 'L',
    TYPE_VOID = 'V',
};

/* The type that starts at `text`. */
static inline enum java_type descriptor_type(const char *text)
{
    return *text == '[' ? TYPE_REFERENCE : (enum java_type) * text;
}

static inline unsigned type_slots(enum java_type type)
{
    if (type == TYPE_VOID)
        return 0;
    return type == TYPE_LONG || type == TYPE_DOUBLE ? 2 : 1;
}

/* The size of a field or array element. */
unsigned type_size_bytes(enum java_type type);

/* "int", "void" and so on; NULL for a reference. */
const char *type_keyword(enum java_type type);

/* The element type for newarray's operand. */
enum java_type type_of_newarray(unsigned code);

bool descriptor_is_field(const char *text);
bool descriptor_is_method(const char *text);

/* Steps over names joined by slashes. NULL if one of them is empty. */
const char *class_name_end(const char *text);

/* Steps over one type: for (const char *p = descriptor + 1; *p != ')'; p = descriptor_next(p)). */
const char *descriptor_next(const char *text);
const char *descriptor_result(const char *method_descriptor);

/* Both without the receiver. */
unsigned descriptor_parameter_count(const char *method_descriptor);
unsigned descriptor_parameter_slots(const char *method_descriptor);

/* As Java source spells them: a.B, int[], a.B[][]. A class name may be an array's descriptor. */
char *descriptor_source_name(struct pool *pool, const char *type);
char *class_source_name(struct pool *pool, const char *class_name);

/* The descriptor of the one type that starts at `type`, and the name that a Class constant gives a reference type. */
char *type_descriptor(struct pool *pool, const char *type);
char *type_class_name(struct pool *pool, const char *type);

/* "java/lang/Integer" and so on, and the primitive in such a class; TYPE_REFERENCE for any other name. */
const char *type_wrapper(enum java_type primitive);
enum java_type type_unwrapped(const char *class_name);

#endif
