/* --method=Class.name */
#ifndef EXPERIMENTS_COMMAND_METHOD_FILTER_H
#define EXPERIMENTS_COMMAND_METHOD_FILTER_H

#include "experiments/command/options.h"

struct method_filter {
    struct text_list globs;
};

void method_filter_declare(struct options *options, struct method_filter *filter);

/* True if there are no globs, or one matches Class.name with or without the package. The class name may be dotted or
 * have slashes. */
bool method_filter_matches(const struct method_filter *filter, const char *class_name, const char *method);

#endif
