/* Gives every allocation site of a set of classes a verdict and its reason. It runs nothing. */
#ifndef ESCAPADE_ANALYSIS_H
#define ESCAPADE_ANALYSIS_H

#include <stdbool.h>
#include <stddef.h>

#include "escapade/error.h"
#include "escapade/placement.h"

enum escapade_subject {
    ESCAPADE_SUBJECT_SITE,
    ESCAPADE_SUBJECT_CALL,      /* the objects of one type that code outside the input allocates for a call in it */
    ESCAPADE_SUBJECT_PARAMETER, /* the object that a method is passed: "stack" means that it does not leak */
};

/* When the objects are made, as far as control flow shows. */
enum escapade_occasion {
    ESCAPADE_ON_USUAL_PATH,
    ESCAPADE_ON_EXCEPTION,   /* on the way to a throw, or in a handler */
    ESCAPADE_ON_SET_UP,      /* for a static initializer, or to fill a field at its first use */
    ESCAPADE_ON_RARE_BRANCH, /* under a call: behind many branches, or behind one and kept by the JDK for itself */
};

struct escapade_verdict {
    struct escapade_location at;
    const char *type; /* as in Java source, with a dotted package */
    enum escapade_placement placement;
    const char *reason;
    const char *reason_kind; /* a short name for the class of reasons, for totals */
    bool is_unproved;        /* on the heap for something that the analysis could not see, not for an escape it found */
    const struct escapade_step *path; /* from the site to where the object leaves; empty for the stack */
    size_t path_length;

    enum escapade_subject subject;
    enum escapade_occasion occasion;
    const char *callee, *via; /* of a call: the method that it names, and the one that allocates */
    const char *parameter;    /* its name, or without debug tables "#1" and so on */
};

/* Start from escapade_analysis_default_options(): later versions add fields. */
struct escapade_analysis_options {
    const char *jdk_home;             /* NULL for JAVA_HOME, then the JDK of javac on PATH */
    const char *class_path;           /* what the input refers to: colon-separated, or NULL */
    enum escapade_escape_mode escape; /* intra or inter */

    /* The verdict lasts only for the call. */
    void (*on_verdict)(void *context, const struct escapade_verdict *verdict);
    void *context;

    bool reports_calls, reports_parameters; /* as well as sites */
};

struct escapade_analysis_options escapade_analysis_default_options(void);

/* Reports every site of `input`: a class file, a jar, a folder or a JDK module. Returns false and fills *error, with
 * nothing reported, if one of its classes is unreadable or fails verification. */
bool escapade_analyze(const char *input, const struct escapade_analysis_options *options, struct escapade_error *error);

#endif
