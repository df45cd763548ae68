#include "experiments/run/launcher.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "experiments/command/message.h"
#include "experiments/command/output.h"

/* These find the program or ask a question, and say nothing about the machine. */
static const char not_for_the_machine[] =
    "-cp|--source|--jdk|-showversion|--show-version|-XshowSettings|--list-modules|--describe-module|-server|-client";

static void name_outputs_after_process(const struct given_options *given)
{
    for (size_t i = 0; i < given->count; i++) {
        const struct given_option *option = &given->items[i];
        if (!option->spec->is_output)
            continue;
        *option->spec->text = output_expand_name(output_name_for_process(option->value));
        output_make_folder(text_folder(*option->spec->text)); /* a build may have cleaned it away */
    }
}

/* With this property JMH consumes a result in an empty method, which only HotSpot's compiler takes for an escape. Here
 * the result would stay off the heap, and the benchmark would show a saving that its callers could not have. */
static void keep_blackholes_real(struct text_list *properties)
{
    if (!text_contains(*properties, "compilerBlackholesEnabled=true"))
        return;
    message_print("JMH's compiler blackholes need HotSpot, so this fork uses its full ones");
    text_add(properties, "compilerBlackholesEnabled=false");
}

void launcher_adopt(struct launch *launch)
{
    char path[PATH_MAX];
    if (realpath(launch->launcher, path) == NULL)
        message_fail("cannot find %s: %s", launch->launcher, strerror(errno));
    const char *home = text_folder(text_folder(path));
    if (launch->program.paths.jdk_home != NULL)
        message_fail("%s has its class library already, so it takes no --jdk; `escapade jdk` takes one", home);
    launch->program.paths.jdk_home = home;
    struct text_list properties = {0};
    text_add(&properties, text_format("java.home=%s", home));
    text_add_all(&properties, launch->machine.properties);
    keep_blackholes_real(&properties);
    launch->machine.properties = properties;
    name_outputs_after_process(&launch->given);
}

void launcher_claim_outputs(struct launch *launch)
{
    if (launch->stats_path != NULL)
        launch->stats_path = output_claim(launch->stats_path);
    if (launch->stacks_path != NULL)
        launch->stacks_path = output_claim(launch->stacks_path);
}

/* Without a launcher that `java` is HotSpot, which would refuse Escapade's options. A launcher adds its own itself. */
const char *const *launcher_input_arguments(const struct launch *launch)
{
    static const char *const none[] = {NULL};
    const struct given_options *given = &launch->given;
    struct text_list words = {0};
    bool is_the_launchers = launch->launcher != NULL;
    for (size_t i = 0; i < given->count; i++) {
        const struct given_option *option = &given->items[i];
        const struct option_spec *spec = option->spec;
        bool is_javas =
            spec->is_attached || text_starts_with(option->name, "-X") || spec->record == &launch->machine.java_words;
        bool is_for_machine = !spec->is_for_command_line && options_find_choice(not_for_the_machine, option->name) < 0;
        if (is_for_machine && (is_javas || launch->launcher != NULL) && (option->is_from_variable || !is_the_launchers))
            text_add(&words, options_word(*option));
        is_the_launchers &= spec->text != &launch->launcher;
    }
    return words.count > 0 ? words.items : none;
}
