/* LambdaMetafactory. */
#include "analysis/synthetic/bootstrap.h"
#include "analysis/synthetic/writer.h"

#define FACTORY "java/lang/invoke/LambdaMetafactory"
#define METHOD_TYPE "Ljava/lang/invoke/MethodType;"
#define SERIALIZED "java/lang/invoke/SerializedLambda"

enum { FLAG_SERIALIZABLE = 1, FLAG_MARKERS = 2, FLAG_BRIDGES = 4 };

/* A constructor needs a slot for its receiver. */
enum { MOST_CAPTURED_SLOTS = 253 };

static const struct member_ref plain_factory = {FACTORY, "metafactory",
                                                BOOTSTRAP_PREFIX METHOD_TYPE METHOD_TYPE
                                                "Ljava/lang/invoke/MethodHandle;" METHOD_TYPE
                                                ")Ljava/lang/invoke/CallSite;"};
static const struct member_ref flagged_factory = {
    FACTORY, "altMetafactory", BOOTSTRAP_PREFIX METHOD_TYPE "[" OBJECT_TYPE ")Ljava/lang/invoke/CallSite;"};

static bool takes_receiver(enum reference_kind kind)
{
    return kind != REF_INVOKE_STATIC && kind != REF_NEW_INVOKE_SPECIAL;
}

/* Takes a count and that many constants. */
static bool take_counted(const struct classfile *file, struct constant_list *rest, enum constant_tag tag,
                         struct constant_list *taken)
{
    uint16_t count = bootstrap_take(file, rest, CONSTANT_INTEGER);
    if (count == 0)
        return false;
    *taken = (struct constant_list){rest->indexes, file->constants[count].bits32};
    for (uint32_t i = 0; i < taken->count; i++)
        if (bootstrap_take(file, rest, tag) == 0)
            return false;
    return true;
}

static bool read_flags(const struct classfile *file, struct constant_list *rest, struct lambda_site *site)
{
    uint16_t index = bootstrap_take(file, rest, CONSTANT_INTEGER);
    if (index == 0)
        return false;
    uint32_t flags = file->constants[index].bits32;
    site->is_serializable = (flags & FLAG_SERIALIZABLE) != 0;
    return (!(flags & FLAG_MARKERS) || take_counted(file, rest, CONSTANT_CLASS, &site->markers)) &&
           (!(flags & FLAG_BRIDGES) || take_counted(file, rest, CONSTANT_METHOD_TYPE, &site->bridges));
}

static bool arities_agree(const struct lambda_site *site)
{
    unsigned passed = descriptor_parameter_count(site->signature);
    for (uint32_t i = 0; i < site->bridges.count; i++)
        if (descriptor_parameter_count(classfile_text(site->file, site->bridges.indexes[i])) != passed)
            return false;
    return descriptor_parameter_count(site->instantiated) == passed &&
           descriptor_parameter_count(site->call.descriptor) + passed ==
               descriptor_parameter_count(site->implementation.descriptor) + takes_receiver(site->kind);
}

bool lambda_site_read(const struct classfile *file, uint16_t call_site, struct lambda_site *site)
{
    struct constant_list rest;
    bool has_flags = bootstrap_matches(file, call_site, flagged_factory, &rest);
    if (!has_flags && !bootstrap_matches(file, call_site, plain_factory, &rest))
        return false;
    uint16_t signature = bootstrap_take(file, &rest, CONSTANT_METHOD_TYPE);
    uint16_t handle = bootstrap_take(file, &rest, CONSTANT_METHOD_HANDLE);
    uint16_t instantiated = bootstrap_take(file, &rest, CONSTANT_METHOD_TYPE);
    if (signature == 0 || handle == 0 || instantiated == 0)
        return false;
    *site = (struct lambda_site){.file = file,
                                 .call = classfile_member_ref(file, call_site),
                                 .signature = classfile_text(file, signature),
                                 .instantiated = classfile_text(file, instantiated),
                                 .kind = (enum reference_kind)file->constants[handle].first,
                                 .implementation_index = file->constants[handle].second,
                                 .implementation = bootstrap_handle_target(file, handle)};
    return (!has_flags || read_flags(file, &rest, site)) && rest.count == 0 && site->kind >= REF_INVOKE_VIRTUAL &&
           site->call.name[0] != '<' && *descriptor_result(site->call.descriptor) == 'L' &&
           descriptor_parameter_slots(site->call.descriptor) <= MOST_CAPTURED_SLOTS && arities_agree(site);
}

static void widen(struct writer *writer, enum java_type from, enum java_type to)
{
    if (from == to)
        return;
    if (to == TYPE_LONG)
        write_op(writer, OP_I2L);
    else if (to == TYPE_FLOAT)
        write_op(writer, from == TYPE_LONG ? OP_L2F : OP_I2F);
    else if (to == TYPE_DOUBLE)
        write_op(writer, from == TYPE_LONG ? OP_L2D : from == TYPE_FLOAT ? OP_F2D : OP_I2D);
}

static void box(struct writer *writer, enum java_type type)
{
    const char *wrapper = type_wrapper(type);
    write_member_op(writer, OP_INVOKESTATIC, wrapper, "valueOf", pool_format(writer->pool, "(%c)L%s;", type, wrapper));
}

static void cast(struct writer *writer, const char *from_class, const char *to_class)
{
    if (strcmp(from_class, to_class) != 0 && strcmp(to_class, "java/lang/Object") != 0)
        write_class_op(writer, OP_CHECKCAST, to_class);
}

static void unbox(struct writer *writer, const char *class_name, enum java_type to)
{
    enum java_type held = type_unwrapped(class_name);
    if (held == TYPE_REFERENCE) {
        const char *general = to == TYPE_CHAR || to == TYPE_BOOLEAN ? type_wrapper(to) : "java/lang/Number";
        cast(writer, class_name, general);
        class_name = general;
        held = to;
    }
    write_member_op(writer, OP_INVOKEVIRTUAL, class_name, pool_format(writer->pool, "%sValue", type_keyword(held)),
                    pool_format(writer->pool, "()%c", held));
    widen(writer, held, to);
}

/* Converts the value on the stack. A reference is first cast to `promised`. */
static void convert(struct writer *writer, const char *from, const char *promised, const char *to)
{
    enum java_type from_type = descriptor_type(from), to_type = descriptor_type(to);
    if (from_type == TYPE_VOID || to_type == TYPE_VOID)
        return;
    if (from_type != TYPE_REFERENCE && to_type != TYPE_REFERENCE) {
        widen(writer, from_type, to_type);
        return;
    }
    const char *held;
    if (from_type != TYPE_REFERENCE) {
        box(writer, from_type);
        held = type_wrapper(from_type);
    } else if (descriptor_type(promised) == TYPE_REFERENCE) {
        held = type_class_name(writer->pool, promised);
        cast(writer, type_class_name(writer->pool, from), held);
    } else {
        held = type_class_name(writer->pool, from);
    }
    if (to_type == TYPE_REFERENCE)
        cast(writer, held, type_class_name(writer->pool, to));
    else
        unbox(writer, held, to_type);
}

static const char *field_name(struct writer *writer, unsigned index)
{
    return pool_format(writer->pool, "arg$%u", index + 1);
}

static void access_field(struct writer *writer, enum opcode opcode, unsigned index, const char *type)
{
    write_member_op(writer, opcode, writer->label.class_name, field_name(writer, index),
                    type_descriptor(writer->pool, type));
}

static void write_fields_and_constructor(struct writer *writer, const char *captured)
{
    write_load(writer, TYPE_REFERENCE, 0);
    write_member_op(writer, OP_INVOKESPECIAL, "java/lang/Object", "<init>", "()V");
    unsigned slot = 1, index = 0;
    const char *type = captured + 1;
    for (; *type != ')'; type = descriptor_next(type), index++) {
        writer_field(writer, ACC_PRIVATE | ACC_FINAL, field_name(writer, index), type_descriptor(writer->pool, type));
        write_load(writer, TYPE_REFERENCE, 0);
        write_load(writer, descriptor_type(type), slot);
        access_field(writer, OP_PUTFIELD, index, type);
        slot += type_slots(descriptor_type(type));
    }
    write_return(writer, TYPE_VOID);
    const char *descriptor = pool_format(writer->pool, "%.*s)V", (int)(type - captured), captured);
    writer_method(writer, ACC_PRIVATE, "<init>", descriptor, 3, slot);
}

static const char *class_type(struct pool *pool, const char *class_name)
{
    return *class_name == '[' ? class_name : pool_format(pool, "L%s;", class_name);
}

static void call_implementation(struct writer *writer, const struct lambda_site *site)
{
    enum constant_tag tag = site->file->constants[site->implementation_index].tag;
    enum opcode opcode = tag == CONSTANT_INTERFACE_METHODREF ? OP_INVOKEINTERFACE : OP_INVOKEVIRTUAL;
    if (site->kind == REF_INVOKE_STATIC)
        opcode = OP_INVOKESTATIC;
    else if (site->kind == REF_NEW_INVOKE_SPECIAL)
        opcode = OP_INVOKESPECIAL;
    write_call(writer, opcode, tag, site->implementation);
}

static void write_forwarder(struct writer *writer, const struct lambda_site *site, const char *signature)
{
    const char *owner = class_type(writer->pool, site->implementation.class_name);
    const char *wanted =
        pool_format(writer->pool, "%s%s", takes_receiver(site->kind) ? owner : "", site->implementation.descriptor + 1);
    bool constructs = site->kind == REF_NEW_INVOKE_SPECIAL;
    if (constructs) {
        write_class_op(writer, OP_NEW, site->implementation.class_name);
        write_op(writer, OP_DUP);
    }
    unsigned index = 0, slot = 1;
    for (const char *type = site->call.descriptor + 1; *type != ')'; type = descriptor_next(type)) {
        write_load(writer, TYPE_REFERENCE, 0);
        access_field(writer, OP_GETFIELD, index++, type);
        wanted = descriptor_next(wanted);
    }
    const char *promised = site->instantiated + 1;
    for (const char *type = signature + 1; *type != ')'; type = descriptor_next(type)) {
        write_load(writer, descriptor_type(type), slot);
        slot += type_slots(descriptor_type(type));
        convert(writer, type, promised, wanted);
        promised = descriptor_next(promised);
        wanted = descriptor_next(wanted);
    }
    call_implementation(writer, site);
    const char *result = descriptor_result(signature);
    convert(writer, constructs ? owner : descriptor_result(site->implementation.descriptor), result, result);
    write_return(writer, descriptor_type(result));
    /* Room for a receiver or a new object and its copy, and for a wide value about to be boxed. */
    unsigned max_stack = descriptor_parameter_slots(site->implementation.descriptor) + 3;
    writer_method(writer, ACC_PUBLIC, site->call.name, signature, max_stack, slot);
}

static void write_replacement(struct writer *writer, const struct lambda_site *site, struct lambda_facts facts)
{
    enum { MOST_STACK = 16 };
    write_class_op(writer, OP_NEW, SERIALIZED);
    write_op(writer, OP_DUP);
    write_class_op(writer, OP_LDC_W, site->file->name);
    write_string(writer, type_class_name(writer->pool, descriptor_result(site->call.descriptor)));
    write_string(writer, site->call.name);
    write_string(writer, site->signature);
    write_int(writer, (int32_t)facts.kind);
    write_string(writer, facts.declaring_class);
    write_string(writer, site->implementation.name);
    write_string(writer, site->implementation.descriptor);
    write_string(writer, site->instantiated);
    write_int(writer, (int32_t)descriptor_parameter_count(site->call.descriptor));
    write_class_op(writer, OP_ANEWARRAY, "java/lang/Object");
    unsigned index = 0;
    for (const char *type = site->call.descriptor + 1; *type != ')'; type = descriptor_next(type), index++) {
        write_op(writer, OP_DUP);
        write_int(writer, (int32_t)index);
        write_load(writer, TYPE_REFERENCE, 0);
        access_field(writer, OP_GETFIELD, index, type);
        convert(writer, type, type, OBJECT_TYPE);
        write_op(writer, OP_AASTORE);
    }
    write_member_op(writer, OP_INVOKESPECIAL, SERIALIZED, "<init>",
                    "(Ljava/lang/Class;" STRING_TYPE STRING_TYPE STRING_TYPE
                    "I" STRING_TYPE STRING_TYPE STRING_TYPE STRING_TYPE "[" OBJECT_TYPE ")V");
    write_return(writer, TYPE_REFERENCE);
    writer_method(writer, ACC_PRIVATE | ACC_FINAL, "writeReplace", "()" OBJECT_TYPE, MOST_STACK, 1);
}

static void write_refusal(struct writer *writer, const char *name, const char *descriptor)
{
    write_class_op(writer, OP_NEW, "java/io/NotSerializableException");
    write_op(writer, OP_DUP);
    write_string(writer, "Non-serializable lambda");
    write_member_op(writer, OP_INVOKESPECIAL, "java/io/NotSerializableException", "<init>", "(" STRING_TYPE ")V");
    write_op(writer, OP_ATHROW);
    writer_method(writer, ACC_PRIVATE | ACC_FINAL, name, descriptor, 3, 2);
}

struct bytes lambda_class_write(struct pool *pool, struct synthetic_label label, const struct lambda_site *site,
                                struct lambda_facts facts)
{
    struct writer writer;
    writer_begin(&writer, pool, label);
    writer_interface(&writer, type_class_name(pool, descriptor_result(site->call.descriptor)));
    for (uint32_t i = 0; i < site->markers.count; i++)
        writer_interface(&writer, classfile_text(site->file, site->markers.indexes[i]));
    if (site->is_serializable && !facts.inherits_serializable)
        writer_interface(&writer, "java/io/Serializable");
    write_fields_and_constructor(&writer, site->call.descriptor);
    write_forwarder(&writer, site, site->signature);
    for (uint32_t i = 0; i < site->bridges.count; i++)
        write_forwarder(&writer, site, classfile_text(site->file, site->bridges.indexes[i]));
    if (site->is_serializable) {
        write_replacement(&writer, site, facts);
    } else if (facts.inherits_serializable) {
        write_refusal(&writer, "writeObject", "(Ljava/io/ObjectOutputStream;)V");
        write_refusal(&writer, "readObject", "(Ljava/io/ObjectInputStream;)V");
    }
    return writer_finish(&writer);
}
