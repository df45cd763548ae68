#include "experiments/report/report.h"

#include <ctype.h>
#include <string.h>

#include "experiments/command/data.h"
#include "experiments/command/message.h"
#include "experiments/report/html.h"
#include "experiments/results/document.h"
#include "experiments/results/results.h"

enum { MAX_ROWS = 1000, PROSE_LENGTH = 60 };

/* Where a wide plot's text would shrink below 10px. report.css shows the captions from the same width. */
#define NARROW_WINDOW "screen and (max-width: 789px)"

struct report report_begin(struct folder *folder, const char *title, const char *finding)
{
    struct report report = {.folder = folder, .output = output_open(folder_staged(folder, REPORT_FILE))};
    FILE *page = report.output.stream;
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<link rel=\"icon\" href=\"data:,\">\n",
          page);
    html_element(page, "title", text_format("Escapade: %s", title));
    fprintf(page, "\n<style>\n%s%s</style>\n</head>\n<body>\n<main>\n", data_text("pages/theme.css"),
            data_text("pages/report.css"));
    html_element(page, "h1", title);
    html_element(page, "p id=\"finding\"", finding);
    return report;
}

void report_add_warning(struct report *report, const char *text)
{
    html_element(report->output.stream, "p class=\"warning\"", text);
}

static void write_sites(FILE *page, struct text_list sites)
{
    fputs("<details><summary>sites</summary><ul>", page);
    for (size_t i = 0; i < sites.count; i++) {
        size_t title_length = strcspn(sites.items[i], "\n");
        fputs("<li><b>", page);
        html_wrappable_text(page, text_prefix(sites.items[i], title_length));
        fputs("</b>", page);
        html_wrappable_text(page, sites.items[i] + title_length);
        fputs("</li>", page);
    }
    fputs("</ul></details>", page);
}

static void write_cell(FILE *page, const struct cell *cell)
{
    if (cell->is_number) {
        html_element(page, text_format("td data-value=\"%.15g\"", cell->value), cell->text);
        return;
    }
    bool is_prose = cell->path != NULL || cell->sites.count > 0 || strlen(cell->text) > PROSE_LENGTH;
    fputs(cell->is_code ? "<td class=\"code\">" : is_prose ? "<td class=\"prose\">" : "<td>", page);
    if (cell->quote != NULL)
        html_element(page, "code class=\"quote\"", cell->quote);
    if (cell->anchor != NULL)
        fprintf(page, "<a href=\"#%s\">", cell->anchor);
    html_wrappable_text(page, cell->text);
    fputs(cell->anchor != NULL ? "</a>" : "", page);
    if (cell->sites.count > 0)
        write_sites(page, cell->sites);
    if (cell->path != NULL) {
        fputs("<details><summary>path</summary><pre>", page);
        html_wrappable_text(page, cell->path);
        fputs("</pre></details>", page);
    }
    fputs("</td>", page);
}

static void write_rows(FILE *page, const char *tag, const struct table *table, size_t first, size_t end)
{
    fprintf(page, "<%s>\n", tag);
    for (size_t row = first; row < end; row++) {
        fputs("<tr>", page);
        for (size_t column = 0; column < table->headings.count; column++)
            write_cell(page, &table->cells[row * table->headings.count + column]);
        fputs("</tr>\n", page);
    }
    fprintf(page, "</%s>", tag);
}

void report_add_table(struct report *report, const char *heading, const char *note, const struct table *table)
{
    FILE *page = report->output.stream;
    size_t columns = table->headings.count, rows = table_row_count(table) - table->summary_rows;
    if (rows == 0)
        return;
    fputs("\n<section>", page);
    html_element(page, "h2", heading);
    if (note != NULL)
        html_element(page, "p class=\"note\"", note);
    if (rows > MAX_ROWS)
        html_element(page, "p class=\"note\"",
                     text_format("The first %d of %zu rows; results.json has all the data.", MAX_ROWS, rows));
    /* A table that scrolls must be in the keyboard's reach. */
    fputs("<div class=\"scroll\" tabindex=\"0\" role=\"group\" aria-label=\"", page);
    html_text(page, heading);
    fputs("\"><table>\n<thead><tr>", page);
    for (size_t column = 0; column < columns; column++) {
        fputs(table->cells[column].is_number ? "<th class=\"number\">" : "<th>", page);
        if (table->is_unsortable || rows == 1)
            html_text(page, table->headings.items[column]);
        else
            html_element(page, "button title=\"Sort by this column\"", table->headings.items[column]);
        fputs("</th>", page);
    }
    fputs("</tr></thead>\n", page);
    write_rows(page, "tbody", table, 0, rows < MAX_ROWS ? rows : MAX_ROWS);
    if (table->summary_rows > 0)
        write_rows(page, "tfoot", table, rows, rows + table->summary_rows);
    fputs("</table></div></section>\n", page);
}

static void write_svg_address(FILE *page, const char *svg)
{
    fputs("data:image/svg+xml,", page);
    for (; *svg != '\0'; svg++)
        if (isalnum((unsigned char)*svg) || strchr(",.-=()", *svg) != NULL)
            fputc(*svg, page);
        else
            fprintf(page, "%%%02X", (unsigned char)*svg);
}

/* As an image, a plot can run no script, and its identifiers cannot clash with another plot's. */
static void write_figure(FILE *page, struct plot_svgs svgs, const char *title)
{
    fputs("\n<figure>", page);
    html_element(page, "figcaption", title);
    fputs("<picture><source media=\"" NARROW_WINDOW "\" srcset=\"", page);
    write_svg_address(page, svgs.narrow);
    fputs("\"><img alt=\"Plot: ", page);
    html_text(page, title);
    fputs("\" src=\"", page);
    write_svg_address(page, svgs.wide);
    fputs("\"></picture></figure>\n", page);
}

void report_add_plot(struct report *report, struct plot *plot)
{
    if (plot->row_count == 0) {
        output_close(&plot->data);
        return;
    }
    struct plot_svgs svgs = plot_draw(plot, report->folder, &report->plot_problem);
    if (svgs.wide == NULL || svgs.narrow == NULL)
        return;
    write_figure(report->output.stream, svgs, plot->title);
    text_add(&report->plot_names, plot->name);
}

bool report_end(struct report *report, const json_t *results)
{
    FILE *page = report->output.stream;
    if (report->plot_problem != NULL)
        report_add_warning(report, text_format("Plots are missing: %s", report->plot_problem));
    html_element(page, "h2", "Reproduce");
    html_element(page, "pre id=\"command\"", document_text(results, "command"));
    html_element(page, "p class=\"note\"",
                 text_format("Run in %s. %s.", document_text(results, "folder"), results_provenance(results)));
    if (json_object_get(results, "experiment") != NULL)
        html_element(page, "p class=\"note\"",
                     text_format("The date is that of the latest run. The command reuses the runs that are stored in "
                                 "%s/runs; remove that folder to measure again.",
                                 report->folder->path));
    fprintf(page, "\n</main>\n<script>\n%s</script>\n</body>\n</html>\n", data_text("pages/report.js"));
    output_close(&report->output);
    folder_publish(report->folder, REPORT_FILE);
    folder_close(report->folder);

    const char *path = report->folder->path;
    printf("\nReport:  %s/" REPORT_FILE "\nResults: %s/results.json and results.csv\n", path, path);
    for (size_t i = 0; i < report->plot_names.count; i++)
        printf("%-9s%s/%s.svg%s\n", i == 0 ? "Plots:" : "", path, report->plot_names.items[i],
               i == 0 ? " (each also as .png and .pdf, beside its .gp and .dat)" : "");
    if (report->plot_problem != NULL)
        message_print("the results are written, but plots are missing: %s", report->plot_problem);
    return report->plot_problem == NULL;
}
