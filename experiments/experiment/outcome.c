/* Look-ups in a finished experiment. */
#include "experiments/experiment/outcome.h"

#include <math.h>
#include <string.h>

#include "experiments/results/document.h"
#include "experiments/results/measurement.h"

static json_t *run_number(const struct outcome *outcome, size_t number)
{
    return json_array_get(json_object_get(outcome->results, "runs"), number);
}

json_t *outcome_run(const struct outcome *outcome, struct point point)
{
    return run_number(outcome, plan_number(outcome->plan, point));
}

json_t *outcome_oracle(const struct outcome *outcome, size_t program)
{
    json_t *run = json_array_get(json_object_get(outcome->results, "oracle_runs"), program);
    return measurement_is_ok(run) ? run : NULL;
}

struct point outcome_reference(const struct outcome *outcome, size_t program)
{
    struct point point = plan_point(outcome->plan, outcome->plan->point_count - 1);
    point.at[BY_PROGRAM] = program;
    point.at[BY_COLLECTOR] = 0;
    return point;
}

struct text_list outcome_share_names(const struct outcome *outcome)
{
    const struct definition *definition = outcome->plan->definition;
    struct text_list names = {0};
    for (size_t i = 0; i < definition->modes.count; i++)
        if (strcmp(definition->modes.items[i], "off") != 0)
            text_add(&names, definition->modes.items[i]);
    if (definition->has_hotspot)
        text_add(&names, SERIES_C2);
    if (definition->has_oracle)
        text_add_all(&names, TEXT_LIST(SERIES_NEAR, SERIES_POSSIBLE));
    return names;
}

static double removed_by_c2(const struct outcome *outcome, size_t program)
{
    size_t first = outcome->plan->point_count + 2 * program;
    const json_t *with = run_number(outcome, first), *without = run_number(outcome, first + 1);
    if (!measurement_is_ok(with) || !measurement_is_ok(without))
        return NAN;
    return 100 * (1 - document_number(with, "heap.bytes") / document_number(without, "heap.bytes"));
}

double outcome_share(const struct outcome *outcome, size_t program, const char *name)
{
    if (strcmp(name, SERIES_C2) == 0)
        return removed_by_c2(outcome, program);
    struct point point = outcome_reference(outcome, program);
    struct text_list modes = outcome->plan->definition->modes;
    for (point.at[BY_MODE] = 0; point.at[BY_MODE] < modes.count; point.at[BY_MODE]++)
        if (strcmp(modes.items[point.at[BY_MODE]], name) == 0)
            return measurement_is_ok(outcome_run(outcome, point)) ? document_stack_share(outcome_run(outcome, point))
                                                                  : NAN;
    const json_t *oracle = outcome_oracle(outcome, program);
    return oracle != NULL ? document_possible_share(oracle, strcmp(name, SERIES_NEAR) == 0 ? NEAR_FRAMES : ANY_FRAME)
                          : NAN;
}

static const char *size_label(double bytes, const char *what)
{
    return text_format("%s %s", bytes > 0 ? options_size_text((uint64_t)bytes) : "default", what);
}

const char *outcome_label(const struct outcome *outcome, struct point point, enum dimension dimension)
{
    const struct definition *definition = outcome->plan->definition;
    size_t index = point.at[dimension];
    switch (dimension) {
    case BY_PROGRAM:
        return definition->subjects[index].name;
    case BY_COLLECTOR:
        return definition->collectors.items[index];
    case BY_STACK:
        return size_label(definition->stacks.values[index], "stack");
    case BY_REGION:
        return size_label(definition->regions.values[index], "region");
    case BY_HEAP:
        return definition->heaps_are_multiples ? text_format("%gx heap", definition->heaps.values[index])
                                               : size_label(definition->heaps.values[index], "heap");
    default:
        return definition->modes.items[index];
    }
}

const char *outcome_setting(const struct outcome *outcome, struct point point, enum dimension left_out)
{
    struct text_list labels = {0};
    for (enum dimension dimension = 0; dimension < BY_MODE; dimension++)
        if (dimension != left_out && (dimension == BY_PROGRAM || outcome->plan->size.at[dimension] > 1))
            text_add(&labels, outcome_label(outcome, point, dimension));
    return text_join(labels, ", ");
}
