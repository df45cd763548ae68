/* Each round goes through every frame once, in the order of its instructions. Values only grow, so a round comes that
 * changes nothing, and one more then notes the hazards. */
#include "analysis/classfile/descriptor.h"
#include "analysis/support/bits.h"
#include "experiments/hotspot/activation.h"

static size_t local_count(const struct activation *activation)
{
    return activation->flow->method->code->max_locals;
}

static void mark_loop_heads(struct activation *activation)
{
    for (uint32_t i = 0; i < activation->flow->insn_count; i++) {
        const struct flow_insn *insn = &activation->flow->insns[i];
        if (flow_has_target(insn) && insn->target <= i)
            activation->is_loop_head[insn->target] = true;
    }
}

static struct activation *activation_of(struct replay *replay, const struct log_frame *frame)
{
    struct activation *activation;
    HASH_FIND_PTR(replay->activations, &frame, activation);
    if (activation != NULL)
        return activation;
    activation = POOL_NEW(&replay->scratch, struct activation, 1);
    activation->frame = frame;
    const struct flow *flow = activation->flow = bytecode_flow(replay->bytecode, frame->method);
    if (flow != NULL) {
        activation->slots =
            POOL_NEW(&replay->scratch, struct value, local_count(activation) + flow->method->code->max_stack + 1);
        activation->at_target = POOL_NEW(&replay->scratch, struct value *, flow->insn_count);
        activation->is_loop_head = POOL_NEW(&replay->scratch, bool, flow->insn_count);
        mark_loop_heads(activation);
    }
    HASH_ADD_PTR(replay->activations, frame, activation);
    return activation;
}

/* Where another path has brought other objects, C2 merges them. */
static void join_paths(struct replay *replay, struct value *joined, const struct value *value, enum hazard hazard,
                       struct place at)
{
    replay->objects->has_changed |= value_join(joined, value);
    static const struct value nothing;
    if (!value_has_same_referents(joined, value) && !value_has_same_referents(value, &nothing))
        allocations_note(replay->objects, joined, hazard, at);
}

static void go_to(struct replay *replay, struct activation *activation, uint32_t target)
{
    const struct flow *flow = activation->flow;
    size_t locals = local_count(activation), count = locals + flow->insns[target].depth;
    if (activation->at_target[target] == NULL) {
        activation->at_target[target] = POOL_NEW(&replay->scratch, struct value, count + 1);
        replay->objects->has_changed = true;
    }
    for (size_t slot = 0; slot < count; slot++)
        if (slot >= locals || bits_test(flow_live(flow, target), slot))
            join_paths(replay, &activation->at_target[target][slot], &activation->slots[slot],
                       activation->is_loop_head[target] ? HAZARD_LOOP : HAZARD_MERGE,
                       (struct place){activation->frame, flow->insns[target].bci});
}

/* Other instructions that throw lead back to the interpreter. */
static void go_to_handlers(struct replay *replay, struct activation *activation, const struct flow_insn *insn)
{
    const struct log_spot *spot = log_frame_spot(activation->frame, insn->bci);
    if (insn->opcode != OP_ATHROW && (spot == NULL || !spot->is_call))
        return;
    struct value *bottom = &activation->slots[local_count(activation)], saved = *bottom;
    *bottom = value_of(REFERENT_OUTSIDE, KNOWN_AT_RUN_TIME);
    for (uint32_t i = 0; i < insn->handlers->count; i++)
        go_to(replay, activation, insn->handlers->items[i].target);
    *bottom = saved;
}

static void leave(struct replay *replay, struct activation *activation, const struct flow_insn *insn)
{
    struct place at = {activation->frame, insn->bci};
    replay->objects->has_changed |= !activation->returns;
    activation->returns = true;
    if (insn->pops == 0)
        return;
    const struct value *result = &activation->slots[local_count(activation) + insn->depth - insn->pops];
    join_paths(replay, &activation->result, result, HAZARD_MERGE, at);
    if (activation->frame->depth == 0)
        allocations_note(replay->objects, result, HAZARD_RETURNED, at);
}

static unsigned closed_sides(const struct replay *replay, const struct activation *activation,
                             const struct flow_insn *insn)
{
    const struct log_spot *spot = log_frame_spot(activation->frame, insn->bci);
    if (spot == NULL || !flow_falls_through(insn))
        return 0;
    return spot->cut_sides | (replay->paths == PATHS_THAT_RAN ? spot->unused_sides : 0);
}

/* Returns whether the next instruction is reached from this one. */
static bool follow(struct replay *replay, struct activation *activation, const struct flow_insn *insn)
{
    if (insn->opcode >= OP_IRETURN && insn->opcode <= OP_RETURN) {
        leave(replay, activation, insn);
        return false;
    }
    if (insn->handlers != NULL && replay->paths == PATHS_NOT_CUT)
        go_to_handlers(replay, activation, insn);
    if (!instruction_replay(replay, activation, insn))
        return false;
    if (!flow_has_target(insn))
        return flow_falls_through(insn);
    unsigned closed = closed_sides(replay, activation, insn);
    for (uint32_t i = 0; insn->cases != NULL && i < insn->cases->count; i++)
        go_to(replay, activation, insn->cases->targets[i]);
    if (!(closed & SIDE_TAKEN))
        go_to(replay, activation, insn->target);
    return flow_falls_through(insn) && !(closed & SIDE_NOT_TAKEN);
}

/* The activation's slots are those at `entry`. */
static void run_from(struct replay *replay, struct activation *activation, uint32_t entry)
{
    const struct flow *flow = activation->flow;
    go_to(replay, activation, entry);
    bool is_reached = false;
    for (uint32_t i = 0; i < flow->insn_count; i++) {
        if (flow->insns[i].is_target || i == entry) {
            if (is_reached)
                go_to(replay, activation, i);
            is_reached = activation->at_target[i] != NULL;
            if (is_reached)
                memcpy(activation->slots, activation->at_target[i],
                       (local_count(activation) + flow->insns[i].depth) * sizeof(struct value));
        }
        is_reached = is_reached && follow(replay, activation, &flow->insns[i]);
    }
}

const struct activation *replay_call(struct replay *replay, const struct log_frame *frame,
                                     const struct value *arguments, size_t slot_count)
{
    struct activation *activation = activation_of(replay, frame);
    if (activation->flow == NULL)
        return NULL;
    for (size_t slot = 0; slot < local_count(activation); slot++)
        activation->slots[slot] = slot < slot_count ? arguments[slot] : value_of(REFERENT_OUTSIDE, KNOWN_FIXED);
    run_from(replay, activation, 0);
    return activation;
}

static void run_root(struct replay *replay, struct activation *root, long osr_bci)
{
    uint32_t entry = 0;
    while (entry < root->flow->insn_count && root->flow->insns[entry].bci < osr_bci)
        entry++;
    for (size_t slot = 0; slot < local_count(root); slot++)
        root->slots[slot] = osr_bci < 0 ? value_of(REFERENT_OF_CALLER, KNOWN_TO_CALLERS)
                                        : value_of(REFERENT_OUTSIDE, KNOWN_AT_RUN_TIME);
    if (entry < root->flow->insn_count)
        run_from(replay, root, entry);
}

const struct allocations *replay_unit(struct pool *pool, struct bytecode *bytecode, const struct log_unit *unit,
                                      enum replay_paths paths)
{
    struct allocations *objects = POOL_NEW(pool, struct allocations, 1);
    *objects = (struct allocations){.pool = pool, .end = FIRST_OBJECT, .has_changed = true};
    struct replay replay = {objects, bytecode, paths, .activations = NULL};
    struct activation *root = activation_of(&replay, unit->root);
    while (root->flow != NULL && !objects->is_settled) {
        objects->is_settled = !objects->has_changed;
        objects->has_changed = false;
        run_root(&replay, root, unit->osr_bci);
    }
    HASH_CLEAR(hh, replay.activations);
    pool_free(&replay.scratch);
    return objects;
}
