/* The constant pool (JVMS 4.4). */
#include <string.h>

#include "analysis/classfile/parser.h"

/* The first class file version that has the tag; 0 for an unknown one. */
static unsigned version_of_tag(unsigned tag)
{
    static const uint8_t versions[] = {
        [CONSTANT_UTF8] = 45,          [CONSTANT_INTEGER] = 45,
        [CONSTANT_FLOAT] = 45,         [CONSTANT_LONG] = 45,
        [CONSTANT_DOUBLE] = 45,        [CONSTANT_CLASS] = 45,
        [CONSTANT_STRING] = 45,        [CONSTANT_FIELDREF] = 45,
        [CONSTANT_METHODREF] = 45,     [CONSTANT_INTERFACE_METHODREF] = 45,
        [CONSTANT_NAME_AND_TYPE] = 45, [CONSTANT_METHOD_HANDLE] = 51,
        [CONSTANT_METHOD_TYPE] = 51,   [CONSTANT_INVOKE_DYNAMIC] = 51,
        [CONSTANT_MODULE] = 53,        [CONSTANT_PACKAGE] = 53,
        [CONSTANT_DYNAMIC] = 55,
    };
    return tag < COUNT_OF(versions) ? versions[tag] : 0;
}

/* Compilers for Java 1.3 and older wrote characters in more bytes than they need. */
static bool is_modified_utf8(const uint8_t *text, size_t length, bool allows_overlong)
{
    for (const uint8_t *end = text + length; text < end;) {
        unsigned lead = *text++;
        if (lead != 0 && lead < 0x80)
            continue;
        if (lead < 0xc0 || lead >= 0xf0)
            return false;
        bool is_triple = lead >= 0xe0;
        unsigned value = lead & 0x1f;
        for (int left = is_triple ? 2 : 1; left > 0; left--) {
            if (text == end || (*text & 0xc0) != 0x80)
                return false;
            value = value << 6 | (*text++ & 0x3f);
        }
        bool is_shortest = is_triple ? value >= 0x800 : value >= 0x80 || value == 0;
        if (!is_shortest && !allows_overlong)
            return false;
    }
    return true;
}

/* A Utf8 entry is left pointing into the input, just after its length. */
static inline void read_operands(struct reader *reader, struct constant *constant)
{
    switch (constant->tag) {
    case CONSTANT_UTF8:
        constant->utf8 = (const char *)reader_bytes(reader, reader_u2(reader)).data;
        break;
    case CONSTANT_INTEGER:
    case CONSTANT_FLOAT:
        constant->bits32 = reader_u4(reader);
        break;
    case CONSTANT_LONG:
    case CONSTANT_DOUBLE:
        constant->bits64 = (uint64_t)reader_u4(reader) << 32;
        constant->bits64 |= reader_u4(reader);
        break;
    case CONSTANT_METHOD_HANDLE:
        constant->first = reader_u1(reader);
        constant->second = reader_u2(reader);
        break;
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE:
    case CONSTANT_MODULE:
    case CONSTANT_PACKAGE:
        constant->first = reader_u2(reader);
        break;
    default:
        constant->first = reader_u2(reader);
        constant->second = reader_u2(reader);
    }
}

static bool read_entries(struct parser *parser, struct constant *constants)
{
    const struct classfile *file = parser->file;
    struct reader reader = parser->reader;
    for (unsigned index = 1; index < file->constant_count; index++) {
        unsigned tag = reader_u1(&reader);
        unsigned version = version_of_tag(tag);
        if (version == 0 || version > file->major_version) {
            parser->reader = reader;
            return parser_fail(parser, "constant #%u has the tag %u, unknown in class file version %u", index, tag,
                               file->major_version);
        }
        constants[index].tag = tag;
        read_operands(&reader, &constants[index]);
        if ((tag == CONSTANT_LONG || tag == CONSTANT_DOUBLE) && ++index == file->constant_count)
            return parser_fail(parser, "the last constant needs two entries");
    }
    parser->reader = reader;
    return !reader.overrun || parser_fail(parser, "truncated");
}

static bool handle_is_linked(const struct classfile *file, const struct constant *handle)
{
    bool is_class_method = classfile_has_tag(file, handle->second, CONSTANT_METHODREF);
    bool is_interface_method = classfile_has_tag(file, handle->second, CONSTANT_INTERFACE_METHODREF);
    switch (handle->first) {
    case REF_GET_FIELD:
    case REF_GET_STATIC:
    case REF_PUT_FIELD:
    case REF_PUT_STATIC:
        return classfile_has_tag(file, handle->second, CONSTANT_FIELDREF);
    case REF_INVOKE_VIRTUAL:
    case REF_NEW_INVOKE_SPECIAL:
        return is_class_method;
    case REF_INVOKE_STATIC:
    case REF_INVOKE_SPECIAL:
        return is_class_method || (is_interface_method && file->major_version >= 52);
    case REF_INVOKE_INTERFACE:
        return is_interface_method;
    default:
        return false;
    }
}

static bool is_linked(const struct classfile *file, const struct constant *constant)
{
    switch (constant->tag) {
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE:
    case CONSTANT_MODULE:
    case CONSTANT_PACKAGE:
        return classfile_has_tag(file, constant->first, CONSTANT_UTF8);
    case CONSTANT_FIELDREF:
    case CONSTANT_METHODREF:
    case CONSTANT_INTERFACE_METHODREF:
        return classfile_has_tag(file, constant->first, CONSTANT_CLASS) &&
               classfile_has_tag(file, constant->second, CONSTANT_NAME_AND_TYPE);
    case CONSTANT_NAME_AND_TYPE:
        return classfile_has_tag(file, constant->first, CONSTANT_UTF8) &&
               classfile_has_tag(file, constant->second, CONSTANT_UTF8);
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC:
        return classfile_has_tag(file, constant->second, CONSTANT_NAME_AND_TYPE);
    case CONSTANT_METHOD_HANDLE:
        return handle_is_linked(file, constant);
    default:
        return true;
    }
}

bool constants_read(struct parser *parser)
{
    struct classfile *file = parser->file;
    file->constant_count = reader_u2(&parser->reader);
    if (file->constant_count == 0)
        return parser_fail(parser, "the constant pool's size is 0");
    struct constant *constants = POOL_NEW(&file->pool, struct constant, file->constant_count);
    file->constants = constants;
    const uint8_t *start = parser->reader.next;
    if (!read_entries(parser, constants))
        return false;

    /* One copy serves all the texts: each is terminated on the tag that follows it. */
    char *copy = pool_string(&file->pool, (const char *)start, (size_t)(parser->reader.next - start));
    for (unsigned index = 1; index < file->constant_count; index++) {
        struct constant *constant = &constants[index];
        if (constant->tag != CONSTANT_UTF8) {
            if (!is_linked(file, constant))
                return parser_fail(parser, "constant #%u refers to a missing constant or one of the wrong kind", index);
            continue;
        }
        const uint8_t *input = (const uint8_t *)constant->utf8;
        size_t length = big_endian_u2(input - 2);
        if (file->origin == CLASSFILE_UNTRUSTED && !is_modified_utf8(input, length, file->major_version <= 47))
            return parser_fail(parser, "constant #%u is not modified UTF-8", index);
        char *text = copy + (input - start);
        text[length] = '\0';
        constant->utf8 = text;
    }
    return true;
}

bool constant_is_loadable(const struct classfile *file, uint32_t index)
{
    enum constant_tag tag = index < file->constant_count ? file->constants[index].tag : CONSTANT_UNUSED;
    return (tag >= CONSTANT_INTEGER && tag <= CONSTANT_STRING) ||
           (tag >= CONSTANT_METHOD_HANDLE && tag <= CONSTANT_DYNAMIC);
}
