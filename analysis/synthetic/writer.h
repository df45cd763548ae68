/* Writes a small class file: its interfaces, fields and methods, in any order. It has no stack maps. */
#ifndef ANALYSIS_SYNTHETIC_WRITER_H
#define ANALYSIS_SYNTHETIC_WRITER_H

#include "analysis/classfile/descriptor.h"
#include "analysis/classfile/opcodes.h"
#include "analysis/synthetic/synthetic.h"

#define OBJECT_TYPE "Ljava/lang/Object;"
#define STRING_TYPE "Ljava/lang/String;"

struct writer_table {
    UT_string bytes;
    unsigned count;
};

struct writer {
    struct pool *pool;
    struct synthetic_label label;
    struct written_constant *written;
    struct writer_table constants, interfaces, fields, methods;
    UT_string code; /* of the method being written */
};

void writer_begin(struct writer *writer, struct pool *pool, struct synthetic_label label);
struct bytes writer_finish(struct writer *writer);

/* A repeated interface is left out. */
void writer_interface(struct writer *writer, const char *name);
void writer_field(struct writer *writer, uint16_t access, const char *name, const char *descriptor);

/* Makes a method of the code written since the last one. */
void writer_method(struct writer *writer, uint16_t access, const char *name, const char *descriptor, unsigned max_stack,
                   unsigned max_locals);

void write_op(struct writer *writer, enum opcode opcode);
void write_int(struct writer *writer, int32_t value);
void write_string(struct writer *writer, const char *text);
void write_new_byte_array(struct writer *writer);

/* NEW, CHECKCAST and the like, or LDC_W. */
void write_class_op(struct writer *writer, enum opcode opcode, const char *class_name);

/* A field access or a call. */
void write_member_op(struct writer *writer, enum opcode opcode, const char *class_name, const char *name,
                     const char *descriptor);
void write_call(struct writer *writer, enum opcode opcode, enum constant_tag tag, struct member_ref method);

void write_load(struct writer *writer, enum java_type type, unsigned slot);
void write_store(struct writer *writer, enum java_type type, unsigned slot);
void write_return(struct writer *writer, enum java_type type);

/* A forward branch, which goes to where write_target is given its result. */
size_t write_branch(struct writer *writer, enum opcode opcode);
void write_target(struct writer *writer, size_t branch);

#endif
