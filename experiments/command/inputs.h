/* INPUT...: .class and .java files, jars, folders, class names and JDK modules. Nothing in them is run. The libraries
 * inside a Spring Boot jar or a war, packed or not, are inputs too. */
#ifndef EXPERIMENTS_COMMAND_INPUTS_H
#define EXPERIMENTS_COMMAND_INPUTS_H

#include "analysis/classpath/classpath.h"
#include "experiments/command/search_paths.h"

struct input_class {
    const char *origin;           /* for messages: a path, "lib.jar!/a/B.class" or "java.base/a/B.class" */
    const struct classfile *file; /* both last only for the visit */
};

struct inputs;

/* Resolves *paths, compiles .java files, and puts the inputs at the front of the class path. Fails for an input that
 * does not exist. */
struct inputs *inputs_open(struct search_paths *paths, struct text_list operands);
void inputs_close(struct inputs *inputs);

/* The jars inside an input then serve only for finding classes. */
void inputs_skip_nested_jars(struct inputs *inputs);

/* For finding the classes that the inputs refer to. */
struct classpath *inputs_classpath(const struct inputs *inputs);

/* Visits each class of each input. One that cannot be read gets a message and is skipped. Returns false if that
 * happened, or if a visit returned false. */
bool inputs_each(struct inputs *inputs, bool (*visit)(void *context, const struct input_class *input), void *context);

#endif
