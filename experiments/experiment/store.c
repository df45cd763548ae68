#include "experiments/experiment/store.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

#include "experiments/command/output.h"
#include "experiments/results/checksum.h"
#include "experiments/results/document.h"
#include "experiments/results/scope.h"

enum { MAX_NAME_LENGTH = 40 };

/* Of what decides the result and is not in the job's word. */
static const char *fingerprint_of(const struct definition *definition, const struct job *job)
{
    struct job unsized = {job->subject, job->mode, .collector = job->collector};
    memcpy(unsized.swept, job->swept, sizeof job->swept);
    struct text_list parts = job_options(definition, &unsized);
    text_add(&parts, job->subject->fingerprint);
    if (job->calls > 0)
        text_add(&parts, text_format("%u", job_main_calls(definition, job)));
    if (job->mode->policy_file != NULL)
        text_add(&parts, job->subject->policy_checksums[job->mode - definition->modes.items]);
    if (job->mode->is_hotspot)
        text_add_all(&parts, TEXT_LIST(definition->hotspot_home, definition->hotspot_version));
    return checksum_of_text(text_shell_command(parts));
}

static const char *result_path(const struct store *store, const struct job *job)
{
    char *name = text_prefix(job->subject->name, strnlen(job->subject->name, MAX_NAME_LENGTH));
    for (char *at = name; *at != '\0'; at++)
        if (!isalnum((unsigned char)*at))
            *at = '_';
    return text_format("%s/%s,%s,%s.json", store->folder, name, job_settings_word(job),
                       fingerprint_of(store->definition, job));
}

json_t *store_read(const struct store *store, const struct job *job)
{
    const char *path = result_path(store, job);
    json_t *result = access(path, F_OK) == 0 ? document_load(path) : NULL;
    return argument_files_have_changed(job->subject->argument_files, result) ? NULL : result;
}

void store_write(const struct store *store, const struct job *job, const json_t *result)
{
    output_write_json(result_path(store, job), result);
}

enum progress { NOT_RUN, FAILED, DONE };

static enum progress progress_of(const struct store *store, const struct job *job)
{
    struct scope scope = {0};
    scope_enter(&scope);
    const json_t *result = store_read(store, job);
    enum progress progress = result == NULL ? NOT_RUN : measurement_is_ok(result) ? DONE : FAILED;
    scope_end(&scope);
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
