#include "experiments/experiment/definition.h"

#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "experiments/command/data.h"
#include "experiments/command/machine_options.h"
#include "experiments/command/message.h"
#include "experiments/experiment/node.h"
#include "experiments/results/results.h"
#include "experiments/results/statistics.h"

enum { MAX_RUNS = 100000, MAX_MULTIPLE = 1000, MAX_REPEATS = 1000, DEFAULT_TIME_LIMIT_SECONDS = 600 };

#define EXPERIMENT_KEYS                                                                                              \
    "title|programs|modes|collectors|heap_multiples|heap_sizes|region_sizes|stack_sizes|sweep|equal_memory|repeats|" \
    "warm_up_calls|measured_calls|speed_up|time_limit|options|oracle|hotspot|hotspot_jdk|metric"
#define PROGRAM_KEYS "name|main|class_path|source_path|arguments|options|folder|input|measure|ignore_output"

static double default_multiples[] = {1, 1.25, 1.5, 2, 2.5, 3, 4, 6};

static const char *find_file(const char *file_or_name)
{
    if (access(file_or_name, F_OK) == 0 && !text_is_folder(file_or_name))
        return file_or_name;
    if (options_find_choice(BUILT_IN_EXPERIMENTS, file_or_name) < 0)
        message_fail("%s is neither a file nor a built-in experiment (" BUILT_IN_EXPERIMENTS ")", file_or_name);
    return data_path(text_format("experiments/%s.json", file_or_name));
}

static const char *existing_path(struct node node, const char *folder, const char *path)
{
    char absolute[PATH_MAX];
    if (realpath(text_path_in(folder, path), absolute) == NULL)
        node_fail(node, text_format("cannot find %s: %s", text_path_in(folder, path), strerror(errno)));
    return text_format("%s", absolute);
}

static size_t count_items(struct node list)
{
    if (list.value != NULL && node_count(list) == 0)
        node_fail(list, "the list is empty");
    return node_count(list);
}

/* The choices that the list names, in the order of `choices`. */
static struct text_list read_choices(struct node list, const char *choices, const char *absent)
{
    if (count_items(list) == 0)
        return text_split(absent, '|');
    for (size_t i = 0; i < node_count(list); i++) {
        const char *word = node_text(node_item(list, i), "");
        if (options_find_choice(choices, word) < 0)
            node_fail(node_item(list, i), text_format("\"%s\" is not one of %s", word, choices));
    }
    struct text_list all = text_split(choices, '|'), named = node_words(list), chosen = {0};
    for (size_t i = 0; i < all.count; i++)
        if (text_contains(named, all.items[i]))
            text_add(&chosen, all.items[i]);
    return chosen;
}

static double read_size(struct node item, const char *option, const char *jdk_home)
{
    uint64_t bytes;
    if (json_is_string(item.value) && strcmp(json_string_value(item.value), "default") == 0)
        return 0;
    if ((!json_is_string(item.value) && !json_is_integer(item.value)) ||
        !options_read_size(node_words(item).items[0], &bytes) || bytes == 0)
        node_fail(item, "expected a size above zero, such as \"512k\" or \"32m\"");
    run_options_check(item, TEXT_LIST(text_format("%s%s", option, options_size_text(bytes))), jdk_home);
    return (double)bytes;
}

static double read_multiple(struct node item)
{
    double multiple = json_number_value(item.value);
    if (multiple < 1 || multiple > MAX_MULTIPLE)
        node_fail(item, text_format("expected a multiple of the minimum heap, from 1 to %d", MAX_MULTIPLE));
    return multiple;
}

/* Sizes for `option`, or multiples if that is NULL. */
static struct axis read_axis(struct node list, const char *option, const char *jdk_home)
{
    size_t count = count_items(list);
    struct axis axis = {POOL_NEW(text_pool(), double, count + 1), count > 0 ? count : 1};
    for (size_t i = 0; i < count; i++) {
        struct node item = node_item(list, i);
        axis.values[i] = option != NULL ? read_size(item, option, jdk_home) : read_multiple(item);
        if (axis.values[i] == 0 && count > 1)
            node_fail(item, "\"default\" must stand alone");
        for (size_t earlier = 0; earlier < i; earlier++)
            if (axis.values[earlier] == axis.values[i])
                node_fail(item, "this value is listed twice");
    }
    statistics_sort(axis.values, count);
    return axis;
}

static bool add_matches(struct text_list *paths, const char *pattern)
{
    glob_t matches;
    bool has_matches = glob(pattern, GLOB_BRACE, NULL, &matches) == 0;
    for (size_t i = 0; has_matches && i < matches.gl_pathc; i++)
        text_add(paths, text_format("%s", matches.gl_pathv[i]));
    globfree(&matches);
    return has_matches;
}

static const char *read_search_path(struct node list, const char *folder, const char *absent)
{
    struct text_list words = node_words(list), entries = {0};
    for (size_t i = 0; i < words.count; i++) {
        struct text_list parts = text_split(words.items[i], ':');
        for (size_t n = 0; n < parts.count; n++) {
            const char *entry = text_path_in(folder, parts.items[n]);
            const char *needed = text_ends_with(entry, "/*") ? text_folder(entry) : entry;
            if (needed == entry && access(entry, F_OK) != 0 && add_matches(&entries, entry))
                continue;
            existing_path(node_item(list, i), folder, needed);
            text_add(&entries, entry);
        }
    }
    return entries.count > 0 ? text_join(entries, ":") : absent;
}

/* A string stands for an object with only "main". */
static struct subject read_subject(const struct definition *definition, struct node root, struct node node)
{
    if (!json_is_string(node.value))
        node_require_keys(node, PROGRAM_KEYS);
    struct node main = json_is_string(node.value) ? node : node_member(node, "main");
    struct node folder = node_member(node, "folder"), input = node_member(node, "input");
    struct subject subject = {.place = node_place(node), .program.paths = definition->paths};
    subject.folder = existing_path(folder, text_folder(definition->path), node_text(folder, "."));
    if (!text_is_folder(subject.folder))
        node_fail(folder, "expected a folder");
    subject.input_path = existing_path(input, subject.folder, node_text(input, "/dev/null"));

    const char *program = node_text(main, "");
    if (program[0] == '\0')
        node_fail(main, "expected a class name, or a .java, .class or .jar file");
    bool is_file =
        text_ends_with(program, ".java") || text_ends_with(program, ".class") || text_ends_with(program, ".jar");
    subject.program.main = is_file ? existing_path(main, subject.folder, program) : program;
    subject.name = node_text(node_member(node, "name"), basename(program));
    subject.program.paths.class_path =
        read_search_path(node_member(node, "class_path"), subject.folder, subject.folder);
    subject.program.paths.source_path = read_search_path(node_member(node, "source_path"), subject.folder, NULL);
    subject.arguments = node_words(node_member(node, "arguments"));
    subject.ignores_output = node_flag(node_member(node, "ignore_output"));
    struct node shared = node_member(root, "options"), own = node_member(node, "options");
    run_options_add(&subject.options, shared, node_words(shared), definition->paths.jdk_home);
    run_options_add(&subject.options, own, node_words(own), definition->paths.jdk_home);
    struct node measure = node_member(node, "measure");
    if (measure.value != NULL)
        run_options_add(&subject.options, measure, TEXT_LIST(text_format("--measure=%s", node_text(measure, ""))),
                        definition->paths.jdk_home);
    for (size_t i = 0; i < subject.options.own.count; i++)
        subject.has_own_window |= text_starts_with(subject.options.own.items[i], "--measure=");
    return subject;
}

static void read_subjects(struct definition *definition, struct node root)
{
    struct node list = node_member(root, "programs");
    if (count_items(list) == 0)
        node_fail(root, "the key \"programs\" is missing");
    definition->subject_count = node_count(list);
    definition->subjects = POOL_NEW(text_pool(), struct subject, definition->subject_count);
    struct text_list names = {0};
    for (size_t i = 0; i < definition->subject_count; i++) {
        struct node item = node_item(list, i);
        definition->subjects[i] = read_subject(definition, root, item);
        const char *name = definition->subjects[i].name;
        if (text_contains(names, name))
            node_fail(item, text_format("two programs are called \"%s\"; give each its own \"name\"", name));
        text_add(&names, name);
    }
}

static void read_axes(struct definition *definition, struct node root)
{
    const char *jdk_home = definition->paths.jdk_home;
    struct node multiples = node_member(root, "heap_multiples"), sizes = node_member(root, "heap_sizes");
    if (multiples.value != NULL && sizes.value != NULL)
        node_fail(sizes, "give either \"heap_sizes\" or \"heap_multiples\"");
    definition->heaps_are_multiples = sizes.value == NULL;
    if (sizes.value != NULL)
        definition->heaps = read_axis(sizes, "-Xmx", jdk_home);
    else if (multiples.value != NULL)
        definition->heaps = read_axis(multiples, NULL, jdk_home);
    else
        definition->heaps = (struct axis){default_multiples, COUNT_OF(default_multiples)};
    definition->regions = read_axis(node_member(root, "region_sizes"), "--region-size=", jdk_home);
    definition->stacks = read_axis(node_member(root, "stack_sizes"), "-Xss", jdk_home);
    definition->modes = modes_read(node_member(root, "modes"), text_folder(definition->path), jdk_home);
    definition->sweeps = sweeps_read(node_member(root, "sweep"), jdk_home);
    definition->collectors = read_choices(node_member(root, "collectors"), COLLECTOR_CHOICES, "generational");
}

static void choose_hotspot(struct definition *definition, struct node named, const char *home)
{
    if (home == NULL && named.value != NULL) {
        home = existing_path(named, text_folder(definition->path), node_text(named, ""));
        message_set_place(node_place(named));
    }
    definition->has_hotspot |= home != NULL;
    home = home != NULL ? home : definition->paths.jdk_home;
    char absolute[PATH_MAX];
    if (realpath(home, absolute) == NULL ||
        (definition->has_hotspot && access(text_format("%s/bin/java", home), X_OK) != 0))
        message_fail("cannot run %s/bin/java: %s", home, strerror(errno));
    message_set_place(NULL);
    definition->hotspot_home = text_format("%s", absolute);
    definition->hotspot_version = results_jdk_version(home);
}

static void read_speed_up(struct definition *definition, struct node node)
{
    definition->has_speed_up = node_flag(node);
    if (!definition->has_speed_up)
        return;
    if (definition->metric != NULL)
        node_fail(node, "give either \"speed_up\" or \"metric\"");
    if (definition->modes.count < 2)
        node_fail(node, "a speed-up needs two \"modes\" or more");
    if (definition->warm_up_calls == 0)
        node_fail(node, "a steady state needs \"warm_up_calls\"");
    if (definition->repeats < 2)
        node_fail(node, "an interval needs two \"repeats\" or more");
}

struct definition definition_load(const char *file_or_name, struct search_paths paths, const char *hotspot_home)
{
    struct node root = node_load(find_file(file_or_name));
    node_require_keys(root, EXPERIMENT_KEYS);
    search_paths_resolve(&paths);
    struct definition definition = {.path = existing_path(root, ".", root.file), .paths = paths};
    definition.title = node_text(node_member(root, "title"), basename(file_or_name));
    definition.metric = node_text(node_member(root, "metric"), NULL);
    definition.repeats = node_whole_number(node_member(root, "repeats"), 1, MAX_REPEATS, 1);
    definition.warm_up_calls = node_whole_number(node_member(root, "warm_up_calls"), 0, MAX_REPEATS, 0);
    definition.measured_calls = node_whole_number(node_member(root, "measured_calls"), 1, MAX_REPEATS, 1);
    definition.time_limit_seconds =
        node_whole_number(node_member(root, "time_limit"), 1, INT_MAX, DEFAULT_TIME_LIMIT_SECONDS);
    definition.has_oracle = node_flag(node_member(root, "oracle"));
    definition.has_hotspot = node_flag(node_member(root, "hotspot"));
    choose_hotspot(&definition, node_member(root, "hotspot_jdk"), hotspot_home);
    struct node equal_memory = node_member(root, "equal_memory");
    definition.has_equal_memory = equal_memory.value == NULL || node_flag(equal_memory);
    read_axes(&definition, root);
    read_speed_up(&definition, node_member(root, "speed_up"));
    double runs = (double)node_count(node_member(root, "programs")) * (double)definition.modes.count *
                  (double)definition.collectors.count * (double)definition.heaps.count *
                  (double)definition.regions.count * (double)definition.stacks.count * definition.repeats;
    for (size_t i = 0; i < definition.sweeps.count; i++)
        runs *= (double)definition.sweeps.items[i].values.count;
    if (runs > MAX_RUNS)
        node_fail(root, text_format("this is %.0f runs, and the limit is %d", runs, MAX_RUNS));
    read_subjects(&definition, root);
    return definition;
}
