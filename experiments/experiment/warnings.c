/* What a reader should know before trusting an experiment's figures. */
#include <string.h>

#include "experiments/experiment/speed_up.h"
#include "experiments/report/format.h"
#include "experiments/results/statistics.h"

enum { STEADY_PERCENT = 5 }; /* of the measured time, at most, for compiling and analysis */

struct warnings {
    struct text_list lines;
    size_t count;
};

/* Counts a warning, and tells whether it is still to be shown. */
static bool has_room(struct warnings *warnings)
{
    return warnings->count++ < MAX_WARNINGS;
}

static void add_doubts(struct warnings *warnings, const struct outcome *outcome, struct point point)
{
    const struct definition *definition = outcome->plan->definition;
    const struct figures *run = outcome_run(outcome, point), *baseline = run - point.at[BY_MODE];
    const char *mode = definition->modes.items[point.at[BY_MODE]].name, *first = definition->modes.items[0].name;
    if (run->counts_vary && has_room(warnings))
        text_add(&warnings->lines,
                 text_format("%s: the counts under %s vary between repeats; those of the first are shown.",
                             outcome_setting(outcome, point, BY_MODE), mode));
    if (run->failure != NULL || baseline->failure != NULL)
        return;
    if (!definition->subjects[point.at[BY_PROGRAM]].ignores_output &&
        strcmp(run->output_checksum, baseline->output_checksum) != 0 && has_room(warnings))
        text_add(&warnings->lines, text_format("%s: the output under %s differs from that under %s.",
                                               outcome_setting(outcome, point, BY_MODE), mode, first));
    double memory = run->values[FIGURE_MEMORY], wanted = baseline->values[FIGURE_MEMORY];
    if (definition->has_equal_memory && statistics_memory_differs(memory, wanted) && has_room(warnings))
        text_add(&warnings->lines, text_format("%s: memory is not equal, with %s bytes under %s and %s under %s.",
                                               outcome_setting(outcome, point, BY_MODE), format_count(memory), mode,
                                               format_count(wanted), first));
}

static void add_unsteady(struct warnings *warnings, const struct outcome *outcome, size_t program)
{
    const struct definition *definition = outcome->plan->definition;
    struct speed_scope scope = {BY_PROGRAM, program};
    struct text_list shares = {0};
    for (size_t mode = 0; mode < definition->modes.count; mode++) {
        double percent = speed_up_mean_figure(outcome, mode, scope, FIGURE_COMPILER_SHARE) +
                         speed_up_mean_figure(outcome, mode, scope, FIGURE_ANALYSIS_SHARE);
        if (percent > STEADY_PERCENT)
            text_add(&shares, text_format("%s under %s", format_percent(percent), definition->modes.items[mode].name));
    }
    if (shares.count > 0 && has_room(warnings))
        text_add(&warnings->lines,
                 text_format("%s is not steady yet: compiling and analysis take %s. Raise \"warm_up_calls\".",
                             definition->subjects[program].name, text_join(shares, ", ")));
}

struct text_list outcome_warnings(const struct outcome *outcome)
{
    const struct definition *definition = outcome->plan->definition;
    struct warnings warnings = {.count = outcome->failure_count};
    text_add_all(&warnings.lines, outcome->failures);
    for (size_t number = 0; number < outcome->plan->point_count; number++)
        add_doubts(&warnings, outcome, plan_point(outcome->plan, number));
    for (size_t program = 0; program < definition->subject_count && definition->has_speed_up; program++)
        add_unsteady(&warnings, outcome, program);
    if (warnings.count > MAX_WARNINGS)
        text_add(&warnings.lines, text_format("%zu more; see results.json.", warnings.count - MAX_WARNINGS));
    for (size_t program = 0; program < definition->subject_count; program++)
        if (outcome->yardsticks[program].why_no_c2 != NULL)
            text_add(&warnings.lines,
                     text_format("%s: HotSpot is not measured: %s.", definition->subjects[program].name,
                                 outcome->yardsticks[program].why_no_c2));
    return warnings.lines;
}
