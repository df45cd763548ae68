/* Entries that are modules of the JDK. */
#include "analysis/classpath/entry.h"
#include "analysis/support/error.h"

static bool module_read(struct classpath_entry *entry, const char *file, struct pool *pool, struct bytes *content,
                        struct escapade_error *error)
{
    return jimage_find(entry->jdk->image, pool_format(pool, "/%s/%s", entry->root, file), content, error);
}

static bool module_scan(struct classpath_entry *entry, struct escapade_error *error)
{
    for (uint32_t i = 0; i < jimage_count(entry->jdk->image); i++) {
        struct jimage_name name;
        if (!jimage_name_at(entry->jdk->image, i, &name))
            return error_set(error, ESCAPADE_ERROR_IO, "%s/lib/modules is damaged", entry->jdk->home);
        if (strcmp(name.module, entry->root) != 0)
            continue;
        char *file = memory_format("%s%s%s.%s", name.parent, *name.parent ? "/" : "", name.base, name.extension);
        entry_offer(entry, file);
        free(file);
    }
    return true;
}

const struct entry_kind entry_module = {module_read, module_scan, "/", CLASSFILE_JDK};
