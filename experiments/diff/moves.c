#include "experiments/diff/moves.h"

#include <math.h>

#include "experiments/report/format.h"
#include "experiments/report/reason.h"
#include "experiments/results/document.h"

enum side { OLD, NEW };

static const char *const side_keys[] = {"old", "new"};

static const char *group_key(const json_t *site)
{
    return text_format("%s.%s%s %s", document_text(site, "class"), document_text(site, "method"),
                       document_text(site, "descriptor"), document_text(site, "type"));
}

static json_t *member(json_t *object, const char *key)
{
    if (json_object_get(object, key) == NULL)
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

/* For each method and type, the set of bytecode offsets that allocate it. */
static json_t *offsets_by_group(const json_t *run)
{
    json_t *groups = document_keep(json_object()), *site;
    size_t index;
    json_array_foreach (json_object_get(run, "sites"), index, site)
        member(member(groups, group_key(site)), text_format("%.0f", document_number(site, "bci")));
    return groups;
}

/* An edit shifts offsets. Where it did, a method's sites of one type are taken together. */
static void add_side(json_t *moves, const json_t *run, enum side side, json_t *const offsets[2])
{
    size_t index;
    json_t *site;
    json_array_foreach (json_object_get(run, "sites"), index, site) {
        const char *group = group_key(site);
        bool is_unshifted = json_equal(json_object_get(offsets[OLD], group), json_object_get(offsets[NEW], group));
        json_t *move = member(moves, is_unshifted ? document_site_key(site) : group),
               *sums = member(move, side_keys[side]);
        if (document_number(site, "heap.bytes") >= document_number(sums, "site.heap.bytes"))
            json_object_set(sums, "site", site);
        document_add(sums, "heap", document_number(site, "heap.bytes"));
        document_add(sums, "stack", document_number(site, "stack.bytes"));
    }
}

static double change(const json_t *move, const char *key)
{
    return document_number(json_object_get(move, "new"), key) - document_number(json_object_get(move, "old"), key);
}

static const char *describe(const json_t *move)
{
    if (json_object_get(move, "old") == NULL)
        return "new site";
    if (json_object_get(move, "new") == NULL)
        return "site gone";
    double heap = change(move, "heap"), stack = change(move, "stack");
    if (heap * stack < 0)
        return heap > 0 ? "stack to heap" : "heap to stack";
    return heap + stack > 0 ? "allocates more" : "allocates less";
}

struct table moves_table(const json_t *old_run, const json_t *new_run)
{
    json_t *const offsets[] = {offsets_by_group(old_run), offsets_by_group(new_run)};
    json_t *moves = document_keep(json_object()), *move;
    add_side(moves, old_run, OLD, offsets);
    add_side(moves, new_run, NEW, offsets);
    const char *key;
    json_object_foreach (moves, key, move)
        document_set_count(move, "size", fmax(fabs(change(move, "heap")), fabs(change(move, "stack"))));
    moves = document_sorted(moves, "size");

    struct table table = table_create(TEXT_LIST("heap", "stack", "change", "site and its reason now"));
    size_t index;
    json_array_foreach (moves, index, move) {
        if (change(move, "heap") == 0 && change(move, "stack") == 0)
            continue;
        const json_t *now = document_get(move, "new.site");
        table_add_number(&table, change(move, "heap"), format_change);
        table_add_number(&table, change(move, "stack"), format_change);
        table_add_text(&table, describe(move));
        if (now == NULL)
            table_add_text(&table, format_site(document_get(move, "old.site")));
        else
            table_add_text_with_path(&table, text_format("%s\n%s", format_site(now), reason_of_site(now, NULL)),
                                     change(move, "heap") > 0 ? reason_path(now) : NULL);
    }
    return table;
}
