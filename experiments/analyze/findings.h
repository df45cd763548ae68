/* Chooses the verdicts to report, and joins those that a reader takes as one. */
#ifndef EXPERIMENTS_ANALYZE_FINDINGS_H
#define EXPERIMENTS_ANALYZE_FINDINGS_H

#include "escapade/analysis.h"
#include "experiments/command/options.h"

struct finding {
    struct escapade_verdict verdict;
    unsigned ordinal;  /* among its method's verdicts of the same subject, type and callee, reported or not */
    double heap_bytes; /* with --stats */
    size_t order;
};

struct finding_filter {
    bool is_heap_only, is_warnings_only;
    struct text_list reasons, excluded_reasons;
};

void findings_declare_filter(struct options *options, struct finding_filter *filter);

/* Splits the lists of reasons. Fails for a name that is no kind of reason. */
void findings_resolve_filter(struct finding_filter *filter);

/* Whether it is what a reviewer can act on: an escape that the analysis found, on a method's usual path. */
bool findings_is_warning(const struct escapade_verdict *verdict);

bool findings_admit(const struct finding_filter *filter, const struct escapade_verdict *verdict);

/* Takes a method's verdicts in order. */
unsigned findings_ordinal(const struct escapade_verdict *verdicts, size_t index);

/* Whether it is a call's `stack`, and the line has another verdict on the type, to which a run's heap bytes belong. */
bool findings_is_outweighed(const struct escapade_verdict *verdicts, size_t count, size_t index);

/* If one of a method's findings is for calls of the same method on the same line, and has the same verdict and reason,
 * adds this one's type to it. */
bool findings_join(struct finding *findings, size_t count, const struct finding *new, struct pool *pool);

/* For sorting: the most heap bytes first. */
int findings_compare(const void *first, const void *second);

#endif
