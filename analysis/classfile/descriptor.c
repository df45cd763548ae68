#include "analysis/classfile/descriptor.h"

#include <string.h>

enum { MOST_DIMENSIONS = 255 };

unsigned type_size_bytes(enum java_type type)
{
    switch (type) {
    case TYPE_VOID:
        return 0;
    case TYPE_BOOLEAN:
    case TYPE_BYTE:
        return 1;
    case TYPE_CHAR:
    case TYPE_SHORT:
        return 2;
    case TYPE_LONG:
    case TYPE_DOUBLE:
        return 8;
    default:
        return 4;
    }
}

const char *type_keyword(enum java_type type)
{
    static const char *const keywords[] = {
        [TYPE_BOOLEAN] = "boolean", [TYPE_BYTE] = "byte",     [TYPE_CHAR] = "char",
        [TYPE_SHORT] = "short",     [TYPE_INT] = "int",       [TYPE_FLOAT] = "float",
        [TYPE_LONG] = "long",       [TYPE_DOUBLE] = "double", [TYPE_VOID] = "void",
    };
    return (size_t)type < COUNT_OF(keywords) ? keywords[type] : NULL;
}

enum java_type type_of_newarray(unsigned code)
{
    static const enum java_type types[] = {[4] = TYPE_BOOLEAN, TYPE_CHAR,  TYPE_FLOAT, TYPE_DOUBLE,
                                           TYPE_BYTE,          TYPE_SHORT, TYPE_INT,   TYPE_LONG};
    return code >= 4 && code < COUNT_OF(types) ? types[code] : TYPE_VOID;
}

const char *class_name_end(const char *text)
{
    for (;; text++) {
        size_t length = strcspn(text, "./;[");
        if (length == 0)
            return NULL;
        text += length;
        if (*text != '/')
            return text;
    }
}

/* Steps over one field type; NULL if there is none. */
static const char *checked_next(const char *text)
{
    const char *element = text;
    while (*element == '[')
        element++;
    if (element - text > MOST_DIMENSIONS)
        return NULL;
    if (*element != 'L')
        return *element != 'V' && type_keyword(descriptor_type(element)) != NULL ? element + 1 : NULL;
    const char *end = class_name_end(element + 1);
    return end != NULL && *end == ';' ? end + 1 : NULL;
}

bool descriptor_is_field(const char *text)
{
    const char *end = checked_next(text);
    return end != NULL && *end == '\0';
}

bool descriptor_is_method(const char *text)
{
    if (*text++ != '(')
        return false;
    while (text != NULL && *text != ')')
        text = checked_next(text);
    return text != NULL && (strcmp(text, ")V") == 0 || descriptor_is_field(text + 1));
}

const char *descriptor_next(const char *text)
{
    while (*text == '[')
        text++;
    return (*text == 'L' ? strchr(text, ';') : text) + 1;
}

/* A class's name may hold a parenthesis, so searching for one would not do. */
const char *descriptor_result(const char *method_descriptor)
{
    const char *type = method_descriptor + 1;
    while (*type != ')')
        type = descriptor_next(type);
    return type + 1;
}

unsigned descriptor_parameter_count(const char *method_descriptor)
{
    unsigned count = 0;
    for (const char *type = method_descriptor + 1; *type != ')'; type = descriptor_next(type))
        count++;
    return count;
}

unsigned descriptor_parameter_slots(const char *method_descriptor)
{
    unsigned slots = 0;
    for (const char *type = method_descriptor + 1; *type != ')'; type = descriptor_next(type))
        slots += type_slots(descriptor_type(type));
    return slots;
}

static char *spell(struct pool *pool, const char *name, size_t length, size_t dimensions)
{
    char *text = POOL_NEW(pool, char, length + 2 * dimensions + 1);
    for (size_t i = 0; i < length; i++)
        text[i] = (char)(name[i] == '/' ? '.' : name[i]);
    for (size_t i = 0; i < 2 * dimensions; i++)
        text[length + i] = "[]"[i % 2];
    return text;
}

char *descriptor_source_name(struct pool *pool, const char *type)
{
    size_t dimensions = strspn(type, "[");
    const char *element = type + dimensions;
    if (*element == 'L')
        return spell(pool, element + 1, strcspn(element + 1, ";"), dimensions);
    const char *keyword = type_keyword(descriptor_type(element));
    return spell(pool, keyword, strlen(keyword), dimensions);
}

char *class_source_name(struct pool *pool, const char *class_name)
{
    if (*class_name == '[')
        return descriptor_source_name(pool, class_name);
    return spell(pool, class_name, strlen(class_name), 0);
}

char *type_descriptor(struct pool *pool, const char *type)
{
    return pool_string(pool, type, (size_t)(descriptor_next(type) - type));
}

char *type_class_name(struct pool *pool, const char *type)
{
    return *type == 'L' ? pool_string(pool, type + 1, strcspn(type, ";") - 1) : type_descriptor(pool, type);
}

static const char *const wrappers[] = {
    [TYPE_BOOLEAN] = "java/lang/Boolean", [TYPE_BYTE] = "java/lang/Byte",     [TYPE_CHAR] = "java/lang/Character",
    [TYPE_SHORT] = "java/lang/Short",     [TYPE_INT] = "java/lang/Integer",   [TYPE_FLOAT] = "java/lang/Float",
    [TYPE_LONG] = "java/lang/Long",       [TYPE_DOUBLE] = "java/lang/Double",
};

const char *type_wrapper(enum java_type primitive)
{
    return wrappers[primitive];
}

enum java_type type_unwrapped(const char *class_name)
{
    for (size_t type = 0; type < COUNT_OF(wrappers); type++)
        if (wrappers[type] != NULL && strcmp(wrappers[type], class_name) == 0)
            return (enum java_type)type;
    return TYPE_REFERENCE;
}
