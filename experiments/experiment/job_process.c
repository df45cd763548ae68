#include "experiments/experiment/job_process.h"

#include <ctype.h>
#include <string.h>

#include "experiments/command/output.h"
#include "experiments/command/scratch.h"
#include "experiments/hotspot/driver.h"
#include "experiments/results/document.h"
#include "experiments/results/results.h"

static const char scratch_mark[] = "{scratch}";

static const char *expand_argument(const char *argument, const struct measurement *measurement)
{
    const char *mark = strstr(argument, scratch_mark), *folder = text_format("%s/work", measurement->scratch);
    if (mark == NULL)
        return argument;
    output_make_folder(folder);
    return text_format("%.*s%s%s", (int)(mark - argument), argument, folder, mark + strlen(scratch_mark));
}

struct measurement job_process_prepare(const struct definition *definition, const struct job *job)
{
    const struct subject *subject = job->subject;
    struct measurement measurement = measurement_prepare();
    struct process_request *request = &measurement.request;
    request->folder = subject->folder;
    request->input_path = subject->input_path;
    request->time_limit_seconds = definition->time_limit_seconds;
    request->locale = "C.UTF-8"; /* the same counts on every machine */
    if (job->mode->is_hotspot)
        text_add_all(&request->command, TEXT_LIST(text_format("%s/bin/java", definition->hotspot_home),
                                                  text_format("-Descapade.limit=%u", definition->time_limit_seconds)));
    else
        measurement_add_own_command(&measurement, definition->paths.jdk_home);
    text_add_all(&request->command, job_options(definition, job));
    if (job->mode->is_hotspot)
        text_add_all(&request->command, driver_words(&subject->program, subject->driver_classes, "escapade.Steady",
                                                     measurement.stats_path));
    else if (job->calls > 0 && !subject->has_own_window)
        text_add_all(&request->command, driver_words(&subject->program, subject->driver_classes, "escapade.Repeat",
                                                     text_format("%u", job_main_calls(definition, job))));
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

const char *job_process_finish(const struct store *store, const struct job *job, const struct measurement *measurement,
                               struct process_result result)
{
    json_t *run = measurement_record(measurement, result);
    document_set_text(run, "vm", job->mode->is_hotspot ? "hotspot" : "escapade");
    if (job->mode->is_hotspot)
        document_set_text(run, "jdk", store->definition->hotspot_version);
    document_set_words(run, "options", job_options(store->definition, job));
    json_object_set_new(run, "machine", results_describe_machine());
    document_set_text(run, "date", results_date());
    argument_files_record(job->subject->argument_files, run);
    record_last_number(run, measurement->request.output_path);
    if (job->mode == &mode_probe || job->repeat > 0)
        json_object_del(run, "sites");
    store_write(store, job, run);
    scratch_remove(measurement->scratch);
    return measurement_is_ok(run) ? NULL : document_text(run, "failure");
}
