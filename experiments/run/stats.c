#include "experiments/run/stats.h"

#include <stdlib.h>

#include "experiments/command/machine_options.h"
#include "experiments/command/output.h"
#include "experiments/command/search_paths.h"

static void set_count(json_t *object, const char *key, uint64_t count)
{
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

static void set_text(json_t *object, const char *key, const char *text)
{
    json_object_set_new(object, key, output_json_string(text));
}

json_t *stats_amount_to_json(struct escapade_amount amount)
{
    json_t *object = json_object();
    set_count(object, "objects", amount.objects);
    set_count(object, "bytes", amount.bytes);
    return object;
}

json_t *stats_location_to_json(const struct escapade_location *at)
{
    json_t *object = json_object();
    set_text(object, "class", at->class_name);
    set_text(object, "method", at->method);
    set_text(object, "descriptor", at->descriptor);
    json_object_set_new(object, "bci", json_integer(at->bci));
    json_object_set_new(object, "line", json_integer(at->line));
    set_text(object, "source_file", at->source_file);
    return object;
}

static json_t *counts_to_json(const uint64_t *counts, size_t length)
{
    json_t *array = json_array();
    for (size_t i = 0; i < length; i++)
        json_array_append_new(array, json_integer((json_int_t)counts[i]));
    return array;
}

json_t *stats_lifetimes_to_json(const struct escapade_lifetimes *lifetimes)
{
    json_t *object = json_object();
    size_t length = lifetimes->distance_count;
    json_object_set_new(object, "bytes_by_distance", counts_to_json(lifetimes->bytes_by_distance, length));
    json_object_set_new(object, "fitting_bytes_by_distance",
                        counts_to_json(lifetimes->fitting_bytes_by_distance, length));
    set_count(object, "never_bytes", lifetimes->never_bytes);
    set_count(object, "main_bytes", lifetimes->main_bytes);
    set_count(object, "thrown_bytes", lifetimes->thrown_bytes);
    set_count(object, "shared_bytes", lifetimes->shared_bytes);
    set_count(object, "traced_bytes", lifetimes->traced_bytes);
    set_count(object, "copied_bytes", lifetimes->copied_bytes);
    return object;
}

static json_t *survival_to_json(const struct escapade_stats *stats)
{
    json_t *ages = json_array();
    for (const struct escapade_survival *age = stats->survival; age < stats->survival + stats->survival_count; age++)
        json_array_append_new(
            ages, json_pack("{sI sf}", "max_age_bytes", (json_int_t)age->max_age_bytes, "live_share", age->live_share));
    return json_pack("{sI so}", "samples", (json_int_t)stats->survival_samples, "ages", ages);
}

json_t *stats_loading_to_json(const struct escapade_loading *loading, bool has_oracle)
{
    return json_pack("{so so so so*}", "heap", stats_amount_to_json(loading->heap), "stack",
                     stats_amount_to_json(loading->stack), "evicted", stats_amount_to_json(loading->evicted), "oracle",
                     has_oracle ? stats_lifetimes_to_json(&loading->oracle) : NULL);
}

json_t *stats_path_to_json(const struct escapade_site_stats *site)
{
    json_t *path = json_array();
    for (size_t i = 0; i < site->path_length; i++) {
        json_t *step = stats_location_to_json(&site->path[i].at);
        char *file = search_paths_in_package(&site->path[i].at);
        set_text(step, "file", file);
        free(file);
        set_text(step, "step", site->path[i].text);
        json_array_append_new(path, step);
    }
    return path;
}

void stats_add_reason(json_t *object, const struct escapade_site_stats *site)
{
    set_text(object, "placement", escapade_placement_name(site->placement));
    set_text(object, "reason", site->reason);
    set_text(object, "reason_kind", site->reason_kind);
    json_object_set_new(object, "unproved", json_boolean(site->is_unproved));
    json_object_set_new(object, "path", stats_path_to_json(site));
}

static json_t *site_to_json(const struct escapade_site_stats *site, bool has_oracle)
{
    json_t *object = stats_location_to_json(&site->at);
    set_text(object, "type", site->type);
    json_object_set_new(object, "library", json_boolean(site->in_library));
    stats_add_reason(object, site);
    json_object_set_new(object, "heap", stats_amount_to_json(site->heap));
    json_object_set_new(object, "stack", stats_amount_to_json(site->stack));
    json_object_set_new(object, "evicted", stats_amount_to_json(site->evicted));
    if (has_oracle)
        json_object_set_new(object, "oracle", stats_lifetimes_to_json(&site->oracle));
    if (site->loading.heap.objects + site->loading.stack.objects > 0)
        json_object_set_new(object, "loading", stats_loading_to_json(&site->loading, has_oracle));
    return object;
}

static json_t *evicted_to_json(const struct escapade_stats *stats)
{
    json_t *object = stats_amount_to_json(stats->evicted), *excused = json_object();
    set_count(excused, "late_class", stats->excused_evictions.late_class);
    set_count(excused, "full_region", stats->excused_evictions.full_region);
    set_count(excused, "cold_holder", stats->excused_evictions.cold_holder);
    set_count(excused, "limit", stats->excused_evictions.limit);
    json_object_set_new(object, "excused", excused);
    return object;
}

static json_t *collector_to_json(const struct escapade_stats *stats)
{
    json_t *object = json_object();
    set_count(object, "collections", stats->collections);
    set_count(object, "reference_collections", stats->reference_collections);
    set_count(object, "traced_bytes", stats->traced_bytes);
    set_count(object, "copied_bytes", stats->copied_bytes);
    set_count(object, "pause_ns", stats->pause_ns);
    set_count(object, "max_pause_ns", stats->max_pause_ns);
    set_count(object, "start_used_bytes", stats->start_used_bytes);
    set_count(object, "end_used_bytes", stats->end_used_bytes);
    return object;
}

static json_t *stack_to_json(const struct escapade_stats *stats)
{
    json_t *object = stats_amount_to_json(stats->stack), *objects = json_array(), *bytes = json_array();
    for (size_t i = 0; i < stats->distance_count; i++) {
        json_array_append_new(objects, json_integer((json_int_t)stats->stack_by_distance[i].objects));
        json_array_append_new(bytes, json_integer((json_int_t)stats->stack_by_distance[i].bytes));
    }
    set_count(object, "peak_bytes", stats->region_peak_bytes);
    set_count(object, "reused_objects", stats->reused.objects);
    set_count(object, "reused_bytes", stats->reused.bytes);
    set_count(object, "scalar_objects", stats->scalar.objects);
    set_count(object, "scalar_bytes", stats->scalar.bytes);
    json_object_set_new(object, "objects_by_distance", objects);
    json_object_set_new(object, "bytes_by_distance", bytes);
    return object;
}

static json_t *sizes_to_json(const struct escapade_stats *stats)
{
    json_t *rows = json_array();
    for (const struct escapade_size_class *row = stats->sizes; row < stats->sizes + stats->size_count; row++)
        json_array_append_new(rows,
                              json_pack("{sI so so}", "max_bytes", (json_int_t)row->max_bytes, "heap",
                                        stats_amount_to_json(row->heap), "stack", stats_amount_to_json(row->stack)));
    return rows;
}

static json_t *monitors_to_json(const struct escapade_stats *stats, bool has_oracle)
{
    json_t *object = json_object();
    set_count(object, "enters", stats->monitors.enters);
    set_count(object, "on_stack", stats->monitors.on_stack);
    if (has_oracle) {
        set_count(object, "frame_local", stats->monitors.on_frame_local);
        set_count(object, "thread_local", stats->monitors.on_thread_local);
    }
    return object;
}

/* Only those that were given. */
static void add_optional_settings(json_t *document, const struct escapade_vm_options *options,
                                  const struct escapade_stats *stats)
{
    if (options->max_distance != ESCAPADE_NO_LIMIT)
        set_count(document, "max_distance", options->max_distance);
    if (options->max_object_bytes != ESCAPADE_NO_LIMIT)
        set_count(document, "max_object_bytes", options->max_object_bytes);
    if (options->no_reuse)
        json_object_set_new(document, "no_reuse", json_true());
    if (options->measure != NULL)
        json_object_set_new(document, "measure",
                            json_pack("{so sI sI}", "method", output_json_string(options->measure), "warm_up_calls",
                                      (json_int_t)stats->warm_up_calls, "calls", (json_int_t)stats->measured_calls));
}

json_t *stats_to_json(const struct escapade_vm_options *options, const struct escapade_stats *stats)
{
    json_t *document = json_object(), *sites = json_array();
    set_count(document, "schema", 1);
    set_text(document, "escape",
             options->extended_policy != NULL ? POLICY_MODE : escapade_escape_mode_name(options->escape));
    set_text(document, "gc", escapade_collector_name(options->collector));
    set_text(document, "roots", escapade_roots_name(options->roots));
    set_count(document, "max_heap_bytes", stats->max_heap_bytes);
    set_count(document, "region_bytes", options->region_bytes);
    add_optional_settings(document, options, stats);
    set_count(document, "bytecodes", stats->bytecodes);
    set_count(document, "run_ns", stats->run_ns);
    set_count(document, "run_cpu_ns", stats->run_cpu_ns);
    set_count(document, "analysis_ns", stats->analysis_ns);
    set_count(document, "compile_ns", stats->compile_ns);
    json_object_set_new(document, "heap", stats_amount_to_json(stats->heap));
    json_object_set_new(document, "stack", stack_to_json(stats));
    json_object_set_new(document, "evicted", evicted_to_json(stats));
    json_object_set_new(document, "collector", collector_to_json(stats));
    json_object_set_new(document, "monitors", monitors_to_json(stats, options->oracle));
    if (options->count_sizes)
        json_object_set_new(document, "sizes", sizes_to_json(stats));
    if (options->oracle) {
        json_object_set_new(document, "oracle", stats_lifetimes_to_json(&stats->oracle));
        json_object_set_new(document, "survival", survival_to_json(stats));
    }
    if (options->count_loading)
        json_object_set_new(document, "loading", stats_loading_to_json(&stats->loading, options->oracle));
    for (size_t i = 0; i < stats->site_count; i++)
        json_array_append_new(sites, site_to_json(&stats->sites[i], options->oracle));
    json_object_set_new(document, "sites", sites);
    return document;
}
