#include "experiments/command/method_filter.h"

#include "analysis/classfile/spelling.h"

void method_filter_declare(struct options *options, struct method_filter *filter)
{
    OPTIONS_ADD(options, "--method", "Class.name", "only matching methods; globs allowed; may be repeated",
                .list = &filter->globs);
}

bool method_filter_matches(const struct method_filter *filter, const char *class_name, const char *method)
{
    for (size_t i = 0; i < filter->globs.count; i++)
        if (spelling_matches_method(filter->globs.items[i], class_name, method))
            return true;
    return filter->globs.count == 0;
}
