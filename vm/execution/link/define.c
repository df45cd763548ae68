/* Deriving a class from a class file (JVMS 5.3.5). A class becomes visible last, when it is whole and has its mirror.
 */
#include "vm/execution/link/define.h"

#include <inttypes.h>
#include <string.h>

#include "analysis/classpath/jdk.h"
#include "analysis/classpath/jimage.h"
#include "analysis/classpath/mapping.h"
#include "analysis/support/error.h"
#include "vm/execution/link/describe.h"
#include "vm/execution/link/linker.h"
#include "vm/execution/link/sealed.h"

enum { VERSION_OF_JDK_0 = 44, CLASSES_BETWEEN_RELEASES = 512 };

struct supertypes {
    struct class *super;
    struct class **interfaces;
};

void definition_prefer_image(const struct vm *vm, struct definition *definition)
{
    if (definition->loader->kind != LOADER_BUILT_IN || definition->name == NULL)
        return;
    const char *module = jimage_module_of(vm->image, definition->name);
    struct bytes stored;
    struct escapade_error error;
    if (module != NULL && jimage_find_class(vm->image, module, definition->name, &stored, &error) &&
        stored.length == definition->bytes.length && memcmp(stored.data, definition->bytes.data, stored.length) == 0) {
        definition->bytes = stored;
        definition->image_module = module;
    }
}

/* The reader takes later versions than the machine runs, so this comes first. It leaves other faults to the reader. */
static bool check_version(const struct vm *vm, struct bytes bytes, const char *name, struct escapade_error *error)
{
    struct reader header = reader_of(bytes);
    bool is_class_file = reader_u4(&header) == 0xcafebabe;
    unsigned minor = reader_u2(&header);
    unsigned major = reader_u2(&header);
    unsigned newest = VERSION_OF_JDK_0 + (unsigned)vm->jdk->feature_version;
    if (is_class_file && major > newest)
        return error_set(
            error, ESCAPADE_ERROR_VERSION,
            "%s has been compiled by a more recent version of the Java Runtime (class file version %u.%u), "
            "this version of the Java Runtime only recognizes class file versions up to %u.0",
            name, major, minor, newest);
    if (is_class_file && minor == UINT16_MAX && major > VERSION_NESTS && !vm->options.enable_preview)
        return error_set(error, ESCAPADE_ERROR_VERSION,
                         "Preview features are not enabled for %s (class file version %u.%u). Try running with "
                         "'--enable-preview'",
                         name, major, minor);
    return true;
}

/* Reading a class makes its neighbours in the image resident too, and little of either is read again. */
static void release_image_if_due(const struct vm *vm)
{
    if (++vm->linker->image_class_count % CLASSES_BETWEEN_RELEASES == 0)
        mapping_release(jimage_bytes(vm->image));
}

static const struct classfile *parse(struct thread *thread, const struct definition *definition,
                                     struct class_group *group)
{
    const char *name = definition->name != NULL ? definition->name : "<Unknown>";
    struct escapade_error error;
    struct classfile *file = NULL;
    bool is_in_image = definition->image_module != NULL && !definition->is_from_boot_path;
    if (check_version(thread->vm, definition->bytes, name, &error))
        file = classfile_parse(definition->bytes, is_in_image ? CLASSFILE_JDK : CLASSFILE_UNTRUSTED, &error);
    if (file == NULL) {
        link_throw(thread, name, &error);
        return NULL;
    }
    utarray_push_back(&thread->vm->linker->files, (&(struct parsed_file){file, group}));
    group_charge(group, file->bytes.length);
    return file;
}

static bool check_name(struct thread *thread, const struct definition *definition, const struct classfile *file)
{
    enum loader_kind kind = definition->loader->kind;
    const char *name = definition->name != NULL ? definition->name : file->name;
    SCRATCH_POOL(scratch);
    if (file->access & ACC_MODULE) {
        throw_new(thread, NO_CLASS_DEFINITION, "%s is not a class because access_flag ACC_MODULE is set", file->name);
    } else if (!definition->is_hidden && strcmp(name, file->name) != 0) {
        throw_new(thread, NO_CLASS_DEFINITION, "%s (wrong name: %s)", name, file->name);
    } else if (kind != LOADER_BOOT && definition->image_module == NULL &&
               strncmp(name, "java/", strlen("java/")) == 0 &&
               loader_package_of(definition->loader, name)->module->name == NULL &&
               (definition->lookup == NULL || !class_in_library(definition->lookup))) {
        const char *package = loader_package_of(definition->loader, name)->name;
        throw_new(thread, "java/lang/SecurityException",
                  "Class loader (instance of): %s tried to load prohibited package name: %s",
                  loader_label(thread, &scratch, definition->loader), class_source_name(&scratch, package));
    } else {
        return true;
    }
    return false;
}

static bool load_each_supertype(struct thread *thread, struct loader *loader, const struct classfile *file,
                                struct supertypes *supertypes)
{
    for (unsigned i = 0; i < file->interface_count; i++) {
        supertypes->interfaces[i] = class_load(thread, loader, file->interface_names[i]);
        if (supertypes->interfaces[i] == NULL)
            return false;
    }
    if (file->super_name == NULL)
        return true;
    supertypes->super = class_load(thread, loader, file->super_name);
    return supertypes->super != NULL;
}

static bool load_supertypes(struct thread *thread, struct loader *loader, const struct classfile *file,
                            struct supertypes *supertypes)
{
    struct linker *linker = thread->vm->linker;
    for (const struct underway *other = linker->underway; other != NULL; other = other->next) {
        if (other->thread == thread && other->loader == loader && strcmp(other->name, file->name) == 0) {
            throw_new(thread, "java/lang/ClassCircularityError", "%s", file->name);
            return false;
        }
    }
    struct underway underway = {thread, loader, file->name, linker->underway};
    linker->underway = &underway;
    bool loaded = link_has_stack(thread) && load_each_supertype(thread, loader, file, supertypes);
    struct underway **place = &linker->underway;
    while (*place != &underway)
        place = &(*place)->next;
    *place = underway.next;
    return loaded;
}

static bool check_superclass(struct thread *thread, const struct class *class)
{
    const char *name = class_java_name(class);
    const char *super_name = class_java_name(class->super);
    if (class_is_interface(class->super))
        throw_new(thread, INCOMPATIBLE_CHANGE, "class %s has interface %s as super class", name, super_name);
    else if (class->super->access & ACC_FINAL)
        throw_new(thread, INCOMPATIBLE_CHANGE, "class %s cannot inherit from final class %s", name, super_name);
    else
        return sealed_check(thread, class, class->super) && access_supertype(thread, class, class->super);
    return false;
}

static bool check_interface(struct thread *thread, const struct class *class, const struct class *interface)
{
    SCRATCH_POOL(scratch);
    if (!class_is_interface(interface))
        throw_new(thread, INCOMPATIBLE_CHANGE, "class %s can not implement %s, because it is not an interface (%s)",
                  class_java_name(class), class_java_name(interface), origin_describe(thread, &scratch, interface));
    else
        return sealed_check(thread, class, interface) && access_supertype(thread, class, interface);
    return false;
}

static bool check_supertypes(struct thread *thread, const struct class *class)
{
    if (class->file->origin == CLASSFILE_JDK)
        return true;
    for (uint32_t i = 0; i < class->interface_count; i++)
        if (!check_interface(thread, class, class->interfaces[i]))
            return false;
    return class->super == NULL || check_superclass(thread, class);
}

/* A hidden class's suffix is an address in HotSpot. Here it is a count of the same length, so that runs repeat. */
static void name_class(struct vm *vm, struct class *class, const struct definition *definition)
{
    const char *name = definition->is_hidden && definition->name != NULL ? definition->name : class->file->name;
    class->details->package = definition->call_site_method != NULL ? definition->lookup->details->package
                                                                   : loader_package_of(class->loader, name);
    class->java_name = class_source_name(&class->group->pool, name);
    class->name = class->file->name;
    if (definition->is_hidden) {
        uint64_t number = ++vm->linker->hidden_count;
        class->name = pool_format(&class->group->pool, "%s+0x%016" PRIx64, name, number);
        class->java_name = pool_format(&class->group->pool, "%s/0x%016" PRIx64, class->java_name, number);
    }
}

static void grant_rights(struct class *class, const struct definition *definition)
{
    struct class_details *details = class->details;
    enum loader_kind kind = class->loader->kind;
    bool is_appended = definition->is_from_boot_path && definition->image_module == NULL;
    if (is_appended)
        details->package->boot_entry = definition->source;
    bool is_boot_library = kind == LOADER_BOOT && details->package->boot_entry == NULL;
    class->in_library = definition->image_module != NULL || is_boot_library || kind == LOADER_REFLECTION ||
                        (definition->is_hidden && class_in_library(definition->lookup));
    details->is_trusted = class->in_library || definition->call_site_method != NULL;
    if (definition->call_site_method != NULL)
        details->privileged = definition->lookup->details->privileged;
    if (definition->is_nestmate) {
        details->nest_host = definition->lookup->details->nest_host;
        group_need(class->group, details->nest_host->group);
    }
    if (definition->image_module != NULL)
        details->package->image_module = definition->image_module;
}

/* On HotSpot the native in which a continuation yields has no frame. */
static bool is_hidden_in_traces(const struct class *class, const struct member_info *method)
{
    return class->is_hidden || member_has_annotation(class, method, "Ljdk/internal/vm/annotation/Hidden;") ||
           ((method->access & ACC_NATIVE) && strcmp(method->name, "doYield") == 0 && class_in_library(class));
}

static void create_methods(const struct vm *vm, struct class *class)
{
    class->method_count = class->file->method_count;
    class->methods = group_new_metadata(class->group, class->method_count * sizeof(struct method));
    for (uint32_t i = 0; i < class->method_count; i++) {
        const struct member_info *info = &class->file->methods[i];
        class->methods[i] = (struct method){
            .entry = vm->unprepared_entry,
            .machine_entry = vm->uncompiled_entry,
            .class = class,
            .info = info,
            .name = info->name,
            .descriptor = info->descriptor,
            .access = info->access,
            .argument_slots = (uint16_t)(descriptor_parameter_slots(info->descriptor) + !(info->access & ACC_STATIC)),
            .vtable_index = NO_VTABLE_INDEX,
            .result = descriptor_type(descriptor_result(info->descriptor)),
            .name_hash = member_hash(info->name),
            .is_hidden = is_hidden_in_traces(class, info),
        };
        if (class_is_interface(class) && !(info->access & (ACC_STATIC | ACC_ABSTRACT)))
            class->details->has_default_methods = true;
    }
}

static enum reference_strength strength_of(const struct class *class)
{
    static const char *const names[] = {
        [REFERENCE_SOFT] = "java/lang/ref/SoftReference",
        [REFERENCE_WEAK] = "java/lang/ref/WeakReference",
        [REFERENCE_FINAL] = "java/lang/ref/FinalReference",
        [REFERENCE_PHANTOM] = "java/lang/ref/PhantomReference",
    };
    if (class->super == NULL)
        return NOT_A_REFERENCE;
    if (strcmp(class->super->name, "java/lang/ref/Reference") == 0)
        for (enum reference_strength strength = REFERENCE_SOFT; strength <= REFERENCE_PHANTOM; strength++)
            if (strcmp(class->name, names[strength]) == 0)
                return strength;
    return class->super->strength;
}

/* A finalize method that only returns is not worth registering objects for. */
static bool needs_finalization(const struct class *class)
{
    const struct method *finalize = member_declared_method(class, member_hash("finalize"), "finalize", "()V");
    if (finalize == NULL || (finalize->access & ACC_STATIC))
        return class->super != NULL && class->super->has_finalizer;
    return finalize->info->code == NULL || finalize->info->code->bytecode.length > 1;
}

static struct class *build(struct thread *thread, const struct definition *definition, struct class_group *group,
                           const struct classfile *file, struct supertypes supertypes)
{
    struct vm *vm = thread->vm;
    struct class *class =
        class_create(group, definition->loader, supertypes.super, vtable_capacity(file, supertypes.super));
    class->file = file;
    class->access = file->access;
    class->is_hidden = definition->is_hidden;
    class->call_site_method = definition->call_site_method;
    class->call_site_bci = definition->call_site_bci;
    class->interfaces = supertypes.interfaces;
    class->interface_count = file->interface_count;
    name_class(vm, class, definition);
    grant_rights(class, definition);
    if (!class_is_interface(class))
        class_enter_display(class);
    class_collect_interfaces(vm, class);
    if (!check_supertypes(thread, class))
        return NULL;
    create_methods(vm, class);
    layout_fields(class);
    members_index(class);
    class->strength = strength_of(class);
    class->has_finalizer = !vm->options.no_finalization && needs_finalization(class);
    return vtable_fill(thread, class) ? class : NULL;
}

static bool attach_mirror(struct thread *thread, const struct definition *definition, struct class *class)
{
    const struct link_offsets *offsets = &thread->vm->linker->offsets;
    if (offsets->mirror_class == 0)
        return true; /* link_start will come back to it */
    if (!mirror_create(thread, class))
        return false;
    if (definition->protection_domain.slot != NULL)
        object_set_ref(thread, class_mirror(class), offsets->mirror_domain, handle_get(definition->protection_domain));
    if (definition->class_data.slot != NULL)
        object_set_ref(thread, class_mirror(class), offsets->mirror_data, handle_get(definition->class_data));
    return true;
}

static bool bind(struct thread *thread, struct class *class)
{
    struct binding *binding = loader_binding(class->loader, class->name);
    if (binding->class == NULL)
        return constraint_bind(thread, class->loader, binding, class);
    SCRATCH_POOL(scratch);
    throw_new(thread, LINKAGE_ERROR, "loader %s attempted duplicate %s definition for %s. (%s)",
              loader_label(thread, &scratch, class->loader), class_kind_word(class), class_java_name(class),
              lineage_describe(thread, &scratch, binding->class));
    return false;
}

/* In the words of HotSpot's -verbose:class. */
static void announce(const struct vm *vm, const struct definition *definition, const struct class *class)
{
    SCRATCH_POOL(scratch);
    const char *source = definition->source != NULL         ? definition->source
                         : definition->image_module != NULL ? pool_format(&scratch, "jrt:/%s", definition->image_module)
                         : definition->lookup != NULL       ? class_java_name(definition->lookup)
                                                            : "__JVM_DefineClass__";
    vm->options.on_class_load(vm->options.context, class_java_name(class), source);
}

/* The JDK's own classes and those of call sites always have room, or the error could not be handled. */
static struct class *define_in(struct thread *thread, const struct definition *definition, struct class_group *group)
{
    const struct classfile *file = parse(thread, definition, group);
    bool needs_room = definition->image_module == NULL && definition->call_site_method == NULL;
    if (file == NULL || (needs_room && !unload_make_room(thread)))
        return NULL;
    struct supertypes supertypes = {.interfaces = POOL_NEW(&group->pool, struct class *, file->interface_count)};
    if (!check_name(thread, definition, file) ||
        (definition->is_nestmate && class_nest_host(thread, definition->lookup) == NULL) ||
        !load_supertypes(thread, definition->loader, file, &supertypes))
        return NULL;
    struct class *class = build(thread, definition, group, file, supertypes);
    if (class == NULL || !attach_mirror(thread, definition, class) || (!class->is_hidden && !bind(thread, class)))
        return NULL;
    class_register(thread->vm, class);
    if (thread->vm->options.on_class_load != NULL)
        announce(thread->vm, definition, class);
    if (definition->image_module != NULL)
        release_image_if_due(thread->vm);
    TELL_CLASS_SUBSCRIBERS(thread->vm, named, class);
    return class;
}

static struct class_group *group_for(struct vm *vm, const struct definition *definition)
{
    if (definition->call_site_method != NULL)
        return definition->call_site_method->class->group;
    if (!definition->is_hidden || definition->is_strong)
        return definition->loader->group;
    struct class_group *group = group_create(vm, definition->loader, false);
    group_need(group, definition->loader->group);
    return group;
}

struct class *class_define(struct thread *thread, const struct definition *definition)
{
    LINKING_SCOPE(thread);
    struct class_group *group = group_for(thread->vm, definition);
    group->pins++;
    struct class *class = define_in(thread, definition, group);
    group->pins--;
    return class;
}

struct class *class_define_synthetic(struct thread *thread, struct class *host, struct bytes class_file,
                                     struct method *caller, uint32_t bci)
{
    HANDLE_SCOPE(thread);
    struct object *domain = class_protection_domain(thread->vm, host);
    return class_define(thread, &(struct definition){.loader = host->loader,
                                                     .bytes = class_file,
                                                     .protection_domain = handle_new(thread, domain),
                                                     .lookup = host,
                                                     .is_hidden = true,
                                                     .is_nestmate = true,
                                                     .call_site_method = caller,
                                                     .call_site_bci = bci});
}
