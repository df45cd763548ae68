#include "experiments/experiment/speed_tables.h"

#include <math.h>

#include "experiments/experiment/speed_up.h"
#include "experiments/report/format.h"

static void add_row(struct table *table, const struct outcome *outcome, const char *label, struct speed_scope scope)
{
    table_add_text(table, label);
    for (size_t mode = 1; mode < outcome->plan->size.at[BY_MODE]; mode++) {
        struct speed_up speed_up = speed_up_of(outcome, mode, scope);
        if (isnan(speed_up.mean))
            table_add_blank(table);
        else
            table_add_cell(table, (struct cell){speed_up_text(speed_up), speed_up.mean, .is_number = true});
    }
}

static struct table along(const struct outcome *outcome, enum dimension dimension, const char *heading)
{
    struct modes modes = outcome->plan->definition->modes;
    struct table table = table_create(TEXT_LIST(heading));
    for (size_t mode = 1; mode < modes.count; mode++)
        text_add(&table.headings, modes.items[mode].name);
    for (struct point point = {0}; point.at[dimension] < outcome->plan->size.at[dimension]; point.at[dimension]++)
        add_row(&table, outcome, outcome_label(outcome, point, dimension),
                (struct speed_scope){dimension, point.at[dimension]});
    return table;
}

struct table speed_tables_by_program(const struct outcome *outcome)
{
    struct table table = along(outcome, BY_PROGRAM, "program");
    if (outcome->plan->size.at[BY_PROGRAM] > 1) {
        table.summary_rows++;
        add_row(&table, outcome, "geometric mean", SPEED_ALL);
    }
    return table;
}

struct table speed_tables_by_heap(const struct outcome *outcome)
{
    return outcome->plan->size.at[BY_HEAP] > 1 ? along(outcome, BY_HEAP, "size") : table_create(TEXT_LIST("size"));
}

struct table speed_tables_shares(const struct outcome *outcome)
{
    static const enum figure shares[] = {FIGURE_COLLECTOR_SHARE, FIGURE_COMPILER_SHARE, FIGURE_ANALYSIS_SHARE,
                                         FIGURE_SHARE, FIGURE_SCALAR_SHARE};
    const struct definition *definition = outcome->plan->definition;
    struct table table = table_create(
        TEXT_LIST("program", "mode", "steady time", "collector", "compiler", "analysis", "on the stack", "as scalars"));
    for (size_t program = 0; program < definition->subject_count; program++)
        for (size_t mode = 0; mode < definition->modes.count; mode++) {
            struct speed_scope scope = {BY_PROGRAM, program};
            table_add_text(&table, definition->subjects[program].name);
            table_add_text(&table, definition->modes.items[mode].name);
            table_add_number(&table, speed_up_mean_figure(outcome, mode, scope, FIGURE_CPU), format_milliseconds);
            for (size_t i = 0; i < COUNT_OF(shares); i++)
                table_add_number(&table, speed_up_mean_figure(outcome, mode, scope, shares[i]), format_percent);
        }
    return table;
}
