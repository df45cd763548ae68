/* Option parsing. A command declares each option once, and that yields its parsing and its line in --help. */
#ifndef EXPERIMENTS_COMMAND_OPTIONS_H
#define EXPERIMENTS_COMMAND_OPTIONS_H

#include <stdint.h>

#include "experiments/command/text.h"

enum { MAX_OPTIONS = 96 };

struct option_spec {
    const char *name;         /* with its dashes; aliases follow after '|' */
    const char *value;        /* the value's name in --help; NULL for a flag or a choice */
    const char *help;         /* NULL hides the option */
    bool is_attached;         /* the value follows the name directly, as in -Xmx32m; a value named "" must be absent */
    bool is_output;           /* the value names an output file, so %p and %t are expanded */
    bool is_for_command_line; /* refused in JAVA_TOOL_OPTIONS and the like */
    bool precedes_program;    /* a flag, for which --name=PROGRAM is --name PROGRAM */

    /* Where the value goes. At most one of these is set. */
    bool *flag;
    const char **text;
    struct text_list *list; /* may be given many times */
    uint64_t *size_bytes;   /* with k, m or g */
    uint64_t *count;
    unsigned *choice; /* an enum: the index in `choices` */

    bool *cleared_flag; /* the flag of the opposite option, so that the later of the two wins */
    void (*handle)(void *context, const char *value); /* if set, is called too, in the order of the options */
    void *context;

    const char *choices;      /* "a|b|c" */
    struct text_list *record; /* if set, also gets the option as one word, to pass on to another process */
};

/* One use of an option. */
struct given_option {
    const struct option_spec *spec;
    const char *name;  /* as typed if the value is attached, and otherwise the first of the option's names */
    const char *value; /* NULL for a flag */
    bool is_from_variable;
};

struct given_options {
    struct given_option *items;
    size_t count;
};

struct options {
    const char *usage;       /* what follows "escapade " */
    const char *description; /* a paragraph, wrapped by its author */
    bool ends_at_operand;    /* options end at PROGRAM, and come from @argfiles and java's variables too */
    bool keeps_options;      /* for later runs, so those that are for the command line are hidden and refused */
    struct option_spec specs[MAX_OPTIONS];
    size_t spec_count;
    struct given_options *given; /* if set, gets every option that is parsed, in order */
};

void options_add(struct options *options, struct option_spec spec);
#define OPTIONS_ADD(options, ...) options_add((options), (struct option_spec){.name = __VA_ARGS__})

/* Returns the operands. Prints the help and exits for --help; fails for a bad option. */
struct text_list options_parse(const struct options *options, int argc, char **argv);

/* The option as one word. */
const char *options_word(struct given_option option);

/* Fails with the problem and the usage line. */
_Noreturn void options_fail(const struct options *options, const char *problem);

/* Reads sizes as java does: digits, then an optional k, m, g or t. False if malformed or too large. */
bool options_read_size(const char *text, uint64_t *bytes);

/* The shortest text that options_read_size reads as `bytes`. */
const char *options_size_text(uint64_t bytes);

/* The index of `word` in "a|b|c", or -1. */
int options_find_choice(const char *choices, const char *word);

#endif
