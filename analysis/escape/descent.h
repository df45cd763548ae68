/* Finds what a call allocates below itself, in code outside the input. It goes down the tree of calls, the paths with
 * the fewest branches first, and takes each allocation back up by the proofs that a run would use. The result depends
 * only on the activation. */
#ifndef ANALYSIS_ESCAPE_DESCENT_H
#define ANALYSIS_ESCAPE_DESCENT_H

#include "analysis/escape/activation.h"

/* The library's rare paths lead on to most of the library. So an object that does not come back from the call is found
 * only behind this many branches. */
enum { MOST_USUAL_BRANCHES = 3 };

/* The objects of one site, by one chain of calls. */
struct find {
    const struct action *site;
    unsigned branches;       /* on the way from the call to the site */
    bool is_first_use;       /* as one of the actions on that way is */
    struct summary **proofs; /* from the allocating frame up; if the last says "caller", it is the activation's */
    unsigned proof_count;
    const struct find *next;
};

/* Those with the fewest branches come first. Of finds with one type and one fate, only the first is given. */
const struct find *descent_finds(struct escape *escape, struct activation *activation);

static inline struct summary *descent_last_proof(const struct find *find)
{
    return find->proofs[find->proof_count - 1];
}

#endif
