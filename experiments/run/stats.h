/* The --stats document, as docs/formats.md describes it. Every function returns a new reference. */
#ifndef EXPERIMENTS_RUN_STATS_H
#define EXPERIMENTS_RUN_STATS_H

#include <jansson.h>

#include "escapade/vm.h"

/* Its sites are in the order of stats->sites. */
json_t *stats_to_json(const struct escapade_vm_options *options, const struct escapade_stats *stats);

json_t *stats_path_to_json(const struct escapade_site_stats *site);
json_t *stats_lifetimes_to_json(const struct escapade_lifetimes *lifetimes);
json_t *stats_loading_to_json(const struct escapade_loading *loading, bool has_oracle);
json_t *stats_location_to_json(const struct escapade_location *at);
json_t *stats_amount_to_json(struct escapade_amount amount);

/* Its placement, its reason and the path. */
void stats_add_reason(json_t *object, const struct escapade_site_stats *site);

#endif
