#include "vm/execution/compiler/outline.h"

#include "analysis/support/bits.h"
#include "vm/execution/compiler/operands.h"
#include "vm/execution/link/link.h"

static bool ends_path(enum operation operation)
{
    return (operation >= DO_JUMP && operation <= DO_SWITCH_SPARSE) || operation_is_return(operation) ||
           operation == DO_THROW;
}

static uint32_t jump_count(const struct code *code, const struct insn *insn)
{
    enum operation operation = code_origin_at(code, insn)->operation;
    if (operation == DO_SWITCH_DENSE || operation == DO_SWITCH_SPARSE)
        return insn[1].table->count + 1;
    return operation_is_branch(operation) || operation == DO_JUMP || operation == DO_JUMP_FAR;
}

static size_t jump_target(const struct code *code, const struct insn *insn, uint32_t index)
{
    enum operation operation = code_origin_at(code, insn)->operation;
    bool is_switch = operation == DO_SWITCH_DENSE || operation == DO_SWITCH_SPARSE;
    int32_t jump = is_switch ? insn[1].table->cases[index].jump : operation == DO_JUMP_FAR ? insn->value : insn->jump;
    return (size_t)(insn_jumped_to(insn, jump) - code->insns);
}

static void mark_handlers(uint64_t *starts, const struct method *method)
{
    const struct flow *flow = code_flow(method);
    const struct flow_handlers *previous = NULL;
    for (uint32_t index = 0; index < flow->insn_count; previous = flow->insns[index++].handlers) {
        const struct flow_handlers *handlers = flow->insns[index].handlers;
        for (uint32_t i = 0; handlers != NULL && handlers != previous && i < handlers->count; i++)
            bits_set(starts, method->code->unit_of[handlers->items[i].target]);
    }
}

void outline_start(struct outline *outline, struct pool *pool, const struct method *method)
{
    const struct code *code = method->code;
    uint64_t *starts = POOL_NEW(pool, uint64_t, bits_words(code->unit_count + 1));
    *outline = (struct outline){.code = code, .block_starts = starts};
    bits_set(starts, 0);
    for (const struct insn *insn = code->insns; insn < code->insns + code->unit_count; insn = insn_after(code, insn)) {
        enum operation operation = code_origin_at(code, insn)->operation;
        for (uint32_t i = 0; i < jump_count(code, insn); i++)
            bits_set(starts, jump_target(code, insn, i));
        if (operation == DO_COUNT || operation == DO_COMPILED)
            bits_set(starts, (size_t)(insn - code->insns));
        if (operation_is_branch(operation) || ends_path(operation))
            bits_set(starts, (size_t)(insn_after(code, insn) - code->insns));
    }
    if (code->unit_of != NULL)
        mark_handlers(starts, method);
}

static void set_slots(uint64_t *set, unsigned slot, enum value_type type)
{
    if (type != VALUE_NONE)
        bits_set(set, slot);
    if (type_is_wide(type))
        bits_set(set, slot + 1);
}

static void note_insn(struct outline_block *block, const struct insn_origin *origin, const struct insn *insn)
{
    block->last = insn;
    set_slots(block->assigned, insn->a, operands_of(origin).result);
    block->has_call |= origin_is_call(origin);
    block->has_allocation |= origin->operation >= DO_NEW && origin->operation <= DO_NEW_DIMENSIONS;
    block->has_allocation |= origin->operation == DO_RESOLVE; /* which may become one */
}

static void find_blocks(struct outline *outline, struct pool *pool)
{
    const struct code *code = outline->code;
    outline->block_of = POOL_NEW(pool, uint32_t, code->unit_count);
    for (uint32_t unit = 0; unit < code->unit_count; unit++) {
        outline->block_count += bits_test(outline->block_starts, unit);
        outline->block_of[unit] = outline->block_count - 1;
    }
    outline->blocks = POOL_NEW(pool, struct outline_block, outline->block_count);
    for (const struct insn *insn = code->insns; insn < code->insns + code->unit_count; insn = insn_after(code, insn)) {
        struct outline_block *block = &outline->blocks[outline_block_at(outline, insn)];
        if (block->first == NULL) {
            block->first = insn;
            block->assigned = POOL_NEW(pool, uint64_t, 3 * (size_t)code->map_words);
            block->wide = block->assigned + code->map_words;
            block->floating = block->wide + code->map_words;
        }
        note_insn(block, code_origin_at(code, insn), insn);
    }
}

static void link_blocks(struct outline *outline, struct pool *pool)
{
    const struct code *code = outline->code;
    struct outline_block *blocks = outline->blocks;
    for (uint32_t index = 0; index < outline->block_count; index++) {
        struct outline_block *block = &blocks[index];
        uint32_t jumps = jump_count(code, block->last);
        block->successors = POOL_NEW(pool, uint32_t, jumps + 1);
        for (uint32_t i = 0; i < jumps; i++)
            block->successors[block->successor_count++] = outline->block_of[jump_target(code, block->last, i)];
        if (!ends_path(code_origin_at(code, block->last)->operation))
            block->successors[block->successor_count++] = index + 1;
        for (uint32_t i = 0; i < block->successor_count; i++)
            blocks[block->successors[i]].predecessor_count++;
    }
    for (uint32_t index = 0; index < outline->block_count; index++) {
        blocks[index].predecessors = POOL_NEW(pool, uint32_t, blocks[index].predecessor_count);
        blocks[index].predecessor_count = 0;
    }
    for (uint32_t index = 0; index < outline->block_count; index++)
        for (uint32_t i = 0; i < blocks[index].successor_count; i++) {
            struct outline_block *successor = &blocks[blocks[index].successors[i]];
            successor->predecessors[successor->predecessor_count++] = index;
        }
}

static void mark_loops(const struct outline *outline)
{
    uint32_t earliest_target = outline->block_count;
    for (uint32_t index = outline->block_count; index-- > 0;) {
        struct outline_block *block = &outline->blocks[index];
        for (uint32_t i = 0; i < block->successor_count; i++)
            earliest_target = block->successors[i] < earliest_target ? block->successors[i] : earliest_target;
        block->is_in_loop = earliest_target <= index;
    }
}

/* The sets at one point, on the way backwards through a block. */
struct uses {
    uint64_t *live, *wide, *floating;
};

static void forget(struct uses uses, unsigned slot, enum value_type type)
{
    for (unsigned half = 0; type != VALUE_NONE && half <= type_is_wide(type); half++) {
        bits_clear(uses.live, slot + half);
        bits_clear(uses.wide, slot + half);
        bits_clear(uses.floating, slot + half);
    }
}

static void use(struct uses uses, unsigned slot, enum value_type type)
{
    set_slots(uses.live, slot, type);
    if (type_is_wide(type))
        bits_set(uses.wide, slot);
    if (type_is_floating(type))
        bits_set(uses.floating, slot);
}

/* `flow` is NULL unless the method has handlers. */
static void record_live(const struct outline *outline, const struct flow *flow, const struct insn *pc, uint64_t *live)
{
    const struct code *code = outline->code;
    for (uint32_t word = 0; flow != NULL && word < flow->set_words && word < code->map_words; word++)
        live[word] |= flow_live(flow, code_index_at(code, pc))[word];
    live[0] |= code->stable_parameters;
    for (uint32_t word = 0; word < code->map_words; word++)
        live[word] |= code_map_at(code, pc)[word];
    memcpy((uint64_t *)outline_live_at(outline, pc), live, code->map_words * sizeof *live);
}

static void step_back(const struct outline *outline, const struct flow *flow, const struct insn *insn, struct uses uses)
{
    const struct insn_origin *origin = code_origin_at(outline->code, insn);
    struct operands operands = operands_of(origin);
    bool is_move = origin->operation == DO_MOVE || origin->operation == DO_MOVE_WIDE;
    if (is_move && bits_test(uses.floating, insn->a))
        operands.b = origin->operation == DO_MOVE ? VALUE_FLOAT : VALUE_DOUBLE;
    forget(uses, insn->a, operands.result);
    if (origin_is_call(origin))
        record_live(outline, flow, insn + 1, uses.live);
    use(uses, insn->a, operands.a);
    use(uses, insn->b, operands.b);
    use(uses, insn->c, operands.c);
    for (unsigned i = 0; i < operands.argument_count; i++)
        use(uses, call_argument(insn, operands.argument_count, i), VALUE_INT);
    for (unsigned i = 0; i < operands.length_count; i++)
        use(uses, insn->b + i, VALUE_INT);
    record_live(outline, flow, insn, uses.live);
}

/* Returns whether the block's live slots have changed. `scratch` has room for four sets. */
static bool update_block(const struct outline *outline, const struct flow *flow, const struct outline_block *block,
                         uint64_t *scratch)
{
    const struct code *code = outline->code;
    size_t words = code->map_words, set_bytes = words * sizeof *scratch;
    struct uses uses = {memset(scratch, 0, 3 * set_bytes), scratch + words, scratch + 2 * words};
    const uint64_t *before = memcpy(scratch + 3 * words, outline_live_at(outline, block->first), set_bytes);
    for (uint32_t i = 0; i < block->successor_count; i++) {
        const struct outline_block *successor = &outline->blocks[block->successors[i]];
        for (size_t word = 0; word < words; word++) {
            uses.live[word] |= outline_live_at(outline, successor->first)[word];
            uses.wide[word] |= successor->wide[word];
            uses.floating[word] |= successor->floating[word];
        }
    }
    for (ptrdiff_t unit = block->last - code->insns; unit >= block->first - code->insns; unit--)
        if (code->origins[unit].operation != OPERATION_COUNT)
            step_back(outline, flow, &code->insns[unit], uses);
    memcpy(block->wide, uses.wide, set_bytes);
    memcpy(block->floating, uses.floating, set_bytes);
    return memcmp(before, uses.live, set_bytes) != 0;
}

/* Goes over the blocks backwards, and again over those that have a successor which changed. */
static void find_live_slots(struct outline *outline, struct pool *pool, const struct flow *flow)
{
    const struct code *code = outline->code;
    outline->live = POOL_NEW(pool, uint64_t, (size_t)code->unit_count * code->map_words);
    uint64_t *scratch = POOL_NEW(pool, uint64_t, 4 * (size_t)code->map_words);
    bool *is_settled = POOL_NEW(pool, bool, outline->block_count);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t index = outline->block_count; index-- > 0;) {
            const struct outline_block *block = &outline->blocks[index];
            if (is_settled[index])
                continue;
            is_settled[index] = true;
            if (!update_block(outline, flow, block, scratch))
                continue;
            has_changed = true;
            for (uint32_t i = 0; i < block->predecessor_count; i++)
                is_settled[block->predecessors[i]] = false;
        }
    }
}

void outline_complete(struct outline *outline, struct pool *pool, const struct method *method)
{
    if (outline->blocks != NULL)
        return;
    find_blocks(outline, pool);
    link_blocks(outline, pool);
    mark_loops(outline);
    find_live_slots(outline, pool, outline->code->unit_of != NULL ? code_flow(method) : NULL);
}
