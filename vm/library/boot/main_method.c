#include "vm/library/boot/main_method.h"

#include <string.h>

#include "vm/execution/interpreter/call.h"
#include "vm/execution/link/link.h"

#define DEFINE_MAIN_AS "please define the main method as:\n   public static void main(String[] args)"

/* A public main(String[]) of the class or a superclass, whatever it returns; void is preferred. */
static struct method *find_public_main(const struct class *class)
{
    static const char parameters[] = "([Ljava/lang/String;)";
    struct method *found = NULL;
    for (; class != NULL && found == NULL; class = class->super) {
        for (uint32_t i = 0; i < class->method_count; i++) {
            struct method *method = &class->methods[i];
            if ((method->access & ACC_PUBLIC) != 0 && strcmp(method->name, "main") == 0 &&
                strncmp(method->descriptor, parameters, sizeof parameters - 1) == 0 &&
                (found == NULL || method->result == TYPE_VOID))
                found = method;
        }
    }
    return found;
}

static _Noreturn void refuse_absent_main(struct thread *thread, const struct class *class)
{
    vm_stop(thread, ESCAPADE_NOT_STARTED, "Main method not found in class %s, " DEFINE_MAIN_AS, class_java_name(class));
}

static struct method *require_static_main(struct thread *thread, const struct class *class)
{
    struct method *main = find_public_main(class);
    if (main == NULL)
        refuse_absent_main(thread, class);
    if ((main->access & ACC_STATIC) == 0)
        vm_stop(thread, ESCAPADE_NOT_STARTED, "Main method is not static in class %s, " DEFINE_MAIN_AS,
                class_java_name(main->class));
    if (main->result != TYPE_VOID)
        vm_stop(thread, ESCAPADE_NOT_STARTED,
                "Main method must return a value of type void in class %s, " DEFINE_MAIN_AS,
                class_java_name(main->class));
    return main;
}

static struct method *find_any_main(const struct class *class, const char *descriptor)
{
    struct method *method = class_find_method(class, "main", descriptor);
    return method != NULL && !(method->access & ACC_PRIVATE) ? method : NULL;
}

static void require_instantiable(struct thread *thread, const struct class *class)
{
    const struct member_info *constructor = classfile_find_method(class->file, "<init>", "()V");
    if (class->access & ACC_ABSTRACT)
        vm_stop(thread, ESCAPADE_NOT_STARTED, "abstract class %s can not be instantiated, and its main is not static",
                class_java_name(class));
    if (constructor == NULL || constructor->access & ACC_PRIVATE)
        vm_stop(thread, ESCAPADE_NOT_STARTED,
                "no non-private zero argument constructor found in class %s, whose main is not static",
                class_java_name(class));
}

/* The preview ranks by the declaring class, then by being static, and only then by the parameter. */
static bool outranks_in_preview(const struct method *bare, const struct method *with_arguments)
{
    if (bare->class != with_arguments->class)
        return class_is_subtype(bare->class, with_arguments->class);
    return (bare->access & ACC_STATIC) && !(with_arguments->access & ACC_STATIC);
}

struct method *main_method_find(struct thread *thread, struct class *class)
{
    const struct vm *vm = thread->vm;
    enum main_protocol protocol = vm->dialect.main_protocol;
    bool is_preview = protocol == MAIN_ANY_IN_PREVIEW;
    if (protocol == MAIN_STATIC || (is_preview && !vm->options.enable_preview))
        return require_static_main(thread, class);
    struct method *main = find_any_main(class, "([Ljava/lang/String;)V"), *bare = find_any_main(class, "()V");
    if (main == NULL || (is_preview && bare != NULL && outranks_in_preview(bare, main)))
        main = bare;
    if (main == NULL && is_preview)
        return require_static_main(thread, class);
    if (main == NULL)
        refuse_absent_main(thread, class);
    if (!(main->access & ACC_STATIC))
        require_instantiable(thread, class);
    return main;
}

void main_method_call(struct thread *thread, struct class *class, struct method *main, struct handle arguments)
{
    if (main->access & ACC_STATIC) {
        call_method(thread, main, ARGUMENTS(value_object(handle_get(arguments))));
        return;
    }
    struct object *receiver = call_constructor(thread, class, "()V", NULL);
    if (receiver != NULL)
        call_method(thread, main, ARGUMENTS(value_object(receiver), value_object(handle_get(arguments))));
}
