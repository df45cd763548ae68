/* Gives a site the placement and the reason that account for most of its bytes. Contexts do not outlast the freeing of
 * classes, so each heir keeps in words the reasons of the set of contexts that has seen most. */
#include "vm/policy/decide/explain.h"

#include "vm/execution/placement/placer.h"
#include "vm/memory/heap/area.h"
#include "vm/policy/decide/reasons.h"

enum side { ON_HEAP, ON_STACK, SIDE_COUNT };

struct kept_reasons {
    struct reason reasons[SIDE_COUNT];
    uint64_t bytes[SIDE_COUNT];
};

static uint64_t present_bytes(const struct site *site, enum side side)
{
    return side == ON_HEAP ? bytes_left(site->heap.bytes, site->history.earlier_heap_bytes)
                           : bytes_left(site->stack.bytes, site->history.earlier_stack_bytes);
}

static bool outweighs(const struct site *site, const struct kept_reasons *kept, enum side side)
{
    return present_bytes(site, side) > (kept != NULL ? kept->bytes[side] : 0);
}

static struct reason present_reason(struct vm *vm, struct site *site, enum side side)
{
    return side == ON_HEAP ? reasons_of_heap_bytes(vm, site) : reasons_of_stack_bytes(vm, site);
}

static struct reason main_reason(struct vm *vm, struct site *site, enum side side)
{
    const struct kept_reasons *kept = site->kept_reasons;
    return kept == NULL || kept->bytes[side] == 0 || outweighs(site, kept, side) ? present_reason(vm, site, side)
                                                                                 : kept->reasons[side];
}

const char *explain_heap_bytes(struct vm *vm, const struct site *site)
{
    return main_reason(vm, site->root.site, ON_HEAP).text;
}

/* What a root decides holds for the whole site, which knows more of it. */
static void explain(struct vm *vm, struct site *site, struct context *of_heap, struct context *of_stack,
                    struct escapade_amount heap, struct escapade_amount stack, struct escapade_site_stats *stats)
{
    struct reason reason = {.kind = "on the stack"};
    if (heap.bytes != 0)
        reason = of_heap != NULL && of_heap != &of_heap->site->root ? reasons_of_declining(vm, of_heap)
                                                                    : main_reason(vm, site, ON_HEAP);
    stats->placement = ESCAPADE_PLACE_HEAP;
    if (stack.bytes > heap.bytes) {
        struct reason placed = of_stack != NULL ? reasons_of_placing(vm, of_stack) : main_reason(vm, site, ON_STACK);
        stats->placement = placed.is_own ? ESCAPADE_PLACE_STACK : ESCAPADE_PLACE_CALLER;
        reason.text = reason.text == NULL
                          ? placed.text
                          : pool_format(&vm->placer->pool, "%s; the part on the heap: %s", placed.text, reason.text);
    }
    stats->reason = reason.text;
    stats->reason_kind = reason.kind;
    stats->is_unproved = reason.is_unproved;
    stats->path = reason.path;
    stats->path_length = reason.path_length;
}

void explain_site(struct vm *vm, struct site *site, struct escapade_site_stats *stats)
{
    explain(vm, site, NULL, NULL, site->heap, site->stack, stats);
}

void explain_part(struct vm *vm, struct site *site, struct context *of_heap, struct context *of_stack,
                  struct escapade_site_stats *stats)
{
    explain(vm, site, of_heap, of_stack, stats->heap, stats->stack, stats);
}

static struct reason copy_reason(struct pool *pool, struct reason reason)
{
    struct escapade_step *path = POOL_NEW(pool, struct escapade_step, reason.path_length);
    for (size_t i = 0; i < reason.path_length; i++)
        path[i] = (struct escapade_step){location_copy(pool, reason.path[i].at),
                                         pool_format(pool, "%s", reason.path[i].text)};
    reason.path = path;
    reason.text = pool_format(pool, "%s", reason.text);
    return reason;
}

void explain_to_heir(struct vm *vm, struct site *site)
{
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        if (!outweighs(site, site->heir->kept_reasons, side))
            continue;
        if (site->heir->kept_reasons == NULL)
            site->heir->kept_reasons = POOL_NEW(&vm->pool, struct kept_reasons, 1);
        struct kept_reasons *kept = site->heir->kept_reasons;
        struct reason reason = present_reason(vm, site, side);
        if (kept->bytes[side] == 0 || strcmp(kept->reasons[side].text, reason.text) != 0)
            kept->reasons[side] = copy_reason(&vm->pool, reason);
        kept->bytes[side] = present_bytes(site, side);
    }
}

void explain_before_freeing(struct vm *vm)
{
    for (struct site *site = sites_first(vm); site != NULL; site = site->hh.next)
        explain_to_heir(vm, site);
}
