/* Adds up the origins by the user's line, and within a line by site. */
#include "vm/policy/decide/explain.h"
#include "vm/policy/observe/oracle/oracle.h"

static int compare_lines(const struct escapade_location *a, const struct escapade_location *b)
{
    int order = strcmp(a->class_name, b->class_name);
    if (order == 0)
        order = a->line - b->line;
    return order != 0 ? order : strcmp(a->method, b->method);
}

static int compare_watches(const void *left, const void *right)
{
    const struct site_watch *a = *(const struct site_watch *const *)left, *b = *(const struct site_watch *const *)right;
    int order = compare_lines(&a->line, &b->line);
    if (order != 0)
        return order;
    if (a->site->index != b->site->index)
        return a->site->index < b->site->index ? -1 : 1;
    return a < b ? -1 : 1;
}

static void add_watch(struct vm *vm, struct escapade_line_counts *counts, const struct site_watch *watch)
{
    const struct fates *const parts[] = {&watch->own, &watch->loading};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        amount_merge(&counts->heap, parts[i]->heap);
        amount_merge(&counts->stack, parts[i]->stack);
        amount_merge(&counts->evicted, parts[i]->evicted);
    }
    amount_merge(&counts->forbidden, watch->forbidden);
    loading_add_watch(&counts->loading, watch);
    oracle_add_watch(vm, &counts->oracle, &counts->loading, watch);
}

static uint64_t own_bytes(const struct site_watch *watch)
{
    return watch->own.heap.bytes + watch->own.stack.bytes;
}

/* A site that many lines lead to may have another reason under each. */
static void explain_watch(struct vm *vm, struct escapade_line_site *part, const struct site_watch *watch)
{
    struct escapade_site_stats explained = {.heap = watch->own.heap, .stack = watch->own.stack};
    explain_part(vm, watch->site, watch->for_heap.leader, watch->for_stack.leader, &explained);
    part->placement = explained.placement;
    part->reason = explained.reason;
    part->reason_kind = explained.reason_kind;
    part->is_unproved = explained.is_unproved;
    part->path = explained.path;
    part->path_length = explained.path_length;
}

void lines_report(struct vm *vm, struct escapade_stats *stats)
{
    size_t count = utarray_len(&vm->observers->sites);
    const struct site_watch **watches = POOL_NEW(&vm->pool, const struct site_watch *, count + 1);
    for (uint32_t number = 0; number < count; number++)
        watches[number] = site_watch(vm->observers, number);
    qsort(watches, count, sizeof(const struct site_watch *), compare_watches);
    size_t line_count = 0;
    for (size_t i = 0; i < count; i++)
        line_count += i == 0 || compare_lines(&watches[i - 1]->line, &watches[i]->line) != 0;

    struct escapade_line_stats *lines = POOL_NEW(&vm->pool, struct escapade_line_stats, line_count), *line = NULL;
    struct escapade_line_site *next_part = POOL_NEW(&vm->pool, struct escapade_line_site, count), *part = NULL;
    uint64_t explained_bytes = 0;
    const struct escapade_location nowhere = method_location(NULL, 0);
    for (size_t i = 0; i < count; i++) {
        const struct site_watch *watch = watches[i];
        if (line == NULL || compare_lines(&line->at, &watch->line) != 0) {
            line = &lines[stats->line_count++];
            *line = (struct escapade_line_stats){
                .at = watch->line, .is_remainder = compare_lines(&watch->line, &nowhere) == 0, .sites = next_part};
        }
        if (line->site_count == 0 || part->site != watch->site->index) {
            part = next_part++;
            part->site = watch->site->index;
            line->site_count++;
            explained_bytes = 0;
        }
        if (own_bytes(watch) > explained_bytes) {
            explained_bytes = own_bytes(watch);
            explain_watch(vm, part, watch);
        }
        add_watch(vm, &line->counts, watch);
        add_watch(vm, &part->counts, watch);
    }
    stats->lines = lines;
}
