#include "analysis/classfile/descriptor.h"
#include "experiments/disasm/listing.h"
#include "experiments/disasm/signature.h"

enum {
    CLASS = 1 << FLAGS_OF_CLASS,
    INNER = 1 << FLAGS_OF_INNER_CLASS,
    FIELD = 1 << FLAGS_OF_FIELD,
    METHOD = 1 << FLAGS_OF_METHOD,
};

static const struct flag {
    enum access_flag bit;
    unsigned owners;
    const char *name, *modifier;
} flags[] = {
    {ACC_PUBLIC, CLASS | INNER | FIELD | METHOD, "PUBLIC", "public"},
    {ACC_PRIVATE, INNER | FIELD | METHOD, "PRIVATE", "private"},
    {ACC_PROTECTED, INNER | FIELD | METHOD, "PROTECTED", "protected"},
    {ACC_STATIC, INNER | FIELD | METHOD, "STATIC", "static"},
    {ACC_FINAL, CLASS | INNER | FIELD | METHOD, "FINAL", "final"},
    {ACC_SUPER, CLASS, "SUPER", NULL},
    {ACC_SYNCHRONIZED, METHOD, "SYNCHRONIZED", "synchronized"},
    {ACC_VOLATILE, FIELD, "VOLATILE", "volatile"},
    {ACC_BRIDGE, METHOD, "BRIDGE", NULL},
    {ACC_TRANSIENT, FIELD, "TRANSIENT", "transient"},
    {ACC_VARARGS, METHOD, "VARARGS", NULL},
    {ACC_NATIVE, METHOD, "NATIVE", "native"},
    {ACC_INTERFACE, CLASS, "INTERFACE", NULL},
    {ACC_ABSTRACT, CLASS | INNER | METHOD, "ABSTRACT", "abstract"},
    {ACC_STRICT, METHOD, "STRICT", "strictfp"},
    {ACC_SYNTHETIC, CLASS | FIELD | METHOD, "SYNTHETIC", NULL},
    {ACC_ANNOTATION, CLASS, "ANNOTATION", NULL},
    {ACC_ENUM, CLASS | FIELD, "ENUM", NULL},
    {ACC_MODULE, CLASS, "MODULE", NULL},
};

static bool has_flag(const struct flag *flag, enum flag_owner owner, unsigned access)
{
    return (access & flag->bit) && (flag->owners >> owner & 1);
}

void listing_modifiers(struct listing *listing, enum flag_owner owner, unsigned access)
{
    if (owner <= FLAGS_OF_INNER_CLASS && (access & ACC_INTERFACE))
        access &= ~(unsigned)ACC_ABSTRACT;
    for (const struct flag *flag = flags; flag < flags + COUNT_OF(flags); flag++)
        if (has_flag(flag, owner, access) && flag->modifier != NULL)
            listing_put(listing, "%s ", flag->modifier);
}

void listing_flags(struct listing *listing, enum flag_owner owner, unsigned access)
{
    listing_put(listing, "flags: (0x%04x)", access);
    const char *separator = "";
    for (const struct flag *flag = flags; flag < flags + COUNT_OF(flags); flag++) {
        if (has_flag(flag, owner, access)) {
            listing_put(listing, "%s ACC_%s", separator, flag->name);
            separator = ",";
            access &= ~(unsigned)flag->bit;
        }
    }
    for (unsigned bit = 1U << 15; bit != 0; bit >>= 1) {
        if (access & bit) {
            listing_put(listing, "%s 0x%x", separator, bit);
            separator = ",";
        }
    }
    listing_end_line(listing);
}

static bool find_signature(struct listing *listing, struct attributes attributes, struct signature *signature)
{
    const struct attribute *attribute = attributes_find(attributes, "Signature");
    return attribute != NULL && attribute->body.length == 2 &&
           signature_spell(&listing->pool, listing_text(listing, big_endian_u2(attribute->body.data)), signature);
}

void listing_class_declaration(struct listing *listing)
{
    const struct classfile *file = listing->file;
    bool is_interface = file->access & ACC_INTERFACE;
    const char *before_interfaces = is_interface ? " extends " : " implements ";
    listing_modifiers(listing, FLAGS_OF_CLASS, file->access);
    listing_put(listing, "%s %s", is_interface ? "interface" : "class", class_source_name(&listing->pool, file->name));
    struct signature signature;
    if (find_signature(listing, file->attributes, &signature)) {
        listing_put(listing, "%s", signature.type_parameters);
        if (!is_interface)
            listing_put(listing, " extends %s", signature.type);
        listing_line(listing, "%s%s", *signature.rest != '\0' ? before_interfaces : "", signature.rest);
        return;
    }
    if (file->super_name != NULL && strcmp(file->super_name, "java/lang/Object") != 0)
        listing_put(listing, " extends %s", class_source_name(&listing->pool, file->super_name));
    for (unsigned i = 0; i < file->interface_count; i++)
        listing_put(listing, "%s%s", i == 0 ? before_interfaces : ",",
                    class_source_name(&listing->pool, file->interface_names[i]));
    listing_end_line(listing);
}

const char *listing_class_name(struct listing *listing, uint16_t index)
{
    const char *name = listing_text(listing, index);
    return classfile_has_tag(listing->file, index, CONSTANT_CLASS) ? class_source_name(&listing->pool, name) : name;
}

void listing_class_names(struct listing *listing, struct reader *list)
{
    for (unsigned i = 0, count = reader_u2(list); i < count && reader_has(list, 2); i++)
        listing_put(listing, "%s%s", i > 0 ? ", " : "", listing_class_name(listing, reader_u2(list)));
}

static void put_thrown(struct listing *listing, const struct member_info *method, const char *generic)
{
    const struct attribute *attribute = attributes_find(method->attributes, "Exceptions");
    if (attribute == NULL)
        return;
    listing_put(listing, " throws %s", generic);
    struct reader body = reader_of(attribute->body);
    if (*generic == '\0')
        listing_class_names(listing, &body);
}

static void put_method(struct listing *listing, const struct member_info *method, const struct signature *signature)
{
    listing_modifiers(listing, FLAGS_OF_METHOD, method->access);
    if (strcmp(method->name, "<clinit>") == 0) {
        listing_put(listing, "{}");
        return;
    }
    if ((listing->file->access & ACC_INTERFACE) && !(method->access & (ACC_ABSTRACT | ACC_STATIC | ACC_PRIVATE)))
        listing_put(listing, "default ");
    if (*signature->type_parameters != '\0')
        listing_put(listing, "%s ", signature->type_parameters);
    if (*method->name == '<')
        listing_put(listing, "%s", class_source_name(&listing->pool, listing->file->name));
    else
        listing_put(listing, "%s %s", signature->type, method->name);
    int length = (int)strlen(signature->parameters);
    bool has_dots = (method->access & ACC_VARARGS) && length > 2 && signature->parameters[length - 1] == ']';
    listing_put(listing, "(%.*s%s)", has_dots ? length - 2 : length, signature->parameters, has_dots ? "..." : "");
    put_thrown(listing, method, signature->rest);
}

void listing_member_declaration(struct listing *listing, const struct member_info *member)
{
    struct signature signature;
    /* A class name may hold characters that a signature cannot. */
    if (!find_signature(listing, member->attributes, &signature) &&
        !signature_spell(&listing->pool, member->descriptor, &signature))
        signature = (struct signature){"", "", member->descriptor, ""};
    if (*member->descriptor == '(') {
        put_method(listing, member, &signature);
    } else {
        listing_modifiers(listing, FLAGS_OF_FIELD, member->access);
        listing_put(listing, "%s %s", signature.type, member->name);
    }
    listing_line(listing, ";");
    listing->depth++;
    listing_line(listing, "descriptor: %s", member->descriptor);
    listing->depth--;
}
