#include "experiments/experiment/job.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "experiments/command/machine_options.h"
#include "experiments/command/message.h"
#include "experiments/command/output.h"
#include "experiments/command/scratch.h"
#include "experiments/experiment/subject.h"
#include "experiments/results/document.h"
#include "experiments/results/results.h"

enum { WORD_PARTS = 8, MAX_NAME_LENGTH = 40 };

static const char scratch_mark[] = "{scratch}";

void job_add(struct job_list *list, struct job job)
{
    list->items = text_grow(list->items, list->count, sizeof job);
    list->items[list->count++] = job;
}

static const char *settings_word(const struct job *job)
{
    return text_format("%s,%s,%s,%s,%s,%u,%u", job->mode, job->collector, options_size_text(job->heap_bytes),
                       options_size_text(job->region_bytes), options_size_text(job->stack_bytes), job->calls,
                       job->repeat);
}

const char *job_word(const struct definition *definition, const struct job *job)
{
    return text_format("%td,%s", job->subject - definition->subjects, settings_word(job));
}

struct job job_parse(const struct definition *definition, const char *word)
{
    struct text_list parts = text_split(word, ',');
    uint64_t numbers[WORD_PARTS] = {0};
    bool is_good =
        parts.count == WORD_PARTS &&
        options_find_choice(ESCAPE_CHOICES "|" MODE_ORACLE "|" MODE_C2 "|" MODE_C2_PLAIN, parts.items[1]) >= 0 &&
        text_contains(definition->collectors, parts.items[2]);
    for (size_t i = 0; is_good && i < WORD_PARTS; i++)
        is_good = i == 1 || i == 2 || options_read_size(parts.items[i], &numbers[i]);
    if (!is_good || numbers[0] >= definition->subject_count)
        message_fail("--run=%s is not a run of this experiment; --commands prints them", word);
    return (struct job){&definition->subjects[numbers[0]],
                        parts.items[1],
                        parts.items[2],
                        numbers[3],
                        numbers[4],
                        numbers[5],
                        (unsigned)numbers[6],
                        (unsigned)numbers[7]};
}

static struct text_list size_options(const struct job *job)
{
    struct text_list words = {0};
    if (job->heap_bytes != 0)
        text_add(&words, text_format("-Xmx%s", options_size_text(job->heap_bytes)));
    if (job->region_bytes != 0)
        text_add(&words, text_format("--region-size=%s", options_size_text(job->region_bytes)));
    if (job->stack_bytes != 0)
        text_add(&words, text_format("-Xss%s", options_size_text(job->stack_bytes)));
    return words;
}

const char *job_describe(const struct job *job)
{
    struct text_list words = {0};
    text_add_all(&words, TEXT_LIST(job->subject->name, job->mode));
    if (strcmp(job->collector, escapade_collector_name(ESCAPADE_GC_GENERATIONAL)) != 0)
        text_add(&words, job->collector);
    text_add_all(&words, size_options(job));
    if (job->calls > 0)
        text_add(&words, text_format("(%u call%s)", job->calls, job->calls == 1 ? "" : "s"));
    if (job->repeat > 0)
        text_add(&words, text_format("(repeat %u)", job->repeat + 1));
    return text_join(words, " ");
}

static const char *result_path(const struct job_store *store, const struct job *job)
{
    char *name = text_prefix(job->subject->name, strnlen(job->subject->name, MAX_NAME_LENGTH));
    for (char *at = name; *at != '\0'; at++)
        if (!isalnum((unsigned char)*at))
            *at = '_';
    return text_format("%s/%s,%s,%s.json", store->folder, name, settings_word(job), job->subject->fingerprint);
}

json_t *job_result(const struct job_store *store, const struct job *job)
{
    const char *path = result_path(store, job);
    json_t *result = access(path, F_OK) == 0 ? document_load(path) : NULL;
    if (!argument_files_have_changed(job->subject->argument_files, result))
        return result;
    json_object_clear(result);
    return NULL;
}

enum progress { NOT_RUN, FAILED, DONE };

static enum progress progress_of(const struct job_store *store, const struct job *job)
{
    json_t *result = job_result(store, job);
    enum progress progress = result == NULL ? NOT_RUN : measurement_is_ok(result) ? DONE : FAILED;
    json_object_clear(result);
    return progress;
}

bool job_is_due(const struct job_store *store, const struct job *job)
{
    struct job first = *job;
    first.repeat = 0;
    enum progress progress = progress_of(store, job);
    if (progress != NOT_RUN)
        return progress == FAILED && store->retries_failed;
    return job->repeat == 0 || progress_of(store, &first) != FAILED;
}

struct job_list job_select_due(const struct job_store *store, struct job_list jobs)
{
    struct job_list due = {0};
    for (size_t i = 0; i < jobs.count; i++)
        if (job_is_due(store, &jobs.items[i]))
            job_add(&due, jobs.items[i]);
    return due;
}

static bool is_hotspot(const struct job *job)
{
    return text_starts_with(job->mode, MODE_C2);
}

static struct text_list options_of(const struct job *job)
{
    struct text_list words = {0};
    text_add_all(&words, job->subject->java_options);
    if (is_hotspot(job)) {
        text_add_all(&words, TEXT_LIST("-XX:+UseSerialGC", strcmp(job->mode, MODE_C2) == 0 ? "-XX:+DoEscapeAnalysis"
                                                                                           : "-XX:-DoEscapeAnalysis"));
        return words;
    }
    text_add_all(&words, job->subject->own_options);
    text_add(&words,
             text_format("--escape=%s", options_find_choice(ESCAPE_CHOICES, job->mode) >= 0 ? job->mode : "off"));
    text_add(&words, text_format("--gc=%s", job->collector));
    if (strcmp(job->mode, MODE_ORACLE) == 0)
        text_add(&words, "--oracle");
    text_add_all(&words, size_options(job));
    return words;
}

static const char *expand_argument(const char *argument, const struct measurement *measurement)
{
    const char *mark = strstr(argument, scratch_mark), *folder = text_format("%s/work", measurement->scratch);
    if (mark == NULL)
        return argument;
    output_make_folder(folder);
    return text_format("%.*s%s%s", (int)(mark - argument), argument, folder, mark + strlen(scratch_mark));
}

struct measurement job_prepare(const struct job_store *store, const struct job *job)
{
    const struct definition *definition = store->definition;
    const struct subject *subject = job->subject;
    struct measurement measurement = measurement_prepare();
    struct process_request *request = &measurement.request;
    request->folder = subject->folder;
    request->input_path = subject->input_path;
    request->time_limit_seconds = definition->time_limit_seconds;
    request->locale = "C.UTF-8"; /* the same counts on every machine */
    if (is_hotspot(job))
        text_add(&request->command, text_format("%s/bin/java", definition->paths.jdk_home));
    else
        measurement_add_own_command(&measurement, definition->paths.jdk_home);
    text_add_all(&request->command, options_of(job));
    if (is_hotspot(job))
        text_add_all(&request->command,
                     subject_driver_words(definition, subject, "escapade.Steady", measurement.stats_path));
    else if (job->calls > 0)
        text_add_all(&request->command,
                     subject_driver_words(definition, subject, "escapade.Repeat", text_format("%u", job->calls)));
    else
        text_add_all(&request->command, program_words(&subject->program));
    for (size_t i = 0; i < subject->arguments.count; i++)
        text_add(&request->command, expand_argument(subject->arguments.items[i], &measurement));
    return measurement;
}

/* The number that the output ends with, if it does. */
static void record_last_number(json_t *run, const char *output_path)
{
    const char *output = text_read_file(output_path), *end = output != NULL ? output + strlen(output) : NULL;
    while (end != output && isspace((unsigned char)end[-1]))
        end--;
    const char *start = end;
    while (start != output && !isspace((unsigned char)start[-1]))
        start--;
    json_t *number = start != end ? json_loadb(start, (size_t)(end - start), JSON_DECODE_ANY, NULL) : NULL;
    if (json_is_number(number))
        json_object_set(run, "metric", number);
    json_decref(number);
}

const char *job_finish(const struct job_store *store, const struct job *job, const struct measurement *measurement,
                       struct process_result result)
{
    json_t *run = measurement_record(measurement, result);
    document_set_text(run, "vm", is_hotspot(job) ? "hotspot" : "escapade");
    document_set_words(run, "options", options_of(job));
    json_object_set_new(run, "machine", results_describe_machine());
    argument_files_record(job->subject->argument_files, run);
    record_last_number(run, measurement->request.output_path);
    if (strcmp(job->mode, MODE_PROBE) == 0 || job->repeat > 0)
        json_object_del(run, "sites");
    output_write_json(result_path(store, job), run);
    scratch_remove(measurement->scratch);
    const char *failure = measurement_is_ok(run) ? NULL : text_format("%s", document_text(run, "failure"));
    json_object_clear(run);
    return failure;
}
