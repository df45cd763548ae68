#include "experiments/experiment/tables.h"

#include <math.h>
#include <string.h>

#include "experiments/experiment/ratios.h"
#include "experiments/experiment/stored_run.h"
#include "experiments/report/format.h"
#include "experiments/report/sites.h"
#include "experiments/results/document.h"
#include "experiments/results/scope.h"

enum { REPORTED_SITES = 600 };

static void reword_last_cell(struct table *table, const char *text)
{
    table->cells[table->cell_count - 1].text = text;
}

static bool has_small_programs(const struct outcome *outcome)
{
    for (size_t program = 0; program < outcome->plan->size.at[BY_PROGRAM]; program++)
        if (outcome_allocates_too_little(outcome, program))
            return true;
    return false;
}

static void add_share_summaries(struct table *table, const struct outcome *outcome, struct text_list names)
{
    for (int is_mean = 0; is_mean < 2; is_mean++) {
        table->summary_rows++;
        table_add_text(table, is_mean ? "mean" : "median");
        table_add_blank(table);
        for (size_t i = 0; i < names.count; i++) {
            struct share_summary summary = outcome_summarize_share(outcome, names.items[i]);
            table_add_number(table, is_mean ? summary.mean : summary.median, format_percent);
        }
        if (table->cell_count % table->headings.count != 0)
            table_add_text(table, "");
    }
}

struct table tables_byte_shares(const struct outcome *outcome)
{
    const struct definition *definition = outcome->plan->definition;
    struct text_list names = outcome_share_names(outcome);
    struct table table = table_create(TEXT_LIST("program", "allocated"));
    text_add_all(&table.headings, names);
    bool has_marks = has_small_programs(outcome);
    if (has_marks)
        text_add(&table.headings, "note");
    for (size_t program = 0; program < definition->subject_count && names.count > 0; program++) {
        table_add_text(&table, definition->subjects[program].name);
        table_add_number(&table, outcome_allocated(outcome, program), format_bytes);
        for (size_t i = 0; i < names.count; i++) {
            table_add_number(&table, outcome_share(outcome, program, names.items[i]), format_percent);
            if (strcmp(names.items[i], SERIES_C2) == 0 && outcome->yardsticks[program].why_no_c2 != NULL)
                reword_last_cell(&table, "not measured");
        }
        if (has_marks)
            table_add_text(&table, outcome_allocates_too_little(outcome, program) ? "too little to count" : "");
    }
    if (definition->subject_count > 1 && names.count > 0)
        add_share_summaries(&table, outcome, names);
    return table;
}

struct table tables_share_details(const struct outcome *outcome)
{
    static const enum figure figures[] = {FIGURE_OBJECT_SHARE, FIGURE_SHARE,        FIGURE_OWN_FRAME_SHARE,
                                          FIGURE_NEAR_SHARE,   FIGURE_REUSED_SHARE, FIGURE_SCALAR_SHARE};
    const struct definition *definition = outcome->plan->definition;
    struct table table =
        table_create(TEXT_LIST("program", "mode", "objects", "bytes", "in their own frame",
                               text_format("within %d frames", NEAR_FRAMES), "freed by reuse", "replaced by scalars"));
    for (size_t program = 0; program < definition->subject_count; program++) {
        struct point point = plan_reference(outcome->plan, program);
        for (point.at[BY_MODE] = 0; point.at[BY_MODE] < definition->modes.count; point.at[BY_MODE]++) {
            if (!definition->modes.items[point.at[BY_MODE]].has_regions)
                continue;
            table_add_text(&table, definition->subjects[program].name);
            table_add_text(&table, outcome_label(outcome, point, BY_MODE));
            for (size_t i = 0; i < COUNT_OF(figures); i++)
                table_add_number(&table, outcome_run(outcome, point)->values[figures[i]], format_percent);
        }
    }
    return table;
}

static void add_sites_of(struct table *table, const struct outcome *outcome, size_t program)
{
    const struct plan *plan = outcome->plan;
    const struct subject *subject = &plan->definition->subjects[program];
    struct table rows = {.headings = table->headings};
    struct scope scope = {0};
    scope_enter(&scope);
    json_t *oracle =
        plan->definition->has_oracle ? stored_run_single(outcome->store, plan, program, &mode_oracle) : NULL;
    struct site_view view = {stored_run_at(outcome->store, plan, plan_reference(plan, program)),
                             measurement_is_ok(oracle) ? oracle : NULL, &subject->program.paths, subject->name};
    if (measurement_is_ok(view.run))
        sites_add_details(&rows, &view, REPORTED_SITES / plan->definition->subject_count + 1);
    scope_leave(&scope);
    table_add_copies(table, &rows);
    scope_free(&scope);
}

struct table tables_sites(const struct outcome *outcome)
{
    struct table table = sites_detail_table(true, outcome->plan->definition->has_oracle);
    for (size_t program = 0; program < outcome->plan->definition->subject_count; program++)
        add_sites_of(&table, outcome, program);
    return table;
}

struct table tables_ratios(const struct outcome *outcome)
{
    struct modes modes = outcome->plan->definition->modes;
    struct table table = table_create(TEXT_LIST("mode"));
    for (size_t i = 0; i < MEASURE_COUNT; i++)
        text_add(&table.headings, ratio_measures[i].name);
    for (size_t mode = 1; mode < modes.count && !isnan(ratio_overall(outcome, mode, FIGURE_CPU).mean); mode++) {
        table_add_text(&table, modes.items[mode].name);
        for (size_t i = 0; i < MEASURE_COUNT; i++) {
            struct ratio ratio = ratio_overall(outcome, mode, ratio_measures[i].figure);
            table_add_number(&table, ratio.mean, format_ratio);
            if (ratio.vanished > 0)
                reword_last_cell(&table, isnan(ratio.mean) ? "none"
                                                           : text_format("%s, none in %zu", format_ratio(ratio.mean),
                                                                         ratio.vanished));
        }
    }
    return table;
}

struct table tables_losses(const struct outcome *outcome)
{
    const struct plan *plan = outcome->plan;
    struct table table = table_create(TEXT_LIST("measure", "mode", "settings lost", "ratio", "from", "to", "worst in"));
    for (const struct measure *measure = ratio_measures; measure < ratio_measures + MEASURE_COUNT; measure++)
        for (size_t program = 0; program < plan->size.at[BY_PROGRAM]; program++)
            for (size_t mode = 1; mode < plan->size.at[BY_MODE]; mode++) {
                struct loss loss = ratio_worst_loss(outcome, program, mode, measure->figure);
                if (loss.settings == 0)
                    continue;
                table_add_text(&table, measure->name);
                table_add_text(&table, outcome_label(outcome, loss.point, BY_MODE));
                table_add_number(&table, (double)loss.settings, format_count);
                table_add_number(&table, loss.before > 0 ? loss.after / loss.before : NAN, format_ratio);
                table_add_number(&table, loss.before, measure->format);
                table_add_number(&table, loss.after, measure->format);
                table_add_text(&table, outcome_setting(outcome, loss.point, BY_MODE));
            }
    return table;
}

static void add_time(struct table *table, const struct figures *run, enum figure figure)
{
    table_add_number(table, run->values[figure], format_milliseconds);
    if (figures_interval(run, figure) > 0)
        reword_last_cell(table, text_format("%.1f ± %s", run->values[figure] / MILLISECOND_NS,
                                            format_milliseconds(figures_interval(run, figure))));
}

struct table tables_runs(const struct outcome *outcome)
{
    const char *metric = outcome->plan->definition->metric;
    struct table table =
        table_create(metric != NULL ? TEXT_LIST("setting", "mode", metric)
                                    : TEXT_LIST("setting", "mode", "heap size", "region peak", "memory", "on the stack",
                                                "collections", "traced", "pause time", "CPU time"));
    bool has_speed_up = outcome->plan->definition->has_speed_up;
    if (has_speed_up)
        text_add(&table.headings, "collector's share");
    text_add(&table.headings, "status");
    for (size_t number = 0; number < outcome->plan->point_count && number < TABULATED_RUNS; number++) {
        struct point point = plan_point(outcome->plan, number);
        const struct figures *run = &outcome->runs[number];
        table_add_text(&table, outcome_setting(outcome, point, BY_MODE));
        table_add_text(&table, outcome_label(outcome, point, BY_MODE));
        if (metric != NULL) {
            table_add_number(&table, run->values[FIGURE_METRIC], format_number);
        } else {
            table_add_number(&table, run->values[FIGURE_HEAP_SIZE], format_bytes);
            table_add_number(&table, run->values[FIGURE_PEAK], format_bytes);
            table_add_number(&table, run->values[FIGURE_MEMORY], format_bytes);
            table_add_number(&table, run->values[FIGURE_SHARE], format_percent);
            table_add_number(&table, run->values[FIGURE_COLLECTIONS], format_count);
            table_add_number(&table, run->values[FIGURE_TRACED], format_bytes);
            add_time(&table, run, FIGURE_PAUSE);
            add_time(&table, run, FIGURE_CPU);
        }
        if (has_speed_up)
            table_add_number(&table, run->values[FIGURE_COLLECTOR_SHARE], format_percent);
        table_add_text(&table, run->failure != NULL ? run->failure : "ok");
    }
    return table;
}
