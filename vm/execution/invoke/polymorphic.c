/* The signature-polymorphic methods that lambda forms call, and where each goes on to. */
#include "vm/execution/invoke/invoker.h"

#include <stdlib.h>
#include <string.h>

#include "vm/execution/invoke/member_name.h"
#include "vm/execution/link/link.h"
#include "vm/execution/runtime/exception.h"

struct linker_method {
    struct method *method;
    UT_hash_handle hh; /* by name and descriptor, joined */
};

static const char *const linker_names[] = {
    [LINKER_INVOKE_BASIC] = "invokeBasic",     [LINKER_TO_STATIC] = "linkToStatic",
    [LINKER_TO_SPECIAL] = "linkToSpecial",     [LINKER_TO_VIRTUAL] = "linkToVirtual",
    [LINKER_TO_INTERFACE] = "linkToInterface",
};

bool invoke_is_polymorphic(const struct method *method)
{
    const uint16_t flags = ACC_NATIVE | ACC_VARARGS;
    return (method->access & flags) == flags && method->linker == LINKER_NONE && class_in_library(method->class) &&
           (strcmp(method->class->name, "java/lang/invoke/MethodHandle") == 0 ||
            strcmp(method->class->name, "java/lang/invoke/VarHandle") == 0);
}

static enum method_linker linker_named(const char *name)
{
    for (enum method_linker linker = LINKER_INVOKE_BASIC; linker < COUNT_OF(linker_names); linker++)
        if (strcmp(name, linker_names[linker]) == 0)
            return linker;
    return LINKER_NONE;
}

struct method *polymorphic_linker_method(struct vm *vm, const struct method *declared, const char *descriptor)
{
    enum method_linker linker = linker_named(declared->name);
    if (linker == LINKER_NONE)
        return NULL;
    struct invoker *invoker = invoker_of(vm);
    char *wanted = memory_format("%s%s", declared->name, descriptor);
    size_t length = strlen(wanted);
    struct linker_method *entry;
    HASH_FIND(hh, invoker->linker_methods, wanted, length, entry);
    if (entry == NULL) {
        const char *key = pool_string(&vm->pool, wanted, length);
        entry = POOL_NEW(&vm->pool, struct linker_method, 1);
        entry->method = vm_new_metadata(vm, sizeof(struct method));
        *entry->method = (struct method){
            .entry = vm->unprepared_entry,
            .machine_entry = vm->uncompiled_entry,
            .class = declared->class,
            .info = declared->info,
            .name = declared->name,
            .descriptor = key + strlen(declared->name),
            .access = declared->access & ~ACC_VARARGS,
            .argument_slots = (uint16_t)(descriptor_parameter_slots(descriptor) + !(declared->access & ACC_STATIC)),
            .vtable_index = NO_VTABLE_INDEX,
            .result = descriptor_type(descriptor_result(descriptor)),
            .linker = linker,
        };
        HASH_ADD_KEYPTR(hh, invoker->linker_methods, key, length, entry);
    }
    free(wanted);
    return entry->method;
}

void polymorphic_destroy(struct invoker *invoker)
{
    HASH_CLEAR(hh, invoker->linker_methods);
}

static struct method *entry_of_handle(struct vm *vm, const struct object *handle)
{
    struct invoker *invoker = vm->invoker;
    if (invoker->form_entry == 0) {
        invoker->handle_form = class_field_offset(object_class(handle), "form");
        invoker->form_entry = class_field_offset(object_class(object_get_ref(handle, invoker->handle_form)), "vmentry");
    }
    return member_name_method(vm, object_get_ref(object_get_ref(handle, invoker->handle_form), invoker->form_entry));
}

struct method *invoke_linker_target(struct thread *thread, enum method_linker linker, struct object *first,
                                    struct object *last)
{
    if (linker == LINKER_TO_STATIC)
        return member_name_method(thread->vm, last);
    if (first == NULL) {
        throw_null_pointer(thread);
        return NULL;
    }
    if (linker == LINKER_INVOKE_BASIC)
        return entry_of_handle(thread->vm, first);
    struct method *method = member_name_method(thread->vm, last);
    if (linker == LINKER_TO_SPECIAL)
        return method;
    const struct class *receiver = object_class(first);
    if (method->vtable_index != NO_VTABLE_INDEX && receiver->kind == CLASS_INSTANCE &&
        !(receiver->vtable[method->vtable_index]->access & ACC_ABSTRACT))
        return receiver->vtable[method->vtable_index];
    return select_method(thread, receiver, method);
}
