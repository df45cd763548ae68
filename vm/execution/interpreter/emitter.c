#include "vm/execution/interpreter/emitter.h"

#include <stdlib.h>

#include "analysis/support/bits.h"

void emitter_start(struct emitter *emitter, struct vm *vm, const struct method *method, const struct flow *flow,
                   uint16_t stack_base)
{
    struct code *code = method->code;
    code->map_words = (uint32_t)bits_words(code->frame_slots);
    *emitter = (struct emitter){
        .vm = vm,
        .pool = &method->class->group->pool,
        .code = code,
        .flow = flow,
        .stack_base = stack_base,
        .stack = memory_zeroed(code->frame_slots - stack_base, sizeof(struct operand)),
        .lasting_roots = memory_zeroed(code->map_words, sizeof(uint64_t)),
    };
}

static void *keep(const struct emitter *emitter, const void *units, size_t unit_bytes)
{
    return memcpy(pool_zeroed(emitter->pool, emitter->count, unit_bytes), units, emitter->count * unit_bytes);
}

void emitter_finish(const struct emitter *emitter)
{
    struct code *code = emitter->code;
    code->unit_count = emitter->count;
    code->insns = keep(emitter, emitter->insns, sizeof(struct insn));
    code->origins = keep(emitter, emitter->origins, sizeof(struct insn_origin));
    code->maps = keep(emitter, emitter->maps, code->map_words * sizeof(uint64_t));
}

void emitter_free(struct emitter *emitter)
{
    free(emitter->stack);
    free(emitter->lasting_roots);
    free(emitter->insns);
    free(emitter->origins);
    free(emitter->maps);
}

static void record_map(const struct emitter *emitter, uint64_t *map)
{
    const struct flow *flow = emitter->flow;
    for (uint32_t word = 0; word < emitter->code->map_words; word++)
        map[word] = emitter->lasting_roots[word];
    if (flow == NULL)
        return;
    const uint64_t *references = flow_references(flow, emitter->index);
    const uint64_t *live = flow_live(flow, emitter->index);
    for (uint32_t word = 0; word < flow->set_words; word++)
        map[word] |= references[word] & live[word];
    unsigned depth = flow->insns[emitter->index].depth;
    for (unsigned position = 0; position < depth && position < emitter->depth; position++) {
        const struct operand *operand = &emitter->stack[position];
        if (!operand->is_constant && bits_test(references, stack_slot(emitter, position)))
            bits_set(map, operand->slot);
    }
}

static struct insn_origin origin_of(const struct emitter *emitter, enum operation operation)
{
    if (emitter->flow == NULL)
        return (struct insn_origin){.operation = operation};
    const struct flow_insn *source = &emitter->flow->insns[emitter->index];
    return (struct insn_origin){.index = emitter->index,
                                .bci = source->bci,
                                .operand = (uint16_t)source->operand,
                                .operation = operation,
                                .opcode = source->opcode,
                                .pops = source->pops,
                                .pushes = source->pushes};
}

static struct insn *append(struct emitter *emitter, enum operation operation)
{
    size_t map_words = emitter->code->map_words;
    if (emitter->count == emitter->capacity) {
        emitter->capacity = emitter->capacity == 0 ? 32 : emitter->capacity * 4;
        emitter->insns = memory_resize(emitter->insns, emitter->capacity, sizeof(struct insn));
        emitter->origins = memory_resize(emitter->origins, emitter->capacity, sizeof(struct insn_origin));
        emitter->maps = memory_resize(emitter->maps, emitter->capacity * map_words, sizeof(uint64_t));
    }
    uint32_t unit = emitter->count++;
    emitter->origins[unit] = origin_of(emitter, operation);
    record_map(emitter, emitter->maps + unit * map_words);
    return memset(&emitter->insns[unit], 0, sizeof(struct insn));
}

struct insn *emit(struct emitter *emitter, enum operation operation, uint16_t a, uint16_t b)
{
    struct insn *insn = append(emitter, operation);
    insn->handler = emitter->vm->interpreter->handlers[operation];
    insn->a = a;
    insn->b = b;
    return insn;
}

struct insn *emit_second_unit(struct emitter *emitter)
{
    return append(emitter, OPERATION_COUNT);
}

void emit_for_oracle(struct emitter *emitter, enum operation operation, uint16_t slot)
{
    if (emitter->vm->options.oracle)
        emit(emitter, operation, slot, 0);
}

static int64_t wide_constant(const struct operand *halves)
{
    return (int64_t)((uint32_t)halves[0].value | (uint64_t)(uint32_t)halves[1].value << 32);
}

bool stack_small_constant(const struct emitter *emitter, unsigned position, unsigned width, int32_t *value)
{
    const struct operand *operand = &emitter->stack[position];
    *value = operand->value;
    return operand->is_constant && (width == 1 || wide_constant(operand) == operand->value);
}

void emit_copy(struct emitter *emitter, uint16_t slot, unsigned position, unsigned width)
{
    const struct operand *operand = &emitter->stack[position];
    int32_t value;
    if (stack_small_constant(emitter, position, width, &value)) {
        emit(emitter, width == 1 ? DO_CONST : DO_CONST_LONG, slot, 0)->value = value;
    } else if (operand->is_constant) {
        emit(emitter, DO_CONST_WIDE, slot, 0);
        emit_second_unit(emitter)->wide = wide_constant(operand);
    } else if (operand->slot != slot) {
        emit(emitter, width == 1 ? DO_MOVE : DO_MOVE_WIDE, slot, operand->slot);
    }
}

void stack_push_slot(struct emitter *emitter, uint16_t slot, unsigned width)
{
    for (unsigned half = 0; half < width; half++)
        emitter->stack[emitter->depth++] = (struct operand){.slot = slot + half, .starts_wide = width - half == 2};
}

void stack_push_constant(struct emitter *emitter, int64_t bits, unsigned width)
{
    for (unsigned half = 0; half < width; half++)
        emitter->stack[emitter->depth++] = (struct operand){
            .is_constant = true, .starts_wide = width - half == 2, .value = (int32_t)(bits >> (32 * half))};
}

/* Moves the value at `from` into the slot of position `to`, and returns its width. */
static unsigned settle_at(struct emitter *emitter, unsigned to, unsigned from)
{
    unsigned width = emitter->stack[from].starts_wide ? 2 : 1;
    emit_copy(emitter, stack_slot(emitter, to), from, width);
    for (unsigned half = 0; half < width; half++)
        emitter->stack[to + half] =
            (struct operand){.slot = stack_slot(emitter, to + half), .starts_wide = width - half == 2};
    return width;
}

uint16_t stack_source(struct emitter *emitter, unsigned position)
{
    if (emitter->stack[position].is_constant)
        settle_at(emitter, position, position);
    return emitter->stack[position].slot;
}

void stack_settle(struct emitter *emitter, unsigned from, unsigned to)
{
    while (from < to)
        from += settle_at(emitter, from, from);
}

void stack_settle_readers(struct emitter *emitter, unsigned to, uint16_t local, unsigned width)
{
    for (unsigned position = 0; position < to; position++) {
        const struct operand *operand = &emitter->stack[position];
        unsigned end = operand->slot + (operand->starts_wide ? 2U : 1U);
        if (!operand->is_constant && operand->slot < local + width && local < end)
            settle_at(emitter, position, position);
    }
}

/* Gives position `to` the value at `from`, while the slots from `first_moving` up are being rearranged. */
static void relocate(struct emitter *emitter, unsigned to, unsigned from, unsigned first_moving)
{
    const struct operand *operand = &emitter->stack[from];
    if (!operand->is_constant && operand->slot >= stack_slot(emitter, first_moving))
        settle_at(emitter, to, from);
    else
        memmove(&emitter->stack[to], operand, (operand->starts_wide ? 2 : 1) * sizeof *operand);
}

void stack_duplicate(struct emitter *emitter, unsigned count, unsigned skipped)
{
    unsigned top = emitter->depth, bottom = top - count - skipped;
    emitter->depth += count;
    if (skipped == 0) {
        memcpy(&emitter->stack[top], &emitter->stack[bottom], count * sizeof(struct operand));
        return;
    }
    for (unsigned position = top; position > bottom;) {
        position -= position - bottom >= 2 && emitter->stack[position - 2].starts_wide ? 2 : 1;
        relocate(emitter, position + count, position, bottom);
    }
    for (unsigned copied = 0; copied < count; copied += emitter->stack[top + copied].starts_wide ? 2 : 1)
        relocate(emitter, bottom + copied, top + copied, bottom);
}
