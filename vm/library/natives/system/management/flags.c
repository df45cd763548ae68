/* HotSpotDiagnosticMXBean's flags: those of HotSpot's that have a true value here. Libraries work out the sizes of
 * objects from them. None can be set. */
#include "vm/execution/interpreter/call.h"
#include "vm/execution/runtime/box.h"
#include "vm/library/natives/system/support.h"
#include "vm/memory/heap/sizes.h"

enum { FLAG_COUNT = 17 };

struct flag {
    const char *name;
    enum java_type type;
    uint64_t value;
    const char *option; /* that also sets it, or NULL */
};

struct flags {
    struct flag all[FLAG_COUNT];
};

static struct flags flags_of(const struct vm *vm)
{
    const struct escapade_vm_options *options = &vm->options;
    bool places = options->escape != ESCAPADE_ESCAPE_OFF;
    return (struct flags){{
        {"CompactStrings", TYPE_BOOLEAN, true, NULL},
        {"DoEscapeAnalysis", TYPE_BOOLEAN, places, "--escape"},
        {"EliminateAllocations", TYPE_BOOLEAN, places, "--escape"},
        {"HeapDumpOnOutOfMemoryError", TYPE_BOOLEAN, false, NULL},
        {"InitialHeapSize", TYPE_LONG, sizes_initial_bytes(options), "-Xms"},
        {"MaxHeapSize", TYPE_LONG, options->max_heap_bytes, "-Xmx"},
        {"ObjectAlignmentInBytes", TYPE_LONG, OBJECT_ALIGNMENT, NULL},
        {"ThreadStackSize", TYPE_LONG, options->stack_bytes / 1024, "-Xss"},
        {"UseCompactObjectHeaders", TYPE_BOOLEAN, false, NULL},
        {"UseCompiler", TYPE_BOOLEAN, false, NULL},
        {"UseCompressedClassPointers", TYPE_BOOLEAN, true, NULL},
        {"UseCompressedOops", TYPE_BOOLEAN, true, NULL},
        {"UseG1GC", TYPE_BOOLEAN, false, NULL},
        {"UseParallelGC", TYPE_BOOLEAN, false, NULL},
        {"UseSerialGC", TYPE_BOOLEAN, options->collector == ESCAPADE_GC_GENERATIONAL, "--gc="},
        {"UseShenandoahGC", TYPE_BOOLEAN, false, NULL},
        {"UseZGC", TYPE_BOOLEAN, false, NULL},
    }};
}

/* A flag that no option stands for is fixed, and HotSpot's option for it is ignored. */
static bool was_given(const struct escapade_vm_options *options, const struct flag *flag)
{
    for (size_t i = 0; flag->option != NULL && i < texts_count(options->input_arguments); i++) {
        const char *word = options->input_arguments[i];
        if (strstr(word, flag->option) == word || (strstr(word, "-XX:") == word && strstr(word, flag->name) != NULL))
            return true;
    }
    return false;
}

static struct object *new_flag(struct thread *thread, const struct flag *flag)
{
    HANDLE_SCOPE(thread);
    struct class *origins = class_initialize_boot(thread, "com/sun/management/VMOption$Origin");
    struct class *class = origins == NULL ? NULL : class_load_boot(thread, "com/sun/management/internal/Flag");
    struct handle name = handle_new(thread, class == NULL ? NULL : string_new(thread, flag->name));
    union value plain = flag->type == TYPE_LONG ? value_long((int64_t)flag->value) : value_int(flag->value != 0);
    struct object *value = exception_pending(thread) ? NULL : box_new(thread, flag->type, plain);
    if (value == NULL)
        return NULL;
    const char *origin = was_given(&thread->vm->options, flag) ? "VM_CREATION" : "DEFAULT";
    return call_constructor(
        thread, class, "(Ljava/lang/String;Ljava/lang/Object;ZZLcom/sun/management/VMOption$Origin;)V",
        ARGUMENTS(value_object(handle_get(name)), value_object(value), value_int(false), value_int(true),
                  value_object(object_get_ref(thread->vm->statics, class_field_offset(origins, origin)))));
}

static const struct flag *find_flag(const struct thread *thread, const struct flags *flags, const struct object *name)
{
    OWNED_TEXT text = string_to_utf8(thread, name);
    for (size_t i = 0; i < FLAG_COUNT; i++)
        if (strcmp(flags->all[i].name, text) == 0)
            return &flags->all[i];
    return NULL;
}

NATIVE(flag_count)
{
    return value_int(FLAG_COUNT);
}

/* Without names it gives all. An unknown name leaves its element null. */
NATIVE(fill_flags)
{
    struct flags flags = flags_of(thread->vm);
    int32_t found = 0;
    for (int32_t i = 0; i < arg_int(args, 2) && !exception_pending(thread); i++) {
        const struct object *names = arg_object(args, 0);
        const struct flag *flag = names == NULL ? &flags.all[i] : find_flag(thread, &flags, array_get_ref(names, i));
        struct object *made = flag == NULL ? NULL : new_flag(thread, flag);
        array_set_ref(thread, arg_object(args, 1), i, made);
        found += made != NULL;
    }
    return value_int(found);
}
