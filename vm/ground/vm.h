/* The machine's context. Each part keeps its private state behind a pointer here. */
#ifndef VM_GROUND_VM_H
#define VM_GROUND_VM_H

#include <signal.h>

#include "analysis/support/memory.h"
#include "escapade/vm.h"
#include "vm/ground/dialect.h"
#include "vm/ground/events.h"
#include "vm/ground/span.h"

struct thread;

/* What the machine needs of the class library at every turn. Filled by link_start. */
struct known {
    struct class *object, *class, *string, *throwable, *thread, *reference, *cloneable, *serializable;
    struct class *object_array, *string_array, *class_array;
    struct class *primitive_arrays['Z' + 1]; /* by enum java_type */
    uint32_t string_value, string_coder, string_hash, string_hash_is_zero, reference_referent, reference_next,
        reference_discovered;
    uint32_t builder_value, builder_coder, builder_count; /* filled by intrinsic_find */
};

/* Zeroed heap memory that the interpreter takes by moving `top`. */
struct allocation_window {
    char *top, *limit;
};

static inline bool window_has_room(const struct allocation_window *window, size_t size_bytes)
{
    return size_bytes <= (size_t)(window->limit - window->top);
}

struct vm {
    char *base;
    struct allocation_window window;
    jref young_floor;    /* references from here up to the regions are young; FIRST_REGION_REF with one generation */
    jref watched_floor;  /* every store of a reference from here up takes the barrier's slow path */
    jref barrier_floor;  /* the lower of the two */
    bool heap_overdrawn; /* evictions have used the heap's reserve, so the next allocation must collect */
    bool maps_files;     /* so an access by address may fault */
    bool counting;       /* boot is over */
    bool measuring;      /* and what happens now is counted; see measure.h */
    volatile sig_atomic_t interrupted; /* requests from outside that wait for events.interrupted */
    uint64_t bytecodes;                /* up to the start of the running time slice, boot included */
    uint64_t monitor_enters[2];        /* by whether the object was in a region */

    volatile sig_atomic_t was_interrupted; /* there has been such a request */
    uint64_t pending_signals;              /* bit n - 1: signal n waits for the program's handler */
    bool handles_signals;                  /* the program has set a handler, so it can be woken from outside */
    bool is_shutting_down;                 /* on request */
    const struct thread *shutdown_thread;

    enum escapade_outcome outcome;
    int exit_status;
    char *report;                         /* why the run was stopped, or NULL */
    const struct thread *faulting_thread; /* whose stack belongs in the report, or NULL */

    struct machine_events events;
    struct class_subscriber *class_subscribers;
    const struct frame_observer *frame_observer;   /* NULL if there is none */
    const struct object_observer *object_observer; /* likewise */

    struct thread *first_thread; /* the live ones are chained by `next` */
    uint64_t released_bytes;     /* by pops and reuse, as far as the threads have reported it */

    struct escapade_vm_options options;
    struct known known;
    struct jdk *jdk;
    struct dialect dialect;
    struct jimage *image;
    struct object *statics; /* an immortal object whose fields are all static fields */
    struct space_span metadata, global_refs, global_data;
    char *metadata_top, *global_data_top;
    jref *globals_top; /* the slots from the end of the header of `statics` up to here are roots */
    uint64_t *shadow;  /* with the oracle, a word for each reference; an object's first two move with it */
    const struct insn *unprepared_entry;
    const void *uncompiled_entry;
    jref *main_group; /* a global */
    uint32_t identity_hash_state;
    struct pool pool; /* lasts as long as the machine */

    struct class_groups *groups;
    struct linker *linker;
    struct heap *heap;
    struct scheduler *scheduler;
    struct interpreter *interpreter;
    struct compiler *compiler; /* NULL if the interpreter runs alone */
    struct regions *regions;
    struct placer *placer;
    struct prover *prover;
    struct measure *measure;
    struct observers *observers;
    struct strings *strings;
    struct exceptions *exceptions;
    struct invoker *invoker;
    struct core_natives *core_natives;
    struct system_natives *system_natives;
    struct off_heap_block *off_heap;
};

/* Takes a range of addresses, with room for metadata and statics. vm_close also frees the pool. */
bool vm_open(struct vm *vm, struct escapade_error *error);
void vm_close(struct vm *vm);

static inline struct thread *threads_first(const struct vm *vm)
{
    return vm->first_thread;
}

static inline bool vm_has_user_policy(const struct vm *vm)
{
    return vm->options.policy != NULL || vm->options.extended_policy != NULL;
}

/* An empty span that has the oracle's shadow too, if there is one. */
static inline struct space_span vm_span_of_objects(const struct vm *vm, uint64_t offset, unsigned tables)
{
    return (struct space_span){.start = vm->base + offset,
                               .tables = tables | (vm->shadow != NULL ? WITH_TABLE(TABLE_SHADOW) : 0)};
}

/* Zeroed and 8-byte aligned, in the metadata space. */
void *vm_new_metadata(struct vm *vm, size_t size_bytes);

/* Likewise, at the start of a cache line. */
void *vm_new_aligned_metadata(struct vm *vm, size_t size_bytes);

/* The offset in vm->statics of a new, zeroed static field. */
uint32_t vm_new_static_ref(struct vm *vm);
uint32_t vm_new_static_data(struct vm *vm, size_t size_bytes);

/* End the run from any thread. Stacks and regions stay as they are, for the counters. */
_Noreturn void vm_exit(struct thread *thread, int status);
__attribute__((format(printf, 3, 4))) _Noreturn void vm_stop(struct thread *thread, enum escapade_outcome outcome,
                                                             const char *format, ...);

/* Of one of the options' lists, which end with NULL and may be NULL. */
static inline size_t texts_count(const char *const *texts)
{
    size_t count = 0;
    while (texts != NULL && texts[count] != NULL)
        count++;
    return count;
}

uint64_t vm_now_ns(void);

/* What else the system runs meanwhile is no part of this clock. */
uint64_t vm_cpu_ns(void);

#endif
