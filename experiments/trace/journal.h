/* Where a trace's events go: to text or JSON Lines, and to a page. docs/trace.md lists the events. */
#ifndef EXPERIMENTS_TRACE_JOURNAL_H
#define EXPERIMENTS_TRACE_JOURNAL_H

#include "escapade/vm.h"
#include "experiments/command/output.h"

#define JOURNAL_DEFAULT_STEPS UINT64_MAX

struct journal_settings {
    const char *program;
    const struct escapade_vm_options *machine;
    bool is_json;
    const char *path;      /* NULL for standard output, or for nothing if only a page is asked for */
    const char *page_path; /* or NULL */
    uint64_t most_steps;
    bool run_has_reports; /* so it must go on even if nobody reads the trace any more */
};

struct journal;

struct journal *journal_open(const struct journal_settings *settings);
void journal_close(struct journal *journal, int exit_status);

/* False once the trace has been cut. Later events are dropped. */
bool journal_is_open(const struct journal *journal);
bool journal_has_page(const struct journal *journal);
uint64_t journal_step_count(const struct journal *journal);

/* Both take over the event. The second is for what only the page needs. */
void journal_add(struct journal *journal, json_t *event);
void journal_add_to_page(struct journal *journal, json_t *event);

#endif
