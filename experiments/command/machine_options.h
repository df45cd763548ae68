/* The options that set up the virtual machine. */
#ifndef EXPERIMENTS_COMMAND_MACHINE_OPTIONS_H
#define EXPERIMENTS_COMMAND_MACHINE_OPTIONS_H

#include "escapade/vm.h"
#include "experiments/command/options.h"

#define ESCAPE_CHOICES "off|intra|inter|optimistic"
#define COLLECTOR_CHOICES "generational|semispace"

struct machine_options {
    struct escapade_vm_options vm;
    struct text_list properties, opens, exports, reads, modules, agents, hotspot_flags;
    const char *module_path;
    struct text_list java_words; /* as typed: the options that java has too */
    struct text_list own_words;  /* as typed: Escapade's own */
};

/* Sets the defaults and declares everything but --escape, which some commands vary themselves. */
void machine_options_declare(struct options *options, struct machine_options *machine);

/* Completes machine->vm after parsing, but for the program. */
void machine_options_resolve(struct machine_options *machine);

bool machine_options_has_max_heap(const struct machine_options *machine);

#endif
