/* Each source file, with the verdicts under the lines of their sites. */
#include <stdio.h>
#include <string.h>

#include "experiments/analyze/report.h"
#include "experiments/command/message.h"

struct note {
    int line;
    size_t order;
    const char *text;
};

static const UT_icd note_icd = {sizeof(struct note), NULL, NULL, NULL};

static void add_note(struct source_file *source, int line, const char *text)
{
    if (source->notes == NULL)
        utarray_new(source->notes, &note_icd);
    utarray_push_back(source->notes, (&(struct note){line, utarray_len(source->notes), text}));
}

static void add(struct report *report, const struct finding *finding)
{
    const struct escapade_verdict *verdict = &finding->verdict;
    struct source_file *source = report_source(report, &verdict->at);
    char *message = report_message(finding);
    add_note(source, verdict->at.line, text_format("^ %s", message));
    free(message);
    for (size_t i = report_first_note(verdict); i < verdict->path_length; i++) {
        const struct escapade_step *step = &verdict->path[i];
        add_note(source, verdict->at.line,
                 text_format("    %s:%d: %s", report_source(report, &step->at)->key, step->at.line, step->text));
    }
}

static int compare_notes(const void *first, const void *second)
{
    const struct note *a = first, *b = second;
    return a->line != b->line ? a->line - b->line : (a->order > b->order) - (a->order < b->order);
}

static void print_note(const struct note *note, bool has_source, const char *indent, size_t indent_length)
{
    if (has_source || note->text[0] != '^')
        printf("%6s | %.*s", "", (int)indent_length, indent);
    else
        printf("%6d | ", note->line);
    report_print(note->text);
    putchar('\n');
}

static void print_file(const struct source_file *source)
{
    const char *text = source->is_found ? text_read_file(source->path) : NULL;
    if (text == NULL)
        message_print("no source for %s; name its folder with --source-path", source->key);
    fputs("== ", stdout);
    report_print(source->path);
    putchar('\n');
    utarray_sort(source->notes, compare_notes);
    const struct note *note = utarray_front(source->notes);
    for (; note != NULL && note->line == 0; note = utarray_next(source->notes, note))
        print_note(note, false, "", 0);
    for (int line = 1; text != NULL && *text != '\0'; line++) {
        size_t length = strcspn(text, "\r\n");
        printf("%6d | %.*s\n", line, (int)length, text);
        for (; note != NULL && note->line == line; note = utarray_next(source->notes, note))
            print_note(note, true, text, strspn(text, " \t"));
        text += length + (text_starts_with(text + length, "\r\n") ? 2 : text[length] != '\0');
    }
    for (; note != NULL; note = utarray_next(source->notes, note))
        print_note(note, false, "", 0);
}

static void end(struct report *report)
{
    for (struct source_file *source = report->sources; source != NULL; source = source->hh.next) {
        if (source->notes != NULL) {
            print_file(source);
            utarray_free(source->notes);
        }
    }
    report_totals(report);
}

const struct report_form source_report = {NULL, add, end, .joins_calls = true};
