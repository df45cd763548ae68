/* The form that the passes work on: blocks of nodes in static single assignment.
 *
 * A unit is a root frame and the frames inlined above it, each at a fixed offset. No value is live across a call: all
 * are stored in their frames first. A reference that is live across any other node that may collect is in that node's
 * snapshot. A branch's successors have no other predecessor. */
#ifndef VM_EXECUTION_COMPILER_GRAPH_H
#define VM_EXECUTION_COMPILER_GRAPH_H

#include "vm/execution/placement/scalars.h"
#include "vm/ground/frame.h"

/* A reference is an int. */
enum value_type { VALUE_NONE, VALUE_INT, VALUE_LONG, VALUE_FLOAT, VALUE_DOUBLE };

static inline bool type_is_wide(enum value_type type)
{
    return type == VALUE_LONG || type == VALUE_DOUBLE;
}

static inline bool type_is_floating(enum value_type type)
{
    return type >= VALUE_FLOAT;
}

static inline enum value_type type_with(bool is_wide, bool is_floating)
{
    return is_floating ? (is_wide ? VALUE_DOUBLE : VALUE_FLOAT) : (is_wide ? VALUE_LONG : VALUE_INT);
}

/* Each follows or precedes its opposite, in the order of the if<cond> instructions. The last four are unsigned. For
 * floating values there are only the first six, and of those IF_NE, IF_GE and IF_GT hold for NaN. */
enum condition { IF_EQ, IF_NE, IF_LT, IF_GE, IF_GT, IF_LE, IF_BELOW, IF_NOT_BELOW, IF_ABOVE, IF_NOT_ABOVE };

static inline enum condition condition_opposite(enum condition condition)
{
    return condition ^ 1;
}

enum node_trait {
    IS_IMMEDIATE = 1, /* in no block, and made where it is used */
    IS_REMOVABLE = 2, /* if nothing uses it */
    HAS_EFFECT = 4,   /* so that the interpreter cannot run again what came before it */
};

/* Name, traits. The comments name the inputs in order. `constant`, `width`, `condition` and the members of the union
 * are those of struct node. */
/* clang-format off */
#define NODE_KINDS(X)                                                                                                  \
    X(CONSTANT, IS_IMMEDIATE)                                                                                          \
    X(FRAME, IS_IMMEDIATE)    /* the address `constant` bytes above the root frame */                                  \
    X(UNKNOWN, 0)             /* in no block: an identity to hang facts on */                                          \
    X(VIRTUAL, 0)             /* in no block: an object that is replaced by scalars */                                 \
    X(PHI, IS_REMOVABLE)      /* one for each predecessor */                                                           \
    X(ADD, IS_REMOVABLE) X(SUB, IS_REMOVABLE) X(MUL, IS_REMOVABLE)                                                     \
    X(DIV, IS_REMOVABLE) X(REM, IS_REMOVABLE) /* an integer divisor is not 0; REM is for integers only */              \
    X(SHL, IS_REMOVABLE) X(SHR, IS_REMOVABLE) X(USHR, IS_REMOVABLE)                                                    \
    X(AND, IS_REMOVABLE) X(OR, IS_REMOVABLE) X(XOR, IS_REMOVABLE)                                                      \
    X(NARROW, IS_REMOVABLE)   /* an int, to `width` and back */                                                        \
    X(CONVERT, IS_REMOVABLE)  /* as the instructions i2l to d2f do */                                                  \
    X(BITCAST, IS_REMOVABLE)                                                                                           \
    X(SQUARE_ROOT, IS_REMOVABLE)                                                                                       \
    X(COMPARE, IS_REMOVABLE)  /* left, right: -1, 0, 1, or `constant` for NaN */                                       \
    X(SELECT, IS_REMOVABLE)   /* left, right, if so, if not; all integers */                                           \
    X(LOAD_SLOT, IS_REMOVABLE) /* at `constant` bytes above the root frame */                                          \
    X(LOAD, IS_REMOVABLE)     /* reference, index: at the object plus `constant` plus the index << `shift` */          \
    X(INSTANCE_OF, IS_REMOVABLE) /* reference: whether it is a `class` */                                              \
    X(SELECT_METHOD, IS_REMOVABLE) /* class id: the id of what it runs for `method`, or 0 if that is not cached */     \
    X(PURE_CALL, IS_REMOVABLE) /* of `function`, which takes and gives longs */                                        \
    X(STORE_SLOT, HAS_EFFECT) /* value */                                                                              \
    X(STORE, HAS_EFFECT)      /* reference, index, value */                                                            \
    X(STORE_REFERENCE, HAS_EFFECT) /* likewise, through the barrier; exits if the value must be evicted */             \
    X(CHARGE, HAS_EFFECT)     /* takes `constant` from the budget */                                                   \
    X(INCREMENT, HAS_EFFECT)  /* of the count at the address `constant` */                                             \
    X(ENTER, 0)               /* exits unless the stack and the budget have room for the unit */                       \
    X(GUARD, 0)               /* left, right: exits unless `condition` holds */                                        \
    X(CHECK_CAST, 0)          /* reference: exits unless it is null or a `class` */                                    \
    X(CHECK_STORE, 0)         /* array, value: exits unless the array can hold it */                                   \
    X(CHECK_OUTLIVES, 0)      /* reference: exits if the frame at `constant` owns it */                                \
    X(STRESS, 0)              /* exits now and then */                                                                 \
    X(POP, HAS_EFFECT)        /* reference: as CHECK_OUTLIVES, and then frees the frame's objects */                   \
    X(LOCK, HAS_EFFECT) X(UNLOCK, HAS_EFFECT) /* reference: exits if another thread is involved */                     \
    X(INTRINSIC, HAS_EFFECT)  /* runs `intrinsic` on the slots at `constant`: whether it declined */                   \
    X(ALLOCATE, HAS_EFFECT)   /* length; may collect */                                                                \
    X(POLL, HAS_EFFECT)       /* charges, and yields if the budget is overdrawn; may collect */                        \
    X(CALL, HAS_EFFECT)       /* method id: runs the frame at `constant` */                                            \
    X(JUMP, 0)                                                                                                         \
    X(BRANCH, 0)              /* left, right: to the first successor if `condition` holds */                           \
    X(SWITCH, 0)              /* key */                                                                                \
    X(RETURN, 0)              /* result, if there is one */                                                            \
    X(EXIT, 0)
/* clang-format on */

#define AS_NODE_KIND(name, traits) NODE_##name,
enum node_kind { NODE_KINDS(AS_NODE_KIND) NODE_KIND_COUNT };
#undef AS_NODE_KIND

extern const uint8_t node_traits[NODE_KIND_COUNT];

/* A frame of the unit. It lasts as long as the unit. */
struct scope {
    const struct scope *caller; /* NULL for the root */
    struct method *method;
    const struct insn *call; /* in the caller */
    uint32_t offset;         /* in bytes, above the root frame */
    uint16_t depth;
    uint16_t first_slot; /* the slots of the frames below */
};

static inline uint32_t scope_slot_offset(const struct scope *scope, unsigned slot)
{
    return scope->offset + (uint32_t)(sizeof(struct frame) + slot * sizeof(uint32_t));
}

enum allocation_form {
    ALLOCATE_PLAINLY,    /* on the heap, with no look at a context */
    ALLOCATE_DECLINED,   /* on the heap, by a known context */
    ALLOCATE_OWNED,      /* in a known frame */
    ALLOCATE_BY_WALK,    /* as the interpreter does; the frames' headers and stable parameters are written */
    ALLOCATE_AT_LEISURE, /* a lambda or a nest of arrays, wholly at the safepoint */
};

/* It lasts as long as the unit. */
struct allocation {
    enum allocation_form form;
    struct scalar_object object; /* size_bytes is 0 for an array of unknown length */
    struct context *context;
    const struct insn *pc; /* the anchor in the owner, or else the instruction itself */
    uint32_t frame_offset; /* of that frame */
};

enum saved_role {
    SAVED_PRIMITIVE,
    SAVED_ROOT,
    SAVED_DEAD_PARAMETER, /* see frame_parameter_class_id */
};

/* A value that belongs in a slot or in a field of a virtual object. */
struct saved_value {
    struct node *value;
    uint32_t offset; /* from the root frame, or in the object */
    uint8_t holder;  /* 0 for a frame; otherwise one more than an index into the snapshot's objects */
    enum saved_role role : 8;
    uint8_t size_bytes;
};

struct saved_object {
    const struct node *node;
    uint32_t lock_count;
};

/* What it takes to go on in the interpreter, before an instruction. It leaves out the slots that are already right. */
struct snapshot {
    const struct scope *scope;
    const struct insn *pc;
    int32_t pending_charge;
    uint16_t owning_depth; /* the frames below this depth have a state already, and may own objects */
    uint16_t value_count, object_count;
    struct saved_value *values;
    struct saved_object *objects;
    const struct exit *exit; /* made from it once values have their places */
    uint32_t labels[2];      /* the back end's, by is_planned */
};

/* The cases of a switch. Keys ascend; other keys go to the first successor. */
struct switch_targets {
    uint32_t count;
    struct switch_target {
        int32_t key;
        uint32_t successor;
    } cases[];
};

enum { MOST_INPUTS = 4 }; /* but for a phi */

struct node {
    enum node_kind kind : 8;
    enum value_type type : 8;
    enum condition condition : 8;
    enum access_width width : 8;
    uint8_t shift;
    bool is_planned;  /* its exit is no sign that the profile was wrong */
    bool is_non_null; /* its first input, for a type test */
    bool is_used;
    uint32_t input_count;
    uint32_t number; /* in the order of the blocks, once they are numbered */
    struct node **inputs;
    int64_t constant; /* an int's or a float's bits are sign-extended */
    union {
        const struct class *class;
        const struct method *method;
        const struct allocation *allocation;
        const struct switch_targets *targets;
        const struct insn *resume_at; /* after a poll */
        intrinsic_function *intrinsic;
        int64_t (*function)(int64_t left, int64_t right);
    };
    struct snapshot *snapshot;
    struct basic_block *block;
    struct node *next;
    struct node *replacement;
    uint16_t place; /* see backend.h */

    /* The builder's. Nodes with one identity have the same value, or refer to the same object. */
    uint32_t epoch;
    struct node *identity;
    const struct fact *facts;
    struct node *inline_inputs[MOST_INPUTS];
};

struct basic_block {
    uint32_t number, depth; /* the second in the tree of dominators */
    struct basic_block *dominator, *far_dominator;
    float frequency; /* for each entry into the unit */
    uint32_t predecessor_count, successor_count;
    struct basic_block **predecessors, **successors;
    struct node *phis, *first, *last;
    struct basic_block *next;          /* after its dominator */
    uint32_t first_number, end_number; /* of its nodes */
    uint32_t visit, label;
};

struct graph {
    struct pool *pool; /* for as long as the compilation */
    struct vm *vm;
    const struct insn *entry;
    struct basic_block *first, *last;
    uint32_t block_count, node_count;
    uint32_t size;         /* in instructions of translated code */
    uint32_t extent_bytes; /* the highest frame that it pushes begins this far above the root */
    uint32_t most_charge;  /* between one test of the budget and the next */
};

static inline bool node_is_immediate(const struct node *node)
{
    return node_traits[node->kind] & IS_IMMEDIATE;
}

static inline bool node_is_constant(const struct node *node, int64_t value)
{
    return node->kind == NODE_CONSTANT && node->constant == value;
}

/* Whether it needs a register or a spill slot. */
static inline bool node_has_place(const struct node *node)
{
    return node->type != VALUE_NONE && !node_is_immediate(node) && node->kind != NODE_VIRTUAL;
}

#define FOR_BLOCKS(name, graph) for (struct basic_block *name = (graph)->first; name != NULL; name = name->next)
#define FOR_NODES(name, first) for (struct node *name = (first); name != NULL; name = name->next)

/* Copies the model, whose inputs are inline. The node is in no block yet. */
struct node *node_new(struct graph *graph, const struct node *model);

/* False for NULL, which stands for the holder of the statics. */
bool node_may_be_in_region(const struct graph *graph, const struct node *reference);

/* For a phi, whose number of inputs is not known at first. */
void node_add_input(struct graph *graph, struct node *node, struct node *input);

/* `dominator` is NULL for the first. */
struct basic_block *block_new(struct graph *graph, struct basic_block *dominator, float frequency);
void block_append(struct basic_block *block, struct node *node);
void block_link(struct graph *graph, struct basic_block *from, struct basic_block *to);
unsigned block_index_of_predecessor(const struct basic_block *block, const struct basic_block *predecessor);

/* A block dominates itself. */
bool block_dominates(const struct basic_block *block, const struct basic_block *other);
struct basic_block *block_common_dominator(struct basic_block *block, const struct basic_block *other);

/* Gives the nodes their numbers. */
void graph_number(struct graph *graph);

#endif
