/* The rules for names, descriptors and access flags (JVMS 4.1 to 4.6), with the allowances that HotSpot makes for old
 * class file versions. */
#include <stdlib.h>
#include <string.h>

#include "analysis/classfile/descriptor.h"
#include "analysis/classfile/parser.h"

enum { MOST_PARAMETER_SLOTS = 255, VISIBILITY = ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED };

bool format_is_field_name(const char *name)
{
    return *name != '\0' && strpbrk(name, ".;[/") == NULL;
}

static bool is_method_name(const char *name)
{
    if (*name == '<')
        return strcmp(name, "<init>") == 0 || strcmp(name, "<clinit>") == 0;
    return *name != '\0' && strpbrk(name, ".;[/<>") == NULL;
}

static bool is_class_name(const char *name)
{
    if (*name == '[')
        return descriptor_is_field(name);
    const char *end = class_name_end(name);
    return end != NULL && *end == '\0';
}

static bool check_field_signature(struct parser *parser, const char *name, const char *descriptor)
{
    if (!format_is_field_name(name))
        return parser_fail(parser, "illegal field name \"%s\"", name);
    return descriptor_is_field(descriptor) || parser_fail(parser, "illegal field descriptor \"%s\"", descriptor);
}

static bool check_method_signature(struct parser *parser, const char *name, const char *descriptor)
{
    if (!is_method_name(name))
        return parser_fail(parser, "illegal method name \"%s\"", name);
    bool is_legal = descriptor_is_method(descriptor) && (*name != '<' || *descriptor_result(descriptor) == 'V');
    if (strcmp(name, "<clinit>") == 0 && parser->file->major_version >= 51)
        is_legal = strcmp(descriptor, "()V") == 0;
    return is_legal || parser_fail(parser, "illegal descriptor \"%s\" for the method %s", descriptor, name);
}

static bool check_name_and_type(struct parser *parser, const struct constant *constant)
{
    const char *name = classfile_text(parser->file, constant->first);
    const char *descriptor = classfile_text(parser->file, constant->second);
    return *descriptor == '(' ? check_method_signature(parser, name, descriptor)
                              : check_field_signature(parser, name, descriptor);
}

/* Spelling is checked at the NameAndType; here, that it is of the kind that the reference needs. */
static bool check_reference(struct parser *parser, uint16_t index)
{
    const struct classfile *file = parser->file;
    const struct constant *constant = &file->constants[index];
    struct member_ref member = classfile_member_ref(file, index);
    bool needs_method = constant->tag != CONSTANT_FIELDREF && constant->tag != CONSTANT_DYNAMIC;
    if (needs_method != (*member.descriptor == '('))
        return parser_fail(parser, "constant #%u has the wrong kind of descriptor, \"%s\"", index, member.descriptor);
    if (constant->tag == CONSTANT_METHODREF && strcmp(member.name, "<clinit>") == 0)
        return parser_fail(parser, "constant #%u refers to a class initializer", index);
    if (member.class_name == NULL && constant->first >= file->bootstrap_count)
        return parser_fail(parser, "constant #%u refers to the missing bootstrap method %u", index, constant->first);
    return true;
}

static bool check_method_handle(struct parser *parser, uint16_t index)
{
    const struct constant *handle = &parser->file->constants[index];
    if (handle->first < REF_INVOKE_VIRTUAL)
        return true;
    const char *name = classfile_member_ref(parser->file, handle->second).name;
    bool is_legal = handle->first == REF_NEW_INVOKE_SPECIAL ? strcmp(name, "<init>") == 0 : *name != '<';
    return is_legal || parser_fail(parser, "the method handle #%u cannot refer to %s", index, name);
}

static bool check_constant(struct parser *parser, uint16_t index)
{
    const struct classfile *file = parser->file;
    switch (file->constants[index].tag) {
    case CONSTANT_CLASS:
        return is_class_name(classfile_text(file, index)) ||
               parser_fail(parser, "illegal class name \"%s\"", classfile_text(file, index));
    case CONSTANT_METHOD_TYPE:
        return descriptor_is_method(classfile_text(file, index)) ||
               parser_fail(parser, "illegal method type \"%s\"", classfile_text(file, index));
    case CONSTANT_NAME_AND_TYPE:
        return check_name_and_type(parser, &file->constants[index]);
    case CONSTANT_FIELDREF:
    case CONSTANT_METHODREF:
    case CONSTANT_INTERFACE_METHODREF:
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC:
        return check_reference(parser, index);
    case CONSTANT_METHOD_HANDLE:
        return check_method_handle(parser, index);
    case CONSTANT_MODULE:
    case CONSTANT_PACKAGE:
        return (file->access & ACC_MODULE) || parser_fail(parser, "constant #%u belongs in a module-info", index);
    default:
        return true;
    }
}

bool format_are_class_flags(const struct classfile *file, unsigned access)
{
    bool has_java5_flags = file->major_version >= 49;
    if (!(access & ACC_INTERFACE))
        return !((access & ACC_ABSTRACT) && (access & ACC_FINAL)) && !(has_java5_flags && (access & ACC_ANNOTATION));
    if ((access & ACC_FINAL) || (has_java5_flags && (access & (ACC_SUPER | ACC_ENUM))))
        return false;
    return (access & ACC_ABSTRACT) || file->major_version < 50;
}

static bool has_one_visibility(unsigned access)
{
    return __builtin_popcount(access & VISIBILITY) <= 1;
}

static bool are_field_flags(const struct classfile *file, unsigned access)
{
    if (!(file->access & ACC_INTERFACE))
        return has_one_visibility(access) && !((access & ACC_FINAL) && (access & ACC_VOLATILE));
    unsigned required = ACC_PUBLIC | ACC_STATIC | ACC_FINAL;
    unsigned decided =
        required | VISIBILITY | ACC_VOLATILE | ACC_TRANSIENT | (file->major_version >= 49 ? ACC_ENUM : 0);
    return (access & decided) == required;
}

static bool are_interface_method_flags(unsigned version, unsigned access)
{
    if (version >= 52) {
        unsigned not_with_abstract = ACC_PRIVATE | ACC_STATIC | (version < 61 ? ACC_STRICT : 0);
        return !(access & ACC_PUBLIC) != !(access & ACC_PRIVATE) &&
               !(access & (ACC_PROTECTED | ACC_FINAL | ACC_NATIVE | ACC_SYNCHRONIZED)) &&
               !((access & ACC_ABSTRACT) && (access & not_with_abstract));
    }
    unsigned required = ACC_PUBLIC | ACC_ABSTRACT;
    unsigned forbidden = ACC_STATIC | ACC_FINAL | ACC_NATIVE;
    if (version >= 49)
        forbidden |= ACC_PRIVATE | ACC_PROTECTED | ACC_SYNCHRONIZED | ACC_STRICT;
    return (access & (required | forbidden)) == required;
}

static bool are_method_flags(const struct classfile *file, const struct member_info *method)
{
    unsigned version = file->major_version;
    unsigned access = method->access;
    if (strcmp(method->name, "<clinit>") == 0)
        return access & ACC_STATIC;
    bool is_constructor = *method->name == '<';
    if (file->access & ACC_INTERFACE)
        return !is_constructor && are_interface_method_flags(version, access);
    unsigned forbidden = 0;
    if (is_constructor) {
        forbidden = ACC_STATIC | ACC_FINAL | ACC_SYNCHRONIZED | ACC_NATIVE | ACC_ABSTRACT;
        forbidden |= version >= 49 ? ACC_BRIDGE : 0;
    } else if (access & ACC_ABSTRACT) {
        forbidden = ACC_FINAL | ACC_NATIVE | ACC_PRIVATE | ACC_STATIC;
        forbidden |= version >= 49 ? ACC_SYNCHRONIZED | (version < 61 ? ACC_STRICT : 0) : 0;
    }
    return has_one_visibility(access) && !(access & forbidden);
}

static bool check_field(struct parser *parser, const struct member_info *field)
{
    if (!are_field_flags(parser->file, field->access))
        return parser_fail(parser, "illegal field modifiers 0x%x", field->access);
    return check_field_signature(parser, field->name, field->descriptor);
}

static bool check_method(struct parser *parser, const struct member_info *method)
{
    if (!check_method_signature(parser, method->name, method->descriptor))
        return false;
    if (!are_method_flags(parser->file, method))
        return parser_fail(parser, "illegal method modifiers 0x%x", method->access);
    unsigned slots = descriptor_parameter_slots(method->descriptor) + !(method->access & ACC_STATIC);
    if (slots > MOST_PARAMETER_SLOTS)
        return parser_fail(parser, "the parameters take %u slots, more than %d", slots, MOST_PARAMETER_SLOTS);
    if (method->code != NULL && slots > method->code->max_locals)
        return parser_fail(parser, "the parameters do not fit in the %u locals", method->code->max_locals);
    return true;
}

struct signature {
    const char *name, *descriptor;
};

static int compare_signatures(const void *left, const void *right)
{
    const struct signature *one = left;
    const struct signature *other = right;
    int order = one->name == other->name ? 0 : strcmp(one->name, other->name);
    return order != 0 ? order : strcmp(one->descriptor, other->descriptor);
}

/* Frees the signatures. */
static bool check_distinct(struct parser *parser, struct signature *signatures, size_t count)
{
    qsort(signatures, count, sizeof *signatures, compare_signatures);
    bool distinct = true;
    for (size_t i = 1; distinct && i < count; i++)
        if (compare_signatures(&signatures[i - 1], &signatures[i]) == 0)
            distinct = parser_fail(parser, "%s is declared twice", signatures[i].name);
    free(signatures);
    return distinct;
}

static bool check_members(struct parser *parser, const struct member_info *members, size_t count,
                          bool (*check)(struct parser *, const struct member_info *))
{
    for (size_t i = 0; i < count; i++) {
        parser->member = &members[i];
        if (!check(parser, &members[i]))
            return false;
    }
    parser->member = NULL;
    struct signature *signatures = memory_zeroed(count, sizeof *signatures);
    for (size_t i = 0; i < count; i++)
        signatures[i] = (struct signature){members[i].name, members[i].descriptor};
    return check_distinct(parser, signatures, count);
}

static bool check_ancestry(struct parser *parser)
{
    const struct classfile *file = parser->file;
    if (*file->name == '[')
        return parser_fail(parser, "a class file cannot declare an array type");
    if (file->super_name == NULL) {
        bool is_root = (file->access & ACC_MODULE) || strcmp(file->name, "java/lang/Object") == 0;
        return (is_root && file->interface_count == 0) || parser_fail(parser, "it has no superclass");
    }
    if (*file->super_name == '[' ||
        ((file->access & ACC_INTERFACE) && strcmp(file->super_name, "java/lang/Object") != 0))
        return parser_fail(parser, "%s cannot be its superclass", file->super_name);
    for (size_t i = 0; i < file->interface_count; i++)
        if (*file->interface_names[i] == '[')
            return parser_fail(parser, "%s cannot be its interface", file->interface_names[i]);
    struct signature *signatures = memory_zeroed(file->interface_count, sizeof *signatures);
    for (size_t i = 0; i < file->interface_count; i++)
        signatures[i] = (struct signature){file->interface_names[i], ""};
    return check_distinct(parser, signatures, file->interface_count);
}

bool format_check(struct parser *parser)
{
    const struct classfile *file = parser->file;
    for (unsigned index = 1; index < file->constant_count; index++)
        if (!check_constant(parser, (uint16_t)index))
            return false;
    if (!format_are_class_flags(file, file->access))
        return parser_fail(parser, "illegal class modifiers 0x%x", file->access);
    return check_ancestry(parser) && check_members(parser, file->fields, file->field_count, check_field) &&
           check_members(parser, file->methods, file->method_count, check_method);
}
