#include "experiments/hotspot/evidence.h"

#include "analysis/classfile/spelling.h"
#include "experiments/hotspot/driver.h"
#include "experiments/results/document.h"

bool evidence_is_users(const struct evidence *evidence, const char *class_name, const char *method_name)
{
    const char *lambda = strstr(class_name, "$$Lambda");
    const char *class = lambda != NULL ? text_prefix(class_name, (size_t)(lambda - class_name)) : class_name;
    if (driver_has_class(class) || bytecode_is_library(evidence->bytecode, class))
        return false;
    bool is_named = evidence->lines_of.count == 0;
    for (size_t i = 0; i < evidence->lines_of.count; i++)
        is_named |= spelling_matches_method(evidence->lines_of.items[i], class, method_name);
    return is_named;
}

bool evidence_is_plumbing(const json_t *place)
{
    const char *class = document_text(place, "class");
    return json_is_true(json_object_get(place, "hidden")) || strcmp(class, "jdk.internal.misc.Unsafe") == 0 ||
           strcmp(class, "java.lang.invoke.DirectMethodHandle") == 0 ||
           (text_starts_with(class, "java.lang.invoke.") && text_ends_with(class, "$Holder"));
}
