#include "analysis/classpath/jdk.h"

#include <errno.h>
#include <glob.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "analysis/jdk/versions.h"
#include "analysis/support/error.h"

enum { FIRST_MODULAR_VERSION = 9, VALUE_BYTES = 64 };

/* The folder above the `bin` that really holds javac, or NULL. The caller frees it. */
static char *home_of_javac(void)
{
    const char *variable = getenv("PATH");
    char *folders = memory_string(variable != NULL ? variable : "");
    char *home = NULL;
    for (char *rest = folders, *folder; home == NULL && (folder = strsep(&rest, ":")) != NULL;) {
        char *link = memory_format("%s/javac", *folder != '\0' ? folder : ".");
        char *program = access(link, X_OK) == 0 ? realpath(link, NULL) : NULL;
        if (program != NULL)
            home = memory_string(dirname(dirname(program)));
        free(program);
        free(link);
    }
    free(folders);
    return home;
}

/* Leaves `value` as it is if the file does not have the key. */
static bool read_release(const char *home, const char *key, char value[VALUE_BYTES])
{
    char *path = memory_format("%s/release", home);
    FILE *release = fopen(path, "re");
    free(path);
    if (release == NULL)
        return false;
    char line[256];
    while (fgets(line, sizeof line, release) != NULL)
        if (strncmp(line, key, strlen(key)) == 0 && sscanf(line + strlen(key), "=\"%63[^\"\n]", value) == 1)
            break;
    fclose(release);
    return true;
}

/* The newest supported JDK beside `home` or in the system's folder, or NULL. The caller frees it. */
static char *find_supported(const char *home)
{
    char *beside = memory_format("%s/../*", home), *best = NULL;
    glob_t homes = {0};
    glob(beside, GLOB_ONLYDIR, NULL, &homes);
    glob("/usr/lib/jvm/*", GLOB_ONLYDIR | GLOB_APPEND, NULL, &homes);
    int best_version = 0;
    for (size_t i = 0; i < homes.gl_pathc; i++) {
        char version[VALUE_BYTES] = "";
        read_release(homes.gl_pathv[i], "JAVA_VERSION", version);
        int feature_version = (int)strtol(version, NULL, 10);
        if (jdk_is_supported(feature_version) && feature_version > best_version) {
            free(best);
            best = realpath(homes.gl_pathv[i], NULL);
            best_version = feature_version;
        }
    }
    globfree(&homes);
    free(beside);
    return best;
}

bool jdk_refuse(const struct jdk *jdk, const char *source, struct escapade_error *error)
{
    char *other = find_supported(jdk->home);
    error_set(error, ESCAPADE_ERROR_VERSION,
              "unsupported JDK: %s%s is Java %s, and running a program needs JDK " SUPPORTED_JDKS "; %s%s", jdk->home,
              source, jdk->version, other != NULL ? "one is installed: give --jdk=" : "choose one with --jdk",
              other != NULL ? other : "");
    free(other);
    return false;
}

static bool read_version(struct jdk *jdk, const char *source, struct escapade_error *error)
{
    char version[VALUE_BYTES] = "";
    if (!read_release(jdk->home, "JAVA_VERSION", version))
        return error_set(error, ESCAPADE_ERROR_NOT_FOUND, "%s%s is not a JDK: it has no readable release file",
                         jdk->home, source);
    char implementor[VALUE_BYTES] = "";
    read_release(jdk->home, "IMPLEMENTOR", implementor);
    jdk->is_from_debian = strcmp(implementor, "Debian") == 0 || strcmp(implementor, "Ubuntu") == 0;
    jdk->version = memory_string(version);
    jdk->feature_version = (int)strtol(version, NULL, 10);
    if (jdk->feature_version <= 0)
        return error_set(error, ESCAPADE_ERROR_VERSION, "%s/release gives no JAVA_VERSION", jdk->home);
    return jdk->feature_version >= FIRST_MODULAR_VERSION || jdk_refuse(jdk, source, error);
}

/* `source` tells the user where the folder's name came from. */
static struct jdk *open_home(const char *home, const char *source, struct escapade_error *error)
{
    struct jdk *jdk = memory_zeroed(1, sizeof *jdk);
    jdk->home = realpath(home, NULL);
    if (jdk->home == NULL) {
        error_set(error, ESCAPADE_ERROR_NOT_FOUND, "no JDK at %s%s: %s", home, source, strerror(errno));
    } else if (read_version(jdk, source, error)) {
        char *modules = memory_format("%s/lib/modules", jdk->home);
        jdk->image = jimage_open(modules, error);
        free(modules);
    }
    /* Readers take a class that they cannot load for an unknown one, so an image of no use is refused here. */
    struct bytes object;
    if (jdk->image != NULL && jimage_find_class(jdk->image, "java.base", "java/lang/Object", &object, error))
        return jdk;
    jdk_close(jdk);
    return NULL;
}

struct jdk *jdk_open(const char *home, struct escapade_error *error)
{
    if (home != NULL)
        return open_home(home, "", error);
    const char *variable = getenv("JAVA_HOME");
    if (variable != NULL && *variable != '\0')
        return open_home(variable, " (from JAVA_HOME)", error);
    char *found = home_of_javac();
    if (found == NULL) {
        error_set(error, ESCAPADE_ERROR_NOT_FOUND, "no JDK found: give --jdk, set JAVA_HOME or put javac on PATH");
        return NULL;
    }
    struct jdk *jdk = open_home(found, " (the home of javac on PATH)", error);
    free(found);
    return jdk;
}

void jdk_close(struct jdk *jdk)
{
    if (jdk == NULL)
        return;
    jimage_close(jdk->image);
    free(jdk->version);
    free(jdk->home);
    free(jdk);
}
