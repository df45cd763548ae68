/* StringConcatFactory. The result is measured, allocated once and filled from its end by StringConcatHelper, whose
 * cursor is a long: a length or an index, with the string's coder in the upper half. */
#include "analysis/synthetic/concat.h"
#include "analysis/synthetic/bootstrap.h"
#include "analysis/synthetic/writer.h"

#define FACTORY "java/lang/invoke/StringConcatFactory"
#define HELPER "java/lang/StringConcatHelper"
#define STRING "java/lang/String"

enum { TAG_OPERAND = 1, TAG_CONSTANT = 2, MOST_OPERAND_SLOTS = 200, CODER_SHIFT = 32, MOST_STACK = 8 };

static const struct member_ref plain_factory = {
    FACTORY, "makeConcat", BOOTSTRAP_PREFIX "Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;"};
static const struct member_ref recipe_factory = {FACTORY, "makeConcatWithConstants",
                                                 BOOTSTRAP_PREFIX "Ljava/lang/invoke/MethodType;" STRING_TYPE
                                                                  "[" OBJECT_TYPE ")Ljava/lang/invoke/CallSite;"};

/* Fails if the text outgrows a class file's constant. */
static bool add_text(struct pool *pool, struct concat_site *site, const char *text, size_t length)
{
    if (length == 0)
        return true;
    const char *before = "";
    if (site->part_count > 0 && site->parts[site->part_count - 1].text != NULL)
        before = site->parts[--site->part_count].text;
    site->parts[site->part_count++].text = pool_format(pool, "%s%.*s", before, (int)length, text);
    return strlen(before) + length <= UINT16_MAX;
}

static bool read_recipe(struct pool *pool, const struct classfile *file, struct constant_list rest, const char *type,
                        struct concat_site *site)
{
    uint16_t index = bootstrap_take(file, &rest, CONSTANT_STRING);
    if (index == 0)
        return false;
    for (const char *recipe = classfile_text(file, index); *recipe != '\0';) {
        const char *text = recipe;
        size_t length = strcspn(recipe, "\1\2");
        recipe += length == 0 ? 1 : length;
        if (*text == TAG_OPERAND) {
            if (*type == ')')
                return false;
            site->parts[site->part_count++].type = type;
            type = descriptor_next(type);
        } else if (*text == TAG_CONSTANT) {
            index = bootstrap_take(file, &rest, CONSTANT_STRING);
            if (index == 0)
                return false;
            text = classfile_text(file, index);
            length = strlen(text);
        }
        if (!add_text(pool, site, text, length))
            return false;
    }
    return *type == ')' && rest.count == 0;
}

bool concat_site_read(struct pool *pool, const struct classfile *file, uint16_t call_site, struct concat_site *site)
{
    struct constant_list rest;
    bool has_recipe = bootstrap_matches(file, call_site, recipe_factory, &rest);
    if (!has_recipe && !bootstrap_matches(file, call_site, plain_factory, &rest))
        return false;
    const char *descriptor = classfile_member_ref(file, call_site).descriptor;
    unsigned slots = descriptor_parameter_slots(descriptor);
    if (slots > MOST_OPERAND_SLOTS || strcmp(descriptor_result(descriptor), STRING_TYPE) != 0)
        return false;
    *site = (struct concat_site){.parts = POOL_NEW(pool, struct concat_part, 2 * slots + 1)};
    if (has_recipe)
        return read_recipe(pool, file, rest, descriptor + 1, site);
    for (const char *type = descriptor + 1; *type != ')'; type = descriptor_next(type))
        site->parts[site->part_count++].type = type;
    return rest.count == 0;
}

/* A part, and where the method has it. */
struct piece {
    const char *text;
    enum java_type type;
    unsigned slot;
    bool is_string; /* though it may be null */
};

struct concatenation {
    struct writer *writer;
    struct piece *pieces;
    unsigned count, local_count;
};

static void push(struct writer *writer, const struct piece *piece)
{
    if (piece->text != NULL)
        write_string(writer, piece->text);
    else
        write_load(writer, piece->type, piece->slot);
}

/* Helpers take the narrow integers as int. */
static const char *helper_type(struct writer *writer, enum java_type type)
{
    if (type == TYPE_REFERENCE)
        return STRING_TYPE;
    return pool_format(writer->pool, "%c", type == TYPE_BYTE || type == TYPE_SHORT ? TYPE_INT : type);
}

static void push_as_string(struct writer *writer, const struct piece *piece)
{
    push(writer, piece);
    if (piece->type != TYPE_REFERENCE) {
        write_member_op(writer, OP_INVOKESTATIC, STRING, "valueOf",
                        pool_format(writer->pool, "(%s)" STRING_TYPE, helper_type(writer, piece->type)));
    } else if (!piece->is_string) {
        write_member_op(writer, OP_INVOKESTATIC, HELPER, "stringOf", "(" OBJECT_TYPE ")" STRING_TYPE);
    } else if (piece->text == NULL) {
        write_op(writer, OP_DUP);
        size_t present = write_branch(writer, OP_IFNONNULL);
        write_op(writer, OP_POP);
        write_string(writer, "null");
        write_target(writer, present);
    }
}

/* Turns references and floating point into strings, from left to right. */
static void stringify(struct concatenation *concat)
{
    for (struct piece *piece = concat->pieces; piece < concat->pieces + concat->count; piece++) {
        if (piece->text != NULL ||
            (piece->type != TYPE_REFERENCE && piece->type != TYPE_FLOAT && piece->type != TYPE_DOUBLE))
            continue;
        push_as_string(concat->writer, piece);
        *piece = (struct piece){.type = TYPE_REFERENCE, .slot = concat->local_count++, .is_string = true};
        write_store(concat->writer, TYPE_REFERENCE, piece->slot);
    }
}

/* A new String that shares the bytes of this one. */
static void return_copy(struct writer *writer, const struct piece *piece)
{
    write_class_op(writer, OP_NEW, STRING);
    write_op(writer, OP_DUP);
    push(writer, piece);
    write_member_op(writer, OP_INVOKESPECIAL, STRING, "<init>", "(" STRING_TYPE ")V");
    write_return(writer, TYPE_REFERENCE);
}

static void return_copy_if_empty(struct writer *writer, const struct piece *tested, const struct piece *other)
{
    if (tested->text != NULL)
        return;
    push(writer, tested);
    write_member_op(writer, OP_INVOKEVIRTUAL, STRING, "isEmpty", "()Z");
    size_t has_text = write_branch(writer, OP_IFEQ);
    return_copy(writer, other);
    write_target(writer, has_text);
}

/* Leaves the cursor for the whole result on the stack. */
static void measure(struct concatenation *concat)
{
    enum { CONTINUATION_MASK = 0xc0, CONTINUATION = 0x80, FIRST_LEAD_PAST_LATIN1 = 0xc4 };
    struct writer *writer = concat->writer;
    int32_t length = 0;
    bool is_wide = false;
    for (unsigned i = 0; i < concat->count; i++) {
        for (const uint8_t *byte = (const uint8_t *)concat->pieces[i].text; byte != NULL && *byte != 0; byte++) {
            length += (*byte & CONTINUATION_MASK) != CONTINUATION;
            is_wide |= *byte >= FIRST_LEAD_PAST_LATIN1;
        }
    }
    write_int(writer, length);
    write_op(writer, OP_I2L);
    if (is_wide) {
        write_op(writer, OP_LCONST_1);
        write_int(writer, CODER_SHIFT);
        write_op(writer, OP_LSHL);
        write_op(writer, OP_LOR);
    }
    for (const struct piece *piece = concat->pieces; piece < concat->pieces + concat->count; piece++) {
        if (piece->text != NULL)
            continue;
        push(writer, piece);
        write_member_op(writer, OP_INVOKESTATIC, HELPER, "mix",
                        pool_format(writer->pool, "(J%s)J", helper_type(writer, piece->type)));
    }
}

/* Keeps the cursor on the stack. */
static void allocate_bytes(struct writer *writer, unsigned coder_slot, unsigned bytes_slot)
{
    write_op(writer, OP_DUP2);
    write_int(writer, CODER_SHIFT);
    write_op(writer, OP_LSHR);
    write_op(writer, OP_L2I);
    write_store(writer, TYPE_INT, coder_slot);
    write_op(writer, OP_DUP2);
    write_op(writer, OP_L2I);
    write_load(writer, TYPE_INT, coder_slot);
    write_op(writer, OP_ISHL);
    write_op(writer, OP_DUP);
    size_t fits = write_branch(writer, OP_IFGE);
    write_class_op(writer, OP_NEW, "java/lang/OutOfMemoryError");
    write_op(writer, OP_DUP);
    write_string(writer, "Overflow: String length out of range");
    write_member_op(writer, OP_INVOKESPECIAL, "java/lang/OutOfMemoryError", "<init>", "(" STRING_TYPE ")V");
    write_op(writer, OP_ATHROW);
    write_target(writer, fits);
    write_new_byte_array(writer);
    write_store(writer, TYPE_REFERENCE, bytes_slot);
}

static void return_joined(struct concatenation *concat)
{
    struct writer *writer = concat->writer;
    unsigned coder_slot = concat->local_count++, bytes_slot = concat->local_count++;
    measure(concat);
    allocate_bytes(writer, coder_slot, bytes_slot);
    for (unsigned left = concat->count; left > 0;) {
        const struct piece *piece = &concat->pieces[--left];
        write_load(writer, TYPE_REFERENCE, bytes_slot);
        push(writer, piece);
        if (left > 0 && concat->pieces[left - 1].text != NULL)
            push(writer, &concat->pieces[--left]);
        else
            write_string(writer, "");
        write_member_op(writer, OP_INVOKESTATIC, HELPER, "prepend",
                        pool_format(writer->pool, "(J[B%s" STRING_TYPE ")J", helper_type(writer, piece->type)));
    }
    write_op(writer, OP_POP2);
    write_class_op(writer, OP_NEW, STRING);
    write_op(writer, OP_DUP);
    write_load(writer, TYPE_REFERENCE, bytes_slot);
    write_load(writer, TYPE_INT, coder_slot);
    write_member_op(writer, OP_INVOKESPECIAL, STRING, "<init>", "([BB)V");
    write_return(writer, TYPE_REFERENCE);
}

/* One part or two references may need no new bytes. Where a toString may run, the library's own method does the
 * work, since it shows in stack traces. */
static void write_body(struct concatenation *concat)
{
    struct writer *writer = concat->writer;
    const struct piece *first = &concat->pieces[0], *second = &concat->pieces[1];
    bool is_single = concat->count == 1;
    bool is_pair = concat->count == 2 && first->type == TYPE_REFERENCE && second->type == TYPE_REFERENCE;
    if (is_single && first->type != TYPE_REFERENCE) {
        push_as_string(writer, first);
        write_return(writer, TYPE_REFERENCE);
    } else if (is_single && !first->is_string) {
        push(writer, first);
        write_member_op(writer, OP_INVOKESTATIC, HELPER, "newStringOf", "(" OBJECT_TYPE ")" STRING_TYPE);
        write_return(writer, TYPE_REFERENCE);
    } else if (is_single) {
        stringify(concat);
        return_copy(writer, first);
    } else if (is_pair && !(first->is_string && second->is_string)) {
        push(writer, first);
        push(writer, second);
        write_member_op(writer, OP_INVOKESTATIC, HELPER, "simpleConcat", "(" OBJECT_TYPE OBJECT_TYPE ")" STRING_TYPE);
        write_return(writer, TYPE_REFERENCE);
    } else {
        stringify(concat);
        if (is_pair) {
            return_copy_if_empty(writer, first, second);
            return_copy_if_empty(writer, second, first);
        }
        return_joined(concat);
    }
}

static bool is_string_type(const char *type)
{
    return strncmp(type, STRING_TYPE, strlen(STRING_TYPE)) == 0;
}

const char *concat_descriptor(struct pool *pool, const struct concat_site *site)
{
    const char *parameters = "";
    for (const struct concat_part *part = site->parts; part < site->parts + site->part_count; part++) {
        if (part->text != NULL)
            continue;
        /* The boot loader cannot see the caller's classes. */
        bool is_erased = descriptor_type(part->type) == TYPE_REFERENCE && !is_string_type(part->type);
        parameters = pool_format(pool, "%s%s", parameters, is_erased ? OBJECT_TYPE : type_descriptor(pool, part->type));
    }
    return pool_format(pool, "(%s)" STRING_TYPE, parameters);
}

void concat_method_write(struct writer *writer, const char *name, const struct concat_site *site)
{
    struct concatenation concat = {writer, POOL_NEW(writer->pool, struct piece, site->part_count + 1), site->part_count,
                                   0};
    for (unsigned i = 0; i < site->part_count; i++) {
        const char *text = site->parts[i].text, *type = text != NULL ? STRING_TYPE : site->parts[i].type;
        concat.pieces[i] = (struct piece){text, descriptor_type(type), concat.local_count, is_string_type(type)};
        concat.local_count += text != NULL ? 0 : type_slots(descriptor_type(type));
    }
    write_body(&concat);
    writer_method(writer, ACC_STATIC, name, concat_descriptor(writer->pool, site), MOST_STACK, concat.local_count);
}

struct bytes concat_class_write(struct pool *pool, struct synthetic_label label, const struct concat_site *site)
{
    struct writer writer;
    writer_begin(&writer, pool, label);
    concat_method_write(&writer, CONCAT_METHOD, site);
    return writer_finish(&writer);
}
