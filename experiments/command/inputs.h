/* INPUT...: .class and .java files, jars, folders, class names and JDK modules. Nothing in them is run. */
#ifndef EXPERIMENTS_COMMAND_INPUTS_H
#define EXPERIMENTS_COMMAND_INPUTS_H

#include "analysis/classfile/classfile.h"
#include "experiments/command/search_paths.h"

struct input_class {
    const char *origin; /* for messages: a path, or "lib.jar!/a/B.class" */
    const char *name;   /* in internal form; the parsed class has the last word */
    struct bytes bytes; /* valid during the visit, and until inputs_close if is_jdk */
    bool is_jdk;
};

struct inputs;

/* Resolves *paths, compiles .java files, and puts the inputs at the front of the class path. Fails for an input that
 * does not exist. */
struct inputs *inputs_open(struct search_paths *paths, struct text_list operands);
void inputs_close(struct inputs *inputs);

/* For finding the classes that the inputs refer to. */
struct jdk *inputs_jdk(const struct inputs *inputs);
struct classpath *inputs_classpath(const struct inputs *inputs);

/* Visits each class of each input. One that cannot be read gets a message and is skipped. Returns false if that
 * happened, or if a visit returned false. */
bool inputs_each(struct inputs *inputs, bool (*visit)(void *context, const struct input_class *input), void *context);

#endif
