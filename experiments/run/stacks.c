#include "experiments/run/stacks.h"

#include <inttypes.h>

#include "analysis/support/memory.h"
#include "experiments/command/output.h"

struct collapsed_stack {
    uint64_t bytes;
    UT_hash_handle hh; /* by its text */
};

/* The format has no quoting. */
static void append_name(UT_string *text, const char *name)
{
    size_t start = utstring_len(text);
    utstring_bincpy(text, name, strlen(name));
    for (char *letter = utstring_body(text) + start; *letter != '\0'; letter++)
        if (*letter == ';' || (unsigned char)*letter <= ' ')
            *letter = '_';
}

static void append_frame(UT_string *text, const struct escapade_location *at, bool has_line_number)
{
    append_name(text, at->class_name);
    utstring_bincpy(text, ".", 1);
    append_name(text, at->method);
    if (has_line_number && at->line > 0)
        utstring_printf(text, ":%d", at->line);
    utstring_bincpy(text, ";", 1);
}

void stacks_write_collapsed(const char *path, const struct escapade_stats *stats, bool has_line_numbers)
{
    struct pool pool = {0};
    struct collapsed_stack *all = NULL, *same;
    UT_string text;
    utstring_init(&text);
    for (size_t i = 0; i < stats->stack_count; i++) {
        const struct escapade_stack_stats *stack = &stats->stacks[i];
        utstring_clear(&text);
        for (size_t depth = stack->frame_count; depth-- > 0;)
            append_frame(&text, &stack->frames[depth].at, has_line_numbers);
        append_name(&text, stats->sites[stack->site].type);
        HASH_FIND(hh, all, utstring_body(&text), utstring_len(&text), same);
        if (same == NULL) {
            same = POOL_NEW(&pool, struct collapsed_stack, 1);
            const char *key = pool_string(&pool, utstring_body(&text), utstring_len(&text));
            HASH_ADD_KEYPTR(hh, all, key, utstring_len(&text), same);
        }
        same->bytes += stack->heap.bytes;
    }
    struct output output = output_open(path);
    for (same = all; same != NULL; same = same->hh.next)
        fprintf(output.stream, "%s %" PRIu64 "\n", (const char *)same->hh.key, same->bytes);
    output_close(&output);
    HASH_CLEAR(hh, all);
    utstring_done(&text);
    pool_free(&pool);
}
