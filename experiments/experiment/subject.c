#include "experiments/experiment/subject.h"

#include <fts.h>
#include <string.h>

#include "analysis/classpath/classpath.h"
#include "experiments/command/message.h"
#include "experiments/command/process.h"
#include "experiments/hotspot/driver.h"
#include "experiments/results/checksum.h"

static int compare_names(const FTSENT **left, const FTSENT **right)
{
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

static void add_file_checksum(struct text_list *parts, const char *path)
{
    const char *checksum = checksum_of_file(path);
    if (checksum != NULL)
        text_add(parts, checksum);
}

/* Of a folder only the classes count, since results may be written there too. */
static void add_class_path_checksums(struct text_list *parts, const char *class_path)
{
    struct text_list entries = text_split(class_path, ':');
    for (size_t i = 0; i < entries.count; i++) {
        FTS *walk = fts_open((char *[]){(char *)entries.items[i], NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR,
                             compare_names);
        for (FTSENT *found; walk != NULL && (found = fts_read(walk)) != NULL;)
            if (found->fts_level == FTS_ROOTLEVEL || text_ends_with(found->fts_name, ".class"))
                add_file_checksum(parts, found->fts_path);
        if (walk != NULL)
            fts_close(walk);
    }
}

static const char *take_fingerprint(const struct definition *definition, const struct subject *subject)
{
    static struct text_list own;
    if (own.count == 0)
        add_file_checksum(&own, process_own_path());
    struct text_list parts = {0};
    text_add_all(&parts, own);
    text_add_all(&parts, TEXT_LIST(definition->paths.jdk->version, subject->name, subject->program.main_class));
    text_add_all(&parts, subject->options.java);
    text_add_all(&parts, subject->options.own);
    text_add_all(&parts, subject->arguments);
    add_file_checksum(&parts, subject->input_path);
    add_class_path_checksums(&parts, subject->program.paths.class_path);
    return checksum_of_text(text_shell_command(parts));
}

static void require_main_class(const struct program *program)
{
    struct escapade_error error;
    struct classpath *path = classpath_create(program->paths.jdk);
    classpath_append(path, program->paths.class_path);
    struct classfile *file = classpath_load(path, text_replace(program->main_class, '.', '/'), &error);
    if (file == NULL)
        message_fail("cannot load the main class %s: %s", program->main_class, error.message);
    classfile_free(file);
    classpath_free(path);
}

static const char **take_policy_checksums(const struct definition *definition, const struct subject *subject)
{
    const char **checksums = POOL_NEW(text_pool(), const char *, definition->modes.count);
    for (size_t i = 0; i < definition->modes.count; i++) {
        if (definition->modes.items[i].policy_file == NULL)
            continue;
        const char *path = mode_policy_file(&definition->modes.items[i], subject->name);
        checksums[i] = checksum_of_file(path);
        if (checksums[i] == NULL)
            message_fail("%s: cannot read its policy, %s", subject->place, path);
    }
    return checksums;
}

void subject_prepare(const struct definition *definition, struct subject *subject)
{
    /* Programs often differ only in their arguments, and javac is slow. */
    static const char *previous_request;
    static struct program previous;
    struct program *program = &subject->program;
    program->paths.java_words = subject->options.java;
    const char *request = text_format("%s\n%s\n%s\n%s", program->main, program->paths.class_path,
                                      text_shell_command(subject->options.java),
                                      program->paths.source_path != NULL ? program->paths.source_path : "");
    if (previous_request == NULL || strcmp(request, previous_request) != 0) {
        message_set_place(subject->place);
        program_resolve(program, TEXT_LIST(program->main));
        require_main_class(program);
        message_set_place(NULL);
        previous = *program;
        previous_request = request;
    }
    *program = previous;
    subject->fingerprint = take_fingerprint(definition, subject);
    subject->policy_checksums = take_policy_checksums(definition, subject);
    subject->argument_files = argument_files_find(subject->folder, subject->arguments);
    if ((definition->warm_up_calls + definition->measured_calls > 1 || definition->has_hotspot) &&
        !subject->has_own_window)
        subject->driver_classes = driver_classes(definition->paths.jdk_home);
}
