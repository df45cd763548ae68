/* An experiment's plots: bars for each program, and lines along every size and option that it sweeps. */
#include <ctype.h>
#include <math.h>

#include "experiments/experiment/speed_up.h"
#include "experiments/report/format.h"

enum { MAX_PANELS = 24, MAX_BARRED_PROGRAMS = 60, KIBIBYTE = 1024 };

static const char shares_plot[] = "stack-share", speed_up_plot[] = "speed-up";

static const struct {
    const char *name, *title;
    enum figure figure;
} ratio_plots[] = {{"collections-ratio", "Collections", FIGURE_COLLECTIONS},
                   {"bytes-traced-ratio", "Bytes traced", FIGURE_TRACED}};

/* One along BY_OPTION stands for one along each swept option. */
static const struct line_plot {
    const char *name;
    enum dimension along;
    enum figure figure;
    bool is_log_y;
    bool is_speed_up; /* the first mode's figure over each mode's */
} line_plots[] = {
    {"speed-up-by-heap", BY_HEAP, FIGURE_CPU, .is_speed_up = true},
    {"speed-up-by-option", BY_OPTION, FIGURE_CPU, .is_speed_up = true},
    {"collector-share", BY_HEAP, FIGURE_COLLECTOR_SHARE, .is_log_y = false},
    {"collections", BY_HEAP, FIGURE_COLLECTIONS, .is_log_y = true},
    {"bytes-traced", BY_HEAP, FIGURE_TRACED, .is_log_y = true},
    {"pause-time", BY_HEAP, FIGURE_PAUSE, .is_log_y = true},
    {"cpu-time", BY_HEAP, FIGURE_CPU, .is_log_y = false},
    {"region-share", BY_REGION, FIGURE_SHARE, .is_log_y = false},
    {"region-peak", BY_REGION, FIGURE_PEAK, .is_log_y = false},
    {"stack-size-share", BY_STACK, FIGURE_SHARE, .is_log_y = false},
    {"share-by-option", BY_OPTION, FIGURE_SHARE, .is_log_y = false},
    {"collections-by-option", BY_OPTION, FIGURE_COLLECTIONS, .is_log_y = true},
    {"bytes-traced-by-option", BY_OPTION, FIGURE_TRACED, .is_log_y = true},
    {"cpu-time-by-option", BY_OPTION, FIGURE_CPU, .is_log_y = false},
    {"metric-by-heap", BY_HEAP, FIGURE_METRIC, .is_log_y = false},
    {"metric-by-region", BY_REGION, FIGURE_METRIC, .is_log_y = false},
    {"metric-by-stack", BY_STACK, FIGURE_METRIC, .is_log_y = true},
    {"metric-by-option", BY_OPTION, FIGURE_METRIC, .is_log_y = false},
};

/* A metric has the name that the experiment gives it. */
static const struct {
    const char *title, *label;
    double unit;
} quantities[FIGURE_COUNT] = {
    [FIGURE_COLLECTIONS] = {"Collections", "collections", 1},
    [FIGURE_TRACED] = {"Bytes traced", "traced (MiB)", MEBIBYTE},
    [FIGURE_PAUSE] = {"Pause time", "all pauses (CPU ms)", MILLISECOND_NS},
    [FIGURE_CPU] = {"CPU time", "CPU time (ms)", MILLISECOND_NS},
    [FIGURE_COLLECTOR_SHARE] = {"The collector's share", "pauses (% of the steady time)", 1},
    [FIGURE_SHARE] = {"Share on the stack", "bytes on the stack (%)", 1},
    [FIGURE_PEAK] = {"Region peak", "peak (KiB)", KIBIBYTE},
    [FIGURE_METRIC] = {.unit = 1},
};

struct line_plots {
    struct line_plot items[COUNT_OF(line_plots) * MAX_SWEEPS];
    size_t count;
};

static bool is_plotted(const struct definition *definition, const struct line_plot *plot)
{
    if (plot->is_speed_up || plot->figure == FIGURE_COLLECTOR_SHARE)
        return definition->has_speed_up;
    return (plot->figure == FIGURE_METRIC) == (definition->metric != NULL);
}

static struct line_plots choose_line_plots(const struct plan *plan)
{
    struct line_plots chosen = {0};
    for (size_t i = 0; i < COUNT_OF(line_plots); i++)
        for (unsigned n = 0; n < (line_plots[i].along == BY_OPTION ? MAX_SWEEPS : 1); n++) {
            struct line_plot plot = line_plots[i];
            plot.along += n;
            if (n > 0)
                plot.name = text_format("%s-%u", plot.name, n + 1);
            if (plan->size.at[plot.along] > 1 && is_plotted(plan->definition, &plot))
                chosen.items[chosen.count++] = plot;
        }
    return chosen;
}

/* With several heaps, the lines say more. */
static bool has_ratio_plots(const struct plan *plan)
{
    return plan->size.at[BY_MODE] > 1 && plan->point_count == plan->size.at[BY_PROGRAM] * plan->size.at[BY_MODE] &&
           plan->definition->metric == NULL;
}

void outcome_add_plot_names(const struct plan *plan, struct text_list *names)
{
    if (plan->definition->has_speed_up)
        plot_add_file_names(names, speed_up_plot);
    plot_add_file_names(names, shares_plot);
    for (size_t i = 0; i < COUNT_OF(ratio_plots) && has_ratio_plots(plan); i++)
        plot_add_file_names(names, ratio_plots[i].name);
    struct line_plots chosen = choose_line_plots(plan);
    for (size_t i = 0; i < chosen.count; i++)
        plot_add_file_names(names, chosen.items[i].name);
}

static size_t limit_plotted(struct report *report, size_t count, size_t most, const char *what)
{
    if (count > most)
        report_add_warning(
            report, text_format("The next plot shows %zu of %zu %s; results.csv has all the data.", most, count, what));
    return count < most ? count : most;
}

static const char *program_label(const struct outcome *outcome, size_t program)
{
    const char *mark = isnan(outcome_allocated(outcome, program))       ? " (failed)"
                       : outcome_allocates_too_little(outcome, program) ? " (too little to count)"
                                                                        : "";
    return text_format("%s%s", outcome->plan->definition->subjects[program].name, mark);
}

static void add_shares_plot(const struct outcome *outcome, struct report *report)
{
    const struct definition *definition = outcome->plan->definition;
    struct plot plot = {shares_plot,
                        PLOT_GROUPED_BARS,
                        "Bytes kept off the heap",
                        "share of the bytes allocated (%)",
                        .series = outcome_share_names(outcome),
                        .is_percent = true};
    if (plot.series.count == 0 || definition->metric != NULL)
        return;
    size_t programs = limit_plotted(report, definition->subject_count, MAX_BARRED_PROGRAMS, "programs");
    plot_begin(&plot, report->folder);
    plot_add_panel(&plot, "");
    for (size_t program = 0; program < programs; program++) {
        plot_add_label(&plot, program_label(outcome, program));
        for (size_t i = 0; i < plot.series.count; i++)
            plot_add_value(&plot, outcome_share(outcome, program, plot.series.items[i]));
        plot_end_row(&plot);
    }
    report_add_plot(report, &plot);
}

/* Begins a plot with a series for each mode but the first. Returns the number of programs that it has room for. */
static size_t begin_ratio_plot(struct plot *plot, const struct definition *definition, struct report *report)
{
    for (size_t mode = 1; mode < definition->modes.count; mode++)
        text_add(&plot->series, definition->modes.items[mode].name);
    size_t programs = limit_plotted(report, definition->subject_count, MAX_BARRED_PROGRAMS, "programs");
    plot_begin(plot, report->folder);
    plot_add_panel(plot, "");
    return programs;
}

static void add_ratio_plot(const struct outcome *outcome, size_t kind, struct report *report)
{
    const struct definition *definition = outcome->plan->definition;
    struct plot plot = {
        ratio_plots[kind].name, PLOT_GROUPED_BARS,
        text_format("%s%s", ratio_plots[kind].title, definition->has_equal_memory ? " at equal memory" : ""),
        text_format("ratio to %s (less is better)", definition->modes.items[0].name), .is_ratio = true};
    size_t programs = begin_ratio_plot(&plot, definition, report);
    for (size_t program = 0; program < programs; program++) {
        const struct figures *runs = &outcome->runs[program * definition->modes.count];
        double first = runs[0].values[ratio_plots[kind].figure];
        if (isnan(first) || first == 0)
            continue;
        plot_add_label(&plot, program_label(outcome, program));
        for (size_t mode = 1; mode < definition->modes.count; mode++)
            plot_add_value(&plot, runs[mode].values[ratio_plots[kind].figure] / first);
        plot_end_row(&plot);
    }
    report_add_plot(report, &plot);
}

static void add_speed_up_plot(const struct outcome *outcome, struct report *report)
{
    const struct definition *definition = outcome->plan->definition;
    struct plot plot = {
        speed_up_plot,
        PLOT_GROUPED_BARS,
        text_format("Speed-up in steady state%s", definition->has_equal_memory ? ", at equal memory" : ""),
        text_format("speed over that of %s (log scale; more is better)", definition->modes.items[0].name),
        .is_ratio = true,
        .has_intervals = true};
    size_t programs = begin_ratio_plot(&plot, definition, report);
    for (size_t program = 0; program < programs; program++) {
        plot_add_label(&plot, program_label(outcome, program));
        for (size_t mode = 1; mode < definition->modes.count; mode++) {
            struct speed_up speed_up = speed_up_of(outcome, mode, (struct speed_scope){BY_PROGRAM, program});
            plot_add_value(&plot, speed_up.mean);
            plot_add_value(&plot, speed_up.factor);
        }
        plot_end_row(&plot);
    }
    report_add_plot(report, &plot);
}

/* A metric's lines are the programs. Every other plot's are the modes. */
static enum dimension line_dimension(const struct line_plot *kind)
{
    return kind->figure == FIGURE_METRIC ? BY_PROGRAM : BY_MODE;
}

/* The lines of a panel then have one total in common. */
static bool is_along_memory(const struct definition *definition, const struct line_plot *kind)
{
    return kind->along == BY_HEAP && definition->has_equal_memory && line_dimension(kind) == BY_MODE;
}

static double shared_memory(const struct outcome *outcome, struct point point)
{
    point.at[BY_MODE] = 0;
    double bytes = (double)plan_job(outcome->plan, point).heap_bytes; /* if every run failed */
    for (; point.at[BY_MODE] < outcome->plan->size.at[BY_MODE]; point.at[BY_MODE]++)
        bytes = fmax(bytes, outcome_run(outcome, point)->values[FIGURE_MEMORY]);
    return bytes;
}

static double x_value(const struct outcome *outcome, const struct line_plot *kind, struct point point)
{
    const struct definition *definition = outcome->plan->definition;
    size_t index = point.at[kind->along];
    if (is_along_memory(definition, kind))
        return shared_memory(outcome, point) / MEBIBYTE;
    if (kind->along == BY_HEAP)
        return definition->heaps.values[index] / (definition->heaps_are_multiples ? 1 : MEBIBYTE);
    if (plan_sweep(outcome->plan, kind->along) != NULL)
        return (double)index;
    return (kind->along == BY_REGION ? definition->regions : definition->stacks).values[index] / KIBIBYTE;
}

struct x_axis {
    const char *name, *label;
    bool is_log;
    struct text_list ticks;
};

static struct x_axis x_axis_of(const struct plan *plan, const struct line_plot *kind)
{
    const struct sweep *sweep = plan_sweep(plan, kind->along);
    if (sweep != NULL)
        return (struct x_axis){sweep->option, sweep->option, .ticks = sweep->values};
    if (kind->along == BY_REGION)
        return (struct x_axis){"region size", "region size (KiB)", .is_log = true};
    if (kind->along == BY_STACK)
        return (struct x_axis){"stack size", "thread stack size, -Xss (KiB)", .is_log = true};
    bool has_multiples = plan->definition->heaps_are_multiples;
    if (is_along_memory(plan->definition, kind))
        return (struct x_axis){"memory", "heap + region peak (MiB)", .is_log = !has_multiples};
    return (struct x_axis){"heap size", has_multiples ? "heap size (multiple of the minimum)" : "heap size (MiB)",
                           .is_log = !has_multiples};
}

static const char *panel_title(const struct outcome *outcome, const struct line_plot *kind, struct point point)
{
    if (kind->figure != FIGURE_METRIC)
        return outcome_setting(outcome, point, kind->along);
    struct text_list labels = {0};
    for (enum dimension dimension = BY_COLLECTOR; dimension < DIMENSIONS; dimension++)
        if (dimension != kind->along && outcome->plan->size.at[dimension] > 1)
            text_add(&labels, outcome_label(outcome, point, dimension));
    return text_join(labels, ", ");
}

static void add_panel(const struct outcome *outcome, const struct line_plot *kind, struct plot *plot,
                      struct point point)
{
    size_t *x = &point.at[kind->along], *line = &point.at[line_dimension(kind)];
    double unit = quantities[kind->figure].unit;
    plot_add_panel(plot, panel_title(outcome, kind, point));
    for (*x = 0; *x < outcome->plan->size.at[kind->along]; ++*x) {
        plot_add_value(plot, x_value(outcome, kind, point));
        for (*line = 0; *line < plot->series.count; ++*line) {
            const struct figures *run = outcome_run(outcome, point);
            struct speed_up speed_up = kind->is_speed_up ? speed_up_at(outcome, point) : (struct speed_up){0};
            plot_add_value(plot, kind->is_speed_up ? speed_up.mean : run->values[kind->figure] / unit);
            plot_add_value(plot, kind->is_speed_up ? speed_up.factor : figures_interval(run, kind->figure) / unit);
        }
        plot_end_row(plot);
    }
}

static void add_line_plot(const struct outcome *outcome, const struct line_plot *kind, struct report *report)
{
    const struct plan *plan = outcome->plan;
    const char *metric = plan->definition->metric;
    struct x_axis axis = x_axis_of(plan, kind);
    const char *quantity = quantities[kind->figure].title, *label = quantities[kind->figure].label;
    if (metric != NULL)
        quantity = label = metric;
    if (kind->is_speed_up) {
        quantity = "Speed-up";
        label = text_format("speed over %s", plan->definition->modes.items[0].name);
    }
    char *title = text_format("%s against %s", quantity, axis.name);
    title[0] = (char)toupper((unsigned char)title[0]);
    struct plot plot = {kind->name,
                        PLOT_LINES,
                        title,
                        axis.label,
                        label,
                        .x_ticks = axis.ticks,
                        .is_log_x = axis.is_log,
                        .is_log_y = kind->is_log_y,
                        .is_percent = kind->figure == FIGURE_SHARE,
                        .is_ratio = kind->is_speed_up};
    if (kind->figure == FIGURE_PAUSE || kind->figure == FIGURE_CPU || kind->figure == FIGURE_COLLECTOR_SHARE)
        plot.caption = plan->definition->repeats == 1
                           ? "Each point is one run."
                           : text_format("Means of %u runs. Bars are 95%% intervals.", plan->definition->repeats);
    enum dimension lines = line_dimension(kind);
    size_t panels = limit_plotted(report, plan->point_count / plan->size.at[lines] / plan->size.at[kind->along],
                                  MAX_PANELS, "panels");
    for (struct point point = {0}; point.at[lines] < plan->size.at[lines]; point.at[lines]++)
        text_add(&plot.series, outcome_label(outcome, point, lines));
    plot_begin(&plot, report->folder);
    for (size_t number = 0; plot.panel_count < panels; number++) {
        struct point point = plan_point(plan, number);
        if (point.at[kind->along] == 0 && point.at[lines] == 0)
            add_panel(outcome, kind, &plot, point);
    }
    report_add_plot(report, &plot);
}

void outcome_add_plots(const struct outcome *outcome, struct report *report)
{
    if (outcome->plan->definition->has_speed_up)
        add_speed_up_plot(outcome, report);
    add_shares_plot(outcome, report);
    for (size_t i = 0; i < COUNT_OF(ratio_plots) && has_ratio_plots(outcome->plan); i++)
        add_ratio_plot(outcome, i, report);
    struct line_plots chosen = choose_line_plots(outcome->plan);
    for (size_t i = 0; i < chosen.count; i++)
        add_line_plot(outcome, &chosen.items[i], report);
}
