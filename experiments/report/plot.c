#include "experiments/report/plot.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "experiments/command/data.h"
#include "experiments/command/process.h"

enum { TIME_LIMIT_SECONDS = 120, MAX_LABEL_LENGTH = 96, MAX_TICKS = 7, OTHER_LINE_TYPES = 6 };

static const char *const sources[] = {"gp", "dat"};
static const char *const pictures[] = {"svg", "png", "pdf"};
static const char *const templates[] = {
    [PLOT_STACKED_BARS] = "plots/bars.gp",
    [PLOT_GROUPED_BARS] = "plots/bars.gp",
    [PLOT_LINES] = "plots/lines.gp",
    [PLOT_OCCUPANCY] = "plots/occupancy.gp",
};

/* In the order of the line types in style.gp. */
static const char *const known_series[] = {"off",       "intra",         "inter", "optimistic", SERIES_C2,
                                           SERIES_NEAR, SERIES_POSSIBLE, "heap",  "stack"};

static const char *file_name(const char *plot_name, const char *extension)
{
    return text_format("%s.%s", plot_name, extension);
}

void plot_add_file_names(struct text_list *names, const char *plot_name)
{
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        text_add(names, file_name(plot_name, sources[i]));
    for (size_t i = 0; i < COUNT_OF(pictures); i++)
        text_add(names, file_name(plot_name, pictures[i]));
}

void plot_begin(struct plot *plot, const struct folder *folder)
{
    plot->data = output_open(folder_staged(folder, file_name(plot->name, "dat")));
}

static const char *character_start(const char *at)
{
    while ((*at & 0xc0) == 0x80)
        at++;
    return at;
}

/* Long names tend to differ at one end, so the middle goes. */
static const char *shorten(const char *text)
{
    size_t length = strlen(text);
    if (length <= MAX_LABEL_LENGTH)
        return text;
    return text_format("%.*s...%s", (int)(character_start(text + MAX_LABEL_LENGTH / 2) - text), text,
                       character_start(text + length - MAX_LABEL_LENGTH / 2));
}

/* Scripts and data files both read octal escapes, and only after looking for backquotes and the closing quote. */
static void write_string(FILE *stream, const char *text)
{
    fputc('"', stream);
    for (text = shorten(text); *text != '\0'; text++) {
        unsigned char byte = (unsigned char)*text;
        if (strchr("\"\\`", byte) != NULL)
            fprintf(stream, "\\%03o", byte);
        else
            fputc(byte < ' ' ? ' ' : byte, stream);
    }
    fputc('"', stream);
}

static void write_field(const struct plot *plot, const char *text)
{
    write_string(plot->data.stream, text);
    fputc(' ', plot->data.stream);
}

void plot_add_label(struct plot *plot, const char *label)
{
    size_t length = strlen(shorten(label));
    plot->longest_label = length > plot->longest_label ? length : plot->longest_label;
    write_field(plot, label);
}

void plot_add_value(struct plot *plot, double value)
{
    if (isnan(value))
        fputs("NaN ", plot->data.stream);
    else
        fprintf(plot->data.stream, "%.10g ", value);
}

void plot_end_row(struct plot *plot)
{
    fputc('\n', plot->data.stream);
    plot->row_count++;
}

void plot_add_panel(struct plot *plot, const char *title)
{
    if (plot->panel_count++ > 0)
        fputs("\n\n", plot->data.stream);
    plot_add_label(plot, title);
    for (size_t i = 0; i < plot->series.count; i++) {
        write_field(plot, plot->series.items[i]);
        if (plot->shape == PLOT_LINES || plot->has_intervals)
            write_field(plot, plot->is_ratio ? "95% interval, as a factor" : "95% interval");
    }
    fputc('\n', plot->data.stream);
}

static size_t line_type(const struct plot *plot, size_t series)
{
    size_t others = 0;
    for (size_t i = 0; i < COUNT_OF(known_series); i++)
        if (strcmp(known_series[i], plot->series.items[series]) == 0)
            return i + 1;
    for (size_t earlier = 0; earlier < series; earlier++)
        others += !text_contains((struct text_list){(const char **)known_series, COUNT_OF(known_series)},
                                 plot->series.items[earlier]);
    return COUNT_OF(known_series) + others % OTHER_LINE_TYPES + 1;
}

static size_t longest(struct text_list texts)
{
    size_t most = 0;
    for (size_t i = 0; i < texts.count; i++) {
        size_t length = strlen(shorten(texts.items[i]));
        most = length > most ? length : most;
    }
    return most;
}

static void write_setting(FILE *script, const char *variable, const char *text)
{
    fprintf(script, "%s = ", variable);
    write_string(script, text);
    fputc('\n', script);
}

static void write_ticks(FILE *script, struct text_list ticks)
{
    size_t step = (ticks.count + MAX_TICKS - 1) / MAX_TICKS;
    fprintf(script, "ticks = %zu; longest_tick = %zu\n", ticks.count < MAX_TICKS ? ticks.count : MAX_TICKS,
            longest(ticks));
    for (size_t i = 0; i < ticks.count; i += step) {
        fputs(i == 0 ? "set xtics (" : "set xtics add (", script);
        write_string(script, text_replace_all(ticks.items[i], "%", "%%")); /* a tick's name is a format */
        fprintf(script, " %zu)\n", i);
    }
}

static void write_script(const struct plot *plot, const char *path)
{
    struct output output = output_open(path);
    FILE *script = output.stream;
    fprintf(script, "# Redraw with: gnuplot %s.gp\nname = '%s'\n", plot->name, plot->name);
    write_setting(script, "heading", plot->title);
    write_setting(script, "x_label", plot->x_label);
    write_setting(script, "y_label", plot->y_label != NULL ? plot->y_label : "");
    write_setting(script, "caption", plot->caption != NULL ? plot->caption : "");
    fprintf(script, "panels = %zu; rows = %zu; series = %zu\n", plot->panel_count, plot->row_count, plot->series.count);
    fprintf(script, "longest_series = %zu; longest_label = %zu\n", longest(plot->series), plot->longest_label);
    write_ticks(script, plot->x_ticks);
    fprintf(script, "intervals = %d; ", plot->has_intervals);
    fprintf(script, "percent = %d; ratio = %d; stacked = %d; log_x = %d; log_y = %d\nline_types = '", plot->is_percent,
            plot->is_ratio, plot->shape == PLOT_STACKED_BARS, plot->is_log_x, plot->is_log_y);
    for (size_t i = 0; i < plot->series.count; i++)
        fprintf(script, " %zu", line_type(plot, i));
    fprintf(script, "'\n\n%s\n%s", data_text("plots/style.gp"), data_text(templates[plot->shape]));
    output_close(&output);
}

/* Returns the cause of a failure, or NULL. */
static const char *run_gnuplot(const struct plot *plot, const struct folder *folder, bool is_narrow)
{
    struct process_request request = {
        .command = TEXT_LIST("gnuplot", "--default-settings", "-e", is_narrow ? "narrow=1" : "narrow=0",
                             file_name(plot->name, "gp")),
        .folder = folder->staging,
        .input_path = "/dev/null",
        .error_path = text_format("%s/gnuplot-errors", folder->staging),
        .time_limit_seconds = TIME_LIMIT_SECONDS,
    };
    pid_t id = process_start(&request);
    if (id < 0)
        return text_format("cannot run gnuplot (%s). Install it, then run it on the .gp files", strerror(errno));
    if (process_wait(id).status == 0)
        return NULL;
    const char *errors = text_read_file(request.error_path);
    return text_format("gnuplot failed on %s.gp: %s", plot->name, errors != NULL ? errors : "");
}

struct plot_svgs plot_draw(struct plot *plot, struct folder *folder, const char **problem)
{
    output_close(&plot->data);
    write_script(plot, folder_staged(folder, file_name(plot->name, "gp")));
    const char *failure = run_gnuplot(plot, folder, false);
    if (failure == NULL)
        failure = run_gnuplot(plot, folder, true);
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        folder_publish(folder, file_name(plot->name, sources[i]));
    if (failure != NULL) {
        *problem = failure;
        return (struct plot_svgs){0};
    }
    struct plot_svgs svgs = {text_read_file(folder_staged(folder, file_name(plot->name, "svg"))),
                             text_read_file(text_format("%s/%s-narrow.svg", folder->staging, plot->name))};
    for (size_t i = 0; i < COUNT_OF(pictures); i++)
        folder_publish(folder, file_name(plot->name, pictures[i]));
    return svgs;
}
