/* Takes the state through a method's blocks. */
#include "vm/execution/compiler/ssa/builder.h"

#define UNSEEN_FREQUENCY 1e-6F

enum { MOST_UNROLLED_SIZE = 200 }; /* in units of translated code */

static bool has_unseen_operation(const struct activation *top, const struct insn *insn)
{
    const struct insn *last = top->outline->blocks[outline_block_at(top->outline, insn)].last;
    while (insn <= last && code_origin_at(top->code, insn)->operation != top->unseen)
        insn++;
    return insn <= last;
}

float walk_frequency_at(const struct builder *builder, const struct insn *block_start)
{
    const struct activation *top = builder->top;
    if (top->unseen != OPERATION_COUNT && block_start != top->code->insns && has_unseen_operation(top, block_start))
        return -1;
    if (top->scale == 0)
        return block_start == top->code->insns ? top->frequency : top->frequency / 2;
    uint32_t count = top->code->profile[block_start - top->code->insns].count;
    if (count != 0)
        return top->scale * (float)count;
    bool is_entry = top->caller == NULL && block_start == builder->graph->entry;
    return builder->trusts_profile && !is_entry ? -1 : UNSEEN_FREQUENCY;
}

void walk_exit(struct builder *builder, bool is_planned)
{
    add_node(builder, NODE(EXIT, VALUE_NONE, .snapshot = checkpoint(builder), .is_planned = is_planned));
    builder->state = NULL;
}

static void exit_at(struct builder *builder, const struct insn *target, bool is_planned)
{
    const struct insn *pc = builder->top->pc;
    builder->top->pc = target;
    walk_exit(builder, is_planned);
    builder->top->pc = pc;
}

void walk_to(struct builder *builder, const struct insn *target)
{
    struct block_work *work = &builder->top->work[outline_block_at(builder->top->outline, target)];
    struct state *state = builder->state;
    if (state->is_abandoned) {
        builder->state = NULL;
    } else if (work->rank == 0) {
        exit_at(builder, target, false);
    } else if (!work->is_built) {
        if (builder->top->unrolled != NULL && work->visit != builder->top->unrolled->visit)
            builder->top->unrolled = NULL;
        state->next = work->arrivals;
        work->arrivals = state;
        builder->state = NULL;
    } else if (work->loop.header != NULL && block_dominates(work->loop.header, state->block)) {
        loop_close(builder, &work->loop);
    } else { /* the loop has two ways in */
        exit_at(builder, target, true);
    }
}

void walk_jump(struct builder *builder, int32_t jump, int32_t charge)
{
    const struct insn *target = insn_jumped_to(builder->top->pc, jump);
    builder->state->pending_charge += charge;
    if (jump <= 0) {
        int32_t due = builder->state->pending_charge;
        builder->state->pending_charge = 0;
        add_safepoint(builder, NODE(POLL, VALUE_NONE, .constant = due, .resume_at = target));
    }
    walk_to(builder, target);
}

/* A test of null resolves nothing. Any other instruction that stays unresolved is the interpreter's. */
static void build_unresolved(struct builder *builder, const struct insn_origin *origin)
{
    if (origin->opcode != OP_CHECKCAST && origin->opcode != OP_INSTANCEOF) {
        walk_exit(builder, false);
        return;
    }
    struct node *null = int_constant(builder, 0);
    add_guard(builder, (struct test){IF_EQ, read_slot(builder, builder->top->pc->b, VALUE_INT), null}, false);
    write_result(builder, null);
}

static void build_operation(struct builder *builder, const struct insn *insn, const struct insn_origin *origin)
{
    enum operation operation = origin->operation;
    switch (operation) {
    case DO_MOVE ... DO_DCMPG:
        build_arithmetic(builder, origin);
        break;
    case DO_IF_INT_EQ ... DO_IF_DOUBLE_NOT_LE:
        build_branch(builder, origin);
        break;
    case DO_JUMP:
        walk_jump(builder, insn->jump, insn->charge);
        break;
    case DO_JUMP_FAR:
        walk_jump(builder, insn->value, insn->far_charge);
        break;
    case DO_SWITCH_DENSE ... DO_SWITCH_SPARSE:
        build_switch(builder);
        break;
    case DO_GET_ELEMENT_BYTE ... DO_PUT_ELEMENT_REF:
    case DO_ARRAY_LENGTH:
        build_element_access(builder, operation);
        break;
    case DO_GET_FIELD_BYTE ... DO_PUT_FIELD_REF:
        build_field_access(builder, origin);
        break;
    case DO_GET_STATIC_BYTE ... DO_PUT_STATIC_REF:
        build_static_access(builder, origin);
        break;
    case DO_CHECK_CAST ... DO_INSTANCE_OF:
        build_type_test(builder, operation);
        break;
    case DO_NEW ... DO_NEW_LAMBDA:
        build_allocation(builder, operation);
        break;
    case DO_CALL_STATIC_1 ... DO_CALL_CONSTANT:
        build_call(builder, operation);
        break;
    case DO_RETURN_VOID ... DO_RETURN_WIDE:
        build_return(builder, operation);
        break;
    case DO_MONITOR_ENTER ... DO_MONITOR_EXIT:
        build_monitor(builder, operation);
        break;
    case DO_RESOLVE:
        build_unresolved(builder, origin);
        break;
    default:
        walk_exit(builder, true);
    }
}

void walk_insn(struct builder *builder, const struct insn *insn)
{
    const struct insn_origin *origin = code_origin_at(builder->top->code, insn);
    if (origin->operation == DO_COUNT || origin->operation == DO_COMPILED)
        return;
    builder->top->pc = insn;
    builder->graph->size++;
    if (virtual_exits_here(builder)) {
        builder->unit->has_rare_exits = true;
        builder->state->checkpoint = NULL; /* from an earlier one, the interpreter would count the block */
        walk_exit(builder, true);
        return;
    }
    if (builder->vm->options.exit_stress != 0 && builder->state->checkpoint == NULL)
        add_node(builder, NODE(STRESS, VALUE_NONE, .snapshot = checkpoint(builder), .is_planned = true));
    build_operation(builder, insn, origin);
    if (builder->state != NULL && builder->state->is_abandoned)
        builder->state = NULL;
}

/* Leaves the block as it found it, but for its arrivals, unless it is built for good. */
static void walk_block(struct builder *builder, uint32_t index, bool is_for_good)
{
    struct activation *top = builder->top;
    const struct outline_block *block = &top->outline->blocks[index];
    struct block_work *work = &top->work[index];
    top->pc = block->first;
    merge_states(builder, work->arrivals, block->first);
    work->arrivals = NULL;
    work->is_built = is_for_good;
    if (builder->state == NULL)
        return;
    if (work->is_header && is_for_good) {
        struct loop_effects effects = find_loop(builder, index);
        work->loop = loop_open(builder, block, &effects);
    }
    const struct insn *insn = block->first;
    for (; builder->state != NULL && insn <= block->last; insn = insn_after(top->code, insn))
        walk_insn(builder, insn);
    if (builder->state != NULL)
        walk_to(builder, insn);
}

/* A short loop over a virtual array, as of a varargs method, is walked round by round, so that its indexes are
 * constants. That ends with the first round that may leave it. `order` begins with the header. */
static void unroll(struct builder *builder, const uint32_t *order)
{
    struct activation *top = builder->top;
    const struct block_work *header = &top->work[order[0]];
    int32_t length = header->arrivals != NULL ? virtual_longest_array(header->arrivals) : -1;
    if (length < 0)
        return;
    builder->state = header->arrivals;
    struct loop_effects effects = find_loop(builder, order[0]);
    if (effects.has_inner_loop || effects.calls_out || effects.size * (uint32_t)length > MOST_UNROLLED_SIZE)
        return;
    top->unrolled = header;
    for (int32_t round = 0; round <= length && top->unrolled != NULL; round++)
        for (uint32_t i = 0; i <= effects.last_rank - header->rank; i++)
            if (top->work[order[i]].visit == header->visit)
                walk_block(builder, order[i], false);
    top->unrolled = NULL;
}

void walk_activation(struct builder *builder, const struct insn *start)
{
    struct activation *top = builder->top;
    uint32_t first = outline_block_at(top->outline, start);
    top->work = POOL_NEW(builder->graph->pool, struct block_work, top->outline->block_count);
    const uint32_t *order = order_blocks(builder, first);
    walk_to(builder, start);
    for (uint32_t i = 0; i <= top->outline->block_count - top->work[first].rank; i++) {
        if (top->work[order[i]].is_header)
            unroll(builder, order + i);
        walk_block(builder, order[i], true);
    }
}
