#include "experiments/run/gc_log.h"

#include <inttypes.h>
#include <string.h>

#include "experiments/command/message.h"

void gc_log_declare(struct options *options, struct gc_log *log)
{
    OPTIONS_ADD(options, "-verbose:gc", NULL, "print a line per collection, on standard error",
                .flag = &log->is_verbose);
    OPTIONS_ADD(options, "-Xlog:gc", "[:file=FILE]", "the same, or to FILE; :stdout mixes it with the program's output",
                .is_attached = true, .text = &log->configuration);
    OPTIONS_ADD(options, "-Xlog:gc*", "[:file=FILE]", .is_attached = true, .text = &log->configuration);
}

static struct output open_destination(const char *configuration)
{
    if (configuration == NULL || configuration[0] == '\0' || strcmp(configuration, ":stderr") == 0)
        return (struct output){.stream = stderr};
    if (strcmp(configuration, ":stdout") == 0)
        return (struct output){.stream = stdout};
    const char *path = configuration + strlen(text_starts_with(configuration, ":file=") ? ":file=" : ":");
    if (path[0] == '"' && strlen(path) > 2 && text_ends_with(path, "\""))
        return output_open(text_prefix(path + 1, strlen(path) - 2));
    if (path[0] == '\0' || strchr(path, ':') != NULL)
        message_fail("-Xlog:gc takes :file=FILE, :stdout or :stderr, and no decorators; not '%s'", configuration);
    return output_open(path);
}

void gc_log_open(struct gc_log *log)
{
    if (!log->is_verbose && log->configuration == NULL)
        return;
    log->output = open_destination(log->configuration);
    /* Log readers pick their parser by this line. Both collectors stop the world on one thread, as Serial does. */
    fprintf(log->output.stream, "[0.000s][info][gc] Using Serial\n");
    fflush(log->output.stream);
}

void gc_log_write(struct gc_log *log, const struct escapade_collection *collection)
{
    if (log->output.stream == NULL)
        return;
    fprintf(log->output.stream,
            "[%.3fs][info][gc] GC(%" PRIu64 ") Pause %s (%s) %" PRIu64 "M->%" PRIu64 "M(%" PRIu64 "M) %.3fms\n",
            (double)(collection->start_ns + collection->pause_ns) / 1e9, collection->index,
            collection->full ? "Full" : "Young", collection->cause, collection->used_before_bytes >> 20,
            collection->used_after_bytes >> 20, collection->capacity_bytes >> 20, (double)collection->pause_ns / 1e6);
    fflush(log->output.stream);
}

void gc_log_close(struct gc_log *log)
{
    if (log->output.path != NULL)
        output_close(&log->output);
}
