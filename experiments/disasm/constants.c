#include <ctype.h>
#include <inttypes.h>

#include "analysis/classfile/spelling.h"
#include "experiments/disasm/listing.h"

static const struct {
    const char *in_pool, *as_operand;
} tag_names[] = {
    [CONSTANT_UTF8] = {"Utf8", "Utf8"},
    [CONSTANT_INTEGER] = {"Integer", "int"},
    [CONSTANT_FLOAT] = {"Float", "float"},
    [CONSTANT_LONG] = {"Long", "long"},
    [CONSTANT_DOUBLE] = {"Double", "double"},
    [CONSTANT_CLASS] = {"Class", "class"},
    [CONSTANT_STRING] = {"String", "String"},
    [CONSTANT_FIELDREF] = {"Fieldref", "Field"},
    [CONSTANT_METHODREF] = {"Methodref", "Method"},
    [CONSTANT_INTERFACE_METHODREF] = {"InterfaceMethodref", "InterfaceMethod"},
    [CONSTANT_NAME_AND_TYPE] = {"NameAndType", "NameAndType"},
    [CONSTANT_METHOD_HANDLE] = {"MethodHandle", "MethodHandle"},
    [CONSTANT_METHOD_TYPE] = {"MethodType", "MethodType"},
    [CONSTANT_DYNAMIC] = {"Dynamic", "Dynamic"},
    [CONSTANT_INVOKE_DYNAMIC] = {"InvokeDynamic", "InvokeDynamic"},
    [CONSTANT_MODULE] = {"Module", "Module"},
    [CONSTANT_PACKAGE] = {"Package", "Package"},
};

static const char *const reference_kinds[] = {
    [REF_GET_FIELD] = "getField",
    [REF_GET_STATIC] = "getStatic",
    [REF_PUT_FIELD] = "putField",
    [REF_PUT_STATIC] = "putStatic",
    [REF_INVOKE_VIRTUAL] = "invokeVirtual",
    [REF_INVOKE_STATIC] = "invokeStatic",
    [REF_INVOKE_SPECIAL] = "invokeSpecial",
    [REF_NEW_INVOKE_SPECIAL] = "newInvokeSpecial",
    [REF_INVOKE_INTERFACE] = "invokeInterface",
};

static const struct constant *constant_at(const struct listing *listing, uint32_t index)
{
    return &listing->file->constants[index < listing->file->constant_count ? index : 0];
}

const char *listing_text(struct listing *listing, uint32_t index)
{
    enum constant_tag tag = constant_at(listing, index)->tag;
    return tag == CONSTANT_UTF8 || tag == CONSTANT_CLASS ? classfile_text(listing->file, (uint16_t)index)
                                                         : pool_format(&listing->pool, "#%u", index);
}

static void put_escaped(struct listing *listing, const char *text)
{
    static const char special[] = "\t\n\r\b\f\"'\\";
    while (*text != '\0') {
        size_t plain = strcspn(text, special);
        listing_put(listing, "%.*s", (int)plain, text);
        text += plain;
        if (*text != '\0')
            listing_put(listing, "\\%c", "tnrbf\"'\\"[strchr(special, *text++) - special]);
    }
}

/* A name is quoted unless it is identifiers joined by slashes. */
static void put_name(struct listing *listing, const char *name)
{
    bool is_plain = *name != '\0';
    for (const char *letter = name; *letter != '\0'; letter++) {
        unsigned char byte = (unsigned char)*letter;
        bool is_first = letter == name || letter[-1] == '/';
        is_plain &= isalpha(byte) || byte >= 0x80 || byte == '_' || byte == '$' ||
                    (!is_first && (isdigit(byte) || byte == '/'));
    }
    listing_put(listing, "%s", is_plain ? "" : "\"");
    put_escaped(listing, name);
    listing_put(listing, "%s", is_plain ? "" : "\"");
}

static void put_number(struct listing *listing, const struct constant *constant)
{
    float single;
    double real;
    switch (constant->tag) {
    case CONSTANT_INTEGER:
        listing_put(listing, "%" PRId32, (int32_t)constant->bits32);
        break;
    case CONSTANT_LONG:
        listing_put(listing, "%" PRId64 "l", (int64_t)constant->bits64);
        break;
    case CONSTANT_FLOAT:
        memcpy(&single, &constant->bits32, sizeof single);
        listing_put(listing, "%sf", spelling_real(&listing->pool, single, true));
        break;
    default:
        memcpy(&real, &constant->bits64, sizeof real);
        listing_put(listing, "%sd", spelling_real(&listing->pool, real, false));
    }
}

static void put_pair(struct listing *listing, uint32_t first, char separator, uint32_t second)
{
    listing_constant(listing, first);
    listing_put(listing, "%c", separator);
    listing_constant(listing, second);
}

void listing_constant(struct listing *listing, uint32_t index)
{
    const struct constant *constant = constant_at(listing, index);
    switch (constant->tag) {
    case CONSTANT_UNUSED:
        listing_put(listing, "#%u", index);
        break;
    case CONSTANT_UTF8:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE:
        put_escaped(listing, classfile_text(listing->file, (uint16_t)index));
        break;
    case CONSTANT_CLASS:
    case CONSTANT_MODULE:
    case CONSTANT_PACKAGE:
        put_name(listing, classfile_text(listing->file, (uint16_t)index));
        break;
    case CONSTANT_FIELDREF:
    case CONSTANT_METHODREF:
    case CONSTANT_INTERFACE_METHODREF:
        put_pair(listing, constant->first, '.', constant->second);
        break;
    case CONSTANT_NAME_AND_TYPE:
        put_name(listing, classfile_text(listing->file, constant->first));
        listing_put(listing, ":%s", classfile_text(listing->file, constant->second));
        break;
    case CONSTANT_METHOD_HANDLE:
        listing_put(listing, "REF_%s ", reference_kinds[constant->first]);
        listing_constant(listing, constant->second);
        break;
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC:
        listing_put(listing, "#%u:", constant->first);
        listing_constant(listing, constant->second);
        break;
    default:
        put_number(listing, constant);
    }
}

static bool is_member(const struct constant *constant)
{
    return constant->tag >= CONSTANT_FIELDREF && constant->tag <= CONSTANT_INTERFACE_METHODREF;
}

void listing_operand(struct listing *listing, uint32_t index)
{
    const struct constant *constant = constant_at(listing, index);
    if (constant->tag != CONSTANT_UNUSED)
        listing_put(listing, "%s ", tag_names[constant->tag].as_operand);
    bool is_own = is_member(constant) && constant->first == listing->file->this_class;
    listing_constant(listing, is_own ? constant->second : index);
}

static void put_references(struct listing *listing, const struct constant *constant)
{
    if (constant->tag == CONSTANT_METHOD_HANDLE)
        listing_put(listing, "%u:#%u", constant->first, constant->second);
    else if (is_member(constant))
        listing_put(listing, "#%u.#%u", constant->first, constant->second);
    else if (constant->tag == CONSTANT_NAME_AND_TYPE || constant->tag == CONSTANT_DYNAMIC ||
             constant->tag == CONSTANT_INVOKE_DYNAMIC)
        listing_put(listing, "#%u:#%u", constant->first, constant->second);
    else
        listing_put(listing, "#%u", constant->first);
    listing_comment(listing);
    if (constant->tag == CONSTANT_METHOD_TYPE)
        listing_put(listing, " ");
}

void listing_constant_pool(struct listing *listing)
{
    listing_line(listing, "Constant pool:");
    listing->depth++;
    int width = snprintf(NULL, 0, "#%u", listing->file->constant_count);
    for (uint32_t index = 1; index < listing->file->constant_count; index++) {
        const struct constant *constant = constant_at(listing, index);
        if (constant->tag == CONSTANT_UNUSED)
            continue;
        listing_put(listing, "%*s = %-18s ", width, pool_format(&listing->pool, "#%u", index),
                    tag_names[constant->tag].in_pool);
        if (constant->tag >= CONSTANT_CLASS)
            put_references(listing, constant);
        listing_constant(listing, index);
        listing_end_line(listing);
    }
    listing->depth--;
}
