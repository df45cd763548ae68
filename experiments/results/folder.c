#include "experiments/results/folder.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "experiments/command/message.h"
#include "experiments/command/output.h"
#include "experiments/command/scratch.h"
#include "experiments/results/checksum.h"

static const char *path_of(const struct folder *folder, const char *name)
{
    return text_format("%s/%s", folder->path, name);
}

static const char *manifest_path(const struct folder *folder)
{
    return path_of(folder, ".escapade-files");
}

static const char *entry_for(const char *path, const char *name)
{
    const char *checksum = checksum_of_file(path);
    return text_format("%s %s", checksum != NULL ? checksum : "unreadable", name);
}

static bool is_ours(const struct folder *folder, const char *name)
{
    struct stat status;
    const char *path = path_of(folder, name);
    return lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           text_contains(folder->entries, entry_for(path, name));
}

static void require_free(const struct folder *folder, const char *name)
{
    struct stat status;
    if (lstat(path_of(folder, name), &status) == 0 && !is_ours(folder, name))
        message_fail("will not overwrite %s: Escapade did not write it, or it was changed since. "
                     "Move it, or choose another --out folder.",
                     path_of(folder, name));
}

static void write_manifest(const struct folder *folder)
{
    struct output output = output_open(manifest_path(folder));
    fputs(text_join(folder->entries, "\n"), output.stream);
    output_close(&output);
}

struct folder folder_open(const char *path, struct text_list names)
{
    if (path[0] == '\0')
        message_fail("--out needs the name of a folder");
    signal(SIGPIPE, SIG_IGN); /* a reader of the tables that has seen enough must not cost the files */
    output_make_folder(path);
    struct folder folder = {.path = path, .names = names, .lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (folder.lock < 0)
        message_fail("cannot open the folder %s: %s", path, strerror(errno));
    if (flock(folder.lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        message_fail("another escapade is writing to %s", path);
    const char *manifest = text_read_file(manifest_path(&folder));
    if (manifest != NULL)
        folder.entries = text_split(manifest, '\n');
    for (size_t i = 0; i < names.count; i++)
        require_free(&folder, names.items[i]);

    folder.staging = path_of(&folder, ".escapade-staging");
    scratch_remove(folder.staging); /* a killed command leaves it behind */
    if (mkdir(folder.staging, 0777) != 0)
        message_fail("cannot write to the folder %s: %s", path, strerror(errno));
    scratch_remember(folder.staging);
    return folder;
}

const char *folder_staged(const struct folder *folder, const char *name)
{
    assert(text_contains(folder->names, name));
    return text_format("%s/%s", folder->staging, name);
}

void folder_publish(struct folder *folder, const char *name)
{
    const char *staged = folder_staged(folder, name);
    require_free(folder, name);
    text_add(&folder->entries, entry_for(staged, name));
    write_manifest(folder);
    if (rename(staged, path_of(folder, name)) != 0)
        message_fail("cannot write %s: %s", path_of(folder, name), strerror(errno));
    text_add(&folder->published, name);
}

void folder_close(struct folder *folder)
{
    for (size_t i = 0; i < folder->entries.count; i++) {
        const char *space = strchr(folder->entries.items[i], ' ');
        if (space != NULL && strchr(space, '/') == NULL && !text_contains(folder->published, space + 1) &&
            is_ours(folder, space + 1))
            unlink(path_of(folder, space + 1));
    }
    folder->entries = (struct text_list){0};
    for (size_t i = 0; i < folder->published.count; i++)
        text_add(&folder->entries, entry_for(path_of(folder, folder->published.items[i]), folder->published.items[i]));
    write_manifest(folder);
    scratch_remove(folder->staging);
    close(folder->lock);
}
