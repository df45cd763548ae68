/* Infers the kind of every slot. A frame is kept only for the entry and for each target; the rest are replayed.
 * A merge can only make a slot unusable, so each kept frame changes at most once a slot and the iteration ends. */
#include <string.h>

#include "analysis/classfile/limits.h"
#include "analysis/flow/passes.h"
#include "analysis/support/bits.h"

/* A slot_kind; above it, for a return address, the bci. */
typedef uint32_t slot_type;
enum { KIND_BITS = 8, KIND_MASK = 0xff };

struct flow_types {
    slot_type **kept; /* by instruction; NULL for most */
};

struct machine {
    const struct classfile *file;
    uint32_t max_locals, end, top; /* `end` and `top` count from the first local */
    slot_type *slots;
    uint64_t *references;
};

struct inference {
    struct flow_draft *draft;
    struct machine machine;
    slot_type **kept;
    uint64_t *pending, *references;
    bool *is_reached;
    uint32_t set_words, first_pending, reached_count;
    size_t cells;
};

static enum slot_kind kind_of(enum java_type type)
{
    static const uint8_t kinds[] = {
        [TYPE_BOOLEAN] = SLOT_INT, [TYPE_BYTE] = SLOT_INT,      [TYPE_CHAR] = SLOT_INT,
        [TYPE_SHORT] = SLOT_INT,   [TYPE_INT] = SLOT_INT,       [TYPE_FLOAT] = SLOT_FLOAT,
        [TYPE_LONG] = SLOT_LONG,   [TYPE_DOUBLE] = SLOT_DOUBLE, [TYPE_REFERENCE] = SLOT_REFERENCE,
    };
    return kinds[type];
}

static inline bool is_wide(slot_type type)
{
    return type == SLOT_LONG || type == SLOT_DOUBLE;
}

static inline void put(struct machine *machine, uint32_t slot, slot_type type)
{
    machine->slots[slot] = type;
    if (type == SLOT_REFERENCE)
        bits_set(machine->references, slot);
    else
        bits_clear(machine->references, slot);
}

static inline void push(struct machine *machine, slot_type type)
{
    if (type == SLOT_UNUSABLE) /* void */
        return;
    put(machine, machine->top++, type);
    if (is_wide(type))
        put(machine, machine->top++, SLOT_SECOND_HALF);
}

/* Tests the popped operand at *slot and steps over it. */
static inline bool take(const struct machine *machine, uint32_t *slot, enum java_type type)
{
    uint32_t first = *slot;
    *slot += type_slots(type);
    return machine->slots[first] == kind_of(type);
}

/* Overwriting either half of a long or double spoils the other. */
static void store(struct machine *machine, uint32_t slot, slot_type type)
{
    uint32_t last = slot + is_wide(type);
    if (machine->slots[slot] == SLOT_SECOND_HALF)
        put(machine, slot - 1, SLOT_UNUSABLE);
    if (is_wide(machine->slots[last]))
        put(machine, last + 1, SLOT_UNUSABLE);
    put(machine, last, SLOT_SECOND_HALF);
    put(machine, slot, type);
}

static bool shuffle(struct machine *machine, const struct flow_insn *insn)
{
    slot_type popped[4] = {0};
    for (unsigned i = 0; i < insn->pops; i++) {
        popped[i] = machine->slots[machine->top + i];
        if (popped[i] == SLOT_UNUSABLE)
            return false;
    }
    if (popped[0] == SLOT_SECOND_HALF || popped[flow_shuffle_split(insn->opcode)] == SLOT_SECOND_HALF)
        return false;
    for (const char *order = flow_shuffle_order(insn->opcode); *order != '\0'; order++)
        put(machine, machine->top++, popped[*order - '0']);
    return true;
}

static bool access_member(struct machine *machine, const struct flow_insn *insn)
{
    const char *type = classfile_member_ref(machine->file, (uint16_t)insn->operand).descriptor;
    uint32_t slot = machine->top;
    bool has_receiver = insn->opcode != OP_GETSTATIC && insn->opcode != OP_PUTSTATIC &&
                        insn->opcode != OP_INVOKESTATIC && insn->opcode != OP_INVOKEDYNAMIC;
    if (has_receiver && !take(machine, &slot, TYPE_REFERENCE))
        return false;
    if (insn->opcode == OP_PUTSTATIC || insn->opcode == OP_PUTFIELD)
        return take(machine, &slot, descriptor_type(type));
    if (*type == '(') {
        for (type++; *type != ')'; type = descriptor_next(type))
            if (!take(machine, &slot, descriptor_type(type)))
                return false;
        type++;
    }
    push(machine, kind_of(descriptor_type(type)));
    return true;
}

/* The depth must allow the instruction. Fails if an operand is of the wrong kind. */
static bool step(struct machine *machine, const struct flow_insn *insn)
{
    for (unsigned i = 0; i < insn->pops; i++)
        bits_clear(machine->references, --machine->top);
    uint32_t slot = machine->top;
    switch (insn->opcode) {
    case OP_ILOAD ... OP_ALOAD: {
        enum slot_kind kind = kind_of(flow_local_type(insn->opcode));
        push(machine, kind);
        return machine->slots[insn->operand] == kind;
    }
    case OP_ISTORE ... OP_ASTORE: {
        slot_type type = machine->slots[slot];
        if (type != kind_of(flow_local_type(insn->opcode)) &&
            !(insn->opcode == OP_ASTORE && (type & KIND_MASK) == SLOT_RETURN_ADDRESS))
            return false;
        store(machine, (uint32_t)insn->operand, type);
        return true;
    }
    case OP_IINC:
        return machine->slots[insn->operand] == SLOT_INT;
    case OP_LDC:
    case OP_LDC2_W:
        push(machine, kind_of(descriptor_type(flow_constant_descriptor(machine->file, (uint32_t)insn->operand))));
        return true;
    case OP_POP ... OP_SWAP:
        return shuffle(machine, insn);
    case OP_JSR:
        push(machine, SLOT_RETURN_ADDRESS | (slot_type)insn->operand << KIND_BITS);
        return true;
    case OP_GETSTATIC ... OP_INVOKEDYNAMIC:
        return access_member(machine, insn);
    case OP_MULTIANEWARRAY:
        for (unsigned i = 0; i < insn->pops; i++)
            if (!take(machine, &slot, TYPE_INT))
                return false;
        push(machine, SLOT_REFERENCE);
        return true;
    default:
        for (const char *type = flow_effects[insn->opcode].pops; *type != '\0'; type++)
            if (!take(machine, &slot, (enum java_type) * type))
                return false;
        push(machine, kind_of((enum java_type)flow_effects[insn->opcode].push));
        return true;
    }
}

static void load_frame(struct machine *machine, const slot_type *frame, uint32_t depth, uint32_t set_words)
{
    memset(machine->references, 0, set_words * sizeof *machine->references);
    machine->top = machine->max_locals + depth;
    for (uint32_t slot = 0; slot < machine->top; slot++)
        put(machine, slot, frame[slot]);
}

static bool refuse(const struct inference *inference, const struct flow_insn *insn, const char *cause)
{
    return flow_fail(inference->draft, ESCAPADE_ERROR_VERIFY, insn->bci, "%s", cause);
}

/* Merges the machine's locals, and this operand stack, into the frame kept for `target`. */
static bool merge(struct inference *inference, uint32_t target, const slot_type *stack, uint32_t depth)
{
    const struct machine *machine = &inference->machine;
    struct flow_insn *insn = &inference->draft->insns[target];
    uint32_t count = machine->max_locals + depth;
    slot_type *frame = inference->kept[target];
    bool changed = frame == NULL;
    if (frame == NULL) {
        inference->cells += count;
        if (inference->cells > LIMIT_FLOW_CELLS)
            return flow_too_complex(inference->draft, "branch targets times slots");
        frame = inference->kept[target] = POOL_NEW(inference->draft->pool, slot_type, count);
        memcpy(frame, machine->slots, machine->max_locals * sizeof *frame);
        memcpy(frame + machine->max_locals, stack, depth * sizeof *frame);
        insn->depth = (uint16_t)depth;
    } else if (insn->depth != depth) {
        return refuse(inference, insn, "paths with different operand stack depths meet");
    }
    for (uint32_t slot = 0; slot < count; slot++) {
        slot_type type = slot < machine->max_locals ? machine->slots[slot] : stack[slot - machine->max_locals];
        /* A second half lasts only as long as its first. */
        bool is_orphan = type == SLOT_SECOND_HALF && !is_wide(frame[slot - 1]);
        if (frame[slot] != SLOT_UNUSABLE && (frame[slot] != type || is_orphan)) {
            frame[slot] = SLOT_UNUSABLE;
            changed = true;
        }
    }
    if (changed) {
        bits_set(inference->pending, target);
        if (target < inference->first_pending)
            inference->first_pending = target;
    }
    return flow_spend(inference->draft, count + 1);
}

static bool merge_current(struct inference *inference, uint32_t target)
{
    const struct machine *machine = &inference->machine;
    return merge(inference, target, machine->slots + machine->max_locals, machine->top - machine->max_locals);
}

static bool merge_handlers(struct inference *inference, const struct flow_insn *insn)
{
    static const slot_type exception = SLOT_REFERENCE;
    if (inference->machine.end == inference->machine.max_locals)
        return refuse(inference, insn, "the operand stack has no room for an exception");
    for (uint32_t i = 0; i < insn->handlers->count; i++)
        if (!merge(inference, insn->handlers->items[i].target, &exception, 1))
            return false;
    return true;
}

static bool merge_targets(struct inference *inference, const struct flow_insn *insn)
{
    if (insn->opcode == OP_RET) {
        if (insn->target == NO_INSN ||
            inference->machine.slots[insn->operand] !=
                (SLOT_RETURN_ADDRESS | (slot_type)inference->draft->insns[insn->target].bci << KIND_BITS))
            return refuse(inference, insn, "the local does not hold the return address of an enclosing subroutine");
    } else if (insn->target == NO_INSN) {
        return refuse(inference, insn, "control falls off the end of the code");
    }
    for (uint32_t i = 0; insn->cases != NULL && i < insn->cases->count; i++)
        if (!merge_current(inference, insn->cases->targets[i]))
            return false;
    return merge_current(inference, insn->target);
}

static bool execute(struct inference *inference, uint32_t index)
{
    struct machine *machine = &inference->machine;
    struct flow_insn *insn = &inference->draft->insns[index];
    insn->depth = (uint16_t)(machine->top - machine->max_locals);
    inference->reached_count += !inference->is_reached[index];
    inference->is_reached[index] = true;
    for (uint32_t word = 0; word < inference->set_words; word++)
        inference->references[(size_t)index * inference->set_words + word] = machine->references[word];
    inference->draft->steps += inference->set_words + insn->pops;
    if (insn->pops > insn->depth)
        return refuse(inference, insn, "operand stack underflow");
    if (machine->top - insn->pops + insn->pushes > machine->end)
        return refuse(inference, insn, "operand stack overflow");
    if (!step(machine, insn))
        return refuse(inference, insn, "an operand is of the wrong type");
    return !(flow_has_target(insn) || insn->opcode == OP_RET) || merge_targets(inference, insn);
}

/* Runs from a kept frame to the end of the path or the next kept frame. */
static bool run_from(struct inference *inference, uint32_t index)
{
    const struct flow_draft *draft = inference->draft;
    load_frame(&inference->machine, inference->kept[index], draft->insns[index].depth, inference->set_words);
    const struct flow_handlers *merged = NULL; /* those that have seen the locals as they are */
    for (;;) {
        const struct flow_insn *insn = &draft->insns[index];
        if (insn->handlers != NULL && insn->handlers != merged && !merge_handlers(inference, insn))
            return false;
        merged = insn->opcode >= OP_ISTORE && insn->opcode <= OP_ASTORE ? NULL : insn->handlers;
        if (!execute(inference, index))
            return false;
        if (!flow_falls_through(insn))
            return flow_spend(inference->draft, inference->machine.top);
        if (++index == draft->insn_count)
            return refuse(inference, insn, "control falls off the end of the code");
        if (draft->insns[index].is_target)
            return merge_current(inference, index);
    }
}

static bool enter(struct inference *inference)
{
    const struct member_info *method = inference->draft->method;
    struct machine *machine = &inference->machine;
    bool has_receiver = !(method->access & ACC_STATIC);
    if (has_receiver + descriptor_parameter_slots(method->descriptor) > machine->max_locals)
        return refuse(inference, inference->draft->insns, "the parameters do not fit in the locals");
    if (has_receiver)
        push(machine, SLOT_REFERENCE);
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_next(type))
        push(machine, kind_of(descriptor_type(type)));
    machine->top = machine->max_locals;
    return merge_current(inference, 0);
}

static bool solve(struct inference *inference)
{
    if (!enter(inference))
        return false;
    while (inference->first_pending < inference->draft->insn_count) {
        uint32_t index = inference->first_pending;
        uint64_t rest = inference->pending[index / 64] >> (index % 64);
        if (rest == 0) {
            inference->first_pending = (index | 63) + 1;
            continue;
        }
        index += (uint32_t)__builtin_ctzll(rest);
        bits_clear(inference->pending, index);
        inference->first_pending = index + 1;
        if (!run_from(inference, index))
            return false;
    }
    return true;
}

static bool drop_unreached(struct inference *inference)
{
    struct flow_draft *draft = inference->draft;
    uint32_t *new_index = POOL_NEW(draft->scratch, uint32_t, draft->insn_count);
    size_t words = inference->set_words;
    uint32_t count = 0;
    for (uint32_t index = 0; index < draft->insn_count; index++) {
        if (!inference->is_reached[index])
            continue;
        draft->insns[count] = draft->insns[index];
        inference->kept[count] = inference->kept[index];
        memmove(inference->references + count * words, inference->references + index * words, words * sizeof(uint64_t));
        new_index[index] = count++;
    }
    draft->insn_count = count;
    if (!flow_retarget(draft, draft->insns, count, new_index))
        return false;
    flow_mark_targets(draft);
    return true;
}

static struct machine machine_create(const struct flow *flow, struct pool *pool)
{
    const struct code_attribute *code = flow->method->code;
    uint32_t end = (uint32_t)code->max_locals + code->max_stack;
    return (struct machine){.file = flow->file,
                            .max_locals = code->max_locals,
                            .end = end,
                            .slots = POOL_NEW(pool, slot_type, end),
                            .references = POOL_NEW(pool, uint64_t, flow->set_words)};
}

bool flow_infer_types(struct flow_draft *draft, struct flow *flow)
{
    const struct code_attribute *code = draft->method->code;
    size_t words = bits_words((size_t)code->max_locals + code->max_stack);
    flow->set_words = words > 0 ? (uint32_t)words : 1;
    if (2 * words * draft->insn_count > LIMIT_FLOW_CELLS)
        return flow_too_complex(draft, "instructions times slots");
    struct inference inference = {
        .draft = draft,
        .machine = machine_create(flow, draft->scratch),
        .kept = POOL_NEW(draft->pool, slot_type *, draft->insn_count),
        .pending = POOL_NEW(draft->scratch, uint64_t, bits_words(draft->insn_count)),
        .references = POOL_NEW(draft->pool, uint64_t, (size_t)draft->insn_count * flow->set_words),
        .is_reached = POOL_NEW(draft->scratch, bool, draft->insn_count),
        .set_words = flow->set_words,
    };
    if (!solve(&inference) || (inference.reached_count < draft->insn_count && !drop_unreached(&inference)))
        return false;
    flow->insns = draft->insns;
    flow->insn_count = draft->insn_count;
    flow->references = inference.references;
    flow->types = POOL_NEW(draft->pool, struct flow_types, 1);
    flow->types->kept = inference.kept;
    return true;
}

void flow_kinds(const struct flow *flow, uint32_t index, enum slot_kind *kinds)
{
    uint32_t start = index;
    while (flow->types->kept[start] == NULL)
        start--;
    struct pool scratch = {0};
    struct machine machine = machine_create(flow, &scratch);
    load_frame(&machine, flow->types->kept[start], flow->insns[start].depth, flow->set_words);
    for (; start < index; start++)
        step(&machine, &flow->insns[start]);
    for (uint32_t slot = 0; slot < machine.top; slot++)
        kinds[slot] = machine.slots[slot] & KIND_MASK;
    pool_free(&scratch);
}
