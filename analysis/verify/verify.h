/* Bytecode verification (JVMS 4.10): by stack maps from version 50 on, and by inference for older classes and for those
 * of version 50 whose maps fail. A verified class's methods use every value at its type. */
#ifndef ANALYSIS_VERIFY_VERIFY_H
#define ANALYSIS_VERIFY_VERIFY_H

#include "analysis/classfile/classfile.h"

/* How the verifier sees other classes. It asks only where HotSpot's verifier would load one. */
struct verify_hierarchy {
    /* Returns the class that `name` means to the class `from`, which is the one being verified or one returned earlier:
     * in a VM, what the defining loader of `from` loads, neither linked nor initialized. `name` is never an array's,
     * nor that of `from` itself. A class is one pointer, valid until verify_class returns. On failure it returns NULL
     * and fills *error, and verify_class fails with that error unchanged. */
    const struct classfile *(*find)(void *context, const struct classfile *from, const char *name,
                                    struct escapade_error *error);
    /* Whether two classes share a run-time package. When NULL, the names of their packages decide. */
    bool (*same_package)(void *context, const struct classfile *one, const struct classfile *other);
    void *context;
    /* When set, what is asked about a class for which `find` gives ESCAPADE_ERROR_NOT_FOUND is taken to be true. Code
     * verified that way must not be run. */
    bool trusts_missing;
};

/* Checks every method of a class parsed as CLASSFILE_UNTRUSTED. Its own failures are ESCAPADE_ERROR_VERIFY,
 * ESCAPADE_ERROR_FORMAT (a damaged stack map or exception table) and ESCAPADE_ERROR_LIMIT, and name the method and
 * offset. It may be re-entered from `find`. */
bool verify_class(const struct classfile *file, const struct verify_hierarchy *hierarchy, struct escapade_error *error);

#endif
