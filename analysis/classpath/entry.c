/* Lists and loads the classes of one entry. */
#include "analysis/classpath/entry.h"

#include "analysis/support/error.h"

struct classpath_entry *entry_create(const struct entry_kind *kind, const char *root, const struct jdk *jdk)
{
    struct classpath_entry *entry = memory_zeroed(1, sizeof *entry);
    entry->kind = kind;
    entry->root = pool_string(&entry->pool, root, strlen(root));
    entry->jdk = jdk;
    utarray_init(&entry->files, &ut_ptr_icd);
    utarray_init(&entry->archives, &ut_ptr_icd);
    return entry;
}

void entry_free(struct classpath_entry *entry)
{
    jar_close(entry->jar);
    utarray_done(&entry->files);
    utarray_done(&entry->archives);
    pool_free(&entry->pool);
    free(entry);
}

void entry_offer(struct classpath_entry *entry, const char *file)
{
    const char *base = basename(file);
    const char *extension = strrchr(base, '.');
    /* macOS leaves a ._Name.class of metadata beside each file that it archives. */
    if (extension == NULL || *base == '.' || strcmp(base, "module-info.class") == 0)
        return;
    bool is_archive =
        strcmp(extension, ".jar") == 0 || strcmp(extension, ".war") == 0 || strcmp(extension, ".ear") == 0;
    if (!is_archive && strcmp(extension, ".class") != 0)
        return;
    const char *copy = pool_string(&entry->pool, file, strlen(file));
    UT_array *list = is_archive ? &entry->archives : &entry->files;
    utarray_push_back(list, &copy);
}

bool entry_check_size(uint64_t size_bytes, size_t limit_bytes, struct escapade_error *error)
{
    return size_bytes <= limit_bytes ||
           error_set(error, ESCAPADE_ERROR_LIMIT, "it is larger than the limit of %zu MiB", limit_bytes >> 20);
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void sort_without_repeats(UT_array *names)
{
    const char **items = utarray_front(names);
    if (items == NULL)
        return;
    utarray_sort(names, compare_names);
    unsigned count = 1;
    for (unsigned i = 1; i < utarray_len(names); i++)
        if (strcmp(items[i], items[count - 1]) != 0)
            items[count++] = items[i];
    while (utarray_len(names) > count)
        utarray_pop_back(names);
}

bool classpath_entry_list(struct classpath_entry *entry, struct class_list *list, struct escapade_error *error)
{
    if (!entry->is_scanned) {
        if (!entry->kind->scan(entry, error))
            return false;
        sort_without_repeats(&entry->files);
        sort_without_repeats(&entry->archives);
        entry->is_scanned = true;
    }
    *list = (struct class_list){utarray_len(&entry->files), utarray_front(&entry->files), utarray_len(&entry->archives),
                                utarray_front(&entry->archives)};
    return true;
}

struct classfile *classpath_entry_load(struct classpath_entry *entry, const char *file, struct escapade_error *error)
{
    struct pool scratch = {0};
    struct bytes content;
    struct classfile *parsed = NULL;
    if (entry->kind->read(entry, file, &scratch, &content, error))
        parsed = classfile_parse(content, entry->kind->origin, error);
    pool_free(&scratch);
    if (parsed == NULL && entry->only_file != NULL)
        error_set(error, error->kind, "%s: %s", file, error->message);
    else if (parsed == NULL)
        error_set(error, error->kind, "%s%s%s: %s", entry->root, entry->kind->separator, file, error->message);
    return parsed;
}

const char *classpath_entry_manifest(const struct classpath_entry *entry, const char *attribute)
{
    return manifest_value(entry->manifest, attribute);
}

const char *classpath_entry_root(const struct classpath_entry *entry)
{
    return entry->root;
}
