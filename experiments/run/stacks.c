#include "experiments/run/stacks.h"

#include <inttypes.h>

#include "experiments/command/output.h"

/* The format has no quoting. */
static void write_name(FILE *stream, const char *name)
{
    for (; *name != '\0'; name++)
        fputc(*name == ';' || (unsigned char)*name <= ' ' ? '_' : *name, stream);
}

void stacks_write_collapsed(const char *path, const struct escapade_stats *stats)
{
    struct output output = output_open(path);
    for (size_t i = 0; i < stats->stack_count; i++) {
        const struct escapade_stack_stats *stack = &stats->stacks[i];
        for (size_t depth = stack->frame_count; depth-- > 0;) {
            write_name(output.stream, stack->frames[depth].at.class_name);
            fputc('.', output.stream);
            write_name(output.stream, stack->frames[depth].at.method);
            fputc(';', output.stream);
        }
        write_name(output.stream, stats->sites[stack->site].type);
        fprintf(output.stream, " %" PRIu64 "\n", stack->heap.bytes);
    }
    output_close(&output);
}
