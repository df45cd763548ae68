#include "experiments/experiment/plan.h"

#include <math.h>

enum { HEAP_GRAIN_BYTES = 4096 };

struct plan plan_create(const struct definition *definition)
{
    struct plan plan = {definition, .point_count = 1};
    plan.size = (struct point){{[BY_PROGRAM] = definition->subject_count,
                                [BY_COLLECTOR] = definition->collectors.count,
                                [BY_STACK] = definition->stacks.count,
                                [BY_REGION] = definition->regions.count,
                                [BY_HEAP] = definition->heaps.count,
                                [BY_MODE] = definition->modes.count}};
    for (size_t dimension = 0; dimension < DIMENSIONS; dimension++)
        plan.point_count *= plan.size.at[dimension];
    plan.minimum_heaps = POOL_NEW(text_pool(), uint64_t, definition->subject_count * definition->collectors.count);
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

uint64_t *plan_minimum_heap(const struct plan *plan, struct point point)
{
    return &plan->minimum_heaps[point.at[BY_PROGRAM] * plan->size.at[BY_COLLECTOR] + point.at[BY_COLLECTOR]];
}

struct job plan_single_job(const struct plan *plan, size_t program, const char *mode)
{
    const struct definition *definition = plan->definition;
    bool is_warmed = definition->warm_up_calls > 0 && !text_starts_with(mode, MODE_C2);
    return (struct job){&definition->subjects[program], mode, definition->collectors.items[0],
                        .calls = is_warmed ? definition->warm_up_calls + 1 : 0};
}

struct job plan_job(const struct plan *plan, struct point point)
{
    const struct definition *definition = plan->definition;
    struct job job = plan_single_job(plan, point.at[BY_PROGRAM], definition->modes.items[point.at[BY_MODE]]);
    double heap = definition->heaps.values[point.at[BY_HEAP]];
    if (definition->heaps_are_multiples)
        heap = ceil(heap * (double)*plan_minimum_heap(plan, point) / HEAP_GRAIN_BYTES) * HEAP_GRAIN_BYTES;
    job.collector = definition->collectors.items[point.at[BY_COLLECTOR]];
    job.heap_bytes = (uint64_t)heap;
    job.region_bytes = (uint64_t)definition->regions.values[point.at[BY_REGION]];
    job.stack_bytes = (uint64_t)definition->stacks.values[point.at[BY_STACK]];
    return job;
}

static void add_with_warm_up(struct job_list *jobs, struct job job)
{
    job_add(jobs, job);
    if (job.calls-- > 0)
        job_add(jobs, job);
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
            if (!definition->heaps_are_multiples || job.heap_bytes != 0)
                add_with_warm_up(&jobs, job);
        }
    for (size_t program = 0; program < definition->subject_count; program++) {
        if (definition->has_oracle)
            add_with_warm_up(&jobs, plan_single_job(plan, program, MODE_ORACLE));
        if (definition->has_hotspot) {
            job_add(&jobs, plan_single_job(plan, program, MODE_C2));
            job_add(&jobs, plan_single_job(plan, program, MODE_C2_PLAIN));
        }
    }
    return jobs;
}
