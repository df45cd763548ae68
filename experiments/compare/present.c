/* What a comparison shows, on the terminal and in the report: the user's lines first, class loading apart. */
#include "experiments/compare/fates.h"
#include "experiments/compare/finding.h"
#include "experiments/compare/lines.h"
#include "experiments/compare/plots.h"
#include "experiments/report/format.h"
#include "experiments/report/sites.h"
#include "experiments/results/document.h"
#include "experiments/results/loading.h"
#include "experiments/results/measurement.h"
#include "experiments/results/statistics.h"

enum {
    PRINTED_ROWS = 8,
    PRINTED_STACK_ROWS = 5,
    REPORTED_SITES = 300,
    REPORTED_LOADING_SITES = 50,
};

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
        if (!comparison->keeps_heaps_equal && measurement_has_counters(run) && measurement_has_counters(baseline) &&
            statistics_memory_differs(document_memory_bytes(run), document_memory_bytes(baseline)))
            text_add(&lines, text_format("Memory is not equal, with %s bytes under %s and %s under off.",
                                         format_count(document_memory_bytes(run)), mode,
                                         format_count(document_memory_bytes(baseline))));
        if (!comparison->ignores_output &&
            !document_says(run, "output_checksum", document_text(baseline, "output_checksum")))
            text_add(&lines, text_format("The output under %s differs from that under off: see output-%s.txt and "
                                         "output-off.txt in %s.",
                                         mode, mode, folder->path));
    }
    return lines;
}

static const char *setting(const struct comparison *comparison, const json_t *run)
{
    return text_format("%s collector, %s %s%s", escapade_collector_name(comparison->machine.vm.collector),
                       run != NULL ? format_bytes(document_number(run, comparison->keeps_heaps_equal ? "max_heap_bytes"
                                                                                                     : "memory_bytes"))
                                   : "unknown",
                       comparison->keeps_heaps_equal ? "heap" : "for heap and regions",
                       comparison->is_heap_chosen ? " (chosen to show collections; -Xmx sets the heap)" : "");
}

struct mode_row {
    const char *label, *path;
    const char *(*format)(double value);
    double (*read)(const json_t *run); /* in place of a path */
};

static double cpu_time(const json_t *run)
{
    return document_number(run, document_cpu_key(run));
}

static double share_in_own_frame(const json_t *run)
{
    return document_share_within(run, 0);
}

static double share_one_up(const json_t *run)
{
    return document_share_within(run, 1) - document_share_within(run, 0);
}

static double share_further_up(const json_t *run)
{
    return document_share_within(run, ANY_FRAME) - document_share_within(run, 1);
}

static const struct mode_row own_rows[] = {
    {"own heap objects", "heap.objects", .format = format_count},
    {"own heap bytes", "heap.bytes", .format = format_count},
    {"own stack objects", "stack.objects", .format = format_count},
    {"own stack bytes", "stack.bytes", .format = format_count},
    {"own share on the stack", NULL, format_percent, document_stack_share},
};

static const struct mode_row whole_rows[] = {
    {"heap objects", "heap.objects", .format = format_count},
    {"heap bytes", "heap.bytes", .format = format_count},
    {"stack objects", "stack.objects", .format = format_count},
    {"stack bytes", "stack.bytes", .format = format_count},
    {"share on the stack", NULL, format_percent, document_stack_share},
    {"  in the allocating frame", NULL, format_percent, share_in_own_frame},
    {"  one frame up", NULL, format_percent, share_one_up},
    {"  further up", NULL, format_percent, share_further_up},
    {"  freed by reuse", NULL, format_percent, document_reused_share},
    {"  replaced by scalars", NULL, format_percent, document_scalar_share},
    {"share of the objects", NULL, format_percent, document_object_share},
    {"evicted bytes", "evicted.bytes", .format = format_count},
    {"heap size", "max_heap_bytes", .format = format_bytes},
    {"region peak", "stack.peak_bytes", .format = format_bytes},
    {"heap size + region peak", "memory_bytes", .format = format_bytes},
    {"collections", "collector.collections", .format = format_count},
    {"bytes traced", "collector.traced_bytes", .format = format_count},
    {"bytes copied", "collector.copied_bytes", .format = format_count},
    {"pause time", "collector.pause_ns", .format = format_milliseconds},
    {"CPU time", NULL, format_milliseconds, cpu_time},
};

/* A column for each mode, which keeps it narrow. */
static struct table mode_table(const json_t *runs, const struct mode_row *rows, size_t row_count)
{
    struct table table = table_create(TEXT_LIST("--escape"));
    table.is_unsortable = true;
    size_t index;
    json_t *run;
    json_array_foreach (runs, index, run)
        text_add(&table.headings, document_text(run, "escape"));
    for (const struct mode_row *row = rows; row < rows + row_count; row++) {
        table_add_text(&table, row->label);
        json_array_foreach (runs, index, run)
            if (!measurement_has_counters(run))
                table_add_blank(&table);
            else
                table_add_number(&table, row->path != NULL ? document_number(run, row->path) : row->read(run),
                                 row->format);
    }
    return table;
}

static void show_table(struct report *report, const char *heading, const char *note, struct table table)
{
    table_print_section(heading, &table, SIZE_MAX);
    report_add_table(report, heading, note, &table);
}

static void show_modes(struct report *report, const struct comparison *comparison, const char *settings)
{
    if (comparison->is_loading_apart)
        show_table(
            report, "The program's own objects",
            "What the program and its static initializers allocate, and what the library allocates for their calls.",
            mode_table(comparison->own_runs, own_rows, COUNT_OF(own_rows)));
    show_table(report, "The whole run, with class loading and linking", settings,
               mode_table(comparison->runs, whole_rows, COUNT_OF(whole_rows)));
}

/* The table is sorted by its first column, which holds bytes. Rows of small change are left out. */
static void print_largest(const char *heading, const struct table *table, const json_t *run, size_t max_rows)
{
    size_t rows = 0;
    while (rows < max_rows && rows < table_row_count(table) &&
           table->cells[rows * table->headings.count].value >= document_allocated_bytes(run) / NEGLIGIBLE_PARTS)
        rows++;
    if (rows > 0)
        table_print_section(heading, table, rows);
}

static struct site_view own_view(const struct comparison *comparison, json_t *run)
{
    return (struct site_view){run, comparison->own_oracle, &comparison->program.paths, NULL};
}

/* Returns the number of sites with heap bytes. */
static size_t print_heap_sites(const struct site_view *view)
{
    const char *mode = document_text(view->run, "escape");
    double heap_bytes = document_number(view->run, "heap.bytes");
    struct table left = sites_heap_table(view);
    if (heap_bytes == 0 && document_allocated_bytes(view->run) > 0)
        printf("\nNone of the program's objects is left on the heap under %s.\n", mode);
    else if (heap_bytes > 0 && left.cells[0].value < document_allocated_bytes(view->run) / NEGLIGIBLE_PARTS)
        printf("\nOnly %s is left on the heap under %s. The report lists the sites.\n", format_bytes(heap_bytes), mode);
    else
        print_largest(text_format("Left on the heap under %s", mode), &left, view->run, PRINTED_ROWS);
    return table_row_count(&left);
}

static void show_sites(struct report *report, const struct comparison *comparison, json_t *run, bool is_printed)
{
    struct site_view view = own_view(comparison, run);
    const char *mode = document_text(run, "escape");
    const char *reasons_heading = text_format("Heap bytes by kind of reason, under %s", mode);
    struct table reasons = sites_reason_table(&view);
    if (is_printed && print_heap_sites(&view) > 1)
        print_largest(reasons_heading, &reasons, run, PRINTED_ROWS);
    struct table details = sites_detail_table(false, view.oracle != NULL);
    sites_add_details(&details, &view, REPORTED_SITES);
    report_add_table(report, text_format("The program's sites, under %s", mode), sites_detail_note(&details), &details);
    report_add_table(report, reasons_heading, NULL, &reasons);
}

static void show_stack_sites(struct report *report, const struct comparison *comparison, json_t *run)
{
    struct site_view view = own_view(comparison, run);
    struct table placed = sites_stack_table(&view, comparison->own_runs);
    const char *heading = text_format("Put on the stack under %s", document_text(run, "escape"));
    print_largest(heading, &placed, run, PRINTED_STACK_ROWS);
    report_add_table(report, heading, "From is the weakest mode that places more than half as much of the site.",
                     &placed);
}

/* Beside what the run showed, the report tells what stopped the proof. */
static void show_own_sites(struct report *report, const struct comparison *comparison)
{
    json_t *strongest = comparison_strongest(comparison->own_runs), *run;
    if (strongest == NULL)
        return;
    show_sites(report, comparison, strongest, true);
    show_stack_sites(report, comparison, strongest);
    size_t index;
    json_array_foreach (comparison->own_runs, index, run)
        if (run != strongest && document_says(run, "escape", "inter") && measurement_has_counters(run))
            show_sites(report, comparison, run, false);
}

static void report_loading(struct report *report, const struct comparison *comparison)
{
    struct site_view view = {loading_part(comparison_strongest(comparison->runs)), loading_part(comparison->oracle),
                             &comparison->program.paths, NULL};
    struct table details = sites_detail_table(false, view.oracle != NULL);
    sites_add_details(&details, &view, REPORTED_LOADING_SITES);
    report_add_table(report, text_format("Class loading and linking, under %s", document_text(view.run, "escape")),
                     "The sites that allocate most to load, verify and link classes and call sites, and to initialize "
                     "the library's classes.",
                     &details);
    plots_add_loading(report, comparison);
}

static struct text_list findings(const struct comparison *comparison)
{
    const char *const sentences[] = {finding_of_shares(comparison),       finding_of_heap(comparison),
                                     finding_of_losses(comparison),       finding_of_oracle(comparison),
                                     fates_finding_of_room(comparison),   finding_of_loading(comparison),
                                     lines_finding_of_hotspot(comparison)};
    struct text_list lines = {0};
    for (size_t i = 0; i < COUNT_OF(sentences); i++)
        if (sentences[i][0] != '\0')
            text_add(&lines, sentences[i]);
    return lines;
}

bool comparison_present(const struct comparison *comparison, struct folder *folder, const json_t *results)
{
    struct text_list words = {0}, problems = warnings(comparison, folder), found = findings(comparison);
    text_add(&words, comparison->name);
    text_add_all(&words, comparison->program.arguments);
    const char *title = text_join(words, " "), *settings = setting(comparison, comparison_strongest(comparison->runs));

    printf("%s: %s\n\n", title, settings);
    for (size_t i = 0; i < found.count; i++)
        table_print_paragraph(found.items[i]);
    struct report report = report_begin(folder, title, text_join(found, "\n"));
    for (size_t i = 0; i < problems.count; i++) {
        printf("Warning: %s\n", problems.items[i]);
        report_add_warning(&report, problems.items[i]);
    }
    if (problems.count == 0 && !comparison->ignores_output)
        printf("Every mode printed the same, which is in %s/output-off.txt.\n", folder->path);
    lines_show(&report, comparison);
    show_modes(&report, comparison, settings);
    /* Without a collection, the heap's occupancy is mostly boot's and loading's. */
    if (comparison_has_collections(comparison))
        plots_add_occupancy(&report, comparison);
    plots_add_own_bytes(&report, comparison);
    show_own_sites(&report, comparison);
    fates_add_to_report(&report, comparison);
    if (comparison->is_loading_apart)
        report_loading(&report, comparison);
    if (!comparison_has_collections(comparison))
        plots_add_occupancy(&report, comparison);
    return report_end(&report, results);
}
