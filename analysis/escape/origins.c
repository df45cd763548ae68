#include "analysis/escape/origins.h"

#include <string.h>

#include "analysis/classfile/opcodes.h"
#include "analysis/escape/calls.h"

/* The definitions that one question may look at, and the longest initializer that is worth reading. */
enum { MOST_DEFINITIONS = 24, LONGEST_INITIALIZER_BYTES = 4096 };

/* Before this version, any method of a class may set its final fields. */
enum { FINAL_MEANS_INITIALIZER_VERSION = 53 };

struct search {
    struct escape *escape;
    int definitions_left;
    bool is_found;
    struct origin origin;
};

static bool search_value(struct search *search, struct escape_method *method, uint32_t value);

static bool note(struct search *search, struct escape_class *class, bool is_empty_array)
{
    if (class == NULL || (search->is_found && search->origin.class != class))
        return false;
    search->origin = (struct origin){class, is_empty_array && (!search->is_found || search->origin.is_empty_array)};
    search->is_found = true;
    return true;
}

static bool names_field(const struct classfile *file, uint32_t constant, const char *name)
{
    return classfile_has_tag(file, constant, CONSTANT_FIELDREF) &&
           strcmp(classfile_member_ref(file, (uint16_t)constant).name, name) == 0;
}

/* Tries every byte as an opcode, which can only find too many. */
static bool may_set_elsewhere(const struct classfile *file, const struct member_info *initializer, const char *name)
{
    for (const struct member_info *method = file->methods; method < file->methods + file->method_count; method++) {
        if (method == initializer || method->code == NULL)
            continue;
        struct bytes code = method->code->bytecode;
        for (size_t i = 0; i + 2 < code.length; i++)
            if (code.data[i] == OP_PUTSTATIC && names_field(file, code.data[i + 1] << 8 | code.data[i + 2], name))
                return true;
    }
    return false;
}

static bool search_static(struct search *search, struct escape_method *method, uint16_t constant)
{
    struct escape *escape = search->escape;
    struct member_ref ref = classfile_member_ref(method->class->file, constant);
    struct escape_class *owner = hierarchy_find(escape, method->class, hierarchy_name(escape, ref.class_name));
    /* The machine itself sets the final fields of System. */
    if (owner == NULL || owner->file == NULL || strcmp(ref.class_name, "java/lang/System") == 0)
        return false;
    const struct classfile *file = owner->file;
    const struct member_info *field = classfile_find_field(file, ref.name, ref.descriptor);
    const struct member_info *info = classfile_find_method(file, "<clinit>", "()V");
    if (field == NULL || !(field->access & ACC_FINAL) || field->constant_value != 0 || info == NULL ||
        info->code == NULL || info->code->bytecode.length > LONGEST_INITIALIZER_BYTES ||
        (file->major_version < FINAL_MEANS_INITIALIZER_VERSION && may_set_elsewhere(file, info, ref.name)))
        return false;
    struct escape_method *initializer = hierarchy_method(escape, owner, info);
    const struct body *body = body_of(escape, initializer);
    bool is_set = false;
    for (uint32_t i = 0; body != NULL && i < body->operation_count; i++) {
        const struct operation *store = &body->operations[i];
        if (store->kind != DO_PUBLISH || !names_field(file, store->constant, ref.name))
            continue;
        if (!search_value(search, initializer, store->source))
            return false;
        is_set = true;
    }
    return is_set;
}

static bool search_definition(struct search *search, struct escape_method *method, const struct operation *operation)
{
    struct escape *escape = search->escape;
    switch (operation->kind) {
    case DO_ALLOCATE:
        return note(search, body_allocated_class(escape, method, operation), operation->is_empty_array);
    case DO_FOREIGN:
        if (operation->cause == CAUSE_STATIC_HOLDER)
            return search_static(search, method, operation->constant);
        return operation->class != NULL && note(search, hierarchy_find(escape, NULL, operation->class), false);
    case DO_MOVE:
    case DO_CAST:
        return search_value(search, method, operation->source);
    case DO_CALL: {
        struct escape_method *callee =
            escape->mode != ESCAPADE_ESCAPE_INTRA ? calls_resolve(escape, method, operation->call) : NULL;
        return callee != NULL && search_value(search, callee, RETURNED_VALUE);
    }
    default:
        return false;
    }
}

static bool search_value(struct search *search, struct escape_method *method, uint32_t value)
{
    const struct body *body = body_of(search->escape, method);
    if (value == NO_VALUE)
        return true;
    if (body == NULL || (value >= FIRST_PARAMETER && value < FIRST_PARAMETER + body->parameter_count))
        return false;
    for (const struct operation *each = body->values[value].as_target; each != NULL; each = each->next_of_target)
        if (each->kind != DO_STORE && (--search->definitions_left < 0 || !search_definition(search, method, each)))
            return false;
    return true;
}

struct origin origins_of_foreign(struct escape *escape, struct escape_method *method, const struct operation *foreign)
{
    struct search search = {.escape = escape, .definitions_left = MOST_DEFINITIONS};
    return search_definition(&search, method, foreign) ? search.origin : (struct origin){0};
}

struct escape_class *origins_class(struct escape *escape, struct escape_method *method, uint32_t value)
{
    struct search search = {.escape = escape, .definitions_left = MOST_DEFINITIONS};
    return search_value(&search, method, value) ? search.origin.class : NULL;
}
