/* Why an object goes to the heap. */
#ifndef ANALYSIS_ESCAPE_CAUSE_H
#define ANALYSIS_ESCAPE_CAUSE_H

#include <stdbool.h>

/* Name, kind in reports, whether the analysis found a way out (or else could not see), the words before the subject. */
#define ESCAPE_CAUSES(X)                                                                                             \
    X(STATIC_FIELD, "static field", true, "stored in static field")                                                  \
    X(STATIC_HOLDER, "static field", true, "stored in an object reachable from static field")                        \
    X(THROWN, "thrown", true, "thrown as an exception, or as part of one")                                           \
    X(CAUGHT_HOLDER, "thrown", true, "stored in a caught exception")                                                 \
    X(CONSTANT_HOLDER, "static field", true, "stored in an object reachable from a constant")                        \
    X(FINALIZER, "finalizer", true, "reachable by the finalizer of")                                                 \
    X(REFERENCE, "reference object", true, "tracked by the collector as, or through, reference object")              \
    X(THREAD, "thread", true, "reachable by the scheduler as, or through, thread")                                   \
    X(RETURNED, "returned", true, "returned to the caller by")                                                       \
    X(PARAMETER, "parameter", true, "stored in an object reachable from a parameter of")                             \
    X(KEPT_BY_NATIVE, "native", true, "kept by native method")                                                       \
    X(NATIVE, "native", false, "passed to native method")                                                            \
    X(NATIVE_HOLDER, "native", false, "stored in an object that comes from native method")                           \
    X(NOT_FOLLOWED, "call not followed", false, "intra does not follow the call of")                                 \
    X(HOLDER_IN_CALLEE, "call not followed", false, "intra does not place its holder, made by a constructor:")       \
    X(DYNAMIC_CALL, "dynamic call", false, "reaches a call that is linked at run time:")                             \
    X(INDIRECT_CALL, "dynamic call", false, "leaves its frame through a method handle or the machine, into")         \
    X(UNKNOWN_CALLEE, "unknown callee", false, "reaches a call whose target is not known:")                          \
    X(MANY_TARGETS, "too many targets", false, "reaches a call with too many possible targets:")                     \
    X(MISSING_CLASS, "missing class", false, "depends on a class that cannot be found, or whose supertypes cannot:") \
    X(UNREADABLE, "unreadable method", false, "reaches code that is invalid or too large to analyse:")               \
    X(UNSHARED, "effort limit", false, "needs a summary that cannot be shared, of")                                  \
    X(MANY_HOLDERS, "effort limit", false, "may be in more kinds of holder than the analysis tells apart, in")       \
    X(EFFORT, "effort limit", false, "the analysis reached its limit of effort in")

/* The kinds of reason that have no cause of their own. */
#define KIND_GUESSED_TARGET "guessed target"
#define KIND_GUESSED_STORE "guessed store"
#define KIND_GUESSED_BRANCH "guessed branch"
#define KIND_NO_ESCAPE "does not escape"

#define AS_CAUSE(name, ...) CAUSE_##name,
enum escape_cause { CAUSE_NONE, ESCAPE_CAUSES(AS_CAUSE) };
#undef AS_CAUSE

const char *cause_kind(enum escape_cause cause);
bool cause_is_escape(enum escape_cause cause);
bool cause_is_limit(enum escape_cause cause);
const char *cause_words(enum escape_cause cause);

#endif
