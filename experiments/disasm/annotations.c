/* Annotations, each printed twice: with constant pool indexes, then with what they stand for. */
#include "analysis/classfile/descriptor.h"
#include "analysis/classfile/spelling.h"
#include "experiments/disasm/listing.h"

struct annotation_printer {
    struct listing *listing;
    struct reader *body;
    bool resolves;
    unsigned nesting;
};

static void put_value(struct annotation_printer *printer);

static void put_index(const struct annotation_printer *printer, const char *prefix)
{
    uint16_t index = reader_u2(printer->body);
    listing_put(printer->listing, "%s", prefix);
    if (printer->resolves)
        listing_constant(printer->listing, index);
    else
        listing_put(printer->listing, "#%u", index);
}

static void put_resolved_annotation(struct annotation_printer *printer)
{
    struct listing *listing = printer->listing;
    const char *type = listing_text(listing, reader_u2(printer->body));
    listing_put(listing, "%s", descriptor_is_field(type) ? descriptor_source_name(&listing->pool, type) : type);
    unsigned count = reader_u2(printer->body);
    if (count == 0)
        return;
    listing_line(listing, "(");
    listing->depth++;
    for (; count > 0 && !printer->body->overrun; count--) {
        put_index(printer, "");
        listing_put(listing, "=");
        put_value(printer);
        listing_end_line(listing);
    }
    listing->depth--;
    listing_put(listing, ")");
}

static void put_annotation(struct annotation_printer *printer)
{
    if (printer->resolves) {
        put_resolved_annotation(printer);
        return;
    }
    put_index(printer, "");
    listing_put(printer->listing, "(");
    for (unsigned i = 0, count = reader_u2(printer->body); i < count && !printer->body->overrun; i++) {
        put_index(printer, i > 0 ? "," : "");
        listing_put(printer->listing, "=");
        put_value(printer);
    }
    listing_put(printer->listing, ")");
}

static void put_resolved_constant(const struct annotation_printer *printer, unsigned tag)
{
    struct listing *listing = printer->listing;
    struct reader peek = *printer->body;
    uint16_t index = reader_u2(&peek);
    if ((tag == 'Z' || tag == 'C') && classfile_has_tag(listing->file, index, CONSTANT_INTEGER)) {
        uint16_t value = (uint16_t)listing->file->constants[reader_u2(printer->body)].bits32;
        if (tag == 'Z')
            listing_put(listing, "%s", value != 0 ? "true" : "false");
        else
            listing_put(listing, "'%s'", spelling_unit(&listing->pool, value));
        return;
    }
    put_index(printer, tag == 's'   ? "\""
                       : tag == 'c' ? "class "
                       : tag == 'B' ? "(byte) "
                       : tag == 'S' ? "(short) "
                                    : "");
    if (tag == 's')
        listing_put(listing, "\"");
}

static void put_value(struct annotation_printer *printer)
{
    struct reader *body = printer->body;
    if (printer->nesting == LIMIT_NESTING) {
        listing_put(printer->listing, "...");
        reader_has(body, SIZE_MAX); /* gives up on the rest */
        return;
    }
    printer->nesting++;
    unsigned tag = reader_u1(body);
    if (!printer->resolves || tag == '@' || tag == '[')
        listing_put(printer->listing, "%c", tag);
    if (tag == '@') {
        put_annotation(printer);
    } else if (tag == '[') {
        for (unsigned i = 0, count = reader_u2(body); i < count && !body->overrun; i++) {
            listing_put(printer->listing, "%s", i > 0 ? "," : "");
            put_value(printer);
        }
        listing_put(printer->listing, "]");
    } else if (printer->resolves) {
        put_resolved_constant(printer, tag);
    } else {
        put_index(printer, "");
    }
    if (tag == 'e')
        put_index(printer, ".");
    printer->nesting--;
}

static void print_twice(struct listing *listing, struct reader *body, void (*put)(struct annotation_printer *),
                        const char *first_ending)
{
    struct reader copy = *body;
    put(&(struct annotation_printer){.listing = listing, .body = &copy});
    listing_line(listing, "%s", first_ending);
    listing->depth++;
    put(&(struct annotation_printer){.listing = listing, .body = body, .resolves = true});
    listing_end_line(listing);
    listing->depth--;
}

static void print_annotations(struct listing *listing, struct reader *body, bool have_targets)
{
    listing_end_line(listing);
    for (unsigned i = 0, count = reader_u2(body); i < count && !body->overrun; i++) {
        listing_put(listing, "%u: ", i);
        print_twice(listing, body, put_annotation, have_targets ? listing_type_target(listing, body) : "");
    }
}

void listing_annotations(struct listing *listing, struct reader *body)
{
    print_annotations(listing, body, false);
}

void listing_type_annotations(struct listing *listing, struct reader *body)
{
    print_annotations(listing, body, true);
}

void listing_parameter_annotations(struct listing *listing, struct reader *body)
{
    listing_end_line(listing);
    for (unsigned i = 0, count = reader_u1(body); i < count && !body->overrun; i++) {
        listing_put(listing, "parameter %u:", i);
        listing->depth++;
        listing_annotations(listing, body);
        listing->depth--;
    }
}

void listing_annotation_default(struct listing *listing, struct reader *body)
{
    listing_end_line(listing);
    listing_put(listing, "default_value: ");
    print_twice(listing, body, put_value, "");
}
