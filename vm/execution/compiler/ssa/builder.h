/* What the files of the builder share.
 *
 * The builder walks translated code once, in reverse postorder, with a state that says what each slot holds. Code that
 * the profile has not seen becomes an exit. So does anything that throws: the interpreter runs the instruction again.
 */
#ifndef VM_EXECUTION_COMPILER_SSA_BUILDER_H
#define VM_EXECUTION_COMPILER_SSA_BUILDER_H

#include "analysis/support/bits.h"
#include "vm/execution/compiler/operands.h"
#include "vm/execution/compiler/ssa/build.h"

enum half { WHOLE, LOW_HALF, HIGH_HALF };

/* One that is dead is at home and has no value. */
struct slot {
    struct node *value; /* unless it is available, only its identity counts, and it may be NULL */
    enum half half : 8;
    bool is_home; /* the frame's memory has it */
    bool is_available;
};

/* A load that need not be repeated. */
struct known_load {
    const struct node *object, *index; /* identities */
    struct node *value;
    uint32_t offset;
    enum access_width width;
};

/* The fields of a virtual object at one point. Never changed, since states share it. */
struct contents {
    struct virtual_object *object;
    uint32_t lock_count;
    struct node *fields[];
};

enum { MOST_KNOWN_LOADS = 10, MOST_LIVE_OBJECTS = 12, MOST_FIELDS = 16 };

struct state {
    struct basic_block *block;
    float frequency;
    struct snapshot *checkpoint; /* from which the interpreter could go on: nothing has had an effect since */
    int32_t pending_charge;      /* to the budget */
    uint32_t epoch;              /* of the pure nodes that may be used again, with no call in between */
    uint16_t owning_depth;       /* see struct snapshot */
    uint16_t header_depth;       /* the frames below it have their headers written */
    uint16_t slot_count, load_count, object_count;
    bool is_abandoned; /* the next attempt exits on this path */
    struct slot *slots;
    struct known_load loads[MOST_KNOWN_LOADS];
    const struct contents *objects[MOST_LIVE_OBJECTS];
    struct state *next; /* among those that meet at one place */
};

struct loop {
    struct basic_block *header;
    struct state *state; /* at its start */
};

struct block_work {
    struct state *arrivals;
    struct loop loop;
    uint32_t rank; /* in reverse postorder, from 1; 0 if it is not reached */
    uint32_t visit;
    bool is_header, is_built;
};

/* A frame whose code is being walked. */
struct activation {
    struct activation *caller;
    const struct scope *scope;
    const struct code *code;
    const struct outline *outline;
    const struct insn *pc;
    uint64_t path;           /* a hash of the calls that lead here */
    float frequency, scale;  /* of its entry, and of a count of one in its profile; the second is 0 without a profile */
    enum operation unseen;   /* blocks that have it are left out whatever the profile says; or OPERATION_COUNT */
    struct block_work *work; /* by block of the outline */
    uint32_t visit_count;
    const struct block_work *unrolled; /* the header of a loop that is being unrolled, until a path leaves it */
    struct state *call_ends;           /* of the call at `pc`, with the result in its slot */
};

enum { NUMBERED_VALUES = 1024, MOST_VERDICTS = 64 };

/* What earlier attempts have shown of the instructions, which are named by builder_place. */
struct verdicts {
    uint64_t real[MOST_VERDICTS];  /* allocations whose objects get out */
    uint64_t exits[MOST_VERDICTS]; /* rare instructions that would let one out */
    unsigned real_count, exit_count;
    bool forbids_scalars;
};

struct builder {
    struct thread *thread;
    struct vm *vm;
    struct unit *unit;
    struct graph *graph;
    struct activation *top;
    struct state *state; /* NULL where no path leads */
    struct verdicts *verdicts;
    bool must_retry;
    bool is_first_attempt; /* which takes it that no loop gives a real object to a frame */
    bool is_merging;
    bool has_regions;
    bool trusts_profile; /* so that code which has not run is left out */
    uint32_t epoch_count;
    struct node *numbered[NUMBERED_VALUES];
};

#define NODE(name, value_type, ...) (&(struct node){.kind = NODE_##name, .type = (value_type), __VA_ARGS__})
#define INPUTS(...) \
    .inline_inputs = {__VA_ARGS__}, .input_count = sizeof((struct node *[]){__VA_ARGS__}) / sizeof(struct node *)

#define FOR_SCOPES(name, builder) \
    for (const struct scope *name = (builder)->top->scope; name != NULL; name = name->caller)

/* The walk (walk.c) */

/* Walks the activation, which is on top, from the block at `start`. */
void walk_activation(struct builder *builder, const struct insn *start);

/* These end the current path. */
void walk_to(struct builder *builder, const struct insn *target);
void walk_jump(struct builder *builder, int32_t jump, int32_t charge);
void walk_exit(struct builder *builder, bool is_planned);

void walk_insn(struct builder *builder, const struct insn *insn);

/* Negative if the block is left out. */
float walk_frequency_at(const struct builder *builder, const struct insn *block_start);

static inline uint64_t builder_place(const struct builder *builder)
{
    return (builder->top->path + (uintptr_t)builder->top->pc) * UINT64_C(0x9e3779b97f4a7c15);
}

/* Order (order.c) */

/* Ranks the top frame's blocks, and marks those that a retreating edge goes to. Returns them in order. */
const uint32_t *order_blocks(struct builder *builder, uint32_t start);

/* What may happen on the way round a loop, in the top frame. */
struct loop_effects {
    uint64_t *assigned;
    uint32_t size, last_rank;
    bool may_allocate; /* here or in a callee */
    bool calls_out;    /* a guess: it has a call that is not inlined */
    bool has_inner_loop;
};

/* Gives the loop's blocks a `visit` of their own. */
struct loop_effects find_loop(struct builder *builder, uint32_t header);

/* Values (values.c) */

/* Appends a node to the current block. */
struct node *add_node(struct builder *builder, const struct node *model);

/* Likewise, unless an equal one can be used again. It must depend on its inputs alone. */
struct node *add_pure(struct builder *builder, const struct node *model);

struct node *constant_of(struct builder *builder, enum value_type type, int64_t bits);
struct node *int_constant(struct builder *builder, int32_t value);
bool values_are_same(const struct node *left, const struct node *right);

/* The same bits as another type of that size. */
struct node *as_type(struct builder *builder, struct node *value, enum value_type type);
struct node *add_binary(struct builder *builder, enum node_kind kind, struct node *left, struct node *right);
struct node *add_conversion(struct builder *builder, struct node *value, enum value_type type);
struct node *add_narrowing(struct builder *builder, struct node *value, enum access_width width);

/* Conditions (conditions.c) */

struct test {
    enum condition condition;
    struct node *left, *right;
};

enum outcome { NEVER, ALWAYS, SOMETIMES };

enum outcome test_outcome(const struct builder *builder, struct test test);

/* Exits unless the test holds. */
void add_guard(struct builder *builder, struct test test, bool is_planned);
void add_null_check(struct builder *builder, struct node *reference);

/* The current state goes on where the test holds. Returns the other. */
struct state *add_branch(struct builder *builder, struct test test, float frequency, float other_frequency);

/* Of a reference, or for is_non_null of any int. */
struct knowledge {
    const struct class *class; /* unless it is null */
    bool is_exact, is_non_null, has_length;
    int32_t length;
};

struct knowledge knowledge_of(const struct builder *builder, const struct node *value);
bool is_known_instance(const struct builder *builder, const struct node *value, const struct class *class);
void learn(struct builder *builder, const struct node *value, struct knowledge knowledge);

/* Slots (slots.c) */

static inline struct slot *slot_at(const struct state *state, const struct scope *scope, unsigned slot)
{
    return &state->slots[scope->first_slot + slot];
}

static inline bool slot_starts_pair(const struct slot *slot, unsigned slots_left)
{
    return slots_left >= 2 && slot[0].half == LOW_HALF && slot[1].half == HIGH_HALF && slot[0].value == slot[1].value;
}

struct node *slot_read(struct builder *builder, const struct scope *scope, unsigned index, enum value_type type);
void slot_write(struct builder *builder, const struct scope *scope, unsigned index, struct node *value);
void slot_send_home(struct builder *builder, const struct scope *scope, unsigned index);

/* It must be at home, and is loaded again before its next use. */
void slot_unload(struct slot *slot);

/* In the top frame. */
struct node *read_slot(struct builder *builder, unsigned slot, enum value_type type);
void write_result(struct builder *builder, struct node *value);
struct node *read_argument(struct builder *builder, unsigned index, enum value_type type);

void add_frame_store(struct builder *builder, uint32_t offset, struct node *value);

/* The state as a whole (state.c) */

/* `slot_count` may exceed the state's; the further slots are dead. */
struct state *state_copy(const struct builder *builder, const struct state *state, unsigned slot_count);

/* Forgets what is dead when the scope, which is on top, is at `pc`. */
void state_prune(struct builder *builder, const struct activation *activation, const struct insn *pc);

void state_apply_charge(struct builder *builder, int32_t left_pending);
void state_send_all_home(struct builder *builder);

/* Gives the frames below a depth their states, so that they may own objects. */
void state_allow_owning(struct builder *builder, const struct scope *scope, unsigned depth);
void state_write_headers(struct builder *builder);

/* Writes the links of a frame that the call in `caller` pushes at `offset`. */
void state_link_frame(struct builder *builder, const struct scope *caller, const struct insn *call, uint32_t offset);

void state_after_call(struct builder *builder);

/* Snapshots (snapshots.c) */

/* One from which the interpreter will come to the current instruction. */
struct snapshot *checkpoint(struct builder *builder);

/* Appends a node that may collect, with a snapshot at the current instruction. */
struct node *add_safepoint(struct builder *builder, struct node *model);

/* Merges (merge.c, loops.c) */

struct node *new_phi(struct builder *builder, struct basic_block *block, enum value_type type);

/* For these the current state is the predecessor's. */
void add_phi_input(struct builder *builder, struct node *phi, struct node *value);
void add_jump(struct builder *builder, struct basic_block *target);

/* Makes the current state of all on the list, which are at `pc` in the top frame. The list may be empty. */
void merge_states(struct builder *builder, struct state *states, const struct insn *pc);

struct loop loop_open(struct builder *builder, const struct outline_block *header, const struct loop_effects *effects);
void loop_close(struct builder *builder, const struct loop *loop);

/* Instructions: each takes the current one (arithmetic.c, branches.c, objects.c, allocations.c, calls.c) */

void build_arithmetic(struct builder *builder, const struct insn_origin *origin);
void build_branch(struct builder *builder, const struct insn_origin *origin);
void build_switch(struct builder *builder);
void build_element_access(struct builder *builder, enum operation operation);
void build_field_access(struct builder *builder, const struct insn_origin *origin);
void build_static_access(struct builder *builder, const struct insn_origin *origin);
void build_type_test(struct builder *builder, enum operation operation);
void build_monitor(struct builder *builder, enum operation operation);
void build_allocation(struct builder *builder, enum operation operation);
void build_call(struct builder *builder, enum operation operation);
void build_return(struct builder *builder, enum operation operation);

/* Memory (memory.c) */

/* A field if `index` is NULL, and a static if `object` is too. */
struct address {
    struct node *object, *index;
    uint32_t offset;
    enum access_width width;
};

struct node *memory_load(struct builder *builder, struct address address, enum value_type type);
void memory_store(struct builder *builder, struct address address, struct node *value);

/* These take a reference that is not null. */
struct node *load_class_id(struct builder *builder, struct node *object);
struct node *load_length(struct builder *builder, struct node *array);

/* A word that never changes, in the metadata with that id. */
struct node *load_metadata(struct builder *builder, struct node *id, size_t offset);

/* Intrinsics and inlining (intrinsics.c, inlining.c) */

/* Ends the call on the current path, with a result or NULL. */
void call_end(struct builder *builder, struct node *result);

/* These end the call on the paths where they can. The first leaves the state where the method must be called. */
void build_intrinsic(struct builder *builder, const struct method *method, struct node *const *arguments,
                     unsigned count);
void build_inlined(struct builder *builder, struct method *method, struct node *const *arguments, unsigned count);

bool is_worth_inlining(const struct builder *builder, const struct method *method, float frequency);

/* A guess at whether the top frame's code between these instructions has a call that will not be inlined. */
bool likely_calls_out(const struct builder *builder, const struct insn *first, const struct insn *last);

/* What a virtual or interface call in `caller` runs for a class. NULL if it would throw. */
struct method *target_for_class(const struct builder *builder, const struct method *caller, const struct insn *call,
                                const struct class *class);

/* Stores the arguments where the callee's frame begins, and returns that offset. */
uint32_t pass_arguments(struct builder *builder, struct node *const *arguments, unsigned count);

/* Scalar replacement (scalars.c) */

struct virtual_field {
    uint32_t offset;
    enum java_type type;
    bool is_final;
};

struct virtual_object {
    struct node node;
    uint64_t place;
    float frequency;
    const struct scope *owner;
    bool is_out; /* so this attempt has failed, and goes on as if it were real */
    unsigned field_count;
    struct virtual_field fields[MOST_FIELDS];
};

static inline struct virtual_object *as_virtual(const struct node *node)
{
    struct virtual_object *object = (struct virtual_object *)node;
    return node != NULL && node->kind == NODE_VIRTUAL && !object->is_out ? object : NULL;
}

/* Returns NULL if the object cannot be replaced. The caller counts it. */
struct virtual_object *virtual_new(struct builder *builder, const struct allocation *allocation,
                                   const struct scope *owner);

/* The value must be a real object. Does nothing if it is one. */
void virtual_let_out(struct builder *builder, struct node *value);

/* Whether the current instruction is to be an exit, so that objects may stay virtual elsewhere. */
bool virtual_exits_here(const struct builder *builder);

/* NULL if the state does not have the object. */
const struct contents *virtual_contents(const struct state *state, const struct virtual_object *object);
struct contents *virtual_change(struct builder *builder, const struct virtual_object *object);

/* These fail, with NULL or false, if they have had to let the object out. */
struct node *virtual_load(struct builder *builder, struct address address);
bool virtual_store(struct builder *builder, struct address address, struct node *value);

void virtual_prune(struct state *state);

/* -1 if the state has no virtual array. */
int32_t virtual_longest_array(const struct state *state);

#endif
