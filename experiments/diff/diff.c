/* The diff command: pairs the runs of two files and judges the growth of their bytes. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "experiments/command/commands.h"
#include "experiments/command/message.h"
#include "experiments/command/options.h"
#include "experiments/diff/catalog.h"
#include "experiments/diff/moves.h"
#include "experiments/report/format.h"
#include "experiments/results/document.h"
#include "experiments/results/scope.h"

enum gate { GATE_HEAP, GATE_ALL, GATE_BOTH };

struct threshold {
    const char *text;
    double percent, bytes;
    enum gate gate;
};

static struct threshold read_threshold(const char *text)
{
    char *end;
    uint64_t bytes;
    double percent = strtod(text, &end);
    if (end != text && (*end == '\0' || strcmp(end, "%") == 0) && isfinite(percent) && percent >= 0)
        return (struct threshold){text_format("%g%%", percent), .percent = percent};
    if (!options_read_size(text, &bytes))
        message_fail("--threshold takes a percentage such as 2.5%%, or a size such as 64k, not '%s'", text);
    return (struct threshold){text, .bytes = (double)bytes};
}

/* Why the run's counters are not those of the whole program, or NULL. */
static const char *shortfall(const json_t *run)
{
    if (document_says(run, "status", "failed"))
        return text_format("failed: %s", document_text(run, "failure"));
    return json_is_true(json_object_get(run, "interrupted")) ? "was interrupted" : NULL;
}

struct growth {
    double before, after;
};

static bool is_past(struct growth growth, struct threshold threshold)
{
    return growth.after - growth.before > threshold.bytes + growth.before * threshold.percent / 100;
}

static const char *describe_growth(struct growth growth)
{
    double before = growth.before, after = growth.after;
    return text_format("%s%s", format_move(before, after, format_count),
                       before != after && before > 0 ? text_format(" (%+.1f%%)", 100 * (after - before) / before) : "");
}

/* Prints both growths, and returns whether the gate is passed. */
static bool judge_growth(const json_t *old_run, const json_t *new_run, struct threshold threshold)
{
    struct growth heap = {document_number(old_run, "heap.bytes"), document_number(new_run, "heap.bytes")};
    struct growth all = {document_allocated_bytes(old_run), document_allocated_bytes(new_run)};
    bool heap_fails = threshold.gate != GATE_ALL && is_past(heap, threshold);
    bool all_fails = threshold.gate != GATE_HEAP && is_past(all, threshold);
    printf("heap bytes %s; all bytes allocated %s; the share on the stack %s.", describe_growth(heap),
           all.before == all.after ? "did not change" : describe_growth(all),
           format_move(document_stack_share(old_run), document_stack_share(new_run), format_percent));
    if (heap_fails)
        printf(" The heap's growth is past the threshold of %s.", threshold.text);
    if (all_fails)
        printf(" The growth in all bytes is past the threshold of %s.", threshold.text);
    if (!heap_fails && !all_fails && is_past(all, threshold))
        printf(" That would fail --gate=all.");
    putchar('\n');
    return !heap_fails && !all_fails;
}

static enum status diff_pair(const char *name, const json_t *old_run, const json_t *new_run, struct threshold threshold,
                             size_t max_rows)
{
    printf("%s%s", name, name[0] != '\0' ? ": " : "");
    const char *old_shortfall = shortfall(old_run), *new_shortfall = shortfall(new_run);
    if (old_shortfall != NULL || new_shortfall != NULL) {
        printf("not compared, since the %s run %s\n", new_shortfall != NULL ? "new" : "old",
               new_shortfall != NULL ? new_shortfall : old_shortfall);
        return old_shortfall != NULL ? STATUS_OK : STATUS_PROGRAM_FAILED;
    }
    bool grew = !judge_growth(old_run, new_run, threshold);
    if (json_equal(json_object_get(old_run, "sites"), json_object_get(new_run, "sites")))
        return grew ? STATUS_ASSERTION : STATUS_OK;
    struct table moves = moves_table(old_run, new_run);
    table_print(&moves, max_rows);
    if (table_row_count(&moves) > 0)
        putchar('\n');
    return grew ? STATUS_ASSERTION : STATUS_OK;
}

int diff_main(int argc, char **argv)
{
    struct options options = {
        .usage = "diff [OPTIONS] OLD NEW",
        .description =
            "Lists the sites that moved between stack and heap. OLD and NEW are --stats files, results.json files\n"
            "or --out folders. Exits with 3 if the bytes that --gate names grew past the threshold in a run.",
    };
    const char *limit = "1%";
    uint64_t max_rows = 20;
    unsigned gate = GATE_HEAP;
    OPTIONS_ADD(&options, "--gate", .choice = &gate, .choices = "heap|all|both",
                .help = "the bytes on the heap (the default), all bytes allocated, or each of them");
    OPTIONS_ADD(&options, "--threshold", "GROWTH", "a percentage, or a size with k, m or g; default 1%",
                .text = &limit);
    OPTIONS_ADD(&options, "--top", "N", "the sites to list for each run; default 20", .count = &max_rows);
    struct text_list operands = options_parse(&options, argc, argv);
    if (operands.count != 2)
        options_fail(&options, "give two files");
    struct threshold threshold = read_threshold(limit);
    threshold.gate = gate;
    struct catalog old = catalog_open(operands.items[0]), new = catalog_open(operands.items[1]);
    struct text_list keys = catalog_varying_settings(&old, &new);
    json_t *old_runs = catalog_index(&old, keys), *new_runs = catalog_index(&new, keys), *place;

    enum status worst = STATUS_OK;
    size_t pairs = 0;
    const char *name;
    json_object_foreach (new_runs, name, place) {
        const json_t *old_place = json_object_get(old_runs, name);
        if (old_place == NULL)
            continue;
        struct scope scope = {0};
        scope_enter(&scope);
        enum status status =
            diff_pair(name, catalog_read(&old, old_place), catalog_read(&new, place), threshold, max_rows);
        scope_end(&scope);
        worst = status > worst ? status : worst;
        pairs++;
    }
    fclose(old.stream);
    fclose(new.stream);
    if (pairs == 0)
        message_fail("%s and %s have no run with the same settings (%s)", operands.items[0], operands.items[1],
                     text_join(keys, ", "));
    if (pairs < json_object_size(old_runs) || pairs < json_object_size(new_runs))
        printf("Without a counterpart: %zu old and %zu new runs.\n", json_object_size(old_runs) - pairs,
               json_object_size(new_runs) - pairs);
    printf("These counts are Escapade's. HotSpot keeps other objects off the heap; --gate=all does not depend on "
           "which.\n");
    return (int)worst;
}
