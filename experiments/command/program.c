#include "experiments/command/program.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "analysis/classpath/classpath.h"
#include "experiments/command/compile.h"
#include "experiments/command/inputs.h"
#include "experiments/command/message.h"
#include "experiments/command/output.h"
#include "experiments/command/scratch.h"

void program_declare(struct options *options, struct program *program)
{
    options->ends_at_operand = true;
    OPTIONS_ADD(options, "-jar", NULL, "PROGRAM is a jar with a Main-Class", .flag = &program->is_jar,
                .is_for_command_line = true);
    OPTIONS_ADD(options, "-m|--module", NULL, "PROGRAM is MODULE or MODULE/CLASS", .flag = &program->is_module,
                .is_for_command_line = true, .precedes_program = true);
    search_paths_declare_for_running(options, &program->paths);
}

static void resolve_jar(struct program *program)
{
    struct escapade_error error;
    struct classpath *path = classpath_create(program->paths.jdk);
    struct classpath_entry *jar = classpath_add_input(path, program->main, &error);
    if (jar == NULL)
        message_fail("%s", error.message);
    const char *main_class = classpath_entry_manifest(jar, "Main-Class");
    if (main_class == NULL)
        message_fail("no main manifest attribute (Main-Class) in %s", program->main);
    program->main_class = text_replace(main_class, '/', '.');
    classpath_free(path);
    program->paths.class_path = program->main;
}

/* Which classes of one source file have a main method, and which class the file is named after. */
struct main_search {
    const char *source_file; /* NULL accepts any class */
    bool takes_any_main;     /* also one that is not static, or has no parameter */
    struct text_list with_main;
    const char *namesake;
    const char *first;
};

static bool declares_main(const struct classfile *file, bool takes_any_main)
{
    const struct member_info *main = classfile_find_method(file, "main", "([Ljava/lang/String;)V");
    if (!takes_any_main)
        return main != NULL && (main->access & ACC_STATIC);
    return main != NULL || classfile_find_method(file, "main", "()V") != NULL;
}

static bool note_class(void *context, const struct input_class *input)
{
    struct main_search *search = context;
    const struct classfile *file = input->file;
    const char *name = text_replace(file->name, '/', '.');
    if (search->first == NULL)
        search->first = name;
    if (search->source_file == NULL || file->source_file == NULL || strcmp(search->source_file, file->source_file) != 0)
        return true;
    if (declares_main(file, search->takes_any_main))
        text_add(&search->with_main, name);
    if (strcmp(text_format("%s.java", basename(file->name)), search->source_file) == 0)
        search->namesake = name;
    return true;
}

static struct main_search search_classes(struct search_paths paths, const char *input, const char *source_file)
{
    struct main_search search = {.source_file = source_file, .takes_any_main = paths.jdk->feature_version > 17};
    struct inputs *inputs = inputs_open(&paths, TEXT_LIST(input));
    if (!inputs_each(inputs, note_class, &search) || search.first == NULL)
        message_fail("there is no class to run");
    inputs_close(inputs);
    return search;
}

static void resolve_source(struct program *program)
{
    const char *source = program->main;
    struct compilation compiled = compile_sources(&program->paths, TEXT_LIST(source));
    struct main_search search =
        search_classes(program->paths, compiled.folder, text_to_modified_utf8(basename(source)));
    const char *first = text_replace(compiled.first_class, '/', '.');
    if (text_contains(search.with_main, first)) /* as java chooses */
        program->main = first;
    else if (search.namesake != NULL &&
             (search.with_main.count == 0 || text_contains(search.with_main, search.namesake)))
        program->main = search.namesake; /* it may inherit main */
    else if (search.with_main.count == 1)
        program->main = search.with_main.items[0];
    else if (search.with_main.count == 0)
        message_fail("no class in %s has a main method", source);
    else
        message_fail("%s has several main methods (%s); put the class to run first", source,
                     text_join(search.with_main, ", "));
}

/* The folder from which `package` (as "/a/b", or "") leads to `folder`. It is made if the layout has none. */
static const char *package_root(const char *folder, const char *package)
{
    char absolute[PATH_MAX];
    if (realpath(folder, absolute) == NULL)
        message_fail("cannot read %s: %s", folder, strerror(errno));
    if (text_ends_with(absolute, package))
        return text_format("%.*s/", (int)(strlen(absolute) - strlen(package)), absolute);
    const char *root = scratch_folder(), *link = text_format("%s%s", root, package);
    output_make_folder(text_folder(link));
    if (symlink(absolute, link) != 0)
        message_fail("cannot write %s: %s", link, strerror(errno));
    return root;
}

static void resolve_class_file(struct program *program)
{
    const char *file = program->main;
    program->main = search_classes(program->paths, file, NULL).first;
    const char *name = text_format("/%s", text_replace(program->main, '.', '/')), *simple = strrchr(name, '/');
    if (strcmp(basename(file), text_format("%s.class", simple + 1)) != 0)
        message_fail("%s holds the class %s, so it must be named %s.class", file, program->main, simple + 1);
    const char *root = package_root(text_folder(file), text_prefix(name, (size_t)(simple - name)));
    program->paths.class_path = text_format("%s:%s", root, program->paths.class_path);
}

void program_resolve(struct program *program, struct text_list operands)
{
    bool has_class_path = program->paths.class_path != NULL || getenv("CLASSPATH") != NULL;
    search_paths_resolve(&program->paths);
    program->main = operands.items[0];
    text_add_all(&program->arguments, (struct text_list){operands.items + 1, operands.count - 1});
    if (program->paths.source_version != NULL && (program->is_jar || program->is_module))
        message_fail("--source is for a source file, and cannot be used with -jar or --module");
    if (program->is_module) {
        if (program->is_jar)
            message_fail("-jar and --module cannot be used together");
        program->paths.class_path = has_class_path ? program->paths.class_path : "";
        program->main_class = basename(program->main);
        return;
    }
    program->is_jar |= text_ends_with(program->main, ".jar") && access(program->main, F_OK) == 0;
    if (program->is_jar)
        resolve_jar(program);
    else if (text_ends_with(program->main, ".java") || program->paths.source_version != NULL)
        resolve_source(program);
    else if (text_ends_with(program->main, ".class"))
        resolve_class_file(program);
    else
        program->main = text_replace(program->main, '/', '.');
    if (!program->is_jar)
        program->main_class = program->main;
}

void program_report_damage(const struct program *program)
{
    if (program->main_class == NULL)
        return;
    struct escapade_error error;
    struct classpath *path = classpath_create(program->paths.jdk);
    classpath_append(path, program->paths.class_path);
    struct classfile *main = classpath_load(path, text_replace(program->main_class, '.', '/'), &error);
    if (main == NULL && (error.kind == ESCAPADE_ERROR_IO || error.kind == ESCAPADE_ERROR_LIMIT))
        message_print("%s", error.message);
    else if (classpath_damage(path) != NULL)
        message_print("%s", classpath_damage(path));
    classfile_free(main);
    classpath_free(path);
}

struct text_list program_words(const struct program *program)
{
    struct text_list words = {0};
    if (program->is_jar)
        text_add(&words, "-jar");
    else if (program->paths.class_path[0] != '\0')
        text_add_all(&words, TEXT_LIST("-cp", program->paths.class_path));
    if (program->is_module)
        text_add(&words, "--module");
    text_add(&words, program->main);
    text_add_all(&words, program->arguments);
    return words;
}
