#include "analysis/escape/stores.h"

#include "analysis/classfile/opcodes.h"
#include "analysis/escape/neighbours.h"
#include "analysis/escape/origins.h"

static const struct class_set unknown = {0};

struct declared_field {
    struct escape_class *owner;
    const struct member_info *info; /* NULL if it is not found */
};

void stores_add_class(struct escape *escape, struct escape_class *class)
{
    const struct classfile *file = class->file;
    for (uint16_t i = 1; file->origin != CLASSFILE_JDK && i < file->constant_count; i++) {
        if (!classfile_has_tag(file, i, CONSTANT_FIELDREF) || classfile_member_ref(file, i).descriptor[0] != 'L')
            continue;
        struct class_name *name = hierarchy_name(escape, classfile_member_ref(file, i).name);
        if (name->field_users != NULL && name->field_users->class == class)
            continue;
        struct subtype_list *user = POOL_NEW(&escape->pool, struct subtype_list, 1);
        *user = (struct subtype_list){class, name->field_users};
        name->field_users = user;
    }
}

bool stores_may_set(const struct classfile *file, const struct member_info *method, uint8_t opcode, const char *name)
{
    struct bytes code = method->code != NULL ? method->code->bytecode : (struct bytes){0};
    for (size_t i = 0; i + 2 < code.length; i++) {
        uint16_t constant = (uint16_t)(code.data[i + 1] << 8 | code.data[i + 2]);
        if (code.data[i] == opcode && classfile_has_tag(file, constant, CONSTANT_FIELDREF) &&
            strcmp(classfile_member_ref(file, constant).name, name) == 0)
            return true;
    }
    return false;
}

static struct declared_field resolve(struct escape *escape, struct escape_class *from, uint16_t constant)
{
    struct member_ref ref = classfile_member_ref(from->file, constant);
    struct escape_class *owner = hierarchy_find(escape, from, hierarchy_name(escape, ref.class_name));
    for (; owner != NULL && owner->file != NULL; owner = owner->super) {
        const struct member_info *info = classfile_find_field(owner->file, ref.name, ref.descriptor);
        if (info != NULL)
            return (struct declared_field){owner, info};
    }
    return (struct declared_field){0};
}

/* The stores to one field in one method. */
struct store_search {
    struct escape *escape;
    struct escape_method *method;
    const struct member_info *field;
    struct class_set *stored;
};

static bool is_access(const struct store_search *search, const struct operation *operation)
{
    struct escape_class *class = search->method->class;
    return classfile_has_tag(class->file, operation->constant, CONSTANT_FIELDREF) &&
           resolve(search->escape, class, operation->constant).info == search->field;
}

static const struct operation *definition_of(const struct body *body, uint32_t value)
{
    const struct operation *definition = value != NO_VALUE ? body->values[value].as_target : NULL;
    while (definition != NULL && definition->kind == DO_STORE)
        definition = definition->next_of_target;
    return definition;
}

/* A clone of what the field holds brings no new class. */
static bool is_clone_of_field(const struct store_search *search, const struct operation *definition)
{
    const struct body *body = search->method->body;
    if (definition != NULL && definition->kind == DO_CAST)
        definition = definition_of(body, definition->source);
    if (definition == NULL || definition->kind != DO_CALL || definition->call->kind != CALL_VIRTUAL ||
        strcmp(definition->call->selector.name, "clone") != 0)
        return false;
    const struct operation *receiver = definition_of(body, definition->call->arguments[0]);
    return receiver != NULL && is_access(search, receiver);
}

static bool add_value(const struct store_search *search, uint32_t value)
{
    return origins_of_stored(search->escape, search->method, value, search->stored);
}

static bool add_store(const struct store_search *search, uint32_t value)
{
    const struct operation *definition = definition_of(search->method->body, value);
    if (definition == NULL || definition->kind != DO_ASSIGN)
        return is_clone_of_field(search, definition) || add_value(search, value);
    for (; definition != NULL; definition = definition->next_of_target)
        if (definition->kind == DO_ASSIGN && !add_value(search, definition->source))
            return false;
    return true;
}

static bool add_stores_of_method(const struct store_search *search)
{
    const struct body *body = body_of(search->escape, search->method);
    for (uint32_t i = 0; body != NULL && i < body->operation_count; i++) {
        const struct operation *store = &body->operations[i];
        if ((store->kind == DO_STORE || store->kind == DO_PUBLISH) && is_access(search, store) &&
            !add_store(search, store->source))
            return false;
    }
    return body != NULL;
}

static bool names_field(const struct classfile *file, const char *name)
{
    for (uint16_t i = 1; i < file->constant_count; i++)
        if (classfile_has_tag(file, i, CONSTANT_FIELDREF) && strcmp(classfile_member_ref(file, i).name, name) == 0)
            return true;
    return false;
}

static bool add_stores_of_class(struct escape *escape, struct escape_class *class, const struct member_info *field,
                                struct class_set *stored)
{
    const struct classfile *file = class->file;
    if (!names_field(file, field->name))
        return true;
    for (unsigned i = 0; i < file->method_count; i++)
        if (stores_may_set(file, &file->methods[i], field->access & ACC_STATIC ? OP_PUTSTATIC : OP_PUTFIELD,
                           field->name) &&
            !add_stores_of_method(&(struct store_search){escape, hierarchy_method_at(escape, class, i), field, stored}))
            return false;
    return true;
}

/* The classes that are taken to set a field that is not final, or NULL if any may. The program's package is trusted
 * only for a type of the JDK, whose calls have no known targets otherwise. */
static const struct subtype_list *possible_setters(struct escape *escape, struct declared_field field)
{
    if (field.info->access & ACC_PRIVATE)
        return neighbours_in_nest(escape, field.owner);
    if (field.info->access & (ACC_PUBLIC | ACC_PROTECTED))
        return NULL;
    if (field.owner->file->origin == CLASSFILE_JDK)
        return neighbours_in_jdk_package(escape, field.owner->name);
    const struct escape_class *type = hierarchy_find_described(escape, field.owner, field.info->descriptor);
    return field.owner->is_live && type != NULL && type->file != NULL && type->file->origin == CLASSFILE_JDK
               ? hierarchy_name(escape, field.info->name)->field_users
               : NULL;
}

/* Volatile fields are often set through handles, and the machine itself sets those of System. */
static bool add_all_stores(struct escape *escape, struct declared_field field, struct class_set *stored)
{
    if ((field.info->access & ACC_VOLATILE) || strcmp(field.owner->name->text, "java/lang/System") == 0)
        return false;
    if (field.info->access & ACC_FINAL)
        return add_stores_of_class(escape, field.owner, field.info, stored);
    const struct subtype_list *user = possible_setters(escape, field);
    if (user == NULL)
        return false;
    while (user != NULL && add_stores_of_class(escape, user->class, field.info, stored))
        user = user->next;
    return user == NULL;
}

const struct class_set *stores_classes(struct escape *escape, struct escape_class *from, uint16_t constant)
{
    struct declared_field field = resolve(escape, from, constant);
    if (field.info == NULL || field.info->descriptor[0] != 'L')
        return &unknown;
    const struct classfile *file = field.owner->file;
    if (field.owner->stored_classes == NULL)
        field.owner->stored_classes = POOL_NEW(&escape->pool, const struct class_set *, file->field_count);
    const struct class_set **known = &field.owner->stored_classes[field.info - file->fields];
    if (*known == NULL) {
        struct class_set *stored = POOL_NEW(&escape->pool, struct class_set, 1);
        *known = add_all_stores(escape, field, stored) ? stored : &unknown;
    }
    return *known;
}

const struct escape_field *stores_field_of_value(struct escape *escape, const struct escape_method *method,
                                                 uint32_t value)
{
    const struct operation *read = definition_of(method->body, value);
    return read != NULL && read->kind == DO_LOAD ? body_field(escape, method, read, &(struct class_name *){NULL})
                                                 : NULL;
}
