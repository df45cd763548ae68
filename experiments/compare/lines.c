#include "experiments/compare/lines.h"

#include <math.h>

#include "experiments/compare/line_rows.h"
#include "experiments/report/format.h"
#include "experiments/report/source.h"
#include "experiments/results/document.h"
#include "experiments/results/lines.h"

enum { PRINTED_LINES = 10, REPORTED_LINES = 200, LONGEST_PRINTED_SOURCE = 160 };

static const char heading[] = "Your lines, with all that they and the library below them allocate";

struct view {
    const struct comparison *comparison;
    struct line_rows rows;
    struct sources sources;
    bool is_for_page;
};

const char *lines_finding_of_hotspot(const struct comparison *comparison)
{
    const json_t *run = comparison->hotspot;
    if (run == NULL)
        return "";
    if (json_object_get(run, "not_measured") != NULL)
        return text_format("HotSpot is not measured: %s.", document_text(run, "not_measured"));
    double avoidable = line_rows_hotspot_sum(comparison, "avoidable_bytes");
    double ours = line_rows_hotspot_sum(comparison, "escapade_bytes");
    const char *call = json_object_get(run, "single_call") == NULL
                           ? "a call of main after warm-up"
                           : text_format("its one call of main, warm-up included (main cannot be repeated, since %s)",
                                         document_text(run, "single_call"));
    return text_format(
        "HotSpot %s allocates %s in %s, where your lines ask for %s.%s", document_text(run, "jdk"),
        format_bytes(document_number(run, "heap.bytes")), call, format_bytes(ours),
        avoidable * NEGLIGIBLE_PARTS > ours
            ? text_format(" Objects that die with a frame make up %s of what it allocates; "
                          "their lines come first.",
                          format_percent(fmin(100, 100 * avoidable / document_number(run, "heap.bytes"))))
            : "");
}

static double sum_over(const json_t *rows, struct text_list keys, const char *count)
{
    double sum = 0;
    for (size_t i = 0; i < keys.count; i++)
        sum += document_number(json_object_get(rows, keys.items[i]), count);
    return sum;
}

static double share_of(const json_t *rows, struct text_list keys, const char *count)
{
    double bytes = sum_over(rows, keys, "bytes");
    return bytes > 0 ? 100 * sum_over(rows, keys, count) / bytes : NAN;
}

/* It is left out where all of it would be 0. */
static bool shows_main(const struct view *view)
{
    return share_of(view->rows.oracle, view->rows.keys, "in_main") >= 1;
}

static struct table create_table(const struct view *view)
{
    const struct comparison *comparison = view->comparison;
    struct table table = table_create(TEXT_LIST("line", "allocated"));
    for (size_t i = 1; i < comparison->modes.count; i++)
        text_add(&table.headings, comparison->modes.items[i]);
    if (comparison->oracle != NULL)
        text_add(&table.headings, "possible");
    if (shows_main(view))
        text_add(&table.headings, "in main");
    if (comparison->hotspot != NULL)
        text_add(&table.headings, "HotSpot");
    if (view->is_for_page)
        text_add(&table.headings, "source and reason");
    return table;
}

/* A line that only the first call runs is not among HotSpot's. */
static struct cell hotspot_cell(const struct view *view, struct text_list keys, bool is_total)
{
    const json_t *rows = view->rows.hotspot;
    bool has_run = false;
    for (size_t i = 0; i < keys.count; i++)
        has_run |= json_object_get(rows, keys.items[i]) != NULL;
    if (!has_run)
        return (struct cell){rows == NULL ? "not measured" : "-", .value = -1, .is_number = true};
    double bytes = is_total ? document_number(view->comparison->hotspot, "heap.bytes") : sum_over(rows, keys, "bytes");
    if (bytes == 0 && !is_total && !line_rows_resolve(&view->rows, sum_over(rows, keys, "escapade_bytes")))
        return (struct cell){text_format("< %s", format_bytes(view->rows.resolution_bytes)), .is_number = true};
    return (struct cell){is_total ? format_bytes(bytes)
                                  : line_rows_estimate(bytes, sqrt(sum_over(rows, keys, "variance"))),
                         .value = bytes, .is_number = true};
}

static void add_figures(struct table *table, const struct view *view, struct text_list keys, bool is_total)
{
    const struct line_rows *rows = &view->rows;
    table_add_number(table, sum_over(rows->strongest, keys, "bytes"), format_bytes);
    for (size_t i = 1; i < json_array_size(rows->by_mode); i++)
        table_add_number(table, share_of(json_array_get(rows->by_mode, i), keys, "stack"), format_percent);
    if (view->comparison->oracle != NULL)
        table_add_number(table, share_of(rows->oracle, keys, "possible"), format_percent);
    if (shows_main(view))
        table_add_number(table, share_of(rows->oracle, keys, "in_main"), format_percent);
    if (view->comparison->hotspot != NULL)
        table_add_cell(table, hotspot_cell(view, keys, is_total));
}

static const char *anchor_of(size_t rank)
{
    return text_format("line-%zu", rank + 1);
}

static const char *explain(const struct view *view, const char *key)
{
    const char *const sentences[] = {line_rows_reason(&view->rows, key), line_rows_obstacle(&view->rows, key)};
    struct text_list lines = {0};
    for (size_t i = 0; i < COUNT_OF(sentences); i++)
        if (sentences[i] != NULL)
            text_add(&lines, sentences[i]);
    return text_join(lines, "\n");
}

/* The cut is between characters. */
static const char *shortened(const char *source)
{
    size_t length = strnlen(source, LONGEST_PRINTED_SOURCE);
    while ((source[length] & 0xc0) == 0x80 && length > 0)
        length--;
    return text_replace(source[length] == '\0' ? source : text_format("%.*s ...", (int)length, source), '\t', ' ');
}

static void add_line(struct table *table, struct view *view, size_t rank)
{
    const char *key = view->rows.keys.items[rank], *reason = explain(view, key);
    const json_t *at = line_rows_location(&view->rows, key);
    const char *source = sources_line(&view->sources, at);
    bool has_source = source[0] != '\0';
    table_add_cell(table,
                   (struct cell){format_place(at), .is_code = true, .anchor = has_source ? anchor_of(rank) : NULL,
                                 .below = has_source ? text_format("| %s\n%s", shortened(source), reason) : reason});
    add_figures(table, view, TEXT_LIST(key), false);
    if (view->is_for_page)
        table_add_cell(table, (struct cell){reason, .quote = has_source ? source : NULL,
                                            .sites = line_rows_sites(&view->rows, key)});
}

static void add_summary(struct table *table, const struct view *view, const char *label, struct text_list keys,
                        bool is_total)
{
    if (sum_over(view->rows.strongest, keys, "bytes") + sum_over(view->rows.hotspot, keys, "bytes") == 0)
        return;
    table_add_text(table, label);
    add_figures(table, view, keys, is_total);
    if (view->is_for_page)
        table_add_text(table, "");
    table->summary_rows++;
}

static struct table line_table(struct view *view, size_t count)
{
    struct table table = create_table(view);
    struct text_list keys = view->rows.keys, rest = {keys.items + count, keys.count - count}, all = {0};
    for (size_t rank = 0; rank < count; rank++)
        add_line(&table, view, rank);
    text_add_all(&all, keys);
    text_add_all(&all, TEXT_LIST(ROW_OF_NO_LINE, ROW_OF_LOADING));
    add_summary(&table, view,
                text_format("%s more line%s", format_count((double)rest.count), rest.count == 1 ? "" : "s"), rest,
                false);
    add_summary(&table, view, "under no line of yours", TEXT_LIST(ROW_OF_NO_LINE), false);
    add_summary(&table, view, "class loading", TEXT_LIST(ROW_OF_LOADING), false);
    add_summary(&table, view, "total", all, true);
    return table;
}

/* The terminal leaves out small change. */
static size_t printed_count(const struct view *view)
{
    const struct line_rows *rows = &view->rows;
    double ours = sum_over(rows->strongest, rows->keys, "bytes"), theirs = sum_over(rows->hotspot, rows->keys, "bytes");
    size_t count = 0;
    for (; count < rows->keys.count && count < PRINTED_LINES; count++) {
        struct text_list key = {&rows->keys.items[count], 1};
        if (sum_over(rows->strongest, key, "bytes") * NEGLIGIBLE_PARTS <= ours &&
            sum_over(rows->hotspot, key, "bytes") * NEGLIGIBLE_PARTS <= theirs)
            break;
    }
    return count;
}

static const char *note(const struct view *view)
{
    const struct comparison *comparison = view->comparison;
    const char *of_hotspot =
        "That is Escapade's placement: HotSpot's JIT removes other objects, which --hotspot shows.";
    if (view->rows.hotspot != NULL)
        of_hotspot =
            "HotSpot has what its JIT still allocates in a call of main, with the 95% interval of the sampling.";
    else if (comparison->hotspot != NULL)
        of_hotspot = lines_finding_of_hotspot(comparison);
    return text_format("Each mode has the share that it keeps off the heap%s. Reasons are under %s. %s",
                       comparison->oracle != NULL ? ", and possible the share that dies with a frame" : "",
                       view->rows.mode, of_hotspot);
}

static void annotate_source(struct report *report, struct view *view, size_t count)
{
    const struct line_rows *rows = &view->rows;
    struct annotation *annotations = POOL_NEW(text_pool(), struct annotation, count + 1);
    struct text_list headings = {0};
    text_add_all(&headings, TEXT_LIST("allocated", "off the heap"));
    if (rows->hotspot != NULL)
        text_add(&headings, "HotSpot");
    double most_bytes = 1;
    for (size_t rank = 0; rank < count; rank++)
        most_bytes = fmax(most_bytes, sum_over(rows->strongest, TEXT_LIST(rows->keys.items[rank]), "bytes"));
    for (size_t rank = 0; rank < count; rank++) {
        struct text_list key = {&rows->keys.items[rank], 1}, figures = {0};
        double bytes = sum_over(rows->strongest, key, "bytes"), share = share_of(rows->strongest, key, "stack");
        text_add_all(&figures, TEXT_LIST(format_bytes(bytes), isnan(share) ? "-" : format_percent(share),
                                         hotspot_cell(view, key, false).text));
        annotations[rank] = (struct annotation){line_rows_location(rows, key.items[0]), anchor_of(rank), figures,
                                                explain(view, key.items[0]), bytes / most_bytes};
    }
    sources_add_to_report(report, &view->sources, headings, annotations, count);
}

static bool has_source_at_top(struct view *view)
{
    return sources_line(&view->sources, line_rows_location(&view->rows, view->rows.keys.items[0]))[0] != '\0';
}

void lines_show(struct report *report, const struct comparison *comparison)
{
    struct view view = {comparison, line_rows_of(comparison), sources_open(&comparison->program.paths), false};
    if (view.rows.mode == NULL || view.rows.keys.count == 0)
        return;
    const char *hint =
        has_source_at_top(&view)
            ? ""
            : " --source-path finds the source, and --lines-of counts a library's bytes at your calls of it.";
    struct table printed = line_table(&view, printed_count(&view));
    table_print_section(heading, &printed, SIZE_MAX);
    table_print_paragraph(text_format("%s%s", note(&view), hint));

    view.is_for_page = true;
    size_t count = view.rows.keys.count < REPORTED_LINES ? view.rows.keys.count : REPORTED_LINES;
    struct table reported = line_table(&view, count);
    report_add_table(report, heading, text_format("%s%s", note(&view), hint), &reported);
    annotate_source(report, &view, count);
}
