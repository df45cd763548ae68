#include "experiments/hotspot/driver.h"

#include "experiments/command/compile.h"
#include "experiments/command/data.h"
#include "experiments/results/document.h"
#include "experiments/results/measurement.h"

const char *driver_classes(const char *jdk_home)
{
    static const char *classes;
    if (classes == NULL) {
        struct search_paths paths = {.jdk_home = jdk_home, .class_path = data_path("drivers")};
        classes = compile_sources(&paths, TEXT_LIST(data_path("drivers/escapade/Sampled.java"))).folder;
    }
    return classes;
}

bool driver_has_class(const char *class_name)
{
    return text_contains(TEXT_LIST("escapade.Repeat", "escapade.Steady", "escapade.Sampled"),
                         text_prefix(class_name, strcspn(class_name, "$")));
}

struct text_list driver_words(const struct program *program, const char *classes, const char *driver,
                              const char *driver_argument)
{
    struct text_list words = {0};
    text_add_all(&words, TEXT_LIST("-cp", text_format("%s:%s", program->paths.class_path, classes), driver,
                                   driver_argument, program->main_class));
    return words;
}

const char *driver_doubt(const json_t *run, const char *which)
{
    if (!measurement_is_ok(run))
        return text_format("%s failed: %s", which, document_text(run, "failure"));
    return json_string_value(json_object_get(run, "not_measured"));
}
