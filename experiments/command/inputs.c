#include "experiments/command/inputs.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "experiments/command/compile.h"
#include "experiments/command/message.h"

struct input {
    const char *operand;
    struct classpath_entry *entry; /* NULL for a class name */
    struct text_list source_files; /* if any, only the classes compiled from these count */
    bool is_nested, has_nested;
};

struct inputs {
    struct classpath *classpath;
    struct input *items;
    size_t count;
    bool skips_nested_jars, has_unreadable_jar;
};

static bool is_source(const char *operand)
{
    return text_ends_with(operand, ".java");
}

static bool names_a_file(const char *operand)
{
    return access(operand, F_OK) == 0 || text_ends_with(operand, ".class") || text_ends_with(operand, ".jar") ||
           strchr("./", operand[0]) != NULL;
}

static struct classpath_entry *add_file(struct inputs *inputs, const char *path)
{
    struct escapade_error error;
    struct classpath_entry *entry = classpath_add_input(inputs->classpath, path, &error);
    if (entry == NULL)
        message_fail("%s", error.message);
    return entry;
}

static void append(struct inputs *inputs, struct input input)
{
    inputs->items = text_grow(inputs->items, inputs->count, sizeof input);
    inputs->items[inputs->count++] = input;
}

/* An entry that cannot be listed is reported when it is visited. */
static void add_nested_jars(struct inputs *inputs, size_t index)
{
    const struct input outer = inputs->items[index];
    struct escapade_error error;
    struct class_list list = {0};
    classpath_entry_list(outer.entry, &list, &error);
    struct text_list others = {0};
    for (size_t i = 0; i < list.archive_count; i++) {
        if (!classpath_is_nested_library(list.archives[i])) {
            text_add(&others, list.archives[i]);
            continue;
        }
        struct classpath_entry *entry = classpath_add_nested(inputs->classpath, outer.entry, list.archives[i], &error);
        if (entry == NULL)
            message_print("%s", error.message);
        else
            append(inputs, (struct input){classpath_entry_root(entry), entry, .is_nested = true});
        inputs->has_unreadable_jar |= entry == NULL;
        inputs->items[index].has_nested = true;
    }
    if (others.count > 0)
        message_print("%s holds %s%s, which %s not read; unpack or name what you need", outer.operand, others.items[0],
                      others.count > 1 ? text_format(" and %zu more", others.count - 1) : "",
                      others.count > 1 ? "are" : "is");
}

/* Sources are compiled together, since they may refer to each other. */
static void add_sources(struct inputs *inputs, struct search_paths *paths, struct text_list operands)
{
    struct input input = {0};
    struct text_list sources = {0};
    for (size_t i = 0; i < operands.count; i++)
        if (is_source(operands.items[i])) {
            text_add(&sources, operands.items[i]);
            text_add(&input.source_files, text_to_modified_utf8(basename(operands.items[i])));
        }
    if (sources.count == 0)
        return;
    input.operand = text_join(sources, ", ");
    input.entry = add_file(inputs, compile_sources(paths, sources).folder);
    append(inputs, input);
}

struct inputs *inputs_open(struct search_paths *paths, struct text_list operands)
{
    search_paths_resolve(paths);
    struct inputs *inputs = POOL_NEW(text_pool(), struct inputs, 1);
    inputs->classpath = classpath_create(paths->jdk);
    add_sources(inputs, paths, operands);
    struct text_list roots = {0};
    for (size_t i = 0; i < operands.count; i++) {
        const char *operand = operands.items[i];
        if (is_source(operand))
            continue;
        bool is_file = names_a_file(operand);
        struct classpath_entry *entry =
            is_file ? add_file(inputs, operand) : classpath_module(inputs->classpath, operand);
        if (is_file)
            text_add(&roots, text_format("%s", classpath_entry_root(entry)));
        append(inputs, (struct input){.operand = operand, .entry = entry});
        if (is_file)
            add_nested_jars(inputs, inputs->count - 1);
    }
    search_paths_add_modules(paths, inputs->classpath);
    classpath_append(inputs->classpath, paths->class_path);
    text_add(&roots, paths->class_path);
    paths->class_path = text_join(roots, ":");
    return inputs;
}

void inputs_close(struct inputs *inputs)
{
    classpath_free(inputs->classpath);
}

void inputs_skip_nested_jars(struct inputs *inputs)
{
    inputs->skips_nested_jars = true;
}

struct classpath *inputs_classpath(const struct inputs *inputs)
{
    return inputs->classpath;
}

struct visitor {
    bool (*visit)(void *context, const struct input_class *input);
    void *context;
};

/* As for javap, a nested class may be named as in source: java.util.Map.Entry. */
static struct classfile *load_named(struct classpath *path, const char *name, struct escapade_error *error)
{
    char *internal = text_format("%s", text_replace(name, '.', '/'));
    struct classfile *file = classpath_load(path, internal, error);
    struct escapade_error cause = {.kind = file == NULL ? error->kind : ESCAPADE_OK};
    for (char *slash; !file && cause.kind == ESCAPADE_ERROR_NOT_FOUND && (slash = strrchr(internal, '/')) != NULL;) {
        *slash = '$';
        file = classpath_load(path, internal, &cause);
    }
    if (file == NULL && cause.kind != error->kind)
        *error = cause;
    return file;
}

static bool visit_class_name(struct inputs *inputs, const char *name, struct visitor visitor)
{
    struct escapade_error error;
    struct classfile *file = load_named(inputs->classpath, name, &error);
    if (file == NULL) {
        if (error.kind == ESCAPADE_ERROR_NOT_FOUND)
            message_print("%s is not a file, a module or a class on the class path: %s", name, error.message);
        else
            message_print("%s", error.message);
        return false;
    }
    bool is_good = visitor.visit(visitor.context, &(struct input_class){name, file});
    classfile_free(file);
    return is_good;
}

/* The caller frees it. */
static char *describe_origin(const struct input *input, const struct classfile *file, const char *member)
{
    if (input->source_files.count > 0 || text_ends_with(input->operand, ".class"))
        return memory_string(input->operand);
    struct stat status;
    bool is_jar = input->is_nested ||
                  (file->origin != CLASSFILE_JDK && stat(input->operand, &status) == 0 && !S_ISDIR(status.st_mode));
    return memory_format("%s%s%s", input->operand,
                         is_jar                                ? "!/"
                         : text_ends_with(input->operand, "/") ? ""
                                                               : "/",
                         member);
}

static bool visit_member(const struct input *input, const char *member, struct visitor visitor)
{
    struct escapade_error error;
    struct classfile *file = classpath_entry_load(input->entry, member, &error);
    if (file == NULL) {
        message_print("%s", error.message);
        return false;
    }
    bool is_good = true;
    if (input->source_files.count == 0 || text_contains(input->source_files, file->source_file)) {
        char *origin = describe_origin(input, file, member);
        is_good = visitor.visit(visitor.context, &(struct input_class){origin, file});
        free(origin);
    }
    classfile_free(file);
    return is_good;
}

static bool visit_entry(const struct input *input, struct visitor visitor)
{
    struct escapade_error error;
    struct class_list list;
    if (!classpath_entry_list(input->entry, &list, &error)) {
        message_print("%s", error.message);
        return false;
    }
    bool is_good = list.count > 0 || input->is_nested || input->has_nested;
    if (!is_good)
        message_print("%s holds no class files", input->operand);
    for (size_t i = 0; i < list.count; i++)
        is_good &= visit_member(input, list.files[i], visitor);
    return is_good;
}

bool inputs_each(struct inputs *inputs, bool (*visit)(void *context, const struct input_class *input), void *context)
{
    struct visitor visitor = {visit, context};
    bool is_good = !inputs->has_unreadable_jar;
    for (const struct input *input = inputs->items; input < inputs->items + inputs->count; input++)
        if (!input->is_nested || !inputs->skips_nested_jars)
            is_good &=
                input->entry != NULL ? visit_entry(input, visitor) : visit_class_name(inputs, input->operand, visitor);
    return is_good;
}
