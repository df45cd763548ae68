#include "analysis/escape/paths.h"

#include "analysis/classfile/descriptor.h"
#include "analysis/flow/flow.h"

struct link {
    uint32_t insn;
    const struct link *next;
};

/* The jumps and falls between instructions, without handlers. Arrays are by instruction. */
struct routes {
    const struct flow *flow;
    const struct link **successors, **predecessors;
    bool *is_usual; /* on a way from the entry to a return */
    struct pool pool;
};

static void add_link(struct routes *routes, const struct link **list, uint32_t insn)
{
    struct link *link = POOL_NEW(&routes->pool, struct link, 1);
    *link = (struct link){insn, *list};
    *list = link;
}

static void connect(struct routes *routes, uint32_t from, uint32_t to)
{
    add_link(routes, &routes->successors[from], to);
    add_link(routes, &routes->predecessors[to], from);
}

static void connect_all(struct routes *routes)
{
    const struct flow *flow = routes->flow;
    routes->successors = POOL_NEW(&routes->pool, const struct link *, flow->insn_count);
    routes->predecessors = POOL_NEW(&routes->pool, const struct link *, flow->insn_count);
    for (uint32_t i = 0; i < flow->insn_count; i++) {
        const struct flow_insn *insn = &flow->insns[i];
        if (flow_falls_through(insn))
            connect(routes, i, i + 1);
        if (flow_has_target(insn) || insn->opcode == OP_RET)
            connect(routes, i, insn->target);
        for (uint32_t k = 0; insn->cases != NULL && k < insn->cases->count; k++)
            connect(routes, i, insn->cases->targets[k]);
    }
}

/* The instructions that the links lead to from any of `pending`. */
static bool *flood(struct routes *routes, const struct link **links, const struct link *pending)
{
    bool *is_reached = POOL_NEW(&routes->pool, bool, routes->flow->insn_count);
    while (pending != NULL) {
        uint32_t insn = pending->insn;
        pending = pending->next;
        for (const struct link *link = is_reached[insn] ? NULL : links[insn]; link != NULL; link = link->next)
            add_link(routes, &pending, link->insn);
        is_reached[insn] = true;
    }
    return is_reached;
}

static bool is_return(const struct flow_insn *insn)
{
    return insn->opcode >= OP_IRETURN && insn->opcode <= OP_RETURN;
}

/* A method that never returns does its work in its loops. */
static void find_usual(struct routes *routes)
{
    const struct flow *flow = routes->flow;
    const bool *is_entered = flood(routes, routes->successors, &(struct link){0});
    const struct link *returns = NULL, *loops = NULL;
    for (uint32_t i = 0; i < flow->insn_count; i++) {
        if (is_entered[i] && is_return(&flow->insns[i]))
            add_link(routes, &returns, i);
        else if (is_entered[i] && flow_has_target(&flow->insns[i]) && flow->insns[i].target <= i)
            add_link(routes, &loops, i);
    }
    routes->is_usual = flood(routes, routes->predecessors, returns != NULL ? returns : loops);
    for (uint32_t i = 0; i < flow->insn_count; i++)
        routes->is_usual[i] &= is_entered[i];
}

/* The instruction that read what a branch tests, past any copy to a local. */
static const struct flow_insn *tested_read(const struct flow *flow, uint32_t test)
{
    const struct flow_insn *read = &flow->insns[test > 0 ? test - 1 : 0];
    bool is_copied =
        test >= 3 && ((read[-1].opcode == OP_ASTORE && read->opcode == OP_ALOAD && read[-1].operand == read->operand) ||
                      (read[-1].opcode == OP_DUP && read->opcode == OP_ASTORE));
    return is_copied ? read - 2 : read;
}

/* If the instruction tests whether a field is set, and the branch for "not yet" runs once: the end of that branch.
 * Otherwise 0. It runs once if it sets that static field, or takes a lock and tests the field again. */
static uint32_t end_of_lazy_set_up(const struct flow *flow, uint32_t test)
{
    const struct flow_insn *insn = &flow->insns[test], *read = tested_read(flow, test);
    bool is_skipped = insn->opcode == OP_IFNONNULL || insn->opcode == OP_IFNE, is_locked = false;
    if ((!is_skipped && insn->opcode != OP_IFNULL) || (read->opcode != OP_GETSTATIC && read->opcode != OP_GETFIELD))
        return 0;
    for (uint32_t i = is_skipped ? test : insn->target; i < (is_skipped ? insn->target : flow->insn_count); i++) {
        const struct flow_insn *next = &flow->insns[i];
        is_locked |= next->opcode == OP_MONITORENTER;
        if (next->opcode == OP_PUTSTATIC && next->operand == read->operand && insn->opcode != OP_IFNE)
            return i;
        if (is_skipped && is_locked && next->opcode == insn->opcode && tested_read(flow, i)->opcode == read->opcode &&
            tested_read(flow, i)->operand == read->operand)
            return next->target;
    }
    return 0;
}

/* Likewise for a branch that runs once for each object: it is taken while a field of `this` is null, and sets the field
 * or the local that was read from it. */
static uint32_t end_of_first_use(const struct flow *flow, uint32_t test)
{
    const struct flow_insn *insn = &flow->insns[test], *read = tested_read(flow, test);
    if (insn->opcode != OP_IFNONNULL || read->opcode != OP_GETFIELD || read[-1].opcode != OP_ALOAD ||
        read[-1].operand != 0 || (flow->method->access & ACC_STATIC))
        return 0;
    for (uint32_t i = insn->target; i-- > test;) {
        const struct flow_insn *next = &flow->insns[i];
        if ((next->opcode == OP_PUTFIELD && next->operand == read->operand) ||
            (next->opcode == OP_ASTORE && read != insn - 1 && next->operand == insn[-1].operand))
            return i;
    }
    return 0;
}

static void mark_occasions(const struct routes *routes, struct path_point *points)
{
    const struct flow *flow = routes->flow;
    bool is_initializer = strcmp(flow->method->name, "<clinit>") == 0;
    for (uint32_t i = 0; i < flow->insn_count; i++) {
        const struct flow_insn *insn = &flow->insns[i];
        if (is_initializer || !routes->is_usual[i])
            points[insn->bci].occasion = is_initializer ? ESCAPADE_ON_SET_UP : ESCAPADE_ON_EXCEPTION;
        for (uint32_t k = insn->opcode == OP_IFNULL ? insn->target : i, end = end_of_lazy_set_up(flow, i); k < end; k++)
            points[flow->insns[k].bci].occasion = ESCAPADE_ON_SET_UP;
        for (uint32_t k = i, end = end_of_first_use(flow, i); k < end; k++)
            points[flow->insns[k].bci].is_first_use = true;
    }
}

/* Counts the earlier returns, and the places that earlier jumps lead to beyond the instruction. So `a && b` is one
 * branch, and so is a switch. */
static void count_branches(struct routes *routes, struct path_point *points)
{
    const struct flow *flow = routes->flow;
    bool *is_jumped_to = POOL_NEW(&routes->pool, bool, flow->insn_count);
    unsigned branches = 0;
    for (uint32_t i = 0; i < flow->insn_count; i++) {
        branches -= is_jumped_to[i];
        points[flow->insns[i].bci].branches = branches;
        if (!routes->is_usual[i])
            continue;
        uint32_t farthest = i + 1, ways = 0;
        for (const struct link *link = routes->successors[i]; link != NULL; link = link->next) {
            ways += routes->is_usual[link->insn];
            if (routes->is_usual[link->insn] && link->insn > farthest)
                farthest = link->insn;
        }
        bool is_check = ways == 1 && flow_falls_through(&flow->insns[i]);
        if (farthest > i + 1 && !is_check && !is_jumped_to[farthest]) {
            is_jumped_to[farthest] = true;
            branches++;
        }
        branches += is_return(&flow->insns[i]);
    }
}

static bool is_cached_box(const struct flow *flow, const struct flow_insn *insn)
{
    if (insn->opcode != OP_INVOKESTATIC || insn->is_target || insn == flow->insns)
        return false;
    struct member_ref callee = classfile_member_ref(flow->file, (uint16_t)insn->operand);
    bool is_small = insn[-1].opcode == OP_LCONST_0 || insn[-1].opcode == OP_LCONST_1 ||
                    (insn[-1].opcode == OP_SIPUSH && insn[-1].operand >= INT8_MIN && insn[-1].operand <= INT8_MAX);
    return is_small && strcmp(callee.name, "valueOf") == 0 && type_unwrapped(callee.class_name) != TYPE_REFERENCE;
}

struct paths paths_of(const struct escape_method *method, struct pool *pool)
{
    struct escapade_error error;
    bool has_code = method->info != NULL && method->info->code != NULL;
    struct flow *flow = has_code ? flow_build(method->class->file, method->info, &error) : NULL;
    if (flow == NULL)
        return (struct paths){NULL};
    struct path_point *points = POOL_NEW(pool, struct path_point, method->info->code->bytecode.length);
    struct routes routes = {.flow = flow};
    connect_all(&routes);
    find_usual(&routes);
    mark_occasions(&routes, points);
    count_branches(&routes, points);
    for (const struct flow_insn *insn = flow->insns; insn < flow->insns + flow->insn_count; insn++)
        points[insn->bci].is_cached_box |= is_cached_box(flow, insn);
    pool_free(&routes.pool);
    flow_free(flow);
    return (struct paths){points};
}
