/* The options that set up the virtual machine. */
#ifndef EXPERIMENTS_COMMAND_MACHINE_OPTIONS_H
#define EXPERIMENTS_COMMAND_MACHINE_OPTIONS_H

#include "escapade/vm.h"
#include "experiments/command/hotspot_flags.h"
#include "experiments/command/log_options.h"
#include "experiments/command/options.h"

#define ESCAPE_CHOICES "off|intra|inter|optimistic"
#define POLICY_MODE "policy" /* what results call a run under --policy */
#define COLLECTOR_CHOICES "generational|semispace"

struct machine_options {
    struct escapade_vm_options vm;
    struct hotspot_flags hotspot;
    struct log_options log;
    struct text_list properties, opens, exports, reads, modules, native_users, patches, boot_class_path, agents;
    struct text_list lines_of;
    const char *module_path, *upgrade_module_path, *module_limit, *illegal_access;
    const char *illegal_native_access, *unsafe_memory_access;
    enum { FINALIZATION_ENABLED, FINALIZATION_DISABLED } finalization;
    const char *policy; /* as typed, or NULL */
    bool shows_module_resolution, is_mixed, writes_perf_map;
    bool has_one_mode;           /* --escape is declared */
    struct text_list java_words; /* as typed: the options that java has too */
    struct text_list own_words;  /* as typed: Escapade's own */
};

/* Sets the defaults and declares everything but --escape, which some commands vary themselves. */
void machine_options_declare(struct options *options, struct machine_options *machine);

/* For a command that makes one run. */
void machine_options_declare_escape(struct options *options, struct machine_options *machine);

/* Completes machine->vm after parsing, but for the program. */
void machine_options_resolve(struct machine_options *machine);

/* Whether one of java_words begins so. */
bool machine_options_has_word(const struct machine_options *machine, const char *prefix);

/* Whether the user has chosen the heap, by its size or as a share of memory. */
bool machine_options_has_max_heap(const struct machine_options *machine);

#endif
