#include "vm/execution/compiler/runtime/exit.h"

#include "vm/execution/placement/store.h"
#include "vm/execution/thread/monitor.h"

#define FOR_VALUES(name, exit) \
    for (const struct exit_value *name = (exit)->values; name < (exit)->values + (exit)->value_count; name++)

static bool is_wide_constant(const struct saved_value *saved)
{
    return saved->value->kind == NODE_CONSTANT && saved->size_bytes == 8;
}

static void add_value(struct exit *exit, const struct snapshot *snapshot, const struct saved_value *saved)
{
    const struct node *node = saved->value;
    struct exit_value value = {node->place, (uint16_t)saved->offset, saved->holder, saved->size_bytes, saved->role,
                               FROM_PLACE};
    if (node->kind == NODE_VIRTUAL) {
        value.kind = FROM_OBJECT;
        for (value.source = 0; snapshot->objects[value.source].node != node;)
            value.source++;
    } else if (node->kind == NODE_CONSTANT) {
        value.kind = FROM_CONSTANT;
        value.source = (uint32_t)node->constant;
    }
    if (is_wide_constant(saved)) {
        value.size_bytes = 4;
        exit->values[exit->value_count++] = value;
        value.offset += 4;
        value.source = (uint32_t)(node->constant >> 32);
    }
    exit->values[exit->value_count++] = value;
}

static const struct exit *exit_of(struct unit *unit, const struct node *node)
{
    const struct snapshot *snapshot = node->snapshot;
    size_t count = snapshot->value_count;
    for (unsigned i = 0; i < snapshot->value_count; i++)
        count += is_wide_constant(&snapshot->values[i]);
    struct exit *exit = pool_zeroed(&unit->pool, 1, sizeof *exit + count * sizeof(struct exit_value));
    struct exit_object *objects = POOL_NEW(&unit->pool, struct exit_object, snapshot->object_count);
    *exit = (struct exit){.unit = unit,
                          .scope = snapshot->scope,
                          .pc = snapshot->pc,
                          .objects = objects,
                          .pending_charge = (int16_t)snapshot->pending_charge,
                          .object_count = (uint8_t)snapshot->object_count,
                          .owning_depth = (uint8_t)snapshot->owning_depth,
                          .is_poll = node->kind == NODE_POLL};
    if (node->kind == NODE_POLL)
        exit->resume_at = node->resume_at;
    if (node->kind == NODE_ALLOCATE)
        exit->allocation = node->allocation;
    for (unsigned i = 0; i < snapshot->object_count; i++)
        objects[i] = (struct exit_object){snapshot->objects[i].node->allocation, snapshot->objects[i].lock_count};
    for (unsigned i = 0; i < snapshot->value_count; i++)
        add_value(exit, snapshot, &snapshot->values[i]);
    return exit;
}

void exits_make(const struct graph *graph, struct unit *unit)
{
    FOR_BLOCKS (block, graph)
        FOR_NODES (node, block->first)
            if (node->snapshot != NULL && node->snapshot->exit == NULL)
                node->snapshot->exit = exit_of(unit, node);
}

static struct frame *frame_at(const struct machine_state *machine, uint32_t offset)
{
    return (struct frame *)((char *)machine->frame + offset);
}

static uint64_t bits_of(const struct machine_state *machine, const struct exit_value *value)
{
    return value->kind == FROM_PLACE      ? machine->places[value->source]
           : value->kind == FROM_CONSTANT ? value->source
                                          : 0;
}

static jref *slot_of(const struct machine_state *machine, const struct exit_value *value)
{
    return (jref *)frame_at(machine, value->offset);
}

void exit_write_frames(const struct machine_state *machine, const struct exit *exit)
{
    for (const struct scope *scope = exit->scope; scope->caller != NULL; scope = scope->caller) {
        struct frame *frame = frame_at(machine, scope->offset);
        frame->return_pc = scope->call;
        frame->caller = frame_at(machine, scope->caller->offset);
        frame->method_id = space_offset_of(scope->method);
        if (scope->depth >= exit->owning_depth)
            frame->state = 0;
    }
    FOR_VALUES (value, exit) {
        uint64_t bits = bits_of(machine, value);
        if (value->holder == 0 && value->size_bytes == sizeof bits)
            memcpy(slot_of(machine, value), &bits, sizeof bits);
        else if (value->holder == 0)
            *slot_of(machine, value) = (uint32_t)bits;
    }
    struct thread *thread = machine->thread;
    thread->frame = frame_at(machine, exit->scope->offset);
    thread->pc = exit->pc;
    thread->budget = machine->budget - exit->pending_charge;
}

static bool is_held(const struct exit_value *value)
{
    return value->holder != 0 && value->role == SAVED_ROOT && value->kind == FROM_PLACE;
}

/* The classes that a virtual object names are held too, since nothing else may keep them loaded. */
const jref *exit_hold_fields(const struct machine_state *machine, const struct exit *exit)
{
    struct thread *thread = machine->thread;
    const jref *held = thread->handle_top;
    FOR_VALUES (value, exit)
        if (is_held(value))
            handle_new(thread, object_or_null(thread->vm->base, (jref)bits_of(machine, value)));
    for (unsigned i = 0; i < exit->object_count; i++) {
        const struct site *site = exit->objects[i].allocation->object.site;
        handle_new(thread, class_mirror(site->class));
        handle_new(thread, class_mirror(site->method->class));
    }
    return held;
}

/* A value that is both a root and a dead parameter must come from the root. */
void exit_read_back(struct machine_state *machine, const struct exit *exit, const jref *held)
{
    FOR_VALUES (value, exit)
        if (value->role == SAVED_DEAD_PARAMETER && value->kind == FROM_PLACE)
            machine->places[value->source] = *slot_of(machine, value);
    FOR_VALUES (value, exit)
        if (value->role == SAVED_ROOT && value->kind == FROM_PLACE)
            machine->places[value->source] = is_held(value) ? *held++ : *slot_of(machine, value);
}

static struct object *rebuild(const struct machine_state *machine, const struct exit *exit,
                              const struct exit_object *saved)
{
    const struct allocation *allocation = saved->allocation;
    struct scalar_object scalar = allocation->object;
    scalar.tally = exit->unit->is_discarded ? NULL : scalar.tally;
    struct position owner = {frame_at(machine, allocation->frame_offset), allocation->pc};
    struct object *object = scalars_rebuild(machine->thread, &scalar, owner);
    for (uint32_t i = 0; i < saved->lock_count; i++)
        monitor_enter(machine->thread, object);
    return object;
}

void exit_rebuild_objects(struct machine_state *machine, const struct exit *exit)
{
    struct thread *thread = machine->thread;
    char *base = thread->vm->base;
    HANDLE_SCOPE(thread);
    const jref *held = exit_hold_fields(machine, exit), *objects = thread->handle_top;
    for (unsigned i = 0; i < exit->object_count; i++)
        handle_new(thread, rebuild(machine, exit, &exit->objects[i]));
    FOR_VALUES (value, exit) {
        uint64_t bits = value->kind == FROM_OBJECT ? objects[value->source]
                        : is_held(value)           ? *held++
                                                   : bits_of(machine, value);
        struct object *holder = value->holder != 0 ? object_at(base, objects[value->holder - 1]) : NULL;
        if (holder == NULL && value->kind == FROM_OBJECT)
            *slot_of(machine, value) = (jref)bits;
        else if (holder != NULL && value->role == SAVED_ROOT)
            object_set_ref(thread, holder, value->offset, object_or_null(base, (jref)bits));
        else if (holder != NULL)
            memcpy((char *)holder + value->offset, &bits, value->size_bytes);
    }
}
