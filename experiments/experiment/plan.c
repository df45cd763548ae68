#include "experiments/experiment/plan.h"

#include <math.h>

enum { HEAP_GRAIN_BYTES = 4096, CALLS_FOR_TOTAL = 3 };

struct plan plan_create(const struct definition *definition)
{
    struct plan plan = {definition, .point_count = 1};
    plan.size = (struct point){{[BY_PROGRAM] = definition->subject_count,
                                [BY_COLLECTOR] = definition->collectors.count,
                                [BY_STACK] = definition->stacks.count,
                                [BY_REGION] = definition->regions.count,
                                [BY_HEAP] = definition->heaps.count,
                                [BY_MODE] = definition->modes.count}};
    for (size_t i = 0; i < MAX_SWEEPS; i++)
        plan.size.at[BY_OPTION + i] = i < definition->sweeps.count ? definition->sweeps.items[i].values.count : 1;
    for (size_t dimension = 0; dimension < DIMENSIONS; dimension++)
        plan.point_count *= plan.size.at[dimension];
    plan.minimum_heaps = POOL_NEW(text_pool(), uint64_t, definition->subject_count * definition->collectors.count);
    plan.extra_heaps = POOL_NEW(text_pool(), uint64_t, plan.point_count);
    return plan;
}

struct point plan_point(const struct plan *plan, size_t number)
{
    struct point point;
    for (size_t dimension = DIMENSIONS; dimension-- > 0; number /= plan->size.at[dimension])
        point.at[dimension] = number % plan->size.at[dimension];
    return point;
}

size_t plan_number(const struct plan *plan, struct point point)
{
    size_t number = 0;
    for (size_t dimension = 0; dimension < DIMENSIONS; dimension++)
        number = number * plan->size.at[dimension] + point.at[dimension];
    return number;
}

size_t plan_group_size(const struct plan *plan)
{
    return plan->point_count / plan->size.at[BY_PROGRAM] / plan->size.at[BY_COLLECTOR];
}

struct point plan_reference(const struct plan *plan, size_t program)
{
    struct point point = plan_point(plan, plan->point_count - 1);
    point.at[BY_PROGRAM] = program;
    point.at[BY_COLLECTOR] = 0;
    return point;
}

const struct sweep *plan_sweep(const struct plan *plan, enum dimension dimension)
{
    const struct sweeps *sweeps = &plan->definition->sweeps;
    return dimension >= BY_OPTION && dimension < BY_OPTION + sweeps->count ? &sweeps->items[dimension - BY_OPTION]
                                                                           : NULL;
}

uint64_t *plan_minimum_heap(const struct plan *plan, struct point point)
{
    return &plan->minimum_heaps[point.at[BY_PROGRAM] * plan->size.at[BY_COLLECTOR] + point.at[BY_COLLECTOR]];
}

bool plan_can_run(const struct plan *plan, struct point point)
{
    return !plan->definition->heaps_are_multiples || *plan_minimum_heap(plan, point) != 0;
}

struct job plan_single_job(const struct plan *plan, size_t program, const struct mode *mode)
{
    const struct definition *definition = plan->definition;
    struct job job = {&definition->subjects[program], mode, .collector = definition->collectors.items[0]};
    if (mode == &mode_total)
        job.calls = CALLS_FOR_TOTAL;
    else if (definition->warm_up_calls + definition->measured_calls > 1 && !mode->is_hotspot)
        job.calls = definition->warm_up_calls + 1;
    for (size_t i = 0; i < MAX_SWEEPS; i++)
        job.swept[i] = (unsigned)plan->size.at[BY_OPTION + i] - 1;
    return job;
}

bool plan_has_total_job(const struct plan *plan)
{
    const struct definition *definition = plan->definition;
    return definition->has_hotspot && (definition->warm_up_calls == 0 || definition->measured_calls > 1);
}

struct job plan_job(const struct plan *plan, struct point point)
{
    const struct definition *definition = plan->definition;
    struct job job = plan_single_job(plan, point.at[BY_PROGRAM], &definition->modes.items[point.at[BY_MODE]]);
    double heap = definition->heaps.values[point.at[BY_HEAP]];
    if (definition->heaps_are_multiples)
        heap = ceil(heap * (double)*plan_minimum_heap(plan, point) / HEAP_GRAIN_BYTES) * HEAP_GRAIN_BYTES;
    job.collector = definition->collectors.items[point.at[BY_COLLECTOR]];
    job.heap_bytes = (uint64_t)heap;
    job.region_bytes = (uint64_t)definition->regions.values[point.at[BY_REGION]];
    job.stack_bytes = (uint64_t)definition->stacks.values[point.at[BY_STACK]];
    job.extra_heap_bytes = plan->extra_heaps[plan_number(plan, point)];
    for (size_t i = 0; i < MAX_SWEEPS; i++)
        job.swept[i] = (unsigned)point.at[BY_OPTION + i];
    return job;
}

struct job_list plan_jobs(const struct plan *plan)
{
    const struct definition *definition = plan->definition;
    struct job_list jobs = {0};
    for (unsigned repeat = 0; repeat < definition->repeats; repeat++)
        for (size_t number = 0; number < plan->point_count; number++) {
            struct point point = plan_point(plan, number);
            point.at[BY_MODE] = (point.at[BY_MODE] + repeat) % plan->size.at[BY_MODE]; /* no mode always goes first */
            struct job job = plan_job(plan, point);
            job.repeat = repeat;
            if (plan_can_run(plan, point))
                job_add(&jobs, job);
        }
    for (size_t program = 0; program < definition->subject_count; program++) {
        if (definition->has_oracle)
            job_add(&jobs, plan_single_job(plan, program, &mode_oracle));
        if (definition->has_hotspot && !definition->subjects[program].has_own_window) {
            if (plan_has_total_job(plan))
                job_add(&jobs, plan_single_job(plan, program, &mode_total));
            job_add(&jobs, plan_single_job(plan, program, &mode_c2));
            job_add(&jobs, plan_single_job(plan, program, &mode_c2_plain));
        }
    }
    return jobs;
}
