/* SARIF 2.1.0. */
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <unistd.h>

#include "experiments/analyze/report.h"
#include "experiments/command/output.h"

enum rule { RULE_HEAP, RULE_STACK, RULE_CALLER, RULE_UNPROVED, RULE_THROWN, RULE_SET_UP, RULE_RARE, RULE_PARAMETER };

static const struct {
    const char *id, *name, *level, *summary, *description, *help;
} rules[] = {
    [RULE_HEAP] = {"heap", "ObjectEscapes", "warning", "The object escapes to the heap.",
                   "The object, or one that holds it, is stored in a static field, or is kept by the collector, the "
                   "scheduler or a native method. The path rests on no guess, though a run need not take it.",
                   "Follow the code flow to where the object is kept. If the line runs often and the object need not "
                   "be kept, reuse an object or keep a primitive value."},
    [RULE_STACK] = {"stack", "ObjectStaysInFrame", "note", "The object stays in its frame.",
                    "Escapade has proved that the object does not outlive the call that makes it.",
                    "HotSpot may still allocate it. `escapade compare --hotspot` measures whether it does."},
    [RULE_CALLER] = {"caller", "ObjectGoesToCaller", "note",
                     "The object can go in the frame of a caller that keeps it.",
                     "The object is returned or stored through a parameter, and escapes in no other way.",
                     "Each caller decides. `escapade compare` shows what becomes of it in a run."},
    [RULE_UNPROVED] =
        {"unproved", "EscapeNotRuledOut", "note", "The analysis cannot see where the object goes.",
         "The object reaches code that the analysis cannot follow, or the only escape that it found "
         "rests on a guess. It may well never escape.",
         "Put missing libraries on the class path. `escapade compare` shows whether it escapes in a run."},
    [RULE_THROWN] = {"thrown", "ObjectForException", "note", "The object is made for an exception.",
                     "The object is on the heap, and is thrown, or is made on the way to a throw or in a handler.",
                     "This matters only where exceptions are frequent."},
    [RULE_SET_UP] = {"set-up", "ObjectMadeOnce", "note", "The object is made once.",
                     "The object is on the heap, and is made by a static initializer or to fill a field at its first "
                     "use.",
                     "This matters only for the time and memory of starting up."},
    [RULE_RARE] = {"rare", "ObjectOnRareBranch", "note", "A library makes the object on a branch that may be rare.",
                   "The object is on the heap, but is made deep in a library's branches, or behind one for the JDK's "
                   "own use.",
                   "`escapade analyze --stats` shows whether a run makes it."},
    [RULE_PARAMETER] = {"parameter", "ParameterFate", "note", "What a method does with a parameter.",
                        "A parameter leaks if the method lets the object that it is passed outlive the call.",
                        "An object that is passed for a parameter that leaks cannot stay in the caller's frame."},
};

static enum rule rule_of(const struct escapade_verdict *verdict)
{
    if (verdict->subject == ESCAPADE_SUBJECT_PARAMETER)
        return RULE_PARAMETER;
    if (verdict->placement != ESCAPADE_PLACE_HEAP)
        return verdict->placement == ESCAPADE_PLACE_STACK ? RULE_STACK : RULE_CALLER;
    if (verdict->is_unproved)
        return RULE_UNPROVED;
    if (verdict->occasion == ESCAPADE_ON_SET_UP)
        return RULE_SET_UP;
    if (verdict->occasion == ESCAPADE_ON_RARE_BRANCH)
        return RULE_RARE;
    return findings_is_warning(verdict) ? RULE_HEAP : RULE_THROWN;
}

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

/* Code scanning wants a line for every location, so code without debug tables is given the first. */
static json_t *location_json(struct report *report, const struct escapade_location *at, const char *text)
{
    char *name = memory_format("%s.%s", at->class_name, at->method);
    json_t *location =
        json_pack("{s{s{so} s{si}} s[{so}] so*}", "physicalLocation", "artifactLocation", "uri",
                  uri_json(report_source(report, at)->path), "region", "startLine", at->line > 0 ? at->line : 1,
                  "logicalLocations", "fullyQualifiedName", output_json_string(name), "message",
                  text != NULL ? json_pack("{so}", "text", output_json_string(text)) : NULL);
    free(name);
    return location;
}

/* FNV-1a of what stays the same when lines move. Of several types, the first is that of the finding's own ordinal. */
static json_t *fingerprint_json(const struct finding *finding)
{
    const struct escapade_verdict *verdict = &finding->verdict;
    char *key = memory_format("%s %s%s %d %.*s %s %u", verdict->at.class_name, verdict->at.method,
                              verdict->at.descriptor, verdict->subject, (int)strcspn(verdict->type, ","), verdict->type,
                              verdict->callee != NULL ? verdict->callee : "", finding->ordinal);
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (const unsigned char *byte = (const unsigned char *)key; *byte != '\0'; byte++)
        hash = (hash ^ *byte) * UINT64_C(0x100000001b3);
    free(key);
    return json_pack("{so}", "allocation/v1", json_sprintf("%016" PRIx64, hash));
}

static json_t *result_json(struct report *report, const struct finding *finding)
{
    const struct escapade_verdict *verdict = &finding->verdict;
    enum rule rule = rule_of(verdict);
    char *message = report_message(finding);
    json_t *result = json_pack("{ss si ss s{so} s[o] so s{ss}}", "ruleId", rules[rule].id, "ruleIndex", rule, "level",
                               rules[rule].level, "message", "text", output_json_string(message), "locations",
                               location_json(report, &verdict->at, NULL), "partialFingerprints",
                               fingerprint_json(finding), "properties", "reasonKind", verdict->reason_kind);
    free(message);
    return result;
}

static void begin(struct report *report)
{
    printf("{\"version\": \"2.1.0\", \"$schema\": \"https://json.schemastore.org/sarif-2.1.0.json\", \"runs\": [{\n"
           "\"properties\": {\"escape\": \"%s\"},\n"
           "\"tool\": {\"driver\": {\"name\": \"Escapade\", \"fullName\": \"Escapade " ESCAPADE_VERSION "\", "
           "\"version\": \"" ESCAPADE_VERSION "\", \"informationUri\": \"man:escapade\", \"rules\": [",
           escapade_escape_mode_name(report->mode));
    struct report_list list = {stdout, 0};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        report_list_add(&list, json_pack("{ss ss s{ss} s{ss} s{ss} s{ss}}", "id", rules[i].id, "name", rules[i].name,
                                         "shortDescription", "text", rules[i].summary, "fullDescription", "text",
                                         rules[i].description, "help", "text", rules[i].help, "defaultConfiguration",
                                         "level", rules[i].level));
    printf("]}},\n\"results\": [");
    report->lists[0].stream = stdout;
}

static void add(struct report *report, const struct finding *finding)
{
    const struct escapade_verdict *verdict = &finding->verdict;
    json_t *result = result_json(report, finding);
    if (report->ranking != NULL) {
        double share = fmin(1, fmax(0, finding->heap_bytes / fmax(1, report->ranking->heap_bytes)));
        json_object_set_new(result, "rank", json_real(100 * share));
        json_object_set_new(json_object_get(result, "properties"), "heapBytes",
                            json_integer((json_int_t)finding->heap_bytes));
    }
    if (verdict->path_length > 0) {
        json_t *steps = json_array();
        for (const struct escapade_step *step = verdict->path; step < verdict->path + verdict->path_length; step++)
            json_array_append_new(steps, json_pack("{so}", "location", location_json(report, &step->at, step->text)));
        json_object_set_new(result, "codeFlows", json_pack("[{s[{so}]}]", "threadFlows", "locations", steps));
    }
    report_list_add(&report->lists[0], result);
}

static bool has_absolute_source(const struct report *report)
{
    for (const struct source_file *source = report->sources; source != NULL; source = source->hh.next)
        if (source->path[0] == '/')
            return true;
    return false;
}

/* Code scanning finds an absolute path in the repository by way of the working folder. */
static void end(struct report *report)
{
    json_t *invocation = json_pack("{sb}", "executionSuccessful", report->are_all_valid);
    char *folder = has_absolute_source(report) ? getcwd(NULL, 0) : NULL;
    if (folder != NULL)
        json_object_set_new(
            invocation, "workingDirectory",
            json_pack("{so}", "uri", uri_json(text_format("%s%s", folder, folder[1] != '\0' ? "/" : ""))));
    free(folder);
    printf("\n],\n\"invocations\": [");
    report_list_add(&(struct report_list){stdout, 0}, invocation);
    printf("]}]}\n");
}

const struct report_form sarif_report = {begin, add, end, .joins_calls = true};
