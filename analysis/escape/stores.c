#include "analysis/escape/stores.h"

#include "analysis/classfile/opcodes.h"
#include "analysis/escape/origins.h"

static const struct stored_classes unknown = {0};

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

static bool add_class(struct stored_classes *stored, struct escape_class *class)
{
    for (unsigned i = 0; i < stored->count; i++)
        if (stored->classes[i] == class)
            return true;
    if (class == NULL || stored->count == MOST_STORED_CLASSES)
        return false;
    unsigned at = stored->count++;
    for (; at > 0 && hierarchy_compare(stored->classes[at - 1], class) > 0; at--)
        stored->classes[at] = stored->classes[at - 1];
    stored->classes[at] = class;
    return true;
}

/* The stores to one field in one method. */
struct store_search {
    struct escape *escape;
    struct escape_method *method;
    const struct member_info *field;
    struct stored_classes *stored;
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
    struct escape_class *class = origins_of_stored(search->escape, search->method, value);
    return class == search->escape->null_class || add_class(search->stored, class);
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

static bool add_stores_of_class(struct escape *escape, struct escape_class *class, const struct member_info *field,
                                struct stored_classes *stored)
{
    const struct classfile *file = class->file;
    for (unsigned i = 0; i < file->method_count; i++)
        if (stores_may_set(file, &file->methods[i], field->access & ACC_STATIC ? OP_PUTSTATIC : OP_PUTFIELD,
                           field->name) &&
            !add_stores_of_method(&(struct store_search){escape, hierarchy_method_at(escape, class, i), field, stored}))
            return false;
    return true;
}

static bool is_set_only_by_owner(struct declared_field field)
{
    struct attributes attributes = field.owner->file->attributes;
    return (field.info->access & ACC_FINAL) ||
           ((field.info->access & ACC_PRIVATE) && attributes_find(attributes, "NestHost") == NULL &&
            attributes_find(attributes, "NestMembers") == NULL);
}

/* Whether no code but the program's is taken to set the field. Its package is trusted only for a type of the JDK,
 * whose calls have no known targets otherwise. */
static bool is_closed(struct escape *escape, struct declared_field field)
{
    if (field.info->access & (ACC_PRIVATE | ACC_PUBLIC | ACC_PROTECTED))
        return field.info->access & ACC_PRIVATE;
    const struct escape_class *type = hierarchy_find_described(escape, field.owner, field.info->descriptor);
    return type != NULL && type->file != NULL && type->file->origin == CLASSFILE_JDK;
}

/* Volatile fields are often set through handles, and the machine itself sets those of System. */
static bool add_all_stores(struct escape *escape, struct declared_field field, struct stored_classes *stored)
{
    if ((field.info->access & ACC_VOLATILE) || strcmp(field.owner->name->text, "java/lang/System") == 0)
        return false;
    if (is_set_only_by_owner(field))
        return add_stores_of_class(escape, field.owner, field.info, stored);
    if (field.owner->file->origin == CLASSFILE_JDK || !field.owner->is_live || !is_closed(escape, field))
        return false;
    const struct subtype_list *user = hierarchy_name(escape, field.info->name)->field_users;
    while (user != NULL && add_stores_of_class(escape, user->class, field.info, stored))
        user = user->next;
    return user == NULL;
}

const struct stored_classes *stores_classes(struct escape *escape, struct escape_class *from, uint16_t constant)
{
    struct declared_field field = resolve(escape, from, constant);
    if (field.info == NULL || field.info->descriptor[0] != 'L')
        return &unknown;
    const struct classfile *file = field.owner->file;
    if (field.owner->stored_classes == NULL)
        field.owner->stored_classes = POOL_NEW(&escape->pool, const struct stored_classes *, file->field_count);
    const struct stored_classes **known = &field.owner->stored_classes[field.info - file->fields];
    if (*known == NULL) {
        struct stored_classes *stored = POOL_NEW(&escape->pool, struct stored_classes, 1);
        *known = add_all_stores(escape, field, stored) ? stored : &unknown;
    }
    return *known;
}

const struct stored_classes *stores_classes_of_value(struct escape *escape, const struct escape_method *method,
                                                     uint32_t value, const struct operation **read)
{
    *read = escape->world.is_running ? NULL : definition_of(method->body, value);
    return *read != NULL && (*read)->kind == DO_LOAD && (*read)->constant != 0
               ? stores_classes(escape, method->class, (*read)->constant)
               : &unknown;
}
