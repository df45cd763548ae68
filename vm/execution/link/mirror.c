/* The ties between the machine's classes and members and the objects that stand for them in Java. */
#include "vm/execution/link/inner_classes.h"
#include "vm/execution/link/linker.h"
#include "vm/execution/runtime/named.h"

bool mirror_create(struct thread *thread, struct class *class)
{
    const struct link_offsets *offsets = &thread->vm->linker->offsets;
    struct object *mirror = object_new(thread, thread->vm->known.class);
    if (mirror == NULL)
        return false;
    OBJECT_FIELD(uint32_t, mirror, offsets->mirror_class) = class_id(class);
    class->mirror = global_new_in(thread, class->group, mirror).slot;
    object_set_ref(thread, class_mirror(class), offsets->mirror_loader, loader_object(class->loader));
    if (class->component != NULL) {
        object_set_ref(thread, class_mirror(class), offsets->mirror_component, class_mirror(class->component));
        object_set_ref(thread, class_mirror(class), offsets->mirror_domain,
                       class_protection_domain(thread->vm, class->component));
    }
    if (offsets->mirror_modifiers != 0) {
        OBJECT_FIELD(uint16_t, class_mirror(class), offsets->mirror_modifiers) = class_modifiers(class);
        OBJECT_FIELD(bool, class_mirror(class), offsets->mirror_primitive) = class->kind == CLASS_PRIMITIVE;
    }
    mirror_update_module(thread, class);
    return true;
}

void mirror_update_module(struct thread *thread, const struct class *class)
{
    const struct link_offsets *offsets = &thread->vm->linker->offsets;
    struct object *module = global_get(class->details->package->module->object);
    if (module == NULL && class->loader->kind != LOADER_BOOT)
        module = object_get_ref(loader_object(class->loader), offsets->loader_module);
    object_set_ref(thread, class_mirror(class), offsets->mirror_module, module);
}

struct class *class_of_mirror(const struct thread *thread, const struct object *mirror)
{
    const struct vm *vm = thread->vm;
    return (struct class *)(vm->base + OBJECT_FIELD(const uint32_t, mirror, vm->linker->offsets.mirror_class));
}

struct object *class_protection_domain(const struct vm *vm, const struct class *class)
{
    return object_get_ref(class_mirror(class), vm->linker->offsets.mirror_domain);
}

/* Method, Constructor and Field each name their member by a class and a position in it. */
static struct class *declaring_class(const struct thread *thread, const struct object *reflected)
{
    return class_of_mirror(thread, named_get(reflected, "clazz"));
}

static int32_t slot_of(const struct object *reflected)
{
    return NAMED_FIELD(const int32_t, reflected, "slot");
}

struct method *method_of_reflected(struct thread *thread, const struct object *executable)
{
    return &declaring_class(thread, executable)->methods[slot_of(executable)];
}

struct field *field_of_reflected(struct thread *thread, const struct object *field)
{
    return &declaring_class(thread, field)->fields[slot_of(field)];
}
