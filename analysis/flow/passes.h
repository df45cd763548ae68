/* The passes of flow_build, in the order in which they run. The verifier starts from the first one's result.
 * Each returns false after filling the error. */
#ifndef ANALYSIS_FLOW_PASSES_H
#define ANALYSIS_FLOW_PASSES_H

#include "analysis/classfile/descriptor.h"
#include "analysis/classfile/limits.h"
#include "analysis/flow/flow.h"

#define NO_INSN UINT32_MAX

/* A method's instructions while they are being worked on. */
struct flow_draft {
    const struct classfile *file;
    const struct member_info *method;
    struct pool *pool;    /* for the result */
    struct pool *scratch; /* for what is not needed after the last pass */
    struct escapade_error *error;
    struct flow_insn *insns;
    uint32_t insn_count;
    uint32_t *index_at; /* by bci, up to the code's length: the index as decoded, or NO_INSN inside an instruction */
    bool has_subroutines;
    uint64_t steps;
};

/* Both name the method; the first also the offset. */
__attribute__((format(printf, 4, 5), cold)) bool
flow_fail(const struct flow_draft *draft, enum escapade_error_kind kind, uint32_t bci, const char *format, ...);
__attribute__((cold)) bool flow_too_complex(const struct flow_draft *draft, const char *what);

/* Counts work towards LIMIT_FLOW_STEPS. */
static inline bool flow_spend(struct flow_draft *draft, uint64_t steps)
{
    draft->steps += steps;
    return draft->steps <= LIMIT_FLOW_STEPS || flow_too_complex(draft, "the effort of following its control flow");
}

/* Decodes every instruction, reachable or not, and checks its operands (JVMS 4.9.1). */
bool flow_decode(struct flow_draft *draft);

/* Gives each jsr its own copy of its subroutine. A target that does not exist is left as NO_INSN. */
bool flow_copy_subroutines(struct flow_draft *draft);

/* Infers frame types, depths and flow->references, and drops the instructions that cannot be reached. */
bool flow_infer_types(struct flow_draft *draft, struct flow *flow);

bool flow_infer_liveness(struct flow_draft *draft, struct flow *flow);

/* Rewrites the targets of a run of instructions through `new_index`, in fresh switch and handler tables. */
bool flow_retarget(struct flow_draft *draft, struct flow_insn *insns, uint32_t count, const uint32_t *new_index);
void flow_mark_targets(struct flow_draft *draft);

/* The operand types of an instruction whose opcode alone decides them, as descriptor letters with the top of the stack
 * last; L stands for any reference. */
struct flow_effect {
    char pops[4], push;
};

extern const struct flow_effect flow_effects[OPCODE_COUNT];

/* The type that xLOAD or xSTORE moves. */
static inline enum java_type flow_local_type(enum opcode opcode)
{
    return (enum java_type) "IJFDL"[opcode - (opcode >= OP_ISTORE ? OP_ISTORE : OP_ILOAD)];
}

/* The descriptor of the value that LDC or LDC2_W loads from a constant; NULL if it is not loadable. */
const char *flow_constant_descriptor(const struct classfile *file, uint32_t index);

/* For POP to SWAP: the slots that must not be the second half of a value are the deepest and this one. */
unsigned flow_shuffle_split(enum opcode opcode);

#endif
