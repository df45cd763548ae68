/* The two JSON forms: Escapade's own, and SARIF 2.1.0. Each site is one line, so that no document is held whole. */
#include <ctype.h>
#include <string.h>

#include "experiments/analyze/report.h"
#include "experiments/command/output.h"

static void print_item(const struct report *report, json_t *item)
{
    char *text = json_dumps(item, 0);
    if (text == NULL)
        memory_exhausted();
    printf("%s\n%s", report->count == 0 ? "" : ",", text);
    free(text);
    json_decref(item);
}

static json_t *place_json(struct report *report, const struct escapade_location *at)
{
    return json_pack("{so so so si si so}", "class", output_json_string(at->class_name), "method",
                     output_json_string(at->method), "descriptor", output_json_string(at->descriptor), "bci", at->bci,
                     "line", at->line, "file", output_json_string(report_source(report, at)->path));
}

static void begin_json(struct report *report)
{
    printf("{\"schema\": 1, \"escape\": \"%s\", \"sites\": [", escapade_escape_mode_name(report->mode));
}

static void add_json(struct report *report, const struct escapade_verdict *verdict)
{
    json_t *path = json_array(), *site = place_json(report, &verdict->at);
    for (size_t i = 0; i < verdict->path_length; i++) {
        json_t *step = place_json(report, &verdict->path[i].at);
        json_object_set_new(step, "step", output_json_string(verdict->path[i].text));
        json_array_append_new(path, step);
    }
    json_object_update_new(site, json_pack("{so ss so ss sb so}", "type", output_json_string(verdict->type),
                                           "placement", escapade_placement_name(verdict->placement), "reason",
                                           output_json_string(verdict->reason), "reason_kind", verdict->reason_kind,
                                           "unproved", verdict->is_unproved, "path", path));
    print_item(report, site);
}

static void end_json(struct report *report)
{
    printf("%s]}\n", report->count == 0 ? "" : "\n");
}

const struct report_form json_report = {begin_json, add_json, end_json};

static const struct sarif_rule {
    const char *id, *level, *text;
} sarif_rules[] = {
    [ESCAPADE_PLACE_HEAP] = {"heap", "warning", "The object escapes to the heap."},
    [ESCAPADE_PLACE_STACK] = {"stack", "note", "The object stays in its frame."},
    [ESCAPADE_PLACE_CALLER] = {"caller", "note", "The object can go in the frame of a caller that keeps it."},
    {"unproved", "warning", "The analysis cannot see where the object goes, so it is on the heap."},
};

static json_t *uri_json(const char *path)
{
    UT_string uri;
    utstring_init(&uri);
    utstring_printf(&uri, "%s", path[0] == '/' ? "file://" : "");
    json_t *decoded = output_json_string(path);
    for (const unsigned char *byte = (const unsigned char *)json_string_value(decoded); *byte != '\0'; byte++)
        utstring_printf(&uri, (*byte < 0x80 && isalnum(*byte)) || strchr("/._-", *byte) ? "%c" : "%%%02X", *byte);
    json_t *result = json_string(utstring_body(&uri));
    json_decref(decoded);
    utstring_done(&uri);
    return result;
}

static json_t *sarif_location(struct report *report, const struct escapade_location *at, const char *text)
{
    char *name = memory_format("%s.%s", at->class_name, at->method);
    json_t *location = json_pack("{s{s{so} so*} s[{so}] so*}", "physicalLocation", "artifactLocation", "uri",
                                 uri_json(report_source(report, at)->path), "region",
                                 at->line > 0 ? json_pack("{si}", "startLine", at->line) : NULL, "logicalLocations",
                                 "fullyQualifiedName", output_json_string(name), "message",
                                 text != NULL ? json_pack("{so}", "text", output_json_string(text)) : NULL);
    free(name);
    return location;
}

static void begin_sarif(struct report *report)
{
    printf("{\"version\": \"2.1.0\", \"$schema\": \"https://json.schemastore.org/sarif-2.1.0.json\", \"runs\": [{\n"
           "\"properties\": {\"escape\": \"%s\"},\n"
           "\"tool\": {\"driver\": {\"name\": \"Escapade\", \"version\": \"" ESCAPADE_VERSION "\", \"rules\": [",
           escapade_escape_mode_name(report->mode));
    for (size_t i = 0; i < COUNT_OF(sarif_rules); i++)
        printf("%s\n{\"id\": \"%s\", \"shortDescription\": {\"text\": \"%s\"}}", i == 0 ? "" : ",", sarif_rules[i].id,
               sarif_rules[i].text);
    printf("]}},\n\"results\": [");
}

static void add_sarif(struct report *report, const struct escapade_verdict *verdict)
{
    const struct sarif_rule *rule = &sarif_rules[verdict->is_unproved ? COUNT_OF(sarif_rules) - 1 : verdict->placement];
    char *message = report_message(verdict);
    json_t *result = json_pack("{ss ss s{so} s[o]}", "ruleId", rule->id, "level", rule->level, "message", "text",
                               output_json_string(message), "locations", sarif_location(report, &verdict->at, NULL));
    free(message);
    if (verdict->path_length > 0) {
        json_t *steps = json_array();
        for (const struct escapade_step *step = verdict->path; step < verdict->path + verdict->path_length; step++)
            json_array_append_new(steps, json_pack("{so}", "location", sarif_location(report, &step->at, step->text)));
        json_object_set_new(result, "codeFlows", json_pack("[{s[{so}]}]", "threadFlows", "locations", steps));
    }
    print_item(report, result);
}

static void end_sarif(struct report *report)
{
    printf("%s]}]}\n", report->count == 0 ? "" : "\n");
}

const struct report_form sarif_report = {begin_sarif, add_sarif, end_sarif};
