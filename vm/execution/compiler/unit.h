/* What the compiler keeps while the machine runs. */
#ifndef VM_EXECUTION_COMPILER_UNIT_H
#define VM_EXECUTION_COMPILER_UNIT_H

#include "vm/execution/compiler/backend.h"
#include "vm/execution/compiler/code_space.h"
#include "vm/execution/compiler/outline.h"

enum { OBJECTS_OF_A_RARE_EXIT = 64 }; /* an exit costs about as much as this many allocations */

/* Of a method that is warm, or has been looked at for inlining. */
struct method_record {
    struct method *method;
    struct outline outline;
    uint32_t unit_size;     /* of the graph that its calls run; 0 if there is none */
    bool avoids_rare_exits; /* since those of one of its units were not rare */
    struct pool pool;
    struct method_record *next;
};

/* The machine code of one point of entry. A unit that has been replaced stays, for the frames that still run it. */
struct unit {
    struct method *method;
    struct insn *entry;
    uint32_t code_offset;
    uint32_t size;           /* see struct graph */
    uint64_t patience;       /* the exits that it may take before it is compiled again */
    uint64_t exit_count;     /* since its patience was renewed */
    uint64_t replaced_count; /* the sum of its tallies at that time */
    uint32_t waiting_count;  /* threads that are at one of its safepoints */
    bool has_rare_exits;     /* for paths that would let an object out */
    bool is_discarded;       /* with its code and its tallies; the last thread that waits frees it */
    struct unit_tally {
        struct scalar_tally *tally;
        struct unit_tally *next;
    } * tallies;
    struct pool pool;
    struct unit *next;
};

struct compiler {
    struct code_space space;
    struct stubs stubs;
    struct unit *units;
    struct unit *discarded; /* that threads still wait in */
    struct method_record *records;
    struct class_subscriber subscriber;
    uint64_t stress_count;
    struct escapade_compiler_stats stats;
};

/* The method must have bytecode that it runs. */
struct method_record *compiler_record_of(struct vm *vm, struct method *method);

/* Returns NULL if the unit is past a limit. */
struct unit *compile(struct thread *thread, struct method *method, struct insn *entry);

void unit_free(struct unit *unit);

/* Counts an exit, and sends a unit that takes too many back to the interpreter. */
void compiler_note_exit(struct thread *thread, struct unit *unit, bool is_planned, bool rebuilds_objects);

/* The last thread has left a unit that is discarded. */
void compiler_release(struct compiler *compiler, struct unit *unit);

#endif
