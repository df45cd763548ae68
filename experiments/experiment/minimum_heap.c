#include "experiments/experiment/minimum_heap.h"

#include "experiments/results/document.h"

/* The search ends within 1/PRECISION of the minimum, or within one grain. */
enum { FIRST_TRY_BYTES = 2 << 20, GRAIN_BYTES = 64 << 10, PRECISION = 16 };

struct job minimum_heap_survey(const struct plan *plan, struct point point)
{
    struct job probe = plan_job(plan, point);
    probe.mode = MODE_PROBE;
    probe.heap_bytes = probe.region_bytes = 0;
    probe.stack_bytes = (uint64_t)plan->definition->stacks.values[plan->size.at[BY_STACK] - 1];
    return probe;
}

/* Replays the search, doubling and then bisecting, up to the first probe that has not run. */
static void search(const struct store *store, struct job probe, uint64_t *minimum, struct job_list *next)
{
    const json_t *survey = store_read(store, &probe);
    if (survey == NULL)
        job_add(next, probe);
    if (!measurement_is_ok(survey))
        return;
    uint64_t too_small = 0, enough = (uint64_t)document_number(survey, "max_heap_bytes");
    while (enough - too_small >= 2 * GRAIN_BYTES && enough - too_small > enough / PRECISION) {
        uint64_t doubled = too_small > 0 ? 2 * too_small : FIRST_TRY_BYTES;
        uint64_t middle = (too_small + enough) / 2 / GRAIN_BYTES * GRAIN_BYTES;
        probe.heap_bytes = doubled < middle ? doubled : middle;
        const json_t *result = store_read(store, &probe);
        if (result == NULL) {
            job_add(next, probe);
            return;
        }
        *(measurement_did_the_same(result, survey) ? &enough : &too_small) = probe.heap_bytes;
    }
    *minimum = enough;
}

struct job_list minimum_heap_advance(const struct store *store, struct plan *plan)
{
    struct job_list next = {0};
    struct point point = {0};
    for (point.at[BY_PROGRAM] = 0; point.at[BY_PROGRAM] < plan->size.at[BY_PROGRAM]; point.at[BY_PROGRAM]++)
        for (point.at[BY_COLLECTOR] = 0; point.at[BY_COLLECTOR] < plan->size.at[BY_COLLECTOR]; point.at[BY_COLLECTOR]++)
            if (plan->definition->heaps_are_multiples && *plan_minimum_heap(plan, point) == 0)
                search(store, minimum_heap_survey(plan, point), plan_minimum_heap(plan, point), &next);
    return next;
}
