#include "experiments/report/source.h"

#include "experiments/report/html.h"
#include "experiments/results/document.h"

enum { LONGEST_WHOLE_FILE = 300, CONTEXT_LINES = 4, OPEN_FILES = 3 };

struct sources sources_open(const struct search_paths *paths)
{
    return (struct sources){paths, document_keep(json_object())};
}

/* It has a "path" and "lines" if it was found. */
static const json_t *file_of(struct sources *sources, const json_t *location)
{
    const char *class_name = document_text(location, "class");
    if (json_object_get(sources->by_class, class_name) == NULL) {
        const char *name = json_string_value(json_object_get(location, "source_file"));
        const char *path = search_paths_find_source(sources->paths, class_name, name);
        const char *text = path != NULL ? text_read_file(path) : NULL;
        json_t *file = json_object();
        if (text != NULL) {
            text = text_replace(text_replace_all(text, "\r\n", "\n"), '\r', '\n');
            document_set_text(file, "path", path);
            document_set_words(file, "lines",
                               text_split(text_prefix(text, strlen(text) - text_ends_with(text, "\n")), '\n'));
        }
        json_object_set_new(sources->by_class, class_name, file);
    }
    return json_object_get(sources->by_class, class_name);
}

static size_t index_of(const json_t *location)
{
    return (size_t)json_integer_value(json_object_get(location, "line")) - 1;
}

const char *sources_line(struct sources *sources, const json_t *location)
{
    if (json_is_true(json_object_get(location, "library")))
        return "";
    const char *line =
        json_string_value(json_array_get(json_object_get(file_of(sources, location), "lines"), index_of(location)));
    return line != NULL ? line + strspn(line, " \t") : "";
}

static void write_line(FILE *page, size_t index, const char *text, const struct annotation *annotation,
                       size_t figure_count)
{
    if (annotation != NULL)
        fprintf(page, "<div id=\"%s\" class=\"allocates\" style=\"--weight: %.2f\">", annotation->anchor,
                annotation->weight);
    else
        fputs("<div>", page);
    for (size_t i = 0; i < figure_count; i++)
        html_element(page, "span", annotation != NULL ? annotation->figures.items[i] : "");
    html_element(page, "i", text_format("%zu", index + 1));
    html_element(page, "code", text);
    if (annotation != NULL && annotation->remark != NULL)
        html_element(page, "p", annotation->remark);
    fputs("</div>\n", page);
}

static bool is_near_annotation(const struct annotation *const *by_line, size_t count, size_t index)
{
    for (size_t i = index > CONTEXT_LINES ? index - CONTEXT_LINES : 0; i < count && i <= index + CONTEXT_LINES; i++)
        if (by_line[i] != NULL)
            return true;
    return false;
}

static void write_listing(FILE *page, const json_t *lines, const struct annotation *const *by_line,
                          struct text_list headings)
{
    fprintf(page, "<div class=\"listing\" style=\"--figures: %zu\"><div class=\"headings\">", headings.count);
    for (size_t i = 0; i < headings.count; i++)
        html_element(page, "span", headings.items[i]);
    fputs("</div>\n", page);
    size_t count = json_array_size(lines);
    bool was_shown = true;
    for (size_t index = 0; index < count; index++) {
        bool is_shown = count <= LONGEST_WHOLE_FILE || is_near_annotation(by_line, count, index);
        if (is_shown)
            write_line(page, index, json_string_value(json_array_get(lines, index)), by_line[index], headings.count);
        else if (was_shown)
            fputs("<div class=\"gap\"><code>&hellip;</code></div>\n", page);
        was_shown = is_shown;
    }
    fputs("</div>", page);
}

void sources_add_to_report(struct report *report, struct sources *sources, struct text_list headings,
                           const struct annotation *annotations, size_t count)
{
    FILE *page = report->output.stream;
    struct text_list shown = {0};
    for (size_t first = 0; first < count; first++) {
        const json_t *file = file_of(sources, annotations[first].at), *lines = json_object_get(file, "lines");
        const char *path = document_text(file, "path");
        if (lines == NULL || text_contains(shown, path))
            continue;
        const struct annotation **by_line = POOL_NEW(text_pool(), const struct annotation *, json_array_size(lines));
        for (const struct annotation *each = annotations + first; each < annotations + count; each++)
            if (document_says(file_of(sources, each->at), "path", path) && index_of(each->at) < json_array_size(lines))
                by_line[index_of(each->at)] = each;
        if (shown.count == 0)
            html_element(page, "h2", "The source, annotated");
        fprintf(page, "\n<details class=\"source\"%s>", shown.count < OPEN_FILES ? " open" : "");
        html_element(page, "summary", path);
        write_listing(page, lines, by_line, headings);
        fputs("</details>\n", page);
        text_add(&shown, path);
    }
}
