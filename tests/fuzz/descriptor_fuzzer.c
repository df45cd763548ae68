/* Reads the input as each of the small texts that come with classes: a descriptor, a class name and a manifest. */
#include <assert.h>

#include "analysis/classfile/descriptor.h"
#include "analysis/classpath/manifest.h"

static void walk_method(const char *text, struct pool *pool)
{
    unsigned slots = 0;
    const char *type = text + 1;
    for (; *type != ')'; type = descriptor_next(type)) {
        assert(descriptor_is_field(pool_string(pool, type, (size_t)(descriptor_next(type) - type))));
        slots += type_slots(descriptor_type(type));
    }
    assert(slots == descriptor_parameter_slots(text) && type + 1 == descriptor_result(text));
    assert(*descriptor_source_name(pool, type + 1) != '\0');
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* Not from the pool, in which AddressSanitizer cannot see a read past the end. */
    char *text = memcpy(memory_zeroed(size + 1, 1), data, size);
    struct pool pool = {0};
    if (descriptor_is_field(text))
        assert(*descriptor_next(text) == '\0' && *descriptor_source_name(&pool, text) != '\0');
    if (descriptor_is_method(text))
        walk_method(text, &pool);
    const char *end = class_name_end(text);
    if (end != NULL && *end == '\0')
        assert(strlen(class_source_name(&pool, text)) == strlen(text));
    const char *url = manifest_value(manifest_parse(&pool, (struct bytes){data, size}), "Class-Path");
    if (url != NULL)
        manifest_resolve_url(&pool, "/lib", url);
    pool_free(&pool);
    free(text);
    return 0;
}
