/* The linker's first classes, and its end. */
#include <string.h>

#include "analysis/support/error.h"
#include "vm/execution/link/boot_path.h"
#include "vm/execution/link/linker.h"

enum { SUPERTYPE_STACK_BYTES = 8 << 10 };

static const enum java_type primitive_types[] = {TYPE_BOOLEAN, TYPE_BYTE, TYPE_CHAR,   TYPE_SHORT, TYPE_INT,
                                                 TYPE_FLOAT,   TYPE_LONG, TYPE_DOUBLE, TYPE_VOID};

bool link_has_stack(struct thread *thread)
{
    if ((uintptr_t)__builtin_frame_address(0) - SUPERTYPE_STACK_BYTES > (uintptr_t)thread->native_stack_end)
        return true;
    throw_stack_overflow(thread);
    return false;
}

static const char *error_class(enum escapade_error_kind kind)
{
    switch (kind) {
    case ESCAPADE_ERROR_FORMAT:
        return "java/lang/ClassFormatError";
    case ESCAPADE_ERROR_VERSION:
        return "java/lang/UnsupportedClassVersionError";
    case ESCAPADE_ERROR_VERIFY:
        return "java/lang/VerifyError";
    default:
        return LINKAGE_ERROR;
    }
}

void link_throw(struct thread *thread, const char *class_name, const struct escapade_error *error)
{
    struct escapade_error *start_error = thread->vm->linker->start_error;
    if (start_error != NULL)
        error_set(start_error, error->kind, "cannot load %s: %s", class_name, error->message);
    else if (strstr(error->message, class_name) != NULL)
        throw_new(thread, error_class(error->kind), "%s", error->message);
    else
        throw_new(thread, error_class(error->kind), "%s: %s", class_name, error->message);
}

static bool load_known(struct thread *thread)
{
    struct known *known = &thread->vm->known;
    const struct {
        struct class **class;
        const char *name;
    } wanted[] = {
        {&known->object, "java/lang/Object"},       {&known->serializable, "java/io/Serializable"},
        {&known->cloneable, "java/lang/Cloneable"}, {&known->string, "java/lang/String"},
        {&known->class, "java/lang/Class"},         {&known->throwable, "java/lang/Throwable"},
        {&known->thread, "java/lang/Thread"},       {&known->reference, "java/lang/ref/Reference"},
    };
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        *wanted[i].class = class_load_boot(thread, wanted[i].name);
        if (*wanted[i].class == NULL)
            return false;
    }
    known->string_value = class_field_offset(known->string, "value");
    known->string_coder = class_field_offset(known->string, "coder");
    known->string_hash = class_field_offset(known->string, "hash");
    known->string_hash_is_zero = class_field_offset(known->string, "hashIsZero");
    known->reference_referent = class_field_offset(known->reference, "referent");
    known->reference_next = class_field_offset(known->reference, "next");
    known->reference_discovered = class_field_offset(known->reference, "discovered");
    return true;
}

static bool find_offsets(struct thread *thread)
{
    struct class *mirror = thread->vm->known.class;
    struct class *loader = class_load_boot(thread, "java/lang/ClassLoader");
    const struct class *module = class_load_boot(thread, "java/lang/Module");
    if (loader == NULL || module == NULL)
        return false;
    thread->vm->linker->offsets = (struct link_offsets){
        .mirror_class = class_field_offset(mirror, "vmclass"),
        .mirror_module = class_field_offset(mirror, "module"),
        .mirror_loader = class_field_offset(mirror, "classLoader"),
        .mirror_component = class_field_offset(mirror, "componentType"),
        .mirror_domain = class_field_offset(mirror, "protectionDomain"),
        .mirror_data = class_field_offset(mirror, "classData"),
        .mirror_modifiers = class_optional_offset(mirror, "modifiers"),
        .mirror_primitive = class_optional_offset(mirror, "primitive"),
        .loader_group = class_field_offset(loader, "vmloader"),
        .loader_module = class_field_offset(loader, "unnamedModule"),
        .loader_label = class_field_offset(loader, "nameAndId"),
        .loader_locks = class_field_offset(loader, "parallelLockMap"),
        .loader_parent = class_field_offset(loader, "parent"),
        .module_record = class_field_offset(module, "vmmodule"),
        .module_loader = class_field_offset(module, "loader"),
        .module_name = class_field_offset(module, "name"),
    };
    struct class_groups *groups = thread->vm->groups;
    groups->loader_class = loader;
    groups->mirror_class_offset = thread->vm->linker->offsets.mirror_class;
    groups->loader_group_offset = thread->vm->linker->offsets.loader_group;
    mirror->keeps_classes = loader->keeps_classes = true;
    return true;
}

/* The classes loaded before java.lang.Class was laid out have none yet. */
static bool create_first_mirrors(struct thread *thread)
{
    for (struct class *class = classes_first(thread->vm); class != NULL; class = class->next_loaded)
        if (!mirror_create(thread, class))
            return false;
    return true;
}

static bool create_primitives_and_arrays(struct thread *thread)
{
    struct known *known = &thread->vm->known;
    for (size_t i = 0; i < COUNT_OF(primitive_types); i++) {
        enum java_type type = primitive_types[i];
        struct class *primitive = class_create_primitive(thread, type);
        if (primitive == NULL)
            return false;
        thread->vm->linker->primitives[type] = primitive;
        if (type == TYPE_VOID)
            continue;
        known->primitive_arrays[type] = class_array_of(thread, primitive);
        if (known->primitive_arrays[type] == NULL)
            return false;
    }
    known->object_array = class_array_of(thread, known->object);
    known->string_array = class_array_of(thread, known->string);
    known->class_array = class_array_of(thread, known->class);
    return known->object_array != NULL && known->string_array != NULL && known->class_array != NULL;
}

bool link_start(struct thread *thread, struct escapade_error *error)
{
    struct vm *vm = thread->vm;
    struct linker *linker = vm->linker = POOL_NEW(&vm->pool, struct linker, 1);
    linker->vm = vm;
    utarray_init(&linker->files, &(UT_icd){.sz = sizeof(struct parsed_file)});
    linker->boot = loader_create(vm, LOADER_BOOT);
    linker->boot_path = boot_path_open(vm);

    /* A class that cannot be loaded replaces this with its own cause. */
    error_set(error, ESCAPADE_ERROR_OPTION, "the heap is too small to hold the first classes");
    linker->start_error = error;
    bool started = load_known(thread) && find_offsets(thread) && create_first_mirrors(thread) &&
                   create_primitives_and_arrays(thread);
    linker->start_error = NULL;
    return started;
}

void link_destroy(struct vm *vm)
{
    struct linker *linker = vm->linker;
    if (linker == NULL)
        return;
    boot_path_close(linker->boot_path);
    flows_destroy(&linker->flows);
    for (struct loader *loader = linker->loaders; loader != NULL; loader = loader->next)
        loader_destroy(loader);
    for (const struct parsed_file *parsed = NULL; (parsed = utarray_next(&linker->files, parsed)) != NULL;)
        classfile_free(parsed->file);
    utarray_done(&linker->files);
    vm->linker = NULL;
}
