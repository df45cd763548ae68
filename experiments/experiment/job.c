#include "experiments/experiment/job.h"

#include <string.h>

#include "experiments/command/machine_options.h"
#include "experiments/command/message.h"

/* The parts of a job's word. An index for each sweep follows. */
enum { PROGRAM, MODE, COLLECTOR, HEAP, REGION, STACK, EXTRA_HEAP, CALLS, REPEAT, FIXED_PARTS };

void job_add(struct job_list *list, struct job job)
{
    list->items = text_grow(list->items, list->count, sizeof job);
    list->items[list->count++] = job;
}

const char *job_settings_word(const struct job *job)
{
    return text_format("%s,%s,%s,%s,%s,%s,%u,%u", job->mode->name, job->collector, options_size_text(job->heap_bytes),
                       options_size_text(job->region_bytes), options_size_text(job->stack_bytes),
                       options_size_text(job->extra_heap_bytes), job->calls, job->repeat);
}

const char *job_word(const struct definition *definition, const struct job *job)
{
    const char *word = text_format("%td,%s", job->subject - definition->subjects, job_settings_word(job));
    for (size_t i = 0; i < definition->sweeps.count; i++)
        word = text_format("%s,%u", word, job->swept[i]);
    return word;
}

struct job job_parse(const struct definition *definition, const char *word)
{
    struct text_list parts = text_split(word, ',');
    uint64_t numbers[FIXED_PARTS + MAX_SWEEPS] = {0};
    bool is_good = parts.count == FIXED_PARTS + definition->sweeps.count &&
                   modes_find(definition->modes, parts.items[MODE]) != NULL &&
                   text_contains(definition->collectors, parts.items[COLLECTOR]);
    for (size_t i = 0; is_good && i < parts.count; i++)
        is_good = i == MODE || i == COLLECTOR ||
                  (options_read_size(parts.items[i], &numbers[i]) &&
                   (i < FIXED_PARTS || numbers[i] < definition->sweeps.items[i - FIXED_PARTS].values.count));
    if (!is_good || numbers[PROGRAM] >= definition->subject_count)
        message_fail("--run=%s is not a run of this experiment; --commands prints them", word);
    struct job job = {.subject = &definition->subjects[numbers[PROGRAM]],
                      .mode = modes_find(definition->modes, parts.items[MODE]),
                      .collector = parts.items[COLLECTOR],
                      .heap_bytes = numbers[HEAP],
                      .region_bytes = numbers[REGION],
                      .stack_bytes = numbers[STACK],
                      .extra_heap_bytes = numbers[EXTRA_HEAP],
                      .calls = (unsigned)numbers[CALLS],
                      .repeat = (unsigned)numbers[REPEAT]};
    for (size_t i = 0; i < MAX_SWEEPS; i++)
        job.swept[i] = (unsigned)numbers[FIXED_PARTS + i];
    return job;
}

unsigned job_main_calls(const struct definition *definition, const struct job *job)
{
    return job->mode == &mode_total ? job->calls : job->calls - 1 + definition->measured_calls;
}

static void add_size(struct text_list *words, const char *option, uint64_t bytes)
{
    if (bytes != 0)
        text_add(words, text_format("%s%s", option, options_size_text(bytes)));
}

static void add_sizes(struct text_list *words, const struct job *job)
{
    add_size(words, "-Xmx", job->heap_bytes);
    add_size(words, "--extra-heap=", job->extra_heap_bytes);
    add_size(words, "--region-size=", job->region_bytes);
    add_size(words, "-Xss", job->stack_bytes);
}

static void add_options(struct text_list *words, const struct job *job, struct run_options options)
{
    text_add_all(words, options.java);
    if (!job->mode->is_hotspot)
        text_add_all(words, options.own);
}

struct text_list job_options(const struct definition *definition, const struct job *job)
{
    struct text_list words = {0};
    add_options(&words, job, job->subject->options);
    for (size_t i = 0; i < definition->sweeps.count; i++)
        add_options(&words, job, definition->sweeps.items[i].settings[job->swept[i]]);
    text_add_all(&words, job->mode->words);
    if (job->mode->is_hotspot)
        return words;
    if (job->mode->policy_file != NULL)
        text_add(&words, text_format("--policy=%s", mode_policy_file(job->mode, job->subject->name)));
    if (job->calls > 0 && !job->subject->has_own_window)
        text_add(&words, "--measure=escapade.Repeat.call");
    if (job->calls > 0)
        text_add(&words, text_format("--warm-up=%u", job->calls - 1));
    text_add(&words, text_format("--gc=%s", job->collector));
    add_sizes(&words, job);
    return words;
}

const char *job_describe(const struct definition *definition, const struct job *job)
{
    struct text_list words = {0};
    text_add_all(&words, TEXT_LIST(job->subject->name, job->mode->name));
    if (strcmp(job->collector, escapade_collector_name(ESCAPADE_GC_GENERATIONAL)) != 0)
        text_add(&words, job->collector);
    for (size_t i = 0; i < definition->sweeps.count; i++)
        add_options(&words, job, definition->sweeps.items[i].settings[job->swept[i]]);
    add_sizes(&words, job);
    if (job->calls > 0 && job_main_calls(definition, job) > job->calls && !job->subject->has_own_window)
        text_add(&words, text_format("(calls %u to %u)", job->calls, job_main_calls(definition, job)));
    else if (job->calls > 0)
        text_add(&words, text_format("(call %u)", job->calls));
    if (job->repeat > 0)
        text_add(&words, text_format("(repeat %u)", job->repeat + 1));
    return text_join(words, " ");
}
