#include "analysis/jdk/natives.h"

#include "analysis/support/memory.h"

const struct native_method native_methods[] = {
#define NATIVES_OF(class, call, ...) {.name = (class), .system_call = (call), __VA_ARGS__},
#define METHOD(method, type, function, ...) {.name = (method), .descriptor = (type), __VA_ARGS__},
#include "analysis/jdk/natives.def"
};

const size_t native_method_count = COUNT_OF(native_methods);

/* A method is looked up once, and a scan costs less than building an index would. */
struct native_match natives_find(const char *class_name, const char *name, const char *descriptor)
{
    const struct native_method *class = NULL;
    for (const struct native_method *row = native_methods; row < native_methods + native_method_count; row++) {
        if (row->descriptor == NULL)
            class = strcmp(row->name, class_name) == 0 ? row : NULL;
        else if (class != NULL && strcmp(row->name, name) == 0 && strcmp(row->descriptor, descriptor) == 0)
            return (struct native_match){class, row};
    }
    return (struct native_match){0};
}
