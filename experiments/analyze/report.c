#include "experiments/analyze/report.h"

#include <string.h>

#include "experiments/command/message.h"
#include "experiments/command/output.h"
#include "experiments/report/format.h"

struct source_file *report_source(struct report *report, const struct escapade_location *at)
{
    char *key = search_paths_in_package(at);
    struct source_file *source;
    HASH_FIND_STR(report->sources, key, source);
    if (source == NULL) {
        source = POOL_NEW(text_pool(), struct source_file, 1);
        const char *found = search_paths_find_source(report->paths, at->class_name, at->source_file);
        source->key = text_format("%s", key);
        source->path = found != NULL ? found : source->key;
        source->is_found = found != NULL;
        HASH_ADD_KEYPTR(hh, report->sources, source->key, strlen(key), source);
    }
    free(key);
    return source;
}

static char *describe_verdict(const struct escapade_verdict *verdict)
{
    static const char *const leaks[] = {[ESCAPADE_PLACE_HEAP] = "leaks",
                                        [ESCAPADE_PLACE_STACK] = "does not leak",
                                        [ESCAPADE_PLACE_CALLER] = "leaks to caller"};
    const char *doubt = verdict->is_unproved ? " (unproved)" : "";
    if (verdict->subject == ESCAPADE_SUBJECT_PARAMETER)
        return memory_format("%s%s: parameter %s of %s.%s: %s", leaks[verdict->placement], doubt, verdict->parameter,
                             verdict->at.class_name, verdict->at.method, verdict->reason);
    return memory_format("%s%s: %s%s%s in %s.%s: %s", escapade_placement_name(verdict->placement), doubt, verdict->type,
                         verdict->callee != NULL ? " from " : "", verdict->callee != NULL ? verdict->callee : "",
                         verdict->at.class_name, verdict->at.method, verdict->reason);
}

char *report_message(const struct finding *finding)
{
    char *text = describe_verdict(&finding->verdict);
    if (finding->heap_bytes <= 0)
        return text;
    char *message = memory_format("%s (%s on the heap in the run)", text, format_bytes(finding->heap_bytes));
    free(text);
    return message;
}

size_t report_first_note(const struct escapade_verdict *verdict)
{
    /* The first step is the site itself. A lone second one on the same line would repeat the reason. */
    bool is_plain = verdict->path_length == 2 && verdict->at.line != 0 &&
                    verdict->path[1].at.line == verdict->at.line && strcmp(verdict->path[1].text, verdict->reason) == 0;
    return is_plain || verdict->placement != ESCAPADE_PLACE_HEAP ? verdict->path_length : 1;
}

void report_print(const char *text)
{
    const char *plain = text;
    while (*plain >= ' ' && *plain <= '~')
        plain++;
    if (*plain == '\0') {
        fputs(text, stdout);
        return;
    }
    json_t *decoded = output_json_string(text);
    for (size_t i = 0; i < json_string_length(decoded); i++) {
        unsigned char byte = (unsigned char)json_string_value(decoded)[i];
        putchar(byte < ' ' || byte == '\x7f' ? '?' : byte);
    }
    json_decref(decoded);
}

void report_list_add(struct report_list *list, json_t *item)
{
    char *text = json_dumps(item, 0);
    if (text == NULL)
        memory_exhausted();
    fprintf(list->stream, "%s\n%s", list->count++ == 0 ? "" : ",", text);
    free(text);
    json_decref(item);
}

static const char *count_of(size_t count, const char *noun)
{
    return text_format("%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static const char *placements(const struct tally *tally)
{
    return text_format("%zu stack, %zu caller, %zu heap (%zu of them unproved)", tally->counts[ESCAPADE_PLACE_STACK],
                       tally->counts[ESCAPADE_PLACE_CALLER], tally->counts[ESCAPADE_PLACE_HEAP], tally->unproved_count);
}

void report_totals(struct report *report)
{
    const struct tally *sites = &report->tallies[ESCAPADE_SUBJECT_SITE],
                       *calls = &report->tallies[ESCAPADE_SUBJECT_CALL],
                       *parameters = &report->tallies[ESCAPADE_SUBJECT_PARAMETER];
    output_flush_standard();
    message_print("%s under %s: %s", count_of(sites->count, "site"), escapade_escape_mode_name(report->mode),
                  placements(sites));
    if (calls->count > 0)
        message_print("%s in calls: %s", count_of(calls->count, "allocation"), placements(calls));
    if (report->unknown_calls > 0)
        message_print("%s with an unknown target may allocate too", count_of(report->unknown_calls, "call"));
    if (report->missing_class != NULL)
        message_print("calls into classes that were not found, such as %s, have no verdict: name their jars with -cp",
                      report->missing_class);
    if (report->has_parameters)
        message_print("%s: %zu do not leak, %zu leak to the caller, %zu leak (%zu of them unproved)",
                      count_of(parameters->count, "parameter"), parameters->counts[ESCAPADE_PLACE_STACK],
                      parameters->counts[ESCAPADE_PLACE_CALLER], parameters->counts[ESCAPADE_PLACE_HEAP],
                      parameters->unproved_count);
}
