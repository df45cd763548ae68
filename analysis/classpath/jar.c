/* Entries that are jars. Nothing is inflated past its declared size, nor that past a limit. */
#include <strings.h>
#include <zip.h>

#include "analysis/classfile/limits.h"
#include "analysis/classpath/entry.h"
#include "analysis/classpath/mapping.h"
#include "analysis/support/error.h"

#define VERSIONS_FOLDER "META-INF/versions/"

enum { FIRST_RELEASE_FOLDER = 9 };

/* Sizes and offsets in the zip format's closing records. */
enum {
    END_BYTES = 22,
    END_DIRECTORY_SIZE = 12,
    END_DIRECTORY_OFFSET = 16,
    END_COMMENT_LENGTH = 20,
    LOCATOR_BYTES = 20,
    END64_BYTES = 56,
    END64_DIRECTORY_SIZE = 40,
    END64_DIRECTORY_OFFSET = 48,
};

struct member {
    zip_int64_t index;
    UT_hash_handle hh;
};

struct jar {
    struct bytes mapping; /* empty for a nested jar, whose bytes are in its entry's pool */
    size_t nested_bytes;  /* that were read from it */
    zip_t *archive;
    struct member *members; /* by name, in the order of their first entries */
    zip_int64_t manifest_index;
    int newest_release; /* of the versioned folders that count; 0 unless the jar is multi-release */
};

static uint64_t little_endian(const uint8_t *bytes, size_t length)
{
    uint64_t value = 0;
    while (length > 0)
        value = value << 8 | bytes[--length];
    return value;
}

/* How many bytes, such as a launcher script, were put in front of the archive without correcting its offsets. `java`
 * accepts such a jar and libzip does not. The central directory ends where the closing records begin. */
static size_t prefix_bytes(const uint8_t *data, size_t length)
{
    for (size_t comment = 0; comment <= UINT16_MAX && comment + END_BYTES <= length; comment++) {
        size_t end = length - comment - END_BYTES;
        if (memcmp(data + end, "PK\5\6", 4) != 0 || little_endian(data + end + END_COMMENT_LENGTH, 2) > comment)
            continue;
        uint64_t size = little_endian(data + end + END_DIRECTORY_SIZE, 4);
        uint64_t offset = little_endian(data + end + END_DIRECTORY_OFFSET, 4);
        if (end >= LOCATOR_BYTES + END64_BYTES && memcmp(data + end - LOCATOR_BYTES - END64_BYTES, "PK\6\6", 4) == 0) {
            end -= LOCATOR_BYTES + END64_BYTES;
            size = little_endian(data + end + END64_DIRECTORY_SIZE, 8);
            offset = little_endian(data + end + END64_DIRECTORY_OFFSET, 8);
        }
        if (size <= end && offset <= end - size)
            return end - size - offset;
    }
    return 0;
}

static bool open_archive(struct jar *jar, struct bytes content, const char *path, struct escapade_error *error)
{
    size_t prefix = prefix_bytes(content.data, content.length);
    zip_error_t cause;
    zip_error_init(&cause);
    zip_source_t *source = zip_source_buffer_create(content.data + prefix, content.length - prefix, 0, &cause);
    jar->archive = source != NULL ? zip_open_from_source(source, ZIP_RDONLY, &cause) : NULL;
    if (jar->archive == NULL) {
        zip_source_free(source);
        error_set(error, ESCAPADE_ERROR_IO, "%s is damaged or is not a jar: %s", path, zip_error_strerror(&cause));
    }
    zip_error_fini(&cause);
    return jar->archive != NULL;
}

static bool read_index(zip_t *archive, zip_uint64_t index, size_t limit_bytes, struct pool *pool, struct bytes *content,
                       struct escapade_error *error)
{
    zip_stat_t status;
    zip_file_t *file = NULL;
    if (zip_stat_index(archive, index, 0, &status) != 0 || (file = zip_fopen_index(archive, index, 0)) == NULL)
        return error_set(error, ESCAPADE_ERROR_IO, "the jar is damaged: %s", zip_strerror(archive));
    bool was_read = entry_check_size(status.size, limit_bytes, error);
    if (was_read) {
        /* Asking for a byte more reaches the end, where libzip compares the checksum. */
        uint8_t *data = POOL_NEW(pool, uint8_t, status.size + 1);
        zip_int64_t length = zip_fread(file, data, status.size + 1);
        *content = (struct bytes){data, status.size};
        if (length != (zip_int64_t)status.size || zip_fread(file, data + status.size, 1) != 0)
            was_read =
                error_set(error, ESCAPADE_ERROR_IO, "the jar is damaged: %s",
                          zip_file_get_error(file)->zip_err != ZIP_ER_OK ? zip_file_strerror(file)
                                                                         : "the entry is not of its stated size");
    }
    zip_fclose(file);
    return was_read;
}

/* Of several entries with one name the JDK reads the last, and libzip would find the first. */
static bool index_members(struct classpath_entry *entry, struct escapade_error *error)
{
    struct jar *jar = entry->jar;
    jar->manifest_index = -1;
    for (zip_int64_t index = 0; index < zip_get_num_entries(jar->archive, 0); index++) {
        const char *name = zip_get_name(jar->archive, (zip_uint64_t)index, 0);
        if (name == NULL)
            return error_set(error, ESCAPADE_ERROR_IO, "%s is damaged: %s", entry->root, zip_strerror(jar->archive));
        struct member *member;
        HASH_FIND_STR(jar->members, name, member);
        if (member == NULL) {
            member = POOL_NEW(&entry->pool, struct member, 1);
            HASH_ADD_KEYPTR(hh, jar->members, name, strlen(name), member);
        }
        member->index = index;
        if (strcasecmp(name, "META-INF/MANIFEST.MF") == 0)
            jar->manifest_index = index;
    }
    return true;
}

static zip_int64_t index_of(const struct jar *jar, const char *name)
{
    const struct member *member;
    HASH_FIND_STR(jar->members, name, member);
    return member != NULL ? member->index : -1;
}

static zip_int64_t index_of_version(const struct jar *jar, const char *file, struct pool *pool)
{
    zip_int64_t index = -1;
    for (int release = jar->newest_release; index < 0 && release >= FIRST_RELEASE_FOLDER; release--)
        index = index_of(jar, pool_format(pool, VERSIONS_FOLDER "%d/%s", release, file));
    return index >= 0 ? index : index_of(jar, file);
}

static bool open_content(struct classpath_entry *entry, struct bytes content, struct escapade_error *error)
{
    struct jar *jar = entry->jar;
    if (!open_archive(jar, content, entry->root, error) || !index_members(entry, error))
        return false;
    zip_int64_t index = jar->manifest_index;
    if (index < 0)
        return true;
    struct bytes text = {0};
    if (!read_index(jar->archive, (zip_uint64_t)index, LIMIT_MANIFEST_BYTES, &entry->pool, &text, error))
        return error_set(error, error->kind, "%s!/META-INF/MANIFEST.MF: %s", entry->root, error->message);
    entry->manifest = manifest_parse(&entry->pool, text);
    const char *multi_release = manifest_value(entry->manifest, "Multi-Release");
    if (multi_release != NULL && strcasecmp(multi_release, "true") == 0)
        jar->newest_release = entry->jdk->feature_version;
    return true;
}

bool jar_open(struct classpath_entry *entry, struct escapade_error *error)
{
    entry->jar = memory_zeroed(1, sizeof *entry->jar);
    return mapping_open(&entry->jar->mapping, entry->root, error) && open_content(entry, entry->jar->mapping, error);
}

bool jar_open_nested(struct classpath_entry *entry, struct classpath_entry *outer, const char *file,
                     struct escapade_error *error)
{
    struct jar *holder = outer->jar;
    struct bytes content = {0};
    entry->jar = memory_zeroed(1, sizeof *entry->jar);
    bool is_read = read_index(holder->archive, (zip_uint64_t)index_of_version(holder, file, &entry->pool),
                              LIMIT_NESTED_JAR_BYTES - holder->nested_bytes, &entry->pool, &content, error);
    holder->nested_bytes += content.length;
    if (!is_read && error->kind == ESCAPADE_ERROR_LIMIT)
        return error_set(error, error->kind, "%s: with it the nested jars are larger than the limit of %d MiB",
                         entry->root, LIMIT_NESTED_JAR_BYTES >> 20);
    if (!is_read)
        return error_set(error, error->kind, "%s: %s", entry->root, error->message);
    return open_content(entry, content, error);
}

void jar_close(struct jar *jar)
{
    if (jar == NULL)
        return;
    HASH_CLEAR(hh, jar->members);
    if (jar->archive != NULL)
        zip_discard(jar->archive);
    mapping_close(jar->mapping);
    free(jar);
}

static bool jar_read(struct classpath_entry *entry, const char *file, struct pool *pool, struct bytes *content,
                     struct escapade_error *error)
{
    zip_int64_t index = index_of_version(entry->jar, file, pool);
    if (index < 0)
        return error_set(error, ESCAPADE_ERROR_NOT_FOUND, "no such entry");
    return read_index(entry->jar->archive, (zip_uint64_t)index, LIMIT_CLASS_BYTES, pool, content, error);
}

static bool jar_scan(struct classpath_entry *entry, struct escapade_error *error)
{
    (void)error;
    for (const struct member *member = entry->jar->members; member != NULL; member = member->hh.next) {
        const char *name = member->hh.key;
        if (strncmp(name, VERSIONS_FOLDER, strlen(VERSIONS_FOLDER)) != 0) {
            entry_offer(entry, name);
            continue;
        }
        char *rest;
        long release = strtol(name + strlen(VERSIONS_FOLDER), &rest, 10);
        if (*rest == '/' && release >= FIRST_RELEASE_FOLDER && release <= entry->jar->newest_release)
            entry_offer(entry, rest + 1);
    }
    return true;
}

const struct entry_kind entry_jar = {jar_read, jar_scan, "!/", CLASSFILE_UNTRUSTED};
