/* Verification types (JVMS 4.10.1.2). Class names are interned, so equal types have equal fields. */
#ifndef ANALYSIS_VERIFY_TYPES_H
#define ANALYSIS_VERIFY_TYPES_H

#include "analysis/classfile/classfile.h"
#include "analysis/classfile/descriptor.h"

enum vtype_kind {
    VTYPE_TOP,
    VTYPE_INT,
    VTYPE_FLOAT,
    VTYPE_LONG,
    VTYPE_DOUBLE,
    VTYPE_SECOND_HALF,
    VTYPE_BOOLEAN, /* these four only as the elements of an array */
    VTYPE_BYTE,
    VTYPE_CHAR,
    VTYPE_SHORT,
    VTYPE_RETURN_ADDRESS,
    VTYPE_NULL,
    VTYPE_CLASS,
    VTYPE_UNINITIALIZED_THIS,
    VTYPE_UNINITIALIZED,
};

/* An array has its innermost element's kind and id. */
struct vtype {
    enum vtype_kind kind : 16;
    uint16_t dimensions;
    uint32_t id; /* of a class's name; for an uninitialized object, the bci of its `new` */
};

/* The names that every table starts with. */
enum vtype_known_name { NAME_OBJECT, NAME_THROWABLE, NAME_CLONEABLE, NAME_SERIALIZABLE };

struct vtype_name {
    const char *text;
    uint32_t id;
    const struct lineage *lineage; /* NULL until the class is needed */
    UT_hash_handle hh;
};

struct vtype_names {
    struct vtype_name *by_text;
    UT_array by_id;
    struct pool pool;
};

void vtype_names_init(struct vtype_names *names);
void vtype_names_free(struct vtype_names *names);
struct vtype_name *vtype_name_of(const struct vtype_names *names, struct vtype type);

/* The type of a value as it lies in a frame, where boolean, byte, char and short are int. Void gives top. */
struct vtype vtype_of_descriptor(struct vtype_names *names, const char *descriptor);
struct vtype vtype_of_primitive(enum java_type type);

/* The name may be an array's descriptor. */
struct vtype vtype_of_class(struct vtype_names *names, const char *class_name);
struct vtype vtype_array_of_primitive(enum java_type element);

/* For messages. The text belongs to the table. */
const char *vtype_spell(struct vtype_names *names, struct vtype type);

static inline struct vtype vtype_of(enum vtype_kind kind)
{
    return (struct vtype){.kind = kind};
}

static inline struct vtype vtype_known(enum vtype_known_name name)
{
    return (struct vtype){.kind = VTYPE_CLASS, .id = name};
}

static inline bool vtype_equals(struct vtype one, struct vtype other)
{
    return one.kind == other.kind && one.dimensions == other.dimensions && one.id == other.id;
}

static inline bool vtype_is_wide(struct vtype type)
{
    return (type.kind == VTYPE_LONG || type.kind == VTYPE_DOUBLE) && type.dimensions == 0;
}

/* Null, an array or an initialized object. */
static inline bool vtype_is_object(struct vtype type)
{
    return type.dimensions > 0 || type.kind == VTYPE_CLASS || type.kind == VTYPE_NULL;
}

static inline bool vtype_is_uninitialized(struct vtype type)
{
    return type.kind == VTYPE_UNINITIALIZED || type.kind == VTYPE_UNINITIALIZED_THIS;
}

#endif
