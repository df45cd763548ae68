#include "experiments/run/assertion.h"

#include <inttypes.h>
#include <stdio.h>

#include "experiments/command/message.h"

static void print_site(const struct escapade_site_stats *site, const struct search_paths *paths)
{
    const struct escapade_location *at = &site->at;
    const char *file = site->in_library ? NULL : search_paths_find_source(paths, at->class_name, at->source_file);
    if (file == NULL)
        file = at->source_file != NULL ? at->source_file : at->class_name;
    fprintf(stderr, "%s:%d: %s in %s.%s: %" PRIu64 " object%s, %" PRIu64 " bytes on the heap: %s\n", file, at->line,
            site->type, at->class_name, at->method, site->forbidden.objects, site->forbidden.objects == 1 ? "" : "s",
            site->forbidden.bytes,
            site->placement == ESCAPADE_PLACE_HEAP
                ? site->reason
                : text_format("not placed in a frame in this call (%s)", site->reason));
}

bool assertion_holds(const char *glob, const struct escapade_stats *stats, const struct search_paths *paths)
{
    if (stats->asserted_calls == 0) {
        message_print("--assert-no-heap failed: no method that matches %s was called", glob);
        return false;
    }
    uint64_t bytes = 0;
    for (size_t i = 0; i < stats->site_count; i++)
        bytes += stats->sites[i].forbidden.bytes;
    if (bytes == 0)
        return true;
    message_print("--assert-no-heap failed: %" PRIu64 " bytes went to the heap in %" PRIu64 " call%s of %s", bytes,
                  stats->asserted_calls, stats->asserted_calls == 1 ? "" : "s", glob);
    for (size_t i = 0; i < stats->site_count; i++)
        if (stats->sites[i].forbidden.objects > 0)
            print_site(&stats->sites[i], paths);
    return false;
}
