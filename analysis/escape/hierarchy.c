#include "analysis/escape/hierarchy.h"

#include <string.h>

#include "analysis/escape/model.h"

/* Past these a class is incomplete. They bound the recursion here and the length of each list. */
enum { DEEPEST_HIERARCHY = 512, MOST_SUPERTYPES = 1024 };

static struct class_name *intern_name(struct escape *escape, const char *text, size_t length)
{
    struct class_name *name;
    HASH_FIND(hh, escape->names, text, length, name);
    if (name == NULL) {
        name = POOL_NEW(&escape->pool, struct class_name, 1);
        name->text = pool_string(&escape->pool, text, length);
        HASH_ADD_KEYPTR(hh, escape->names, name->text, length, name);
        HASH_KEEP_SPARSE(escape->names);
    }
    return name;
}

struct class_name *hierarchy_name(struct escape *escape, const char *text)
{
    return intern_name(escape, text, strlen(text));
}

struct escape_class *escape_define(struct escape *escape, const struct classfile *file, const void *namespace)
{
    struct escape_class *class = POOL_NEW(&escape->pool, struct escape_class, 1);
    class->name = hierarchy_name(escape, file->name);
    class->file = file;
    class->namespace = namespace;
    return class;
}

struct escape_class *escape_share(struct escape *escape, const struct classfile *file)
{
    struct class_name *name = hierarchy_name(escape, file->name);
    if (name->shared == NULL)
        name->shared = escape_define(escape, file, NULL);
    return name->shared;
}

const struct classfile *escape_class_file(const struct escape_class *class)
{
    return class->file;
}

void escape_set_twin(struct escape_class *class, void *twin)
{
    class->twin = twin;
}

void escape_set_input(struct escape_class *class)
{
    class->is_input = true;
}

void escape_set_call_site(struct escape *escape, struct escape_class *class, struct escape_place call_site)
{
    hierarchy_link(escape, call_site.class);
    class->proxy_of = model_lambda_class(escape, call_site.class, escape_constant_at(call_site));
}

uint16_t escape_constant_at(struct escape_place place)
{
    const uint8_t *operand = place.class->file->methods[place.method].code->bytecode.data + place.bci + 1;
    return (uint16_t)(operand[0] << 8 | operand[1]);
}

struct escape_class *escape_array_class(struct escape *escape, const char *name)
{
    return hierarchy_find(escape, NULL, hierarchy_name(escape, name));
}

bool escape_is_same_file(const struct classfile *first, const struct classfile *second)
{
    struct bytes one = first->bytes, other = second->bytes;
    return one.length == other.length && (one.data == other.data || memcmp(one.data, other.data, one.length) == 0);
}

static struct escape_class *find_shared(struct escape *escape, struct class_name *name)
{
    static const char *const array_interfaces[] = {"java/lang/Cloneable", "java/io/Serializable"};
    if (name->shared != NULL || name->is_looked_up)
        return name->shared;
    name->is_looked_up = true;
    if (name->text[0] == '[') {
        name->shared = hierarchy_invent(escape, NULL, name, array_interfaces, COUNT_OF(array_interfaces));
    } else {
        const struct classfile *file = escape->world.load(escape->world.context, name->text);
        if (file != NULL && strcmp(file->name, name->text) == 0)
            name->shared = escape_define(escape, file, NULL);
    }
    return name->shared;
}

static bool is_on_class_path(const struct escape_class *from, const struct class_name *name)
{
    /* No loader but the JDK's own may define a class in these packages. */
    return from == NULL || from->namespace == NULL || name->text[0] == '[' ||
           strncmp(name->text, "java/", strlen("java/")) == 0;
}

static struct escape_class *find_unlinked(struct escape *escape, struct escape_class *from, struct class_name *name)
{
    if (from != NULL && from->name == name)
        return from;
    if (is_on_class_path(from, name))
        return find_shared(escape, name);
    return escape->world.find_in(escape->world.context, from->namespace, name->text);
}

const struct supertype *hierarchy_supertype(const struct escape_class *class, const struct class_name *name)
{
    for (uint32_t i = 0; i < class->supertype_count; i++)
        if (class->supertypes[i].name == name)
            return &class->supertypes[i];
    return NULL;
}

static void add_supertype(struct escape_class *class, struct supertype supertype)
{
    for (uint32_t i = 0; i < class->supertype_count; i++)
        if (class->supertypes[i].name == supertype.name && class->supertypes[i].class == supertype.class)
            return;
    class->supertypes[class->supertype_count++] = supertype;
}

static void link_at_depth(struct escape *escape, struct escape_class *class, unsigned depth);

/* A supertype that is still being linked closes a cycle, and counts as missing. */
static struct supertype link_parent(struct escape *escape, struct escape_class *from, const char *text, unsigned depth)
{
    struct supertype parent = {hierarchy_name(escape, text), NULL};
    struct escape_class *class = depth < DEEPEST_HIERARCHY ? find_unlinked(escape, from, parent.name) : NULL;
    if (class != NULL && class->state != CLASS_LINKING) {
        link_at_depth(escape, class, depth + 1);
        parent.class = class;
    }
    return parent;
}

static void inherit(struct escape *escape, struct escape_class *class, const struct supertype *parents, size_t count)
{
    size_t capacity = 1;
    for (size_t i = 0; i < count; i++)
        capacity += parents[i].class != NULL ? parents[i].class->supertype_count : 1;
    if (capacity > MOST_SUPERTYPES) {
        capacity = 1;
        count = 0;
        class->state = CLASS_INCOMPLETE;
    } else {
        class->state = CLASS_COMPLETE;
    }
    class->supertypes = POOL_NEW(&escape->pool, struct supertype, capacity);
    add_supertype(class, (struct supertype){class->name, class});
    for (size_t i = 0; i < count; i++) {
        const struct escape_class *parent = parents[i].class;
        if (parent == NULL || parent->state == CLASS_INCOMPLETE)
            class->state = CLASS_INCOMPLETE;
        if (parent == NULL)
            add_supertype(class, parents[i]);
        for (uint32_t k = 0; parent != NULL && k < parent->supertype_count; k++)
            add_supertype(class, parent->supertypes[k]);
    }
    class->super = count > 0 ? parents[0].class : NULL;
}

static void link_to(struct escape *escape, struct escape_class *class, struct escape_class *from,
                    const char *super_name, const char *const *interfaces, size_t interface_count, unsigned depth)
{
    class->state = CLASS_LINKING;
    size_t count = super_name != NULL ? 1 + interface_count : 0;
    struct supertype *parents = memory_zeroed(count, sizeof *parents);
    for (size_t i = 0; i < count; i++)
        parents[i] = link_parent(escape, from, i == 0 ? super_name : interfaces[i - 1], depth);
    inherit(escape, class, parents, count);
    free(parents);
}

static void link_at_depth(struct escape *escape, struct escape_class *class, unsigned depth)
{
    const struct classfile *file = class->file;
    if (class->state == CLASS_UNLINKED)
        link_to(escape, class, class, file->super_name, file->interface_names, file->interface_count, depth);
}

void hierarchy_link(struct escape *escape, struct escape_class *class)
{
    link_at_depth(escape, class, 0);
}

struct escape_class *hierarchy_find(struct escape *escape, struct escape_class *from, struct class_name *name)
{
    struct escape_class *class = find_unlinked(escape, from, name);
    if (class != NULL)
        hierarchy_link(escape, class);
    return class;
}

struct escape_class *hierarchy_find_described(struct escape *escape, struct escape_class *from, const char *type)
{
    return type[0] == 'L' ? hierarchy_find(escape, from, intern_name(escape, type + 1, strcspn(type + 1, ";"))) : NULL;
}

struct escape_class *hierarchy_invent(struct escape *escape, struct escape_class *host, struct class_name *name,
                                      const char *const *interfaces, size_t interface_count)
{
    struct escape_class *class = POOL_NEW(&escape->pool, struct escape_class, 1);
    class->name = name;
    link_to(escape, class, host, "java/lang/Object", interfaces, interface_count, 0);
    return class;
}

struct escape_method *hierarchy_method(struct escape *escape, struct escape_class *class,
                                       const struct member_info *info)
{
    if (class->methods == NULL)
        class->methods = POOL_NEW(&escape->pool, struct escape_method *, class->file->method_count);
    struct escape_method **method = &class->methods[info - class->file->methods];
    if (*method == NULL) {
        *method = POOL_NEW(&escape->pool, struct escape_method, 1);
        **method =
            (struct escape_method){.class = class, .info = info, .name = info->name, .descriptor = info->descriptor};
    }
    return *method;
}

struct escape_method *hierarchy_method_at(struct escape *escape, struct escape_class *class, unsigned index)
{
    hierarchy_link(escape, class);
    return hierarchy_method(escape, class, &class->file->methods[index]);
}

int hierarchy_compare(const struct escape_class *first, const struct escape_class *second)
{
    int order = strcmp(first->name->text, second->name->text);
    return order != 0 || first->lambda == NULL || second->lambda == NULL
               ? order
               : first->lambda->call_site - second->lambda->call_site;
}

static bool has_primitive_elements(const char *array_name)
{
    return array_name[1] != 'L' && array_name[1] != '[';
}

bool hierarchy_may_cast(const struct escape_class *class, const struct class_name *type)
{
    if (hierarchy_supertype(class, type) != NULL)
        return true;
    if (type->text[0] != '[')
        return class->state == CLASS_INCOMPLETE;
    return hierarchy_is_array(class) && !has_primitive_elements(class->name->text) &&
           !has_primitive_elements(type->text);
}

bool hierarchy_is_dormant(const struct escape *escape, const struct escape_class *from,
                          const struct escape_class *class)
{
    return escape->world.is_running && escape->mode != ESCAPADE_ESCAPE_INTRA && !class->is_live &&
           class->file != NULL && class->file->origin == CLASSFILE_JDK &&
           (from->file == NULL || from->file->origin == CLASSFILE_JDK);
}
