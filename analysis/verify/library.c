#include "analysis/verify/library.h"

#include "analysis/support/error.h"
#include "analysis/verify/verify.h"

struct shelved {
    struct classfile *file; /* NULL when it cannot be had */
    UT_hash_handle hh;
};

struct verify_library {
    struct classpath *path;
    const struct classfile *current;
    struct shelved *by_name;
    struct pool pool;
};

struct verify_library *verify_library_create(struct classpath *path)
{
    struct verify_library *library = memory_zeroed(1, sizeof *library);
    library->path = path;
    return library;
}

void verify_library_free(struct verify_library *library)
{
    if (library == NULL)
        return;
    for (struct shelved *shelved = library->by_name; shelved != NULL; shelved = shelved->hh.next)
        classfile_free(shelved->file);
    HASH_CLEAR(hh, library->by_name);
    pool_free(&library->pool);
    free(library);
}

static const struct classfile *find(void *context, const struct classfile *from, const char *name,
                                    struct escapade_error *error)
{
    (void)from;
    struct verify_library *library = context;
    if (strcmp(name, library->current->name) == 0)
        return library->current;
    struct shelved *shelved;
    HASH_FIND_STR(library->by_name, name, shelved);
    if (shelved == NULL) {
        shelved = POOL_NEW(&library->pool, struct shelved, 1);
        shelved->file = classpath_load(library->path, name, error);
        const char *key = pool_string(&library->pool, name, strlen(name));
        HASH_ADD_KEYPTR(hh, library->by_name, key, strlen(key), shelved);
    }
    if (shelved->file == NULL)
        error_set(error, ESCAPADE_ERROR_NOT_FOUND, "class %s not found", name);
    return shelved->file;
}

bool verify_library_check(struct verify_library *library, const struct classfile *file, struct escapade_error *error)
{
    library->current = file;
    struct verify_hierarchy hierarchy = {.find = find, .context = library, .trusts_missing = true};
    return file->origin == CLASSFILE_JDK || verify_class(file, &hierarchy, error);
}
