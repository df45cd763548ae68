/* Reads the structure of a class file. No table is allocated before the bytes that it describes are known to exist. */
#include "analysis/classfile/parser.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "analysis/classfile/limits.h"
#include "analysis/support/error.h"

enum { ATTRIBUTE_HEADER_BYTES = 6, MEMBER_HEADER_BYTES = 8, HANDLER_BYTES = 8, FIRST_PREVIEW_VERSION = 56 };

bool parser_fail(struct parser *parser, const char *format, ...)
{
    char cause[sizeof parser->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    const char *name = parser->file->name;
    if (parser->reader.overrun)
        return error_set(parser->error, ESCAPADE_ERROR_FORMAT, "truncated class file");
    if (name == NULL)
        return error_set(parser->error, ESCAPADE_ERROR_FORMAT, "%s", cause);
    if (parser->member == NULL)
        return error_set(parser->error, ESCAPADE_ERROR_FORMAT, "class %.300s: %s", name, cause);
    return error_set(parser->error, ESCAPADE_ERROR_FORMAT, "%.300s.%.200s: %s", name, parser->member->name, cause);
}

bool parser_expect(struct parser *parser, uint32_t index, enum constant_tag tag, const char *what)
{
    return classfile_has_tag(parser->file, index, tag) ||
           parser_fail(parser, "%s refers to #%u, a missing constant or one of the wrong kind", what, index);
}

static bool read_text(struct parser *parser, struct reader *reader, enum constant_tag tag, const char *what,
                      const char **text)
{
    uint16_t index = reader_u2(reader);
    if (!parser_expect(parser, index, tag, what))
        return false;
    *text = classfile_text(parser->file, index);
    return true;
}

bool parser_attributes(struct parser *parser, struct reader *reader, struct attributes *attributes)
{
    uint16_t count = reader_u2(reader);
    if (reader_has(reader, (size_t)count * ATTRIBUTE_HEADER_BYTES) && count > 0) {
        struct attribute *items = POOL_NEW(&parser->file->pool, struct attribute, count);
        for (unsigned i = 0; i < count; i++) {
            if (!read_text(parser, reader, CONSTANT_UTF8, "an attribute's name", &items[i].name))
                return false;
            items[i].body = reader_bytes(reader, reader_u4(reader));
        }
        *attributes = (struct attributes){items, count};
    }
    return !reader->overrun || parser_fail(parser, "an attribute is longer than what holds it");
}

static bool read_handlers(struct parser *parser, struct reader *reader, struct code_attribute *code)
{
    code->handler_count = reader_u2(reader);
    if (!reader_has(reader, (size_t)code->handler_count * HANDLER_BYTES))
        return parser_fail(parser, "the exception table is longer than the Code attribute");
    if (code->handler_count == 0)
        return true;
    struct exception_entry *handlers = POOL_NEW(&parser->file->pool, struct exception_entry, code->handler_count);
    code->handlers = handlers;
    for (struct exception_entry *entry = handlers; entry < handlers + code->handler_count; entry++) {
        entry->start_bci = reader_u2(reader);
        entry->end_bci = reader_u2(reader);
        entry->handler_bci = reader_u2(reader);
        entry->catch_type = reader_u2(reader);
        if (entry->start_bci >= entry->end_bci || entry->end_bci > code->bytecode.length ||
            entry->handler_bci >= code->bytecode.length)
            return parser_fail(parser, "an exception table entry has an empty range or lies outside the code");
        if (entry->catch_type != 0 && !parser_expect(parser, entry->catch_type, CONSTANT_CLASS, "a catch type"))
            return false;
    }
    return true;
}

static bool read_code(struct parser *parser, struct member_info *method)
{
    const struct attribute *attribute = attributes_find(method->attributes, "Code");
    bool needs_code = !(method->access & (ACC_ABSTRACT | ACC_NATIVE));
    if (needs_code != (attribute != NULL))
        return parser_fail(parser, "a method has code if and only if it is neither abstract nor native");
    if (attribute == NULL)
        return true;
    struct reader reader = reader_of(attribute->body);
    struct code_attribute *code = POOL_NEW(&parser->file->pool, struct code_attribute, 1);
    method->code = code;
    code->max_stack = reader_u2(&reader);
    code->max_locals = reader_u2(&reader);
    uint32_t length = reader_u4(&reader);
    code->bytecode = reader_bytes(&reader, length);
    if (length == 0 || length > UINT16_MAX || reader.overrun)
        return parser_fail(parser, "invalid code length %u", length);
    if (!read_handlers(parser, &reader, code) || !parser_attributes(parser, &reader, &code->attributes))
        return false;
    return reader_finished(&reader) || parser_fail(parser, "the Code attribute has the wrong length");
}

static enum constant_tag tag_of_constant_value(const char *descriptor)
{
    switch (*descriptor) {
    case 'J':
        return CONSTANT_LONG;
    case 'F':
        return CONSTANT_FLOAT;
    case 'D':
        return CONSTANT_DOUBLE;
    case 'L':
    case '[':
        return CONSTANT_STRING;
    default:
        return CONSTANT_INTEGER;
    }
}

static bool read_constant_value(struct parser *parser, struct member_info *field)
{
    const struct attribute *attribute = attributes_find(field->attributes, "ConstantValue");
    if (attribute == NULL || !(field->access & ACC_STATIC))
        return true;
    enum constant_tag tag = tag_of_constant_value(field->descriptor);
    if (attribute->body.length != 2 || (tag == CONSTANT_STRING && strcmp(field->descriptor, "Ljava/lang/String;") != 0))
        return parser_fail(parser, "invalid ConstantValue attribute");
    field->constant_value = big_endian_u2(attribute->body.data);
    return parser_expect(parser, field->constant_value, tag, "ConstantValue");
}

static bool read_field_body(struct parser *parser, struct member_info *field)
{
    return parser_attributes(parser, &parser->reader, &field->attributes) && read_constant_value(parser, field);
}

static bool read_method_body(struct parser *parser, struct member_info *method)
{
    /* A class initializer's other flags are ignored, and before version 51 it need not even say static. */
    if (method->name[0] == '<' && strcmp(method->name, "<clinit>") == 0)
        method->access = parser->file->major_version < 51 ? ACC_STATIC : method->access & (ACC_STATIC | ACC_STRICT);
    return parser_attributes(parser, &parser->reader, &method->attributes) && read_code(parser, method);
}

static bool read_members(struct parser *parser, bool (*read_body)(struct parser *, struct member_info *),
                         const struct member_info **result, uint16_t *count)
{
    struct reader *reader = &parser->reader;
    *count = reader_u2(reader);
    if (!reader_has(reader, (size_t)*count * MEMBER_HEADER_BYTES))
        return parser_fail(parser, "truncated");
    struct member_info *members = POOL_NEW(&parser->file->pool, struct member_info, *count);
    *result = members;
    for (struct member_info *member = members; member < members + *count; member++) {
        member->access = reader_u2(reader);
        if (!read_text(parser, reader, CONSTANT_UTF8, "a member's name", &member->name) ||
            !read_text(parser, reader, CONSTANT_UTF8, "a member's descriptor", &member->descriptor))
            return false;
        parser->member = member;
        if (!read_body(parser, member))
            return false;
        parser->member = NULL;
    }
    return true;
}

static bool read_version(struct parser *parser)
{
    struct classfile *file = parser->file;
    uint32_t magic = reader_u4(&parser->reader);
    if (magic != 0xcafebabe)
        return parser_fail(parser, "not a class file: it starts with 0x%08x, not 0xcafebabe", magic);
    file->minor_version = reader_u2(&parser->reader);
    file->major_version = reader_u2(&parser->reader);
    if (parser->reader.overrun)
        return parser_fail(parser, "truncated");
    if (file->major_version < CLASSFILE_OLDEST_VERSION || file->major_version > CLASSFILE_NEWEST_VERSION ||
        (file->major_version >= FIRST_PREVIEW_VERSION && file->minor_version != 0 && file->minor_version != UINT16_MAX))
        return error_set(parser->error, ESCAPADE_ERROR_VERSION,
                         "unsupported class file version %u.%u (%d to %d are read)", file->major_version,
                         file->minor_version, CLASSFILE_OLDEST_VERSION, CLASSFILE_NEWEST_VERSION);
    return true;
}

static bool read_ancestry(struct parser *parser)
{
    struct classfile *file = parser->file;
    struct reader *reader = &parser->reader;
    file->access = reader_u2(reader);
    if (file->major_version < 53)
        file->access &= ~ACC_MODULE;
    if (file->major_version < 50 && (file->access & ACC_INTERFACE))
        file->access |= ACC_ABSTRACT; /* old compilers left it out */
    file->this_class = reader_u2(reader);
    file->super_class = reader_u2(reader);
    if (!parser_expect(parser, file->this_class, CONSTANT_CLASS, "this_class"))
        return false;
    file->name = classfile_text(file, file->this_class);
    if (file->super_class != 0) {
        if (!parser_expect(parser, file->super_class, CONSTANT_CLASS, "super_class"))
            return false;
        file->super_name = classfile_text(file, file->super_class);
    }
    file->interface_count = reader_u2(reader);
    const char **names = POOL_NEW(&file->pool, const char *, file->interface_count);
    file->interface_names = names;
    for (unsigned i = 0; i < file->interface_count; i++)
        if (!read_text(parser, reader, CONSTANT_CLASS, "an interface", &names[i]))
            return false;
    return true;
}

static bool read_bootstrap(struct parser *parser, struct reader *reader, struct bootstrap_method *bootstrap)
{
    bootstrap->method_handle = reader_u2(reader);
    bootstrap->argument_count = reader_u2(reader);
    if (!parser_expect(parser, bootstrap->method_handle, CONSTANT_METHOD_HANDLE, "a bootstrap method"))
        return false;
    uint16_t *arguments = POOL_NEW(&parser->file->pool, uint16_t, bootstrap->argument_count);
    bootstrap->arguments = arguments;
    for (unsigned i = 0; i < bootstrap->argument_count; i++) {
        arguments[i] = reader_u2(reader);
        if (!constant_is_loadable(parser->file, arguments[i]))
            return parser_fail(parser, "the bootstrap argument #%u is not a loadable constant", arguments[i]);
    }
    return true;
}

static bool read_bootstraps(struct parser *parser)
{
    struct classfile *file = parser->file;
    const struct attribute *attribute = attributes_find(file->attributes, "BootstrapMethods");
    if (attribute == NULL || file->major_version < 51)
        return true;
    struct reader reader = reader_of(attribute->body);
    file->bootstrap_count = reader_u2(&reader);
    struct bootstrap_method *bootstraps = POOL_NEW(&file->pool, struct bootstrap_method, file->bootstrap_count);
    file->bootstraps = bootstraps;
    for (unsigned i = 0; i < file->bootstrap_count; i++)
        if (!read_bootstrap(parser, &reader, &bootstraps[i]))
            return false;
    return reader_finished(&reader) || parser_fail(parser, "the BootstrapMethods attribute has the wrong length");
}

static bool read_source_file(struct parser *parser)
{
    const struct attribute *attribute = attributes_find(parser->file->attributes, "SourceFile");
    if (attribute == NULL)
        return true;
    struct reader reader = reader_of(attribute->body);
    return read_text(parser, &reader, CONSTANT_UTF8, "SourceFile", &parser->file->source_file) &&
           (reader_finished(&reader) || parser_fail(parser, "the SourceFile attribute has the wrong length"));
}

static bool read_class(struct parser *parser)
{
    struct classfile *file = parser->file;
    if (!read_version(parser) || !constants_read(parser) || !read_ancestry(parser) ||
        !read_members(parser, read_field_body, &file->fields, &file->field_count) ||
        !read_members(parser, read_method_body, &file->methods, &file->method_count) ||
        !parser_attributes(parser, &parser->reader, &file->attributes))
        return false;
    if (!reader_finished(&parser->reader))
        return parser_fail(parser, "extra bytes follow the end of the class file");
    if (!read_bootstraps(parser) || !read_source_file(parser))
        return false;
    return file->origin == CLASSFILE_JDK || (format_check(parser) && format_check_attributes(parser));
}

struct classfile *classfile_parse(struct bytes bytes, enum classfile_origin origin, struct escapade_error *error)
{
    if (bytes.length == 0) {
        error_set(error, ESCAPADE_ERROR_FORMAT, "truncated class file: it is empty");
        return NULL;
    }
    if (bytes.length > LIMIT_CLASS_BYTES) {
        error_set(error, ESCAPADE_ERROR_LIMIT, "the class file is larger than the limit of %d MiB",
                  LIMIT_CLASS_BYTES >> 20);
        return NULL;
    }
    struct classfile *file = memory_zeroed(1, sizeof *file);
    file->origin = origin;
    if (origin == CLASSFILE_UNTRUSTED)
        bytes.data = memcpy(pool_zeroed(&file->pool, bytes.length, 1), bytes.data, bytes.length);
    file->bytes = bytes;
    struct parser parser = {.file = file, .reader = reader_of(bytes), .error = error};
    if (read_class(&parser))
        return file;
    classfile_free(file);
    return NULL;
}
