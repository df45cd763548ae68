/* What a unit keeps of its snapshots: how to write the interpreter's frames from registers and spill slots. */
#ifndef VM_EXECUTION_COMPILER_RUNTIME_EXIT_H
#define VM_EXECUTION_COMPILER_RUNTIME_EXIT_H

#include "vm/execution/compiler/unit.h"

enum source_kind { FROM_PLACE, FROM_CONSTANT, FROM_OBJECT };

/* As struct saved_value. A wide constant takes two. */
struct exit_value {
    uint32_t source; /* a place, the bits, or an index into the exit's objects */
    uint16_t offset;
    unsigned holder : 8;
    unsigned size_bytes : 4;
    enum saved_role role : 2;
    enum source_kind kind : 2;
};

struct exit_object {
    const struct allocation *allocation;
    uint32_t lock_count;
};

struct exit {
    struct unit *unit;
    const struct scope *scope;
    const struct insn *pc;
    const struct exit_object *objects;
    union {
        const struct allocation *allocation; /* at an allocation */
        const struct insn *resume_at;        /* at a poll */
    };
    int16_t pending_charge;
    uint16_t value_count;
    uint8_t object_count, owning_depth;
    bool is_poll;
    struct exit_value values[];
};

/* Gives each snapshot of the graph its exit. */
void exits_make(const struct graph *graph, struct unit *unit);

/* Makes the thread's frames and budget what they would be in the interpreter, but with null for virtual objects. */
void exit_write_frames(const struct machine_state *machine, const struct exit *exit);

/* Puts what the virtual objects refer to in new handles, and returns the first. */
const jref *exit_hold_fields(const struct machine_state *machine, const struct exit *exit);

/* Takes the references back from the frames and those handles, where a collection has moved them. */
void exit_read_back(struct machine_state *machine, const struct exit *exit, const jref *held);

/* Makes the virtual objects real, and puts them in the frames that have been written. May collect. */
void exit_rebuild_objects(struct machine_state *machine, const struct exit *exit);

#endif
