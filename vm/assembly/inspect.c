#include "vm/assembly/inspect.h"

#include <string.h>

#include "vm/assembly/machine.h"
#include "vm/execution/compiler/compiler.h"
#include "vm/execution/invoke/invoke.h"
#include "vm/execution/runtime/box.h"
#include "vm/execution/runtime/named.h"
#include "vm/execution/runtime/string.h"
#include "vm/execution/thread/java_thread.h"
#include "vm/ground/group.h"
#include "vm/memory/heap/heap.h"
#include "vm/policy/decide/explain.h"
#include "vm/policy/observe/observe.h"

struct vm *inspect_attach(struct escapade_vm *machine, struct tracer *tracer)
{
    compiler_destroy(&machine->vm);
    observers_add_tracer(&machine->vm, tracer);
    machine->vm.groups->keeps_unloaded = true;
    return &machine->vm;
}

const struct class *inspect_first_class(const struct vm *vm)
{
    return classes_first(vm);
}

const struct flow *inspect_flow(const struct method *method)
{
    return code_flow(method);
}

/* Asking again for what has been resolved only reads the answer. */
struct inspected_constant inspect_constant(struct thread *thread, struct class *from, uint16_t index)
{
    struct inspected_constant constant = {.is_resolved = resolve_is_done(from, index)};
    if (!constant.is_resolved)
        return constant;
    enum constant_tag tag = from->file->constants[index].tag;
    if (tag == CONSTANT_CLASS)
        constant.class = resolve_class(thread, from, index);
    else if (tag == CONSTANT_FIELDREF)
        constant.field = resolve_field(thread, from, index);
    else if (tag == CONSTANT_METHODREF || tag == CONSTANT_INTERFACE_METHODREF)
        constant.method = resolve_method(thread, from, index);
    return constant;
}

struct inspected_call_site inspect_call_site(const struct vm *vm, const struct method *caller, uint32_t bci)
{
    const struct linkage *linkage = invoke_linkage_of(vm, caller, bci);
    if (linkage == NULL)
        return (struct inspected_call_site){0};
    if (linkage->kind == LINKAGE_CALL)
        return (struct inspected_call_site){.is_linked = true, .method = linkage->is_direct ? linkage->method : NULL};
    return (struct inspected_call_site){true, NULL, linkage->lambda_class, linkage->kind == LINKAGE_LAMBDA};
}

const char *inspect_site(struct vm *vm, struct site *site, struct escapade_site_stats *stats)
{
    explain_site(vm, site, stats);
    return explain_heap_bytes(vm, site);
}

char *inspect_thread_name(const struct thread *thread)
{
    return string_to_modified_utf8(thread, named_get(thread_own_object(thread), "name"));
}

int64_t inspect_thread_id(const struct thread *thread)
{
    return NAMED_FIELD(const int64_t, thread_own_object(thread), "tid");
}

int32_t inspect_string(const struct thread *thread, const struct object *string, uint16_t *units, int32_t most)
{
    int32_t length = string_length(thread, string);
    for (int32_t i = 0; i < length && i < most; i++)
        units[i] = string_char_at(thread, string, i);
    return length;
}

enum java_type inspect_box(const struct object *object, union value *value)
{
    return box_open(object, value);
}

bool inspect_is_write(const struct method *method)
{
    return strcmp(method->class->name, "java/io/FileOutputStream") == 0 && strcmp(method->name, "write") == 0 &&
           strcmp(method->descriptor, "([BII)V") == 0;
}

struct inspected_write inspect_write(const struct thread *thread)
{
    const uint32_t *slots = thread->frame->slots;
    const struct object *file = named_get(object_at(thread->vm->base, slots[0]), "fd");
    const struct object *bytes = object_or_null(thread->vm->base, slots[1]);
    int32_t start = (int32_t)slots[2], length = (int32_t)slots[3];
    if (file == NULL || bytes == NULL || start < 0 || length <= 0 || length > array_length(bytes) - start)
        return (struct inspected_write){.descriptor = -1};
    return (struct inspected_write){NAMED_FIELD(const int32_t, file, "fd"), length,
                                    ARRAY_ELEMENTS(const char, bytes) + start};
}

bool inspect_is_allocation_helper(const struct method *method)
{
    return (method->access & ACC_NATIVE) || method_is_hidden(method) ||
           strcmp(method->class->name, "java/lang/StringConcatHelper") == 0;
}

void inspect_thread_roots(struct vm *vm, struct root_visitor *visitor)
{
    heap_visit_thread_roots(vm, visitor);
}

UT_array *inspect_watched(struct vm *vm)
{
    return heap_watched(vm);
}
