/* The natives of natives.def, and what each does with its references. */
#ifndef ANALYSIS_JDK_NATIVES_H
#define ANALYSIS_JDK_NATIVES_H

#include <stdbool.h>
#include <stddef.h>

#include "analysis/jdk/versions.h"

enum native_use {
    UNDECLARED,
    READS,    /* keeps neither it nor anything that it reaches, and stores no reference in it */
    EXPOSES,  /* does not keep it, but hands out or overwrites the references in it */
    KEEPS,    /* makes it reachable from a table of the machine or from another thread */
    CLONES,   /* returns a new object with the same fields */
    COPIES,   /* copies its elements into the next reference parameter */
    RECEIVES, /* is that parameter */
    TRACES,   /* gives it a backtrace, and returns it */
};

/* What decides how long a call takes on the machine's clock. */
enum system_call { NO_CALL, DESCRIPTOR_CALL, PATH_CALL };

enum { MOST_DECLARED_USES = 4 };

/* A result that the uses do not account for may be reachable from anywhere. */
struct native_method {
    const char *name;                 /* of the class, in the row that heads its methods */
    const char *descriptor;           /* NULL in such a row */
    enum system_call system_call : 8; /* likewise only there */
    struct jdk_range jdks;
    bool returns_new_array;
    bool replaces_bytecode;                 /* the JDK's method is not native; see may_be_replaced in the machine */
    bool is_optional;                       /* it is a native only in some updates of the JDK */
    unsigned char uses[MOST_DECLARED_USES]; /* each an enum native_use */
};

/* A row for each line of natives.def, in that order. */
extern const struct native_method native_methods[];
extern const size_t native_method_count;

/* Both are NULL if the method is not in the list. */
struct native_match {
    const struct native_method *class, *method;
};

struct native_match natives_find(const char *class_name, const char *name, const char *descriptor);

#endif
