#include "vm/natives/native.h"

#include "vm/natives/system/system.h"

union value native_nothing_to_prepare(__attribute__((unused)) struct thread *thread,
                                      __attribute__((unused)) struct arguments args)
{
    return NO_VALUE;
}

static native_function *find_in_rows(const struct native *row, const struct method *method)
{
    for (; row->name != NULL; row++)
        if (strcmp(row->name, method->name) == 0 &&
            (row->descriptor == NULL || strcmp(row->descriptor, method->descriptor) == 0))
            return row->function;
    return NULL;
}

/* A method is bound once, and a scan of the class names costs less than building an index would. */
static native_function *find_in_family(const struct native_class *const *family, const struct method *method)
{
    for (; *family != NULL; family++) {
        for (const struct native_class *class = *family; class->class_name != NULL; class ++) {
            native_function *function =
                strcmp(class->class_name, method->class->name) == 0 ? find_in_rows(class->rows, method) : NULL;
            if (function != NULL)
                return function;
        }
    }
    return NULL;
}

static void throw_unsatisfied(struct thread *thread, const struct method *method)
{
    struct pool pool = {0};
    const char *parameters = "";
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_next(type))
        parameters =
            pool_format(&pool, "%s%s%s", parameters, *parameters ? ", " : "", descriptor_source_name(&pool, type));
    throw_new(thread, "java/lang/UnsatisfiedLinkError", "'%s %s.%s(%s)'%s",
              descriptor_source_name(&pool, descriptor_result(method->descriptor)), class_java_name(method->class),
              method->name, parameters,
              class_in_library(method->class)
                  ? pool_format(&pool, ": Escapade does not support %s", system_missing_feature(method->class))
                  : "");
    pool_free(&pool);
}

native_function *native_find(struct thread *thread, const struct method *method)
{
    static const struct native_class *const *const families[] = {
        core_natives, copy_natives, concurrent_natives, reflect_natives, invoke_natives, system_natives,
    };
    for (size_t i = 0; i < COUNT_OF(families) && class_in_library(method->class); i++) {
        native_function *function = find_in_family(families[i], method);
        if (function != NULL)
            return function;
    }
    throw_unsatisfied(thread, method);
    return NULL;
}

native_function *native_replacing(const struct method *method)
{
    return strcmp(method->class->name, "java/lang/Math") == 0 ? find_in_rows(math_replacements, method) : NULL;
}
