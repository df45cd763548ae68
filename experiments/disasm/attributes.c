/* Chooses each attribute's printer, and holds the small ones. An attribute without one is shown as bytes. */
#include "experiments/disasm/listing.h"

enum { BYTES_PER_LINE = 16 };

static void print_rows(struct listing *listing, struct reader *body, const char *heading,
                       void (*print_row)(struct listing *, struct reader *))
{
    listing_end_line(listing);
    if (heading != NULL)
        listing_line(listing, "%s", heading);
    for (unsigned left = reader_u2(body); left > 0 && reader_has(body, 1); left--)
        print_row(listing, body);
}

static void print_constant(struct listing *listing, struct reader *body)
{
    listing_constant(listing, reader_u2(body));
    listing_end_line(listing);
}

static void print_classes(struct listing *listing, struct reader *body)
{
    print_rows(listing, body, NULL, print_constant);
}

static void print_operand(struct listing *listing, struct reader *body)
{
    listing_put(listing, " ");
    listing_operand(listing, reader_u2(body));
    listing_end_line(listing);
}

static void print_marker(struct listing *listing, struct reader *body)
{
    (void)body;
    listing_line(listing, " true");
}

static void print_source_file(struct listing *listing, struct reader *body)
{
    listing_line(listing, " \"%s\"", listing_text(listing, reader_u2(body)));
}

/* These comments line up with the heading's indentation, not the body's. */
static void open_comment(struct listing *listing)
{
    listing->depth--;
    listing_comment(listing);
    listing->depth++;
}

static void print_signature(struct listing *listing, struct reader *body)
{
    uint16_t index = reader_u2(body);
    listing_put(listing, " #%u", index);
    open_comment(listing);
    listing_line(listing, "%s", listing_text(listing, index));
}

static void print_enclosing_method(struct listing *listing, struct reader *body)
{
    uint16_t class_index = reader_u2(body);
    uint16_t method = reader_u2(body);
    listing_put(listing, " #%u.#%u", class_index, method);
    open_comment(listing);
    listing_put(listing, "%s", listing_class_name(listing, class_index));
    if (classfile_has_tag(listing->file, method, CONSTANT_NAME_AND_TYPE))
        listing_put(listing, ".%s", listing_text(listing, listing->file->constants[method].first));
    listing_end_line(listing);
}

static void print_exceptions(struct listing *listing, struct reader *body)
{
    listing_end_line(listing);
    listing_put(listing, "throws ");
    listing_class_names(listing, body);
    listing_end_line(listing);
}

static void print_line_number(struct listing *listing, struct reader *body)
{
    uint16_t bci = reader_u2(body);
    listing_line(listing, "line %u: %u", reader_u2(body), bci);
}

static void print_line_numbers(struct listing *listing, struct reader *body)
{
    print_rows(listing, body, NULL, print_line_number);
}

static void print_local(struct listing *listing, struct reader *body)
{
    struct local_variable local;
    if (classfile_read_local(listing->file, body, &local))
        listing_line(listing, "%5u %7u %5u %5s   %s", local.start_bci, local.length, local.slot, local.name,
                     local.descriptor);
}

static void print_locals(struct listing *listing, struct reader *body)
{
    print_rows(listing, body, "Start  Length  Slot  Name   Signature", print_local);
}

static void print_parameters(struct listing *listing, struct reader *body)
{
    listing_end_line(listing);
    listing_line(listing, "%-30s Flags", "Name");
    for (unsigned left = reader_u1(body); left > 0 && reader_has(body, 4); left--) {
        uint16_t name = reader_u2(body);
        uint16_t access = reader_u2(body);
        listing_line(listing, "%-30s %s%s%s", name != 0 ? listing_text(listing, name) : "<no name>",
                     access & ACC_FINAL ? "final " : "", access & ACC_MANDATED ? "mandated " : "",
                     access & ACC_SYNTHETIC ? "synthetic" : "");
    }
}

static void print_inner_class(struct listing *listing, struct reader *body)
{
    uint16_t inner = reader_u2(body);
    uint16_t outer = reader_u2(body);
    uint16_t name = reader_u2(body);
    listing_modifiers(listing, FLAGS_OF_INNER_CLASS, reader_u2(body));
    if (name != 0)
        listing_put(listing, "#%u= ", name);
    listing_put(listing, "#%u", inner);
    if (outer != 0)
        listing_put(listing, " of #%u", outer);
    listing_put(listing, ";");
    listing_comment(listing);
    if (name != 0)
        listing_put(listing, "%s=", listing_text(listing, name));
    listing_operand(listing, inner);
    if (outer != 0) {
        listing_put(listing, " of ");
        listing_operand(listing, outer);
    }
    listing_end_line(listing);
}

static void print_inner_classes(struct listing *listing, struct reader *body)
{
    print_rows(listing, body, NULL, print_inner_class);
}

static void print_numbered_constant(struct listing *listing, struct reader *body)
{
    struct reader peek = *body;
    listing_put(listing, "#%u ", reader_u2(&peek));
    print_constant(listing, body);
}

static void print_bootstraps(struct listing *listing, struct reader *body)
{
    listing_end_line(listing);
    for (unsigned i = 0, count = reader_u2(body); i < count && reader_has(body, 4); i++) {
        listing_put(listing, "%u: ", i);
        print_numbered_constant(listing, body);
        listing_put(listing, "  Method arguments:");
        listing->depth += 2;
        print_rows(listing, body, NULL, print_numbered_constant);
        listing->depth -= 2;
    }
}

static void print_component(struct listing *listing, struct reader *body)
{
    /* The listing's own pool does not outlast a line. */
    struct pool pool = {0};
    struct member_info component = {.name = pool_format(&pool, "%s", listing_text(listing, reader_u2(body)))};
    component.descriptor = pool_format(&pool, "%s", listing_text(listing, reader_u2(body)));
    uint16_t count = reader_u2(body);
    struct attribute *items = POOL_NEW(&pool, struct attribute, count);
    component.attributes.items = items;
    for (; component.attributes.count < count && reader_has(body, 1); items++, component.attributes.count++) {
        items->name = pool_format(&pool, "%s", listing_text(listing, reader_u2(body)));
        items->body = reader_bytes(body, reader_u4(body));
    }
    listing_member_declaration(listing, &component);
    listing->depth++;
    if (listing->depth < LIMIT_NESTING)
        listing_attributes(listing, component.attributes);
    listing->depth--;
    listing_end_line(listing);
    pool_free(&pool);
}

static void print_record(struct listing *listing, struct reader *body)
{
    print_rows(listing, body, NULL, print_component);
}

static void print_bytes(struct listing *listing, struct reader *body)
{
    listing_line(listing, " length = 0x%zX", reader_left(body));
    for (unsigned count = 1; reader_left(body) > 0; count++) {
        listing_put(listing, " %02X", reader_u1(body));
        if (count % BYTES_PER_LINE == 0 || reader_left(body) == 0)
            listing_end_line(listing);
    }
}

static const struct printer {
    const char *name;
    void (*print)(struct listing *listing, struct reader *body);
} printers[] = {
    {"Code", listing_code},
    {"LineNumberTable", print_line_numbers},
    {"LocalVariableTable", print_locals},
    {"LocalVariableTypeTable", print_locals},
    {"StackMapTable", listing_stack_map},
    {"Signature", print_signature},
    {"Exceptions", print_exceptions},
    {"ConstantValue", print_operand},
    {"SourceFile", print_source_file},
    {"InnerClasses", print_inner_classes},
    {"EnclosingMethod", print_enclosing_method},
    {"NestHost", print_operand},
    {"NestMembers", print_classes},
    {"PermittedSubclasses", print_classes},
    {"BootstrapMethods", print_bootstraps},
    {"MethodParameters", print_parameters},
    {"Record", print_record},
    {"Deprecated", print_marker},
    {"Synthetic", print_marker},
    {"AnnotationDefault", listing_annotation_default},
    {"RuntimeVisibleAnnotations", listing_annotations},
    {"RuntimeInvisibleAnnotations", listing_annotations},
    {"RuntimeVisibleParameterAnnotations", listing_parameter_annotations},
    {"RuntimeInvisibleParameterAnnotations", listing_parameter_annotations},
    {"RuntimeVisibleTypeAnnotations", listing_type_annotations},
    {"RuntimeInvisibleTypeAnnotations", listing_type_annotations},
    {"Module", listing_module},
    {"ModulePackages", listing_module_packages},
    {NULL, print_bytes},
};

void listing_attributes(struct listing *listing, struct attributes attributes)
{
    for (unsigned i = 0; i < attributes.count; i++) {
        const struct printer *printer = printers;
        while (printer->name != NULL && strcmp(printer->name, attributes.items[i].name) != 0)
            printer++;
        struct reader body = reader_of(attributes.items[i].body);
        listing_put(listing, "%s:", attributes.items[i].name);
        listing->depth++;
        printer->print(listing, &body);
        listing->depth--;
    }
}
