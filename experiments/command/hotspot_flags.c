#include "experiments/command/hotspot_flags.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "experiments/command/machine_options.h"
#include "experiments/command/message.h"
#include "vm/assembly/memory_limit.h"

/* +Name, -Name or Name=value. */
struct flag {
    const char *text, *name;
    const char *value; /* NULL for a switch */
};

static const struct {
    const char *pattern, *advice;
} nearest[] = {
    {"Use*GC", "--gc chooses the collector"},
    {"PrintGC*Stamps", "-Xlog:gc::time,uptime adds the time to the log"},
    {"PrintHeapAtGC", "-Xlog:gc gives the heap's size at each collection"},
    {"PrintEscapeAnalysis", "`escapade analyze` gives each site's verdict"},
    {"PrintEliminateAllocations", "--stats gives each site's placement"},
    {"*RAMFraction", "use -XX:MaxRAMPercentage"},
    {"NewRatio", "-Xmn sizes the young generation"},
    {"TraceClassLoading", "use -verbose:class"},
    {"VMOptionsFile", "@FILE reads options from a file"},
    {"Flags", "@FILE reads options from a file"},
    {"M??HeapFreeRatio", "-Xms and -Xmx bound the heap"},
    {"HeapDump*", "--stacks shows where the heap's bytes were allocated"},
};

static bool is_named(struct flag flag, const char *names)
{
    return options_find_choice(names, flag.name) >= 0;
}

static bool is_on(struct flag flag)
{
    if (flag.value != NULL)
        message_fail("write -XX:+%s or -XX:-%s, not -XX:%s", flag.name, flag.name, flag.text);
    return flag.text[0] == '+';
}

static uint64_t size_of(struct flag flag)
{
    uint64_t bytes;
    if (flag.value == NULL || !options_read_size(flag.value, &bytes))
        message_fail("-XX:%s takes a size, as in -XX:%s=64m, not -XX:%s", flag.name, flag.name, flag.text);
    return bytes;
}

static double percent_of(struct flag flag)
{
    char *end = NULL;
    double percent = flag.value != NULL ? strtod(flag.value, &end) : 0;
    if (end == flag.value || *end != '\0' || !(percent >= 0 && percent <= 100))
        message_fail("-XX:%s takes a number from 0 to 100, not -XX:%s", flag.name, flag.text);
    return percent;
}

/* It is recorded as the -X option that it stands for, which is what other commands look for. */
static bool apply_size(struct machine_options *machine, struct flag flag)
{
    struct escapade_vm_options *vm = &machine->vm;
    const struct {
        const char *names, *option;
        uint64_t *bytes, unit_bytes;
    } sizes[] = {
        {"MaxHeapSize", "-Xmx", &vm->max_heap_bytes, 1},
        {"InitialHeapSize", "-Xms", &vm->initial_heap_bytes, 1},
        {"NewSize|MaxNewSize", "-Xmn", &vm->young_bytes, 1},
        {"ThreadStackSize", "-Xss", &vm->stack_bytes, 1024},
    };
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        if (!is_named(flag, sizes[i].names))
            continue;
        if (__builtin_mul_overflow(size_of(flag), sizes[i].unit_bytes, sizes[i].bytes))
            message_fail("-XX:%s is too large", flag.text);
        text_add(&machine->java_words, text_format("%s%s", sizes[i].option, options_size_text(*sizes[i].bytes)));
        return true;
    }
    return false;
}

/* Without either of the two, HotSpot leaves every object on the heap. */
static bool apply_escape_switch(struct machine_options *machine, struct flag flag)
{
    struct hotspot_flags *flags = &machine->hotspot;
    if (!is_named(flag, "DoEscapeAnalysis|EliminateAllocations"))
        return false;
    *(is_named(flag, "DoEscapeAnalysis") ? &flags->analyzes_escapes : &flags->eliminates_allocations) = is_on(flag);
    if (!machine->has_one_mode && !is_on(flag))
        message_print("ignoring -XX:%s, which is --escape=off: this command sets the mode of each run", flag.text);
    else if (!flags->analyzes_escapes || !flags->eliminates_allocations)
        machine->vm.escape = ESCAPADE_ESCAPE_OFF;
    else if (machine->vm.escape == ESCAPADE_ESCAPE_OFF)
        machine->vm.escape = escapade_vm_default_options().escape;
    return true;
}

static bool apply_other(struct machine_options *machine, struct flag flag)
{
    struct hotspot_flags *flags = &machine->hotspot;
    if (is_named(flag, "MaxRAM"))
        flags->memory_bytes = size_of(flag);
    else if (is_named(flag, "MaxRAMPercentage"))
        flags->heap_percent = percent_of(flag);
    else if (is_named(flag, "MinRAMPercentage"))
        flags->small_heap_percent = percent_of(flag);
    else if (is_named(flag, "InitialRAMPercentage"))
        flags->initial_heap_percent = percent_of(flag);
    else if (is_named(flag, "UseContainerSupport"))
        flags->heeds_groups = is_on(flag);
    else if (is_named(flag, "MaxMetaspaceSize"))
        machine->vm.max_metadata_bytes = size_of(flag);
    else if (is_named(flag, "MaxDirectMemorySize"))
        text_add(&machine->properties, text_format("sun.nio.MaxDirectMemorySize=%" PRIu64, size_of(flag)));
    else if (is_named(flag, "AutoBoxCacheMax"))
        text_add(&machine->properties, text_format("java.lang.Integer.IntegerCache.high=%" PRIu64, size_of(flag)));
    else if (is_named(flag, "PrintGC"))
        machine->log.prints_gc = is_on(flag);
    else if (is_named(flag, "PrintGCDetails"))
        machine->log.prints_gc_details = is_on(flag);
    else
        return false;
    text_add(&machine->java_words, text_format("-XX:%s", flag.text));
    return true;
}

/* Build tools and IDEs pass these on their own, and they ask for nothing that Escapade fails to do. */
static bool is_without_effect(struct flag flag)
{
    return is_named(flag, "UnlockDiagnosticVMOptions|UnlockExperimentalVMOptions|IgnoreUnrecognizedVMOptions|"
                          "TieredCompilation|TieredStopAtLevel|CompileCommand|CompileCommandFile") ||
           strcmp(flag.text, "+ShowCodeDetailsInExceptionMessages") == 0 ||
           strcmp(flag.text, "-OmitStackTraceInFastThrow") == 0;
}

static void warn_ignored(struct flag flag)
{
    const char *advice = "";
    for (size_t i = 0; i < COUNT_OF(nearest); i++)
        if (fnmatch(nearest[i].pattern, flag.name, 0) == 0)
            advice = text_format("; %s", nearest[i].advice);
    message_print("ignoring HotSpot's option -XX:%s%s", flag.text, advice);
}

static void apply(void *context, const char *text)
{
    const char *equals = strchr(text, '=');
    struct flag flag = {.text = text, .name = text + 1};
    if (equals != NULL)
        flag = (struct flag){text, text_prefix(text, (size_t)(equals - text)), equals + 1};
    else if (text[0] != '+' && text[0] != '-')
        message_fail("-XX:%s must be written as -XX:+NAME, -XX:-NAME or -XX:NAME=VALUE", text);
    if (!apply_size(context, flag) && !apply_escape_switch(context, flag) && !apply_other(context, flag) &&
        !is_without_effect(flag))
        warn_ignored(flag);
}

void hotspot_flags_declare(struct options *options, struct machine_options *machine)
{
    machine->hotspot = (struct hotspot_flags){.heap_percent = DEFAULT_HEAP_PERCENT,
                                              .small_heap_percent = DEFAULT_SMALL_HEAP_PERCENT,
                                              .heeds_groups = true,
                                              .analyzes_escapes = true,
                                              .eliminates_allocations = true};
    OPTIONS_ADD(options, "-XX:", "FLAG", "-DoEscapeAnalysis, +PrintGC, MaxRAMPercentage=N and others of HotSpot's",
                .is_attached = true, .handle = apply, .context = machine);
}

void hotspot_flags_size_heap(struct machine_options *machine)
{
    struct escapade_vm_options *vm = &machine->vm;
    const struct hotspot_flags *flags = &machine->hotspot;
    uint64_t memory_bytes = flags->memory_bytes != 0 ? flags->memory_bytes
                            : flags->heeds_groups    ? memory_limit()
                                                     : memory_limit_of_host();
    if (!machine_options_has_word(machine, "-Xmx")) {
        uint64_t share = memory_limit_heap_share(memory_bytes, flags->heap_percent, flags->small_heap_percent);
        vm->max_heap_bytes = share > vm->initial_heap_bytes ? share : vm->initial_heap_bytes;
    }
    if (vm->initial_heap_bytes == 0) {
        uint64_t share = (uint64_t)((double)memory_bytes * flags->initial_heap_percent / 100) >> 20 << 20;
        vm->initial_heap_bytes = share < vm->max_heap_bytes ? share : vm->max_heap_bytes;
    }
}
