#include "experiments/command/options.h"

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "experiments/command/argument_file.h"
#include "experiments/command/message.h"
#include "experiments/command/option_advice.h"
#include "experiments/command/option_variables.h"
#include "experiments/command/output.h"

enum { HELP_COLUMN = 28, FIRST_CODE = 256, HELP_CODE = 'h', MAX_NAMES = 3 * MAX_OPTIONS };

static const char size_suffixes[] = "kmgt";

void options_add(struct options *options, struct option_spec spec)
{
    assert(options->spec_count < MAX_OPTIONS);
    options->specs[options->spec_count++] = spec;
}

static int command_length(const struct options *options)
{
    return (int)strcspn(options->usage, " ");
}

void options_fail(const struct options *options, const char *problem)
{
    message_fail("%s\nUsage: escapade %s\nSee `escapade %.*s --help`.", problem, options->usage,
                 command_length(options), options->usage);
}

static bool read_digits(const char *text, uint64_t *number, char **end)
{
    errno = 0;
    *number = strtoull(text, end, 10);
    return isdigit((unsigned char)text[0]) && errno == 0 && *number <= INT64_MAX;
}

bool options_read_size(const char *text, uint64_t *bytes)
{
    char *end;
    if (!read_digits(text, bytes, &end))
        return false;
    if (*end == '\0')
        return true;
    const char *suffix = strchr(size_suffixes, tolower((unsigned char)*end));
    if (suffix == NULL || end[1] != '\0')
        return false;
    int shift = 10 * (int)(suffix - size_suffixes + 1);
    bool fits = *bytes <= (uint64_t)INT64_MAX >> shift;
    *bytes <<= shift;
    return fits;
}

const char *options_size_text(uint64_t bytes)
{
    const char *suffix = NULL;
    for (const char *next = size_suffixes; *next != '\0' && bytes != 0 && bytes % 1024 == 0; bytes /= 1024)
        suffix = next++;
    return text_format("%" PRIu64 "%.1s", bytes, suffix != NULL ? suffix : "");
}

int options_find_choice(const char *choices, const char *word)
{
    struct text_list words = text_split(choices, '|');
    for (size_t i = 0; i < words.count; i++)
        if (strcmp(words.items[i], word) == 0)
            return (int)i;
    return -1;
}

static const char *value_name(const struct option_spec *spec)
{
    return spec->choices != NULL ? spec->choices : spec->value;
}

static const char *first_name(const struct option_spec *spec)
{
    return text_prefix(spec->name, strcspn(spec->name, "|"));
}

static _Noreturn void print_help(const struct options *options)
{
    printf("Usage: escapade %s\n\n%s\n\nOptions:\n", options->usage, options->description);
    for (const struct option_spec *spec = options->specs; spec < options->specs + options->spec_count; spec++) {
        if (spec->help == NULL || (spec->is_for_command_line && options->keeps_options))
            continue;
        const char *value = value_name(spec);
        bool is_long = spec->name[1] == '-' && strchr(spec->name, '|') == NULL;
        const char *joint = value == NULL || spec->is_attached ? "" : is_long ? "=" : " ";
        int width = printf("  %s%s%s", text_join(text_split(spec->name, '|'), ", "), joint, value ? value : "");
        if (width > HELP_COLUMN - 2) {
            putchar('\n');
            width = 0;
        }
        printf("%*s%s\n", HELP_COLUMN - width, "", spec->help);
    }
    printf("%-*s%s\n", HELP_COLUMN, "  --help", "print this text");
    output_flush_standard();
    exit(STATUS_OK);
}

static void store_value(const struct option_spec *spec, const char *value)
{
    char *end;
    if (spec->text != NULL)
        *spec->text = spec->is_output ? output_expand_name(value) : value;
    if (spec->list != NULL)
        text_add(spec->list, value);
    if (spec->size_bytes != NULL && !options_read_size(value, spec->size_bytes))
        message_fail("%s takes a size such as 512k, 32m or 1g, not '%s'", first_name(spec), value);
    if (spec->count != NULL && (!read_digits(value, spec->count, &end) || *end != '\0'))
        message_fail("%s takes a whole number, not '%s'", first_name(spec), value);
    if (spec->choice != NULL) {
        int index = options_find_choice(spec->choices, value);
        if (index < 0)
            message_fail("%s takes one of %s, not '%s'", first_name(spec), spec->choices, value);
        *spec->choice = (unsigned)index;
    }
}

static void apply(const struct option_spec *spec, const char *value, const char *as_one_word)
{
    if (spec->flag != NULL)
        *spec->flag = true;
    if (spec->cleared_flag != NULL)
        *spec->cleared_flag = false;
    if (value != NULL)
        store_value(spec, value);
    if (spec->handle != NULL)
        spec->handle(spec->context, value);
    if (spec->record != NULL)
        text_add(spec->record, as_one_word);
}

/* A value named "[:...]" is optional. */
static bool takes_attached(const struct option_spec *spec, const char *value)
{
    return value[0] == '\0' || (text_starts_with(spec->value, "[:") ? value[0] == ':' : spec->value[0] != '\0');
}

/* Java's options with an attached value are outside getopt's grammar. The spec is NULL if the word is none of them. */
static struct given_option apply_attached(const struct options *options, const char *word)
{
    for (const struct option_spec *spec = options->specs; spec < options->specs + options->spec_count; spec++) {
        struct text_list names = spec->is_attached ? text_split(spec->name, '|') : (struct text_list){0};
        for (size_t i = 0; i < names.count; i++) {
            if (!text_starts_with(word, names.items[i]) || !takes_attached(spec, word + strlen(names.items[i])))
                continue;
            const char *value = word + strlen(names.items[i]);
            apply(spec, value, spec->size_bytes != NULL ? text_format("%s%s", first_name(spec), value) : word);
            return (struct given_option){.spec = spec, .name = names.items[i], .value = value};
        }
    }
    return (struct given_option){0};
}

const char *options_word(struct given_option option)
{
    if (option.value == NULL)
        return option.name;
    return text_format("%s%s%s", option.name, option.spec->is_attached ? "" : "=", option.value);
}

static void fill_getopt_table(const struct options *options, struct option *table)
{
    *table++ = (struct option){"help", no_argument, NULL, HELP_CODE};
    for (size_t i = 0; i < options->spec_count; i++) {
        const struct option_spec *spec = &options->specs[i];
        struct text_list names = spec->is_attached ? (struct text_list){0} : text_split(spec->name, '|');
        for (size_t n = 0; n < names.count; n++)
            *table++ = (struct option){names.items[n] + strspn(names.items[n], "-"),
                                       value_name(spec) ? required_argument : no_argument, NULL, FIRST_CODE + (int)i};
    }
}

/* Words from one source, of which the first is the command's name, as getopt expects. */
struct parser {
    const struct options *options;
    const struct option *table;
    struct text_list words;
    size_t next;
    size_t expanded_until; /* words before this came from an argument file, and are not expanded again */
    const char *variable;  /* where the words are from; NULL for the command line */
};

static void replace_word(struct parser *parser, size_t index, struct text_list replacement)
{
    struct text_list words = parser->words, spliced = {0};
    text_add_all(&spliced, (struct text_list){words.items, index});
    text_add_all(&spliced, replacement);
    parser->expanded_until =
        parser->expanded_until > index ? parser->expanded_until + replacement.count - 1 : spliced.count;
    text_add_all(&spliced, (struct text_list){words.items + index + 1, words.count - index - 1});
    parser->words = spliced;
}

/* Replaces a word that names an argument file by that file's words. */
static bool expand_at(struct parser *parser, size_t index)
{
    if (!parser->options->ends_at_operand || index >= parser->words.count || index < parser->expanded_until)
        return false;
    const char *word = parser->words.items[index];
    if (word[0] == '@')
        replace_word(parser, index, word[1] == '@' ? TEXT_LIST(word + 1) : argument_file_read(word + 1));
    return word[0] == '@';
}

/* getopt would take an abbreviation, which a later version's new option could make ambiguous. */
static const struct option *find_spelled_out(const struct parser *parser, const char *word)
{
    const char *name = word + (word[1] == '-' ? 2 : 1);
    name = strcmp(word, "-h") == 0 || strcmp(word, "-?") == 0 ? "help" : text_prefix(name, strcspn(name, "="));
    for (const struct option *known = parser->table; known->name != NULL; known++)
        if (strcmp(known->name, name) == 0)
            return known;
    const char *advice = option_advice(parser->options, word);
    options_fail(parser->options,
                 text_format("unknown option '%s'%s%s", word, advice ? "; " : "", advice ? advice : ""));
}

static struct given_option parse_with_getopt(struct parser *parser)
{
    const struct options *options = parser->options;
    const char *word = parser->words.items[parser->next], *equals = strchr(word, '=');
    int code = find_spelled_out(parser, word)->val;
    if (code == HELP_CODE)
        print_help(options);
    const struct option_spec *spec = &options->specs[code - FIRST_CODE];
    if (spec->precedes_program && equals != NULL)
        replace_word(parser, parser->next, TEXT_LIST(text_prefix(word, (size_t)(equals - word)), equals + 1));
    opterr = 0;
    optind = 0;
    code = getopt_long_only((int)(parser->words.count - parser->next + 1),
                            (char *const *)parser->words.items + parser->next - 1, "+:", parser->table, 0);
    if (code == ':')
        options_fail(options, text_format("%s needs a value", word));
    if (code < FIRST_CODE)
        options_fail(options, text_format("%.*s takes no value", (int)strcspn(word, "="), word));
    parser->next += (size_t)optind - 1;
    struct given_option option = {.spec = spec, .name = first_name(spec), .value = optarg};
    apply(spec, optarg, options_word(option));
    return option;
}

static void parse_option(struct parser *parser)
{
    const char *word = parser->words.items[parser->next];
    struct given_option option = apply_attached(parser->options, word);
    if (option.spec != NULL) {
        parser->next++;
    } else {
        if (strchr(word, '=') == NULL) /* the value, another option or PROGRAM: java expands them all */
            expand_at(parser, parser->next + 1);
        option = parse_with_getopt(parser);
    }
    option.is_from_variable = parser->variable != NULL;
    if (option.spec->is_for_command_line && option.is_from_variable)
        message_fail("%s belongs on the command line", word);
    if (option.spec->is_for_command_line && parser->options->keeps_options)
        message_fail("%s is for one run, so it cannot be kept for all", word);
    struct given_options *given = parser->options->given;
    if (given != NULL) {
        given->items = text_grow(given->items, given->count, sizeof option);
        given->items[given->count++] = option;
    }
}

/* Returns the operands. */
static struct text_list parse_words(struct parser parser)
{
    struct text_list operands = {0};
    for (parser.next = 1; parser.next < parser.words.count;) {
        if (expand_at(&parser, parser.next))
            continue;
        const char *word = parser.words.items[parser.next];
        if (strcmp(word, "--") == 0) {
            parser.next++;
            break;
        }
        if (word[0] == '-' && word[1] != '\0')
            parse_option(&parser);
        else if (parser.options->ends_at_operand)
            break;
        else
            text_add(&operands, parser.words.items[parser.next++]);
    }
    text_add_all(&operands, (struct text_list){parser.words.items + parser.next, parser.words.count - parser.next});
    return operands;
}

static void parse_variable(struct parser parser, enum option_variable variable, struct text_list words)
{
    if (words.count == 0)
        return;
    parser.variable = option_variable_name(variable);
    parser.words = (struct text_list){0};
    text_add(&parser.words, parser.variable);
    text_add_all(&parser.words, words);
    message_set_place(parser.variable);
    struct text_list operands = parse_words(parser);
    if (operands.count > 0)
        message_fail("'%s' is not an option, and PROGRAM belongs on the command line", operands.items[0]);
    message_set_place(NULL);
}

struct text_list options_parse(const struct options *options, int argc, char **argv)
{
    struct option table[MAX_NAMES] = {0};
    fill_getopt_table(options, table);
    struct text_list variables[VARIABLE_COUNT] = {0};
    for (enum option_variable variable = 0; variable < VARIABLE_COUNT && options->ends_at_operand; variable++)
        variables[variable] = option_variable_read(variable);
    struct parser parser = {options, table, .words = {(const char **)argv, (size_t)argc}};
    parse_variable(parser, VARIABLE_TOOL, variables[VARIABLE_TOOL]);
    parse_variable(parser, VARIABLE_LAUNCHER, variables[VARIABLE_LAUNCHER]);
    struct text_list operands = parse_words(parser);
    parse_variable(parser, VARIABLE_OVERRIDING, variables[VARIABLE_OVERRIDING]);
    return operands;
}
