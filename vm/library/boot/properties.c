/* The system properties that the class library starts from. */
#include "analysis/classpath/jdk.h"
#include "vm/execution/link/link.h"
#include "vm/execution/runtime/string.h"
#include "vm/ground/frame.h"
#include "vm/library/boot/boot.h"
#include "vm/library/boot/platform.h"

static const char *command_line(struct pool *pool, const struct escapade_vm_options *options)
{
    if (options->main == NULL)
        return "";
    size_t count = texts_count(options->arguments), length = strlen(options->main);
    for (size_t i = 0; i < count; i++)
        length += 1 + strlen(options->arguments[i]);
    char *line = POOL_NEW(pool, char, length + 1), *end = stpcpy(line, options->main);
    for (size_t i = 0; i < count; i++)
        end = stpcpy(stpcpy(end, " "), options->arguments[i]);
    return line;
}

/* Keys and values alternate, and the last value of a key holds. */
struct properties {
    UT_array texts;
    struct pool pool;
};

static void add_property(struct properties *properties, const char *key, const char *value)
{
    utarray_push_back(&properties->texts, &key);
    utarray_push_back(&properties->texts, &value);
}

static void add_defaults(struct properties *properties, const struct vm *vm)
{
    const struct escapade_vm_options *options = &vm->options;
    struct pool *pool = &properties->pool;
    add_property(properties, "java.home", options->jdk_home);
    add_property(properties, "java.class.path", options->is_jar ? options->main : options->class_path);
    add_property(properties, "java.library.path", platform_library_path(pool, vm->jdk->is_from_debian));
    add_property(properties, "sun.boot.library.path", pool_format(pool, "%s/lib", options->jdk_home));
    add_property(properties, "sun.java.command", command_line(pool, options));
    add_property(properties, "sun.java.launcher", "SUN_STANDARD");
}

/* What -D cannot replace. */
static void add_facts(struct properties *properties, const struct vm *vm)
{
    const struct escapade_vm_options *options = &vm->options;
    struct pool *pool = &properties->pool;
    add_property(properties, "java.vm.specification.name", "Java Virtual Machine Specification");
    add_property(properties, "java.vm.specification.vendor", "Oracle Corporation");
    add_property(properties, "java.vm.specification.version", pool_format(pool, "%d", vm->jdk->feature_version));
    add_property(properties, "java.vm.name", "Escapade 64-Bit VM");
    add_property(properties, "java.vm.vendor", "Escapade");
    add_property(properties, "java.vm.version", ESCAPADE_VERSION);
    add_property(properties, "java.vm.info", vm->compiler != NULL ? "mixed mode" : "interpreted mode");
    add_property(properties, "jdk.debug", "release");
    if (options->is_module)
        add_property(properties, "jdk.module.main", pool_string(pool, options->main, strcspn(options->main, "/")));
    if (options->boot_class_path != NULL)
        add_property(properties, "jdk.boot.class.path.append", options->boot_class_path);
    for (size_t i = 0; i < texts_count(options->module_patches); i++)
        add_property(properties, pool_format(pool, "jdk.module.patch.%zu", i), options->module_patches[i]);
}

struct object *boot_vm_properties(struct thread *thread)
{
    const struct escapade_vm_options *options = &thread->vm->options;
    struct properties properties = {0};
    utarray_init(&properties.texts, &ut_ptr_icd);
    add_defaults(&properties, thread->vm);
    for (size_t i = 0; i < texts_count(options->properties); i++) {
        const char *property = options->properties[i], *key_end = strchrnul(property, '=');
        add_property(&properties, pool_string(&properties.pool, property, (size_t)(key_end - property)),
                     *key_end == '=' ? key_end + 1 : "");
    }
    add_facts(&properties, thread->vm);
    struct object *array = string_new_array(thread, utarray_front(&properties.texts), utarray_len(&properties.texts));
    utarray_done(&properties.texts);
    pool_free(&properties.pool);
    return array;
}

/* A constant of SystemProps.Raw, or -1 if this JDK has none of that name. */
static int32_t raw_constant(const struct vm *vm, const struct class *raw, const char *name)
{
    const struct field *field = class_find_field(raw, name, "I");
    return field == NULL ? -1 : OBJECT_FIELD(const int32_t, vm->statics, field->offset);
}

struct object *boot_platform_properties(struct thread *thread)
{
    struct vm *vm = thread->vm;
    struct platform platform = platform_describe(&vm->pool);
    if (platform.user_dir == NULL)
        vm_stop(thread, ESCAPADE_NOT_STARTED, "cannot determine the current working directory");
    const struct {
        const char *slot, *text;
    } values[] = {
        {"display_country", platform.display.country},
        {"display_language", platform.display.language},
        {"display_script", platform.display.script},
        {"display_variant", platform.display.variant},
        {"file_encoding", platform.encoding},
        {"native_encoding", platform.encoding},
        {"file_separator", "/"},
        {"format_country", platform.format.country},
        {"format_language", platform.format.language},
        {"format_script", platform.format.script},
        {"format_variant", platform.format.variant},
        {"java_io_tmpdir", "/tmp"},
        {"line_separator", "\n"},
        {"os_arch", platform.os_arch},
        {"os_name", platform.os_name},
        {"os_version", platform.os_version},
        {"path_separator", ":"},
        {"sun_arch_data_model", "64"},
        {"sun_cpu_endian", "little"},
        {"sun_io_unicode_encoding", "UnicodeLittle"},
        {"sun_jnu_encoding", "UTF-8"}, /* as the natives take it, in every locale */
        {"sun_stderr_encoding", platform.stderr_encoding},
        {"sun_stdout_encoding", platform.stdout_encoding},
        {"stderr_encoding", platform.stderr_encoding},
        {"stdout_encoding", platform.stdout_encoding},
        {"user_dir", platform.user_dir},
        {"user_home", platform.user_home},
        {"user_name", platform.user_name},
    };
    const struct class *raw = frames_top(thread).method->class;
    size_t count = (size_t)raw_constant(vm, raw, "FIXED_LENGTH");
    const char **texts = POOL_NEW(&vm->pool, const char *, count);
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        int32_t slot = raw_constant(vm, raw, pool_format(&vm->pool, "_%s_NDX", values[i].slot));
        if (slot >= 0)
            texts[slot] = values[i].text;
    }
    return string_new_array(thread, texts, count);
}
