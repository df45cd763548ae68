/* escapade jdk: checks options of `run`, and writes them into the bin/java of a folder that passes for a JDK. */
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "experiments/command/commands.h"
#include "experiments/command/message.h"
#include "experiments/command/option_variables.h"
#include "experiments/command/output.h"
#include "experiments/command/process.h"
#include "experiments/jdk/folder.h"
#include "experiments/run/launcher.h"

static const char *absolute(const char *path)
{
    char folder[PATH_MAX];
    if (getcwd(folder, sizeof folder) == NULL)
        message_fail("cannot find the current folder: %s", strerror(errno));
    return text_path_in(folder, path);
}

static const char *absolute_list(const char *list)
{
    struct text_list paths = text_split(list, ':');
    for (size_t i = 0; i < paths.count; i++)
        paths.items[i] = absolute(paths.items[i]);
    return text_join(paths, ":");
}

/* A build starts its processes in folders of its own choice, so the paths in an option are fixed now. */
static const char *anchored_value(struct given_option option)
{
    const char *kind = option.spec->value != NULL ? option.spec->value : "", *value = option.value;
    if (strcmp(kind, "FILE") == 0)
        return strcmp(option.name, "--policy") == 0 && text_starts_with(value, "frame:") ? value : absolute(value);
    if (strcmp(kind, "PATH") == 0)
        return absolute_list(value);
    if (strcmp(kind, "MODULE=PATH") == 0)
        return text_format("%.*s=%s", (int)strcspn(value, "="), value, absolute_list(strchr(value, '=') + 1));
    return value;
}

/* Unlike dash, bash passes on variables with dots in their names. With -p it reads no start-up file. */
static const char *java_script(const struct launch *launch)
{
    struct text_list words = {0};
    text_add_all(&words, TEXT_LIST(process_own_path(), "run"));
    for (size_t i = 0; i < launch->given.count; i++) {
        struct given_option option = launch->given.items[i];
        option.value = anchored_value(option);
        if (option.spec->text != &launch->program.paths.jdk_home)
            text_add(&words, options_word(option));
    }
    return text_format("#!/bin/bash -p\n# Written by `escapade jdk`.\nexec %s " LAUNCHER_OPTION "=\"$0\" \"$@\"\n",
                       text_shell_command(words));
}

/* A mistake should show now, and not as a crashed process in the middle of a build. */
static void require_possible(struct launch *launch)
{
    const char **outputs[] = {&launch->stats_path, &launch->stacks_path};
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        if (*outputs[i] != NULL)
            output_make_folder(text_folder(*outputs[i]));
    launch_resolve_options(launch);
    search_paths_resolve(&launch->program.paths);
    struct escapade_vm_options options = launch->machine.vm;
    options.jdk_home = launch->program.paths.jdk_home;
    options.main = "Main";
    struct escapade_error error;
    struct escapade_vm *vm = escapade_vm_create(&options, &error);
    if (vm == NULL)
        message_fail("%s", error.message);
    escapade_vm_destroy(vm);
}

int jdk_main(int argc, char **argv)
{
    struct options options = {
        .usage = "jdk [OPTIONS] DIR",
        .description = "Makes DIR a JDK whose bin/java is `escapade run OPTIONS`, for Maven, Gradle, JMH or an IDE.\n"
                       "Each process writes its own --stats and --stacks, with its id in the name.\n"
                       "DIR must be new or empty, or one that this command has made.",
        .keeps_options = true,
    };
    struct launch launch;
    option_variables_unset(); /* each run reads them for itself */
    struct text_list operands = launch_read_options(&launch, &options, argc, argv);
    if (operands.count != 1 || operands.items[0][0] == '\0')
        options_fail(&options, operands.count > 1 ? "give one DIR, after the options" : "no DIR given");
    const char *folder = operands.items[0];
    if (queries_resolve(&launch.queries, &launch.machine.vm))
        message_fail("--list-modules and --describe-module are for one run, so they cannot be kept for all");
    jdk_folder_require_available(folder);
    require_possible(&launch);
    const struct jdk *base = launch.program.paths.jdk;
    jdk_folder_write(folder, base->home, java_script(&launch));
    printf("%s is a JDK %d whose java is Escapade, on the class library of %s\n", folder, base->feature_version,
           base->home);
    return STATUS_OK;
}
