/* Runs a Java program and counts where its objects go. */
#ifndef ESCAPADE_VM_H
#define ESCAPADE_VM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "escapade/error.h"
#include "escapade/placement.h"
#include "escapade/policy.h"

enum escapade_collector { ESCAPADE_GC_GENERATIONAL, ESCAPADE_GC_SEMISPACE };
enum escapade_roots { ESCAPADE_ROOTS_LIVE, ESCAPADE_ROOTS_SLOTS };
enum escapade_stream { ESCAPADE_STREAM_NONE, ESCAPADE_STREAM_OUTPUT, ESCAPADE_STREAM_ERROR };
enum escapade_signal_action { ESCAPADE_SIGNAL_DEFAULT, ESCAPADE_SIGNAL_IGNORED, ESCAPADE_SIGNAL_HANDLED };

#define ESCAPADE_NO_LIMIT UINT64_MAX

struct escapade_amount {
    uint64_t objects;
    uint64_t bytes;
};

/* One collection. Times and totals run from the loading of the main class. */
struct escapade_collection {
    uint64_t index;
    bool full;
    const char *cause; /* in HotSpot's words where it has any, such as "Allocation Failure" */
    uint64_t start_ns;
    uint64_t pause_ns;
    uint64_t bytecodes;
    uint64_t used_before_bytes;
    uint64_t used_after_bytes;
    uint64_t capacity_bytes;
    bool is_measured;                             /* false outside the calls that `measure` names */
    uint64_t unmeasured_ns, unmeasured_bytecodes; /* if so, the parts of start_ns and bytecodes that were outside */
};

/* A placement policy replaces the analysis. Its answers are claims: the machine evicts an object that outlives its
 * frame, or with `check` stops and reports the violation. */
struct escapade_policy {
    /* Decides for objects of `type` made at chain[0], called from chain[1], and so on. ESCAPADE_PLACE_STACK puts them
     * in the frame of chain[length - 1]; ESCAPADE_PLACE_CALLER asks again with one more caller. Answers are cached. */
    enum escapade_placement (*place)(void *context, const char *type, const struct escapade_location *chain,
                                     size_t length);
    void *context;
};

/* What the class library is to print before the program starts, as `java` has it do. */
struct escapade_queries {
    enum escapade_stream version;
    const char *settings; /* a section of -XshowSettings, such as "all", or NULL */
    bool lists_modules;
    const char *described_module; /* or NULL */
};

/* Start from escapade_vm_default_options(): later versions add fields. Strings must outlive the machine. */
struct escapade_vm_options {
    const char *jdk_home;
    const char *class_path; /* colon-separated, wildcards expanded; unused with is_jar */
    const char *main;       /* a dotted class name, or a path with is_jar; NULL to answer the queries only */
    bool is_jar;
    bool is_module;                    /* main is "module" or "module/class"; the property jdk.module.path finds it */
    bool enable_preview;               /* run classes that use the JDK's preview features */
    const char *const *arguments;      /* NULL-terminated, or NULL */
    const char *const *properties;     /* "key=value"; NULL-terminated, or NULL */
    const char *const *assertions;     /* -ea, -da, -esa and -dsa options as typed; NULL-terminated, or NULL */
    const char *boot_class_path;       /* as after -Xbootclasspath/a:, or NULL */
    const char *const *module_patches; /* "module=path"; NULL-terminated, or NULL */
    struct escapade_queries queries;
    bool is_dry_run; /* find the main method, and do not call it */

    enum escapade_escape_mode escape;
    const struct escapade_policy *policy; /* NULL for the mode's own */
    enum escapade_collector collector;
    enum escapade_roots roots;
    uint64_t max_heap_bytes;     /* by default a quarter of the memory that the process may use */
    uint64_t initial_heap_bytes; /* 0 to choose */
    uint64_t young_bytes;        /* 0 to choose */
    uint64_t stack_bytes;
    uint64_t region_bytes;
    uint64_t gc_stress; /* collect at every Nth allocation; 0 for never */
    bool check;
    bool eager;
    bool oracle;
    bool record_stacks;         /* fills escapade_stats.stacks, at a cost in time */
    const char *assert_no_heap; /* a glob over Class.name, or NULL */

    void (*on_collection)(void *context, const struct escapade_collection *collection);
    void (*on_warning)(void *context, const char *text); /* of a fault in the program that does not end the run */
    void (*on_class_load)(void *context, const char *class_name, const char *source);
    /* The program has called sun.misc.Signal.handle. Pass a signal that it handles to escapade_vm_signal. */
    void (*on_signal_action)(void *context, int signal_number, enum escapade_signal_action action);
    void *context;

    bool lazy;          /* decide a site only once it has allocated 64 KiB */
    bool count_loading; /* fills the members `loading` of the statistics, at a cost in time */

    const char *measure;    /* a glob over Class.name, or NULL: count only while a call of such a method runs */
    uint64_t warm_up_calls; /* the first outermost calls that `measure` or assert_no_heap leaves out */

    uint64_t max_distance;     /* in frames above the allocating one; by default ESCAPADE_NO_LIMIT */
    uint64_t max_object_bytes; /* of an object in a region; by default ESCAPADE_NO_LIMIT */
    bool no_reuse;             /* region memory comes back only at a pop */
    bool count_sizes;          /* fills escapade_stats.sizes, at a cost in time */

    const struct escapade_extended_policy *extended_policy; /* in place of `policy`, or NULL */

    /* For RuntimeMXBean.getInputArguments; NULL-terminated. NULL stands for the properties and the assertions. */
    const char *const *input_arguments;

    bool count_lines;            /* fills escapade_stats.lines, at a cost in time */
    const char *const *lines_of; /* globs over Class.name, NULL-terminated: the user's code; NULL for all but the JDK */

    bool no_finalization;        /* as after --finalization=disabled */
    uint64_t max_metadata_bytes; /* as -XX:MaxMetaspaceSize; by default ESCAPADE_NO_LIMIT */
    bool no_class_unloading;     /* as after -Xnoclassgc */

    bool no_compiler;          /* as after -Xint */
    bool no_scalars;           /* compiled code replaces no object by scalars */
    uint64_t compile_after;    /* calls of a method; a loop takes a few times as many rounds */
    uint64_t exit_stress;      /* compiled code leaves for the interpreter at every Nth chance; 0 for never */
    const char *show_compiled; /* a glob over Class.name, or NULL: on_listing gets such a unit after each pass */
    void (*on_listing)(void *context, const char *text);
    void (*on_machine_code)(void *context, const void *start, size_t size_bytes, const char *name);
};

/* Oracle counts. Element k holds the bytes whose last owner was k frames above the allocating one. */
struct escapade_lifetimes {
    const uint64_t *bytes_by_distance;
    size_t distance_count;
    uint64_t never_bytes;  /* reached a static, another thread or main's own frame */
    uint64_t main_bytes;   /* the part of those that went no further than main's frame */
    uint64_t thrown_bytes; /* were thrown, or reachable from a thrown object, before any static reached them */
    const uint64_t *fitting_bytes_by_distance; /* the parts of bytes_by_distance that a region could have held */
    uint64_t shared_bytes;                     /* were seen by a thread other than the one that allocated them */
    uint64_t traced_bytes, copied_bytes;       /* the work of collections and evictions on these objects */
};

/* The share of bytes that are still reachable after at most max_age_bytes of further allocation, and more than half of
 * that. The first class begins at 0. */
struct escapade_survival {
    uint64_t max_age_bytes;
    double live_share;
};

/* The part of a site's or a run's counts that went to loading, verifying and linking classes and call sites, and to
 * initializing the JDK's classes. The rest is the program's own. */
struct escapade_loading {
    struct escapade_amount heap, stack, evicted;
    struct escapade_lifetimes oracle;
};

struct escapade_site_stats {
    struct escapade_location at;
    const char *type; /* as in Java source, with a dotted package */
    bool in_library;  /* the site is in the JDK */
    enum escapade_placement placement;
    const char *reason;
    const char *reason_kind; /* a short name for the class of reasons, for totals */
    struct escapade_amount heap, stack, evicted;
    struct escapade_amount forbidden; /* heap allocation during a call that matches assert_no_heap */
    struct escapade_lifetimes oracle;
    bool is_unproved; /* the reason for the heap is something that the analysis could not see, or a guess */
    const struct escapade_step *path; /* from the site to where the object leaves; may be empty */
    size_t path_length;
    struct escapade_loading loading;
};

/* As in escapade_site_stats. */
struct escapade_line_counts {
    struct escapade_amount heap, stack, evicted, forbidden;
    struct escapade_lifetimes oracle;
    struct escapade_loading loading;
};

/* What one site allocated for one line. */
struct escapade_line_site {
    size_t site; /* an index into escapade_stats.sites */
    struct escapade_line_counts counts;
    /* As in escapade_site_stats, but of this line's objects. `reason` is NULL if all of them went to loading. */
    enum escapade_placement placement;
    const char *reason, *reason_kind;
    bool is_unproved;
    const struct escapade_step *path;
    size_t path_length;
};

/* What was allocated while this line's was the innermost frame of the user's code. The lines add up to the totals. */
struct escapade_line_stats {
    struct escapade_location at; /* one of the line's instructions */
    bool is_remainder;           /* no line: what was allocated with none of the user's code on the stack */
    struct escapade_line_counts counts;
    const struct escapade_line_site *sites;
    size_t site_count;
};

struct escapade_stack_frame {
    struct escapade_location at;
    bool in_library;
};

/* Heap allocation by one site under one call stack, innermost frame first. */
struct escapade_stack_stats {
    size_t site; /* an index into escapade_stats.sites */
    const struct escapade_stack_frame *frames;
    size_t frame_count;
    struct escapade_amount heap;
    bool is_loading; /* with count_loading; never set for what began in a region */
};

/* The number of evictions under intra and inter, by what allows each. */
struct escapade_excuses {
    uint64_t late_class;  /* a class that loaded later voided the proof, or one that it needed was unloaded */
    uint64_t full_region; /* the holder went to the heap for lack of room */
    uint64_t cold_holder; /* under `lazy`, the holder's site was not decided yet */
    uint64_t limit;       /* a limit kept the holder on the heap */
};

/* The objects of more than half of max_bytes, and at most that. */
struct escapade_size_class {
    uint64_t max_bytes;
    struct escapade_amount heap, stack;
};

struct escapade_monitors {
    uint64_t enters;   /* by monitorenter and synchronized methods, nested ones included */
    uint64_t on_stack; /* of those, on an object that was in a region */
    /* With the oracle: on an object that never left the frame that allocated it, and that no other thread saw. */
    uint64_t on_frame_local, on_thread_local;
};

/* Of the whole run, whatever is measured. */
struct escapade_compiler_stats {
    uint64_t units, code_bytes, compile_ns;
    uint64_t exits; /* from compiled code to the interpreter, in the middle of a unit */
};

struct escapade_stats {
    uint64_t bytecodes, run_ns, analysis_ns;
    struct escapade_amount heap, stack, evicted; /* evicted is the part of heap that began in a region */
    uint64_t region_peak_bytes;                  /* of all threads together */
    uint64_t collections, traced_bytes, copied_bytes, pause_ns, max_pause_ns;
    uint64_t max_heap_bytes, start_used_bytes, end_used_bytes;
    uint64_t asserted_calls; /* calls of methods that match assert_no_heap */
    struct escapade_lifetimes oracle;
    const struct escapade_site_stats *sites;
    size_t site_count;
    const struct escapade_stack_stats *stacks;
    size_t stack_count;
    uint64_t reference_collections; /* the part of collections with the cause "Awaited References" */
    struct escapade_excuses excused_evictions;
    struct escapade_loading loading;

    uint64_t warm_up_calls;  /* the calls that were left out, which may be fewer than were asked for */
    uint64_t measured_calls; /* outermost calls of methods that match `measure`, after those */
    /* Element k is the part of `stack` that the frame k above the allocating one owned. */
    const struct escapade_amount *stack_by_distance;
    size_t distance_count;
    struct escapade_amount reused; /* the part of `stack` that was freed while its frame ran on */
    const struct escapade_size_class *sizes;
    size_t size_count;
    struct escapade_monitors monitors;
    const struct escapade_survival *survival; /* with the oracle, estimated from survival_samples censuses */
    size_t survival_count;
    uint64_t survival_samples;
    const struct escapade_line_stats *lines; /* by class, line and method */
    size_t line_count;
    struct escapade_amount scalar; /* the part of `stack` that compiled code replaced by scalars */
    struct escapade_compiler_stats compiler;
    uint64_t run_cpu_ns; /* the CPU time used during run_ns */
    uint64_t compile_ns; /* the part of run_ns spent compiling */
};

enum escapade_outcome {
    ESCAPADE_EXITED,         /* the program ended, with *exit_status */
    ESCAPADE_NOT_STARTED,    /* the JDK or the main class is unusable */
    ESCAPADE_DEADLOCKED,     /* no thread can ever run again; escapade_vm_report has their stacks */
    ESCAPADE_VIOLATION,      /* `check` found the region invariant broken; escapade_vm_report says where */
    ESCAPADE_INTERRUPTED,    /* by escapade_vm_interrupt or escapade_vm_shut_down */
    ESCAPADE_REFUSED_MEMORY, /* the system refused room for an eviction; escapade_vm_report names the limit */
};

struct escapade_vm;

struct escapade_vm_options escapade_vm_default_options(void);

/* Returns NULL and fills *error if the options are impossible or the JDK is unsupported. */
struct escapade_vm *escapade_vm_create(const struct escapade_vm_options *options, struct escapade_error *error);

/* Boots the class library and runs the program, once. The program uses the process's standard streams. */
enum escapade_outcome escapade_vm_run(struct escapade_vm *vm, int *exit_status);

/* Why a run did not end in ESCAPADE_EXITED. May span lines. */
const char *escapade_vm_report(const struct escapade_vm *vm);

/* Makes escapade_vm_run return soon. Safe in a signal handler. */
void escapade_vm_interrupt(struct escapade_vm *vm);

/* Likewise, but first runs the program's shutdown hooks, which may take any time. A program that exits by itself
 * before they end, or in one of them, still gives ESCAPADE_EXITED. */
void escapade_vm_shut_down(struct escapade_vm *vm);

/* These let the run go on, and are safe in a signal handler too. The first has the program's handler of the signal
 * called. The second gives on_warning the state and the stack of every thread. */
void escapade_vm_signal(struct escapade_vm *vm, int signal_number);
void escapade_vm_dump_threads(struct escapade_vm *vm);

/* The counters of the finished run. They belong to the machine. */
const struct escapade_stats *escapade_vm_stats(struct escapade_vm *vm);

void escapade_vm_destroy(struct escapade_vm *vm);

const char *escapade_collector_name(enum escapade_collector collector);
const char *escapade_roots_name(enum escapade_roots roots);

#endif
