/* The escape analysis. It proves, on demand, that no object from a site outlives a given frame.
 *
 * A proof holds for the classes that are live when it is given. Making another class live extends the proofs that it
 * touches, and escape_make_live says whether one was lost. docs/analysis.md has the method and the soundness argument.
 */
#ifndef ANALYSIS_ESCAPE_ESCAPE_H
#define ANALYSIS_ESCAPE_ESCAPE_H

#include "analysis/classfile/classfile.h"
#include "escapade/analysis.h"

struct flow;
struct escape;
struct escape_class;

/* A proof is a summary of one object in one frame, at the end of a chain of callers. */
struct summary;

enum escape_setting {
    ESCAPE_STANDALONE, /* nothing runs, and every class that may have instances is live before the first question */
    ESCAPE_RUNNING,    /* a class becomes live before its code runs, so code that needs any other is dead for now */
    ESCAPE_LOOKAHEAD,  /* likewise, but such code is analysed at once */
};

/* Where classes come from. Class files must outlive the analysis. */
struct escape_world {
    enum escape_setting setting;
    /* A call runs only the targets that are in sight. This finds escapes that lie behind an unknown one, and proves
     * nothing. */
    bool overlooks_unknown_targets;
    void *context;

    /* The class that the JDK or the class path has under a name, or NULL. Under ESCAPE_RUNNING, only one that
     * has been loaded. */
    const struct classfile *(*load)(void *context, const char *name);

    /* What a name means in a namespace given to escape_define, or NULL if that is not settled. May be NULL. */
    struct escape_class *(*find_in)(void *context, const void *namespace, const char *name);

    /* The flow of a method of a class's twin, which the world keeps; NULL for bad code. */
    const struct flow *(*flow_of)(void *twin, unsigned method);
};

/* The mode is intra or inter. */
struct escape *escape_create(const struct escape_world *world, enum escapade_escape_mode mode);
void escape_destroy(struct escape *escape);

/* The class of this name on the class path, which is `file` unless the name was looked up before. */
struct escape_class *escape_share(struct escape *escape, const struct classfile *file);

/* A class that the class path does not give. Its references are resolved in `namespace`, or on the class path if that
 * is NULL. */
struct escape_class *escape_define(struct escape *escape, const struct classfile *file, const void *namespace);

/* Gives the world's own record of a class, for `flow_of`. */
void escape_set_twin(struct escape_class *class, void *twin);

const struct classfile *escape_class_file(const struct escape_class *class);
bool escape_is_same_file(const struct classfile *first, const struct classfile *second);

/* From now on the class may have instances and its code may run. Returns false if a proof that said "stack" no longer
 * holds, or is open again. */
bool escape_make_live(struct escape *escape, struct escape_class *class);

/* Under ESCAPE_RUNNING: `load` now knows this name. Returns as escape_make_live does. */
bool escape_announce(struct escape *escape, const char *name);

/* A question may make a class live by reading ahead. Call this after each one; it returns as escape_make_live does. */
bool escape_proofs_hold(struct escape *escape);

/* Effort is counted in steps. What follows may spend this many on each proof; a proof that needs more is left open, and
 * goes on where it stopped when it is asked for again. Only the full allowance, the initial one, makes it fail. */
void escape_allow(struct escape *escape, uint64_t steps);
uint64_t escape_effort_spent(const struct escape *escape);
enum { ESCAPE_FULL_ALLOWANCE = 20000 };

/* An open proof has no verdict. */
bool escape_is_open(const struct summary *proof);

/* Makes an open proof fail for lack of effort. */
void escape_abandon(struct summary *proof);

/* Whether the proof says "stack" for the classes that are live now. */
bool escape_is_promised(const struct summary *proof);

/* An instruction. Methods are numbered in class file order. */
struct escape_place {
    struct escape_class *class;
    unsigned method;
    uint32_t bci;
};

/* Whether the allowance is enough to start a proof at the place. */
bool escape_can_start(struct escape *escape, struct escape_place place);

/* Tells that a call site was linked by the class library. Returns false if that voids all the proofs so far. */
bool escape_link_foreign(struct escape *escape, struct escape_place call_site);

/* The class of an array, given by its descriptor. */
struct escape_class *escape_array_class(struct escape *escape, const char *name);

/* Follows the objects made at a site. `made` is their class where a native makes them, if known, and otherwise NULL. */
struct summary *escape_at_site(struct escape *escape, struct escape_place site, struct escape_class *made);

/* Follows them on, from a proof that said "caller", into the frame that made the call. */
struct summary *escape_in_caller(struct escape *escape, struct summary *callee, struct escape_place call);

enum escapade_placement escape_placement(const struct summary *proof);

/* Whether the proof failed at a limit of the analysis. */
bool escape_gave_up(const struct summary *proof);

/* Whether it failed at a call that may run unseen code. */
bool escape_met_unknown_target(const struct summary *proof);

/* The verdict without its site and path. Its texts belong to the pool. */
struct escapade_verdict escape_verdict(const struct summary *proof, struct pool *pool);

struct escapade_location escape_locate(const struct classfile *file, const struct member_info *method, uint32_t bci,
                                       struct pool *pool);

/* Appends the proof's struct escapade_step items. Their texts belong to the pool. */
void escape_explain(const struct summary *proof, struct pool *pool, UT_array *steps);

struct escape_site {
    uint32_t bci;
    const char *type; /* as in Java source */
};

/* Appends a method's reachable sites in bytecode order. Their texts belong to the pool. */
void escape_list_sites(struct escape *escape, struct escape_class *class, unsigned index, struct pool *pool,
                       UT_array *sites);

/* Drops all summaries and proofs if they have grown large, and returns whether it did. */
bool escape_trim(struct escape *escape);

#endif
