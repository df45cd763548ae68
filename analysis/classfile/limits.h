/* The limits of docs/limits.md that concern reading and checking classes. Input past one is refused with
 * ESCAPADE_ERROR_LIMIT. */
#ifndef ANALYSIS_CLASSFILE_LIMITS_H
#define ANALYSIS_CLASSFILE_LIMITS_H

enum {
    LIMIT_CLASS_BYTES = 64 << 20,     /* a class file, after inflating */
    LIMIT_MANIFEST_BYTES = 16 << 20,  /* a jar's manifest, likewise */
    LIMIT_NESTED_JAR_BYTES = 1 << 30, /* all the jars inside one jar, likewise */
    LIMIT_FLOW_INSNS = 1 << 18,       /* instructions of a method once its subroutines are copied */
    LIMIT_SUBROUTINE_DEPTH = 64,
    LIMIT_NESTING = 256,             /* of a generic signature or an annotation that is listed */
    LIMIT_FLOW_CELLS = 1 << 25,      /* entries of any one table that is kept about a method */
    LIMIT_FLOW_STEPS = 1 << 29,      /* slots visited by one fixed-point iteration over a method */
    LIMIT_HIERARCHY_DEPTH = 1 << 14, /* superclasses above a class */
};

#endif
