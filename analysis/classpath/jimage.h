/* The JDK's lib/modules, mapped into memory. Bytes and names stay valid until it is closed. */
#ifndef ANALYSIS_CLASSPATH_JIMAGE_H
#define ANALYSIS_CLASSPATH_JIMAGE_H

#include "analysis/classfile/classfile.h"

struct jimage;

struct jimage *jimage_open(const char *path, struct escapade_error *error);
void jimage_close(struct jimage *image);

/* The whole file. */
struct bytes jimage_bytes(const struct jimage *image);

/* The module that holds the package of a class (internal form), or NULL. */
const char *jimage_module_of(const struct jimage *image, const char *class_name);

/* Finds a class of a module. Fails with ESCAPADE_ERROR_NOT_FOUND when it is absent. */
bool jimage_find_class(const struct jimage *image, const char *module, const char *class_name, struct bytes *found,
                       struct escapade_error *error);

#endif
