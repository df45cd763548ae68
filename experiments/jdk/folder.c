#include "experiments/jdk/folder.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "experiments/command/message.h"
#include "experiments/command/output.h"
#include "experiments/command/search_paths.h"

static struct text_list names_in(const char *folder)
{
    DIR *entries = opendir(folder);
    if (entries == NULL)
        message_fail("cannot read the folder %s: %s", folder, strerror(errno));
    struct text_list names = {0};
    for (const struct dirent *entry; (entry = readdir(entries)) != NULL;)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            text_add(&names, text_format("%s", entry->d_name));
    closedir(entries);
    return names;
}

/* NULL if the path is no link. */
static const char *link_target(const char *path)
{
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    return length < 0 ? NULL : text_prefix(target, (size_t)length);
}

void jdk_folder_require_available(const char *folder)
{
    if (access(folder, F_OK) != 0 || names_in(folder).count == 0)
        return;
    if (link_target(text_format("%s/" JDK_BASE_LINK, folder)) == NULL)
        message_fail("%s is not empty, and `escapade jdk` did not make it; name a new folder", folder);
    /* Writing through a link could replace the real JDK's java. */
    const char *written[] = {text_format("%s/bin", folder), text_format("%s/bin/java", folder)};
    for (size_t i = 0; i < COUNT_OF(written); i++)
        if (link_target(written[i]) != NULL)
            message_fail("%s is a link, which `escapade jdk` did not make; remove it or name a new folder", written[i]);
}

static void remove_link(const char *path)
{
    if (unlink(path) != 0 && errno != ENOENT)
        message_fail("cannot replace %s: %s", path, strerror(errno));
}

/* What the user has put there stays. */
static void make_link(const char *path, const char *target)
{
    if (symlink(target, path) != 0 && errno != EEXIST)
        message_fail("cannot write %s: %s", path, strerror(errno));
}

/* Gives the folder a link to each entry of `source`, which is relative to it, and drops those to entries now gone. */
static void mirror(const char *folder, const char *source, const char *left_out)
{
    struct text_list wanted = names_in(text_format("%s/%s", folder, source)), present = names_in(folder);
    for (size_t i = 0; i < present.count; i++) {
        const char *name = present.items[i], *path = text_format("%s/%s", folder, name), *target = link_target(path);
        if (target != NULL && strcmp(target, text_format("%s/%s", source, name)) == 0 && !text_contains(wanted, name))
            remove_link(path);
    }
    for (size_t i = 0; i < wanted.count; i++)
        if (strcmp(wanted.items[i], left_out) != 0)
            make_link(text_format("%s/%s", folder, wanted.items[i]), text_format("%s/%s", source, wanted.items[i]));
}

static void write_script(const char *path, const char *text)
{
    struct output script = output_open(path);
    struct stat status;
    fputs(text, script.stream);
    if (fstat(fileno(script.stream), &status) != 0 ||
        fchmod(fileno(script.stream), status.st_mode | (status.st_mode & 0444) >> 2) != 0)
        message_fail("cannot make %s executable: %s", path, strerror(errno));
    output_close(&script);
}

void jdk_folder_write(const char *folder, const char *base, const char *java_script)
{
    const char *base_link = text_format("%s/" JDK_BASE_LINK, folder), *bin = text_format("%s/bin", folder);
    output_make_folder(folder);
    remove_link(base_link);
    make_link(base_link, base);
    output_make_folder(bin);
    mirror(folder, JDK_BASE_LINK, "bin");
    mirror(bin, "../" JDK_BASE_LINK "/bin", "java");
    write_script(text_format("%s/java", bin), java_script);
}
