#include "analysis/escape/neighbours.h"

#include <string.h>

#include "analysis/classfile/reader.h"

static struct subtype_list *prepend(struct escape *escape, struct subtype_list *list, struct escape_class *class)
{
    struct subtype_list *first = POOL_NEW(&escape->pool, struct subtype_list, 1);
    *first = (struct subtype_list){class, list};
    return first;
}

static struct escape_class *read_class(struct escape *escape, struct escape_class *from, struct reader *reader)
{
    uint16_t constant = reader_u2(reader);
    if (!classfile_has_tag(from->file, constant, CONSTANT_CLASS))
        return NULL;
    struct escape_class *class =
        hierarchy_find(escape, from, hierarchy_name(escape, classfile_text(from->file, constant)));
    return class != NULL && class->file != NULL ? class : NULL;
}

static struct reader reader_of_attribute(const struct escape_class *class, const char *name)
{
    const struct attribute *attribute = attributes_find(class->file->attributes, name);
    return reader_of(attribute != NULL ? attribute->body : (struct bytes){(const uint8_t *)"", 0});
}

static struct escape_class *host_of(struct escape *escape, struct escape_class *class)
{
    struct reader reader = reader_of_attribute(class, "NestHost");
    return reader_left(&reader) > 0 ? read_class(escape, class, &reader) : class;
}

/* As in the machine, a class that does not name the host in turn is no member. */
static void read_nest(struct escape *escape, struct escape_class *host)
{
    struct subtype_list *nest = prepend(escape, NULL, host);
    struct reader reader = reader_of_attribute(host, "NestMembers");
    for (unsigned left = reader_u2(&reader); left > 0; left--) {
        struct escape_class *member = read_class(escape, host, &reader);
        if (member == NULL)
            return;
        if (host_of(escape, member) == host)
            nest = prepend(escape, nest, member);
    }
    for (const struct subtype_list *each = nest; each != NULL; each = each->next)
        each->class->nest = nest;
}

const struct subtype_list *neighbours_in_nest(struct escape *escape, struct escape_class *class)
{
    struct escape_class *host = class->nest == NULL ? host_of(escape, class) : NULL;
    if (host != NULL && !host->has_read_nest && host_of(escape, host) == host) {
        host->has_read_nest = true;
        read_nest(escape, host);
    }
    return class->nest;
}

/* The prefix ends with a slash. */
static const struct subtype_list *read_package(struct escape *escape, const char *prefix, struct class_list module)
{
    struct subtype_list *package = NULL;
    size_t length = strlen(prefix);
    for (size_t i = 0; i < module.count; i++) {
        const char *file = module.files[i];
        if (strncmp(file, prefix, length) != 0 || strchr(file + length, '/') != NULL)
            continue;
        char *name = memory_format("%.*s", (int)(strlen(file) - strlen(".class")), file);
        struct escape_class *class = hierarchy_find(escape, NULL, hierarchy_name(escape, name));
        free(name);
        if (class == NULL)
            return NULL;
        package = prepend(escape, package, class);
    }
    return package;
}

const struct subtype_list *neighbours_in_jdk_package(struct escape *escape, const struct class_name *class)
{
    const char *slash = strrchr(class->text, '/');
    if (slash == NULL || escape->world.list_module == NULL)
        return NULL;
    char *prefix = memory_format("%.*s", (int)(slash + 1 - class->text), class->text);
    struct class_name *name = hierarchy_name(escape, prefix);
    free(prefix);
    if (name->package == NULL)
        name->package = read_package(escape, name->text, escape->world.list_module(escape->world.context, class->text));
    return name->package;
}
