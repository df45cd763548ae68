/* The attributes of a module-info.class (JVMS 4.7.25). */
#include "experiments/disasm/listing.h"

enum { ACC_OPEN = 0x20, ACC_TRANSITIVE = 0x20, ACC_STATIC_PHASE = 0x40 };

static uint16_t put_index(struct listing *listing, struct reader *body)
{
    uint16_t index = reader_u2(body);
    listing_put(listing, "#%u", index);
    return index;
}

static void print_constant(struct listing *listing, struct reader *body, const char *prefix)
{
    uint16_t index = put_index(listing, body);
    if (index != 0) {
        listing_comment(listing);
        listing_put(listing, "%s", prefix);
        listing_constant(listing, index);
    }
    listing_end_line(listing);
}

/* The same bit means "open" in a module and "transitive" in what it requires. */
static void put_flagged(struct listing *listing, struct reader *body, const char *open_or_transitive)
{
    uint16_t index = put_index(listing, body);
    uint16_t flags = reader_u2(body);
    listing_put(listing, ",%x", flags);
    listing_comment(listing);
    listing_constant(listing, index);
    listing_put(listing, "%s%s%s%s", flags & ACC_TRANSITIVE ? open_or_transitive : "",
                flags & ACC_STATIC_PHASE ? " ACC_STATIC_PHASE" : "", flags & ACC_SYNTHETIC ? " ACC_SYNTHETIC" : "",
                flags & ACC_MANDATED ? " ACC_MANDATED" : "");
}

/* Ends a row with the modules that it is open to, or the classes that it is provided with. */
static void print_partners(struct listing *listing, struct reader *body, const char *word)
{
    unsigned count = reader_u2(body);
    if (count > 0)
        listing_put(listing, " %s ... %u", word, count);
    listing_end_line(listing);
    listing->depth++;
    for (; count > 0 && reader_has(body, 2); count--)
        print_constant(listing, body, pool_format(&listing->pool, "... %s ", word));
    listing->depth--;
}

static void print_requirement(struct listing *listing, struct reader *body)
{
    put_flagged(listing, body, " ACC_TRANSITIVE");
    listing_end_line(listing);
    print_constant(listing, body, "");
}

static void print_package(struct listing *listing, struct reader *body)
{
    put_flagged(listing, body, "");
    print_partners(listing, body, "to");
}

static void print_use(struct listing *listing, struct reader *body)
{
    print_constant(listing, body, "");
}

static void print_provision(struct listing *listing, struct reader *body)
{
    uint16_t service = put_index(listing, body);
    listing_comment(listing);
    listing_constant(listing, service);
    print_partners(listing, body, "with");
}

static void print_table(struct listing *listing, struct reader *body, const char *title,
                        void (*print_row)(struct listing *, struct reader *))
{
    unsigned count = reader_u2(body);
    listing_put(listing, "%u", count);
    listing_comment(listing);
    listing_line(listing, "%s", title);
    listing->depth++;
    for (; count > 0 && reader_has(body, 2); count--)
        print_row(listing, body);
    listing->depth--;
}

void listing_module(struct listing *listing, struct reader *body)
{
    listing_end_line(listing);
    put_flagged(listing, body, " ACC_OPEN");
    listing_end_line(listing);
    print_constant(listing, body, "");
    print_table(listing, body, "requires", print_requirement);
    print_table(listing, body, "exports", print_package);
    print_table(listing, body, "opens", print_package);
    print_table(listing, body, "uses", print_use);
    print_table(listing, body, "provides", print_provision);
}

static const char *name_at(struct listing *listing, uint16_t index, enum constant_tag tag)
{
    return classfile_has_tag(listing->file, index, tag) ? classfile_text(listing->file, index)
                                                        : listing_text(listing, index);
}

void listing_module_packages(struct listing *listing, struct reader *body)
{
    listing_end_line(listing);
    for (unsigned left = reader_u2(body); left > 0 && reader_has(body, 2); left--) {
        char *name = pool_format(&listing->pool, "%s", name_at(listing, put_index(listing, body), CONSTANT_PACKAGE));
        for (char *slash = name; (slash = strchr(slash, '/')) != NULL;)
            *slash = '.';
        listing_comment(listing);
        listing_line(listing, "%s", name);
    }
}

bool listing_module_declaration(struct listing *listing)
{
    const struct attribute *attribute = attributes_find(listing->file->attributes, "Module");
    if (!(listing->file->access & ACC_MODULE) || attribute == NULL)
        return false;
    struct reader body = reader_of(attribute->body);
    const char *name = name_at(listing, reader_u2(&body), CONSTANT_MODULE);
    uint16_t flags = reader_u2(&body);
    uint16_t version = reader_u2(&body);
    listing_line(listing, "%smodule %s%s%s", flags & ACC_OPEN ? "open " : "", name, version != 0 ? "@" : "",
                 version != 0 ? listing_text(listing, version) : "");
    return true;
}
