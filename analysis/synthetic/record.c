/* ObjectMethods: equals, hashCode and toString of a record. */
#include "analysis/synthetic/bootstrap.h"
#include "analysis/synthetic/concat.h"
#include "analysis/synthetic/writer.h"

/* The limits keep the format string within a constant, and the code within a branch's reach. */
enum { MOST_COMPONENT_SLOTS = 255, MOST_NAME_BYTES = 16384, HASH_MULTIPLIER = 31, MOST_STACK = 6 };

/* A toString concatenates at most this many slots at once. A run that is not the last wastes one slot at most. */
enum { RUN_SLOTS = 20, MOST_RUNS = MOST_COMPONENT_SLOTS / (RUN_SLOTS - 1) + 1 };

static const struct member_ref factory = {"java/lang/runtime/ObjectMethods", "bootstrap",
                                          BOOTSTRAP_PREFIX
                                          "Ljava/lang/invoke/TypeDescriptor;Ljava/lang/Class;" STRING_TYPE
                                          "[Ljava/lang/invoke/MethodHandle;)" OBJECT_TYPE};

/* Each descriptor is what follows the record's own type. */
static const struct member_ref methods[] = {
    [RECORD_EQUALS] = {.name = "equals", .descriptor = ";" OBJECT_TYPE ")Z"},
    [RECORD_HASH_CODE] = {.name = "hashCode", .descriptor = ";)I"},
    [RECORD_TO_STRING] = {.name = "toString", .descriptor = ";)" STRING_TYPE},
};

static bool identify_method(struct record_site *site)
{
    const char *descriptor = site->call.descriptor;
    size_t name_length = strlen(site->file->name);
    if (strncmp(descriptor, "(L", 2) != 0 || strncmp(descriptor + 2, site->file->name, name_length) != 0)
        return false;
    for (site->method = RECORD_EQUALS; site->method < COUNT_OF(methods); site->method++)
        if (strcmp(site->call.name, methods[site->method].name) == 0)
            return strcmp(descriptor + 2 + name_length, methods[site->method].descriptor) == 0;
    return false;
}

static bool is_own_getter(const struct classfile *file, uint16_t handle)
{
    if (!classfile_has_tag(file, handle, CONSTANT_METHOD_HANDLE) || file->constants[handle].first != REF_GET_FIELD)
        return false;
    struct member_ref target = bootstrap_handle_target(file, handle);
    const struct member_info *field = classfile_find_field(file, target.name, target.descriptor);
    return strcmp(target.class_name, file->name) == 0 && field != NULL && !(field->access & ACC_STATIC);
}

bool record_site_read(const struct classfile *file, uint16_t call_site, struct record_site *site)
{
    struct constant_list rest;
    if (!bootstrap_matches(file, call_site, factory, &rest))
        return false;
    uint16_t class = bootstrap_take(file, &rest, CONSTANT_CLASS);
    uint16_t names = bootstrap_take(file, &rest, CONSTANT_STRING);
    if (class == 0 || names == 0 || strcmp(classfile_text(file, class), file->name) != 0)
        return false;
    *site = (struct record_site){.file = file,
                                 .call = classfile_member_ref(file, call_site),
                                 .names = classfile_text(file, names),
                                 .getters = rest};
    const char *name = site->names;
    unsigned slots = 0;
    for (uint32_t i = 0; i < rest.count; i++) {
        size_t length = strcspn(name, ";");
        if (length == 0 || !is_own_getter(file, rest.indexes[i]))
            return false;
        name += length + (name[length] == ';');
        slots += type_slots(descriptor_type(bootstrap_handle_target(file, rest.indexes[i]).descriptor));
    }
    return *name == '\0' && slots <= MOST_COMPONENT_SLOTS &&
           strlen(site->names) + strlen(file->name) <= MOST_NAME_BYTES && identify_method(site);
}

/* Pushes a component of the record in a local. */
static enum java_type push_component(struct writer *writer, const struct record_site *site, unsigned slot,
                                     uint32_t index)
{
    struct member_ref field = bootstrap_handle_target(site->file, site->getters.indexes[index]);
    write_load(writer, TYPE_REFERENCE, slot);
    write_member_op(writer, OP_GETFIELD, field.class_name, field.name, field.descriptor);
    return descriptor_type(field.descriptor);
}

/* Calls the static method of Objects or of a wrapper class that takes one such value. */
static void call_for_type(struct writer *writer, enum java_type type, const char *name, const char *result)
{
    if (type == TYPE_REFERENCE)
        write_member_op(writer, OP_INVOKESTATIC, "java/util/Objects", name,
                        pool_format(writer->pool, "(" OBJECT_TYPE ")%s", result));
    else
        write_member_op(writer, OP_INVOKESTATIC, type_wrapper(type), name,
                        pool_format(writer->pool, "(%c)%s", type, result));
}

/* Returns the branch that is taken if the two values on the stack are equal. */
static enum opcode compare(struct writer *writer, enum java_type type)
{
    switch (type) {
    case TYPE_REFERENCE:
        write_member_op(writer, OP_INVOKESTATIC, "java/util/Objects", "equals", "(" OBJECT_TYPE OBJECT_TYPE ")Z");
        return OP_IFNE;
    case TYPE_FLOAT:
    case TYPE_DOUBLE:
        write_member_op(writer, OP_INVOKESTATIC, type_wrapper(type), "compare",
                        pool_format(writer->pool, "(%c%c)I", type, type));
        return OP_IFEQ;
    case TYPE_LONG:
        write_op(writer, OP_LCMP);
        return OP_IFEQ;
    default:
        return OP_IF_ICMPEQ;
    }
}

static void return_unless(struct writer *writer, enum opcode condition, bool result)
{
    size_t branch = write_branch(writer, condition);
    write_int(writer, result);
    write_return(writer, TYPE_BOOLEAN);
    write_target(writer, branch);
}

/* The library compares the last component first. */
static void write_equals(struct writer *writer, const struct record_site *site)
{
    write_load(writer, TYPE_REFERENCE, 0);
    write_load(writer, TYPE_REFERENCE, 1);
    return_unless(writer, OP_IF_ACMPNE, true);
    write_load(writer, TYPE_REFERENCE, 1);
    write_class_op(writer, OP_INSTANCEOF, site->file->name);
    return_unless(writer, OP_IFNE, false);
    for (uint32_t i = site->getters.count; i-- > 0;) {
        push_component(writer, site, 0, i);
        return_unless(writer, compare(writer, push_component(writer, site, 1, i)), false);
    }
    write_int(writer, true);
}

static void write_hash_code(struct writer *writer, const struct record_site *site)
{
    write_int(writer, 0);
    for (uint32_t i = 0; i < site->getters.count; i++) {
        write_int(writer, HASH_MULTIPLIER);
        write_op(writer, OP_IMUL);
        enum java_type type = push_component(writer, site, 0, i);
        if (type != TYPE_INT)
            call_for_type(writer, type, "hashCode", "I");
        write_op(writer, OP_IADD);
    }
}

enum record_text_style record_text_style(const struct classfile *library_class)
{
    enum { VERSION_OF_JDK_17 = 61 };
    return library_class->major_version > VERSION_OF_JDK_17 ? RECORD_CONCATENATED : RECORD_FORMATTED;
}

static void write_formatted(struct writer *writer, const struct record_site *site, const char *simple_name)
{
    const char *format = "", *name = site->names;
    for (uint32_t i = 0; i < site->getters.count; i++) {
        int length = (int)strcspn(name, ";");
        format = pool_format(writer->pool, "%s%s%.*s=%%s", format, i == 0 ? "" : ", ", length, name);
        name += length + 1;
    }
    write_string(writer, pool_format(writer->pool, "%.*s[%s]", MOST_NAME_BYTES, simple_name, format));
    write_int(writer, (int32_t)site->getters.count);
    write_class_op(writer, OP_ANEWARRAY, "java/lang/String");
    for (uint32_t i = 0; i < site->getters.count; i++) {
        write_op(writer, OP_DUP);
        write_int(writer, (int32_t)i);
        call_for_type(writer, push_component(writer, site, 0, i), "toString", STRING_TYPE);
        write_op(writer, OP_AASTORE);
    }
    write_member_op(writer, OP_INVOKESTATIC, "java/lang/String", "format",
                    "(" STRING_TYPE "[" OBJECT_TYPE ")" STRING_TYPE);
}

/* The concatenations that a toString calls. Their methods are written after its own. */
struct concatenations {
    struct concat_site sites[MOST_RUNS + 1];
    unsigned count;
};

static const char *concatenation_name(struct writer *writer, unsigned index)
{
    return index == 0 ? CONCAT_METHOD : pool_format(writer->pool, CONCAT_METHOD "%u", index);
}

static struct concat_site new_concatenation(struct writer *writer)
{
    return (struct concat_site){.parts = POOL_NEW(writer->pool, struct concat_part, 2 * RUN_SLOTS + 1)};
}

static void call_concatenation(struct writer *writer, struct concatenations *called, struct concat_site concat)
{
    write_member_op(writer, OP_INVOKESTATIC, writer->label.class_name, concatenation_name(writer, called->count),
                    concat_descriptor(writer->pool, &concat));
    called->sites[called->count++] = concat;
}

/* The library makes a string of each run of components, and then joins those. */
static void write_concatenated(struct writer *writer, const struct record_site *site, const char *simple_name,
                               struct concatenations *called)
{
    const char *before = pool_format(writer->pool, "%.*s[", MOST_NAME_BYTES, simple_name), *name = site->names;
    if (site->getters.count == 0) {
        write_string(writer, pool_format(writer->pool, "%s]", before));
        return;
    }
    struct concat_site run = new_concatenation(writer);
    for (uint32_t i = 0, slots = 0; i < site->getters.count; i++, before = ", ") {
        const char *type = bootstrap_handle_target(site->file, site->getters.indexes[i]).descriptor;
        if (slots + type_slots(descriptor_type(type)) > RUN_SLOTS) {
            run.parts[run.part_count++].text = before;
            call_concatenation(writer, called, run);
            run = new_concatenation(writer);
            before = "";
            slots = 0;
        }
        int length = (int)strcspn(name, ";");
        run.parts[run.part_count++].text = pool_format(writer->pool, "%s%.*s=", before, length, name);
        run.parts[run.part_count++].type = type;
        slots += type_slots(push_component(writer, site, 0, i));
        name += length + 1;
    }
    run.parts[run.part_count++].text = "]";
    call_concatenation(writer, called, run);
    if (called->count == 1)
        return;
    struct concat_site whole = new_concatenation(writer);
    while (whole.part_count < called->count)
        whole.parts[whole.part_count++].type = STRING_TYPE;
    call_concatenation(writer, called, whole);
}

struct bytes record_class_write(struct pool *pool, struct synthetic_label label, const struct record_site *site,
                                const char *simple_name, enum record_text_style style)
{
    struct writer writer;
    writer_begin(&writer, pool, label);
    struct concatenations called = {0};
    if (site->method == RECORD_EQUALS)
        write_equals(&writer, site);
    else if (site->method == RECORD_HASH_CODE)
        write_hash_code(&writer, site);
    else if (style == RECORD_FORMATTED)
        write_formatted(&writer, site, simple_name);
    else
        write_concatenated(&writer, site, simple_name, &called);
    write_return(&writer, descriptor_type(descriptor_result(site->call.descriptor)));
    writer_method(&writer, ACC_STATIC, site->call.name, site->call.descriptor,
                  called.count == 0 ? MOST_STACK : called.count + RUN_SLOTS,
                  descriptor_parameter_slots(site->call.descriptor));
    for (unsigned i = 0; i < called.count; i++)
        concat_method_write(&writer, concatenation_name(&writer, i), &called.sites[i]);
    return writer_finish(&writer);
}
