/* Field offsets. Instances get the sizes that HotSpot gives them, so that byte counts can be compared: primitives from
 * the widest down, then references, each in the smallest gap that holds it, a superclass's gaps included. */
#include <string.h>

#include "analysis/classfile/reader.h"
#include "analysis/classpath/jdk.h"
#include "analysis/jdk/versions.h"
#include "vm/execution/link/linker.h"

enum { CONTENDED_PADDING_BYTES = 128, NOT_CONTENDED = -1, OWN_GROUP = 0 };

/* Fields that the machine needs, or that HotSpot has and that count toward an instance's size. */
static const struct injected_field {
    const char *class_name, *name, *descriptor;
    struct jdk_range jdks;
} injected_fields[] = {
    {"java/lang/Class", "vmclass", .descriptor = "I"},
    {"java/lang/Class", "protectionDomain", "Ljava/lang/Object;", UNTIL(21)},
    {"java/lang/Class", "signers", "Ljava/lang/Object;", UNTIL(21)},
    {"java/lang/ClassLoader", "vmloader", .descriptor = "J"},
    {"java/lang/Module", "vmmodule", .descriptor = "J"},
    {"java/lang/StackFrameInfo", "version", .descriptor = "S"},
    {"java/lang/Thread", "vmcurrent", "Ljava/lang/Object;", SINCE(21)},
    {"java/lang/Thread", "vmscopedValueCache", "Ljava/lang/Object;", SINCE(21)},
    {"java/lang/Thread", "jvmti_transition_count", "I", SINCE(21)},
    {"java/lang/Thread", "jvmti_is_in_transition", "Z", SINCE(21)},
    {"java/lang/Thread", "jfr_epoch", "S", SINCE(21)},
    {"java/lang/VirtualThread", "objectWaiter", "J", SINCE(25)},
    {"java/lang/invoke/CallSite", "vmdependencies", "J", SINCE(21)},
    {"java/lang/invoke/CallSite", "last_cleanup", "J", SINCE(21)},
    {"java/lang/invoke/ResolvedMethodName", "vmtarget", "J", SINCE(25)},
    {"java/lang/invoke/MemberName", "vmindex", .descriptor = "J"},
    {"java/lang/invoke/MethodHandleNatives$CallSiteContext", "vmdependencies", .descriptor = "J"},
    {"java/lang/invoke/MethodHandleNatives$CallSiteContext", "last_cleanup", .descriptor = "J"},
};

static void add_field(struct class *class, const struct member_info *info, const char *name, const char *descriptor)
{
    class->fields[class->field_count++] = (struct field){.class = class,
                                                         .info = info,
                                                         .name = name,
                                                         .descriptor = descriptor,
                                                         .access = info != NULL ? info->access : ACC_PRIVATE,
                                                         .type = descriptor_type(descriptor),
                                                         .name_hash = member_hash(name)};
}

static void create_fields(struct class *class)
{
    const struct injected_field *injected[COUNT_OF(injected_fields)];
    size_t injected_count = 0;
    if (class->loader->kind == LOADER_BOOT)
        for (size_t i = 0; i < COUNT_OF(injected_fields); i++)
            if (strcmp(injected_fields[i].class_name, class->name) == 0 &&
                jdk_range_has(injected_fields[i].jdks, class->group->vm->jdk->feature_version))
                injected[injected_count++] = &injected_fields[i];

    const struct classfile *file = class->file;
    class->fields = group_new_metadata(class->group, (file->field_count + injected_count) * sizeof(struct field));
    for (unsigned i = 0; i < file->field_count; i++)
        add_field(class, &file->fields[i], file->fields[i].name, file->fields[i].descriptor);
    for (size_t i = 0; i < injected_count; i++)
        add_field(class, NULL, injected[i]->name, injected[i]->descriptor);
}

static uint32_t aligned(uint32_t offset, uint32_t alignment)
{
    return (offset + alignment - 1) & ~(alignment - 1);
}

static void add_gap(struct layout *layout, uint32_t start, uint32_t end)
{
    if (start < end && layout->gap_count < GAP_LIMIT)
        layout->gaps[layout->gap_count++] = (struct gap){start, end - start};
}

static bool is_tighter(const struct gap *gap, const struct gap *best)
{
    return best == NULL || gap->size_bytes < best->size_bytes ||
           (gap->size_bytes == best->size_bytes && gap->offset > best->offset);
}

static uint32_t place(struct layout *layout, uint32_t size_bytes)
{
    struct gap *best = NULL;
    for (struct gap *gap = layout->gaps; gap < layout->gaps + layout->gap_count; gap++)
        if (aligned(gap->offset, size_bytes) + size_bytes <= gap->offset + gap->size_bytes && is_tighter(gap, best))
            best = gap;
    if (best == NULL) {
        uint32_t offset = aligned(layout->end, size_bytes);
        if (!layout->is_contended)
            add_gap(layout, layout->end, offset);
        layout->end = layout->last_field_end = offset + size_bytes;
        return offset;
    }
    struct gap used = *best;
    *best = layout->gaps[--layout->gap_count];
    uint32_t offset = aligned(used.offset, size_bytes);
    add_gap(layout, used.offset, offset);
    add_gap(layout, offset + size_bytes, used.offset + used.size_bytes);
    return offset;
}

static void pad(struct layout *layout)
{
    layout->is_contended = true;
    layout->gap_count = 0;
    layout->end += CONTENDED_PADDING_BYTES;
}

/* The constant that names the group of an @Contended declaration, OWN_GROUP if it has no name, or NOT_CONTENDED. Only
 * the JDK may use the annotation, and it gives such a declaration no other. */
static int32_t contention_group(const struct class *class, struct attributes attributes)
{
    if (class->file->origin != CLASSFILE_JDK || attributes.count == 0)
        return NOT_CONTENDED;
    const struct attribute *annotations = attributes_find(attributes, "RuntimeVisibleAnnotations");
    if (annotations == NULL)
        return NOT_CONTENDED;
    struct reader reader = reader_of(annotations->body);
    reader_u2(&reader);
    uint16_t type = reader_u2(&reader);
    if (!classfile_has_tag(class->file, type, CONSTANT_UTF8) ||
        strcmp(classfile_text(class->file, type), "Ljdk/internal/vm/annotation/Contended;") != 0)
        return NOT_CONTENDED;
    if (reader_u2(&reader) == 0)
        return OWN_GROUP;
    reader_u2(&reader); /* the element's name */
    reader_u1(&reader); /* its tag */
    return reader_u2(&reader);
}

static int32_t group_of(const struct field *field)
{
    return field->info == NULL ? NOT_CONTENDED : contention_group(field->class, field->info->attributes);
}

static bool is_unplaced(const struct field *field)
{
    return field->offset == 0 && !(field->access & ACC_STATIC);
}

static void place_group(struct class *class, int32_t group)
{
    static const uint32_t primitive_sizes[] = {8, 4, 2, 1};
    struct layout *layout = &class->details->layout;
    struct field *end = class->fields + class->field_count;
    for (size_t i = 0; i < COUNT_OF(primitive_sizes); i++)
        for (struct field *field = class->fields; field < end; field++)
            if (is_unplaced(field) && field->type != TYPE_REFERENCE &&
                type_size_bytes(field->type) == primitive_sizes[i] && group_of(field) == group)
                field->offset = place(layout, primitive_sizes[i]);
    for (struct field *field = class->fields; field < end; field++)
        if (is_unplaced(field) && group_of(field) == group)
            field->offset = place(layout, sizeof(jref));
}

static void place_instance_fields(struct class *class)
{
    struct layout *layout = &class->details->layout;
    *layout =
        class->super != NULL ? class->super->details->layout : (struct layout){.last_field_end = sizeof(struct object)};
    layout->end = layout->last_field_end;
    if (layout->is_contended)
        pad(layout);

    bool needs_tail_padding = contention_group(class, class->file->attributes) != NOT_CONTENDED;
    if (needs_tail_padding)
        pad(layout);
    place_group(class, NOT_CONTENDED);
    for (struct field *field = class->fields; field < class->fields + class->field_count; field++) {
        if (!is_unplaced(field))
            continue;
        needs_tail_padding = true;
        pad(layout);
        if (group_of(field) == OWN_GROUP)
            field->offset = place(layout, type_size_bytes(field->type));
        else
            place_group(class, group_of(field));
    }
    if (needs_tail_padding)
        pad(layout);
    class->instance_size_bytes = aligned(layout->end, OBJECT_ALIGNMENT);
}

static bool is_instance_reference(const struct field *field)
{
    return field->type == TYPE_REFERENCE && !(field->access & ACC_STATIC);
}

static void list_references(struct class *class)
{
    if (class->super != NULL) {
        class->ref_count = class->super->ref_count;
        class->ref_offsets = class->super->ref_offsets;
    }
    uint32_t added = 0;
    for (uint32_t i = 0; i < class->field_count; i++)
        added += is_instance_reference(&class->fields[i]);
    if (added == 0)
        return;
    uint32_t *offsets = group_new_metadata(class->group, (class->ref_count + added) * sizeof *offsets);
    for (uint32_t i = 0; i < class->ref_count; i++)
        offsets[i] = class->ref_offsets[i];
    for (uint32_t i = 0; i < class->field_count; i++)
        if (is_instance_reference(&class->fields[i]))
            offsets[class->ref_count++] = class->fields[i].offset;
    class->ref_offsets = offsets;
}

void layout_fields(struct class *class)
{
    create_fields(class);
    place_instance_fields(class);
    list_references(class);
    for (struct field *field = class->fields; field < class->fields + class->field_count; field++)
        if (field->access & ACC_STATIC)
            field->offset = field->type == TYPE_REFERENCE
                                ? group_new_static_ref(class->group)
                                : group_new_static_data(class->group, type_size_bytes(field->type));
}
