#include "experiments/analyze/ranking.h"

#include "experiments/command/message.h"
#include "experiments/command/output.h"
#include "experiments/results/document.h"

static const char *instruction_key(const char *class_name, const char *method, const char *descriptor, double bci)
{
    return text_format("%s.%s%s@%.0f", class_name, method, descriptor, bci);
}

static const char *line_key(const char *class_name, const char *method, double line, const char *type)
{
    return text_format("%s.%s:%.0f %s", class_name, method, line, type);
}

static double own_heap_bytes(const json_t *counts)
{
    return document_number(counts, "heap.bytes") - document_number(counts, "loading.heap.bytes");
}

static void add_site(json_t *bytes, const json_t *site)
{
    document_add(bytes,
                 instruction_key(document_text(site, "class"), document_text(site, "method"),
                                 document_text(site, "descriptor"), document_number(site, "bci")),
                 own_heap_bytes(site));
    size_t index;
    const json_t *caller;
    json_array_foreach (json_object_get(site, "callers"), index, caller)
        document_add(bytes,
                     line_key(document_text(caller, "class"), document_text(caller, "method"),
                              document_number(caller, "line"), document_text(site, "type")),
                     own_heap_bytes(caller));
}

struct ranking ranking_read(const char *path)
{
    const json_t *stats = document_load(path), *sites = json_object_get(stats, "sites"), *site;
    if (!json_is_array(sites) || !json_is_number(document_get(stats, "heap.bytes")))
        message_fail("%s is not a file of run --stats: it lacks heap.bytes or sites", path);
    struct ranking ranking = {document_keep(json_object()), own_heap_bytes(stats)};
    bool has_callers = json_object_get(stats, "lines") != NULL;
    size_t index;
    json_array_foreach (sites, index, site) {
        add_site(ranking.bytes_by_place, site);
        has_callers |= json_object_get(site, "callers") != NULL;
    }
    if (!has_callers)
        message_print("%s was written without --callers, so it ranks sites but not calls", path);
    return ranking;
}

/* The file has names in UTF-8, and a verdict has them as the class file does. */
static const json_t *look_up(const struct ranking *ranking, const char *key)
{
    json_t *decoded = output_json_string(key);
    const json_t *bytes = json_object_get(ranking->bytes_by_place, json_string_value(decoded));
    json_decref(decoded);
    return bytes;
}

double ranking_heap_bytes(const struct ranking *ranking, const struct escapade_verdict *verdict)
{
    const struct escapade_location *at = &verdict->at;
    const json_t *bytes = NULL;
    if (verdict->subject == ESCAPADE_SUBJECT_SITE)
        bytes = look_up(ranking, instruction_key(at->class_name, at->method, at->descriptor, at->bci));
    /* A run sees the site of a concatenation as one in the library. */
    if (bytes == NULL && verdict->subject != ESCAPADE_SUBJECT_PARAMETER)
        bytes = look_up(ranking, line_key(at->class_name, at->method, at->line, verdict->type));
    return json_number_value(bytes);
}
