#include "experiments/command/machine_options.h"

#include <string.h>

#include "experiments/command/message.h"
#include "experiments/command/policy_option.h"

#define ASSERTION_NAMES "-ea|-da"
#define OTHER_ASSERTION_NAMES \
    "-esa|-dsa|-enableassertions|-disableassertions|-enablesystemassertions|-disablesystemassertions"

static void warn_verified(__attribute__((unused)) void *context, __attribute__((unused)) const char *value)
{
    message_print("ignoring -noverify or -Xverify:none: placement is safe only in verified code");
}

static void warn_not_dumped(__attribute__((unused)) void *context, __attribute__((unused)) const char *value)
{
    message_print("ignoring -Xshare:dump: Escapade has no class archive");
}

static void declare_java_options(struct options *options, struct machine_options *machine)
{
    struct escapade_vm_options *vm = &machine->vm;
    struct text_list *words = &machine->java_words;
    const struct option_spec attached[] = {
        {"-D", "NAME=VALUE", "set a system property", .list = &machine->properties},
        {ASSERTION_NAMES, "[:NAME]", "enable or disable assertions; also -esa and -dsa", .record = words},
        {OTHER_ASSERTION_NAMES, "[:NAME]", NULL, .record = words},
        {"-Xmx|-mx", "SIZE", "the largest heap; default a quarter of the memory allowed",
         .size_bytes = &vm->max_heap_bytes},
        {"-Xbootclasspath/a:", "PATH", NULL, .list = &machine->boot_class_path},
        {"-Xms|-ms", "SIZE", "the initial heap", .size_bytes = &vm->initial_heap_bytes},
        {"-Xmn", "SIZE", "the young generation", .size_bytes = &vm->young_bytes},
        {"-Xss|-ss", "SIZE", "each thread's stack", .size_bytes = &vm->stack_bytes},
    };
    for (size_t i = 0; i < COUNT_OF(attached); i++) {
        struct option_spec spec = attached[i];
        spec.is_attached = true;
        spec.record = words;
        options_add(options, spec);
    }
    OPTIONS_ADD(options, "--enable-preview", NULL, "compile and run with preview features", .flag = &vm->enable_preview,
                .record = words);
    OPTIONS_ADD(options, "-Xnoclassgc", NULL, NULL, .flag = &vm->no_class_unloading, .record = words);
    OPTIONS_ADD(options, "--finalization", NULL, NULL, .choice = &machine->finalization, .choices = "enabled|disabled",
                .record = words);
    OPTIONS_ADD(options, "-noverify|-Xverify:none", "", .is_attached = true, .handle = warn_verified);
    OPTIONS_ADD(options, "-Xshare:dump", "", .is_attached = true, .handle = warn_not_dumped);
    /* Launch scripts are full of these, and none changes what a program does. */
    OPTIONS_ADD(options,
                "-Xcomp|-Xbatch|-Xrs|-Xverify|-verify|-verifyremote|-Xshare|-server|-client|"
                "-Xdebug|-Xnoagent|-Xdiag|-Xfuture|-Xcheck",
                "[:]", .is_attached = true);
    OPTIONS_ADD(options, "-javaagent:|-agentlib:|-agentpath:|-Xrun", "AGENT", .is_attached = true,
                .list = &machine->agents);
}

static void declare_module_options(struct options *options, struct machine_options *machine)
{
    struct text_list *words = &machine->java_words;
    OPTIONS_ADD(options, "--module-path|-p", "PATH", "modules, and folders of them", .text = &machine->module_path,
                .record = words);
    OPTIONS_ADD(options, "--add-modules", "MODULE,...", .list = &machine->modules, .record = words);
    OPTIONS_ADD(options, "--add-reads", "MODULE=TARGET", .list = &machine->reads, .record = words);
    OPTIONS_ADD(options, "--add-opens", "MODULE/PACKAGE=TARGET", .list = &machine->opens, .record = words);
    OPTIONS_ADD(options, "--add-exports", "MODULE/PACKAGE=TARGET", .list = &machine->exports, .record = words);
    OPTIONS_ADD(options, "--patch-module", "MODULE=PATH", .list = &machine->patches, .record = words);
    OPTIONS_ADD(options, "--upgrade-module-path", "PATH", .text = &machine->upgrade_module_path, .record = words);
    OPTIONS_ADD(options, "--limit-modules", "MODULE,...", .text = &machine->module_limit, .record = words);
    OPTIONS_ADD(options, "--enable-native-access", "MODULE,...", .list = &machine->native_users, .record = words);
    OPTIONS_ADD(options, "--show-module-resolution", NULL, .flag = &machine->shows_module_resolution, .record = words);
    OPTIONS_ADD(options, "--illegal-native-access", "MODE", .text = &machine->illegal_native_access, .record = words);
    OPTIONS_ADD(options, "--sun-misc-unsafe-memory-access", "MODE", .text = &machine->unsafe_memory_access,
                .record = words);
    OPTIONS_ADD(options, "--illegal-access", "MODE", .text = &machine->illegal_access);
}

static void declare_compiler_options(struct options *options, struct machine_options *machine)
{
    struct escapade_vm_options *vm = &machine->vm;
    struct text_list *words = &machine->own_words;
    OPTIONS_ADD(options, "-Xint", NULL, "compile nothing", .flag = &vm->no_compiler, .record = words);
    OPTIONS_ADD(options, "-Xmixed", NULL, NULL, .flag = &machine->is_mixed, .cleared_flag = &vm->no_compiler,
                .record = words);
    OPTIONS_ADD(options, "--no-scalars", NULL, "compiled code replaces no object by scalars", .flag = &vm->no_scalars,
                .record = words);
    OPTIONS_ADD(options, "--compile-after", "N", "compile a method at its Nth call; default 500",
                .count = &vm->compile_after, .record = words);
    OPTIONS_ADD(options, "--exit-stress", "N", "leave compiled code at every Nth chance", .count = &vm->exit_stress,
                .record = words);
    OPTIONS_ADD(options, "--show-compiled", "Class.name", "print matching methods after each pass of the compiler",
                .text = &vm->show_compiled, .record = words);
    OPTIONS_ADD(options, "--perf-map", NULL, "name compiled methods for perf, in /tmp/perf-PID.map",
                .flag = &machine->writes_perf_map, .record = words);
}

void machine_options_declare(struct options *options, struct machine_options *machine)
{
    *machine = (struct machine_options){.vm = escapade_vm_default_options()};
    declare_java_options(options, machine);
    declare_module_options(options, machine);
    log_options_declare(options, &machine->log, &machine->java_words);
    hotspot_flags_declare(options, machine);
    struct escapade_vm_options *vm = &machine->vm;
    struct text_list *words = &machine->own_words;
    OPTIONS_ADD(options, "--gc", NULL, "the collector; default generational", .choice = &vm->collector,
                .choices = COLLECTOR_CHOICES, .record = words);
    OPTIONS_ADD(options, "--roots", NULL, "roots are the locals still to be read (default), or every slot",
                .choice = &vm->roots, .choices = "live|slots", .record = words);
    OPTIONS_ADD(options, "--region-size", "SIZE", "region memory per thread", .size_bytes = &vm->region_bytes,
                .record = words);
    OPTIONS_ADD(options, "--policy", "FILE", "place by a shared library or a verdict file; frame:N places N frames up",
                .text = &machine->policy, .record = words);
    OPTIONS_ADD(options, "--max-distance", "N", "place no object more than N frames above the allocating one",
                .count = &vm->max_distance, .record = words);
    OPTIONS_ADD(options, "--max-object", "SIZE", "place no larger object in a frame",
                .size_bytes = &vm->max_object_bytes, .record = words);
    OPTIONS_ADD(options, "--no-reuse", NULL, "give region memory back only when its frame ends", .flag = &vm->no_reuse,
                .record = words);
    OPTIONS_ADD(options, "--measure", "Class.name", "count, in all threads, only while a matching method runs",
                .text = &vm->measure, .record = words);
    OPTIONS_ADD(options, "--warm-up", "N", "leave out the first N calls of the measured or asserted method",
                .count = &vm->warm_up_calls, .record = words);
    OPTIONS_ADD(options, "--lines-of", "Class.name", "count by the lines of matching methods only; may be repeated",
                .list = &machine->lines_of, .record = words);
    OPTIONS_ADD(options, "--check", NULL, "test the region invariant throughout; a violation exits with 70",
                .flag = &vm->check, .record = words);
    OPTIONS_ADD(options, "--eager", NULL, "decide each site before its first allocation; the default",
                .flag = &vm->eager, .cleared_flag = &vm->lazy, .record = words);
    OPTIONS_ADD(options, "--lazy", NULL, "decide a site only once it has allocated 64 KiB, as a JIT would",
                .flag = &vm->lazy, .cleared_flag = &vm->eager, .record = words);
    OPTIONS_ADD(options, "--gc-stress", "N", "collect at every Nth allocation", .count = &vm->gc_stress,
                .record = words);
    OPTIONS_ADD(options, "--oracle", NULL, "measure how far up the stack each object really travels",
                .flag = &vm->oracle, .record = words);
    declare_compiler_options(options, machine);
}

/* Of --escape and HotSpot's switches for it, the last one counts. */
static void forget_escape_switches(void *context, __attribute__((unused)) const char *mode)
{
    struct hotspot_flags *flags = context;
    flags->analyzes_escapes = flags->eliminates_allocations = true;
}

void machine_options_declare_escape(struct options *options, struct machine_options *machine)
{
    machine->has_one_mode = true;
    OPTIONS_ADD(options, "--escape", NULL, "how objects are placed; default inter", .choice = &machine->vm.escape,
                .choices = ESCAPE_CHOICES, .handle = forget_escape_switches, .context = &machine->hotspot);
}

static bool is_assertion_option(const char *word)
{
    return options_find_choice(ASSERTION_NAMES "|" OTHER_ASSERTION_NAMES, text_prefix(word, strcspn(word, ":"))) >= 0;
}

/* The class library reads module options from numbered properties. */
static void add_numbered(struct text_list *properties, const char *prefix, struct text_list values)
{
    for (size_t i = 0; i < values.count; i++)
        text_add(properties, text_format("%s.%zu=%s", prefix, i, values.items[i]));
}

static void add_if_given(struct text_list *properties, const char *key, const char *value)
{
    if (value != NULL)
        text_add(properties, text_format("%s=%s", key, value));
}

static void add_module_properties(struct text_list *properties, const struct machine_options *machine)
{
    add_if_given(properties, "jdk.module.path", machine->module_path);
    add_if_given(properties, "jdk.module.upgrade.path", machine->upgrade_module_path);
    add_if_given(properties, "jdk.module.limitmods", machine->module_limit);
    add_if_given(properties, "jdk.module.showModuleResolution", machine->shows_module_resolution ? "true" : NULL);
    add_if_given(properties, "jdk.module.illegal.native.access", machine->illegal_native_access);
    add_if_given(properties, "sun.misc.unsafe.memory.access", machine->unsafe_memory_access);
    add_numbered(properties, "jdk.module.addmods", machine->modules);
    add_numbered(properties, "jdk.module.addreads", machine->reads);
    add_numbered(properties, "jdk.module.addopens", machine->opens);
    add_numbered(properties, "jdk.module.addexports", machine->exports);
    add_numbered(properties, "jdk.module.enable.native.access", machine->native_users);
}

bool machine_options_has_word(const struct machine_options *machine, const char *prefix)
{
    for (size_t i = 0; i < machine->java_words.count; i++)
        if (text_starts_with(machine->java_words.items[i], prefix))
            return true;
    return false;
}

bool machine_options_has_max_heap(const struct machine_options *machine)
{
    return machine_options_has_word(machine, "-Xmx") || machine_options_has_word(machine, "-XX:MaxRAM");
}

static void resolve_boot_path(struct machine_options *machine)
{
    for (size_t i = 0; i < machine->patches.count; i++) {
        const char *patch = machine->patches.items[i], *equals = strchr(patch, '=');
        if (equals == NULL || equals == patch || equals[1] == '\0')
            message_fail("--patch-module takes MODULE=PATH, not '%s'", patch);
    }
    machine->vm.module_patches = machine->patches.items;
    if (machine->boot_class_path.count > 0)
        machine->vm.boot_class_path = text_join(machine->boot_class_path, ":");
}

/* IntelliJ IDEA adds an agent to every run, which only serves two of its buttons. */
static void refuse_agents(struct text_list agents)
{
    for (size_t i = 0; i < agents.count; i++) {
        const char *agent = agents.items[i];
        if (strcmp(basename(text_prefix(agent, strcspn(agent, "="))), "idea_rt.jar") != 0)
            message_fail(
                "agents are not supported: cannot load %s; `escapade trace` and --stacks watch a run without one",
                agent);
        message_print("ignoring the agent idea_rt.jar: the IDE's Exit and Dump Threads buttons may not work");
    }
}

void machine_options_resolve(struct machine_options *machine)
{
    refuse_agents(machine->agents);
    if (machine->illegal_access != NULL)
        message_print("ignoring --illegal-access=%s, as java does; --add-opens opens a package",
                      machine->illegal_access);
    machine->vm.no_finalization = machine->finalization == FINALIZATION_DISABLED;
    hotspot_flags_size_heap(machine);
    if (machine->vm.stack_bytes == 0) /* as in java */
        machine->vm.stack_bytes = escapade_vm_default_options().stack_bytes;
    log_options_resolve(&machine->log);
    resolve_boot_path(machine);
    if (machine->policy != NULL && machine->vm.escape != ESCAPADE_ESCAPE_OFF)
        machine->vm.extended_policy = policy_option_load(machine->policy);
    struct text_list properties = {0}, assertions = {0};
    for (size_t i = 0; i < machine->properties.count; i++) {
        const char *property = machine->properties.items[i];
        if (property[0] == '\0' || property[0] == '=')
            message_fail("-D needs a name, as in -Dname=value");
        text_add(&properties, strchr(property, '=') != NULL ? property : text_format("%s=", property));
    }
    add_module_properties(&properties, machine);
    for (size_t i = 0; i < machine->java_words.count; i++)
        if (is_assertion_option(machine->java_words.items[i]))
            text_add(&assertions, machine->java_words.items[i]);
    machine->vm.lines_of = machine->lines_of.items;
    machine->vm.properties = properties.items;
    machine->vm.assertions = assertions.items;
}
