/* The verdicts on a set of classes, without a machine. The program is taken to be the classes that were added and
 * those outside the JDK that they name, directly or not: a virtual call may run any of their methods, and no other. */
#ifndef ANALYSIS_ESCAPE_SURVEY_H
#define ANALYSIS_ESCAPE_SURVEY_H

#include "analysis/classpath/classpath.h"
#include "escapade/analysis.h"

struct survey;

/* The mode is intra or inter. The class path must outlive the survey. */
struct survey *survey_create(struct classpath *path, enum escapade_escape_mode mode);
void survey_free(struct survey *survey);

/* Adds a class to the program. Add them all before asking for a verdict. Returns the survey's copy of the file. */
const struct classfile *survey_add(struct survey *survey, const struct classfile *file);

/* Whether a class with the same bytes is part of the program. */
bool survey_has(const struct survey *survey, const struct classfile *file);

/* What to judge besides sites. */
struct survey_scope {
    bool has_calls, has_parameters;
};

struct survey_findings {
    const struct escapade_verdict *verdicts; /* the parameters, then the rest in bytecode order */
    size_t count;
    size_t unknown_calls;      /* of methods outside the input, where it is not known what code runs */
    const char *missing_class; /* one that such a call names, in internal form; or NULL */
};

/* The verdicts on a method of an added class. `file` is the survey's copy or has the same bytes. They belong to the
 * pool, and last no longer than the survey. */
struct survey_findings survey_method(struct survey *survey, const struct classfile *file,
                                     const struct member_info *method, struct survey_scope scope, struct pool *pool);

/* Appends the bodies and summaries behind a site's verdict that survey_method has given. */
void survey_dump(struct survey *survey, const struct classfile *file, const struct member_info *method, uint32_t bci,
                 UT_string *text);

#endif
