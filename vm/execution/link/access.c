/* Access control (JVMS 5.4.4). The library's own code is not checked: its compiler has done that, and what it
 * generates for reflection is meant to pass. Nor is a synthetic class, since its call site has been. */
#include "vm/execution/link/access.h"

#include <string.h>

#include "vm/execution/link/describe.h"
#include "vm/execution/link/linker.h"

bool class_attribute(const struct class *class, const char *name, unsigned since_version, struct reader *body)
{
    if (class->file == NULL || class->file->major_version < since_version)
        return false;
    const struct attribute *attribute = attributes_find(class->file->attributes, name);
    if (attribute != NULL)
        *body = reader_of(attribute->body);
    return attribute != NULL;
}

bool class_list_has(const struct class *owner, struct reader list, const char *name)
{
    for (unsigned left = reader_u2(&list); left > 0; left--)
        if (strcmp(classfile_text(owner->file, reader_u2(&list)), name) == 0)
            return true;
    return false;
}

bool classes_share_package(const struct class *one, const struct class *other)
{
    return one->details->package == other->details->package;
}

/* Why the host that a class names is not its host, or NULL if it is. */
static const char *nest_fault(struct thread *thread, const struct class *class, const struct class *host)
{
    struct reader members;
    const char *cause = "current type is not listed as a nest member";
    if (!classes_share_package(host, class))
        cause = "types are in different packages";
    else if (class_attribute(host, "NestMembers", VERSION_NESTS, &members) &&
             class_list_has(host, members, class->name))
        return NULL;
    struct pool *pool = &class->group->pool;
    return pool_format(pool, "Type %s (loader: %s) is not a nest member of type %s (loader: %s): %s",
                       class_java_name(class), loader_label(thread, pool, class->loader), class_java_name(host),
                       loader_label(thread, pool, host->loader), cause);
}

struct class *class_nest_host(struct thread *thread, struct class *class)
{
    struct class_details *details = class->details;
    if (details->nest_host != NULL)
        return details->nest_host;
    struct class *host = NULL;
    struct reader body;
    if (class_attribute(class, "NestHost", VERSION_NESTS, &body))
        host = resolve_class(thread, class, reader_u2(&body));
    if (exception_pending(thread)) {
        if (exception_is(thread, "java/lang/VirtualMachineError"))
            return NULL;
        exception_take(thread);
    }
    details->nest_fault = host == NULL ? NULL : nest_fault(thread, class, host);
    details->nest_host = host != NULL && details->nest_fault == NULL ? host : class;
    return details->nest_host;
}

static const char *module_label(struct thread *thread, struct pool *pool, const struct class *class)
{
    const char *name = class->details->package->module->name;
    if (name != NULL)
        return pool_format(pool, "module %s", name);
    struct object *module = object_get_ref(class_mirror(class), thread->vm->linker->offsets.mirror_module);
    return pool_format(pool, "unnamed module @0x%x",
                       module == NULL ? 0 : (unsigned)object_identity_hash(thread, module));
}

/* Why the module graph keeps one class from a public other, or NULL if it does not. */
static const char *module_obstacle(struct thread *thread, struct pool *pool, const struct class *from,
                                   const struct class *class)
{
    const struct module *module = from->details->package->module;
    const struct package *package = class->details->package;
    bool reads = module_reads(thread->vm, module, package->module);
    if (reads && package_is_exported(package, module))
        return NULL;
    const char *here = module_label(thread, pool, from);
    const char *there = module_label(thread, pool, class);
    const char *cause =
        reads ? pool_format(pool, "%s does not export %s to %s", there, class_source_name(pool, package->name), here)
              : pool_format(pool, "%s does not read %s", here, there);
    return pool_format(pool, "class %s (in %s) cannot access class %s (in %s) because %s", class_java_name(from), here,
                       class_java_name(class), there, cause);
}

bool access_class(struct thread *thread, const struct class *from, const struct class *class)
{
    while (class->component != NULL)
        class = class->component;
    if (from->details->is_trusted || classes_share_package(from, class))
        return true;
    SCRATCH_POOL(scratch);
    const char *obstacle =
        class->access & ACC_PUBLIC
            ? module_obstacle(thread, &scratch, from, class)
            : pool_format(&scratch, "failed to access class %s from class %s (%s)", class_java_name(class),
                          class_java_name(from), origins_describe(thread, &scratch, class, from));
    if (obstacle != NULL)
        throw_new(thread, ILLEGAL_ACCESS, "%s", obstacle);
    return obstacle == NULL;
}

bool access_supertype(struct thread *thread, const struct class *class, const struct class *supertype)
{
    if (class_in_library(class) || classes_share_package(class, supertype))
        return true;
    const char *role = class_is_interface(supertype) ? "superinterface" : "superclass";
    SCRATCH_POOL(scratch);
    if (!(supertype->access & ACC_PUBLIC)) {
        bool is_abstract_class = (supertype->access & (ACC_ABSTRACT | ACC_INTERFACE)) == ACC_ABSTRACT;
        throw_new(thread, ILLEGAL_ACCESS, "class %s cannot access its %s%s %s (%s)", class_java_name(class),
                  is_abstract_class ? "abstract " : "", role, class_java_name(supertype),
                  origins_describe(thread, &scratch, class, supertype));
        return false;
    }
    const char *obstacle = module_obstacle(thread, &scratch, class, supertype);
    if (obstacle != NULL)
        throw_new(thread, ILLEGAL_ACCESS, "%s %s failed: %s", role,
                  class_is_interface(supertype) ? "check" : "access check", obstacle);
    return obstacle == NULL;
}

/* May leave a VirtualMachineError pending. */
static bool may_use(struct thread *thread, struct class *from, const struct class *named, struct class *owner,
                    uint16_t access)
{
    if ((access & ACC_PUBLIC) || from == owner || from->details->is_trusted)
        return true;
    if (access & ACC_PRIVATE) {
        const struct class *host = class_nest_host(thread, from);
        return host != NULL && host == class_nest_host(thread, owner);
    }
    if (classes_share_package(from, owner))
        return true;
    return (access & ACC_PROTECTED) && !class_is_interface(from) && class_is_subtype(from, owner) &&
           ((access & ACC_STATIC) || class_is_subtype(named, from) || class_is_subtype(from, named));
}

static const char *access_word(uint16_t access)
{
    if (access & ACC_PROTECTED)
        return "protected ";
    return access & ACC_PRIVATE ? "private " : "";
}

/* The end of a message about a member that `from` may not use. */
static const char *explain(struct thread *thread, struct pool *pool, const struct class *from,
                           const struct class *owner, uint16_t access)
{
    const char *origins = origins_describe(thread, pool, from, owner);
    const char *fault = from->details->nest_fault != NULL ? from->details->nest_fault : owner->details->nest_fault;
    if (fault != NULL && (access & ACC_PRIVATE))
        return pool_format(pool, "(%s), (%s)", origins, fault);
    return pool_format(pool, "(%s)", origins);
}

bool access_field(struct thread *thread, struct class *from, const struct class *named, const struct field *field)
{
    if (may_use(thread, from, named, field->class, field->access))
        return true;
    SCRATCH_POOL(scratch);
    if (!exception_pending(thread))
        throw_new(thread, ILLEGAL_ACCESS, "class %s tried to access %sfield %s.%s %s", class_java_name(from),
                  access_word(field->access), class_java_name(field->class), field->name,
                  explain(thread, &scratch, from, field->class, field->access));
    return false;
}

bool access_method(struct thread *thread, struct class *from, const struct class *named, const struct method *method)
{
    bool is_array_clone = named->kind == CLASS_ARRAY && strcmp(method->name, "clone") == 0;
    if (is_array_clone || may_use(thread, from, named, method->class, method->access))
        return true;
    SCRATCH_POOL(scratch);
    if (!exception_pending(thread))
        throw_new(thread, ILLEGAL_ACCESS, "class %s tried to access %s%smethod '%s' %s", class_java_name(from),
                  method->access & ACC_ABSTRACT ? "abstract " : "", access_word(method->access),
                  method_describe(&scratch, method), explain(thread, &scratch, from, method->class, method->access));
    return false;
}
