#include "experiments/command/search_paths.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "experiments/command/message.h"

void search_paths_declare_for_running(struct options *options, struct search_paths *paths)
{
    OPTIONS_ADD(options, "-cp|-classpath|--class-path", "PATH", "folders, jars and dir/*; default CLASSPATH, then .",
                .text = &paths->class_path);
    OPTIONS_ADD(options, "--source-path", "PATH", "where the .java files are", .text = &paths->source_path);
    OPTIONS_ADD(options, "--source", "VERSION", "the version of Java that they are written in",
                .text = &paths->source_version);
    OPTIONS_ADD(options, "--jdk", "DIR", "the class library; default JAVA_HOME, then the JDK of javac on PATH",
                .text = &paths->jdk_home);
}

void search_paths_declare(struct options *options, struct search_paths *paths)
{
    search_paths_declare_for_running(options, paths);
    const struct option_spec shared[] = {
        {"--enable-preview", .help = "compile with preview features"},
        {"--module-path|-p", "PATH", .help = "modules, and folders of them"},
        {"--add-modules", "MODULE,...", .help = "modules that the sources use"},
        {"--add-exports", "MODULE/PACKAGE=TARGET", .help = "a concealed package that they use"},
        {"--patch-module", .value = "MODULE=PATH"},
        {"-Xbootclasspath/a:", "PATH", .is_attached = true},
        {"-Dfile.encoding=", "NAME", .is_attached = true},
    };
    for (size_t i = 0; i < COUNT_OF(shared); i++) {
        struct option_spec spec = shared[i];
        spec.record = &paths->java_words;
        options_add(options, spec);
    }
}

struct text_list search_paths_values(const struct search_paths *paths, const char *prefix)
{
    struct text_list values = {0};
    for (size_t i = 0; i < paths->java_words.count; i++)
        if (text_starts_with(paths->java_words.items[i], prefix))
            text_add(&values, paths->java_words.items[i] + strlen(prefix));
    return values;
}

static bool is_module(const char *path)
{
    return text_ends_with(path, ".jar") || access(text_format("%s/module-info.class", path), F_OK) == 0;
}

/* An element of the module path is a module or a folder of them. */
static void append_modules(struct classpath *path, const char *element)
{
    struct dirent **entries = NULL;
    int count = is_module(element) ? -1 : scandir(element, &entries, NULL, alphasort);
    if (count < 0)
        classpath_append(path, element);
    for (int i = 0; i < count; i++) {
        const char *module = text_format("%s/%s", element, entries[i]->d_name);
        if (entries[i]->d_name[0] != '.' && is_module(module))
            classpath_append(path, module);
        free(entries[i]);
    }
    free(entries);
}

void search_paths_add_modules(const struct search_paths *paths, struct classpath *path)
{
    struct text_list patches = search_paths_values(paths, "--patch-module=");
    for (size_t i = 0; i < patches.count; i++) {
        const char *equals = strchr(patches.items[i], '=');
        if (equals == NULL)
            message_fail("--patch-module takes MODULE=PATH, not '%s'", patches.items[i]);
        classpath_patch(path, equals + 1);
    }
    struct text_list appended = search_paths_values(paths, "-Xbootclasspath/a:");
    for (size_t i = 0; i < appended.count; i++)
        classpath_append(path, appended.items[i]);
    struct text_list given = search_paths_values(paths, "--module-path=");
    struct text_list elements = given.count > 0 ? text_split(given.items[given.count - 1], ':') : given;
    for (size_t i = 0; i < elements.count; i++)
        append_modules(path, elements.items[i]);
}

/* A folder from `escapade jdk` stands for its base, so that no command takes its bin/java for HotSpot. */
static struct jdk *open_real_jdk(const char *home)
{
    struct escapade_error error;
    struct jdk *jdk = jdk_open(home, &error);
    if (jdk == NULL)
        message_fail("%s", error.message);
    const char *base = text_format("%s/" JDK_BASE_LINK, jdk->home);
    if (access(base, F_OK) != 0)
        return jdk;
    jdk_close(jdk);
    return open_real_jdk(base);
}

void search_paths_resolve(struct search_paths *paths)
{
    static struct jdk *jdk;
    if (jdk == NULL)
        jdk = open_real_jdk(paths->jdk_home);
    paths->jdk = jdk;
    paths->jdk_home = jdk->home;

    const char *list = paths->class_path != NULL ? paths->class_path : getenv("CLASSPATH");
    char *expanded = classpath_expand(list != NULL && list[0] != '\0' ? list : ".");
    paths->class_path = text_format("%s", expanded);
    free(expanded);
}

const char *search_paths_find_source(const struct search_paths *paths, const char *class_name, const char *source_file)
{
    const char *name = text_replace(class_name, '.', '/'), *simple = basename(name);
    const char *package = text_prefix(name, (size_t)(simple - name));
    const char *file =
        source_file != NULL ? basename(source_file) : text_format("%.*s.java", (int)strcspn(simple, "$"), simple);
    struct text_list sources = paths->source_path != NULL ? text_split(paths->source_path, ':') : (struct text_list){0};
    struct text_list roots = {0};
    text_add_all(&roots, sources);
    text_add_all(&roots, text_split(paths->class_path, ':'));
    text_add_all(&roots, TEXT_LIST(".", "src", "src/main/java", "src/test/java"));
    /* A source that was named on the command line need not lie in its package's folder. */
    for (size_t i = 0; i < roots.count + sources.count; i++) {
        const char *root = roots.items[i % roots.count];
        const char *folder = root[0] == '\0' || strcmp(root, ".") == 0 ? "" : text_format("%s/", root);
        const char *path = text_format("%s%s%s", folder, i < roots.count ? package : "", file);
        if (access(path, R_OK) == 0)
            return path;
    }
    return NULL;
}

char *search_paths_in_package(const struct escapade_location *at)
{
    const char *dot = strrchr(at->class_name, '.');
    int package_length = dot != NULL ? (int)(dot - at->class_name) + 1 : 0;
    char *path = at->source_file != NULL ? memory_format("%.*s%s", package_length, at->class_name, at->source_file)
                                         : memory_format("%s.class", at->class_name);
    for (int i = 0; i < package_length; i++)
        if (path[i] == '.')
            path[i] = '/';
    return path;
}
