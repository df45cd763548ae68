/* What replay.c, which follows control, shares with instructions.c, which knows what each instruction does. */
#ifndef EXPERIMENTS_HOTSPOT_ACTIVATION_H
#define EXPERIMENTS_HOTSPOT_ACTIVATION_H

#include "experiments/hotspot/replay.h"

struct replay {
    struct allocations *objects;
    struct bytecode *bytecode;
    enum replay_paths paths;
    struct activation *activations;
    struct pool scratch;
};

/* One frame of the unit. */
struct activation {
    const struct log_frame *frame;
    const struct flow *flow;  /* NULL if its code cannot be read */
    struct value *slots;      /* at the instruction that is being followed */
    struct value **at_target; /* by instruction: the slots on all paths to it, or NULL */
    bool *is_loop_head;
    struct value result;
    bool returns;
    UT_hash_handle hh;
};

/* Follows an inlined call once. `arguments` may have more or fewer slots than the method takes, as with method handles.
 * Returns NULL if the method's code cannot be read. */
const struct activation *replay_call(struct replay *replay, const struct log_frame *frame,
                                     const struct value *arguments, size_t slot_count);

/* Changes the activation's slots, for any instruction but a return. False if the compiled code does not go on. */
bool instruction_replay(struct replay *replay, struct activation *activation, const struct flow_insn *insn);

#endif
