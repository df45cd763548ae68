#include "vm/library/boot/platform.h"

#include <langinfo.h>
#include <locale.h>
#include <pwd.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <unistd.h>

static char *copy(struct pool *pool, const char *text)
{
    return pool_string(pool, text, strlen(text));
}

/* Ends the name at the separator and returns what followed, or NULL. */
static const char *cut_at(char *name, char separator)
{
    char *found = strchr(name, separator);
    if (found == NULL)
        return NULL;
    *found = '\0';
    return found + 1;
}

/* The name is language_COUNTRY.encoding@modifier, and all but the language may be missing. */
static struct platform_locale parse_locale(struct pool *pool, const char *name)
{
    static const struct {
        const char *modifier, *script, *variant;
    } modifiers[] = {
        {"arabic", "Arab", NULL}, {"cyrillic", "Cyrl", NULL}, {"devanagari", "Deva", NULL},   {"iqtelif", "Latn", NULL},
        {"latin", "Latn", NULL},  {"nynorsk", NULL, "NY"},    {"valencia", NULL, "valencia"},
    };
    char *language = copy(pool, strcmp(name, "C") == 0 || strcmp(name, "POSIX") == 0 ? "en_US" : name);
    const char *modifier = cut_at(language, '@');
    cut_at(language, '.');
    struct platform_locale locale = {.language = language, .country = cut_at(language, '_')};
    if (strcmp(language, "C") == 0)
        locale.language = "en";
    for (size_t i = 0; modifier != NULL && i < COUNT_OF(modifiers); i++) {
        if (strcmp(modifier, modifiers[i].modifier) == 0) {
            locale.script = modifiers[i].script;
            locale.variant = modifiers[i].variant;
        }
    }
    return locale;
}

static void describe_locale(struct pool *pool, struct platform *platform)
{
    locale_t locale = newlocale(LC_CTYPE_MASK | LC_MESSAGES_MASK, "", (locale_t)0);
    if (locale == (locale_t)0) /* the environment names one that is not installed */
        locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    platform->display = parse_locale(pool, nl_langinfo_l(_NL_LOCALE_NAME(LC_MESSAGES), locale));
    platform->format = parse_locale(pool, nl_langinfo_l(_NL_LOCALE_NAME(LC_CTYPE), locale));
    platform->encoding = copy(pool, nl_langinfo_l(CODESET, locale));
    platform->stdout_encoding = isatty(STDOUT_FILENO) ? platform->encoding : NULL;
    platform->stderr_encoding = isatty(STDERR_FILENO) ? platform->encoding : NULL;
    freelocale(locale);
}

static void describe_user(struct pool *pool, struct platform *platform)
{
    const struct passwd *user = getpwuid(getuid());
    platform->user_name = user != NULL ? copy(pool, user->pw_name) : "?";
    platform->user_home = user != NULL ? copy(pool, user->pw_dir) : "?";
    char *folder = getcwd(NULL, 0);
    platform->user_dir = folder != NULL ? copy(pool, folder) : NULL;
    free(folder);
}

struct platform platform_describe(struct pool *pool)
{
    struct utsname system;
    uname(&system);
    struct platform platform = {
        .os_name = copy(pool, system.sysname),
        .os_version = copy(pool, system.release),
        .os_arch = strcmp(system.machine, "x86_64") == 0 ? "amd64" : copy(pool, system.machine),
    };
    describe_locale(pool, &platform);
    describe_user(pool, &platform);
    return platform;
}

const char *platform_library_path(struct pool *pool, bool is_multiarch)
{
    struct utsname system;
    uname(&system);
    const char *own = getenv("LD_LIBRARY_PATH"), *machine = system.machine;
    const char *middle =
        !is_multiarch
            ? "/usr/lib64:/lib64"
            : pool_format(pool, "/usr/lib/%s-linux-gnu/jni:/lib/%s-linux-gnu:/usr/lib/%s-linux-gnu:/usr/lib/jni",
                          machine, machine, machine);
    return pool_format(pool, "%s%s/usr/java/packages/lib:%s:/lib:/usr/lib", own != NULL ? own : "",
                       own != NULL ? ":" : "", middle);
}
