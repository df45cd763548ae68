/* java.lang.Class: inner and outer classes, nests and permitted subclasses. */
#include "vm/library/natives/reflect/reflect.h"

#include "vm/execution/link/inner_classes.h"

NATIVE(get_modifiers)
{
    return value_int(class_modifiers(arg_class(thread, args, 0)));
}

static bool check_member(struct thread *thread, struct class *outer, const struct class *inner)
{
    struct inner_class entry;
    if (inner_classes_find(outer, inner, &entry) && inner_classes_name(outer, entry.outer, outer) &&
        resolve_class(thread, outer, entry.inner) == inner)
        return true;
    if (!exception_pending(thread))
        throw_new(thread, "java/lang/IncompatibleClassChangeError", "%s and %s disagree on InnerClasses attribute",
                  class_java_name(outer), class_java_name(inner));
    return false;
}

NATIVE(get_declaring_class)
{
    struct class *class = arg_class(thread, args, 0);
    struct inner_class entry;
    if (!inner_classes_find(class, class, &entry) || entry.outer == 0)
        return NO_VALUE;
    struct class *outer = resolve_class(thread, class, entry.outer);
    return value_class(outer != NULL && check_member(thread, outer, class) ? outer : NULL);
}

NATIVE(get_simple_binary_name)
{
    const struct class *class = arg_class(thread, args, 0);
    struct inner_class entry;
    if (!inner_classes_find(class, class, &entry) || entry.name == 0)
        return NO_VALUE;
    return value_object(string_intern_text(thread, classfile_text(class->file, entry.name)));
}

NATIVE(get_enclosing_method)
{
    struct class *class = arg_class(thread, args, 0);
    struct reader body;
    if (!class_attribute(class, "EnclosingMethod", VERSION_GENERICS, &body))
        return NO_VALUE;
    const struct class *enclosing = resolve_class(thread, class, reader_u2(&body));
    if (enclosing == NULL)
        return NO_VALUE;
    struct handle parts = handle_new(thread, array_new(thread, thread->vm->known.object_array, 3));
    uint16_t method = reader_u2(&body);
    const struct constant *name_and_type = &class->file->constants[method];
    if (reflect_put_element(thread, parts, 0, class_mirror(enclosing)) && method != 0 &&
        reflect_put_element(thread, parts, 1, string_new(thread, classfile_text(class->file, name_and_type->first))))
        reflect_put_element(thread, parts, 2, string_new(thread, classfile_text(class->file, name_and_type->second)));
    return value_object(handle_get(parts));
}

/* Frees the list. */
static union value class_array_of_list(struct thread *thread, UT_array *classes)
{
    struct object *array =
        exception_pending(thread) ? NULL : reflect_class_array(thread, utarray_front(classes), utarray_len(classes));
    utarray_done(classes);
    return value_object(array);
}

NATIVE(get_declared_classes)
{
    struct class *class = arg_class(thread, args, 0);
    UT_array members;
    utarray_init(&members, &ut_ptr_icd);
    struct inner_class entry;
    for (struct reader entries = inner_classes_of(class); inner_classes_next(&entries, &entry);) {
        if (!inner_classes_name(class, entry.outer, class))
            continue;
        struct class *member = resolve_class(thread, class, entry.inner);
        if (member == NULL)
            break;
        utarray_push_back(&members, &member);
    }
    return class_array_of_list(thread, &members);
}

/* Adds the classes of a counted list that can be loaded and, with a host, that are in its nest. */
static void add_listed(struct thread *thread, UT_array *classes, struct class *owner, struct reader list,
                       const struct class *host)
{
    for (unsigned left = reader_u2(&list); left > 0; left--) {
        struct class *class = resolve_class(thread, owner, reader_u2(&list));
        if (class != NULL && class->kind == CLASS_INSTANCE && (host == NULL || class_nest_host(thread, class) == host))
            utarray_push_back(classes, &class);
        if (exception_pending(thread) && exception_is(thread, "java/lang/VirtualMachineError"))
            return;
        exception_take(thread);
    }
}

NATIVE(get_nest_host)
{
    return value_class(class_nest_host(thread, arg_class(thread, args, 0)));
}

NATIVE(get_nest_members)
{
    struct class *host = class_nest_host(thread, arg_class(thread, args, 0));
    if (host == NULL)
        return NO_VALUE;
    UT_array members;
    utarray_init(&members, &ut_ptr_icd);
    utarray_push_back(&members, &host);
    struct reader list;
    if (class_attribute(host, "NestMembers", VERSION_NESTS, &list))
        add_listed(thread, &members, host, list, host);
    return class_array_of_list(thread, &members);
}

NATIVE(get_permitted_subclasses)
{
    struct class *class = arg_class(thread, args, 0);
    struct reader list;
    if (!class_attribute(class, "PermittedSubclasses", VERSION_SEALED, &list))
        return NO_VALUE;
    UT_array subclasses;
    utarray_init(&subclasses, &ut_ptr_icd);
    add_listed(thread, &subclasses, class, list, NULL);
    return class_array_of_list(thread, &subclasses);
}
