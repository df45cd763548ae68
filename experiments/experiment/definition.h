/* An experiment file, as docs/experiments.md describes it. */
#ifndef EXPERIMENTS_EXPERIMENT_DEFINITION_H
#define EXPERIMENTS_EXPERIMENT_DEFINITION_H

#include "experiments/command/program.h"
#include "experiments/experiment/argument_files.h"
#include "experiments/experiment/mode.h"
#include "experiments/experiment/sweep.h"

#define BUILT_IN_EXPERIMENTS "examples|gc-pressure|speed-up|patterns|region-size|stack-depth|corpus|ceiling"

/* A program of an experiment. Its paths are absolute. */
struct subject {
    const char *name;
    const char *place; /* in the experiment file */
    const char *folder;
    const char *input_path;
    struct text_list arguments;
    struct run_options options;
    bool ignores_output;
    bool has_own_window; /* it calls the measured method itself, and needs no driver */
    struct program program;

    /* Set by subject_prepare. */
    const char *fingerprint;
    const char **policy_checksums; /* by mode, for those with a file */
    const char *driver_classes;    /* if the experiment has a use for them */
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
    struct modes modes;
    struct text_list collectors;
    struct sweeps sweeps;
    struct axis heaps, regions, stacks;
    bool heaps_are_multiples; /* of each program's minimum heap */
    unsigned repeats, warm_up_calls, measured_calls, time_limit_seconds;
    bool has_equal_memory, has_oracle, has_hotspot, has_speed_up;
    const char *hotspot_home, *hotspot_version; /* of the JDK whose HotSpot runs */
};

/* Reads a file or a built-in experiment. Fails, with the place and the cause, for anything that could not run.
 * `hotspot_home` is NULL, or overrides the file's. */
struct definition definition_load(const char *file_or_name, struct search_paths paths, const char *hotspot_home);

#endif
