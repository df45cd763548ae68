/* The stages of classfile_parse. Each returns false after filling the error. */
#ifndef ANALYSIS_CLASSFILE_PARSER_H
#define ANALYSIS_CLASSFILE_PARSER_H

#include "analysis/classfile/reader.h"

struct parser {
    struct classfile *file;
    struct reader reader;
    const struct member_info *member; /* named in messages, when not NULL */
    struct escapade_error *error;
};

/* Reports truncation instead if the parser's reader has overrun, since the zeros read there are no cause. */
__attribute__((format(printf, 2, 3), cold)) bool parser_fail(struct parser *parser, const char *format, ...);

/* Checks that an index names a constant with this tag. `what` says who holds the index. */
bool parser_expect(struct parser *parser, uint32_t index, enum constant_tag tag, const char *what);

/* Reads a count and that many attributes. */
bool parser_attributes(struct parser *parser, struct reader *reader, struct attributes *attributes);

/* Reads the constant pool and checks the indexes in it. */
bool constants_read(struct parser *parser);
bool constant_is_loadable(const struct classfile *file, uint32_t index);

/* The checks that the JDK's own classes skip: names, descriptors and flags, then the attributes kept unparsed. */
bool format_check(struct parser *parser);
bool format_check_attributes(struct parser *parser);

bool format_is_field_name(const char *name);
bool format_are_class_flags(const struct classfile *file, unsigned access);

#endif
