#include "experiments/compare/line_rows.h"

#include <math.h>

#include "experiments/report/format.h"
#include "experiments/report/reason.h"
#include "experiments/results/document.h"
#include "experiments/results/lines.h"

enum { MOST_SITES = 12, MOST_OBSTACLES = 2, NOTABLE_PARTS = 10, REMOVED_PARTS = 100 };

static json_t *hotspot_rows(const json_t *run)
{
    json_t *rows = document_keep(json_object()), *line;
    size_t index;
    json_array_foreach (json_object_get(run, "lines"), index, line) {
        const char *key = lines_row_key(line);
        if (json_object_get(rows, key) == NULL)
            json_object_set_new(rows, key, json_pack("{sO s[] sf}", "at", line, "sites", "variance", 0.0));
        json_t *row = json_object_get(rows, key), *variance = json_object_get(row, "variance");
        document_add(row, "bytes", document_number(line, "heap.bytes"));
        document_add(row, "avoidable", document_number(line, "avoidable_bytes"));
        document_add(row, "escapade_bytes", document_number(line, "escapade_bytes"));
        json_real_set(variance, json_real_value(variance) + pow(document_number(line, "error_bytes"), 2));
        json_array_extend(json_object_get(row, "sites"), json_object_get(line, "sites"));
    }
    return rows;
}

static struct text_list ranked_keys(const struct line_rows *rows, double all_bytes)
{
    json_t *ranks = document_keep(json_object()), *row;
    const char *key;
    json_t *const sources[] = {rows->strongest, rows->hotspot};
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        json_object_foreach (sources[i], key, row) {
            const json_t *theirs = json_object_get(rows->hotspot, key);
            double bytes =
                fmax(document_number(json_object_get(rows->strongest, key), "bytes"), document_number(theirs, "bytes"));
            double avoidable = document_number(theirs, "avoidable");
            if (lines_is_users_row(key) && bytes > 0)
                json_object_set_new(ranks, key,
                                    json_pack("{ss sf sf}", "key", key, "bytes", bytes, "avoidable",
                                              avoidable * NEGLIGIBLE_PARTS >= all_bytes ? avoidable : 0));
        }
    struct text_list keys = {0};
    size_t index;
    json_t *sorted = document_sorted(document_sorted(ranks, "bytes"), "avoidable");
    json_array_foreach (sorted, index, row)
        text_add(&keys, document_text(row, "key"));
    return keys;
}

double line_rows_hotspot_sum(const struct comparison *comparison, const char *count)
{
    double sum = 0;
    size_t index;
    json_t *line;
    json_array_foreach (json_object_get(comparison->hotspot, "lines"), index, line)
        sum += document_number(line, count);
    return sum;
}

struct line_rows line_rows_of(const struct comparison *comparison)
{
    struct line_rows rows = {.by_mode = document_keep(json_array()), .oracle = lines_rows(comparison->oracle)};
    size_t index;
    json_t *run;
    json_array_foreach (comparison->runs, index, run) {
        json_array_append(rows.by_mode, lines_rows(run));
        if (json_object_get(run, "lines") != NULL) {
            rows.strongest = json_array_get(rows.by_mode, index);
            rows.mode = document_text(run, "escape");
        }
    }
    if (json_object_get(comparison->hotspot, "lines") != NULL)
        rows.hotspot = hotspot_rows(comparison->hotspot);
    rows.resolution_bytes = document_number(comparison->hotspot, "resolution_bytes");
    rows.keys = ranked_keys(&rows, fmax(document_number(comparison->hotspot, "heap.bytes"),
                                        line_rows_hotspot_sum(comparison, "escapade_bytes")));
    return rows;
}

const json_t *line_rows_location(const struct line_rows *rows, const char *key)
{
    const json_t *row = json_object_get(rows->strongest, key);
    return json_object_get(row != NULL ? row : json_object_get(rows->hotspot, key), "at");
}

static json_t *parts_of(const json_t *rows, const char *key)
{
    return json_object_get(json_object_get(rows, key), "parts");
}

static const json_t *as_seen(const struct line_rows *rows, const char *key, const json_t *part)
{
    return json_object_get(parts_of(rows->oracle, key), document_text(part, "key"));
}

/* A site on the line itself needs no place. */
static const char *name_site(const json_t *site, const char *key)
{
    return strcmp(lines_row_key(site), key) == 0 ? format_simple_name(document_text(site, "type")) : format_site(site);
}

const char *line_rows_reason(const struct line_rows *rows, const char *key)
{
    const json_t *row = json_object_get(rows->strongest, key);
    bool is_placed = document_number(row, "heap") * NOTABLE_PARTS < document_number(row, "bytes");
    json_t *parts = document_sorted(parts_of(rows->strongest, key), is_placed ? "stack" : "heap");
    const json_t *part = json_array_get(parts, 0), *site = json_object_get(part, "site");
    if (part == NULL)
        return NULL;
    size_t count = json_array_size(parts);
    return text_format("%s%s: %s", name_site(site, key), count > 1 ? text_format(", 1 of %zu sites", count) : "",
                       is_placed ? reason_for_stack(site)
                                 : reason_for_heap(site, json_object_get(as_seen(rows, key, part), "counts")));
}

bool line_rows_resolve(const struct line_rows *rows, double bytes)
{
    return NOTABLE_PARTS * rows->resolution_bytes <= bytes;
}

const char *line_rows_obstacle(const struct line_rows *rows, const char *key)
{
    const json_t *row = json_object_get(rows->hotspot, key);
    struct text_list kinds = {0}, texts = {0}, advice = {0};
    json_t *sites = document_sorted(json_object_get(row, "sites"), "avoidable_bytes"), *site;
    size_t index;
    json_array_foreach (sites, index, site) {
        const char *kind = document_text(site, "obstacle.kind");
        bool is_notable =
            index == 0 || NOTABLE_PARTS * document_number(site, "avoidable_bytes") >= document_number(row, "avoidable");
        if (kind[0] == '\0' || !is_notable || text_contains(kinds, kind) || kinds.count == MOST_OBSTACLES)
            continue;
        text_add(&kinds, kind);
        text_add(&texts, text_format("C2 keeps %s: %s.", name_site(site, key), document_text(site, "obstacle.text")));
        const char *attempt = text_format("Try: %s.", document_text(site, "obstacle.advice"));
        if (document_get(site, "obstacle.advice") != NULL && !text_contains(advice, attempt))
            text_add(&advice, attempt);
    }
    text_add_all(&texts, advice);
    if (texts.count > 0)
        return text_join(texts, "\n");
    double asked = document_number(row, "escapade_bytes");
    bool is_removed = line_rows_resolve(rows, asked) && document_number(row, "bytes") * REMOVED_PARTS < asked;
    return is_removed ? "C2 removes it." : NULL;
}

const char *line_rows_estimate(double bytes, double error_bytes)
{
    double percent = bytes > 0 ? 100 * error_bytes / bytes : 0;
    return bytes > 0 ? text_format("%s ±%.*f%%", format_bytes(bytes), percent < 1, fmax(percent, 0.1))
                     : format_bytes(0);
}

static const char *describe_part(const struct line_rows *rows, const char *key, const json_t *part)
{
    const json_t *site = json_object_get(part, "site"), *seen = as_seen(rows, key, part);
    double bytes = document_number(part, "bytes"), seen_bytes = document_number(seen, "bytes");
    const char *path = reason_path(site);
    return text_format(
        "%s: %s, %s off the heap%s\n%s%s%s", format_site(site), format_bytes(bytes),
        format_percent(100 * document_number(part, "stack") / bytes),
        seen_bytes > 0
            ? text_format(", %s possible", format_percent(100 * document_number(seen, "possible") / seen_bytes))
            : "",
        reason_of_site(site, json_object_get(seen, "counts")), path != NULL ? "\n" : "", path != NULL ? path : "");
}

static const char *describe_sampled_site(const json_t *site)
{
    const char *obstacle = json_string_value(document_get(site, "obstacle.text"));
    return text_format("On HotSpot, %s: %s%s%s", format_site(site),
                       line_rows_estimate(document_number(site, "heap.bytes"), document_number(site, "error_bytes")),
                       obstacle != NULL ? "\n" : "", obstacle != NULL ? obstacle : "");
}

static void add_rest(struct text_list *paragraphs, const json_t *sites, const char *path)
{
    double bytes = 0;
    for (size_t i = MOST_SITES; i < json_array_size(sites); i++)
        bytes += document_number(json_array_get(sites, i), path);
    if (json_array_size(sites) > MOST_SITES)
        text_add(paragraphs, text_format("%zu more: %s", json_array_size(sites) - MOST_SITES, format_bytes(bytes)));
}

struct text_list line_rows_sites(const struct line_rows *rows, const char *key)
{
    struct text_list paragraphs = {0};
    const json_t *parts = document_sorted(parts_of(rows->strongest, key), "bytes");
    const json_t *sampled =
        document_sorted(json_object_get(json_object_get(rows->hotspot, key), "sites"), "heap.bytes");
    for (size_t i = 0; i < json_array_size(parts) && i < MOST_SITES; i++)
        text_add(&paragraphs, describe_part(rows, key, json_array_get(parts, i)));
    add_rest(&paragraphs, parts, "bytes");
    for (size_t i = 0; i < json_array_size(sampled) && i < MOST_SITES; i++)
        text_add(&paragraphs, describe_sampled_site(json_array_get(sampled, i)));
    add_rest(&paragraphs, sampled, "heap.bytes");
    return paragraphs;
}
