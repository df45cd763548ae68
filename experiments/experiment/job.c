#include "experiments/experiment/job.h"

#include <string.h>

#include "experiments/command/machine_options.h"
#include "experiments/command/message.h"

enum { WORD_PARTS = 8 };

void job_add(struct job_list *list, struct job job)
{
    list->items = text_grow(list->items, list->count, sizeof job);
    list->items[list->count++] = job;
}

const char *job_settings_word(const struct job *job)
{
    return text_format("%s,%s,%s,%s,%s,%u,%u", job->mode, job->collector, options_size_text(job->heap_bytes),
                       options_size_text(job->region_bytes), options_size_text(job->stack_bytes), job->calls,
                       job->repeat);
}

const char *job_word(const struct definition *definition, const struct job *job)
{
    return text_format("%td,%s", job->subject - definition->subjects, job_settings_word(job));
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

struct text_list job_size_options(const struct job *job)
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
    text_add_all(&words, job_size_options(job));
    if (job->calls > 0)
        text_add(&words, text_format("(%u call%s)", job->calls, job->calls == 1 ? "" : "s"));
    if (job->repeat > 0)
        text_add(&words, text_format("(repeat %u)", job->repeat + 1));
    return text_join(words, " ");
}
