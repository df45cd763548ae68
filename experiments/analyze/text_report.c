/* Lines in the form of a compiler's messages, which editors and CI can jump to. */
#include <stdio.h>

#include "experiments/analyze/report.h"

static void print_line(struct report *report, const struct escapade_location *at, const char *label, const char *text)
{
    report_print(report_source(report, at)->path);
    printf(":%d: %s", at->line, label);
    report_print(text);
    if (at->line == 0)
        printf(" (bytecode offset %d)", at->bci);
    putchar('\n');
}

static void add(struct report *report, const struct finding *finding)
{
    const struct escapade_verdict *verdict = &finding->verdict;
    char *message = report_message(finding);
    print_line(report, &verdict->at, "", message);
    free(message);
    for (size_t i = report_first_note(verdict); i < verdict->path_length; i++)
        print_line(report, &verdict->path[i].at, "note:   ", verdict->path[i].text);
}

const struct report_form text_report = {NULL, add, report_totals, .joins_calls = true};
