/* PROGRAM: a class name, -jar FILE, a .class file or a .java file, with its arguments. */
#ifndef EXPERIMENTS_COMMAND_PROGRAM_H
#define EXPERIMENTS_COMMAND_PROGRAM_H

#include "experiments/command/search_paths.h"

struct program {
    struct search_paths paths;
    bool is_jar, is_module;
    const char *main; /* a dotted class name, the jar, or MODULE[/CLASS] */
    const char *main_class;
    struct text_list arguments;
};

/* -jar and the search paths. Makes options end at PROGRAM. */
void program_declare(struct options *options, struct program *program);

/* Takes PROGRAM [ARG...], of which there is at least one. Afterwards the class path leads to the main class. */
void program_resolve(struct program *program, struct text_list operands);

/* The class library passes over a damaged jar in silence. After a failure, this names one if there is one. */
void program_report_damage(const struct program *program);

/* The words that make `java` or `escapade run` start the resolved program. */
struct text_list program_words(const struct program *program);

#endif
