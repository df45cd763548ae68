#include "experiments/experiment/store.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

#include "experiments/command/output.h"
#include "experiments/results/document.h"

enum { MAX_NAME_LENGTH = 40 };

static const char *result_path(const struct store *store, const struct job *job)
{
    char *name = text_prefix(job->subject->name, strnlen(job->subject->name, MAX_NAME_LENGTH));
    for (char *at = name; *at != '\0'; at++)
        if (!isalnum((unsigned char)*at))
            *at = '_';
    return text_format("%s/%s,%s,%s.json", store->folder, name, job_settings_word(job), job->subject->fingerprint);
}

json_t *store_read(const struct store *store, const struct job *job)
{
    const char *path = result_path(store, job);
    json_t *result = access(path, F_OK) == 0 ? document_load(path) : NULL;
    if (!argument_files_have_changed(job->subject->argument_files, result))
        return result;
    json_object_clear(result);
    return NULL;
}

void store_write(const struct store *store, const struct job *job, const json_t *result)
{
    output_write_json(result_path(store, job), result);
}

enum progress { NOT_RUN, FAILED, DONE };

static enum progress progress_of(const struct store *store, const struct job *job)
{
    json_t *result = store_read(store, job);
    enum progress progress = result == NULL ? NOT_RUN : measurement_is_ok(result) ? DONE : FAILED;
    json_object_clear(result);
    return progress;
}

bool store_is_due(const struct store *store, const struct job *job)
{
    struct job first = *job;
    first.repeat = 0;
    enum progress progress = progress_of(store, job);
    if (progress != NOT_RUN)
        return progress == FAILED && store->retries_failed;
    return job->repeat == 0 || progress_of(store, &first) != FAILED;
}

struct job_list store_select_due(const struct store *store, struct job_list jobs)
{
    struct job_list due = {0};
    for (size_t i = 0; i < jobs.count; i++)
        if (store_is_due(store, &jobs.items[i]))
            job_add(&due, jobs.items[i]);
    return due;
}
