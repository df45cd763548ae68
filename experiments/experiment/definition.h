/* An experiment file, as docs/experiments.md describes it. */
#ifndef EXPERIMENTS_EXPERIMENT_DEFINITION_H
#define EXPERIMENTS_EXPERIMENT_DEFINITION_H

#include "experiments/command/program.h"
#include "experiments/experiment/argument_files.h"

#define BUILT_IN_EXPERIMENTS "gc-pressure|patterns|region-size|stack-depth|corpus|ceiling"

/* A program of an experiment. Its paths are absolute. */
struct subject {
    const char *name;
    const char *place; /* in the experiment file */
    const char *folder;
    const char *input_path;
    struct text_list arguments;
    struct text_list java_options, own_options;
    struct program program;

    /* Set by subject_prepare. */
    const char *fingerprint;
    struct argument_files argument_files;
};

/* Never empty. A size of 0 leaves the machine's default. */
struct axis {
    double *values;
    size_t count;
};

struct definition {
    const char *path, *title;
    const char *metric; /* what the number that each program prints last means, or NULL */
    struct search_paths paths;
    struct subject *subjects;
    size_t subject_count;
    struct text_list modes, collectors;
    struct axis heaps, regions, stacks;
    bool heaps_are_multiples; /* of each program's minimum heap */
    unsigned repeats, warm_up_calls, time_limit_seconds;
    bool has_oracle, has_hotspot;
};

/* Reads a file or a built-in experiment. Fails, with the place and the cause, for anything that could not run. */
struct definition definition_load(const char *file_or_name, struct search_paths paths);

#endif
