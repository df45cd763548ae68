/* Entries that lie in the file system: folders and single class files. */
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analysis/classfile/limits.h"
#include "analysis/classpath/entry.h"
#include "analysis/support/error.h"

static bool fail_with_errno(struct escapade_error *error)
{
    bool is_absent = errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG;
    return error_set(error, is_absent ? ESCAPADE_ERROR_NOT_FOUND : ESCAPADE_ERROR_IO, "%s", strerror(errno));
}

static bool read_descriptor(int descriptor, struct pool *pool, struct bytes *content, struct escapade_error *error)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return fail_with_errno(error);
    if (!S_ISREG(status.st_mode))
        return error_set(error, ESCAPADE_ERROR_IO, "not a regular file");
    if (!entry_check_size((uint64_t)status.st_size, LIMIT_CLASS_BYTES, error))
        return false;
    uint8_t *data = POOL_NEW(pool, uint8_t, (size_t)status.st_size);
    ssize_t length = read(descriptor, data, (size_t)status.st_size);
    *content = (struct bytes){data, (size_t)length};
    return length >= 0 || fail_with_errno(error);
}

static bool single_file_read(struct classpath_entry *entry, const char *file, struct pool *pool, struct bytes *content,
                             struct escapade_error *error)
{
    (void)entry;
    int descriptor = open(file, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* a pipe must not block the opening */
    if (descriptor < 0)
        return fail_with_errno(error);
    bool was_read = read_descriptor(descriptor, pool, content, error);
    close(descriptor);
    return was_read;
}

static bool single_file_scan(struct classpath_entry *entry, struct escapade_error *error)
{
    (void)error;
    utarray_push_back(&entry->files, &entry->only_file);
    return true;
}

static bool folder_read(struct classpath_entry *entry, const char *file, struct pool *pool, struct bytes *content,
                        struct escapade_error *error)
{
    return single_file_read(entry, pool_format(pool, "%s/%s", entry->root, file), pool, content, error);
}

/* Links are followed; fts stops at one that leads back up. */
static bool folder_scan(struct classpath_entry *entry, struct escapade_error *error)
{
    char *root = pool_format(&entry->pool, "%s/.", entry->root);
    FTS *walk = fts_open((char *[]){root, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    if (walk == NULL)
        return error_set(error, ESCAPADE_ERROR_IO, "cannot list %s: %s", entry->root, strerror(errno));
    bool is_complete = true;
    for (const FTSENT *item; is_complete && (item = fts_read(walk)) != NULL;) {
        if (item->fts_info == FTS_F)
            entry_offer(entry, item->fts_path + strlen(root) + 1);
        else if (item->fts_info == FTS_DNR || item->fts_info == FTS_ERR)
            is_complete =
                error_set(error, ESCAPADE_ERROR_IO, "cannot list %s: %s", item->fts_path, strerror(item->fts_errno));
    }
    fts_close(walk);
    return is_complete;
}

const struct entry_kind entry_folder = {folder_read, folder_scan, "/", CLASSFILE_UNTRUSTED};
const struct entry_kind entry_single_file = {single_file_read, single_file_scan, "/", CLASSFILE_UNTRUSTED};
