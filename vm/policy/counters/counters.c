#include "vm/policy/counters/counters.h"

#include <stdlib.h>

#include "vm/execution/placement/placer.h"
#include "vm/ground/site.h"
#include "vm/memory/region/region.h"
#include "vm/policy/decide/explain.h"
#include "vm/policy/observe/measure.h"
#include "vm/policy/observe/observe.h"

void counters_begin(struct thread *thread)
{
    struct vm *vm = thread->vm;
    vm->counting = true;
    for (struct site *site = sites_first(vm); site != NULL; site = site->hh.next) {
        site->heap = (struct escapade_amount){0};
        placer_start_site(vm, site);
    }
    measure_begin(vm);
}

static bool has_allocated(const struct site *site)
{
    return site->heap.objects + site->stack.objects > 0;
}

/* What a synthetic class allocates is reported as the work of its invokedynamic. */
static struct site *reported_site(struct vm *vm, struct site *site)
{
    const struct class *class = site->method == NULL ? NULL : site->method->class;
    if (class == NULL || class->call_site_method == NULL)
        return site;
    return site_at(vm, class->call_site_method, class->call_site_bci, site->class);
}

static void bequeath_counts(struct vm *vm)
{
    for (struct site *site = sites_first(vm); site != NULL; site = site->hh.next) {
        if (site->heir != site) {
            explain_to_heir(vm, site);
            site_bequeath(site);
        }
    }
}

static void number_sites(struct vm *vm, struct escapade_stats *stats)
{
    for (struct site *site = sites_first(vm); site != NULL; site = site->hh.next) {
        if (!has_allocated(site))
            continue;
        struct site *reported = reported_site(vm, site);
        if (reported->index == SIZE_MAX)
            reported->index = stats->site_count++;
        site->index = reported->index;
    }
}

static struct escapade_site_stats *report_sites(struct vm *vm, struct escapade_stats *stats)
{
    bequeath_counts(vm);
    number_sites(vm, stats);
    struct escapade_site_stats *sites = POOL_NEW(&vm->pool, struct escapade_site_stats, stats->site_count);
    for (struct site *site = sites_first(vm); site != NULL; site = site->hh.next) {
        if (!has_allocated(site))
            continue;
        const struct method *method = reported_site(vm, site)->method;
        struct escapade_site_stats *row = &sites[site->index];
        row->at = method_location(site->method, site->key.bci);
        row->type = class_source_name(&vm->pool, site->class->name);
        row->in_library = method == NULL || class_in_library(method->class);
        if (row->reason == NULL || site->is_placeable)
            explain_site(vm, site, row);
        amount_merge(&row->heap, site->heap);
        amount_merge(&row->stack, site->stack);
        amount_merge(&row->evicted, site->evicted);
        amount_merge(&stats->heap, site->heap);
        amount_merge(&stats->stack, site->stack);
        amount_merge(&stats->evicted, site->evicted);
    }
    stats->sites = sites;
    return sites;
}

void counters_finish(struct vm *vm, struct escapade_stats *stats)
{
    measure_finish(vm, stats);
    for (struct thread *thread = threads_first(vm); thread != NULL; thread = thread->next)
        placer_count_leftovers(thread);
    distances_report(vm, stats);
    stats->reused = regions_reused(vm);
    amount_merge(&stats->reused, vm->placer->scalar[true]);
    stats->scalar = vm->placer->scalar[false];
    amount_merge(&stats->scalar, vm->placer->scalar[true]);
    stats->excused_evictions = vm->placer->excuses;
    stats->max_heap_bytes = vm->options.max_heap_bytes;

    struct escapade_site_stats *sites = report_sites(vm, stats);
    if (vm->observers != NULL)
        observers_report(vm, stats, sites);
}
