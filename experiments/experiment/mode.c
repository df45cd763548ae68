#include "experiments/experiment/mode.h"

#include <ctype.h>
#include <string.h>

#include "experiments/command/machine_options.h"
#include "experiments/report/plot.h"

enum { MAX_NAME_LENGTH = 32 };

#define MODE_KEYS "name|escape|policy|options"

static const char program_mark[] = "{program}";

/* With -Xbatch a call waits for its compilation, so what C2 has done depends on the calls and not on the load. */
static const char *c2_words[] = {"-XX:+UseSerialGC", "-Xbatch", "-XX:+DoEscapeAnalysis"};
static const char *c2_plain_words[] = {"-XX:+UseSerialGC", "-Xbatch", "-XX:-DoEscapeAnalysis"};
static const char *off_words[] = {"--escape=off"}, *oracle_words[] = {"--escape=off", "--oracle"};

const struct mode mode_probe = {.name = "probe", .words = {off_words, COUNT_OF(off_words)}};
const struct mode mode_oracle = {.name = "oracle", .words = {oracle_words, COUNT_OF(oracle_words)}};
const struct mode mode_total = {.name = "hotspot-total", .words = {off_words, COUNT_OF(off_words)}};
const struct mode mode_c2 = {"hotspot-c2", {c2_words, COUNT_OF(c2_words)}, .is_hotspot = true};
const struct mode mode_c2_plain = {"hotspot-c2-noea", {c2_plain_words, COUNT_OF(c2_plain_words)}, .is_hotspot = true};

const struct mode *modes_find(struct modes modes, const char *name)
{
    static const struct mode *const serving[] = {&mode_probe, &mode_oracle, &mode_total, &mode_c2, &mode_c2_plain};
    for (size_t i = 0; i < modes.count; i++)
        if (strcmp(modes.items[i].name, name) == 0)
            return &modes.items[i];
    for (size_t i = 0; i < COUNT_OF(serving); i++)
        if (strcmp(serving[i]->name, name) == 0)
            return serving[i];
    return NULL;
}

static struct mode built_in_mode(const char *escape)
{
    struct mode mode = {.name = escape, .has_regions = strcmp(escape, "off") != 0};
    text_add(&mode.words, text_format("--escape=%s", escape));
    return mode;
}

static const char *read_escape(struct node node, const char *absent)
{
    const char *word = node_text(node, absent);
    if (options_find_choice(ESCAPE_CHOICES, word) < 0)
        node_fail(node, text_format("\"%s\" is not one of %s", word, ESCAPE_CHOICES));
    return word;
}

static const char *read_name(struct node node, struct modes earlier)
{
    const char *name = node_text(node, "");
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || (name[length] != '\0' && strchr("-_.+", name[length]) != NULL))
        length++;
    if (length == 0 || length > MAX_NAME_LENGTH || name[length] != '\0')
        node_fail(node, text_format("expected a name of up to %d letters, digits and - _ . +", MAX_NAME_LENGTH));
    if (modes_find(earlier, name) != NULL || options_find_choice(ESCAPE_CHOICES "|" SERIES_POSSIBLE, name) >= 0)
        node_fail(node, text_format("the name \"%s\" is taken", name));
    return name;
}

const char *mode_policy_file(const struct mode *mode, const char *program)
{
    return text_replace_all(mode->policy_file, program_mark, program);
}

static void read_policy(struct mode *mode, struct node node, const char *folder, const char *jdk_home)
{
    const char *policy = node_text(node, "");
    mode->words = (struct text_list){0};
    if (text_starts_with(policy, FRAME_POLICY))
        text_add(&mode->words, text_format("--policy=%s", policy));
    else
        policy = mode->policy_file = text_path_in(folder, policy);
    if (strstr(policy, program_mark) == NULL)
        run_options_check(node, TEXT_LIST(text_format("--policy=%s", policy)), jdk_home);
}

static struct mode read_own_mode(struct node node, struct modes earlier, const char *folder, const char *jdk_home)
{
    node_require_keys(node, MODE_KEYS);
    struct mode mode = built_in_mode(read_escape(node_member(node, "escape"), "inter"));
    mode.name = read_name(node_member(node, "name"), earlier);
    struct node policy = node_member(node, "policy"), list = node_member(node, "options");
    if (policy.value != NULL && node_member(node, "escape").value != NULL)
        node_fail(policy, "give either \"policy\" or \"escape\"");
    if (policy.value != NULL)
        read_policy(&mode, policy, folder, jdk_home);
    struct run_options options = {0};
    run_options_add(&options, list, node_words(list), jdk_home);
    text_add_all(&mode.words, options.java);
    text_add_all(&mode.words, options.own);
    return mode;
}

struct modes modes_read(struct node list, const char *folder, const char *jdk_home)
{
    struct text_list all = text_split(ESCAPE_CHOICES, '|'), named = {0};
    struct modes modes = {POOL_NEW(text_pool(), struct mode, all.count + node_count(list)), 0};
    if (list.value != NULL && node_count(list) == 0)
        node_fail(list, "the list is empty");
    for (size_t i = 0; i < node_count(list); i++)
        if (!json_is_object(node_item(list, i).value))
            text_add(&named, read_escape(node_item(list, i), ""));
    for (size_t i = 0; i < all.count; i++)
        if (list.value == NULL || text_contains(named, all.items[i]))
            modes.items[modes.count++] = built_in_mode(all.items[i]);
    for (size_t i = 0; i < node_count(list); i++)
        if (json_is_object(node_item(list, i).value)) {
            struct mode mode = read_own_mode(node_item(list, i), modes, folder, jdk_home);
            modes.items[modes.count++] = mode;
        }
    return modes;
}
