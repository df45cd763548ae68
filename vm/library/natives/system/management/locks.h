/* The locks in a ThreadInfo. An object in a region may be neither kept nor shown to another thread, so all that is
 * needed of each is noted first. */
#ifndef VM_LIBRARY_NATIVES_SYSTEM_MANAGEMENT_LOCKS_H
#define VM_LIBRARY_NATIVES_SYSTEM_MANAGEMENT_LOCKS_H

#include "vm/library/natives/native.h"

struct lock_note {
    struct object *object;  /* stale once its thread has run, or if on the heap, after a collection */
    const char *class_name; /* a copy, since the class may be unloaded */
    int32_t identity_hash;
    int32_t depth;    /* of the frame that took it, in the stack trace */
    int64_t owner_id; /* of a synchronizer */
    struct lock_note *next;
};

struct lock_notes {
    struct lock_note *awaited; /* or NULL */
    struct lock_note *held;    /* monitors, from the top of the stack */
};

/* Runs no Java and does not collect. */
struct lock_notes locks_note(struct thread *thread, struct pool *pool, const struct thread *target, bool with_monitors);

/* Likewise the monitors alone. `released`, which the thread has given up to wait on it, counts as held; it may be NULL.
 */
struct lock_note *locks_note_monitors(struct thread *thread, struct pool *pool, const struct thread *target,
                                      const struct object *released);

/* The synchronizers that any thread owns. Nothing lists them, so this searches the heap and the regions. It may
 * collect, and leave an exception pending. */
struct lock_note *locks_find_synchronizers(struct thread *thread, struct pool *pool);

/* These put locks in a ThreadInfo that has its stack trace. They may collect, and leave an exception pending. */
void locks_describe(struct thread *thread, struct handle info, struct lock_notes notes);
void locks_describe_synchronizers(struct thread *thread, struct handle info, const struct lock_note *all);

#endif
