/* Verifies classes against a class path, without a VM. */
#ifndef ANALYSIS_VERIFY_LIBRARY_H
#define ANALYSIS_VERIFY_LIBRARY_H

#include "analysis/classpath/classpath.h"

/* Keeps the classes that verification has asked for. The class path must outlive it. */
struct verify_library;

struct verify_library *verify_library_create(struct classpath *path);
void verify_library_free(struct verify_library *library);

/* As verify_class. What is asked about a class that the path lacks, or holds damaged, is taken to be true: a jar can
 * be checked without its dependencies, and one bad class does not condemn its users. The JDK's classes pass unread. */
bool verify_library_check(struct verify_library *library, const struct classfile *file, struct escapade_error *error);

#endif
