#include "experiments/report/sites.h"

#include <math.h>
#include <string.h>

#include "experiments/report/format.h"
#include "experiments/report/reason.h"
#include "experiments/report/source.h"
#include "experiments/results/document.h"

static void add_possible(struct table *table, const json_t *seen)
{
    table_add_number(table, seen != NULL ? document_possible_share(seen, ANY_FRAME) : NAN, format_percent);
    table_add_number(table, seen != NULL ? document_main_share(seen) : NAN, format_percent);
}

/* The user's line behind most of a library site's heap bytes, or NULL. */
static const json_t *main_caller(const json_t *site)
{
    return json_array_get(document_sorted(json_object_get(site, "callers"), "heap.bytes"), 0);
}

static json_t *sites_by_heap_bytes(const struct site_view *view)
{
    return document_sorted(document_sorted(json_object_get(view->run, "sites"), "stack.bytes"), "heap.bytes");
}

struct table sites_detail_table(bool has_programs, bool has_oracle)
{
    struct text_list headings = {0};
    if (has_programs)
        text_add(&headings, "program");
    text_add_all(&headings, TEXT_LIST("site", "type", "heap", "stack", "achieved"));
    if (has_oracle)
        text_add_all(&headings, TEXT_LIST("possible", "in main"));
    text_add_all(&headings, TEXT_LIST("reason", "source"));
    return table_create(headings);
}

const char *sites_detail_note(const struct table *table)
{
    const char *of_oracle = "Possible is the share that the oracle saw die with a frame, and \"in main\" the share "
                            "that stayed in main's own frame, where only a loop's reuse frees memory. Where both are "
                            "low, the escape is real. ";
    return text_format("The sites that allocate most. Achieved is the share of a site's bytes that went on the stack. "
                       "%sAn unproved reason is a guess of the analysis, or something that it could not see.",
                       text_contains(table->headings, "possible") ? of_oracle : "");
}

static const char *describe_source(struct sources *sources, const json_t *site)
{
    const json_t *caller = main_caller(site);
    if (caller == NULL)
        return sources_line(sources, site);
    return text_format("from %s\n%s", format_place(caller), sources_line(sources, caller));
}

void sites_add_details(struct table *table, const struct site_view *view, size_t max_rows)
{
    struct sources sources = sources_open(view->paths);
    json_t *oracle_sites = document_index_sites(view->oracle);
    json_t *sites = sites_by_heap_bytes(view), *site;
    /* A cut drops the sites that allocate least, wherever they do. */
    json_t *sizes = document_keep(json_array());
    size_t index;
    json_array_foreach (sites, index, site)
        json_array_append_new(sizes, json_pack("{sf}", "bytes", document_allocated_bytes(site)));
    double cut_bytes = document_number(json_array_get(document_sorted(sizes, "bytes"), max_rows), "bytes");
    json_array_foreach (sites, index, site) {
        if (document_allocated_bytes(site) <= cut_bytes)
            continue;
        const json_t *seen = json_object_get(oracle_sites, document_site_key(site));
        if (view->program != NULL)
            table_add_text(table, view->program);
        table_add_code(table, format_place(site));
        table_add_code(table, document_text(site, "type"));
        table_add_number(table, document_number(site, "heap.bytes"), format_bytes);
        table_add_number(table, document_number(site, "stack.bytes"), format_bytes);
        table_add_number(table, document_stack_share(site), format_percent);
        if (text_contains(table->headings, "possible"))
            add_possible(table, seen);
        table_add_text_with_path(table, reason_of_site(site, seen), reason_path(site));
        table_add_code(table, describe_source(&sources, site));
    }
}

struct table sites_heap_table(const struct site_view *view)
{
    struct table table =
        table_create(view->oracle != NULL ? TEXT_LIST("heap", "achieved", "possible", "in main", "site and reason")
                                          : TEXT_LIST("heap", "achieved", "site and reason"));
    json_t *oracle_sites = document_index_sites(view->oracle), *sites = sites_by_heap_bytes(view), *site;
    size_t index;
    json_array_foreach (sites, index, site) {
        if (document_number(site, "heap.bytes") <= 0)
            break;
        const json_t *seen = json_object_get(oracle_sites, document_site_key(site));
        table_add_number(&table, document_number(site, "heap.bytes"), format_bytes);
        table_add_number(&table, document_stack_share(site), format_percent);
        if (view->oracle != NULL)
            add_possible(&table, seen);
        const json_t *caller = main_caller(site);
        table_add_text_with_path(&table,
                                 text_format("%s%s%s\n%s", format_site(site), caller != NULL ? ", mostly from " : "",
                                             caller != NULL ? format_place(caller) : "", reason_for_heap(site, seen)),
                                 reason_path(site));
    }
    return table;
}

static bool places_as_much(const json_t *site, const json_t *strongest_site)
{
    return 2 * document_number(site, "stack.bytes") > document_number(strongest_site, "stack.bytes");
}

/* Adds the weakest mode from which the site is placed, with that mode's reason. If it takes learning, what stopped the
 * proof says more. `modes` has the sites of each run by key. */
static void add_gain(struct table *table, const json_t *runs, const json_t *modes, const json_t *site,
                     const json_t *seen)
{
    const char *key = document_site_key(site);
    size_t from = json_array_size(modes) - 1;
    while (from > 1 && places_as_much(json_object_get(json_array_get(modes, from - 1), key), site))
        from--;
    const json_t *run = json_array_get(runs, from), *weaker = json_object_get(json_array_get(modes, from - 1), key);
    table_add_text(table, document_text(run, "escape"));
    if (from > 1 && weaker != NULL && document_says(run, "escape", "optimistic")) {
        const char *mode = document_text(json_array_get(runs, from - 1), "escape");
        table_add_text_with_path(
            table, text_format("%s\non the heap under %s: %s", format_site(site), mode, reason_for_heap(weaker, seen)),
            reason_path(weaker));
    } else {
        const json_t *placed = json_object_get(json_array_get(modes, from), key);
        table_add_text(table, text_format("%s\n%s", format_site(site), reason_for_stack(placed)));
    }
}

struct table sites_stack_table(const struct site_view *view, const json_t *runs)
{
    struct table table = table_create(TEXT_LIST("stack", "achieved", "from", "site and reason"));
    json_t *modes = document_keep(json_array()), *oracle_sites = document_index_sites(view->oracle), *site;
    for (size_t i = 0; i < json_array_size(runs) && (i == 0 || json_array_get(runs, i - 1) != view->run); i++)
        json_array_append(modes, document_index_sites(json_array_get(runs, i)));
    json_t *sites = document_sorted(json_array_get(modes, json_array_size(modes) - 1), "stack.bytes");
    size_t index;
    json_array_foreach (sites, index, site) {
        if (document_number(site, "stack.bytes") <= 0)
            break;
        table_add_number(&table, document_number(site, "stack.bytes"), format_bytes);
        table_add_number(&table, document_stack_share(site), format_percent);
        add_gain(&table, runs, modes, site, json_object_get(oracle_sites, document_site_key(site)));
    }
    return table;
}

struct table sites_reason_table(const struct site_view *view)
{
    struct table table = table_create(TEXT_LIST("heap", "of the heap", "sites", "kind of reason"));
    json_t *groups = document_keep(json_object()), *site, *group;
    size_t index;
    json_array_foreach (json_object_get(view->run, "sites"), index, site) {
        const char *kind = reason_kind(site);
        if (document_number(site, "heap.bytes") <= 0)
            continue;
        if (json_object_get(groups, kind) == NULL)
            json_object_set_new(groups, kind, json_pack("{ss}", "kind", kind));
        document_add(json_object_get(groups, kind), "bytes", document_number(site, "heap.bytes"));
        document_add(json_object_get(groups, kind), "sites", 1);
    }
    groups = document_sorted(groups, "bytes");
    json_array_foreach (groups, index, group) {
        double bytes = document_number(group, "bytes");
        table_add_number(&table, bytes, format_bytes);
        table_add_number(&table, 100 * bytes / document_number(view->run, "heap.bytes"), format_percent);
        table_add_number(&table, document_number(group, "sites"), format_count);
        table_add_text(&table, document_text(group, "kind"));
    }
    return table;
}
