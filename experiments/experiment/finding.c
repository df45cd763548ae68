/* What an experiment found, in sentences. A sentence that does not apply is "". */
#include <math.h>

#include "experiments/experiment/ratios.h"
#include "experiments/experiment/speed_up.h"
#include "experiments/report/format.h"

enum { NAMED_PROGRAMS = 8 };

static const char *describe_metric(const struct outcome *outcome)
{
    const struct figures *least = NULL, *most = NULL;
    for (const struct figures *run = outcome->runs; run < outcome->runs + outcome->plan->point_count; run++) {
        if (run->failure != NULL)
            continue;
        least = least == NULL || run->values[FIGURE_METRIC] < least->values[FIGURE_METRIC] ? run : least;
        most = most == NULL || run->values[FIGURE_METRIC] > most->values[FIGURE_METRIC] ? run : most;
    }
    if (least == NULL)
        return "No run finished.";
    return text_format("The result (%s) ranges from %s (%s) to %s (%s).", outcome->plan->definition->metric,
                       format_number(least->values[FIGURE_METRIC]),
                       outcome_setting(outcome, plan_point(outcome->plan, (size_t)(least - outcome->runs)), BY_MODE),
                       format_number(most->values[FIGURE_METRIC]),
                       outcome_setting(outcome, plan_point(outcome->plan, (size_t)(most - outcome->runs)), BY_MODE));
}

/* Two means compare only over the same programs. */
static const char *beside(const struct outcome *outcome, const char *mode, const char *name, const char *words)
{
    double theirs = 0, ours = 0, count = 0;
    for (size_t program = 0; program < outcome->plan->size.at[BY_PROGRAM]; program++) {
        double share = outcome_share(outcome, program, name), own = outcome_share(outcome, program, mode);
        if (isnan(share) || isnan(own) || outcome_allocates_too_little(outcome, program))
            continue;
        theirs += share;
        ours += own;
        count++;
    }
    if (count == 0)
        return "";
    const char *text = text_format("; %s %s", words, format_percent(theirs / count));
    if (count == (double)outcome_summarize_share(outcome, mode).programs)
        return text;
    return text_format("%s in the %.0f where that was measured, against %s", text, count, format_percent(ours / count));
}

static const char *describe_shares(const struct outcome *outcome)
{
    struct modes modes = outcome->plan->definition->modes;
    const char *mode = modes.items[modes.count - 1].name;
    struct share_summary summary = outcome_summarize_share(outcome, mode);
    for (size_t program = 0; program < outcome->plan->size.at[BY_PROGRAM] && summary.programs == 0; program++)
        if (!isnan(outcome_share(outcome, program, mode)))
            return "No program that finished allocates enough for a mean.";
    if (summary.programs == 0)
        return text_format("No program finished under %s at the largest sizes.", mode);
    return text_format("Under %s, %s%s of the bytes went on the stack%s%s.", mode,
                       summary.programs > 1 ? "a mean of " : "", format_percent(summary.mean),
                       beside(outcome, mode, SERIES_C2, "HotSpot's C2 removed"),
                       beside(outcome, mode, SERIES_POSSIBLE, "the oracle's ceiling is"));
}

static const char *describe_ratios(const struct outcome *outcome)
{
    const struct definition *definition = outcome->plan->definition;
    size_t last = definition->modes.count - 1;
    double cpu = ratio_overall(outcome, last, FIGURE_CPU).mean,
           traced = ratio_overall(outcome, last, FIGURE_TRACED).mean;
    if (last == 0 || isnan(cpu))
        return "";
    struct ratio collections = ratio_overall(outcome, last, FIGURE_COLLECTIONS);
    struct text_list parts = {0};
    if (collections.vanished > 0)
        text_add(&parts, text_format("needs no collection in %zu setting%s", collections.vanished,
                                     collections.vanished == 1 ? "" : "s"));
    if (!isnan(collections.mean))
        text_add(&parts, text_format("%shas %s the collections and %s the bytes traced",
                                     parts.count > 0 ? "in the others " : "", format_ratio(collections.mean),
                                     format_ratio(traced)));
    text_add(&parts, text_format("takes %s the CPU time", format_ratio(cpu)));
    return text_format("Against %s %s, as geometric means, %s %s.%s", definition->modes.items[0].name,
                       definition->has_equal_memory ? "at equal memory" : "in the same heap",
                       definition->modes.items[last].name, text_join(parts, "; "),
                       definition->repeats == 1 ? " Each time is from one run." : "");
}

static const char *describe_worst_loss(const struct outcome *outcome, const struct measure *measure)
{
    struct loss worst = {0};
    for (size_t program = 0; program < outcome->plan->size.at[BY_PROGRAM]; program++)
        for (size_t mode = 1; mode < outcome->plan->size.at[BY_MODE]; mode++) {
            struct loss loss = ratio_worst_loss(outcome, program, mode, measure->figure);
            if (loss.settings > 0 && (worst.settings == 0 || loss.after * worst.before > worst.after * loss.before))
                worst = loss;
        }
    if (worst.settings == 0)
        return NULL;
    return text_format("%s under %s (%s)", format_rise(measure->name, worst.before, worst.after, measure->format),
                       outcome_label(outcome, worst.point, BY_MODE), outcome_setting(outcome, worst.point, BY_MODE));
}

/* The others go along with these, and the tables have them. */
static bool is_headline(enum figure figure)
{
    return figure == FIGURE_COLLECTIONS || figure == FIGURE_TRACED || figure == FIGURE_CPU;
}

static const char *describe_losses(const struct outcome *outcome)
{
    struct text_list parts = {0};
    for (const struct measure *measure = ratio_measures; measure < ratio_measures + MEASURE_COUNT; measure++) {
        const char *loss = is_headline(measure->figure) ? describe_worst_loss(outcome, measure) : NULL;
        if (loss != NULL)
            text_add(&parts, loss);
    }
    return parts.count > 0 ? text_format("The worst losses: %s.", text_join(parts, "; ")) : "";
}

static const char *name_some(struct text_list names)
{
    if (names.count <= NAMED_PROGRAMS)
        return text_join(names, ", ");
    return text_format("%s, and %zu more", text_join((struct text_list){names.items, NAMED_PROGRAMS}, ", "),
                       names.count - NAMED_PROGRAMS);
}

static const char *describe_speed_up(const struct outcome *outcome, size_t mode)
{
    const struct definition *definition = outcome->plan->definition;
    const char *name = definition->modes.items[mode].name, *first = definition->modes.items[0].name;
    struct speed_up all = speed_up_of(outcome, mode, SPEED_ALL);
    struct text_list gains = {0}, losses = {0}, parts = {0};
    for (size_t program = 0; program < definition->subject_count && definition->subject_count > 1; program++) {
        struct speed_up own = speed_up_of(outcome, mode, (struct speed_scope){BY_PROGRAM, program});
        if (speed_up_is_gain(own) || speed_up_is_loss(own))
            text_add(own.mean > 1 ? &gains : &losses,
                     text_format("%s %s", definition->subjects[program].name, format_ratio(own.mean)));
    }
    const char *verdict = speed_up_is_gain(all) ? "a gain" : speed_up_is_loss(all) ? "a loss" : "no clear difference";
    text_add(&parts, text_format("%s runs at %s the speed of %s: %s.", name, speed_up_text(all), first, verdict));
    if (gains.count > 0)
        text_add(&parts, text_format("Faster on %s.", name_some(gains)));
    if (losses.count > 0)
        text_add(&parts, text_format("Slower on %s.", name_some(losses)));
    return text_join(parts, " ");
}

static const char *describe_by_mode(const struct outcome *outcome, enum figure figure)
{
    struct modes modes = outcome->plan->definition->modes;
    struct text_list parts = {0};
    for (size_t mode = 0; mode < modes.count; mode++) {
        double percent = speed_up_mean_figure(outcome, mode, SPEED_ALL, figure);
        if (percent > 0 || figure == FIGURE_COLLECTOR_SHARE)
            text_add(&parts, text_format("%s under %s", format_percent(percent), modes.items[mode].name));
    }
    return parts.count > 0 ? text_join(parts, ", ") : "none";
}

static const char *describe_speeds(const struct outcome *outcome)
{
    const struct definition *definition = outcome->plan->definition;
    if (isnan(speed_up_of(outcome, 0, SPEED_ALL).mean))
        return "No program that allocates enough for a mean was timed in every mode and repeat.";
    struct text_list lines = {0};
    text_add(&lines, text_format("In steady state, %s, as geometric means with 95%% intervals:",
                                 definition->has_equal_memory ? "at equal memory" : "in the same heap"));
    for (size_t mode = 1; mode < definition->modes.count; mode++)
        text_add(&lines, describe_speed_up(outcome, mode));
    text_add(&lines, text_format("The collector's mean share of the time: %s.",
                                 describe_by_mode(outcome, FIGURE_COLLECTOR_SHARE)));
    text_add(&lines, text_format("The mean share of the bytes replaced by scalars: %s.",
                                 describe_by_mode(outcome, FIGURE_SCALAR_SHARE)));
    return text_join(lines, "\n");
}

static const char *describe_small_programs(const struct outcome *outcome)
{
    const struct definition *definition = outcome->plan->definition;
    struct text_list names = {0};
    for (size_t program = 0; program < definition->subject_count; program++)
        if (outcome_allocates_too_little(outcome, program))
            text_add(&names, definition->subjects[program].name);
    return names.count > 0 ? text_format("In no mean, for allocating less than %s: %s.",
                                         format_bytes(LEAST_COUNTED_BYTES), name_some(names))
                           : "";
}

const char *outcome_finding(const struct outcome *outcome)
{
    if (outcome->plan->definition->metric != NULL)
        return describe_metric(outcome);
    struct text_list sentences = {0}, lines = {0};
    if (outcome->plan->definition->has_speed_up)
        text_add(&sentences, describe_speeds(outcome));
    else
        text_add_all(&sentences,
                     TEXT_LIST(describe_shares(outcome), describe_ratios(outcome), describe_losses(outcome)));
    text_add(&sentences, describe_small_programs(outcome));
    for (size_t i = 0; i < sentences.count; i++)
        if (sentences.items[i][0] != '\0')
            text_add(&lines, sentences.items[i]);
    return text_join(lines, "\n");
}
