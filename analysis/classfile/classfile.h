/* A parsed class file. Parsing checks the format (JVMS 4.8): in a class file that it returns, every constant pool
 * index held by a constant, a member or a parsed attribute is in range and has the right tag, and every descriptor is
 * well formed. Indexes inside bytecode are checked by flow_build. Text is NUL-terminated modified UTF-8, and class
 * names are in internal form (java/lang/String). */
#ifndef ANALYSIS_CLASSFILE_CLASSFILE_H
#define ANALYSIS_CLASSFILE_CLASSFILE_H

#include <stdbool.h>
#include <stdint.h>

#include "analysis/support/memory.h"
#include "escapade/error.h"

enum { CLASSFILE_OLDEST_VERSION = 45, CLASSFILE_NEWEST_VERSION = 69 };

enum access_flag {
    ACC_PUBLIC = 0x1,
    ACC_PRIVATE = 0x2,
    ACC_PROTECTED = 0x4,
    ACC_STATIC = 0x8,
    ACC_FINAL = 0x10,
    ACC_SUPER = 0x20,
    ACC_SYNCHRONIZED = 0x20,
    ACC_VOLATILE = 0x40,
    ACC_BRIDGE = 0x40,
    ACC_TRANSIENT = 0x80,
    ACC_VARARGS = 0x80,
    ACC_NATIVE = 0x100,
    ACC_INTERFACE = 0x200,
    ACC_ABSTRACT = 0x400,
    ACC_STRICT = 0x800,
    ACC_SYNTHETIC = 0x1000,
    ACC_ANNOTATION = 0x2000,
    ACC_ENUM = 0x4000,
    ACC_MODULE = 0x8000,
    ACC_MANDATED = 0x8000,
};

enum constant_tag {
    CONSTANT_UNUSED = 0,
    CONSTANT_UTF8 = 1,
    CONSTANT_INTEGER = 3,
    CONSTANT_FLOAT = 4,
    CONSTANT_LONG = 5,
    CONSTANT_DOUBLE = 6,
    CONSTANT_CLASS = 7,
    CONSTANT_STRING = 8,
    CONSTANT_FIELDREF = 9,
    CONSTANT_METHODREF = 10,
    CONSTANT_INTERFACE_METHODREF = 11,
    CONSTANT_NAME_AND_TYPE = 12,
    CONSTANT_METHOD_HANDLE = 15,
    CONSTANT_METHOD_TYPE = 16,
    CONSTANT_DYNAMIC = 17,
    CONSTANT_INVOKE_DYNAMIC = 18,
    CONSTANT_MODULE = 19,
    CONSTANT_PACKAGE = 20,
};

enum reference_kind {
    REF_GET_FIELD = 1,
    REF_GET_STATIC,
    REF_PUT_FIELD,
    REF_PUT_STATIC,
    REF_INVOKE_VIRTUAL,
    REF_INVOKE_STATIC,
    REF_INVOKE_SPECIAL,
    REF_NEW_INVOKE_SPECIAL,
    REF_INVOKE_INTERFACE,
};

struct constant {
    enum constant_tag tag;
    union {
        const char *utf8;
        uint32_t bits32; /* Integer, Float */
        uint64_t bits64; /* Long, Double */
        struct {
            uint16_t first, second; /* the entry's one or two operands, in the order of JVMS 4.4 */
        };
    };
};

struct bytes {
    const uint8_t *data;
    size_t length;
};

struct attribute {
    const char *name;
    struct bytes body;
};

struct attributes {
    const struct attribute *items;
    uint16_t count;
};

struct exception_entry {
    uint16_t start_bci, end_bci, handler_bci;
    uint16_t catch_type; /* 0 catches everything */
};

struct code_attribute {
    uint16_t max_stack, max_locals;
    struct bytes bytecode;
    const struct exception_entry *handlers;
    uint16_t handler_count;
    struct attributes attributes;
};

/* A field or a method. */
struct member_info {
    uint16_t access;
    const char *name;
    const char *descriptor;
    struct attributes attributes;
    const struct code_attribute *code; /* NULL for fields and for abstract and native methods */
    uint16_t constant_value;           /* a static field's ConstantValue index, or 0 */
};

struct bootstrap_method {
    uint16_t method_handle;
    uint16_t argument_count;
    const uint16_t *arguments;
};

enum classfile_origin {
    CLASSFILE_UNTRUSTED, /* the bytes are copied and fully checked */
    CLASSFILE_JDK,       /* the bytes outlive the result; bounds are checked, the spelling of names is not */
};

struct classfile {
    enum classfile_origin origin;
    struct bytes bytes; /* the whole file */
    uint16_t minor_version, major_version, access;
    uint16_t this_class, super_class;
    const char *name;
    const char *super_name;  /* NULL for java/lang/Object and module-info */
    const char *source_file; /* or NULL */
    uint16_t constant_count, interface_count, field_count, method_count, bootstrap_count;
    const struct constant *constants;
    const char *const *interface_names;
    const struct member_info *fields, *methods;
    const struct bootstrap_method *bootstraps;
    struct attributes attributes;
    struct pool pool;
};

/* Returns NULL and fills *error on bad input. */
struct classfile *classfile_parse(struct bytes bytes, enum classfile_origin origin, struct escapade_error *error);
struct classfile *classfile_copy(const struct classfile *file);
void classfile_free(struct classfile *file);

/* A Fieldref, Methodref or InterfaceMethodref. For Dynamic and InvokeDynamic, class_name is NULL. */
struct member_ref {
    const char *class_name, *name, *descriptor;
};

struct member_ref classfile_member_ref(const struct classfile *file, uint16_t index);

/* The text of a Utf8 entry, or of the one that a Class, String, MethodType, Module or Package entry names. */
const char *classfile_text(const struct classfile *file, uint16_t index);

static inline bool classfile_has_tag(const struct classfile *file, uint32_t index, enum constant_tag tag)
{
    return index < file->constant_count && file->constants[index].tag == tag;
}

/* These return NULL when there is none. */
const struct attribute *attributes_find(struct attributes attributes, const char *name);
const struct member_info *classfile_find_method(const struct classfile *file, const char *name, const char *descriptor);
const struct member_info *classfile_find_field(const struct classfile *file, const char *name, const char *descriptor);

/* The source line of an instruction, or 0. */
int code_line_at(const struct code_attribute *code, uint32_t bci);

struct local_variable {
    const char *name, *descriptor;
    uint16_t start_bci, length, slot;
};

/* Reads the next entry of a LocalVariableTable or LocalVariableTypeTable. Fails for a damaged one. */
struct reader;
bool classfile_read_local(const struct classfile *file, struct reader *table, struct local_variable *local);

/* Finds the LocalVariableTable entry that covers the slot at this instruction. */
bool code_local_at(const struct classfile *file, const struct code_attribute *code, uint32_t bci, uint16_t slot,
                   struct local_variable *found);

#endif
