#include "experiments/run/assertion.h"

#include <inttypes.h>
#include <stdio.h>

#include "experiments/command/message.h"

enum { MOST_SITES_OF_A_LINE = 5 };

/* Begins a line as a compiler's message, which editors and CI can jump to. */
static void print_place(const struct escapade_location *at, const struct search_paths *paths)
{
    const char *file = search_paths_find_source(paths, at->class_name, at->source_file);
    if (file == NULL)
        file = at->source_file != NULL ? at->source_file : at->class_name;
    fprintf(stderr, "%s:%d: ", file, at->line);
}

static const char *describe_amount(struct escapade_amount amount)
{
    return text_format("%" PRIu64 " object%s, %" PRIu64 " bytes on the heap", amount.objects,
                       amount.objects == 1 ? "" : "s", amount.bytes);
}

static void print_site(const struct escapade_location *line, const struct escapade_site_stats *site,
                       struct escapade_amount amount, const struct search_paths *paths)
{
    print_place(line, paths);
    fprintf(stderr, "%s in %s.%s: %s%s: %s\n", site->type, site->at.class_name, site->at.method,
            describe_amount(amount), site->is_unproved ? " (unproved)" : "",
            site->placement == ESCAPADE_PLACE_HEAP
                ? site->reason
                : text_format("not placed in a frame in this call (%s)", site->reason));
}

static void print_path(const struct escapade_site_stats *site, const struct search_paths *paths)
{
    /* The first step is the site itself. A lone second one on the same line would repeat the reason. */
    if (site->path_length == 2 && site->path[1].at.line == site->at.line)
        return;
    for (size_t i = 1; i < site->path_length; i++) {
        print_place(&site->path[i].at, paths);
        fprintf(stderr, "note:   %s\n", site->path[i].text);
    }
}

/* Equals keep the order of their places in memory, which is that of the statistics. */
static int by_forbidden_bytes(const struct escapade_line_counts *a, const struct escapade_line_counts *b)
{
    if (a->forbidden.bytes != b->forbidden.bytes)
        return a->forbidden.bytes > b->forbidden.bytes ? -1 : 1;
    return (a > b) - (a < b);
}

static int compare_lines(const void *first, const void *second)
{
    return by_forbidden_bytes(&(*(const struct escapade_line_stats *const *)first)->counts,
                              &(*(const struct escapade_line_stats *const *)second)->counts);
}

static int compare_parts(const void *first, const void *second)
{
    return by_forbidden_bytes(&(*(const struct escapade_line_site *const *)first)->counts,
                              &(*(const struct escapade_line_site *const *)second)->counts);
}

/* A line with several sites has its total first. Of the library's sites only the largest has its path. */
static void print_line(const struct escapade_line_stats *line, const struct escapade_stats *stats,
                       const struct search_paths *paths)
{
    const struct escapade_line_site **parts =
        POOL_NEW(text_pool(), const struct escapade_line_site *, line->site_count);
    size_t count = 0;
    for (size_t i = 0; i < line->site_count; i++)
        if (line->sites[i].counts.forbidden.objects > 0)
            parts[count++] = &line->sites[i];
    qsort(parts, count, sizeof(const struct escapade_line_site *), compare_parts);
    if (count > 1) {
        print_place(&line->at, paths);
        fprintf(stderr, "in %s.%s: %s, from %zu sites\n", line->at.class_name, line->at.method,
                describe_amount(line->counts.forbidden), count);
    }
    struct escapade_amount rest = line->counts.forbidden;
    for (size_t i = 0; i < count && i < MOST_SITES_OF_A_LINE; i++) {
        const struct escapade_site_stats *site = &stats->sites[parts[i]->site];
        print_site(line->is_remainder ? &site->at : &line->at, site, parts[i]->counts.forbidden, paths);
        if (i == 0 || !site->in_library)
            print_path(site, paths);
        rest.objects -= parts[i]->counts.forbidden.objects;
        rest.bytes -= parts[i]->counts.forbidden.bytes;
    }
    if (rest.objects > 0) {
        print_place(&line->at, paths);
        fprintf(stderr, "and %zu more: %s\n", count - MOST_SITES_OF_A_LINE, describe_amount(rest));
    }
}

static void print_lines(const struct escapade_stats *stats, const struct search_paths *paths)
{
    const struct escapade_line_stats **lines =
        POOL_NEW(text_pool(), const struct escapade_line_stats *, stats->line_count);
    for (size_t i = 0; i < stats->line_count; i++)
        lines[i] = &stats->lines[i];
    qsort(lines, stats->line_count, sizeof(const struct escapade_line_stats *), compare_lines);
    for (size_t i = 0; i < stats->line_count && lines[i]->counts.forbidden.objects > 0; i++)
        print_line(lines[i], stats, paths);
}

const char *assertion_explain_no_call(const char *glob, const struct escapade_stats *stats)
{
    if (stats->warm_up_calls == 0)
        return text_format("no method that matches %s was called", glob);
    return text_format("the run had only %" PRIu64 " call%s of %s, and --warm-up left out %s", stats->warm_up_calls,
                       stats->warm_up_calls == 1 ? "" : "s", glob, stats->warm_up_calls == 1 ? "that one" : "them all");
}

/* Any JVM may allocate what a run keeps in frames, so only a call that makes no object at all is safe on HotSpot. */
static const char *scope_of_answer(const struct escapade_vm_options *options)
{
    return options->escape == ESCAPADE_ESCAPE_OFF
               ? "this is Escapade's count of all objects, of which HotSpot's JIT may remove some"
               : "this is Escapade's placement, and HotSpot's may differ: --escape=off asserts that no object is made";
}

bool assertion_holds(const struct escapade_vm_options *options, const struct escapade_stats *stats,
                     const struct search_paths *paths)
{
    const char *glob = options->assert_no_heap;
    if (stats->asserted_calls == 0) {
        message_print("--assert-no-heap failed: %s", assertion_explain_no_call(glob, stats));
        return false;
    }
    uint64_t bytes = 0, unproved_bytes = 0;
    bool has_rare_site = false;
    for (const struct escapade_site_stats *site = stats->sites; site < stats->sites + stats->site_count; site++) {
        bytes += site->forbidden.bytes;
        unproved_bytes += site->is_unproved ? site->forbidden.bytes : 0;
        has_rare_site |= site->forbidden.objects > 0 && site->forbidden.objects < stats->asserted_calls;
    }
    const char *calls =
        text_format("%" PRIu64 " call%s of %s", stats->asserted_calls, stats->asserted_calls == 1 ? "" : "s", glob);
    if (bytes == 0) {
        message_print("--assert-no-heap held for %s; %s", calls,
                      options->escape == ESCAPADE_ESCAPE_OFF ? "they made no object in Escapade"
                                                             : scope_of_answer(options));
        return true;
    }
    message_print("--assert-no-heap failed: %" PRIu64 " bytes went to the heap in %s", bytes, calls);
    print_lines(stats, paths);
    if (unproved_bytes > 0)
        message_print("%" PRIu64 " of these bytes are at sites whose escape is only unproved", unproved_bytes);
    if (has_rare_site && options->warm_up_calls == 0)
        message_print(
            "some sites made fewer objects than there were calls; if that is set-up, --warm-up=1 leaves it out");
    message_print("%s", scope_of_answer(options));
    return false;
}
