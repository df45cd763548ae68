#include "experiments/results/document.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "experiments/command/message.h"
#include "experiments/command/output.h"

static json_t *kept;

json_t *document_use_keeper(json_t *keeper)
{
    json_t *previous = kept;
    kept = keeper;
    return previous;
}

json_t *document_keep(json_t *value)
{
    if (kept == NULL)
        kept = json_array();
    if (json_array_append_new(kept, value) != 0)
        memory_exhausted();
    return value;
}

static json_t *keep_parsed(json_t *document, const char *path, const json_error_t *error)
{
    if (document == NULL)
        message_fail("%s:%d:%d: not valid JSON: %s", path, error->line, error->column, error->text);
    return document_keep(document);
}

json_t *document_parse(const char *text, const char *path)
{
    json_error_t error;
    return keep_parsed(json_loads(text, JSON_REJECT_DUPLICATES, &error), path, &error);
}

json_t *document_load(const char *path)
{
    FILE *file = fopen(path, "re");
    if (file == NULL)
        message_fail("cannot read %s: %s", path, strerror(errno));
    int first = fgetc(file);
    if (ferror(file))
        message_fail("cannot read %s: %s", path, strerror(errno));
    if (first != 0xef || fgetc(file) != 0xbb || fgetc(file) != 0xbf) /* a byte-order mark */
        ungetc(first, file);
    json_error_t error;
    json_t *document = json_loadf(file, JSON_REJECT_DUPLICATES, &error);
    fclose(file);
    return keep_parsed(document, path, &error);
}

json_t *document_get(const json_t *document, const char *path)
{
    const char *dot = strchr(path, '.');
    if (dot == NULL)
        return json_object_get(document, path);
    return document_get(json_object_getn(document, path, (size_t)(dot - path)), dot + 1);
}

double document_number(const json_t *document, const char *path)
{
    return json_number_value(document_get(document, path));
}

const char *document_text(const json_t *document, const char *path)
{
    const char *text = json_string_value(document_get(document, path));
    return text != NULL ? text : "";
}

bool document_says(const json_t *document, const char *path, const char *text)
{
    return strcmp(document_text(document, path), text) == 0;
}

struct text_list document_words(const json_t *document, const char *path)
{
    struct text_list words = {0};
    size_t index;
    json_t *word;
    json_array_foreach (document_get(document, path), index, word)
        if (json_is_string(word))
            text_add(&words, json_string_value(word));
    return words;
}

void document_set_text(json_t *object, const char *key, const char *text)
{
    json_object_set_new(object, key, output_json_string(text));
}

void document_set_count(json_t *object, const char *key, double count)
{
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

void document_set_words(json_t *object, const char *key, struct text_list words)
{
    json_t *array = json_array();
    for (size_t i = 0; i < words.count; i++)
        json_array_append_new(array, output_json_string(words.items[i]));
    json_object_set_new(object, key, array);
}

void document_add(json_t *object, const char *key, double amount)
{
    document_set_count(object, key, json_number_value(json_object_get(object, key)) + amount);
}

double document_allocated_bytes(const json_t *counters)
{
    return document_number(counters, "heap.bytes") + document_number(counters, "stack.bytes");
}

static double share_of_allocation(const json_t *counters, double bytes)
{
    double allocated = document_allocated_bytes(counters);
    return allocated > 0 ? 100 * bytes / allocated : 0;
}

double document_stack_share(const json_t *counters)
{
    return share_of_allocation(counters, document_number(counters, "stack.bytes"));
}

double document_object_share(const json_t *counters)
{
    double placed = document_number(counters, "stack.objects");
    return placed > 0 ? 100 * placed / (placed + document_number(counters, "heap.objects")) : 0;
}

const char *document_cpu_key(const json_t *run)
{
    return json_object_get(run, "measure") != NULL ? "run_cpu_ns" : "cpu_ns";
}

double document_memory_bytes(const json_t *run)
{
    return document_number(run, "max_heap_bytes") + document_number(run, "stack.peak_bytes");
}

static double sum_within(const json_t *by_distance, int frames)
{
    double bytes = 0;
    for (size_t distance = 0; distance < json_array_size(by_distance) && distance <= (size_t)frames; distance++)
        bytes += json_number_value(json_array_get(by_distance, distance));
    return bytes;
}

double document_share_within(const json_t *run, int frames)
{
    return share_of_allocation(run, sum_within(document_get(run, "stack.bytes_by_distance"), frames));
}

double document_reused_share(const json_t *run)
{
    return share_of_allocation(run, document_number(run, "stack.reused_bytes"));
}

double document_scalar_share(const json_t *run)
{
    return share_of_allocation(run, document_number(run, "stack.scalar_bytes"));
}

double document_possible_bytes(const json_t *counters, int frames)
{
    return sum_within(document_get(counters, "oracle.fitting_bytes_by_distance"), frames);
}

double document_possible_share(const json_t *counters, int frames)
{
    return share_of_allocation(counters, document_possible_bytes(counters, frames));
}

double document_main_share(const json_t *counters)
{
    return share_of_allocation(counters, document_number(counters, "oracle.main_bytes"));
}

const char *document_site_key(const json_t *site)
{
    return text_format("%s.%s%s@%.0f %s", document_text(site, "class"), document_text(site, "method"),
                       document_text(site, "descriptor"), document_number(site, "bci"), document_text(site, "type"));
}

/* Adds sign * other to every integer of `value` that is a sum. */
static void accumulate(json_t *value, const json_t *other, int sign)
{
    const char *key;
    size_t index;
    json_t *member;
    if (json_is_integer(value))
        json_integer_set(value, json_integer_value(value) + sign * json_integer_value(other));
    json_array_foreach (value, index, member)
        accumulate(member, json_array_get(other, index), sign);
    json_object_foreach (value, key, member)
        if (!text_starts_with(key, "peak_") && !text_starts_with(key, "max_") && !text_ends_with(key, "used_bytes"))
            accumulate(member, json_object_get(other, key), sign);
}

json_t *document_difference(const json_t *counts, const json_t *part)
{
    json_t *difference = json_deep_copy(counts);
    accumulate(difference, part, -1);
    return difference;
}

static void add_twin(json_t *site, const json_t *twin)
{
    static const char *const keys[] = {"heap", "stack", "evicted", "oracle"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        accumulate(json_object_get(site, keys[i]), json_object_get(twin, keys[i]), 1);
    if (json_object_get(site, "loading") != NULL)
        accumulate(json_object_get(site, "loading"), json_object_get(twin, "loading"), 1);
    else
        json_object_set_new(site, "loading", json_deep_copy(json_object_get(twin, "loading")));
}

/* Sites share a key when several loaders define one class. Their counters are summed. */
json_t *document_index_sites(const json_t *run)
{
    json_t *sites = document_keep(json_object()), *site;
    size_t index;
    json_array_foreach (json_object_get(run, "sites"), index, site) {
        const char *key = document_site_key(site);
        json_t *twin = json_object_get(sites, key), *entry = twin == NULL ? json_incref(site) : json_deep_copy(twin);
        if (twin != NULL)
            add_twin(entry, site);
        json_object_set_new(sites, key, entry);
    }
    return sites;
}

struct ranked {
    double value;
    size_t order;
    json_t *item;
};

static int compare_ranked(const void *left, const void *right)
{
    const struct ranked *a = left, *b = right;
    if (a->value != b->value)
        return a->value > b->value ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

json_t *document_sorted(json_t *items, const char *path)
{
    json_t *sorted = document_keep(json_array()), *item;
    const char *key;
    json_array_extend(sorted, items);
    json_object_foreach (items, key, item)
        json_array_append(sorted, item);
    size_t count = json_array_size(sorted), index;
    struct ranked *ranks = memory_zeroed(count + 1, sizeof *ranks);
    json_array_foreach (sorted, index, item)
        ranks[index] = (struct ranked){document_number(item, path), index, json_incref(item)};
    qsort(ranks, count, sizeof *ranks, compare_ranked);
    for (index = 0; index < count; index++)
        json_array_set_new(sorted, index, ranks[index].item);
    free(ranks);
    return sorted;
}
