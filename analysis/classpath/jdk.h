/* The JDK that supplies the class library and javac. */
#ifndef ANALYSIS_CLASSPATH_JDK_H
#define ANALYSIS_CLASSPATH_JDK_H

#include "analysis/classpath/jimage.h"

struct jdk {
    char *home;           /* absolute, with links resolved */
    char *version;        /* JAVA_VERSION of its release file: "17.0.2" */
    int feature_version;  /* 17 */
    bool is_from_debian;  /* or from Ubuntu, whose builds are alike */
    struct jimage *image; /* lib/modules */
};

/* Opens the JDK in `home`; when that is NULL, the one in JAVA_HOME, or else the one whose javac is on PATH.
 * Any modular JDK (9 and later) is accepted. Returns NULL and fills *error when there is none. */
struct jdk *jdk_open(const char *home, struct escapade_error *error);
void jdk_close(struct jdk *jdk);

/* Says which versions are supported, names an installed one if it can, and returns false. `source` follows the home. */
bool jdk_refuse(const struct jdk *jdk, const char *source, struct escapade_error *error);

#endif
