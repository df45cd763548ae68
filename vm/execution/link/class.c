/* A class's place in the hierarchy, and the classes that have no class file. */
#include <string.h>

#include "vm/execution/link/linker.h"

enum { ARRAY_DIMENSION_LIMIT = 255 };

struct class *class_create(struct class_group *group, struct loader *loader, struct class *super,
                           uint32_t vtable_length)
{
    struct class *class = group_new_metadata(group, sizeof *class + vtable_length * sizeof(struct method *));
    class->details = group_new_metadata(group, sizeof *class->details);
    class->details->privileged = class;
    class->loader = loader;
    class->group = group;
    class->keeps_classes = class_is_mortal(class) || (super != NULL && super->keeps_classes);
    class->super = super;
    class->element_type = TYPE_VOID;
    class->primitive_type = TYPE_REFERENCE;
    class->display_index = CLASS_DISPLAY_SIZE;
    if (super != NULL) {
        memcpy(class->display, super->display, sizeof class->display);
        memcpy(class->vtable, super->vtable, super->vtable_length * sizeof(struct method *));
        class->vtable_length = super->vtable_length;
    }
    return class;
}

void class_enter_display(struct class *class)
{
    uint32_t depth = class->super == NULL ? 0 : class->super->display_index + 1;
    if (depth < CLASS_DISPLAY_SIZE) {
        class->display_index = depth;
        class->display[depth] = class_id(class);
    }
}

static void add_interfaces(struct linker *linker, struct class *class, struct class *const *interfaces, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (interfaces[i]->details->visit == linker->visit)
            continue;
        interfaces[i]->details->visit = linker->visit;
        class->all_interfaces[class->all_interface_count++] = interfaces[i];
    }
}

void class_collect_interfaces(struct vm *vm, struct class *class)
{
    if (class->super == NULL)
        return;
    const struct class *inherited = class->super;
    if (class->interface_count == 0) {
        class->all_interfaces = inherited->all_interfaces;
        class->all_interface_count = inherited->all_interface_count;
        return;
    }
    size_t capacity = inherited->all_interface_count + class->interface_count;
    for (uint32_t i = 0; i < class->interface_count; i++)
        capacity += class->interfaces[i]->all_interface_count;
    class->all_interfaces = POOL_NEW(&class->group->pool, struct class *, capacity);
    vm->linker->visit++;
    add_interfaces(vm->linker, class, class->interfaces, class->interface_count);
    for (uint32_t i = 0; i < class->interface_count; i++) {
        const struct class *direct = class->interfaces[i];
        add_interfaces(vm->linker, class, direct->all_interfaces, direct->all_interface_count);
    }
    add_interfaces(vm->linker, class, inherited->all_interfaces, inherited->all_interface_count);
}

void class_register(struct vm *vm, struct class *class)
{
    struct linker *linker = vm->linker;
    *(linker->last == NULL ? &linker->first : &linker->last->next_loaded) = class;
    linker->last = class;
    class->group->class_count += class->file != NULL;
    vm->groups->loaded.classes += class->file != NULL;
    if (class->group != class->loader->group)
        return;
    class->details->next_in_package = class->details->package->classes;
    class->details->package->classes = class;
}

struct class *classes_first(const struct vm *vm)
{
    return vm->linker->first;
}

static bool finish_fileless(struct thread *thread, struct class *class)
{
    class->state = CLASS_INITIALIZED;
    class->details->nest_host = class;
    if (!mirror_create(thread, class))
        return false;
    class_register(thread->vm, class);
    return true;
}

struct class *class_create_primitive(struct thread *thread, enum java_type type)
{
    struct vm *vm = thread->vm;
    struct class *class = class_create(vm->linker->boot->group, vm->linker->boot, NULL, 0);
    class->kind = CLASS_PRIMITIVE;
    class->primitive_type = type;
    class->access = ACC_PUBLIC | ACC_FINAL | ACC_ABSTRACT;
    class->name = class->java_name = type_keyword(type);
    class->details->package = vm->known.object->details->package;
    class->in_library = true;
    class_enter_display(class);
    return finish_fileless(thread, class) ? class : NULL;
}

struct class *class_primitive(const struct vm *vm, enum java_type type)
{
    return vm->linker->primitives[type];
}

static void name_array(struct pool *pool, struct class *array)
{
    const struct class *component = array->component;
    if (component->kind == CLASS_PRIMITIVE) {
        array->name = array->java_name = pool_format(pool, "[%c", component->primitive_type);
        return;
    }
    const char *opening = component->kind == CLASS_ARRAY ? "[" : "[L";
    const char *closing = component->kind == CLASS_ARRAY ? "" : ";";
    array->name = pool_format(pool, "%s%s%s", opening, component->name, closing);
    array->java_name = pool_format(pool, "%s%s%s", opening, class_java_name(component), closing);
}

struct class *class_array_of(struct thread *thread, struct class *component)
{
    if (component->array_class != NULL)
        return component->array_class;
    if (component->primitive_type == TYPE_VOID || strspn(component->name, "[") >= ARRAY_DIMENSION_LIMIT) {
        throw_new(thread, "java/lang/IllegalArgumentException", NULL);
        return NULL;
    }
    LINKING_SCOPE(thread);
    struct vm *vm = thread->vm;
    struct class *array =
        class_create(component->group, component->loader, vm->known.object, vm->known.object->vtable_length);
    array->kind = CLASS_ARRAY;
    array->component = component;
    array->element_type = component->primitive_type;
    array->element_shift = (uint32_t)__builtin_ctz(type_size_bytes(array->element_type));
    array->access = (component->access & ACC_PUBLIC) | ACC_FINAL | ACC_ABSTRACT;
    array->details->package = component->details->package;
    array->in_library = component->in_library;
    name_array(&array->group->pool, array);

    array->interface_count = array->all_interface_count = 2;
    array->interfaces = array->all_interfaces = POOL_NEW(&array->group->pool, struct class *, array->interface_count);
    array->interfaces[0] = vm->known.cloneable;
    array->interfaces[1] = vm->known.serializable;
    if (array->element_type != TYPE_REFERENCE)
        class_enter_display(array);
    if (!finish_fileless(thread, array))
        return NULL;
    component->array_class = array;
    return array;
}
