/* Translated methods.
 *
 * A frame holds the locals, then the operand stack, in 32-bit slots. Translated code names slots directly, so a value
 * that the bytecode would push may stay in its local. Each instruction has an exact map of the slots that are roots
 * when it begins. A call also has a map for while its callee runs, which leaves out the arguments. */
#ifndef VM_GROUND_CODE_H
#define VM_GROUND_CODE_H

#include "analysis/flow/flow.h"
#include "vm/ground/implementation.h"
#include "vm/ground/operations.h"

struct switch_case {
    int32_t key, jump, charge;
};

/* Keys ascend, and in a dense table by one. The default follows the last case. */
struct switch_table {
    uint32_t count;
    struct switch_case cases[];
};

enum { CALL_UNITS = 2, LISTED_ARGUMENTS = 6, JUMP_SCALE = 8 };

/* One unit of code. Calls, switches, intrinsics and wide constants take a second.
 * A jump is in units of JUMP_SCALE bytes. Its charge keeps the count of bytecodes exact: the index that it leaves
 * from, plus one, less the index that it goes to. A return charges its index plus one. */
struct insn {
    union {
        struct {
            const void *handler;
            union {
                struct {
                    uint16_t a, b;
                };
                struct {
                    uint8_t is_loop, compilations; /* of a point of entry */
                };
                int32_t far_charge;
            };
            union {
                struct {
                    uint16_t c, d;
                };
                struct {
                    int16_t jump, charge;
                };
                int32_t value;
                int32_t countdown; /* of DO_COUNT: the arrivals until the compiler is told */
                uint32_t id;
            };
        };
        struct {
            uint32_t target; /* a method's id, a vtable index or a site's id */
            uint32_t extra;
            uint16_t more_arguments[LISTED_ARGUMENTS - 2];
        };
        int64_t wide;
        intrinsic_function *intrinsic;
        const struct switch_table *table;
    };
};

/* All that running needs to know of a unit's instruction, so that the flow, which is many times larger, can go. */
struct insn_origin {
    uint32_t index; /* in the flow */
    uint16_t bci, operand;
    enum operation operation : 12;
    enum opcode opcode : 8;
    unsigned pops : 10;
    unsigned pushes : 2; /* if it gives one value */
};

enum { PROFILED_CLASSES = 2 };

/* What an instruction has done since its method became warm. */
struct insn_profile {
    const void *handler; /* NULL unless it begins a block or is a call whose first argument is watched */
    uint32_t count;
    uint32_t class_ids[PROFILED_CLASSES], hits[PROFILED_CLASSES]; /* of the first receivers */
    enum { WATCHES_NOTHING, WATCHES_RECEIVER, WATCHES_BOXED } watches : 8;
    bool has_other_target;            /* than that of the first class */
    bool has_cached_box, has_new_box; /* the library's own profile of these is that of all its callers */
};

struct code {
    struct insn *insns;
    struct insn_origin *origins; /* by unit */
    const uint64_t *maps;        /* by unit; a call's second unit has the map for while it runs */
    const uint32_t *unit_of;     /* by flow index; NULL unless the method has handlers */
    uint32_t unit_count, map_words;
    uint16_t frame_slots; /* even */
    uint16_t lock_slot;   /* 0 unless synchronized */
    uint16_t shadow_base; /* with --roots=slots, a slot for each local that keeps the reference in it; otherwise 0 */
    uint8_t stable_parameters;    /* the reference parameters among the first slots that are never assigned */
    uint8_t watchers;             /* of its pushes and pops */
    bool has_bytecode;            /* that it runs */
    bool is_visible;              /* as a frame: it runs bytecode, and stack traces show it */
    bool is_stepped;              /* by a tracer: every value is in the slot that the JVM specification gives it */
    bool has_declined;            /* its intrinsic has */
    struct insn_profile *profile; /* by unit; NULL until the method is warm */
    struct method_record *record; /* private to vm/execution/compiler */
    struct implementation implementation;
    const struct parameter_layout *layout;
    const char *defect; /* why its bytecode cannot run */
};

static inline const uint64_t *code_map_at(const struct code *code, const struct insn *pc)
{
    return code->maps + (size_t)(pc - code->insns) * code->map_words;
}

static inline const struct insn_origin *code_origin_at(const struct code *code, const struct insn *pc)
{
    return &code->origins[pc - code->insns];
}

static inline uint32_t code_index_at(const struct code *code, const struct insn *pc)
{
    return code_origin_at(code, pc)->index;
}

static inline uint32_t code_bci_at(const struct code *code, const struct insn *pc)
{
    return code->has_bytecode ? code_origin_at(code, pc)->bci : 0;
}

static inline bool code_starts_with_intrinsic(const struct code *code)
{
    return code->origins[0].operation >= DO_INTRINSIC_VOID && code->origins[0].operation <= DO_INTRINSIC_WIDE;
}

/* The slot of one of a call's `count` argument slots. */
static inline unsigned call_argument(const struct insn *call, unsigned count, unsigned index)
{
    if (count > LISTED_ARGUMENTS)
        return call->c + index;
    return index == 0 ? call->c : index == 1 ? call->d : call[1].more_arguments[index - 2];
}

#endif
