/* Soft, weak, final and phantom references. A traversal sets aside the ones that it meets without following their
 * referents, and decides on them once everything strongly reachable is known. */
#ifndef VM_MEMORY_HEAP_REFERENCES_H
#define VM_MEMORY_HEAP_REFERENCES_H

#include "analysis/support/memory.h"
#include "vm/ground/object.h"

struct heap;
struct tracing;

struct references {
    UT_array found[REFERENCE_PHANTOM + 1]; /* of jref, by strength */
    jref floor;                            /* referents below it stay alive in this collection */
    UT_array weak_globals, name_globals;   /* of struct weak_global */
    bool clears_names;
    bool clears_soft, has_kept_soft;
    jref pending;     /* a root: the list that the Reference Handler thread has yet to take */
    UT_array watched; /* see heap_watched */
};

void references_create(struct references *references);
void references_destroy(struct references *references);

/* Starts a traversal that collects the objects from `floor` up. */
void references_begin(struct heap *heap, jref floor);

/* 0 once the Reference has been cleared, or its referent found dead. */
jref references_active_referent(const struct heap *heap, jref reference);

/* Takes a Reference at the address that it has for the rest of the traversal. Returns the slot that the traversal
 * must leave out, or NULL. */
const jref *references_discover(struct heap *heap, struct object *reference);

/* Clears the references whose referents were not reached, revives objects that await finalization, and adds both
 * kinds to the pending list. */
void references_process(struct heap *heap, struct tracing *tracing);

#endif
