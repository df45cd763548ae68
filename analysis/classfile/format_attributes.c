/* Checks the attributes that a JVM reads (JVMS 4.7), so that reflection and stack traces may trust them. An attribute
 * that is unknown, misplaced or newer than the class file's version is ignored. The bodies of annotations are left to
 * the class library, and that of StackMapTable to the verifier. */
#include <string.h>

#include "analysis/classfile/descriptor.h"
#include "analysis/classfile/parser.h"

enum place { ON_CLASS = 1, ON_FIELD = 2, ON_METHOD = 4, ON_CODE = 8, ON_COMPONENT = 16 };
enum { ON_DECLARATION = ON_CLASS | ON_FIELD | ON_METHOD, ON_ANY_DECLARATION = ON_DECLARATION | ON_COMPONENT };

static bool check_all(struct parser *parser, struct attributes attributes, enum place place);

static bool is_next(struct parser *parser, struct reader *body, enum constant_tag tag)
{
    return classfile_has_tag(parser->file, reader_u2(body), tag);
}

static bool is_optional(struct parser *parser, uint16_t index, enum constant_tag tag)
{
    return index == 0 || classfile_has_tag(parser->file, index, tag);
}

static bool is_empty(struct parser *parser, struct reader *body)
{
    (void)parser;
    return reader_left(body) == 0;
}

static bool is_text(struct parser *parser, struct reader *body)
{
    return is_next(parser, body, CONSTANT_UTF8);
}

static bool is_class(struct parser *parser, struct reader *body)
{
    return is_next(parser, body, CONSTANT_CLASS);
}

static bool is_class_list(struct parser *parser, struct reader *body)
{
    for (unsigned left = reader_u2(body); left > 0; left--)
        if (!is_class(parser, body))
            return false;
    return true;
}

static bool is_nest_host(struct parser *parser, struct reader *body)
{
    return is_class(parser, body) && attributes_find(parser->file->attributes, "NestMembers") == NULL;
}

static bool is_permitted_subclasses(struct parser *parser, struct reader *body)
{
    return !(parser->file->access & ACC_FINAL) && is_class_list(parser, body);
}

static bool is_enclosing_method(struct parser *parser, struct reader *body)
{
    return is_class(parser, body) && is_optional(parser, reader_u2(body), CONSTANT_NAME_AND_TYPE);
}

static bool is_inner_classes(struct parser *parser, struct reader *body)
{
    const struct classfile *file = parser->file;
    for (unsigned left = reader_u2(body); left > 0; left--) {
        uint16_t inner = reader_u2(body);
        uint16_t outer = reader_u2(body);
        uint16_t name = reader_u2(body);
        if (!classfile_has_tag(file, inner, CONSTANT_CLASS) || !is_optional(parser, outer, CONSTANT_CLASS) ||
            !is_optional(parser, name, CONSTANT_UTF8) || inner == outer ||
            (outer != 0 && *classfile_text(file, outer) == '[') || !format_are_class_flags(file, reader_u2(body)))
            return false;
    }
    if (file->major_version < 49)
        reader_bytes(body, reader_left(body));
    return true;
}

static bool is_method_parameters(struct parser *parser, struct reader *body)
{
    (void)parser;
    reader_bytes(body, (size_t)reader_u1(body) * 4); /* reflection reports a bad name itself */
    return true;
}

static bool is_line_numbers(struct parser *parser, struct reader *body)
{
    for (unsigned left = reader_u2(body); left > 0 && !body->overrun; left--) {
        if (reader_u2(body) >= parser->member->code->bytecode.length)
            return false;
        reader_u2(body);
    }
    return true;
}

static bool is_local_table(struct parser *parser, struct reader *body, bool has_descriptors)
{
    const struct code_attribute *code = parser->member->code;
    for (unsigned left = reader_u2(body); left > 0; left--) {
        struct local_variable local;
        if (!classfile_read_local(parser->file, body, &local) || !format_is_field_name(local.name) ||
            (has_descriptors && !descriptor_is_field(local.descriptor)))
            return false;
        unsigned slots = has_descriptors ? type_slots(descriptor_type(local.descriptor)) : 1;
        if (local.start_bci >= code->bytecode.length || local.length > code->bytecode.length - local.start_bci ||
            local.slot + slots > code->max_locals)
            return false;
    }
    return true;
}

static bool is_local_variables(struct parser *parser, struct reader *body)
{
    return is_local_table(parser, body, true);
}

static bool is_local_variable_types(struct parser *parser, struct reader *body)
{
    return is_local_table(parser, body, false);
}

static bool is_record(struct parser *parser, struct reader *body)
{
    const struct classfile *file = parser->file;
    for (unsigned left = reader_u2(body); left > 0; left--) {
        uint16_t name = reader_u2(body);
        uint16_t descriptor = reader_u2(body);
        struct attributes attributes = {0};
        if (!classfile_has_tag(file, name, CONSTANT_UTF8) || !classfile_has_tag(file, descriptor, CONSTANT_UTF8) ||
            !format_is_field_name(classfile_text(file, name)) ||
            !descriptor_is_field(classfile_text(file, descriptor)) || !parser_attributes(parser, body, &attributes) ||
            !check_all(parser, attributes, ON_COMPONENT))
            return false;
    }
    return true;
}

static const struct attribute_rule {
    const char *name;
    uint8_t since_version, places;
    bool may_repeat;
    bool (*is_valid)(struct parser *parser, struct reader *body); /* NULL when the body is checked elsewhere */
} rules[] = {
    {"Code", 45, ON_METHOD, false, NULL},
    {"LineNumberTable", 45, ON_CODE, true, is_line_numbers},
    {"LocalVariableTable", 45, ON_CODE, true, is_local_variables},
    {"StackMapTable", 50, ON_CODE, false, NULL},
    {"LocalVariableTypeTable", 49, ON_CODE, true, is_local_variable_types},
    {"Signature", 49, ON_ANY_DECLARATION, false, is_text},
    {"Exceptions", 45, ON_METHOD, true, is_class_list},
    {"ConstantValue", 45, ON_FIELD, false, NULL},
    {"SourceFile", 45, ON_CLASS, false, NULL},
    {"SourceDebugExtension", 45, ON_CLASS, false, NULL},
    {"InnerClasses", 45, ON_CLASS, false, is_inner_classes},
    {"Synthetic", 45, ON_DECLARATION, true, is_empty},
    {"Deprecated", 45, ON_DECLARATION, true, is_empty},
    {"MethodParameters", 45, ON_METHOD, false, is_method_parameters},
    {"EnclosingMethod", 49, ON_CLASS, false, is_enclosing_method},
    {"AnnotationDefault", 49, ON_METHOD, false, NULL},
    {"RuntimeVisibleAnnotations", 49, ON_ANY_DECLARATION, false, NULL},
    {"RuntimeInvisibleAnnotations", 49, ON_ANY_DECLARATION, false, NULL},
    {"RuntimeVisibleTypeAnnotations", 49, ON_ANY_DECLARATION, false, NULL},
    {"RuntimeInvisibleTypeAnnotations", 49, ON_ANY_DECLARATION, false, NULL},
    {"RuntimeVisibleParameterAnnotations", 49, ON_METHOD, false, NULL},
    {"RuntimeInvisibleParameterAnnotations", 49, ON_METHOD, false, NULL},
    {"BootstrapMethods", 51, ON_CLASS, false, NULL},
    {"NestHost", 55, ON_CLASS, false, is_nest_host},
    {"NestMembers", 55, ON_CLASS, false, is_class_list},
    {"Record", 60, ON_CLASS, false, is_record},
    {"PermittedSubclasses", 61, ON_CLASS, false, is_permitted_subclasses},
};

static const struct attribute_rule *find_rule(const struct classfile *file, const char *name, enum place place)
{
    for (const struct attribute_rule *rule = rules; rule < rules + COUNT_OF(rules); rule++)
        if ((rule->places & place) && strcmp(rule->name, name) == 0)
            return file->major_version >= rule->since_version ? rule : NULL;
    return NULL;
}

static bool check_all(struct parser *parser, struct attributes attributes, enum place place)
{
    bool seen[COUNT_OF(rules)] = {false};
    for (unsigned i = 0; i < attributes.count; i++) {
        const struct attribute_rule *rule = find_rule(parser->file, attributes.items[i].name, place);
        if (rule == NULL)
            continue;
        if (seen[rule - rules] && !rule->may_repeat)
            return parser_fail(parser, "more than one %s attribute", rule->name);
        seen[rule - rules] = true;
        struct reader body = reader_of(attributes.items[i].body);
        if (rule->is_valid != NULL && !(rule->is_valid(parser, &body) && reader_finished(&body)))
            return parser_fail(parser, "invalid %s attribute", rule->name);
    }
    return true;
}

static bool check_members(struct parser *parser, const struct member_info *members, size_t count, enum place place)
{
    for (size_t i = 0; i < count; i++) {
        parser->member = &members[i];
        if (!check_all(parser, members[i].attributes, place) ||
            (members[i].code != NULL && !check_all(parser, members[i].code->attributes, ON_CODE)))
            return false;
    }
    parser->member = NULL;
    return true;
}

bool format_check_attributes(struct parser *parser)
{
    const struct classfile *file = parser->file;
    return check_members(parser, file->fields, file->field_count, ON_FIELD) &&
           check_members(parser, file->methods, file->method_count, ON_METHOD) &&
           check_all(parser, file->attributes, ON_CLASS);
}
