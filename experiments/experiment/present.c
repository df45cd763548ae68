/* What an experiment shows, on the terminal and in the report. */
#include "experiments/command/message.h"
#include "experiments/experiment/speed_tables.h"
#include "experiments/experiment/tables.h"
#include "experiments/report/sites.h"

enum { PRINTED_ROWS = 60, PRINTED_LOSSES = 12 };

static void show_table(struct report *report, const char *heading, const char *note, struct table table,
                       size_t printed_rows)
{
    table_print_section(heading, &table, printed_rows);
    report_add_table(report, heading, note, &table);
}

static const char *share_note(const struct plan *plan)
{
    bool has_sizes = plan->size.at[BY_HEAP] * plan->size.at[BY_REGION] * plan->size.at[BY_STACK] > 1;
    struct text_list sentences = {0};
    if (plan->size.at[BY_COLLECTOR] > 1)
        text_add(&sentences, text_format("The collector is %s.", plan->definition->collectors.items[0]));
    if (has_sizes)
        text_add(&sentences, "Each size is the largest of its sweep.");
    if (plan->definition->sweeps.count > 0)
        text_add(&sentences, "Each swept option has its last value.");
    if (plan->definition->has_oracle)
        text_add(&sentences, "Possible is what the oracle saw die with a frame.");
    return sentences.count > 0 ? text_join(sentences, " ") : NULL;
}

/* The table of an experiment with a metric has neither counts nor times. */
static const char *run_note(const struct plan *plan)
{
    const struct definition *definition = plan->definition;
    struct text_list sentences = {0};
    if (plan->point_count > TABULATED_RUNS)
        text_add(&sentences,
                 text_format("The first %d of %zu runs; results.csv has all.", TABULATED_RUNS, plan->point_count));
    if (definition->metric == NULL)
        text_add(&sentences,
                 text_format("Memory is the heap plus the region peak. Counts are exact. Times are CPU time, %s.",
                             definition->repeats == 1
                                 ? "from one run"
                                 : text_format("as means of %u runs with 95%% intervals", definition->repeats)));
    return sentences.count > 0 ? text_join(sentences, " ") : NULL;
}

static void show_speeds(struct report *report, const struct outcome *outcome)
{
    const struct definition *definition = outcome->plan->definition;
    const char *first = definition->modes.items[0].name;
    show_table(report, text_format("Speed-up over %s, in steady state", first),
               text_format("The CPU time of the measured calls under %s, over that under each mode: above 1 is a gain. "
                           "Geometric means over the settings and %u repeats, with 95%% intervals.",
                           first, definition->repeats),
               speed_tables_by_program(outcome), PRINTED_ROWS);
    show_table(report, "Speed-up by heap size", "Geometric means over the programs.", speed_tables_by_heap(outcome),
               PRINTED_ROWS);
    show_table(report, "Where the steady time goes",
               "Means over the settings. The collector, the compiler and the analysis have shares of the time, and "
               "nothing is taken out of it. The last two columns are shares of all bytes allocated.",
               speed_tables_shares(outcome), PRINTED_ROWS);
}

static void show_summaries(struct report *report, const struct outcome *outcome)
{
    const struct definition *definition = outcome->plan->definition;
    const char *first = definition->modes.items[0].name;
    if (definition->has_speed_up)
        show_speeds(report, outcome);
    show_table(report, "Share of the bytes kept off the heap", share_note(outcome->plan), tables_byte_shares(outcome),
               PRINTED_ROWS);
    show_table(report, text_format("Ratios to %s, as geometric means", first),
               "Each program weighs the same, and so does each of its settings in which every mode finished. \"None "
               "in\" counts the settings that are left out because the mode needed no collection.",
               tables_ratios(outcome), PRINTED_ROWS);
    show_table(report, text_format("Losses against %s", first),
               definition->repeats == 1 ? "Times are from one run, so a loss in one may be chance."
                                        : "A time counts as lost only if the 95% intervals do not overlap.",
               tables_losses(outcome), PRINTED_LOSSES);
    struct table details = tables_share_details(outcome);
    report_add_table(report, "How the shares were won", "The last four columns are shares of all bytes allocated.",
                     &details);
}

static const char *title_of(const struct definition *definition)
{
    struct text_list window = {0};
    if (definition->measured_calls > 1)
        text_add(&window, text_format("%u calls", definition->measured_calls));
    if (definition->warm_up_calls > 0)
        text_add(&window, text_format("after %u warm-up call%s", definition->warm_up_calls,
                                      definition->warm_up_calls == 1 ? "" : "s"));
    return window.count > 0 ? text_format("%s (%s)", definition->title, text_join(window, " ")) : definition->title;
}

int outcome_present(const struct outcome *outcome, struct folder *folder)
{
    const struct definition *definition = outcome->plan->definition;
    const char *finding = outcome_finding(outcome);
    const char *title = title_of(definition);
    printf("%s\n\n", title);
    table_print_paragraph(finding);
    struct report report = report_begin(folder, title, finding);
    struct text_list warnings = outcome_warnings(outcome);
    for (size_t i = 0; i < warnings.count; i++) {
        printf("Warning: %s\n", warnings.items[i]);
        report_add_warning(&report, warnings.items[i]);
    }

    struct table runs = tables_runs(outcome), sites = tables_sites(outcome);
    if (definition->metric != NULL)
        table_print_section("Runs", &runs, PRINTED_ROWS);
    else
        show_summaries(&report, outcome);
    outcome_add_plots(outcome, &report);
    report_add_table(&report, "Runs", run_note(outcome->plan), &runs);
    report_add_table(
        &report, text_format("Allocation sites, under %s", definition->modes.items[definition->modes.count - 1].name),
        sites_detail_note(&sites), &sites);
    if (!report_end(&report, outcome->results))
        return STATUS_USAGE;
    return outcome->failure_count > 0 ? STATUS_PROGRAM_FAILED : STATUS_OK;
}
