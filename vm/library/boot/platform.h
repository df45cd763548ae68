/* The host, described in the words of Java's system properties. */
#ifndef VM_LIBRARY_BOOT_PLATFORM_H
#define VM_LIBRARY_BOOT_PLATFORM_H

#include <stdbool.h>

#include "analysis/support/memory.h"

/* A part that the locale's name lacks is NULL. */
struct platform_locale {
    const char *language, *country, *script, *variant;
};

struct platform {
    struct platform_locale display, format;
    const char *encoding;
    const char *stdout_encoding, *stderr_encoding; /* NULL unless the stream is a terminal */
    const char *os_name, *os_version, *os_arch;
    const char *user_name, *user_home;
    const char *user_dir; /* NULL if the current folder is gone */
};

/* Leaves the process's own locale alone. The texts belong to the pool. */
struct platform platform_describe(struct pool *pool);

/* Where `java` looks for JNI libraries, so that one is found and then refused by name. Debian's builds look
 * in its folders for each architecture. */
const char *platform_library_path(struct pool *pool, bool is_multiarch);

#endif
