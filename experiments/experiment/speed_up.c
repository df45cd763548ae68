#include "experiments/experiment/speed_up.h"

#include <math.h>

#include "experiments/report/format.h"
#include "experiments/results/statistics.h"

/* The runs of a setting by mode, or NULL if it does not count. A coarse clock can give a short window no time. */
static const struct figures *timed_runs(const struct outcome *outcome, struct point point)
{
    point.at[BY_MODE] = 0;
    const struct figures *runs = outcome_run(outcome, point);
    for (const struct figures *run = runs; run < runs + outcome->plan->size.at[BY_MODE]; run++) {
        if (run->measured_cpu_samples == NULL)
            return NULL;
        for (size_t repeat = 0; repeat < outcome->plan->definition->repeats; repeat++)
            if (run->measured_cpu_samples[repeat] <= 0)
                return NULL;
    }
    return runs;
}

/* A number that each setting has. */
struct reading {
    double (*read)(const struct figures *runs, const struct reading *reading);
    size_t mode, repeat;
    enum figure figure;
};

static double read_figure(const struct figures *runs, const struct reading *reading)
{
    return runs[reading->mode].values[reading->figure];
}

static double read_logarithm(const struct figures *runs, const struct reading *reading)
{
    return log(runs[0].measured_cpu_samples[reading->repeat] /
               runs[reading->mode].measured_cpu_samples[reading->repeat]);
}

static double mean_of_program(const struct outcome *outcome, size_t program, struct speed_scope scope,
                              const struct reading *reading)
{
    const struct plan *plan = outcome->plan;
    size_t points = plan->point_count / plan->size.at[BY_PROGRAM], count = 0;
    double sum = 0;
    for (size_t number = program * points; number < (program + 1) * points; number += plan->size.at[BY_MODE]) {
        struct point point = plan_point(plan, number);
        bool is_in_scope = scope.dimension == DIMENSIONS || point.at[scope.dimension] == scope.index;
        const struct figures *runs = is_in_scope ? timed_runs(outcome, point) : NULL;
        if (runs != NULL) {
            sum += reading->read(runs, reading);
            count++;
        }
    }
    return count > 0 ? sum / (double)count : NAN;
}

static double mean_in(const struct outcome *outcome, struct speed_scope scope, const struct reading *reading)
{
    if (scope.dimension == BY_PROGRAM)
        return mean_of_program(outcome, scope.index, scope, reading);
    double sum = 0;
    size_t count = 0;
    for (size_t program = 0; program < outcome->plan->size.at[BY_PROGRAM]; program++) {
        double mean = mean_of_program(outcome, program, scope, reading);
        if (!isnan(mean) && !outcome_allocates_too_little(outcome, program)) {
            sum += mean;
            count++;
        }
    }
    return count > 0 ? sum / (double)count : NAN;
}

static struct speed_up summarize(const double *logarithms, size_t count)
{
    return (struct speed_up){exp(statistics_mean(logarithms, count)), exp(statistics_interval(logarithms, count))};
}

struct speed_up speed_up_of(const struct outcome *outcome, size_t mode, struct speed_scope scope)
{
    size_t repeats = outcome->plan->definition->repeats;
    double *logarithms = POOL_NEW(text_pool(), double, repeats);
    for (size_t repeat = 0; repeat < repeats; repeat++)
        logarithms[repeat] = mean_in(outcome, scope, &(struct reading){read_logarithm, mode, .repeat = repeat});
    return summarize(logarithms, repeats);
}

struct speed_up speed_up_at(const struct outcome *outcome, struct point point)
{
    const struct figures *runs = timed_runs(outcome, point);
    size_t repeats = runs != NULL ? outcome->plan->definition->repeats : 0;
    double *logarithms = POOL_NEW(text_pool(), double, repeats + 1);
    for (size_t repeat = 0; repeat < repeats; repeat++)
        logarithms[repeat] = read_logarithm(runs, &(struct reading){.mode = point.at[BY_MODE], .repeat = repeat});
    return summarize(logarithms, repeats);
}

double speed_up_mean_figure(const struct outcome *outcome, size_t mode, struct speed_scope scope, enum figure figure)
{
    return mean_in(outcome, scope, &(struct reading){read_figure, mode, .figure = figure});
}

bool speed_up_is_gain(struct speed_up speed_up)
{
    return speed_up.mean / speed_up.factor > 1;
}

bool speed_up_is_loss(struct speed_up speed_up)
{
    return speed_up.mean * speed_up.factor < 1;
}

const char *speed_up_text(struct speed_up speed_up)
{
    return text_format("%s (%.2f to %.2f)", format_ratio(speed_up.mean), speed_up.mean / speed_up.factor,
                       speed_up.mean * speed_up.factor);
}
