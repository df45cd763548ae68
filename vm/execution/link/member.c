/* Finding fields and methods by name (JVMS 5.4.3.2 to 5.4.3.4). */
#include <assert.h>
#include <string.h>

#include "vm/execution/link/linker.h"
#include "vm/execution/thread/threads.h"

enum { SCANNED_MEMBERS = 16 };

/* FNV-1a. */
uint32_t member_hash(const char *name)
{
    uint32_t hash = 0x811c9dc5;
    for (; *name != '\0'; name++)
        hash = (hash ^ (uint8_t)*name) * 0x01000193;
    return hash;
}

static bool index_create(struct class_group *group, struct member_index *index, uint32_t member_count)
{
    if (member_count <= SCANNED_MEMBERS)
        return false;
    index->mask = UINT32_MAX >> (__builtin_clz(member_count) - 1);
    index->slots = group_new_metadata(group, (index->mask + 1) * sizeof *index->slots);
    return true;
}

static void index_add(struct member_index *index, uint32_t hash, uint32_t position)
{
    while (index->slots[hash & index->mask] != 0)
        hash++;
    index->slots[hash & index->mask] = position + 1;
}

/* The position of the nth member that may have the hash. It is not below the member count when there are no more. */
static uint32_t index_candidate(const struct member_index *index, uint32_t hash, uint32_t nth)
{
    return index->slots == NULL ? nth : index->slots[(hash + nth) & index->mask] - 1;
}

void members_index(struct class *class)
{
    struct class_details *details = class->details;
    if (index_create(class->group, &details->field_index, class->field_count))
        for (uint32_t i = 0; i < class->field_count; i++)
            index_add(&details->field_index, class->fields[i].name_hash, i);
    if (index_create(class->group, &details->method_index, class->method_count))
        for (uint32_t i = 0; i < class->method_count; i++)
            index_add(&details->method_index, class->methods[i].name_hash, i);
}

static bool descriptor_matches(const char *wanted, const char *descriptor)
{
    return wanted == NULL || strcmp(wanted, descriptor) == 0;
}

struct method *member_declared_method(const struct class *class, uint32_t hash, const char *name,
                                      const char *descriptor)
{
    for (uint32_t nth = 0;; nth++) {
        uint32_t position = index_candidate(&class->details->method_index, hash, nth);
        if (position >= class->method_count)
            return NULL;
        struct method *method = &class->methods[position];
        if (method->name_hash == hash && descriptor_matches(descriptor, method->descriptor) &&
            strcmp(name, method->name) == 0)
            return method;
    }
}

static struct field *declared_field(const struct class *class, uint32_t hash, const char *name, const char *descriptor)
{
    for (uint32_t nth = 0;; nth++) {
        uint32_t position = index_candidate(&class->details->field_index, hash, nth);
        if (position >= class->field_count)
            return NULL;
        struct field *field = &class->fields[position];
        if (field->name_hash == hash && descriptor_matches(descriptor, field->descriptor) &&
            strcmp(name, field->name) == 0)
            return field;
    }
}

/* Each direct superinterface is searched with all of its own before the next. */
static struct field *interface_field(const struct class *class, uint32_t hash, const char *name, const char *descriptor)
{
    struct field *field = NULL;
    for (uint32_t i = 0; i < class->interface_count && field == NULL; i++) {
        const struct class *direct = class->interfaces[i];
        field = declared_field(direct, hash, name, descriptor);
        for (uint32_t j = 0; j < direct->all_interface_count && field == NULL; j++)
            field = declared_field(direct->all_interfaces[j], hash, name, descriptor);
    }
    return field;
}

struct field *class_find_field(const struct class *class, const char *name, const char *descriptor)
{
    uint32_t hash = member_hash(name);
    struct field *field = NULL;
    for (; class != NULL && field == NULL; class = class->super) {
        field = declared_field(class, hash, name, descriptor);
        if (field == NULL)
            field = interface_field(class, hash, name, descriptor);
    }
    return field;
}

uint32_t class_field_offset(const struct class *class, const char *name)
{
    assert(class != NULL);
    uint32_t hash = member_hash(name);
    const struct field *highest = NULL;
    for (const struct class *owner = class; owner != NULL; owner = owner->super) {
        const struct field *field = declared_field(owner, hash, name, NULL);
        highest = field != NULL ? field : highest;
    }
    if (highest == NULL)
        vm_stop(threads_running(class->loader->linker->vm), ESCAPADE_NOT_STARTED,
                "the class library is unusable: %s has no field %s", class_java_name(class), name);
    return highest->offset;
}

static struct method *inheritable(const struct class *interface, uint32_t hash, const char *name,
                                  const char *descriptor)
{
    struct method *method = member_declared_method(interface, hash, name, descriptor);
    return method != NULL && !(method->access & (ACC_PRIVATE | ACC_STATIC)) ? method : NULL;
}

static bool is_maximally_specific(const struct class *heir, const struct method *method)
{
    for (uint32_t i = 0; i < heir->all_interface_count; i++) {
        const struct class *other = heir->all_interfaces[i];
        if (other != method->class && inheritable(other, method->name_hash, method->name, method->descriptor) != NULL &&
            class_is_subtype(other, method->class))
            return false;
    }
    return true;
}

struct inherited member_inherited(const struct class *class, const char *name, const char *descriptor)
{
    uint32_t hash = member_hash(name);
    struct inherited found = {0};
    for (uint32_t i = 0; i < class->all_interface_count && found.rival == NULL; i++) {
        struct method *method = inheritable(class->all_interfaces[i], hash, name, descriptor);
        if (method == NULL || !is_maximally_specific(class, method))
            continue;
        if (found.any == NULL)
            found.any = method;
        if (!(method->access & ACC_ABSTRACT))
            *(found.concrete == NULL ? &found.concrete : &found.rival) = method;
    }
    return found;
}

struct method *class_find_method(const struct class *class, const char *name, const char *descriptor)
{
    assert(class != NULL);
    uint32_t hash = member_hash(name);
    for (const struct class *owner = class; owner != NULL; owner = owner->super) {
        struct method *method = member_declared_method(owner, hash, name, descriptor);
        /* An interface has only the public instance methods of Object. */
        if (method != NULL && (owner == class || !class_is_interface(class) ||
                               (method->access & (ACC_PUBLIC | ACC_STATIC)) == ACC_PUBLIC))
            return method;
    }
    struct inherited inherited = member_inherited(class, name, descriptor);
    return inherited.concrete != NULL ? inherited.concrete : inherited.any;
}

uint32_t class_optional_offset(const struct class *class, const char *name)
{
    const struct field *field = class_find_field(class, name, NULL);
    return field == NULL ? 0 : field->offset;
}
