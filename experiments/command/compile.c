#include "experiments/command/compile.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "experiments/command/message.h"
#include "experiments/command/process.h"
#include "experiments/command/scratch.h"
#include "experiments/command/source_file.h"

/* The folder in which the file's package begins, or its own folder if the layout does not follow the package. */
static const char *source_root(const struct source_file *source)
{
    const char *folder = text_folder(source->path), *package = source->outline.package;
    char absolute[PATH_MAX];
    if (realpath(folder, absolute) == NULL)
        message_fail("cannot read %s: %s", source->path, strerror(errno));
    const char *suffix = text_prefix(text_format("/%s", package), strlen(package));
    if (text_ends_with(text_format("/%s", folder), suffix))
        return strlen(folder) < strlen(suffix) ? "." : text_prefix(folder, strlen(folder) - strlen(suffix));
    return text_ends_with(absolute, suffix) ? text_prefix(absolute, strlen(absolute) - strlen(suffix)) : folder;
}

/* javac sees the default modules anyway, and does not know their name. */
static void add_root_modules(struct text_list *words, const struct search_paths *paths)
{
    struct text_list lists = search_paths_values(paths, "--add-modules=");
    struct text_list modules = text_split(text_join(lists, ","), ',');
    for (size_t i = 0; i < modules.count; i++)
        if (modules.items[i][0] != '\0' && strcmp(modules.items[i], "ALL-DEFAULT") != 0)
            text_add(words, text_format("--add-modules=%s", modules.items[i]));
}

static struct text_list module_options(const struct search_paths *paths)
{
    static const char *const shared[] = {
        "--module-path=", "--upgrade-module-path=", "--limit-modules=", "--add-exports=", "--patch-module="};
    struct text_list words = {0};
    for (size_t i = 0; i < paths->java_words.count; i++)
        for (size_t n = 0; n < COUNT_OF(shared); n++)
            if (text_starts_with(paths->java_words.items[i], shared[n]))
                text_add(&words, paths->java_words.items[i]);
    add_root_modules(&words, paths);
    return words;
}

/* --release also hides the newer parts of the library, but javac refuses it beside options that change modules. */
static void add_language_options(struct text_list *words, const struct search_paths *paths, bool changes_modules)
{
    const char *version = paths->source_version;
    if (text_contains(paths->java_words, "--enable-preview")) {
        text_add(words, "--enable-preview");
        version = version != NULL ? version : text_format("%d", paths->jdk->feature_version);
    }
    if (version != NULL && changes_modules)
        text_add_all(words, TEXT_LIST("--source", version, "--target", version, "-Xlint:-options"));
    else if (version != NULL)
        text_add_all(words, TEXT_LIST("--release", version));
}

static const char *last_value(const struct search_paths *paths, const char *prefix, const char *absent)
{
    struct text_list values = search_paths_values(paths, prefix);
    return values.count > 0 ? values.items[values.count - 1] : absent;
}

/* With the -J options javac starts sooner, and under a lower limit on address space. */
static struct text_list javac_command(const struct search_paths *paths)
{
    struct text_list words = {0}, modules = module_options(paths);
    struct text_list class_path = search_paths_values(paths, "-Xbootclasspath/a:");
    text_add(&class_path, paths->class_path);
    text_add_all(&words, TEXT_LIST(text_format("%s/bin/javac", paths->jdk_home), "-J-XX:TieredStopAtLevel=1",
                                   "-J-XX:+UseSerialGC", "-J-XX:CompressedClassSpaceSize=64m"));
    text_add_all(&words, TEXT_LIST("-g", "-proc:none", "-encoding", "UTF-8", "-Xprefer:source", "-cp",
                                   text_join(class_path, ":")));
    text_add_all(&words, modules);
    add_language_options(&words, paths, modules.count > 0);
    return words;
}

struct attempt {
    const char *classes, *messages_path;
    bool succeeded;
};

static struct attempt run_javac(const struct search_paths *paths, const char *source_path, struct text_list files)
{
    struct attempt attempt = {scratch_folder(), text_format("%s/messages", scratch_folder()), false};
    struct process_request javac = {.command = javac_command(paths),
                                    .input_path = "/dev/null",
                                    .error_path = attempt.messages_path,
                                    .output_to_error = true,
                                    .locale = "C.UTF-8"};
    text_add_all(&javac.command, TEXT_LIST("-d", attempt.classes, "-sourcepath", source_path));
    text_add_all(&javac.command, files);
    attempt.succeeded = process_run(&javac).status == 0;
    return attempt;
}

/* Up to JDK 21 `java` reads no source but the one named, so a neighbour, such as a module-info.java or a class with the
 * name of an imported one, must not stop a file that compiles alone. */
static struct attempt compile_files(const struct search_paths *paths, struct text_list files, struct text_list names)
{
    struct attempt together = run_javac(paths, paths->source_path, files);
    if (together.succeeded)
        return together;
    struct attempt alone = run_javac(paths, scratch_folder(), files);
    if (!alone.succeeded)
        return together;
    message_print("compiled %s alone: it does not compile with the sources in %s", text_join(names, ", "),
                  paths->source_path);
    return alone;
}

static void relay_messages(const char *path, const struct source_file *sources, size_t count)
{
    const char *messages = text_read_file(path);
    if (messages == NULL)
        message_fail("cannot read what javac printed: %s", strerror(errno));
    for (const struct source_file *source = sources; source < sources + count; source++)
        for (size_t i = 0; i < source->copies.count; i++)
            messages = text_replace_all(messages, source->copies.items[i], source->path);
    fputs(messages, stderr);
}

struct compilation compile_sources(struct search_paths *paths, struct text_list names)
{
    struct source_file *sources = POOL_NEW(text_pool(), struct source_file, names.count);
    struct text_list roots = paths->source_path != NULL ? text_split(paths->source_path, ':') : (struct text_list){0};
    struct text_list files = {0};
    for (size_t i = 0; i < names.count; i++) {
        sources[i] = source_file_prepare(names.items[i], last_value(paths, "-Dfile.encoding=", "UTF-8"));
        const char *root = source_root(&sources[i]);
        if (!text_contains(roots, root))
            text_add(&roots, root);
        text_add_all(&files, sources[i].copies);
        if (sources[i].copies.count == 0) /* javac gives a leading @ or - a meaning */
            text_add(&files, text_format("%s%s", strchr("@-", names.items[i][0]) ? "./" : "", names.items[i]));
    }
    paths->source_path = text_join(roots, ":");

    struct attempt attempt = compile_files(paths, files, names);
    const char *classes = attempt.classes;
    relay_messages(attempt.messages_path, sources, names.count);
    if (!attempt.succeeded)
        message_fail("%s did not compile", text_join(names, ", "));
    for (size_t i = 0; i < names.count; i++)
        source_file_restore_name(&sources[i], classes);
    paths->class_path = text_format("%s:%s", classes, paths->class_path);

    struct source_outline first = sources[0].outline;
    return (struct compilation){classes,
                                first.types != NULL ? text_format("%s%s", first.package, first.types->name) : ""};
}
