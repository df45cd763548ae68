/* One run of a program in this process, with all that `run` offers around it. */
#ifndef EXPERIMENTS_RUN_LAUNCH_H
#define EXPERIMENTS_RUN_LAUNCH_H

#include <stdio.h>

#include "experiments/command/machine_options.h"
#include "experiments/command/program.h"
#include "experiments/run/log.h"
#include "experiments/run/queries.h"
#include "experiments/run/timeline.h"

struct launch {
    struct program program;
    struct machine_options machine;
    struct queries queries;
    struct log *log;
    struct timeline timeline;
    FILE *perf_map;
    bool wants_timeline;
    bool wants_callers;
    bool wants_stack_lines;
    uint64_t extra_heap_bytes;
    const char *stats_path;
    const char *stacks_path;
    const char *launcher; /* the bin/java of a folder from `escapade jdk`, if that started this process */
    bool is_surefire_fork;
    struct given_options given;
};

/* The first two steps of launch_parse. The first returns the operands, and the second fails for impossible options. */
struct text_list launch_read_options(struct launch *launch, struct options *options, int argc, char **argv);
void launch_resolve_options(struct launch *launch);

/* Declares run's options after any that the command has declared, parses them and resolves the program. */
void launch_parse(struct launch *launch, struct options *options, int argc, char **argv);

/* Creates the machine from launch->machine.vm, or fails. */
struct escapade_vm *launch_create(struct launch *launch);

/* Runs the program, reports, writes the output files and returns the exit status. The caller destroys the machine. */
int launch_run(struct launch *launch, struct escapade_vm *vm);

#endif
