/* Reads the input as HotSpot's compilation log. */
#include <assert.h>

#include "experiments/hotspot/compile_log.h"

/* The replay of a unit recurses as deep as its frames go, and trusts their members. */
static void check_frame(const struct log_frame *frame, unsigned depth)
{
    assert(frame->method != NULL && frame->depth == depth && depth < LOG_MOST_DEPTH);
    for (const struct log_spot *spot = frame->spots; spot != NULL; spot = spot->next) {
        assert(spot->refusal.callee == NULL || spot->refusal.reason != NULL);
        for (const struct log_frame *callee = spot->inlined; callee != NULL; callee = callee->next)
            check_frame(callee, depth + 1);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *file = fmemopen((void *)data, size, "r");
    if (file == NULL)
        return 0;
    struct pool pool = {0};
    struct compile_log *log = compile_log_read(file, LOG_END_OF_RUN, &pool);
    const struct log_method seeded = {"a.B", "<init>", "(La/B;La/B;)V", 0};
    for (const struct log_unit *unit = compile_log_units(log, &seeded); unit != NULL; unit = unit->next)
        check_frame(unit->root, 0);
    compile_log_free(log);
    pool_free(&pool);
    fclose(file);
    return 0;
}
