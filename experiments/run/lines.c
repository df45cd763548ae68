#include "experiments/run/lines.h"

#include <string.h>

#include "experiments/run/stats.h"

static uint64_t loading_objects(const struct escapade_line_counts *counts)
{
    return counts->loading.heap.objects + counts->loading.stack.objects;
}

static json_t *with_counts(json_t *object, const struct escapade_line_counts *counts, bool has_oracle)
{
    json_object_set_new(object, "heap", stats_amount_to_json(counts->heap));
    json_object_set_new(object, "stack", stats_amount_to_json(counts->stack));
    json_object_set_new(object, "evicted", stats_amount_to_json(counts->evicted));
    if (has_oracle)
        json_object_set_new(object, "oracle", stats_lifetimes_to_json(&counts->oracle));
    if (loading_objects(counts) > 0)
        json_object_set_new(object, "loading", stats_loading_to_json(&counts->loading, has_oracle));
    return object;
}

static void add_caller(json_t *site, const struct escapade_location *at, const struct escapade_line_counts *counts)
{
    json_t *caller = stats_location_to_json(at);
    json_object_set_new(caller, "heap", stats_amount_to_json(counts->heap));
    if (counts->loading.heap.objects > 0)
        json_object_set_new(caller, "loading", json_pack("{so}", "heap", stats_amount_to_json(counts->loading.heap)));
    if (json_object_get(site, "callers") == NULL)
        json_object_set_new(site, "callers", json_array());
    json_array_append_new(json_object_get(site, "callers"), caller);
}

static json_t *part_to_json(const struct escapade_line_site *part, const struct escapade_site_stats *site,
                            bool has_oracle)
{
    json_t *object = with_counts(json_pack("{sI}", "site", (json_int_t)part->site), &part->counts, has_oracle);
    if (strcmp(part->reason, site->reason) != 0)
        stats_add_reason(object, &(struct escapade_site_stats){.placement = part->placement,
                                                               .reason = part->reason,
                                                               .reason_kind = part->reason_kind,
                                                               .is_unproved = part->is_unproved,
                                                               .path = part->path,
                                                               .path_length = part->path_length});
    return object;
}

/* A line that loads a class reaches hundreds of sites, so those are left out where they can be told apart. */
static json_t *line_to_json(const struct escapade_line_stats *line, const struct escapade_stats *stats, bool has_oracle)
{
    json_t *object = with_counts(stats_location_to_json(&line->at), &line->counts, has_oracle), *sites = json_array();
    for (const struct escapade_line_site *part = line->sites; part < line->sites + line->site_count; part++)
        if (part->reason != NULL)
            json_array_append_new(sites, part_to_json(part, &stats->sites[part->site], has_oracle));
    json_object_set_new(object, "sites", sites);
    return object;
}

void lines_add_to_stats(json_t *document, const struct escapade_vm_options *options, const struct escapade_stats *stats)
{
    json_t *lines = json_array(), *sites = json_object_get(document, "sites");
    for (const struct escapade_line_stats *line = stats->lines; line < stats->lines + stats->line_count; line++) {
        json_array_append_new(lines, line_to_json(line, stats, options->oracle));
        for (const struct escapade_line_site *part = line->sites; part < line->sites + line->site_count; part++)
            if (!line->is_remainder && stats->sites[part->site].in_library && part->counts.heap.objects > 0)
                add_caller(json_array_get(sites, part->site), &line->at, &part->counts);
    }
    json_object_set_new(document, "lines", lines);
}
