/* Questions about a parsed class file. */
#include "analysis/classfile/classfile.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/classfile/reader.h"

struct classfile *classfile_copy(const struct classfile *file)
{
    struct escapade_error error;
    struct classfile *copy = classfile_parse(file->bytes, file->origin, &error);
    assert(copy != NULL);
    return copy;
}

void classfile_free(struct classfile *file)
{
    if (file == NULL)
        return;
    pool_free(&file->pool);
    free(file);
}

const char *classfile_text(const struct classfile *file, uint16_t index)
{
    const struct constant *constant = &file->constants[index];
    return constant->tag == CONSTANT_UTF8 ? constant->utf8 : file->constants[constant->first].utf8;
}

struct member_ref classfile_member_ref(const struct classfile *file, uint16_t index)
{
    const struct constant *constant = &file->constants[index];
    const struct constant *name_and_type = &file->constants[constant->second];
    bool is_dynamic = constant->tag == CONSTANT_DYNAMIC || constant->tag == CONSTANT_INVOKE_DYNAMIC;
    return (struct member_ref){is_dynamic ? NULL : classfile_text(file, constant->first),
                               file->constants[name_and_type->first].utf8, file->constants[name_and_type->second].utf8};
}

const struct attribute *attributes_find(struct attributes attributes, const char *name)
{
    for (unsigned i = 0; i < attributes.count; i++)
        if (strcmp(attributes.items[i].name, name) == 0)
            return &attributes.items[i];
    return NULL;
}

static const struct member_info *find_member(const struct member_info *members, unsigned count, const char *name,
                                             const char *descriptor)
{
    for (unsigned i = 0; i < count; i++)
        if (members[i].name[0] == name[0] && strcmp(members[i].name, name) == 0 &&
            strcmp(members[i].descriptor, descriptor) == 0)
            return &members[i];
    return NULL;
}

const struct member_info *classfile_find_method(const struct classfile *file, const char *name, const char *descriptor)
{
    return find_member(file->methods, file->method_count, name, descriptor);
}

const struct member_info *classfile_find_field(const struct classfile *file, const char *name, const char *descriptor)
{
    return find_member(file->fields, file->field_count, name, descriptor);
}

/* A method may have several tables, in any order. As in HotSpot, the first entry at the offset itself wins, and else
 * the last of the nearest before it. */
int code_line_at(const struct code_attribute *code, uint32_t bci)
{
    int line = 0;
    uint32_t nearest = 0;
    for (unsigned i = 0; i < code->attributes.count; i++) {
        if (strcmp(code->attributes.items[i].name, "LineNumberTable") != 0)
            continue;
        struct reader reader = reader_of(code->attributes.items[i].body);
        for (unsigned left = reader_u2(&reader); left > 0 && reader_has(&reader, 4); left--) {
            uint16_t start_bci = reader_u2(&reader);
            uint16_t number = reader_u2(&reader);
            if (start_bci == bci)
                return number;
            if (start_bci < bci && start_bci >= nearest) {
                nearest = start_bci;
                line = number;
            }
        }
    }
    return line;
}

bool classfile_read_local(const struct classfile *file, struct reader *table, struct local_variable *local)
{
    local->start_bci = reader_u2(table);
    local->length = reader_u2(table);
    uint16_t name = reader_u2(table);
    uint16_t descriptor = reader_u2(table);
    local->slot = reader_u2(table);
    if (table->overrun || !classfile_has_tag(file, name, CONSTANT_UTF8) ||
        !classfile_has_tag(file, descriptor, CONSTANT_UTF8))
        return false;
    local->name = classfile_text(file, name);
    local->descriptor = classfile_text(file, descriptor);
    return true;
}

bool code_local_at(const struct classfile *file, const struct code_attribute *code, uint32_t bci, uint16_t slot,
                   struct local_variable *found)
{
    for (unsigned i = 0; i < code->attributes.count; i++) {
        if (strcmp(code->attributes.items[i].name, "LocalVariableTable") != 0)
            continue;
        struct reader reader = reader_of(code->attributes.items[i].body);
        struct local_variable local;
        for (unsigned left = reader_u2(&reader); left > 0 && classfile_read_local(file, &reader, &local); left--) {
            if (local.slot == slot && bci >= local.start_bci && bci - local.start_bci < local.length) {
                *found = local;
                return true;
            }
        }
    }
    return false;
}
