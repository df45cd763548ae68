#include "vm/ground/class.h"

static bool has_supertype(const struct class *class, const struct class *supertype)
{
    if (class == supertype)
        return true;
    if (supertype->kind == CLASS_ARRAY)
        return class->element_type == TYPE_REFERENCE && class_is_subtype(class->component, supertype->component);
    if (class_is_interface(supertype)) {
        for (uint32_t i = 0; i < class->all_interface_count; i++)
            if (class->all_interfaces[i] == supertype)
                return true;
        return false;
    }
    while (class != NULL && class != supertype)
        class = class->super;
    return class != NULL;
}

bool class_is_subtype_slowly(const struct class *class, const struct class *supertype)
{
    if (!has_supertype(class, supertype))
        return false;
    uint32_t *recent = ((struct class *)class)->recent_supertypes;
    recent[1] = recent[0];
    recent[0] = class_id(supertype);
    return true;
}

struct escapade_location method_location(const struct method *method, uint32_t bci)
{
    if (method == NULL)
        return (struct escapade_location){.class_name = "<machine>", .method = "<start>", .descriptor = "()V"};
    if (method->class->call_site_method != NULL)
        return method_location(method->class->call_site_method, method->class->call_site_bci);
    const struct code_attribute *code = method->info == NULL ? NULL : method->info->code;
    return (struct escapade_location){
        .class_name = class_java_name(method->class),
        .method = method->name,
        .descriptor = method->descriptor,
        .source_file = method->class->file->source_file,
        .bci = (int)bci,
        .line = code == NULL ? 0 : code_line_at(code, bci),
    };
}

struct escapade_location location_copy(struct pool *pool, struct escapade_location location)
{
    const char **texts[] = {&location.class_name, &location.method, &location.descriptor, &location.source_file};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (*texts[i] != NULL)
            *texts[i] = pool_string(pool, *texts[i], strlen(*texts[i]));
    return location;
}
