/* The escape analysis. It proves, on demand, that no object from a site outlives a given frame. escape.c has the
 * method in outline, and docs/analysis-method.md has it in full, with the soundness argument.
 *
 * A proof holds for the classes that are live. After anything that makes a class live or known, take the proofs that
 * this has changed from escape_take_voided. */
#ifndef ANALYSIS_ESCAPE_ESCAPE_H
#define ANALYSIS_ESCAPE_ESCAPE_H

#include "analysis/classfile/classfile.h"
#include "analysis/classpath/classpath.h"
#include "escapade/analysis.h"

struct flow;
struct escape;
struct escape_class;

/* A proof is a summary of one object in one frame. */
struct summary;

/* Where classes come from. Class files must outlive the analysis. */
struct escape_world {
    /* If so, a class becomes live before its code runs, and frames can be asked for their callers and the classes of
     * their parameters. If not, every class that may have instances is live before the first question. */
    bool is_running;
    void *context;

    /* The class that the JDK or the class path has under a name, or NULL. */
    const struct classfile *(*load)(void *context, const char *name);

    /* What a name means in a namespace given to escape_define, or NULL if that is not settled. May be NULL. */
    struct escape_class *(*find_in)(void *context, const void *namespace, const char *name);

    /* The flow of a method of a class's twin, which the world keeps; NULL for bad code. */
    const struct flow *(*flow_of)(void *twin, unsigned method);

    /* The class files of the JDK's module that has the class, or none. Only without a run, and may be NULL. */
    struct class_list (*list_module)(void *context, const char *class_name);
};

/* The mode is intra or inter. */
struct escape *escape_create(const struct escape_world *world, enum escapade_escape_mode mode);
void escape_destroy(struct escape *escape);

/* An instruction. Methods are numbered in class file order. */
struct escape_place {
    struct escape_class *class;
    unsigned method;
    uint32_t bci;
};

/* Classes (hierarchy.c) */

/* The class of this name on the class path, which is `file` unless the name was looked up before. */
struct escape_class *escape_share(struct escape *escape, const struct classfile *file);

/* A class that the class path does not give. Its references are resolved in `namespace`, or on the class path if that
 * is NULL. */
struct escape_class *escape_define(struct escape *escape, const struct classfile *file, const void *namespace);

/* The class of an array, given by its descriptor. */
struct escape_class *escape_array_class(struct escape *escape, const char *name);

/* Gives the world's own record of a class, for `flow_of`. */
void escape_set_twin(struct escape_class *class, void *twin);

/* Tells that the class's own sites get verdicts, so that the calls of its methods need none. */
void escape_set_input(struct escape_class *class);

/* Tells that the machine wrote the class for a call site. If that makes a lambda, the two are one class. */
void escape_set_call_site(struct escape *escape, struct escape_class *class, struct escape_place call_site);

const struct classfile *escape_class_file(const struct escape_class *class);
bool escape_is_same_file(const struct classfile *first, const struct classfile *second);

/* The index of the constant that the instruction names. */
uint16_t escape_constant_at(struct escape_place place);

/* Questions (escape.c) */

/* Follows the objects made at a site. `made` is their class where a native makes them, if known, and otherwise NULL. */
struct summary *escape_at_site(struct escape *escape, struct escape_place site, struct escape_class *made);

/* Follows them on, from a proof that said "caller", into the frame that made the call. Callees that leave the objects
 * in the same places share the result, so recursion comes back to a proof that it has met. */
struct summary *escape_in_caller(struct escape *escape, struct summary *callee, struct escape_place call);

/* The slot of a parameter whose class the proof depends on, or -1. Such a proof has no placement of its own. */
int escape_wanted_slot(const struct summary *proof);

/* The proof for a frame in which that parameter has exactly this class, or with NULL is null. */
struct summary *escape_given_class(struct escape *escape, const struct summary *proof, struct escape_class *class);

enum escapade_placement escape_placement(const struct summary *proof);

/* Whether the proof failed at a limit of the analysis. */
bool escape_met_limit(const struct summary *proof);

/* A pointer that belongs to whoever asks, and is NULL at first. */
void **escape_client(struct summary *proof);

/* Invalidation (invalidate.c) */

/* From now on the class may have instances and its code may run. */
void escape_make_live(struct escape *escape, struct escape_class *class);

/* `load` or `find_in` may now know this name. */
void escape_announce(struct escape *escape, const char *text);

/* A proof whose answer may have changed since it was given, or NULL. Renew it before its answer is used again. */
struct summary *escape_take_voided(struct escape *escape);
void escape_renew(struct escape *escape, struct summary *proof);

/* Tells that a call site was linked by the class library. Returns false if the summaries must now be dropped. */
bool escape_link_foreign(struct escape *escape, struct escape_place call_site);

/* Frees all summaries and proofs. That changes no later answer. */
void escape_drop_summaries(struct escape *escape);

/* The steps behind the summaries that are kept, to which their memory is about proportional. */
uint64_t escape_kept_steps(const struct escape *escape);

/* Words (explain.c, dump.c) */

/* The verdict of the last of the proofs, without its site. They are those of a chain of frames, from the allocating one
 * up. Its texts and its path belong to the pool. */
struct escapade_verdict escape_explain(struct escape *escape, struct summary *const *proofs, size_t count,
                                       struct pool *pool);

struct escapade_location escape_locate(const struct classfile *file, const struct member_info *method, uint32_t bci,
                                       struct pool *pool);

/* Appends the summaries behind the proof of a site, and those of their bodies that no earlier call has printed. */
void escape_dump(struct escape *escape, const struct summary *proof, UT_string *text);

/* Verdicts without a run (call_verdicts.c, parameters.c). They are appended, and their texts belong to the pool. */

/* On what code outside the input allocates for a call that escape_list_sites_and_calls gave. Returns false if it is not
 * known what the call runs there. */
bool escape_judge_call(struct escape *escape, struct escape_place place, struct pool *pool, UT_array *verdicts);

/* The class that such a call names, in internal form, if it cannot be found. Otherwise NULL. */
const char *escape_missing_callee(struct escape *escape, struct escape_place place);

/* On each parameter of a method that is a reference. */
void escape_judge_parameters(struct escape *escape, struct escape_class *class, unsigned index, struct pool *pool,
                             UT_array *verdicts);

/* Sites (sites.c) */

struct escape_site {
    uint32_t bci;
    const char *type; /* as in Java source; NULL for a call that makes nothing itself */
    bool is_call;
    enum escapade_occasion occasion;
};

/* Appends a method's reachable sites in bytecode order. Their texts belong to the pool. */
void escape_list_sites(struct escape *escape, struct escape_class *class, unsigned index, struct pool *pool,
                       UT_array *sites);

/* Likewise, with the calls that may allocate. */
void escape_list_sites_and_calls(struct escape *escape, struct escape_class *class, unsigned index, struct pool *pool,
                                 UT_array *sites);

/* What the method itself does with the result of an instruction. It proves nothing. */
struct escape_hint {
    bool is_returned;
    int holder_slot; /* of a parameter into which it is stored, or -1 */
};

struct escape_hint escape_hint(struct escape *escape, struct escape_place place);

#endif
