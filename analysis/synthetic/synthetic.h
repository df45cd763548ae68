/* The three bootstraps that javac uses, read from a call site and written out as plain classes. The classes allocate
 * what the library's method handles would, and need no verification.
 *
 * A reader takes an InvokeDynamic constant. It returns false unless the site has that bootstrap and is well formed as
 * far as the class file alone can show. What a function makes belongs to its pool. */
#ifndef ANALYSIS_SYNTHETIC_SYNTHETIC_H
#define ANALYSIS_SYNTHETIC_SYNTHETIC_H

#include "analysis/classfile/classfile.h"

/* The class to write, and the source line that its code is reported at. */
struct synthetic_label {
    const char *class_name;
    const char *source_file; /* or NULL */
    int line;                /* or 0 */
};

struct constant_list {
    const uint16_t *indexes;
    uint32_t count;
};

struct lambda_site {
    const struct classfile *file;
    struct member_ref call; /* the interface method's name; the captured types and the interface */
    const char *signature, *instantiated;
    enum reference_kind kind;
    uint16_t implementation_index;
    struct member_ref implementation;
    bool is_serializable;
    struct constant_list markers, bridges; /* Class and MethodType constants */
};

/* What only linking can tell. */
struct lambda_facts {
    enum reference_kind kind; /* as MethodHandleInfo reveals them */
    const char *declaring_class;
    bool inherits_serializable;
};

bool lambda_site_read(const struct classfile *file, uint16_t call_site, struct lambda_site *site);

/* A nestmate of the site's class, whose fields are the captured values in order. An implementation of kind
 * REF_INVOKE_SPECIAL must be a private method of the site's class. */
struct bytes lambda_class_write(struct pool *pool, struct synthetic_label label, const struct lambda_site *site,
                                struct lambda_facts facts);

/* Constant text, or else an operand. */
struct concat_part {
    const char *text;
    const char *type; /* points into the call's descriptor */
};

struct concat_site {
    struct concat_part *parts; /* no text is empty or follows another */
    unsigned part_count;
};

bool concat_site_read(struct pool *pool, const struct classfile *file, uint16_t call_site, struct concat_site *site);

/* A nestmate of java.lang.String with one method, which is static and takes the operands. */
struct bytes concat_class_write(struct pool *pool, struct synthetic_label label, const struct concat_site *site);

enum record_method { RECORD_EQUALS, RECORD_HASH_CODE, RECORD_TO_STRING };

struct record_site {
    const struct classfile *file;
    enum record_method method;
    struct member_ref call;
    const char *names;            /* joined by semicolons */
    struct constant_list getters; /* MethodHandle constants, each for a field of the site's class */
};

bool record_site_read(const struct classfile *file, uint16_t call_site, struct record_site *site);

/* How the library that a class belongs to makes a record's text, which decides what that allocates. */
enum record_text_style { RECORD_FORMATTED, RECORD_CONCATENATED };
enum record_text_style record_text_style(const struct classfile *library_class);

/* A nestmate of the record, whose first method is static and takes the operands. */
struct bytes record_class_write(struct pool *pool, struct synthetic_label label, const struct record_site *site,
                                const char *simple_name, enum record_text_style style);

#endif
