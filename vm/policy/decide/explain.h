/* The reasons for a site's placement, in words. */
#ifndef VM_POLICY_DECIDE_EXPLAIN_H
#define VM_POLICY_DECIDE_EXPLAIN_H

#include "vm/ground/site.h"

/* Fills in the placement, the reason and its path. */
void explain_site(struct vm *vm, struct site *site, struct escapade_site_stats *stats);

/* The same for a part of the site's objects, whose `heap` and `stack` are in `stats`. The contexts are those that
 * decided most of each, or NULL for the site's own reason. */
void explain_part(struct vm *vm, struct site *site, struct context *of_heap, struct context *of_stack,
                  struct escapade_site_stats *stats);

/* Why most of the site's bytes on the heap are there. */
const char *explain_heap_bytes(struct vm *vm, const struct site *site);

/* Has the site's heir keep its present reasons, if they account for more than those that it has. */
void explain_to_heir(struct vm *vm, struct site *site);

/* Does that for every site. */
void explain_before_freeing(struct vm *vm);

#endif
