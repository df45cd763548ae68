#include "vm/library/intrinsic/intrinsic.h"

#include <string.h>

#include "vm/execution/link/link.h"

static const struct intrinsic *rows_of(const struct class *class)
{
    static const struct intrinsic_class *const families[] = {string_intrinsics, array_intrinsics, number_intrinsics,
                                                             object_intrinsics};
    for (size_t i = 0; i < COUNT_OF(families); i++)
        for (const struct intrinsic_class *entry = families[i]; entry->class_name != NULL; entry++)
            if (strcmp(entry->class_name, class->name) == 0)
                return entry->rows;
    return NULL;
}

static void find_builder_fields(struct known *known, const struct class *builder)
{
    known->builder_value = class_field_offset(builder, "value");
    known->builder_coder = class_field_offset(builder, "coder");
    known->builder_count = class_field_offset(builder, "count");
}

const struct intrinsic *intrinsic_find(struct vm *vm, const struct method *method)
{
    /* A class of --patch-module must run its own code. */
    bool is_original =
        method->class->loader == vm->known.object->loader && method->class->file->origin == CLASSFILE_JDK;
    const struct intrinsic *row = is_original ? rows_of(method->class) : NULL;
    for (; row != NULL && row->name != NULL; row++) {
        if (strcmp(row->name, method->name) != 0 || strcmp(row->descriptor, method->descriptor) != 0)
            continue;
        if (strcmp(method->name, "append") == 0)
            find_builder_fields(&vm->known, method->class);
        return row;
    }
    return NULL;
}

int64_t give_long_equality(union word *words, const char *left, const char *right, size_t size_bytes)
{
    enum { PART_BYTES = 4096 };
    for (size_t done = 0; done < size_bytes; done += PART_BYTES)
        if (memcmp(left + done, right + done, size_bytes - done < PART_BYTES ? size_bytes - done : PART_BYTES) != 0)
            return give_int_after(words, false, work_of_block(done));
    return give_int_after(words, true, work_of_block(size_bytes));
}
