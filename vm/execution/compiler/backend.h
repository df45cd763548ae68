/* All that the compiler asks of a processor. */
#ifndef VM_EXECUTION_COMPILER_BACKEND_H
#define VM_EXECUTION_COMPILER_BACKEND_H

#include "vm/execution/compiler/graph.h"

/* A value's place is a register below FIRST_SPILL_PLACE, or else a spill slot. */
enum { FIRST_SPILL_PLACE = 32, PLACE_COUNT = 192, NO_PLACE = PLACE_COUNT };

/* On the C stack, while compiled code runs. No value is live across a call, so all units share it. */
struct machine_state {
    struct thread *thread;
    const char *stack_limit;
    /* The rest is current while a stub has called C, which may change it. */
    struct frame *frame; /* the root */
    int64_t budget;
    uint64_t result;
    uint64_t places[PLACE_COUNT];
};

typedef void stub_entry(struct thread *thread, const void *code);
typedef void stub_return(struct thread *thread, uint64_t result);

/* Code that all units share. Where a stub calls C, runtime.h has the function. */
struct stubs {
    /* Runs `code` in thread->frame until it leaves for the interpreter. The first is for a frame that the interpreter
     * has called, and the second for one that already returns to compiled code. */
    stub_entry *call, *jump;
    /* Returns from thread->frame, which has ended, to its `resume`. */
    stub_return *resume;
    const void *call_uncompiled, *return_to_caller, *return_to_interpreter;
    const void *exits[2]; /* by is_planned */
    const void *safepoint;
};

struct register_set {
    const uint8_t *places; /* the best first */
    unsigned count;
};

struct machine_code {
    uint8_t *bytes; /* the caller frees them */
    size_t size_bytes;
};

struct occupancy;

bool backend_is_for_this_processor(void);

struct register_set backend_registers(bool is_floating);

/* `origin` is where the code will be. */
struct machine_code backend_emit_stubs(const struct vm *vm, const uint8_t *origin, struct stubs *stubs);

/* Values must have places, and snapshots exits. The code's start is its only entry. */
struct machine_code backend_emit(const struct graph *graph, const struct occupancy *occupancy,
                                 const struct stubs *stubs, const uint8_t *origin);

#endif
