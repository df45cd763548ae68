#include "vm/execution/interpreter/fusion.h"

#include "vm/execution/interpreter/interpreter.h"

#define AS_LEADER(name) LEADER_##name,
#define AS_FOLLOWER(leader, name) FOLLOWER_##name,
enum leader { NO_LEADER, LEADERS(AS_LEADER) };
enum follower { NO_FOLLOWER, FOLLOWERS(AS_FOLLOWER, ) FOLLOWERS_END };

/* A second unit has the operation OPERATION_COUNT. */
#define LEADER_ROW(name) [DO_##name] = LEADER_##name,
#define FOLLOWER_ROW(leader, name) [DO_##name] = FOLLOWER_##name,
static const uint8_t leader_of[OPERATION_COUNT + 1] = {LEADERS(LEADER_ROW)};
static const uint8_t follower_of[OPERATION_COUNT + 1] = {FOLLOWERS(FOLLOWER_ROW, )};

static bool is_second_unit(const struct code *code, uint32_t unit)
{
    return unit < code->unit_count && code->origins[unit].operation == OPERATION_COUNT;
}

static bool is_profiled(const struct code *code, uint32_t unit)
{
    return code->profile != NULL && code->profile[unit].handler != NULL;
}

/* The pairs' handlers come after those of the operations, by leader and then by follower. */
static void choose_handler(const struct vm *vm, const struct code *code, uint32_t unit)
{
    size_t handler = code->origins[unit].operation;
    uint32_t next = unit + 1 + is_second_unit(code, unit + 1);
    enum leader leader = leader_of[handler];
    enum follower follower = next < code->unit_count ? follower_of[code->origins[next].operation] : NO_FOLLOWER;
    if (leader != NO_LEADER && follower != NO_FOLLOWER && !is_profiled(code, next))
        handler = OPERATION_COUNT + (leader - 1) * (FOLLOWERS_END - 1) + follower - 1;
    /* Compiled code counts nothing, so its entry must not either. */
    if (is_profiled(code, unit) && handler != DO_COMPILED) {
        code->profile[unit].handler = vm->interpreter->handlers[handler];
        handler = DO_PROFILE;
    }
    code->insns[unit].handler = vm->interpreter->handlers[handler];
}

void fuse_around(const struct vm *vm, const struct code *code, uint32_t unit)
{
    choose_handler(vm, code, unit);
    if (unit > 0)
        choose_handler(vm, code, unit - 1 - is_second_unit(code, unit - 1));
}

void fuse_all(const struct vm *vm, const struct code *code)
{
    for (uint32_t unit = 0; unit < code->unit_count; unit++)
        if (leader_of[code->origins[unit].operation] != NO_LEADER)
            choose_handler(vm, code, unit);
}
