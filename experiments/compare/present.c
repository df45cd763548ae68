/* What a comparison shows: the finding, tables and plots. */
#include <math.h>
#include <string.h>

#include "experiments/compare/comparison.h"
#include "experiments/report/format.h"
#include "experiments/report/report.h"
#include "experiments/report/sites.h"
#include "experiments/results/document.h"
#include "experiments/results/measurement.h"

enum { PRINTED_ROWS = 8, PLOTTED_SITES = 10, REPORTED_SITES = 300, NEGLIGIBLE_PARTS = 1000 };

static const double VISIBLE_PERCENT = 0.05; /* less prints as 0.0% */
static const double NOTABLE_PERCENT = 1;

static const char occupancy_plot[] = "heap-occupancy", split_plot[] = "heap-and-stack", sites_plot[] = "top-sites";

void comparison_add_plot_names(struct text_list *names)
{
    plot_add_file_names(names, occupancy_plot);
    plot_add_file_names(names, split_plot);
    plot_add_file_names(names, sites_plot);
}

static json_t *strongest_run(const struct comparison *comparison)
{
    for (size_t i = json_array_size(comparison->runs); i-- > 0;)
        if (measurement_has_counters(json_array_get(comparison->runs, i)))
            return json_array_get(comparison->runs, i);
    return NULL;
}

static const char *describe_change(const json_t *before, const json_t *after, const char *path,
                                   const char *(*format)(double value))
{
    return format_move(document_number(before, path), document_number(after, path), format);
}

static const char *finding(const struct comparison *comparison)
{
    const json_t *baseline = json_array_get(comparison->runs, 0), *best = baseline;
    size_t index;
    json_t *run;
    json_array_foreach (comparison->runs, index, run)
        if (measurement_has_counters(run) &&
            (best == baseline || document_stack_share(run) > document_stack_share(best) + VISIBLE_PERCENT))
            best = run;
    if (!measurement_has_counters(baseline) || best == baseline)
        return "There is nothing to compare: that takes a finished run with stack allocation and one without.";
    if (document_stack_share(best) < VISIBLE_PERCENT)
        return text_format("No mode put a notable share of the %s allocated on the stack.",
                           format_bytes(document_allocated_bytes(best)));
    return text_format("Under %s, %s of the %s allocated went on the stack; collections %s, and traced bytes %s.",
                       document_text(best, "escape"), format_percent(document_stack_share(best)),
                       format_bytes(document_allocated_bytes(best)),
                       describe_change(baseline, best, "collector.collections", format_count),
                       describe_change(baseline, best, "collector.traced_bytes", format_bytes));
}

static const char *possibility(const json_t *oracle)
{
    if (oracle == NULL)
        return "";
    double in_main = document_main_share(oracle);
    return text_format("Possible: %s of the bytes die with a frame, %s within %d frames of their birth.%s",
                       format_percent(document_possible_share(oracle, ANY_FRAME)),
                       format_percent(document_possible_share(oracle, NEAR_FRAMES)), NEAR_FRAMES,
                       in_main < NOTABLE_PERCENT
                           ? ""
                           : text_format(" Another %s stay in main's own frame, where a loop can reuse their memory.",
                                         format_percent(in_main)));
}

static struct text_list warnings(const struct comparison *comparison, const struct folder *folder)
{
    struct text_list lines = {0};
    const json_t *baseline = json_array_get(comparison->runs, 0);
    size_t index;
    json_t *run;
    json_array_foreach (comparison->runs, index, run) {
        const char *mode = document_text(run, "escape");
        if (!measurement_is_ok(run))
            text_add(&lines, text_format("The run under %s failed: %s", mode, document_text(run, "failure")));
        if (!document_says(run, "output_checksum", document_text(baseline, "output_checksum")))
            text_add(&lines, text_format("The output under %s differs from that under off: see output-%s.txt and "
                                         "output-off.txt in %s.",
                                         mode, mode, folder->path));
    }
    return lines;
}

static const char *setting(const struct comparison *comparison, const json_t *run)
{
    return text_format("%s collector, %s heap%s", escapade_collector_name(comparison->machine.vm.collector),
                       run != NULL ? format_bytes(document_number(run, "max_heap_bytes")) : "unknown",
                       comparison->is_heap_chosen ? " (chosen to show collections; -Xmx sets it)" : "");
}

/* A column for each mode, which keeps it narrow. */
static struct table mode_table(const struct comparison *comparison)
{
    static const struct {
        const char *label, *path;
        const char *(*format)(double value);
    } rows[] = {
        {"heap objects", "heap.objects", format_count},
        {"heap bytes", "heap.bytes", format_count},
        {"stack objects", "stack.objects", format_count},
        {"stack bytes", "stack.bytes", format_count},
        {"share on the stack", NULL, format_percent},
        {"evicted bytes", "evicted.bytes", format_count},
        {"region peak", "stack.peak_bytes", format_bytes},
        {"collections", "collector.collections", format_count},
        {"bytes traced", "collector.traced_bytes", format_count},
        {"bytes copied", "collector.copied_bytes", format_count},
        {"pause time", "collector.pause_ns", format_milliseconds},
    };
    struct table table = table_create(TEXT_LIST("--escape"));
    text_add_all(&table.headings, comparison->modes);
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        table_add_text(&table, rows[row].label);
        size_t index;
        json_t *run;
        json_array_foreach (comparison->runs, index, run)
            if (!measurement_has_counters(run))
                table_add_blank(&table);
            else if (rows[row].path == NULL)
                table_add_number(&table, document_stack_share(run), rows[row].format);
            else
                table_add_number(&table, document_number(run, rows[row].path), rows[row].format);
    }
    return table;
}

static void add_occupancy_point(struct plot *plot, double nanoseconds, double bytes, int mark)
{
    plot_add_value(plot, nanoseconds / MILLISECOND_NS);
    plot_add_value(plot, bytes / MEBIBYTE);
    plot_add_value(plot, mark);
    plot_end_row(plot);
}

static void add_occupancy_panel(struct plot *plot, const json_t *run)
{
    json_t *timeline = json_object_get(run, "timeline"), *point;
    double collections = document_number(run, "collector.collections"), shown = (double)json_array_size(timeline);
    plot_add_panel(plot, text_format("%s: %s collection%s%s", document_text(run, "escape"), format_count(collections),
                                     collections == 1 ? "" : "s",
                                     shown < collections ? text_format(", %s shown", format_count(shown)) : ""));
    add_occupancy_point(plot, 0, document_number(run, "collector.start_used_bytes"), 0);
    size_t index;
    json_array_foreach (timeline, index, point) {
        double start_ns = document_number(point, "start_ns");
        add_occupancy_point(plot, start_ns, document_number(point, "before_bytes"),
                            json_is_true(json_object_get(point, "full")) ? 2 : 1);
        add_occupancy_point(plot, start_ns + document_number(point, "pause_ns"), document_number(point, "after_bytes"),
                            0);
    }
    add_occupancy_point(plot, document_number(run, "run_ns"), document_number(run, "collector.end_used_bytes"), 0);
}

static void add_occupancy_plot(struct report *report, const struct comparison *comparison)
{
    struct plot plot = {occupancy_plot, PLOT_OCCUPANCY, .title = "Heap occupancy over time", .x_label = "time (ms)",
                        .y_label = "in use (MiB)"};
    size_t index;
    json_t *run;
    json_array_foreach (comparison->runs, index, run)
        if (measurement_has_counters(run))
            text_add(&plot.series, document_text(run, "escape"));
    plot_begin(&plot, report->folder);
    json_array_foreach (comparison->runs, index, run)
        if (measurement_has_counters(run))
            add_occupancy_panel(&plot, run);
    report_add_plot(report, &plot);
}

/* A bar of heap and stack bytes for each of `items`, which have a "label". */
static void add_bytes_plot(struct report *report, const char *name, const char *title, const json_t *items,
                           size_t limit)
{
    bool is_small = document_allocated_bytes(json_array_get(items, 0)) < 2 * MEBIBYTE;
    double unit = is_small ? 1024 : MEBIBYTE;
    struct plot plot = {name, PLOT_STACKED_BARS, .title = title,
                        .x_label = is_small ? "allocated (KiB)" : "allocated (MiB)",
                        .series = TEXT_LIST("heap", "stack")};
    plot_begin(&plot, report->folder);
    plot_add_panel(&plot, "");
    for (size_t i = 0; i < json_array_size(items) && i < limit; i++) {
        const json_t *item = json_array_get(items, i);
        plot_add_label(&plot, document_text(item, "label"));
        plot_add_value(&plot, document_number(item, "heap.bytes") / unit);
        plot_add_value(&plot, document_number(item, "stack.bytes") / unit);
        plot_end_row(&plot);
    }
    report_add_plot(report, &plot);
}

static void add_bar(json_t *bars, const json_t *counters, const char *label)
{
    json_array_append_new(bars,
                          json_pack("{ss sO sO sf}", "label", label, "heap", json_object_get(counters, "heap"), "stack",
                                    json_object_get(counters, "stack"), "total", document_allocated_bytes(counters)));
}

static void add_plots(struct report *report, const struct comparison *comparison, const json_t *strongest)
{
    json_t *modes = document_keep(json_array()), *sites = document_keep(json_array()), *item;
    size_t index;
    json_array_foreach (comparison->runs, index, item)
        if (measurement_has_counters(item))
            add_bar(modes, item, document_text(item, "escape"));
    json_array_foreach (json_object_get(strongest, "sites"), index, item)
        add_bar(sites, item, format_site(item));
    add_occupancy_plot(report, comparison);
    add_bytes_plot(report, split_plot, "Heap against stack, by mode", modes, SIZE_MAX);
    add_bytes_plot(report, sites_plot,
                   text_format("The sites that allocate most, under %s", document_text(strongest, "escape")),
                   document_sorted(sites, "total"), PLOTTED_SITES);
}

/* The table is sorted by its first column, which holds bytes. Rows of start-up's small change are left out. */
static void print_largest(const char *heading, const struct table *table, const json_t *run)
{
    size_t rows = 0;
    while (rows < PRINTED_ROWS && rows < table_row_count(table) &&
           table->cells[rows * table->headings.count].value >= document_allocated_bytes(run) / NEGLIGIBLE_PARTS)
        rows++;
    table_print_section(heading, table, rows > 0 ? rows : 1);
}

static void show_sites(struct report *report, const struct comparison *comparison, json_t *run, bool is_printed)
{
    struct site_view view = {run, comparison->oracle, &comparison->program.paths, NULL};
    const char *mode = document_text(run, "escape");
    const char *reasons_heading = text_format("Heap bytes by kind of reason, under %s", mode);
    const char *callers_heading = "The library's heap bytes, by the line that led to them";
    struct table reasons = sites_reason_table(&view), callers = sites_caller_table(&view);
    double heap_bytes = document_number(run, "heap.bytes");
    if (is_printed && heap_bytes < document_allocated_bytes(run) / NEGLIGIBLE_PARTS) {
        printf("\nOnly %s is left on the heap under %s. The report lists its sites.\n", format_bytes(heap_bytes), mode);
    } else if (is_printed) {
        struct table left = sites_heap_table(&view);
        print_largest(text_format("Left on the heap under %s", mode), &left, run);
        print_largest(reasons_heading, &reasons, run);
        print_largest(callers_heading, &callers, run);
    }
    struct table details = sites_detail_table(false, view.oracle != NULL);
    sites_add_details(&details, &view, REPORTED_SITES);
    report_add_table(report, text_format("Allocation sites, under %s", mode), SITES_NOTE, &details);
    report_add_table(report, reasons_heading, NULL, &reasons);
    report_add_table(report, callers_heading, NULL, &callers);
}

bool comparison_present(const struct comparison *comparison, struct folder *folder, const json_t *results)
{
    struct text_list words = {0}, problems = warnings(comparison, folder);
    text_add(&words, comparison->name);
    text_add_all(&words, comparison->program.arguments);
    json_t *strongest = strongest_run(comparison);
    const char *title = text_join(words, " "), *settings = setting(comparison, strongest);
    const char *sentence = finding(comparison), *possible = possibility(comparison->oracle);
    struct table modes = mode_table(comparison);

    printf("%s: %s\n\n", title, settings);
    table_print(&modes, SIZE_MAX);
    printf("\n%s\n%s%s", sentence, possible, possible[0] != '\0' ? "\n" : "");
    struct report report = report_begin(folder, title, text_format("%s %s", sentence, possible));
    for (size_t i = 0; i < problems.count; i++) {
        printf("Warning: %s\n", problems.items[i]);
        report_add_warning(&report, problems.items[i]);
    }
    if (problems.count == 0)
        printf("Every mode printed the same, which is in %s/output-off.txt.\n", folder->path);
    report_add_table(&report, "Modes", settings, &modes);
    add_plots(&report, comparison, strongest);
    /* Beside what the run showed, the report tells what stopped the proof. */
    for (size_t i = json_array_size(comparison->runs); i-- > 0;) {
        json_t *run = json_array_get(comparison->runs, i);
        if (run == strongest || (document_says(run, "escape", "inter") && measurement_has_counters(run)))
            show_sites(&report, comparison, run, run == strongest);
    }
    return report_end(&report, results);
}
