#include "experiments/hotspot/bytecode.h"

struct known_class {
    const char *name;
    struct classfile *file;
    struct flow **flows; /* by method, once built */
    UT_hash_handle hh;
};

struct bytecode bytecode_open(const struct jdk *jdk, const struct search_paths *paths, const char *hidden_folder)
{
    struct bytecode bytecode = {classpath_create(jdk), hidden_folder, NULL};
    search_paths_add_modules(paths, bytecode.path);
    classpath_append(bytecode.path, paths->class_path);
    return bytecode;
}

void bytecode_close(struct bytecode *bytecode)
{
    for (struct known_class *class = bytecode->classes; class != NULL; class = class->hh.next) {
        for (size_t i = 0; class->file != NULL && i < class->file->method_count; i++)
            flow_free(class->flows[i]);
        classfile_free(class->file);
    }
    HASH_CLEAR(hh, bytecode->classes);
    classpath_free(bytecode->path);
}

static struct classfile *load(struct bytecode *bytecode, const char *name)
{
    struct escapade_error error;
    size_t length;
    const char *hidden = text_read_bytes(text_format("%s/%s.class", bytecode->hidden_folder, name), &length);
    if (hidden != NULL)
        return classfile_parse((struct bytes){(const uint8_t *)hidden, length}, CLASSFILE_JDK, &error);
    return classpath_load(bytecode->path, text_replace(name, '.', '/'), &error);
}

static struct known_class *find_class(struct bytecode *bytecode, const char *name)
{
    struct known_class *class;
    HASH_FIND_STR(bytecode->classes, name, class);
    if (class == NULL) {
        class = POOL_NEW(text_pool(), struct known_class, 1);
        class->name = text_format("%s", name);
        class->file = load(bytecode, name);
        class->flows = POOL_NEW(text_pool(), struct flow *, class->file != NULL ? class->file->method_count : 0);
        HASH_ADD_KEYPTR(hh, bytecode->classes, class->name, strlen(name), class);
    }
    return class;
}

const struct classfile *bytecode_class(struct bytecode *bytecode, const char *dotted_name)
{
    return find_class(bytecode, dotted_name)->file;
}

const struct flow *bytecode_flow(struct bytecode *bytecode, const struct log_method *method)
{
    const struct known_class *class = find_class(bytecode, method->class_name);
    const struct member_info *found =
        class->file != NULL ? classfile_find_method(class->file, method->name, method->descriptor) : NULL;
    /* Another loader may have defined another class of that name. */
    if (found == NULL || found->code == NULL || (long)found->code->bytecode.length != method->bytecode_bytes)
        return NULL;
    struct escapade_error error;
    struct flow **flow = &class->flows[found - class->file->methods];
    if (*flow == NULL)
        *flow = flow_build(class->file, found, &error);
    return *flow;
}

bool bytecode_is_library(struct bytecode *bytecode, const char *dotted_name)
{
    const struct classfile *file = bytecode_class(bytecode, dotted_name);
    return file != NULL ? file->origin == CLASSFILE_JDK : text_starts_with(dotted_name, "jdk.internal.reflect.");
}
