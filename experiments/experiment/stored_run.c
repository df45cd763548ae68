#include "experiments/experiment/stored_run.h"

#include <math.h>

#include "experiments/experiment/minimum_heap.h"
#include "experiments/results/document.h"
#include "experiments/results/statistics.h"

static json_t *failed_run(const char *failure)
{
    json_t *run = document_keep(json_pack("{si}", "schema", 1));
    measurement_mark_failed(run, failure);
    return run;
}

static bool has_same_counts(const json_t *run, const json_t *other)
{
    return json_equal(json_object_get(run, "heap"), json_object_get(other, "heap")) &&
           json_equal(json_object_get(run, "stack"), json_object_get(other, "stack"));
}

static json_t *summarize_time(const json_t *repeats, const char *path)
{
    size_t count = json_array_size(repeats);
    double *values = POOL_NEW(text_pool(), double, count);
    json_t *samples = json_array(), *summary = json_pack("{so}", "samples", samples);
    for (size_t i = 0; i < count; i++) {
        values[i] = document_number(json_array_get(repeats, i), path);
        json_array_append(samples, document_get(json_array_get(repeats, i), path));
    }
    document_set_count(summary, "mean", round(statistics_mean(values, count)));
    if (count > 1)
        document_set_count(summary, "ci95", round(statistics_interval(values, count)));
    return summary;
}

static void add_times(const struct store *store, struct job job, json_t *run)
{
    json_t *repeats = json_pack("[O]", run), *failures = json_array();
    for (job.repeat = 1; job.repeat < store->definition->repeats; job.repeat++) {
        json_t *again = store_read(store, &job);
        if (!measurement_is_ok(again))
            json_array_append_new(failures, json_string(document_text(again, "failure")));
        else
            json_array_append(repeats, again);
        if (measurement_is_ok(again) && !has_same_counts(run, again))
            json_object_set_new(run, "counts_vary", json_true());
    }
    json_t *times = json_pack("{si so so}", "repeats", (int)json_array_size(repeats), "failures", failures, "pause_ns",
                              summarize_time(repeats, "collector.pause_ns"));
    static const char *const keys[] = {"run_ns", "run_cpu_ns", "analysis_ns", "compile_ns", "cpu_ns"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        json_object_set_new(times, keys[i], summarize_time(repeats, keys[i]));
    json_object_set_new(run, "times", times);
    json_decref(repeats);
}

static json_t *label(const struct store *store, const struct job *job, json_t *run)
{
    document_set_text(run, "program", job->subject->name);
    document_set_words(run, "arguments", job->subject->arguments);
    if (job->mode != &mode_oracle)
        document_set_text(run, "escape", job->mode->name);
    if (job->calls > 0)
        document_set_count(run, "call", job->calls);
    const struct sweeps *sweeps = &store->definition->sweeps;
    if (sweeps->count > 0)
        json_object_set_new(run, "sweep", json_object());
    for (size_t i = 0; i < sweeps->count; i++)
        document_set_text(json_object_get(run, "sweep"), sweeps->items[i].option,
                          sweeps->items[i].values.items[job->swept[i]]);
    if (store->definition->metric == NULL)
        json_object_del(run, "metric");
    return run;
}

static void set_size(json_t *run, const char *key, uint64_t bytes)
{
    if (bytes != 0)
        document_set_count(run, key, (double)bytes);
}

json_t *stored_run_at(const struct store *store, const struct plan *plan, struct point point)
{
    const struct definition *definition = plan->definition;
    struct job job = plan_job(plan, point), survey = minimum_heap_survey(plan, point);
    json_t *run = !plan_can_run(plan, point)
                      ? failed_run(text_format("it fails in the default heap: %s",
                                               document_text(store_read(store, &survey), "failure")))
                      : store_read(store, &job);
    if (measurement_is_ok(run) && definition->metric != NULL && json_object_get(run, "metric") == NULL)
        measurement_mark_failed(run, "its output does not end with a number");
    if (measurement_is_ok(run))
        add_times(store, job, run);
    document_set_text(run, "gc", job.collector);
    if (job.heap_bytes != 0 && !measurement_has_counters(run)) {
        set_size(run, "max_heap_bytes", job.heap_bytes + job.extra_heap_bytes);
        set_size(run, "extra_heap_bytes", job.extra_heap_bytes);
    }
    set_size(run, "region_bytes", job.region_bytes);
    set_size(run, "thread_stack_bytes", job.stack_bytes);
    set_size(run, "minimum_heap_bytes", *plan_minimum_heap(plan, point));
    if (definition->heaps_are_multiples)
        json_object_set_new(run, "heap_multiple", json_real(definition->heaps.values[point.at[BY_HEAP]]));
    return label(store, &job, run);
}

json_t *stored_run_single(const struct store *store, const struct plan *plan, size_t program, const struct mode *mode)
{
    struct job job = plan_single_job(plan, program, mode);
    return label(store, &job, store_read(store, &job));
}
