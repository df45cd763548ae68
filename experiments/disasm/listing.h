/* The listing of one class, in the layout of `javap -v -p`. The parser has not checked bytecode, stack maps, signatures
 * or annotations, so everything here must cope with any bytes and any constant pool index. */
#ifndef EXPERIMENTS_DISASM_LISTING_H
#define EXPERIMENTS_DISASM_LISTING_H

#include <stdio.h>

#include "analysis/classfile/limits.h"
#include "analysis/classfile/reader.h"
#include "escapade/analysis.h"

struct listing {
    FILE *stream;
    const struct classfile *file;

    /* Both may be NULL. Verdicts are asked for in the order of the code, and are NULL where there is no site. */
    bool (*shows)(void *context, const struct classfile *file, const struct member_info *method);
    const struct escapade_verdict *(*verdict_at)(void *context, const struct classfile *file,
                                                 const struct member_info *method, uint32_t bci);
    void *context;

    const struct member_info *method; /* the one being listed */
    unsigned depth;                   /* of indentation */
    size_t column, held_spaces;
    struct pool pool; /* texts, freed after each line */
};

/* With `shows`, lists only those methods, and nothing if there is none. Returns whether it printed. */
bool listing_print_class(struct listing *listing, const char *origin);

/* Lines (lines.c). Text is modified UTF-8, whose control characters are shown as escapes; trailing spaces are dropped.
 */
__attribute__((format(printf, 2, 3))) void listing_put(struct listing *listing, const char *format, ...);
__attribute__((format(printf, 2, 3))) void listing_line(struct listing *listing, const char *format, ...);
void listing_end_line(struct listing *listing);

/* Moves to the column of comments and opens one. */
void listing_comment(struct listing *listing);

/* Constants (constants.c). The second names the kind too, as beside an instruction. */
void listing_constant(struct listing *listing, uint32_t index);
void listing_operand(struct listing *listing, uint32_t index);
void listing_constant_pool(struct listing *listing);

/* The text of a Utf8 or Class entry as it is stored, or "#index". */
const char *listing_text(struct listing *listing, uint32_t index);

/* Declarations as in Java source (declarations.c). */
void listing_class_declaration(struct listing *listing);
bool listing_module_declaration(struct listing *listing); /* false, and prints nothing, unless it is a module */
void listing_member_declaration(struct listing *listing, const struct member_info *member);
const char *listing_class_name(struct listing *listing, uint16_t index);
void listing_class_names(struct listing *listing, struct reader *list);

enum flag_owner { FLAGS_OF_CLASS, FLAGS_OF_INNER_CLASS, FLAGS_OF_FIELD, FLAGS_OF_METHOD };
void listing_modifiers(struct listing *listing, enum flag_owner owner, unsigned access);
void listing_flags(struct listing *listing, enum flag_owner owner, unsigned access);

/* Attributes. Each of the others prints the body of one, below a heading that it completes. */
void listing_attributes(struct listing *listing, struct attributes attributes);
void listing_code(struct listing *listing, struct reader *body);
void listing_stack_map(struct listing *listing, struct reader *body);
void listing_annotations(struct listing *listing, struct reader *body);
void listing_parameter_annotations(struct listing *listing, struct reader *body);
void listing_type_annotations(struct listing *listing, struct reader *body);
void listing_annotation_default(struct listing *listing, struct reader *body);
void listing_module(struct listing *listing, struct reader *body);
void listing_module_packages(struct listing *listing, struct reader *body);

/* Reads the start of a type annotation, and spells it as it follows the annotation. */
const char *listing_type_target(struct listing *listing, struct reader *body);

#endif
