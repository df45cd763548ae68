/* Escapade's own JSON. Each verdict is one line, so that no document is held whole. */
#include <errno.h>

#include "experiments/analyze/report.h"
#include "experiments/command/message.h"
#include "experiments/command/output.h"

static json_t *place_json(struct report *report, const struct escapade_location *at)
{
    return json_pack("{so so so si si so}", "class", output_json_string(at->class_name), "method",
                     output_json_string(at->method), "descriptor", output_json_string(at->descriptor), "bci", at->bci,
                     "line", at->line, "file", output_json_string(report_source(report, at)->path));
}

static _Noreturn void fail_to_keep(void)
{
    message_fail("cannot use a temporary file: %s", strerror(errno));
}

/* The lists after the first wait in temporary files. */
static void begin(struct report *report)
{
    for (size_t i = 0; i < SUBJECT_COUNT; i++)
        if ((report->lists[i].stream = i == ESCAPADE_SUBJECT_SITE ? stdout : tmpfile()) == NULL)
            fail_to_keep();
    printf("{\"schema\": 1, \"escape\": \"%s\", \"sites\": [", escapade_escape_mode_name(report->mode));
}

static void set_text(json_t *object, const char *key, const char *text)
{
    if (text != NULL)
        json_object_set_new(object, key, output_json_string(text));
}

static void add(struct report *report, const struct finding *finding)
{
    static const char *const occasions[] = {[ESCAPADE_ON_USUAL_PATH] = "usual",
                                            [ESCAPADE_ON_EXCEPTION] = "exception",
                                            [ESCAPADE_ON_SET_UP] = "set-up",
                                            [ESCAPADE_ON_RARE_BRANCH] = "rare"};
    const struct escapade_verdict *verdict = &finding->verdict;
    json_t *path = json_array(), *item = place_json(report, &verdict->at);
    for (size_t i = 0; i < verdict->path_length; i++) {
        json_t *step = place_json(report, &verdict->path[i].at);
        set_text(step, "step", verdict->path[i].text);
        json_array_append_new(path, step);
    }
    set_text(item, "parameter", verdict->parameter);
    set_text(item, "callee", verdict->callee);
    set_text(item, "via", verdict->via);
    if (report->ranking != NULL)
        json_object_set_new(item, "heap_bytes", json_integer((json_int_t)finding->heap_bytes));
    json_object_update_new(item, json_pack("{so ss so ss sb ss so}", "type", output_json_string(verdict->type),
                                           "placement", escapade_placement_name(verdict->placement), "reason",
                                           output_json_string(verdict->reason), "reason_kind", verdict->reason_kind,
                                           "unproved", verdict->is_unproved, "occasion", occasions[verdict->occasion],
                                           "path", path));
    report_list_add(&report->lists[verdict->subject], item);
}

static void print_list(const char *key, FILE *list)
{
    printf(",\n\"%s\": [", key);
    if (fseek(list, 0, SEEK_SET) != 0)
        fail_to_keep();
    char block[BUFSIZ];
    for (size_t length; !feof(list) && !ferror(list) && (length = fread(block, 1, sizeof block, list)) > 0;)
        fwrite(block, 1, length, stdout);
    if (ferror(list))
        fail_to_keep();
    printf("\n]");
}

static void end(struct report *report)
{
    FILE *calls = report->lists[ESCAPADE_SUBJECT_CALL].stream;
    FILE *parameters = report->lists[ESCAPADE_SUBJECT_PARAMETER].stream;
    printf("\n]");
    print_list("calls", calls);
    if (report->has_parameters)
        print_list("parameters", parameters);
    printf(",\n\"unknown_calls\": %zu}\n", report->unknown_calls);
    fclose(calls);
    fclose(parameters);
}

const struct report_form json_report = {begin, add, end, .joins_calls = false};
