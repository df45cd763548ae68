#include "experiments/compare/finding.h"

#include "experiments/report/format.h"
#include "experiments/report/reason.h"
#include "experiments/results/document.h"
#include "experiments/results/measurement.h"
#include "experiments/results/statistics.h"

static const double VISIBLE_PERCENT = 0.05; /* less prints as 0.0% */
static const double NOTABLE_PERCENT = 1;

/* The index of the weakest mode with stack allocation that no other visibly beats, or 0 if none finished. */
static size_t best_mode(const json_t *runs)
{
    size_t best = 0, index;
    json_t *run;
    json_array_foreach (runs, index, run)
        if (measurement_has_counters(run) &&
            (best == 0 ||
             document_stack_share(run) > document_stack_share(json_array_get(runs, best)) + VISIBLE_PERCENT))
            best = index;
    return best;
}

static const char *describe_mode(const json_t *runs, size_t mode)
{
    const json_t *run = json_array_get(runs, mode);
    bool holds_above = mode + 1 < json_array_size(runs);
    for (size_t i = mode + 1; i < json_array_size(runs); i++)
        holds_above &= document_number(json_array_get(runs, i), "stack.bytes") == document_number(run, "stack.bytes");
    return text_format(holds_above ? "From %s up" : "Under %s", document_text(run, "escape"));
}

static const char *describe_change(const json_t *before, const json_t *after, const char *path,
                                   const char *(*format)(double value))
{
    return format_move(document_number(before, path), document_number(after, path), format);
}

static const char *describe_objects(const json_t *run)
{
    double count = document_number(run, "heap.objects") + document_number(run, "stack.objects");
    return text_format("%s object%s", format_count(count), count == 1 ? "" : "s");
}

const char *finding_of_shares(const struct comparison *comparison)
{
    size_t mode = best_mode(comparison->own_runs);
    const json_t *baseline = json_array_get(comparison->own_runs, 0),
                 *best = json_array_get(comparison->own_runs, mode);
    const char *bytes = format_bytes(document_allocated_bytes(best));
    if (!measurement_has_counters(baseline) || mode == 0)
        return "There is nothing to compare: that takes a finished run with stack allocation and one without.";
    if (document_allocated_bytes(best) == 0)
        return "The program allocated nothing of its own.";
    if (document_stack_share(best) < VISIBLE_PERCENT)
        return text_format("No mode put a notable share of the program's %s on the stack.", bytes);
    const char *effect = comparison_has_collections(comparison)
                             ? text_format("Collections %s, and traced bytes %s.",
                                           describe_change(baseline, best, "collector.collections", format_count),
                                           describe_change(baseline, best, "collector.traced_bytes", format_bytes))
                             : "No mode needed a collection.";
    return text_format("%s, %s of the program's %s went on the stack: %s of its %s. %s",
                       describe_mode(comparison->own_runs, mode), format_percent(document_stack_share(best)), bytes,
                       format_count(document_number(best, "stack.objects")), describe_objects(best), effect);
}

static bool single_time_rose(double before_ns, double after_ns)
{
    return statistics_time_rose(before_ns, after_ns, 0);
}

const char *finding_of_losses(const struct comparison *comparison)
{
    const json_t *baseline = json_array_get(comparison->runs, 0);
    const struct {
        const char *name, *path;
        const char *(*format)(double value);
        bool (*rose)(double before, double after);
    } measures[] = {{"collections", "collector.collections", format_count, statistics_count_rose},
                    {"bytes traced", "collector.traced_bytes", format_bytes, statistics_bytes_rose},
                    {"CPU time, in one run,", document_cpu_key(baseline), format_milliseconds, single_time_rose}};
    struct text_list parts = {0};
    for (size_t i = 0; i < COUNT_OF(measures) && measurement_is_ok(baseline); i++) {
        const json_t *worst = baseline;
        for (size_t mode = 1; mode < json_array_size(comparison->runs); mode++) {
            const json_t *run = json_array_get(comparison->runs, mode);
            if (measurement_is_ok(run) &&
                document_number(run, measures[i].path) > document_number(worst, measures[i].path))
                worst = run;
        }
        double before = document_number(baseline, measures[i].path), after = document_number(worst, measures[i].path);
        if (measures[i].rose(before, after))
            text_add(&parts,
                     text_format("%s under %s", format_rise(measures[i].name, before, after, measures[i].format),
                                 document_text(worst, "escape")));
    }
    return parts.count > 0 ? text_format("Losses against off: %s.", text_join(parts, "; ")) : "";
}

/* Of the modes that do as well as the best, the strongest proof knows most. */
static const json_t *best_informed_run(const json_t *runs)
{
    size_t mode = best_mode(runs);
    const json_t *best = json_array_get(runs, mode), *next = json_array_get(runs, mode + 1);
    if (mode == 0)
        return NULL;
    bool is_matched = document_says(next, "escape", "inter") && measurement_has_counters(next) &&
                      document_stack_share(next) >= document_stack_share(best);
    return is_matched ? next : best;
}

const char *finding_of_heap(const struct comparison *comparison)
{
    const json_t *run = best_informed_run(comparison->own_runs);
    const json_t *site = json_array_get(document_sorted(json_object_get(run, "sites"), "heap.bytes"), 0);
    double bytes = document_number(site, "heap.bytes"), all = document_number(run, "heap.bytes");
    if (2 * bytes <= all || 100 * bytes < NOTABLE_PERCENT * document_allocated_bytes(run))
        return "";
    const json_t *seen = json_object_get(document_index_sites(comparison->own_oracle), document_site_key(site));
    return text_format("%s left on the heap is %s: %s.", bytes == all ? "What is" : "Most of what is",
                       format_site(site), reason_for_heap(site, seen));
}

const char *finding_of_oracle(const struct comparison *comparison)
{
    const json_t *oracle = comparison->own_oracle;
    if (document_allocated_bytes(oracle) == 0)
        return "";
    double in_main = document_main_share(oracle);
    return text_format("Possible: %s of the bytes die with a frame, %s within %d frames of their birth.%s",
                       format_percent(document_possible_share(oracle, ANY_FRAME)),
                       format_percent(document_possible_share(oracle, NEAR_FRAMES)), NEAR_FRAMES,
                       in_main < NOTABLE_PERCENT
                           ? ""
                           : text_format(" Another %s stay in main's own frame, where a loop can reuse their memory.",
                                         format_percent(in_main)));
}

const char *finding_of_loading(const struct comparison *comparison)
{
    const json_t *run = comparison_strongest(comparison->runs), *loading = json_object_get(run, "loading");
    if (run == NULL)
        return "";
    if (comparison->negligible_loading_bytes > 0)
        return text_format("These figures include the %s that class loading and linking allocated.",
                           format_bytes(comparison->negligible_loading_bytes));
    if (!comparison->is_loading_apart)
        return "Class loading and linking could not be counted apart, so the program's figures include them.";
    return text_format("Apart from that, class loading and linking allocated %s in %s, %s of it on the stack under %s.",
                       format_bytes(document_allocated_bytes(loading)), describe_objects(loading),
                       format_percent(document_stack_share(loading)), document_text(run, "escape"));
}
