/* The order of a listing's parts. */
#include "experiments/disasm/listing.h"

static void print_class_index(struct listing *listing, const char *label, uint16_t index)
{
    listing_put(listing, "%s: #%u", label, index);
    if (index != 0) {
        listing_comment(listing);
        listing_constant(listing, index);
    }
    listing_end_line(listing);
}

static void print_heading(struct listing *listing, const char *origin)
{
    const struct classfile *file = listing->file;
    listing_line(listing, "Classfile %s", origin);
    listing_line(listing, "  size %zu bytes", file->bytes.length);
    if (file->source_file != NULL)
        listing_line(listing, "  Compiled from \"%s\"", file->source_file);
    if (!listing_module_declaration(listing))
        listing_class_declaration(listing);
    listing->depth++;
    listing_line(listing, "minor version: %u", file->minor_version);
    listing_line(listing, "major version: %u", file->major_version);
    listing_flags(listing, FLAGS_OF_CLASS, file->access);
    print_class_index(listing, "this_class", file->this_class);
    print_class_index(listing, "super_class", file->super_class);
    listing_line(listing, "interfaces: %u, fields: %u, methods: %u, attributes: %u", file->interface_count,
                 file->field_count, file->method_count, file->attributes.count);
    listing->depth--;
}

static void print_member(struct listing *listing, enum flag_owner owner, const struct member_info *member)
{
    listing->method = owner == FLAGS_OF_METHOD ? member : NULL;
    listing->depth++;
    listing_member_declaration(listing, member);
    listing->depth++;
    listing_flags(listing, owner, member->access);
    listing_attributes(listing, member->attributes);
    listing->depth -= 2;
    listing->method = NULL;
}

static bool shows(const struct listing *listing, const struct member_info *method)
{
    return listing->shows == NULL || listing->shows(listing->context, listing->file, method);
}

bool listing_print_class(struct listing *listing, const char *origin)
{
    const struct classfile *file = listing->file;
    bool is_whole = listing->shows == NULL;
    unsigned shown_count = 0;
    for (unsigned i = 0; i < file->method_count; i++)
        shown_count += shows(listing, &file->methods[i]);
    if (!is_whole && shown_count == 0)
        return false;
    print_heading(listing, origin);
    if (is_whole)
        listing_constant_pool(listing);
    listing_line(listing, "{");
    for (unsigned i = 0; is_whole && i < file->field_count; i++) {
        print_member(listing, FLAGS_OF_FIELD, &file->fields[i]);
        listing_end_line(listing);
    }
    for (unsigned i = 0; i < file->method_count; i++) {
        if (!shows(listing, &file->methods[i]))
            continue;
        print_member(listing, FLAGS_OF_METHOD, &file->methods[i]);
        if (--shown_count > 0)
            listing_end_line(listing);
    }
    listing_line(listing, "}");
    if (is_whole)
        listing_attributes(listing, file->attributes);
    return true;
}
