#include "analysis/synthetic/writer.h"

#include <string.h>

enum { WRITTEN_VERSION = 61, NEWARRAY_BYTE = 8 };

struct written_constant {
    uint16_t index;
    UT_hash_handle hh;
};

static void put_u1(UT_string *out, unsigned value)
{
    /* utstring grows by just what is asked for. */
    if (out->n - out->i < 2)
        utstring_reserve(out, out->n);
    uint8_t byte = (uint8_t)value;
    utstring_bincpy(out, &byte, 1);
}

static void put_u2(UT_string *out, unsigned value)
{
    put_u1(out, value >> 8);
    put_u1(out, value);
}

static void put_u4(UT_string *out, uint32_t value)
{
    put_u2(out, value >> 16);
    put_u2(out, value);
}

/* The index of the constant whose encoding is a tag, two bytes and a tail. */
static uint16_t constant(struct writer *writer, enum constant_tag tag, unsigned head, const void *tail,
                         size_t tail_length)
{
    size_t length = 3 + tail_length;
    uint8_t *encoding = POOL_NEW(writer->pool, uint8_t, length);
    encoding[0] = (uint8_t)tag;
    encoding[1] = (uint8_t)(head >> 8);
    encoding[2] = (uint8_t)head;
    memcpy(encoding + 3, tail, tail_length);
    struct written_constant *entry;
    HASH_FIND(hh, writer->written, encoding, length, entry);
    if (entry == NULL) {
        entry = POOL_NEW(writer->pool, struct written_constant, 1);
        entry->index = (uint16_t)writer->constants.count++;
        HASH_ADD_KEYPTR(hh, writer->written, encoding, length, entry);
        utstring_bincpy(&writer->constants.bytes, encoding, length);
    }
    return entry->index;
}

static uint16_t text_constant(struct writer *writer, const char *text)
{
    return constant(writer, CONSTANT_UTF8, (unsigned)strlen(text), text, strlen(text));
}

static uint16_t named_constant(struct writer *writer, enum constant_tag tag, const char *text)
{
    return constant(writer, tag, text_constant(writer, text), "", 0);
}

static uint16_t pair_constant(struct writer *writer, enum constant_tag tag, uint16_t first, uint16_t second)
{
    const uint8_t tail[] = {(uint8_t)(second >> 8), (uint8_t)second};
    return constant(writer, tag, first, tail, sizeof tail);
}

static uint16_t member_constant(struct writer *writer, enum constant_tag tag, struct member_ref member)
{
    uint16_t name = text_constant(writer, member.name);
    uint16_t both = pair_constant(writer, CONSTANT_NAME_AND_TYPE, name, text_constant(writer, member.descriptor));
    return pair_constant(writer, tag, named_constant(writer, CONSTANT_CLASS, member.class_name), both);
}

void writer_begin(struct writer *writer, struct pool *pool, struct synthetic_label label)
{
    *writer = (struct writer){.pool = pool, .label = label, .constants.count = 1};
    utstring_init(&writer->constants.bytes);
    utstring_init(&writer->interfaces.bytes);
    utstring_init(&writer->fields.bytes);
    utstring_init(&writer->methods.bytes);
    utstring_init(&writer->code);
}

static void drain_table(UT_string *out, struct writer_table *table)
{
    put_u2(out, table->count);
    utstring_concat(out, &table->bytes);
    utstring_done(&table->bytes);
}

struct bytes writer_finish(struct writer *writer)
{
    uint16_t this_class = named_constant(writer, CONSTANT_CLASS, writer->label.class_name);
    uint16_t super_class = named_constant(writer, CONSTANT_CLASS, "java/lang/Object");
    struct writer_table attributes = {.count = writer->label.source_file != NULL};
    utstring_init(&attributes.bytes);
    if (writer->label.source_file != NULL) {
        put_u2(&attributes.bytes, text_constant(writer, "SourceFile"));
        put_u4(&attributes.bytes, 2);
        put_u2(&attributes.bytes, text_constant(writer, writer->label.source_file));
    }
    UT_string *out = &writer->code;
    put_u4(out, 0xcafebabe);
    put_u4(out, WRITTEN_VERSION);
    drain_table(out, &writer->constants);
    put_u2(out, ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC);
    put_u2(out, this_class);
    put_u2(out, super_class);
    drain_table(out, &writer->interfaces);
    drain_table(out, &writer->fields);
    drain_table(out, &writer->methods);
    drain_table(out, &attributes);
    size_t length = utstring_len(out);
    uint8_t *data = memcpy(POOL_NEW(writer->pool, uint8_t, length), utstring_body(out), length);
    utstring_done(out);
    HASH_CLEAR(hh, writer->written);
    return (struct bytes){data, length};
}

void writer_interface(struct writer *writer, const char *name)
{
    uint16_t index = named_constant(writer, CONSTANT_CLASS, name);
    const uint8_t *listed = (const uint8_t *)utstring_body(&writer->interfaces.bytes);
    for (unsigned i = 0; i < writer->interfaces.count; i++)
        if ((listed[2 * i] << 8 | listed[2 * i + 1]) == index)
            return;
    put_u2(&writer->interfaces.bytes, index);
    writer->interfaces.count++;
}

static void add_member(struct writer *writer, struct writer_table *table, uint16_t access, const char *name,
                       const char *descriptor)
{
    put_u2(&table->bytes, access);
    put_u2(&table->bytes, text_constant(writer, name));
    put_u2(&table->bytes, text_constant(writer, descriptor));
    table->count++;
}

void writer_field(struct writer *writer, uint16_t access, const char *name, const char *descriptor)
{
    add_member(writer, &writer->fields, access, name, descriptor);
    put_u2(&writer->fields.bytes, 0);
}

void writer_method(struct writer *writer, uint16_t access, const char *name, const char *descriptor, unsigned max_stack,
                   unsigned max_locals)
{
    enum { CODE_FIELDS_BYTES = 12, ATTRIBUTE_HEAD_BYTES = 6, ONE_LINE_BYTES = 6 };
    UT_string *out = &writer->methods.bytes;
    uint32_t code_length = (uint32_t)utstring_len(&writer->code);
    bool has_line = writer->label.line != 0;
    add_member(writer, &writer->methods, access, name, descriptor);
    put_u2(out, 1);
    put_u2(out, text_constant(writer, "Code"));
    put_u4(out, CODE_FIELDS_BYTES + code_length + (has_line ? ATTRIBUTE_HEAD_BYTES + ONE_LINE_BYTES : 0));
    put_u2(out, max_stack);
    put_u2(out, max_locals);
    put_u4(out, code_length);
    utstring_concat(out, &writer->code);
    utstring_clear(&writer->code);
    put_u2(out, 0);
    put_u2(out, has_line);
    if (has_line) {
        put_u2(out, text_constant(writer, "LineNumberTable"));
        put_u4(out, ONE_LINE_BYTES);
        put_u2(out, 1);
        put_u2(out, 0);
        put_u2(out, (unsigned)writer->label.line);
    }
}

void write_op(struct writer *writer, enum opcode opcode)
{
    put_u1(&writer->code, opcode);
}

static void write_wide_op(struct writer *writer, enum opcode opcode, unsigned operand)
{
    write_op(writer, opcode);
    put_u2(&writer->code, operand);
}

void write_int(struct writer *writer, int32_t value)
{
    uint32_t bits = (uint32_t)value;
    if (value >= INT16_MIN && value <= INT16_MAX)
        write_wide_op(writer, OP_SIPUSH, bits);
    else
        write_wide_op(writer, OP_LDC_W, pair_constant(writer, CONSTANT_INTEGER, bits >> 16, (uint16_t)bits));
}

void write_string(struct writer *writer, const char *text)
{
    write_wide_op(writer, OP_LDC_W, named_constant(writer, CONSTANT_STRING, text));
}

void write_new_byte_array(struct writer *writer)
{
    write_op(writer, OP_NEWARRAY);
    put_u1(&writer->code, NEWARRAY_BYTE);
}

void write_class_op(struct writer *writer, enum opcode opcode, const char *class_name)
{
    write_wide_op(writer, opcode, named_constant(writer, CONSTANT_CLASS, class_name));
}

void write_call(struct writer *writer, enum opcode opcode, enum constant_tag tag, struct member_ref method)
{
    write_wide_op(writer, opcode, member_constant(writer, tag, method));
    if (opcode == OP_INVOKEINTERFACE) {
        put_u1(&writer->code, 1 + descriptor_parameter_slots(method.descriptor));
        put_u1(&writer->code, 0);
    }
}

void write_member_op(struct writer *writer, enum opcode opcode, const char *class_name, const char *name,
                     const char *descriptor)
{
    enum constant_tag tag = *descriptor == '(' ? CONSTANT_METHODREF : CONSTANT_FIELDREF;
    write_call(writer, opcode, tag, (struct member_ref){class_name, name, descriptor});
}

/* Loads, stores and returns come in this order of types. */
static enum opcode typed_opcode(enum opcode for_int, enum java_type type)
{
    static const char order[] = "IJFDLV";
    const char *found = strchr(order, (int)type);
    return (enum opcode)(for_int + (found == NULL ? 0 : found - order));
}

static void write_local_op(struct writer *writer, enum opcode opcode, unsigned slot)
{
    if (slot > UINT8_MAX) {
        write_op(writer, OP_WIDE);
        write_wide_op(writer, opcode, slot);
    } else {
        write_op(writer, opcode);
        put_u1(&writer->code, slot);
    }
}

void write_load(struct writer *writer, enum java_type type, unsigned slot)
{
    write_local_op(writer, typed_opcode(OP_ILOAD, type), slot);
}

void write_store(struct writer *writer, enum java_type type, unsigned slot)
{
    write_local_op(writer, typed_opcode(OP_ISTORE, type), slot);
}

void write_return(struct writer *writer, enum java_type type)
{
    write_op(writer, typed_opcode(OP_IRETURN, type));
}

size_t write_branch(struct writer *writer, enum opcode opcode)
{
    size_t branch = utstring_len(&writer->code);
    write_wide_op(writer, opcode, 0);
    return branch;
}

void write_target(struct writer *writer, size_t branch)
{
    size_t distance = utstring_len(&writer->code) - branch;
    uint8_t *operand = (uint8_t *)utstring_body(&writer->code) + branch + 1;
    operand[0] = (uint8_t)(distance >> 8);
    operand[1] = (uint8_t)distance;
}
