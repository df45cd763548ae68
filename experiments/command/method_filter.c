#include "experiments/command/method_filter.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

void method_filter_declare(struct options *options, struct method_filter *filter)
{
    OPTIONS_ADD(options, "--method", "Class.name", "only matching methods; globs allowed; may be repeated",
                .list = &filter->globs);
}

bool method_filter_matches(const struct method_filter *filter, const char *class_name, const char *method)
{
    if (filter->globs.count == 0)
        return true;
    char *full = memory_format("%s.%s", class_name, method);
    const char *simple = full;
    for (size_t i = 0; class_name[i] != '\0'; i++)
        if (full[i] == '/' || full[i] == '.') {
            full[i] = '.';
            simple = full + i + 1;
        }
    bool matches = false;
    for (size_t i = 0; i < filter->globs.count && !matches; i++)
        matches = fnmatch(filter->globs.items[i], full, 0) == 0 || fnmatch(filter->globs.items[i], simple, 0) == 0;
    free(full);
    return matches;
}
