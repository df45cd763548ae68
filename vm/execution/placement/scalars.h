/* Counts the objects that compiled code replaces by scalars. Such code only adds one to a tally. Tallies are settled,
 * into the counts that an object in a region would have had, before anything reads those. */
#ifndef VM_EXECUTION_PLACEMENT_SCALARS_H
#define VM_EXECUTION_PLACEMENT_SCALARS_H

#include "vm/ground/frame.h"
#include "vm/ground/site.h"

/* Like objects of one allocation. One that a loop of its owner makes gives its registers to the next, which is reuse.
 */
struct scalar_kind {
    uint32_t size_bytes, distance;
    bool is_reused;
};

/* In the metadata space. It lasts until classes are freed. */
struct scalar_tally {
    uint64_t count, settled_count;
    struct context *context;
    struct scalar_kind kind;
    struct scalar_tally *next, *next_of_context;
};

struct scalar_tally *scalars_tally(struct vm *vm, struct context *context, struct scalar_kind kind);

void scalars_settle(struct vm *vm, struct scalar_tally *tally);
void scalars_settle_context(struct vm *vm, const struct context *context);
void scalars_settle_all(struct vm *vm);

/* Settles and drops all tallies. */
void scalars_forget(struct vm *vm);

/* An object that has been counted and must now exist. */
struct scalar_object {
    struct site *site;
    struct scalar_tally *tally; /* NULL if it has been dropped */
    struct scalar_kind kind;
    int32_t length;
};

/* Makes it, zeroed, in the owner's frame or else on the heap, and moves it to that count. May collect; never fails. */
struct object *scalars_rebuild(struct thread *thread, const struct scalar_object *scalar, struct position owner);

#endif
