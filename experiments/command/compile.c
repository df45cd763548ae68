#include "experiments/command/compile.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "experiments/command/message.h"
#include "experiments/command/process.h"
#include "experiments/command/scratch.h"

static const char blanks[] = " \t\f\r\n";

static const char *skip_comments(const char *at)
{
    for (;;) {
        at += strspn(at, blanks);
        const char *end = text_starts_with(at, "/*") ? strstr(at + 2, "*/") : NULL;
        if (end != NULL)
            at = end + 2;
        else if (text_starts_with(at, "//"))
            at += strcspn(at, "\r\n");
        else
            return at;
    }
}

/* "/a/b" for a file that begins "package a.b;", and "" without a package. */
static const char *package_suffix(const char *text)
{
    const char *at = skip_comments(text);
    if (!text_starts_with(at, "package"))
        return "";
    at = skip_comments(at + strlen("package"));
    return text_format("/%s", text_replace(text_prefix(at, strcspn(at, "; \t\f\r\n/")), '.', '/'));
}

/* The folder in which the file's package begins, or its own folder if the layout does not follow the package. */
static const char *source_root(const char *source)
{
    const char *text = text_read_file(source), *folder = text_folder(source);
    char absolute[PATH_MAX];
    if (text == NULL || realpath(folder, absolute) == NULL)
        message_fail("cannot read %s: %s", source, strerror(errno));
    const char *suffix = package_suffix(text);
    if (text_ends_with(text_format("/%s", folder), suffix))
        return strlen(folder) < strlen(suffix) ? "." : text_prefix(folder, strlen(folder) - strlen(suffix));
    return text_ends_with(absolute, suffix) ? text_prefix(absolute, strlen(absolute) - strlen(suffix)) : folder;
}

const char *compile_sources(struct search_paths *paths, struct text_list sources)
{
    struct text_list roots = paths->source_path != NULL ? text_split(paths->source_path, ':') : (struct text_list){0};
    for (size_t i = 0; i < sources.count; i++) {
        const char *root = source_root(sources.items[i]);
        if (!text_contains(roots, root))
            text_add(&roots, root);
    }
    paths->source_path = text_join(roots, ":");

    const char *classes = scratch_folder();
    struct process_request javac = {.output_to_error = true, .locale = "C.UTF-8", .input_path = "/dev/null"};
    text_add_all(&javac.command,
                 TEXT_LIST(text_format("%s/bin/javac", paths->jdk_home), "-J-XX:TieredStopAtLevel=1",
                           "-J-XX:+UseSerialGC", "-g", "-proc:none", "-encoding", "UTF-8", "-Xprefer:source", "-d",
                           classes, "-cp", paths->class_path, "-sourcepath", paths->source_path));
    for (size_t i = 0; i < sources.count; i++) /* javac gives a leading @ or - a meaning */
        text_add(&javac.command, text_format("%s%s", strchr("@-", sources.items[i][0]) ? "./" : "", sources.items[i]));
    if (process_run(&javac).status != 0)
        message_fail("%s did not compile", text_join(sources, ", "));
    paths->class_path = text_format("%s:%s", classes, paths->class_path);
    return classes;
}
