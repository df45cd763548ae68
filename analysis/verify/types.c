#include "analysis/verify/types.h"

static struct vtype intern(struct vtype_names *names, const char *text, size_t length)
{
    struct vtype_name *name;
    HASH_FIND(hh, names->by_text, text, length, name);
    if (name == NULL) {
        name = POOL_NEW(&names->pool, struct vtype_name, 1);
        name->text = pool_string(&names->pool, text, length);
        name->id = utarray_len(&names->by_id);
        HASH_ADD_KEYPTR(hh, names->by_text, name->text, length, name);
        utarray_push_back(&names->by_id, &name);
    }
    return (struct vtype){.kind = VTYPE_CLASS, .id = name->id};
}

void vtype_names_init(struct vtype_names *names)
{
    static const char *const known[] = {[NAME_OBJECT] = "java/lang/Object",
                                        [NAME_THROWABLE] = "java/lang/Throwable",
                                        [NAME_CLONEABLE] = "java/lang/Cloneable",
                                        [NAME_SERIALIZABLE] = "java/io/Serializable"};
    *names = (struct vtype_names){0};
    utarray_init(&names->by_id, &ut_ptr_icd);
    for (size_t i = 0; i < COUNT_OF(known); i++)
        vtype_of_class(names, known[i]);
}

void vtype_names_free(struct vtype_names *names)
{
    HASH_CLEAR(hh, names->by_text);
    utarray_done(&names->by_id);
    pool_free(&names->pool);
}

struct vtype_name *vtype_name_of(const struct vtype_names *names, struct vtype type)
{
    return ((struct vtype_name **)names->by_id.d)[type.id];
}

static enum vtype_kind element_kind(enum java_type type)
{
    static const enum vtype_kind kinds[] = {
        [TYPE_BOOLEAN] = VTYPE_BOOLEAN, [TYPE_BYTE] = VTYPE_BYTE,     [TYPE_CHAR] = VTYPE_CHAR,
        [TYPE_SHORT] = VTYPE_SHORT,     [TYPE_INT] = VTYPE_INT,       [TYPE_FLOAT] = VTYPE_FLOAT,
        [TYPE_LONG] = VTYPE_LONG,       [TYPE_DOUBLE] = VTYPE_DOUBLE, [TYPE_VOID] = VTYPE_TOP,
    };
    return kinds[type];
}

struct vtype vtype_of_primitive(enum java_type type)
{
    enum vtype_kind kind = element_kind(type);
    return vtype_of(kind >= VTYPE_BOOLEAN ? VTYPE_INT : kind);
}

struct vtype vtype_array_of_primitive(enum java_type element)
{
    return (struct vtype){.kind = element_kind(element), .dimensions = 1};
}

struct vtype vtype_of_descriptor(struct vtype_names *names, const char *descriptor)
{
    const char *element = descriptor;
    while (*element == '[')
        element++;
    if (element == descriptor && *element != 'L')
        return vtype_of_primitive(descriptor_type(element));
    struct vtype type = *element == 'L' ? intern(names, element + 1, (size_t)(strchr(element, ';') - element - 1))
                                        : vtype_array_of_primitive(descriptor_type(element));
    type.dimensions = (uint16_t)(element - descriptor);
    return type;
}

struct vtype vtype_of_class(struct vtype_names *names, const char *class_name)
{
    return *class_name == '[' ? vtype_of_descriptor(names, class_name) : intern(names, class_name, strlen(class_name));
}

const char *vtype_spell(struct vtype_names *names, struct vtype type)
{
    static const char *const words[] = {
        [VTYPE_TOP] = "no usable value",
        [VTYPE_INT] = "int",
        [VTYPE_FLOAT] = "float",
        [VTYPE_LONG] = "long",
        [VTYPE_DOUBLE] = "double",
        [VTYPE_SECOND_HALF] = "half of a long or double",
        [VTYPE_BOOLEAN] = "boolean",
        [VTYPE_BYTE] = "byte",
        [VTYPE_CHAR] = "char",
        [VTYPE_SHORT] = "short",
        [VTYPE_RETURN_ADDRESS] = "a return address",
        [VTYPE_NULL] = "null",
        [VTYPE_UNINITIALIZED_THIS] = "the uninitialized this",
    };
    if (type.kind == VTYPE_UNINITIALIZED)
        return pool_format(&names->pool, "the uninitialized object from offset %u", type.id);
    const char *text =
        type.kind == VTYPE_CLASS ? class_source_name(&names->pool, vtype_name_of(names, type)->text) : words[type.kind];
    for (unsigned i = 0; i < type.dimensions; i++)
        text = pool_format(&names->pool, "%.600s[]", text);
    return text;
}
