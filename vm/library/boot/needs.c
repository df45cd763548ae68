#include "vm/library/boot/needs.h"

#include "analysis/support/error.h"
#include "analysis/support/memory.h"

static bool declares(struct pool *pool, const struct classfile *file, const char *member)
{
    const char *descriptor = strchr(member, '(');
    if (descriptor != NULL)
        return classfile_find_method(file, pool_string(pool, member, (size_t)(descriptor - member)), descriptor) !=
               NULL;
    for (unsigned i = 0; i < file->field_count; i++)
        if (strcmp(file->fields[i].name, member) == 0)
            return true;
    return false;
}

/* Returns `missing`, with ", " and a name added for each thing that the image lacks. */
static const char *check_class(struct pool *pool, const struct jimage *image, const struct needed_class *class,
                               const char *missing)
{
    const char *module = jimage_module_of(image, class->name);
    if (module == NULL && class->is_optional)
        return missing;
    struct bytes bytes;
    struct escapade_error error;
    bool is_found = module != NULL && jimage_find_class(image, module, class->name, &bytes, &error);
    struct classfile *file = is_found ? classfile_parse(bytes, CLASSFILE_JDK, &error) : NULL;
    if (file == NULL)
        return pool_format(pool, "%s, class %s", missing, class->name);
    for (const char *const *member = class->members; *member != NULL; member++)
        if (!declares(pool, file, *member))
            missing = pool_format(pool, "%s, %s %s.%s", missing, strchr(*member, '(') != NULL ? "method" : "field",
                                  class->name, *member);
    classfile_free(file);
    return missing;
}

bool needs_check(const struct jdk *jdk, const struct needed_class *const *tables, struct escapade_error *error)
{
    struct pool pool = {0};
    const char *missing = "";
    for (; *tables != NULL; tables++)
        for (const struct needed_class *class = *tables; class->name != NULL; class ++)
            if (jdk_range_has(class->jdks, jdk->feature_version))
                missing = check_class(&pool, jdk->image, class, missing);
    bool is_complete = *missing == '\0';
    if (!is_complete)
        error_set(error, ESCAPADE_ERROR_VERSION, "unsupported JDK: %s (version %s) lacks %s", jdk->home, jdk->version,
                  missing + strlen(", "));
    pool_free(&pool);
    return is_complete;
}
