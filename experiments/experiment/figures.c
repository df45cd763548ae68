#include "experiments/experiment/figures.h"

#include <math.h>

#include "experiments/results/document.h"
#include "experiments/results/measurement.h"
#include "experiments/results/scope.h"
#include "experiments/results/statistics.h"

static const char *const paths[FIGURE_COUNT] = {
    [FIGURE_PEAK] = "stack.peak_bytes",         [FIGURE_HEAP_SIZE] = "max_heap_bytes",
    [FIGURE_MEMORY] = "memory_bytes",           [FIGURE_COLLECTIONS] = "collector.collections",
    [FIGURE_TRACED] = "collector.traced_bytes", [FIGURE_COPIED] = "collector.copied_bytes",
    [FIGURE_PAUSE] = "times.pause_ns.mean",     [FIGURE_METRIC] = "metric",
};

static double percent_of(double part, double whole)
{
    return whole > 0 ? 100 * part / whole : 0;
}

static size_t count_repeats(const json_t *run)
{
    return (size_t)document_number(run, "times.repeats");
}

static double *samples_of(const json_t *run, const char *time)
{
    const json_t *list = document_get(run, text_format("times.%s.samples", time));
    double *samples = POOL_NEW(text_pool(), double, count_repeats(run) + 1);
    for (size_t i = 0; i < count_repeats(run); i++)
        samples[i] = json_number_value(json_array_get(list, i));
    return samples;
}

/* One time as a percentage of another, which the same clock must have taken, in each repeat. */
static double *shares_of(const json_t *run, const char *part, const char *whole)
{
    double *shares = samples_of(run, part);
    const double *wholes = samples_of(run, whole);
    for (size_t i = 0; i < count_repeats(run); i++)
        shares[i] = percent_of(shares[i], wholes[i]);
    return shares;
}

static double value_of(const json_t *run, enum figure figure)
{
    switch (figure) {
    case FIGURE_ALLOCATED:
        return document_allocated_bytes(run);
    case FIGURE_SHARE:
        return document_stack_share(run);
    case FIGURE_OBJECT_SHARE:
        return document_object_share(run);
    case FIGURE_OWN_FRAME_SHARE:
        return document_share_within(run, 0);
    case FIGURE_NEAR_SHARE:
        return document_share_within(run, NEAR_FRAMES);
    case FIGURE_REUSED_SHARE:
        return document_reused_share(run);
    case FIGURE_SCALAR_SHARE:
        return document_scalar_share(run);
    case FIGURE_CPU:
        return document_number(run, text_format("times.%s.mean", document_cpu_key(run)));
    case FIGURE_COLLECTOR_SHARE:
        return statistics_mean(shares_of(run, "pause_ns", "run_cpu_ns"), count_repeats(run));
    case FIGURE_COMPILER_SHARE:
        return statistics_mean(shares_of(run, "compile_ns", "run_ns"), count_repeats(run));
    case FIGURE_ANALYSIS_SHARE:
        return statistics_mean(shares_of(run, "analysis_ns", "run_ns"), count_repeats(run));
    default:
        return document_number(run, paths[figure]);
    }
}

struct figures figures_of(const json_t *run)
{
    struct figures figures = {.pause_interval = document_number(run, "times.pause_ns.ci95"),
                              .cpu_interval = document_number(run, text_format("times.%s.ci95", document_cpu_key(run))),
                              .counts_vary = json_is_true(json_object_get(run, "counts_vary"))};
    if (measurement_is_ok(run))
        figures.output_checksum = text_format("%s", document_text(run, "output_checksum"));
    else
        figures.failure = text_format("%s", document_text(run, "failure"));
    if (count_repeats(run) > 1 && json_array_size(document_get(run, "times.failures")) == 0)
        figures.measured_cpu_samples = samples_of(run, "run_cpu_ns");
    struct scope scope = {0};
    scope_enter(&scope);
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++)
        figures.values[figure] = figures.failure == NULL ? value_of(run, figure) : NAN;
    if (count_repeats(run) > 1)
        figures.collector_share_interval =
            statistics_interval(shares_of(run, "pause_ns", "run_cpu_ns"), count_repeats(run));
    scope_end(&scope);
    return figures;
}

double figures_interval(const struct figures *figures, enum figure figure)
{
    switch (figure) {
    case FIGURE_PAUSE:
        return figures->pause_interval;
    case FIGURE_CPU:
        return figures->cpu_interval;
    case FIGURE_COLLECTOR_SHARE:
        return figures->collector_share_interval;
    default:
        return 0;
    }
}
