/* Natives that ask who is on the stack. */
#include "vm/execution/link/link.h"
#include "vm/ground/code.h"
#include "vm/ground/frame.h"
#include "vm/library/natives/native.h"

static bool is_library_class(const struct class *class, const char *name)
{
    return strcmp(class->name, name) == 0 && class_in_library(class);
}

static bool extends(const struct class *class, const char *name)
{
    while (class != NULL && !is_library_class(class, name))
        class = class->super;
    return class != NULL;
}

/* Reflection and method handles call on behalf of the frame below. A lambda's proxy acts in its own right. */
static bool is_go_between(const struct method *method)
{
    if (method->linker != LINKER_NONE || extends(method->class, "jdk/internal/reflect/MethodAccessorImpl"))
        return true;
    if (strcmp(method->name, "invoke") == 0 && is_library_class(method->class, "java/lang/reflect/Method"))
        return true;
    return method_is_hidden(method) && method->info != NULL &&
           member_has_annotation(method->class, method->info, "Ljava/lang/invoke/LambdaForm$Compiled;");
}

NATIVE(get_caller_class)
{
    struct frame_cursor at = frames_top(thread);
    frames_next(&at); /* to the method that asks */
    do
        frames_next(&at);
    while (at.method != NULL && is_go_between(at.method));
    return value_object(at.method != NULL ? class_mirror(at.method->class) : NULL);
}

static bool is_in_class_context(const struct method *method)
{
    return (method->access & ACC_NATIVE) == 0 && !is_go_between(method);
}

NATIVE(get_class_context)
{
    int32_t count = 0;
    for (struct frame_cursor at = frames_top(thread); at.method != NULL; frames_next(&at))
        count += is_in_class_context(at.method);
    struct object *classes = array_new(thread, thread->vm->known.class_array, count);
    count = 0;
    for (struct frame_cursor at = frames_top(thread); classes != NULL && at.method != NULL; frames_next(&at))
        if (is_in_class_context(at.method))
            array_set_ref(thread, classes, count++, class_mirror(at.method->class));
    return value_object(classes);
}

NATIVE(latest_user_defined_loader)
{
    for (struct frame_cursor at = frames_top(thread); at.method != NULL; frames_next(&at)) {
        struct object *loader = loader_object(at.method->class->loader);
        if (loader != NULL && !extends(at.method->class, "jdk/internal/reflect/MagicAccessorImpl") &&
            !is_library_class(object_class(loader), "jdk/internal/loader/ClassLoaders$PlatformClassLoader"))
            return value_object(loader);
    }
    return value_object(NULL);
}

NATIVE(caller_protection_domain)
{
    return value_object(class_protection_domain(thread->vm, class_of_mirror(thread, arg_object(args, 0))));
}

/* The locals of AccessController.executePrivileged, which keeps them alive until its action has returned. */
enum { PRIVILEGED_CONTEXT_SLOT = 1, PRIVILEGED_CALLER_SLOT = 2 };

struct domain_walk {
    struct handle domains; /* NULL while they are only being counted */
    int32_t count;
    const struct frame *privileged;
};

/* Visits the domains down to the first privileged frame, leaving out neighbours that are the same. */
static void walk_domains(struct thread *thread, struct domain_walk *walk)
{
    const struct class *controller = frames_top(thread).method->class;
    const struct object *previous = NULL;
    walk->count = 0;
    walk->privileged = NULL;
    for (struct frame_cursor at = frames_top(thread); at.method != NULL && !walk->privileged; frames_next(&at)) {
        const struct class *class = at.method->class;
        if (class == controller && strcmp(at.method->name, "executePrivileged") == 0) {
            walk->privileged = at.frame;
            const struct object *caller = object_or_null(thread->vm->base, at.frame->slots[PRIVILEGED_CALLER_SLOT]);
            class = caller != NULL ? class_of_mirror(thread, caller) : controller;
        }
        struct object *domain = class_protection_domain(thread->vm, class);
        if (domain == NULL || domain == previous)
            continue;
        previous = domain;
        if (handle_get(walk->domains) != NULL)
            array_set_ref(thread, handle_get(walk->domains), walk->count, domain);
        walk->count++;
    }
}

/* Null stands for a privileged stack of the JDK's own code. */
NATIVE(get_stack_context)
{
    struct domain_walk walk = {.domains = handle_new(thread, NULL)};
    walk_domains(thread, &walk);
    const jref *limit = walk.privileged != NULL ? &walk.privileged->slots[PRIVILEGED_CONTEXT_SLOT] : NULL;
    if (walk.count == 0 && limit != NULL && *limit == 0)
        return value_object(NULL);
    if (walk.count > 0) {
        struct class *domain_class = class_load_boot(thread, "java/security/ProtectionDomain");
        handle_set(walk.domains, domain_class != NULL ? array_new_refs(thread, domain_class, walk.count) : NULL);
        if (exception_pending(thread))
            return NO_VALUE;
        walk_domains(thread, &walk);
    }
    struct class *class = class_initialize_boot(thread, "java/security/AccessControlContext");
    struct object *context = class != NULL ? object_new(thread, class) : NULL;
    if (context == NULL)
        return NO_VALUE;
    NAMED_FIELD(uint8_t, context, "isPrivileged") = limit != NULL;
    NAMED_FIELD(uint8_t, context, "isAuthorized") = true;
    named_set(thread, context, "context", handle_get(walk.domains));
    if (limit != NULL)
        named_set(thread, context, "privilegedContext", object_or_null(thread->vm->base, *limit));
    return value_object(context);
}

NATIVE(get_inherited_context)
{
    uint32_t offset = class_field_offset(thread->vm->known.thread, "inheritedAccessControlContext");
    return value_object(object_get_ref(object_at(thread->vm->base, thread->object), offset));
}
