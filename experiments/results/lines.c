#include "experiments/results/lines.h"

#include <math.h>

#include "experiments/results/document.h"

static const char *const places[] = {"heap", "stack", "evicted"};
static const char *const units[] = {"objects", "bytes"};

/* Rounding the running sum makes the results add up to the scaled total. */
struct scaler {
    double factor, sum;
};

static double scale(struct scaler *scaler, double count)
{
    double before = round(scaler->sum * scaler->factor);
    scaler->sum += count;
    return round(scaler->sum * scaler->factor) - before;
}

static void scale_lines(json_t *lines, const char *place, const char *unit, double factor)
{
    struct scaler scaler = {factor, 0};
    size_t index;
    json_t *line;
    json_array_foreach (lines, index, line) {
        json_t *all = json_object_get(line, place), *loading = json_object_get(json_object_get(line, "loading"), place);
        double own = scale(&scaler, document_number(all, unit) - document_number(loading, unit));
        double rest = scale(&scaler, document_number(loading, unit));
        document_set_count(all, unit, own + rest);
        if (loading != NULL)
            document_set_count(loading, unit, rest);
    }
}

/* The two runs may list their sites in different orders. */
static void renumber_sites(json_t *lines, const json_t *run, const json_t *twin)
{
    json_t *numbers = document_keep(json_object()), *site, *line;
    size_t index;
    json_array_foreach (json_object_get(run, "sites"), index, site)
        document_set_count(numbers, document_site_key(site), (double)index);
    json_t *new_numbers = document_keep(json_array());
    json_array_foreach (json_object_get(twin, "sites"), index, site) {
        json_t *number = json_object_get(numbers, document_site_key(site));
        json_array_append(new_numbers, number != NULL ? number : json_null());
    }
    json_array_foreach (lines, index, line) {
        json_t *parts = json_object_get(line, "sites");
        json_object_del(line, "oracle");
        json_object_del(json_object_get(line, "loading"), "oracle");
        for (size_t i = json_array_size(parts); i-- > 0;) {
            json_t *part = json_array_get(parts, i);
            json_t *number = json_array_get(new_numbers, (size_t)document_number(part, "site"));
            json_object_del(part, "oracle");
            json_object_del(json_object_get(part, "loading"), "oracle");
            if (json_is_integer(number))
                json_object_set(part, "site", number);
            else
                json_array_remove(parts, i);
        }
    }
}

void lines_adopt(json_t *run, const json_t *twin)
{
    if (json_object_get(twin, "lines") == NULL || json_object_get(run, "sites") == NULL ||
        (document_number(twin, "heap.bytes") == 0 && document_number(run, "heap.bytes") > 0) ||
        (document_number(twin, "stack.bytes") == 0 && document_number(run, "stack.bytes") > 0))
        return;
    json_t *lines = json_deep_copy(json_object_get(twin, "lines"));
    renumber_sites(lines, run, twin);
    for (size_t i = 0; i < COUNT_OF(places); i++)
        for (size_t u = 0; u < COUNT_OF(units); u++) {
            const char *path = text_format("%s.%s", places[i], units[u]);
            double ours = document_number(run, path), theirs = document_number(twin, path);
            if (ours == theirs || theirs == 0)
                continue;
            scale_lines(lines, places[i], units[u], ours / theirs);
            json_object_set_new(run, "lines_are_scaled", json_true());
        }
    json_object_set_new(run, "lines", lines);
}

const char *lines_row_key(const json_t *location)
{
    const char *class = document_text(location, "class"), *file = document_text(location, "source_file");
    const char *dot = strrchr(class, '.');
    double line = document_number(location, "line");
    if (strcmp(class, LINES_NO_CLASS) == 0)
        return ROW_OF_NO_LINE;
    if (line == 0 || file[0] == '\0')
        return text_format("%s.%s:%.0f", class, document_text(location, "method"), line);
    return text_format("%.*s/%s:%.0f", dot != NULL ? (int)(dot - class) : 0, class, file, line);
}

bool lines_is_users_row(const char *key)
{
    return strcmp(key, ROW_OF_NO_LINE) != 0 && strcmp(key, ROW_OF_LOADING) != 0;
}

static void add_counts(json_t *sums, const json_t *counts, double sign)
{
    document_add(sums, "bytes", sign * document_allocated_bytes(counts));
    document_add(sums, "heap", sign * document_number(counts, "heap.bytes"));
    document_add(sums, "stack", sign * document_number(counts, "stack.bytes"));
    document_add(sums, "possible", sign * document_possible_bytes(counts, ANY_FRAME));
    document_add(sums, "in_main", sign * document_number(counts, "oracle.main_bytes"));
}

static void add_own_counts(json_t *sums, const json_t *counts)
{
    add_counts(sums, counts, 1);
    add_counts(sums, json_object_get(counts, "loading"), -1);
}

static json_t *require_row(json_t *rows, const char *key)
{
    if (json_object_get(rows, key) == NULL)
        json_object_set_new(rows, key, json_pack("{ss s{}}", "key", key, "parts"));
    return json_object_get(rows, key);
}

static void add_part(json_t *parts, json_t *site, json_t *counts)
{
    const char *key = document_site_key(site);
    if (json_object_get(parts, key) == NULL) {
        json_t *own_site = json_copy(site);
        json_object_update(own_site, counts);
        json_object_set_new(parts, key, json_pack("{ss so sO}", "key", key, "site", own_site, "counts", counts));
    }
    add_own_counts(json_object_get(parts, key), counts);
}

json_t *lines_rows(const json_t *run)
{
    json_t *rows = document_keep(json_object()), *line, *part;
    size_t index, inner;
    json_array_foreach (json_object_get(run, "lines"), index, line) {
        const json_t *loading = json_object_get(line, "loading");
        if (loading != NULL)
            add_counts(require_row(rows, ROW_OF_LOADING), loading, 1);
        double own_bytes = document_allocated_bytes(line) - document_allocated_bytes(loading);
        if (own_bytes == 0)
            continue;
        json_t *row = require_row(rows, lines_row_key(line));
        if (own_bytes > document_number(row, "bytes")) /* a lambda shares the line */
            json_object_set(row, "at", line);
        add_own_counts(row, line);
        json_array_foreach (json_object_get(line, "sites"), inner, part)
            add_part(json_object_get(row, "parts"),
                     json_array_get(json_object_get(run, "sites"), (size_t)document_number(part, "site")), part);
    }
    return rows;
}
