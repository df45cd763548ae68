#include "analysis/classpath/classpath.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#include "analysis/classfile/descriptor.h"
#include "analysis/classpath/entry.h"
#include "analysis/support/error.h"

/* A folder or jar that is searched by name. Each is opened once, however many names lead to it. */
struct root {
    const char *real_path;
    struct classpath_entry *entry;
    UT_hash_handle hh; /* iterates in search order */
};

/* Where an input holds the class of this name. */
struct declaration {
    struct classpath_entry *entry;
    const char *file;
    UT_hash_handle hh;
};

struct classpath {
    const struct jdk *jdk;
    struct classpath *patches; /* or NULL */
    UT_array entries, inputs;  /* of struct classpath_entry *; the first owns them all */
    struct root *roots;
    struct declaration *declarations;
    unsigned indexed_inputs;
    const char *skipped; /* why the first damaged entry was skipped */
    struct pool pool;
};

static struct classpath_entry *entry_at(const UT_array *entries, unsigned index)
{
    return ((struct classpath_entry **)entries->d)[index];
}

struct classpath *classpath_create(const struct jdk *jdk)
{
    struct classpath *path = memory_zeroed(1, sizeof *path);
    path->jdk = jdk;
    utarray_init(&path->entries, &ut_ptr_icd);
    utarray_init(&path->inputs, &ut_ptr_icd);
    return path;
}

void classpath_free(struct classpath *path)
{
    if (path == NULL)
        return;
    classpath_free(path->patches);
    for (unsigned i = 0; i < utarray_len(&path->entries); i++)
        entry_free(entry_at(&path->entries, i));
    utarray_done(&path->entries);
    utarray_done(&path->inputs);
    HASH_CLEAR(hh, path->roots);
    HASH_CLEAR(hh, path->declarations);
    pool_free(&path->pool);
    free(path);
}

static struct classpath_entry *own_entry(struct classpath *path, const struct entry_kind *kind, const char *root)
{
    struct classpath_entry *entry = entry_create(kind, root, path->jdk);
    utarray_push_back(&path->entries, &entry);
    return entry;
}

/* NULL if the file does not exist. */
static char *real_path_of(struct classpath *path, const char *file)
{
    char resolved[PATH_MAX];
    return realpath(file, resolved) != NULL ? pool_string(&path->pool, resolved, strlen(resolved)) : NULL;
}

static char *folder_of(struct classpath *path, const char *real_path)
{
    size_t length = (size_t)(strrchr(real_path, '/') - real_path);
    return pool_string(&path->pool, real_path, length > 0 ? length : 1);
}

static bool is_folder(const char *file)
{
    struct stat status;
    return stat(file, &status) == 0 && S_ISDIR(status.st_mode);
}

static void append_root(struct classpath *path, const char *file);

static void follow_manifest(struct classpath *path, const struct root *root)
{
    const char *value = manifest_value(root->entry->manifest, "Class-Path");
    if (value == NULL)
        return;
    const char *folder = folder_of(path, root->real_path);
    char *urls = pool_string(&path->pool, value, strlen(value));
    for (const char *url; (url = strtok_r(urls, " \t", &urls)) != NULL;) {
        const char *file = manifest_resolve_url(&path->pool, folder, url);
        if (file != NULL)
            append_root(path, file);
    }
}

static struct classpath_entry *open_root(struct classpath *path, const char *file, struct escapade_error *error)
{
    const char *real_path = real_path_of(path, file);
    if (real_path == NULL) {
        error_set(error, errno == EACCES ? ESCAPADE_ERROR_IO : ESCAPADE_ERROR_NOT_FOUND, "cannot read %s: %s", file,
                  strerror(errno));
        return NULL;
    }
    struct root *root;
    HASH_FIND_STR(path->roots, real_path, root);
    if (root != NULL)
        return root->entry;
    struct classpath_entry *entry = own_entry(path, is_folder(file) ? &entry_folder : &entry_jar, file);
    if (entry->kind == &entry_jar && !jar_open(entry, error))
        return NULL;
    root = POOL_NEW(&path->pool, struct root, 1);
    *root = (struct root){.real_path = real_path, .entry = entry};
    HASH_ADD_KEYPTR(hh, path->roots, real_path, strlen(real_path), root);
    follow_manifest(path, root);
    return entry;
}

static void append_root(struct classpath *path, const char *file)
{
    struct escapade_error error;
    if (open_root(path, file, &error) == NULL && error.kind != ESCAPADE_ERROR_NOT_FOUND && path->skipped == NULL)
        path->skipped = pool_format(&path->pool, "%s", error.message);
}

static int is_jar_name(const struct dirent *item)
{
    const char *extension = strrchr(item->d_name, '.');
    return extension != NULL && (strcmp(extension, ".jar") == 0 || strcmp(extension, ".JAR") == 0);
}

/* Appends each element with a colon in front. A wildcard that matches nothing stays, as in `java`. */
static void expand_element(UT_string *expanded, const char *element)
{
    int folder_length = (int)strlen(element) - 1;
    struct dirent **jars = NULL;
    int count = 0;
    if (strcmp(basename(element), "*") == 0) {
        char *folder = memory_format("%.*s.", folder_length, element);
        count = scandir(folder, &jars, is_jar_name, alphasort);
        free(folder);
    }
    if (count <= 0)
        utstring_printf(expanded, ":%s", element);
    for (int i = 0; i < count; i++) {
        utstring_printf(expanded, ":%.*s%s", folder_length, element, jars[i]->d_name);
        free(jars[i]);
    }
    free(jars);
}

char *classpath_expand(const char *list)
{
    UT_string expanded;
    utstring_init(&expanded);
    char *elements = memory_string(list);
    for (char *rest = elements; rest != NULL;)
        expand_element(&expanded, strsep(&rest, ":"));
    char *result = memory_string(utstring_body(&expanded) + 1);
    free(elements);
    utstring_done(&expanded);
    return result;
}

void classpath_append(struct classpath *path, const char *list)
{
    char *elements = classpath_expand(list);
    for (char *rest = elements; rest != NULL;) {
        const char *element = strsep(&rest, ":");
        append_root(path, *element != '\0' ? element : ".");
    }
    free(elements);
}

void classpath_patch(struct classpath *path, const char *list)
{
    if (path->patches == NULL)
        path->patches = classpath_create(path->jdk);
    classpath_append(path->patches, list);
}

const char *classpath_damage(const struct classpath *path)
{
    return path->skipped;
}

static void declare(struct classpath *path, const char *class_name, struct classpath_entry *entry, const char *file)
{
    struct declaration *declaration;
    HASH_FIND_STR(path->declarations, class_name, declaration);
    if (declaration != NULL)
        return;
    declaration = POOL_NEW(&path->pool, struct declaration, 1);
    *declaration = (struct declaration){.entry = entry, .file = file};
    const char *key = pool_string(&path->pool, class_name, strlen(class_name));
    HASH_ADD_KEYPTR(hh, path->declarations, key, strlen(key), declaration);
}

/* The folder above the class's package, or the file's own when it does not lie in such a tree. */
static char *package_root(struct classpath *path, const char *real_path, const char *class_name)
{
    char *root = folder_of(path, real_path);
    size_t length = strlen(root);
    const char *package_end = strrchr(class_name, '/');
    size_t package_length = package_end != NULL ? (size_t)(package_end - class_name) : length;
    if (package_length < length && root[length - package_length - 1] == '/' &&
        strncmp(root + length - package_length, class_name, package_length) == 0)
        root[length - package_length > 1 ? length - package_length - 1 : 1] = '\0';
    return root;
}

static struct classpath_entry *add_class_file(struct classpath *path, const char *file, struct escapade_error *error)
{
    struct classpath_entry *entry = own_entry(path, &entry_single_file, "");
    entry->only_file = pool_string(&entry->pool, file, strlen(file));
    struct classfile *parsed = classpath_entry_load(entry, file, error);
    if (parsed == NULL) {
        entry->root = ".";
        return error->kind == ESCAPADE_ERROR_NOT_FOUND || error->kind == ESCAPADE_ERROR_IO ? NULL : entry;
    }
    const char *real_path = real_path_of(path, file);
    entry->root = real_path != NULL ? package_root(path, real_path, parsed->name) : ".";
    declare(path, parsed->name, entry, entry->only_file);
    classfile_free(parsed);
    append_root(path, entry->root);
    return entry;
}

struct classpath_entry *classpath_add_input(struct classpath *path, const char *file, struct escapade_error *error)
{
    const char *extension = strrchr(file, '.');
    if (extension != NULL && strcmp(extension, ".class") == 0 && !is_folder(file))
        return add_class_file(path, file, error);
    struct classpath_entry *entry = open_root(path, file, error);
    if (entry != NULL)
        utarray_push_back(&path->inputs, &entry);
    return entry;
}

bool classpath_is_nested_library(const char *archive)
{
    static const char *const folders[] = {"BOOT-INF/lib/", "WEB-INF/lib/", "WEB-INF/lib-provided/"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (strncmp(archive, folders[i], strlen(folders[i])) == 0)
            return true;
    return false;
}

struct classpath_entry *classpath_add_nested(struct classpath *path, struct classpath_entry *outer, const char *archive,
                                             struct escapade_error *error)
{
    const char *root = pool_format(&path->pool, "%s%s%s", outer->root, outer->kind->separator, archive);
    struct classpath_entry *entry = own_entry(path, &entry_jar, root);
    if (!(outer->kind == &entry_jar ? jar_open_nested(entry, outer, archive, error) : jar_open(entry, error)))
        return NULL;
    utarray_push_back(&path->inputs, &entry);
    return entry;
}

struct classpath_entry *classpath_module(struct classpath *path, const char *module)
{
    for (unsigned i = 0; i < utarray_len(&path->entries); i++) {
        struct classpath_entry *entry = entry_at(&path->entries, i);
        if (entry->kind == &entry_module && strcmp(entry->root, module) == 0)
            return entry;
    }
    return jimage_has_module(path->jdk->image, module) ? own_entry(path, &entry_module, module) : NULL;
}

struct class_list classpath_list_module_of(struct classpath *path, const char *class_name)
{
    const char *module = jimage_module_of(path->jdk->image, class_name);
    struct classpath_entry *entry = module != NULL ? classpath_module(path, module) : NULL;
    struct class_list list = {0};
    if (entry != NULL)
        classpath_entry_list(entry, &list, &(struct escapade_error){0});
    return list;
}

/* Reads every class of the inputs once. A damaged one is reported by whoever lists its input. */
static void index_inputs(struct classpath *path)
{
    struct escapade_error ignored;
    while (path->indexed_inputs < utarray_len(&path->inputs)) {
        struct classpath_entry *entry = entry_at(&path->inputs, path->indexed_inputs++);
        struct class_list list = {0};
        classpath_entry_list(entry, &list, &ignored);
        for (size_t i = 0; i < list.count; i++) {
            struct classfile *parsed = classpath_entry_load(entry, list.files[i], &ignored);
            if (parsed != NULL)
                declare(path, parsed->name, entry, list.files[i]);
            classfile_free(parsed);
        }
    }
}

/* The state of one look-up. It is over once a class or a damaged file is found. */
struct search {
    const char *class_name;
    struct classfile *found;
    struct escapade_error *error;
    const char *hint; /* for when nothing is */
    struct pool pool;
};

static bool is_over(const struct search *search)
{
    return search->found != NULL || search->error->kind != ESCAPADE_ERROR_NOT_FOUND;
}

static void search_jdk(const struct classpath *path, struct search *search)
{
    const char *module = jimage_module_of(path->jdk->image, search->class_name);
    struct bytes content;
    if (module != NULL && jimage_find_class(path->jdk->image, module, search->class_name, &content, search->error))
        search->found = classfile_parse(content, CLASSFILE_JDK, search->error);
}

static void search_entry(struct search *search, struct classpath_entry *entry, const char *file)
{
    search->found = classpath_entry_load(entry, file, search->error);
    if (search->found == NULL || strcmp(search->found->name, search->class_name) == 0)
        return;
    search->hint = pool_format(&search->pool, "%s in %s declares the class %s", file, entry->root,
                               class_source_name(&search->pool, search->found->name));
    classfile_free(search->found);
    search->found = NULL;
}

static void search_declarations(const struct classpath *path, struct search *search)
{
    const struct declaration *declaration;
    HASH_FIND_STR(path->declarations, search->class_name, declaration);
    if (declaration != NULL && !is_over(search))
        search_entry(search, declaration->entry, declaration->file);
}

static void search_roots(const struct classpath *path, struct search *search)
{
    const char *file = pool_format(&search->pool, "%s.class", search->class_name);
    for (const struct root *root = path->roots; root != NULL && !is_over(search); root = root->hh.next)
        search_entry(search, root->entry, file);
}

static void search_everywhere(struct classpath *path, struct search *search)
{
    if (path->patches != NULL)
        search_roots(path->patches, search);
    if (!is_over(search))
        search_jdk(path, search);
    search_roots(path, search);
    if (!is_over(search))
        index_inputs(path);
    search_declarations(path, search);
}

/* A well-formed name cannot lead out of a folder. */
static bool is_class_name(const char *name)
{
    const char *end = class_name_end(name);
    return end != NULL && *end == '\0';
}

const struct classpath_entry *classpath_read(const struct classpath *path, const char *class_name, struct pool *pool,
                                             struct bytes *content, struct escapade_error *error)
{
    error_set(error, ESCAPADE_ERROR_NOT_FOUND, "class %s not found", class_name);
    const char *file = pool_format(pool, "%s.class", class_name);
    const struct root *root = is_class_name(class_name) ? path->roots : NULL;
    for (; root != NULL && error->kind == ESCAPADE_ERROR_NOT_FOUND; root = root->hh.next)
        if (root->entry->kind->read(root->entry, file, pool, content, error))
            return root->entry;
    return NULL;
}

struct classfile *classpath_load(struct classpath *path, const char *class_name, struct escapade_error *error)
{
    struct escapade_error cause = {.kind = ESCAPADE_ERROR_NOT_FOUND};
    struct search search = {.class_name = class_name, .error = &cause, .hint = path->skipped};
    bool is_well_formed = is_class_name(class_name);
    if (is_well_formed)
        search_everywhere(path, &search);
    if (!is_over(&search))
        error_set(error, ESCAPADE_ERROR_NOT_FOUND, "class %s not found%s%s",
                  is_well_formed ? class_source_name(&search.pool, class_name) : class_name,
                  search.hint != NULL ? ": " : "", search.hint != NULL ? search.hint : "");
    else if (search.found == NULL)
        *error = cause;
    pool_free(&search.pool);
    return search.found;
}
